"""Git URLs and HTTP files, against kustomize. Git is confined to local files and loopback."""

import json
import os
import shlex
import shutil

import support
from servers import ISOLATED, Reply, Server, commit, git

SPELLINGS = [
    "github.com/owner/repo/base",
    "GitHub.com:owner/repo//base?ref=v1",
    "https://github.com/owner/repo.git/base?version=v1&timeout=90",
    "git@github.com:owner/repo.git//base?ref=a%2Fb",
    "ssh://git@github.com/owner/repo/base?ref=v1&submodules=false",
    "ssh://git@git.test:2222/owner/repo/base",
    "org-1@git.test:group/sub/repo//base/",
    "git@git.test/owner/repo/./base",
    "https://git.test/org/project/_git/repo/base?ref=v1;x",
    "git::https://user:password@git.test/owner/repo//base",
    "https://git.test/owner/repo.github.io/base",
    "file:///srv/owner/repo.git/base",
]


def config_map(name):
    return f"apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {name}\n"


def listing(*resources, **fields):
    return json.dumps({"resources": resources, **fields})


class Remote(support.TestCase):
    def setUp(self):
        self.root = self.tree()
        self.repository = self.root / "host/owner/repo"
        self.first = commit(
            self.repository,
            {
                "base/kustomization.yaml": listing("map.yaml"),
                "base/map.yaml": config_map("first"),
                "overlay/kustomization.yaml": listing("../base", namePrefix="over-"),
                "part/kustomization.yaml": "kind: Component\nnameSuffix: -part\n",
            },
        )
        git(self.repository, "tag", "v1")
        commit(self.repository, {"base/map.yaml": config_map("second")})
        self.url = f"file://{self.repository}"

    def compare(self, *resources, status=0, **fields):
        text = listing(*resources, buildMetadata=["originAnnotations"], **fields)
        support.write_tree(self.root, {"app/kustomization.yaml": text})
        result = self.agrees(self.root, "build", "app", env=ISOLATED)
        self.assertEqual(result.status, status, result.stderr)
        return result.stdout

    def test_refs_targets_and_components(self):
        self.assertIn("second", self.compare(f"{self.url}//overlay"))
        self.assertIn("first", self.compare(f"{self.url}//base?ref={self.first}"))
        self.compare(f"{self.url}//base?ref=v1", f"{self.url}//base?version=main")
        self.compare(f"{self.url}//base", components=[f"{self.url}//part?ref=v1"])
        target = self.agrees(self.root, "build", f"{self.url}//base?ref=v1", env=ISOLATED)
        self.assertIn("first", target.stdout)

    def test_what_both_refuse(self):
        for rest in ("//base?ref=gone", "//gone", "//base/map.yaml", "//../repo/base", ""):
            self.compare(self.url + rest, status=1)

    def test_a_repository_that_names_itself(self):
        """kustomize clones it twice, and so sees no cycle of folders."""
        files = {
            "top/in/kustomization.yaml": listing(f"{self.url}//side"),
            "side/kustomization.yaml": listing("../top"),
            "top/kustomization.yaml": listing("../base"),
        }
        commit(self.repository, files)
        self.compare(f"{self.url}//top/in")

    def test_submodules(self):
        outer = self.root / "host/owner/outer"
        commit(outer, {"kustomization.yaml": listing("inner/base")})
        git(outer, "submodule", "add", "../repo", "inner")
        commit(outer, {})
        self.compare(f"file://{outer}")
        self.compare(f"file://{outer}?submodules=false", status=1)

    def test_an_http_url_is_a_file_or_else_a_repository(self):
        replies = {
            "/owner/repo/raw/map.yaml": Reply(config_map("raw")),
            "/owner/repo/base": Reply("<!DOCTYPE html>\n<title>base: a folder</title>\n"),
            "/owner/repo/empty": Reply(""),
        }
        url = Server(self, replies, git_root=self.root / "host").url
        self.compare(f"{url}/owner/repo/raw/map.yaml?x=1", f"{url}/owner/repo/empty")
        self.assertIn("first", self.compare(f"{url}/owner/repo/base?ref=v1"))
        self.assertIn("over-", self.compare(f"{url}/owner/repo//overlay"))
        self.compare(f"{url}/owner/repo/raw/gone.yaml", status=1)

    def test_other_files_over_http(self):
        replies = {
            "/patch.yaml": Reply(config_map("second") + "data: {a: b}\n"),
            "/app.env": Reply("MODE=fast\n"),
            "/prefix.yaml": Reply(
                "{apiVersion: builtin, kind: PrefixTransformer, metadata: {name: p},"
                " prefix: p-, fieldSpecs: [{path: metadata/name}]}"
            ),
        }
        url = Server(self, replies).url
        generator = {"name": "made", "envs": [f"{url}/app.env"], "files": [f"{url}/app.env"]}
        self.compare(
            f"{self.url}//base",
            patches=[{"path": f"{url}/patch.yaml"}],
            configMapGenerator=[generator],
            transformers=[f"{url}/prefix.yaml"],
        )

    def test_each_spelling_gives_git_the_same_commands(self):
        """A stand-in records what git is asked, and checks out the local repository instead."""
        log = self.root / "log"
        checkout = shlex.join([shutil.which("git"), "clone", "--quiet", str(self.repository), "."])
        script = f"""#!/bin/sh
[ "$1" = submodule ] || echo "$@" >>'{log}'
[ "$1" != checkout ] || {checkout}
"""
        support.write_tree(self.root, {"bin/git": support.Executable(script)})
        env = {**ISOLATED, "PATH": f"{self.root}/bin:{os.environ['PATH']}"}
        statuses = []
        for spelling in SPELLINGS:
            with self.subTest(spelling):
                log.write_text("")
                statuses.append(self.agrees(self.root, "build", spelling, env=env).status)
                asked = log.read_text().splitlines()
                self.assertEqual(len(asked), 8)
                self.assertEqual(asked[4:], asked[:4])
        self.assert_successes(statuses, at_least=10)
