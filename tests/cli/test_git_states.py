"""diff, --changed-since, --deployed and review, in git repositories as people have them."""

import json
import shutil

import support
from deployed import flux, settings
from repos import SHOP, RepositoryCase, config_map, kustomization, simple_root
from servers import ISOLATED, commit, git

LATER = config_map("map", key="later")
GENERATED = {
    "app/kustomization.yaml": "configMapGenerator: [{name: app, files: [app.conf]}]\n",
    "app/app.conf": "one\ntwo\n",
}
CLUSTER = {"cluster/web.yaml": flux("web", "web"), "web/map.yaml": settings("web", key="value")}


class GitCase(RepositoryCase):
    def kustc(self, *args, folder=".", **variables):
        env = {**ISOLATED, **variables}
        return support.run(support.KUSTC, *args, cwd=self.root / folder, env=env)

    def clone(self, *options):
        """Goes on in a clone of the repository."""
        git(self.root, "config", "uploadpack.allowFilter", "true")
        git(self.root, "config", "uploadpack.allowAnySHA1InWant", "true")
        origin, self.root = self.root, self.tree() / "clone"
        git(origin, "clone", *options, f"file://{origin}", self.root)

    def statuses(self, ref, *args, **where):
        result = self.kustc("diff", "--format=json", ref, *args, **where)
        self.assertTrue(result.stdout, result.stderr)
        return {root["root"]: root["status"] for root in json.loads(result.stdout)["roots"]}

    def review(self, ref, *args, **where):
        result = self.kustc("review", "--base", ref, *args, **where)
        self.assertEqual(result.status, 0, result.stdout + result.stderr)
        return result.stdout

    def assert_nothing_differs(self, **where):
        for command in (
            ("diff", "HEAD"),
            ("diff", "--deployed", "HEAD"),
            ("roots", "--changed-since=HEAD"),
            ("roots", "--deployed", "--changed-since=HEAD"),
        ):
            result = self.kustc(*command, **where)
            self.assertEqual((result.status, result.stdout, result.stderr), (0, "", ""), command)
        self.assertFalse(json.loads(self.review("HEAD", "--format=json", **where))["changed"])

    def assert_unknown(self, ref, *words):
        for command in (("diff", ref), ("diff", "--deployed", ref), ("review", "--base", ref)):
            result = self.kustc(*command)
            self.assertEqual((result.status, result.stdout), (2, ""), command)
            for word in words:
                self.assertIn(word, result.stderr)


class Submodules(GitCase):
    def setUp(self):
        self.library = self.tree()
        self.first = commit(self.library, simple_root("app"))
        self.repository({"user/kustomization.yaml": kustomization("../lib/app")})
        git(self.root, "submodule", "add", f"file://{self.library}", "lib")
        commit(self.root, {})

    def bump(self, files=None):
        commit(self.library, files or {"app/map.yaml": LATER})
        git(self.root / "lib", "pull")
        commit(self.root, {})

    def test_a_removed_one_is_read_from_where_git_keeps_it(self):
        git(self.root, "rm", "-r", "lib", "user")
        commit(self.root, {})
        self.assertEqual(self.statuses("HEAD~"), {"lib/app": "removed", "user": "removed"})
        self.assertIn("user", self.review("HEAD~"))
        self.clone()
        self.assert_unknown("HEAD~", "does not have the submodule `lib`", "--exclude")
        self.assertEqual(self.statuses("HEAD~", "--exclude=lib", "--exclude=user"), {})

    def test_a_moved_one_changes_nothing_for_its_user(self):
        git(self.root, "mv", "lib", "vendor")
        commit(self.root, {"user/kustomization.yaml": kustomization("../vendor/app")})
        moved = {"lib/app": "removed", "vendor/app": "added"}
        self.assertEqual(self.statuses("HEAD~"), moved)
        self.clone("--recurse-submodules")
        self.assertEqual(self.statuses("HEAD~"), moved)
        self.assertFalse(json.loads(self.review("HEAD~", "--format=json"))["changed"])

    def test_one_that_becomes_a_plain_folder(self):
        git(self.root, "rm", "lib")
        commit(self.root, simple_root("lib/app"))
        self.assertEqual(self.statuses("HEAD~"), {})

    def test_a_bump_in_a_shallow_clone_says_what_to_fetch(self):
        self.bump()
        self.clone("--depth=2", "--recurse-submodules", "--shallow-submodules")
        self.assert_unknown("HEAD~", "`lib`", f"git fetch --depth=1 origin {self.first}")
        self.assertIn("`lib`", self.kustc("diff", "HEAD~", "user").stderr)
        self.assertEqual(self.roots("--changed-since=HEAD~"), ["lib/app", "user"])
        git(self.root / "lib", "fetch", "--depth=1", "origin", self.first)
        self.assertEqual(self.statuses("HEAD~"), {"lib/app": "changed", "user": "changed"})

    def test_review_names_a_changed_file_in_one_that_no_root_reads(self):
        self.bump({"loose.yaml": LATER})
        self.assertIn("lib/loose.yaml", self.review("HEAD~"))

    def test_one_that_no_root_uses_can_be_excluded(self):
        git(self.root, "submodule", "add", f"file://{self.library}", "theme")
        commit(self.root, {})
        git(self.root, "submodule", "deinit", "theme")
        self.assert_unknown("HEAD~", "`theme`")
        self.review("HEAD~", "--exclude=theme")
        self.assertEqual(self.statuses("HEAD~", "user"), {})

    def test_one_that_is_not_checked_out_matters_only_if_it_has_changed(self):
        self.bump()
        self.clone()
        for ref in ("HEAD~", "HEAD~2"):
            self.assert_unknown(ref, "`lib` has changed, but is not", "git submodule update")
        self.assertIn("submodule is not checked out", self.kustc("diff", "HEAD").stderr)
        self.review("HEAD")
        self.write({"user/kustomization.yaml": kustomization("../lib/app", namePrefix="a-")})
        self.assertEqual(self.kustc("review", "--base=HEAD").status, 2)


