"""The architecture that docs/architecture.md describes holds for the code in src/."""

import re

import support

SOURCE = support.REPOSITORY / "src"

# A folder includes only itself and folders on earlier rows.
ROWS = [
    "base/core",
    "base/diag",
    "base/os base/text",
    "yaml/tree",
    "yaml/read",
    "yaml/write",
    "yaml/edit yaml/unmarshal",
    "yaml/layout yaml/splice",
    "kube/schema",
    "kube/resource",
    "kube/secret",
    "kube/cel kube/rules",
    "kube/validation",
    "io/fs io/net",
    "io/cache",
    "io/git io/cluster",
    "kustomize/config",
    "kustomize/patch",
    "kustomize/load",
    "kustomize/transform kustomize/generate",
    "kustomize/plugin",
    "kustomize/render",
    "tools/repo tools/validate tools/mistakes tools/flux tools/edit",
    "tools/argocd tools/settings",
    "tools/gitops tools/risks",
    "tools/openapi tools/diff tools/check tools/explain",
    "tools/review",
    "cli",
    "cli/commands",
    ".",
]
RANK = {folder: rank for rank, row in enumerate(ROWS) for folder in row.split()}

# Even arenas and letters need something of the system. These headers include nothing of kustc's.
USABLE_EVERYWHERE = {"base/os/pages.h", "base/os/locales.h"}

# What Linux, glibc, musl and macOS do not all have.
SYSTEM_SPECIFIC = re.compile(
    r"<(dlfcn|endian|malloc|sched|sys/mman|linux/\w+)\.h>|\"/proc|\"/sys|\.so\.\d+\""
    r"|\b(O_TMPFILE|O_PATH|AT_EMPTY_PATH|memfd_create|pipe2|__linux__|__APPLE__|__GLIBC__)\b"
    r"|\b(program_invocation_\w+|sched_\w+|sigtimedwait|MAP_POPULATE|environ)\b"
)


def sources():
    """The path of each file within src/, and its text."""
    return [(path.relative_to(SOURCE), path.read_text()) for path in sorted(SOURCE.rglob("*.[ch]"))]


def includes(text):
    return re.findall(r'^#include "([^"]+/[^"]+)"', text, re.MULTILINE)


class Layers(support.TestCase):
    def test_every_folder_is_a_layer(self):
        self.assertEqual({str(path.parent) for path, _ in sources()}, RANK.keys())

    def test_includes_point_upwards(self):
        wrong = []
        for path, text in sources():
            folder = str(path.parent)
            for header in set(includes(text)) - USABLE_EVERYWHERE:
                other = header.rpartition("/")[0]
                if other != folder and RANK[other] >= RANK[folder]:
                    wrong.append(f"{path} includes {header}")
        self.assertEqual(wrong, [])

    def test_the_headers_that_are_usable_everywhere_stand_alone(self):
        for header in USABLE_EVERYWHERE:
            self.assertEqual(includes((SOURCE / header).read_text()), [])

    def test_only_base_os_knows_the_system(self):
        wrong = [
            f"{path} uses {match[0]}"
            for path, text in sources()
            for match in SYSTEM_SPECIFIC.finditer(text)
            if str(path.parent) != "base/os"
        ]
        self.assertEqual(wrong, [])

    def test_only_the_write_functions_mark_nodes_for_the_name_hash(self):
        users = {path.stem for path, text in sources() if re.search(r"\blayout_index\b", text)}
        self.assertEqual(users, {"node", "edit", "hash_layout"})

    def test_unit_tests_mirror_the_folders(self):
        unit = support.REPOSITORY / "tests/unit"
        folders = {str(path.parent.relative_to(unit)) for path in unit.rglob("*_test.c")}
        self.assertEqual(folders - RANK.keys() | folders & {"."}, set())
