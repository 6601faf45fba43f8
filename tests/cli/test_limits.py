"""Trees at and past the limits, and failures of the machine, end cleanly."""

import unittest

import support

MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\n"
ONE_MAP = {"kustomization.yaml": "resources: [map.yaml]\n", "map.yaml": MAP}


def chain(length, entries="[../k{next}]"):
    files = {
        f"k{n}/kustomization.yaml": f"resources: {entries.format(next=n + 1)}\n"
        for n in range(length)
    }
    return {**files, f"k{length}/kustomization.yaml": "resources: []\n"}


class LimitsTest(support.TestCase):
    def shell(self, root, script):
        return support.run("bash", "-c", script, support.KUSTC, cwd=root)

    def test_a_long_chain_of_bases_builds(self):
        last = {f"k1990/{name}": text for name, text in ONE_MAP.items()}
        self.assertEqual(self.succeeds(self.tree(chain(1990) | last), "build", "k0").stdout, MAP)

    @unittest.skipIf(support.is_sanitized(), "a sanitizer needs the address space")
    def test_a_chain_that_renames_and_patches_at_each_level_fits_in_memory(self):
        patch = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings0}, data: {a: b}}"
        files = chain(1000, "[../k{next}]\nnamePrefix: p\npatches: [path: patch.yaml]")
        files |= {f"k{n}/patch.yaml": patch for n in range(1000)}
        files["k1000/kustomization.yaml"] = ONE_MAP["kustomization.yaml"]
        files["k1000/map.yaml"] = "---\n".join(f"{MAP.rstrip()}{n}\n" for n in range(30))
        result = self.shell(self.tree(files), 'ulimit -v 500000; "$0" build k0')
        self.assertEqual((result.status, result.stdout.count("a: b")), (0, 1), result.stderr)

    def test_a_longer_one_names_the_limit(self):
        self.assertIn("limit of 2000", self.fails(self.tree(chain(2010)), "build", "k0"))

    def test_bases_that_double_at_each_level_name_the_limit(self):
        root = self.tree(chain(60, "[../k{next}, ../k{next}]"))
        self.assertIn("limit of 1000000 kustomizations", self.fails(root, "build", "k0"))

    def test_components_that_double_at_each_level_name_the_limit(self):
        files = {"k0/kustomization.yaml": "components: [../k1]\n"}
        for n in range(1, 60):
            below = f"../k{n + 1}, ../k{n + 1}" if n < 59 else ""
            files[f"k{n}/kustomization.yaml"] = f"kind: Component\ncomponents: [{below}]\n"
        self.assertIn("limit of 1000000", self.fails(self.tree(files), "build", "k0"))

    def test_values_that_grow_without_bound_name_the_limit(self):
        source = "{apiVersion: v1, kind: ConfigMap, name: settings}"
        doubling = (
            "- source: {kind: ConfigMap, fieldPath: data.a}\n"
            "  targets: [{select: {}, fieldPaths: [data.a], options: {delimiter: _, index: -1}}]\n"
        )
        resource = f"{MAP}  annotations: {{a: {'$(V)' * 3000}}}\ndata: {{a: {'x' * 100_000}}}\n"
        for settings, limit in (
            (f"replacements:\n{doubling * 20}", "256 MB"),
            (f"vars: [{{name: V, objref: {source}, fieldref: {{fieldpath: data.a}}}}]", "256 MB"),
            (f"labels: [{{pairs: {{a: b}}, fields: [{{path: {'a/' * 2000}}}]}}]", "1000 levels"),
        ):
            kustomization = f"resources: [map.yaml]\n{settings}"
            root = self.tree({"kustomization.yaml": kustomization, "map.yaml": resource})
            self.assertIn(f"limit of {limit}", self.fails(root, "build"))

    def test_a_full_disk_is_an_error(self):
        result = self.shell(self.tree(ONE_MAP), '"$0" build >/dev/full')
        self.assertEqual(result.status, 1)
        self.assertIn("No space left", result.stderr)

    def test_a_closed_pipe_is_an_error(self):
        root = self.tree({**ONE_MAP, "map.yaml": f"{MAP}data: {{big: {'x' * 500_000}}}\n"})
        self.assertEqual(self.shell(root, 'set -o pipefail; "$0" build | true').status, 1)

    @unittest.skipIf(support.is_sanitized(), "a sanitizer needs the address space")
    def test_exhausted_memory_is_an_error(self):
        root = self.tree({**ONE_MAP, "map.yaml": f"{MAP}data: [{'x,' * 3_000_000}]\n"})
        result = self.shell(root, 'ulimit -v 60000; "$0" build')
        self.assertEqual((result.status, result.stdout), (1, ""))
        self.assertIn("out of memory", result.stderr)

    def test_a_failed_build_leaves_the_output_file(self):
        root = self.tree({"kustomization.yaml": "resources: [gone.yaml]\n", "out.yaml": "old\n"})
        self.fails(root, "build", "-o", "out.yaml")
        self.assertEqual((root / "out.yaml").read_text(), "old\n")

    def test_a_name_cannot_leave_the_output_folder(self):
        climbing = MAP.replace("settings", "x/../../escaped")
        root = self.tree({**ONE_MAP, "map.yaml": climbing, "out/": ""})
        self.assertIn("map.yaml:4", self.fails(root, "build", "-o", "out"))
        self.assertEqual(sorted(support.read_tree(root)), sorted(ONE_MAP))

    def test_piped_input_is_a_resource_only_without_the_restriction(self):
        root = self.tree({"kustomization.yaml": "resources: [/dev/stdin]\n"})
        build = [support.KUSTC, "build"]
        free = support.run(*build, "--load-restrictor=LoadRestrictionsNone", cwd=root, stdin=MAP)
        self.assertEqual(free.stdout, MAP)
        self.assertEqual(support.run(*build, cwd=root, stdin=MAP).status, 1)

    def test_piped_input_is_still_there_when_a_command_builds_twice(self):
        root = self.tree({"kustomization.yaml": "resources: [/dev/stdin]\n"})
        explain = [support.KUSTC, "explain", "--load-restrictor=LoadRestrictionsNone"]
        note = "kind: Note\nmetadata: {name: piped}\n"
        result = support.run(*explain, ".", "Note/piped", cwd=root, stdin=note)
        self.assertIn("name: piped", result.stdout)

    def test_a_mapped_file_is_read_whole_wherever_it_ends_in_a_page(self):
        head = "kind: Note\nmetadata:\n  name: a\ntext: "
        for size in (3 << 20, (3 << 20) + 1):
            text = head + "x" * (size - len(head))
            root = self.tree({**ONE_MAP, "map.yaml": text})
            self.assertEqual(self.succeeds(root, "build").stdout, text + "\n")