class Sparse(GitCase):
    def test_what_is_left_out_is_read_from_git(self):
        self.repository({**SHOP, **CLUSTER, "link": support.Symlink("other")})
        commit(self.root, {"other/map.yaml": LATER, "web/map.yaml": settings("web", key="later")})
        for options in (["--sparse-index"], ["--no-cone"]):
            git(self.root, "sparse-checkout", "set", *options, "dev")
            self.assertFalse((self.root / "base").exists())
            self.assert_nothing_differs()
            self.assertEqual(self.statuses("HEAD~"), {"other": "changed"})
        self.assertEqual(self.statuses("HEAD~", "other"), {".": "changed"})
        deployed = self.statuses("HEAD~", "--deployed")
        self.assertEqual(deployed, {"cluster/flux-system/web": "changed"})
        self.write({"dev/kustomization.yaml": kustomization("../base", namePrefix="new-")})
        self.assertEqual(self.roots("--changed-since=HEAD"), ["dev"])
        self.assertIn("new-map", self.review("HEAD"))
        shutil.rmtree(self.root / "dev")
        self.assertEqual(self.statuses("HEAD"), {"dev": "removed"})

    def test_settings_and_schemas_that_are_left_out_apply(self):
        text = "exclude: [broken]\nopenapi: [schemas/empty.json]\n"
        broken = {"broken/kustomization.yaml": kustomization("absent.yaml")}
        schema = {"schemas/empty.json": json.dumps({"definitions": {}})}
        self.repository({**SHOP, **broken, **schema, ".kustc.yaml": text})
        git(self.root, "sparse-checkout", "set", "--no-cone", "dev")
        self.assertEqual(self.statuses("HEAD"), {})
        self.review("HEAD")


class PartialClones(GitCase):
    def setUp(self):
        folders = [f"root{number}" for number in range(12)]
        self.repository({path: text for at in folders for path, text in simple_root(at).items()})
        commit(self.root, {f"{each}/map.yaml": config_map(each) for each in folders})
        self.changed = dict.fromkeys(folders, "changed")

    def fetches(self):
        trace = self.tree() / "trace"
        self.assertEqual(self.statuses("HEAD~", GIT_TRACE=str(trace)), self.changed)
        return trace.read_text().count("built-in: git fetch")

    def test_a_blobless_clone_fetches_once(self):
        self.clone("--filter=blob:none")
        self.assertEqual(self.fetches(), 1)

    def test_a_sparse_and_treeless_clone_fetches_a_few_times(self):
        self.clone("--filter=tree:0", "--sparse")
        self.assertLessEqual(self.fetches(), 3)

    def test_offline_a_partial_clone_fetches_nothing(self):
        self.clone("--filter=blob:none", "--sparse")
        packs = sorted(self.root.glob(".git/objects/pack/*"))
        for command in (("diff", "HEAD~"), ("review", "--base=HEAD~")):
            result = self.kustc(*command, "--offline")
            self.assertEqual((result.status, result.stdout), (2, ""))
        self.assertEqual(sorted(self.root.glob(".git/objects/pack/*")), packs)

    def test_a_remote_that_is_gone_is_an_error(self):
        self.clone("--filter=blob:none")
        git(self.root, "remote", "set-url", "origin", f"file://{self.root}/gone")
        for command in (("diff", "HEAD~"), ("review", "--base=HEAD~")):
            result = self.kustc(*command)
            self.assertEqual((result.status, result.stdout), (2, ""))
            self.assertIn("a partial clone must be able to reach its remote", result.stderr)


