"""The script of the GitHub Action and the hook of docs/ci.md, against local repositories."""

import re

import support
from repos import SHOP, RepositoryCase, config_map, kustomization
from servers import ISOLATED, commit, git

ACTION = support.REPOSITORY / "packaging/action"
MISTAKEN = kustomization("../base", images=[{"name": "wbe", "newTag": "v2"}])


class Action(RepositoryCase):
    def pull_request(self, change):
        """Leaves a shallow clone of the change, as actions/checkout does."""
        origin = self.tree()
        self.base = commit(origin, {**SHOP, "other/kustomization.yaml": MISTAKEN})
        commit(origin, change)
        self.root = self.tree() / "clone"
        git(origin, "clone", "--depth=1", f"file://{origin}", self.root)

    def review(self, **inputs):
        files = {name: self.tree({"file": ""}) / "file" for name in ("STEP_SUMMARY", "OUTPUT")}
        inputs = {"PATH": ".", "BASE": self.base, "FLAGS": "", "CHECK_FLAGS": "", **inputs}
        env = {**ISOLATED, "KUSTC": support.KUSTC}
        env |= {f"KUSTC_{name}": value for name, value in inputs.items()}
        env |= {f"GITHUB_{name}": str(path) for name, path in files.items()}
        result = support.run(ACTION / "review", cwd=self.root, env=env)
        self.summary, self.output = (path.read_text() for path in files.values())
        return result

    def test_a_difference_is_reported_and_passes(self):
        self.pull_request({"base/map.yaml": config_map("map", key="new")})
        result = self.review(FLAGS="--leaves\n--exclude o*  --exclude d*")
        self.assertEqual((result.status, self.output), (0, "changed=true\n"), result)
        self.assertEqual(re.findall("<code>(.*)</code>", self.summary), ["prod"])
        self.assertIn("+  key: new\n", self.summary)

    def test_a_mistake_in_an_unaffected_root_passes(self):
        self.pull_request({"README": "new"})
        self.assertEqual((self.review().status, self.output), (0, "changed=false\n"))

    def test_a_finding_is_annotated_and_fails(self):
        self.pull_request({"dev/kustomization.yaml": MISTAKEN})
        result = self.review()
        self.assertEqual(result.status, 1)
        self.assertRegex(result.stdout, r"(?m)^::\w+ file=dev/kustomization.yaml,.*wbe")
        self.assertIn("<code>dev</code>", self.summary)

    def test_without_a_base_every_root_is_added(self):
        self.pull_request({"README": "new"})
        for base in ("", "0" * 40):
            self.assertEqual(self.review(BASE=base, PATH="dev").status, 0)
            self.assertIn("<code>.</code>: added", self.summary)

    def test_a_long_diff_is_cut(self):
        self.pull_request({"base/map.yaml": config_map("map", key="line\n" * 60_000)})
        self.assertEqual(self.review(FLAGS="--exclude=other").status, 0)
        self.assertIn("cut short", self.summary)
        self.assertLess(len(self.summary), 1 << 20)

    def test_inputs_are_never_code(self):
        self.pull_request({"README": "new"})
        for name in ("PATH", "BASE", "FLAGS", "CHECK_FLAGS"):
            for value in ("$(touch made)", "; touch made", "--upload-pack=touch made"):
                self.assertNotEqual(self.review(**{name: value}).status, 0, (name, value))
        self.assertFalse((self.root / "made").exists())
        self.assertNotRegex((ACTION / "action.yml").read_text(), r"run: (.*\$\{\{|[|>])")


class Hook(RepositoryCase):
    def test_it_refuses_a_commit_with_a_mistake(self):
        manual = (support.REPOSITORY / "docs/ci.md").read_text()
        script = re.search(r"```sh\n(#!/bin/sh\n.*?)```", manual, re.DOTALL)[1]
        script = script.replace("kustc", support.KUSTC)
        self.repository(SHOP)
        self.write({".git/hooks/pre-commit": support.Executable(script)})
        commit(self.root, {"base/map.yaml": config_map("map")})
        with self.assertRaisesRegex(AssertionError, "wbe"):
            commit(self.root, {"dev/kustomization.yaml": MISTAKEN})
