"""--changed-since: it may name too many roots, but never too few."""

import json
import os
import random
import re
import shutil

import programs
import support
from repos import COMPONENT, SHOP, RepositoryCase, config_map, kustomization, simple_root
from servers import ISOLATED, commit, git
from support import Symlink

USERS_OF_BASE = ["base", "dev", "prod"]
SCHEMA = '{"swagger": "2.0", "definitions": {"a": {"type": "object"}}}'


def random_repository(rng):
    """Roots that use earlier ones. Changing the word `one` in any file changes some output."""
    files = {"extra/kustomization.yaml": COMPONENT + "commonAnnotations: {extra: one}\n"}
    for n in range(7):
        used = rng.sample(range(n), min(n, rng.randrange(3)))
        files[f"r{n}/kustomization.yaml"] = kustomization(
            "link.yaml",
            *(rng.choice([f"../r{m}", f"../to{m}"]) for m in used),
            namePrefix=f"one{n}-",
            components=["../extra"] * rng.randrange(2),
            configMapGenerator=[{"name": f"env{n}", "envs": ["env"], "files": ["data/file"]}],
            patches=[{"path": "patch.yaml"}] * (not used),
        )
        files[f"r{n}/link.yaml"] = Symlink("map.yaml")
        files[f"r{n}/map.yaml"] = config_map("map", key="one")
        files[f"r{n}/patch.yaml"] = config_map("map", patched="one")
        files[f"r{n}/env"] = "KEY=one\n"
        files[f"r{n}/data/file"] = "one\n"
        files[f"to{n}"] = Symlink(f"r{n}")
    return files


def change(rng, path):
    if path.is_symlink():
        path.unlink()
        path.symlink_to("patch.yaml" if path.suffix else f"r{rng.randrange(7)}")
    elif rng.randrange(4):
        path.write_text(path.read_text().replace("one", "two"))
    elif rng.randrange(2):
        path.unlink()
    else:
        path.rename(path.with_suffix(".yml"))