class LineEndings(GitCase):
    def assert_only_edits_differ(self):
        self.assertIn(b"\r\n", (self.root / "app/app.conf").read_bytes())
        self.assert_nothing_differs()
        self.write({"app/app.conf": "one\r\ntwo\r\nthree\r\n"})
        self.assertIn('-  app.conf: "one\\r\\ntwo\\r\\n"', self.kustc("diff", "HEAD").stdout)
        self.write({"app/app.conf": "one\ntwo\n"})
        self.assertEqual(self.statuses("HEAD"), {})

        # The earlier version of a file that has moved has no namesake on the disk.
        (self.root / "app/app.conf").unlink()
        generator = "configMapGenerator: [{name: app, files: [app.conf=moved]}]\r\n"
        self.write({"app/kustomization.yaml": generator, "app/moved": "one\r\ntwo\r\n"})
        self.assertEqual(self.statuses("HEAD"), {})

    def test_autocrlf(self):
        self.repository({**GENERATED, **CLUSTER})
        self.clone("--config=core.autocrlf=true")
        self.assert_only_edits_differ()

    def test_attributes(self):
        self.repository({**GENERATED, **CLUSTER, ".gitattributes": "* text eol=crlf\n"})
        self.clone()
        self.assert_only_edits_differ()

    def test_line_endings_that_git_keeps_are_a_change(self):
        self.repository(GENERATED)
        self.write({"app/app.conf": "one\r\ntwo\r\n"})
        self.assertEqual(self.statuses("HEAD"), {"app": "changed"})
        git(self.root, "config", "core.autocrlf", "input")
        self.assertEqual(self.statuses("HEAD"), {})
        commit(self.root, {".gitattributes": "*.conf -text\n"})
        self.assertEqual(self.statuses("HEAD~"), {"app": "changed"})
        (self.root / ".gitattributes").unlink()
        git(self.root, "rm", "--cached", ".gitattributes")
        self.assertEqual(self.statuses("HEAD~"), {"app": "changed"})


class WorkTrees(GitCase):
    def setUp(self):
        self.repository({**SHOP, **CLUSTER})

    def assert_sees_change(self, **where):
        self.write({"base/map.yaml": LATER, "loose.yaml": LATER})
        self.assertEqual(self.statuses("HEAD", folder="dev", **where), {".": "changed"})
        self.assertIn("loose.yaml", self.review("HEAD", "..", folder="dev", **where))

    def test_a_repository_that_lies_elsewhere(self):
        store = self.root.parent / "store.git"
        (self.root / ".git").rename(store)
        self.assert_nothing_differs(GIT_DIR="../store.git")
        self.write({".kustc.yaml": "exclude: [dev]\n"})
        named = {"GIT_DIR": "../../store.git", "GIT_WORK_TREE": ".."}
        listed = self.kustc("roots", "..", folder="dev", **named).stdout
        self.assertEqual(listed.split(), ["base", "other", "prod"])
        (self.root / ".kustc.yaml").unlink()
        self.assert_sees_change(**named)

    def test_a_linked_work_tree_and_its_hooks(self):
        main, self.root = self.root, self.tree() / "linked"
        git(main, "worktree", "add", self.root)
        self.assert_nothing_differs()

        # A hook gets no GIT_WORK_TREE, and may well change to another folder.
        self.assert_sees_change(GIT_DIR=str(main / ".git/worktrees/linked"), GIT_INDEX_FILE="index")

    def test_the_variables_of_another_repository_are_ignored(self):
        other = self.tree()
        commit(other, simple_root("app"))
        self.assert_sees_change(GIT_DIR=str(other / ".git"), GIT_WORK_TREE=str(other))