class Changes(RepositoryCase):
    def changed(self, *args):
        return self.roots("--jobs=3", "--changed-since", "HEAD", *args)

    def outputs(self):
        """What each root prints; one that fails is left out."""
        failure = self.kustc("build", "-R").stderr.partition("These failed:")[2]
        result = self.kustc("build", "-R", *(f"--exclude={name}" for name in failure.split()))
        parts = re.split(r"---\n# Source: (.*)\n", result.stdout)
        return dict(zip(parts[1::2], parts[2::2]))

    def test_one_file_at_a_time(self):
        rng = random.Random(5)
        files = random_repository(rng)
        self.repository(files)
        before = self.outputs()
        self.assertEqual((len(before), self.changed()), (7, []))
        differing = spared = 0
        for name in files:
            change(rng, self.root / name)
            if rng.randrange(3) == 0:
                git(self.root, "add", "--all")
            after, present, named = self.outputs(), self.roots(), set(self.changed())
            moved = {root for root in present if after.get(root) != before[root]}
            self.assertLessEqual(moved, named, name)
            report = json.loads(self.kustc("diff", "HEAD", "--format=json").stdout)
            removed = before.keys() - present
            self.assertEqual({root["root"] for root in report["roots"]}, moved | removed, name)
            differing += len(moved)
            spared += len(present) - len(named)
            git(self.root, "reset", "--hard")
            git(self.root, "clean", "-fd")
        self.assertGreater(min(differing, spared), len(files))

    def test_files_that_no_root_reads_do_not_count(self):
        self.repository(SHOP)
        self.write({"base/README": "new", "base/map.yaml": SHOP["base/map.yaml"]})
        self.assertEqual(self.changed(), [])
        self.assertEqual(self.kustc("build", "-R", "--changed-since=HEAD").stdout, "")

    def test_untracked_and_ignored_files(self):
        self.repository({**SHOP, ".gitignore": "/base/map.yaml\n"})
        self.write(simple_root("new"))
        self.assertEqual(self.changed(), ["base", "dev", "new", "prod"])

    def test_a_change_that_the_index_is_told_to_overlook(self):
        self.repository(SHOP)
        git(self.root, "update-index", "--assume-unchanged", "base/map.yaml")
        self.write({"base/map.yaml": config_map("map")})
        self.assertEqual(self.changed(), USERS_OF_BASE)

    def test_committed_changes_from_a_subfolder_and_through_a_link(self):
        self.repository({f"k8s/{name}": text for name, text in SHOP.items()})
        git(self.root, "tag", "--annotate", "--message=v1", "v1")
        commit(self.root, {"k8s/audit/kustomization.yaml": COMPONENT + "namePrefix: a\n"})
        (self.root.parent / "link").symlink_to(self.root)
        self.assertEqual(self.roots("--changed-since=v1", "k8s/prod"), ["."])
        self.assertEqual(self.roots("--changed-since=v1", "../link/k8s"), ["prod"])

    def test_a_second_kustomization_file_that_has_gone(self):
        self.repository({**SHOP, "base/Kustomization": kustomization()})
        (self.root / "base/Kustomization").unlink()
        self.assertEqual(self.changed(), USERS_OF_BASE)

    def test_a_link_that_has_become_a_folder(self):
        files = {name: text for name, text in SHOP.items() if not name.startswith("base")}
        self.repository({**files, "base": Symlink("other")})
        (self.root / "base").unlink()
        self.write(SHOP)
        self.assertEqual(self.changed(), USERS_OF_BASE)

    def test_schemas(self):
        settings = kustomization("map.yaml", openapi={"path": "schemas"})
        schemas = {"other/schemas/a.json": SCHEMA, "other/schemas/b.json": SCHEMA, "s.json": SCHEMA}
        self.repository({**SHOP, **schemas, "other/kustomization.yaml": settings})
        self.assertEqual(self.changed("--openapi=s.json"), [])
        (self.root / "other/schemas/b.json").unlink()
        self.assertEqual(self.changed("--openapi=s.json"), ["other"])
        self.write({"s.json": SCHEMA + "\n"})
        self.assertEqual(self.changed("--openapi=s.json"), self.roots())

    def test_what_git_cannot_vouch_for_always_counts(self):
        remote = self.tree()
        pinned = commit(remote, simple_root("app"))
        self.repository(
            {
                "pinned/kustomization.yaml": kustomization(f"file://{remote}//app?ref={pinned}"),
                "branch/kustomization.yaml": kustomization(f"file://{remote}//app?ref=main"),
                "outside/kustomization.yaml": kustomization("../../beside"),
                "broken/kustomization.yaml": kustomization("missing.yaml"),
                "plugin/kustomization.yaml": kustomization(generators=[programs.CONFIG]),
                programs.PLUGIN: programs.prints(config_map("made") + "\n"),
            }
        )
        support.write_tree(self.root.parent, simple_root("beside"))
        expected = ["branch", "broken", "outside", "plugin"]
        self.assertEqual(self.changed(), expected)
        args = ("roots", "--changed-since=HEAD", "--enable-alpha-plugins")
        result = self.succeeds(self.root, *args, env={**ISOLATED, **programs.plugin_env(self.root)})
        self.assertEqual((result.stdout.split(), result.stderr), (expected, ""))

    def test_submodules(self):
        library = self.tree()
        commit(library, simple_root("app"))
        self.repository({**SHOP, "user/kustomization.yaml": kustomization("../library/app")})
        git(self.root, "submodule", "add", library, "library")
        commit(self.root, {})
        self.assertEqual(self.changed(), [])
        self.write({"library/app/map.yaml": config_map("map", key="later")})
        self.assertEqual(self.changed(), ["library/app", "user"])
        commit(self.root / "library", {})
        self.assertEqual(self.changed(), ["library/app", "user"])
        self.assertIn("-  key: value\n+  key: later\n", self.kustc("diff", "HEAD", "user").stdout)

        # The earlier commit is nowhere to be had.
        os.unlink(self.root / "library/.git")
        shutil.rmtree(self.root / ".git/modules")
        commit(self.root / "library", {})
        self.assertEqual(self.changed(), ["library/app", "user"])
        result = self.kustc("diff", "HEAD")
        self.assertEqual((result.status, result.stdout), (2, ""))
        self.assertIn("git does not have", result.stderr)

    def test_a_repository_with_sha256_ids(self):
        self.root = self.tree()
        git(self.root, "init", "--object-format=sha256")
        commit(self.root, SHOP)
        self.write({"base/map.yaml": config_map("map")})
        self.assertEqual(self.changed(), USERS_OF_BASE)
        self.assertEqual(self.kustc("diff", "HEAD").status, 1)

    def test_bad_revisions(self):
        self.repository(SHOP)
        before = sorted(self.root.rglob("*"))
        for ref in ("nope", "", "--output=x", "HEAD\nHEAD", "HEAD:base/map.yaml", "a b 1", "a..b"):
            message = self.fails(self.root, "roots", f"--changed-since={ref}", env=ISOLATED)
            self.assertIn("has no revision", message)
        self.assertEqual(sorted(self.root.rglob("*")), before)
        shutil.rmtree(self.root / ".git")
        env = {**ISOLATED, "GIT_CEILING_DIRECTORIES": str(self.root.parent), "LC_ALL": "C"}
        message = self.fails(self.root, "roots", "--changed-since=HEAD", env=env)
        self.assertIn("not a git repository", message)
