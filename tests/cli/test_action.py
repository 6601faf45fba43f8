"""The GitHub Action and the recipes of docs/ci.md, against local repositories."""

import json
import os
import re
import shutil
from pathlib import Path

import support
from action import DEFINITION, run_step
from programs import function, shell
from repos import SHOP, RepositoryCase, config_map, kustomization, simple_root
from servers import ISOLATED, commit, git

MANUAL = (support.REPOSITORY / "docs/ci.md").read_text()
MISTAKEN = kustomization("../base", images=[{"name": "wbe", "newTag": "v2"}])
OURS = {"base/map.yaml": config_map("map", key="ours")}
THEIRS = {"other/map.yaml": config_map("map", key="theirs")}
PASSED = {"changed": "true", "verdict": "pass"}


class ForgeCase(support.TestCase):
    """The origin has the branches main and topic, and the merge of the two that a forge makes."""

    def start(self, files=None):
        self.origin = self.tree()
        self.fork_point = commit(self.origin, files or {**SHOP, "old/kustomization.yaml": MISTAKEN})
        git(self.origin, "checkout", "-b", "topic")

    def propose(self, change, meanwhile=THEIRS):
        self.head = commit(self.origin, change)
        git(self.origin, "checkout", "main")
        self.main = commit(self.origin, meanwhile)
        git(self.origin, "checkout", "--detach")
        git(self.origin, "merge", "topic", "-m", f"Merge {self.head} into {self.main}")
        self.merge = git(self.origin, "rev-parse", "HEAD")
        git(self.origin, "update-ref", "refs/pull/1/merge", "HEAD")

    def check_out(self, revision, depth=("--depth=1",), path="."):
        """As actions/checkout does it."""
        self.workspace = self.tree({f"{path}/": ""})
        self.clone = self.workspace / path
        git(self.clone, "init")
        git(self.clone, "remote", "add", "origin", f"file://{self.origin}")
        git(self.clone, "fetch", *depth, "origin", revision)
        git(self.clone, "checkout", revision)

    def is_shallow(self):
        return git(self.clone, "rev-parse", "--is-shallow-repository") == "true"

    def assert_shows_only_ours(self, report):
        self.assertIn("key: ours", report)
        self.assertNotIn("theirs", report)


class ActionCase(ForgeCase):
    def review(self, event, inputs=None, **github):
        context = {f"github.event.{name}": value for name, value in event.items()}
        context |= {f"inputs.{name}": value for name, value in (inputs or {}).items()}
        context["github.event.repository.default_branch"] = "main"
        return run_step(self, "review", self.workspace, context, **github)

    def review_pull(self, inputs=None, event=None, **github):
        """The event's base lags behind the merge commit."""
        pull = {"head.sha": self.head, "base.sha": self.fork_point, "base.ref": "main"}
        event = {f"pull_request.{name}": value for name, value in (pull | (event or {})).items()}
        return self.review(event, inputs, **github)

    def pull_request(self, change, files=None):
        self.start(files)
        self.propose(change)
        self.check_out(self.merge)

    def assert_passes_with_ours(self, step):
        self.assertEqual((step.status, step.outputs), (0, PASSED), step)
        self.assert_shows_only_ours(step.summary)

    def assert_unknown(self, step, reason):
        self.assertEqual((step.status, step.outputs), (2, {"verdict": "unknown"}), step)
        self.assertIn(reason, step.log)
        self.assertRegex(step.summary, "(?i)could not judge")


class Base(ActionCase):
    def test_a_merge_commit_is_compared_with_its_first_parent(self):
        self.pull_request(OURS)
        self.assert_passes_with_ours(self.review_pull())
        self.assert_passes_with_ours(self.review_pull(event={"head.sha": "1" * 40}))

    def test_the_head_is_compared_with_the_merge_base(self):
        """This head has two parents as well, since its author merged main."""
        self.start()
        commit(self.origin, OURS)
        git(self.origin, "checkout", "main")
        commit(self.origin, THEIRS)
        git(self.origin, "checkout", "topic")
        git(self.origin, "merge", "--no-commit", "main")
        self.propose({}, simple_root("theirs"))
        for depth in (["--depth=1"], []):
            self.check_out(self.head, depth)
            self.assert_passes_with_ours(self.review_pull())

    def test_a_squashed_pull_request(self):
        self.start()
        squashed = commit(self.origin, OURS)
        git(self.origin, "branch", "--force", "main")
        self.head = "1" * 40
        self.check_out(squashed)
        self.assert_passes_with_ours(self.review_pull(event={"merged": "true"}))

    def test_pull_request_target_gives_no_false_all_clear(self):
        self.pull_request(OURS)
        self.check_out(self.main)
        step = self.review_pull(EVENT_NAME="pull_request_target", SHA=self.main)
        self.assert_unknown(step, "does not check out the pull request")

    def test_a_push_and_a_merge_queue(self):
        self.pull_request(OURS)
        for name in ("before", "merge_group.base_sha"):
            self.assert_passes_with_ours(self.review({name: self.main}))

    def test_a_first_push_and_a_forced_one_whose_base_is_gone(self):
        self.pull_request(OURS)
        for before in ("0" * 40, "1" * 40):
            self.check_out(self.head)
            self.assert_passes_with_ours(self.review({"before": before}, REF="refs/heads/topic"))

    def test_on_the_first_push_of_the_default_branch_everything_is_new(self):
        self.pull_request(OURS)
        step = self.review({"before": "0" * 40}, REF="refs/heads/main")
        self.assertEqual((step.status, step.outputs), (1, {"changed": "true", "verdict": "fail"}))
        self.assertIn("wbe", step.summary)

    def test_the_input_wins(self):
        self.pull_request(OURS)
        self.assertIn("theirs", self.review_pull({"base": self.fork_point}).summary)
        self.assert_passes_with_ours(self.review_pull({"base": "origin/main"}))
        self.assert_unknown(self.review_pull({"base": "absent"}), "Cannot fetch the base")

    def test_a_full_clone_stays_full(self):
        self.pull_request(OURS)
        self.check_out(self.head, depth=[])
        self.assertEqual(self.review_pull({"base": "main"}).status, 0)
        self.assertFalse(self.is_shallow())


class Checkout(ActionCase):
    def test_in_a_folder_of_the_workspace(self):
        self.pull_request({"dev/kustomization.yaml": MISTAKEN})
        self.check_out(self.merge, path="source")
        self.assert_unknown(self.review_pull(), "If actions/checkout has a path")
        for outer in ({}, {".gitignore": "source"}):
            if outer:
                commit(self.workspace, outer)
            (annotation,) = self.review_pull({"path": "source"}).commands()
            self.assertRegex(annotation, "^::error file=dev/kustomization.yaml,.*wbe")

    def test_a_deleted_folder(self):
        self.start(SHOP | simple_root("apps/gone", config_map("doomed")))
        shutil.rmtree(self.origin / "apps")
        self.propose({})
        self.check_out(self.merge)
        step = self.review_pull({"path": "apps/gone"})
        self.assertEqual((step.status, step.outputs), (0, PASSED), step)
        self.assertIn("doomed", step.summary)
        self.assert_unknown(self.review_pull({"path": "apps/typo"}), "apps/typo")


class Submodules(ActionCase):
    def setUp(self):
        self.library = self.tree()
        commit(self.library, simple_root("base"))
        self.start(simple_root("other"))
        git(self.origin, "checkout", "main")
        git(self.origin, "submodule", "add", f"../{self.library.name}", "a library")
        commit(self.origin, {"app/kustomization.yaml": kustomization("../a library/base")})
        git(self.origin, "checkout", "-B", "topic")

    def assert_change_is_seen(self, change):
        self.head = commit(self.origin, change)
        self.check_out(self.head)
        git(self.clone, "submodule", "update", "--init", "--depth=1")
        self.assert_passes_with_ours(self.review_pull())

    def test_a_bump(self):
        commit(self.library, OURS)
        git(self.origin / "a library", "pull")
        self.assert_change_is_seen({})

    def test_a_removal(self):
        git(self.origin, "rm", "a library")
        self.assert_change_is_seen(simple_root("a library/base", OURS["base/map.yaml"]))


class Report(ActionCase):
    def test_an_old_mistake_passes(self):
        self.pull_request({"README": "new"})
        step = self.review_pull()
        self.assertEqual((step.status, step.outputs["changed"], step.commands()), (0, "false", []))

    def test_the_flags_of_check_and_diff(self):
        self.pull_request({**OURS, "dev/kustomization.yaml": MISTAKEN})
        crd = {"definitions": {"Thing": {"type": "object"}}, "swagger": "2.0"}
        support.write_tree(self.workspace, {"crds/thing.json": json.dumps(crd)})
        self.assertEqual(self.review_pull().status, 1)
        for flags, check_flags in (
            ("--leaves\n--exclude o*  --exclude d* -q", "--strict"),
            ("--shard 1/1 --enable-helm", "--ignore image-unmatched --schema crds"),
        ):
            step = self.review_pull({"flags": flags, "check-flags": check_flags})
            self.assert_passes_with_ours(step)

    def test_every_finding_is_in_the_summary_and_in_sarif(self):
        images = [{"name": f"absent-{i}-", "newTag": "v2"} for i in range(30)]
        self.pull_request({"dev/kustomization.yaml": kustomization("../base", images=images)})
        step = self.review_pull({"sarif": "new findings.sarif"})
        log = json.loads((self.workspace / "new findings.sarif").read_text())
        self.assertEqual((step.status, step.outputs["verdict"]), (1, "fail"))
        self.assertEqual((len(step.commands()), len(log["runs"][0]["results"])), (30, 30))
        self.assertEqual([each for each in images if each["name"] not in step.summary], [])

    def test_a_long_report_is_fitted(self):
        lines = "".join(f"{i} {'語' * 30}\n" for i in range(15_000))
        change = {"base/map.yaml": config_map("map", key=lines), "dev/kustomization.yaml": MISTAKEN}
        self.pull_request(change | simple_root("new", config_map("new", key=lines[:90_000])))
        step = self.review_pull({"comment": "true"})
        comment = Path(step.outputs["comment-file"]).read_text()
        self.assertLess(len(step.summary.encode()), 1 << 20)
        self.assertLess(len(comment), 65_000)
        for report in (step.summary, comment):
            self.assertRegex(report, "(?s)wbe.*Dropped")

    def test_an_error_is_no_change(self):
        self.pull_request(OURS)
        self.assert_unknown(self.review_pull({"flags": "--no-such-flag"}), "--no-such-flag")

    def test_nothing_that_is_printed_forms_a_command(self):
        forged = "##[error]forged"
        change = {
            "app/kustomization.yaml": kustomization("map.yaml", transformers=["tool.yaml"]),
            "app/map.yaml": config_map("map", key=f"a\n::error::forged\n{forged}"),
            "app/tool.yaml": function("exec: {path: ./tool}"),
            "app/tool": shell(f"echo '::error::{forged}' >&2; cat"),
        }
        self.pull_request(change)
        step = self.review_pull({"flags": "--enable-alpha-plugins --enable-exec"})
        self.assertIn(f"::error::{forged}", step.log)
        self.assertEqual((step.status, step.commands()), (0, []))

    def test_inputs_are_never_code(self):
        self.pull_request({"README": "new"})
        for name in ("path", "base", "flags", "check-flags"):
            for value in ("$(touch made)", "; touch made", "--upload-pack=touch made"):
                self.assertEqual(self.review_pull({name: value}).status, 2, (name, value))
        self.assertFalse((self.workspace / "made").exists())
        self.assertNotRegex(DEFINITION, r"run: (.*\$\{\{|[|>])")


class GitLab(ForgeCase):
    def run_job(self, **variables):
        job = MANUAL.partition("## GitLab CI")[2].partition("  artifacts:")[0]
        script = "\n".join(re.findall(r"(?m)^    - (.*)", job.partition("script:")[2]))
        tools = self.tree({"kustc": support.Symlink(support.KUSTC)})
        env = {**ISOLATED, "PATH": f"{tools}{os.pathsep}{os.environ['PATH']}"}
        env |= {f"CI_MERGE_REQUEST_{name}": value for name, value in variables.items()}
        result = support.run("sh", "-ec", script, cwd=self.clone, env=env)
        return result.status, (self.clone / "review.md").read_text()

    def test_each_kind_of_pipeline(self):
        self.start()
        self.propose(OURS)
        for revision, target in ((self.head, ""), (self.merge, self.main)):
            for depth in (["--depth=1"], []):
                self.check_out(revision, depth)
                status, report = self.run_job(
                    DIFF_BASE_SHA=self.fork_point, TARGET_BRANCH_SHA=target
                )
                self.assertEqual((status, self.is_shallow()), (0, bool(depth)))
                self.assert_shows_only_ours(report)

    def test_a_finding_fails_the_job(self):
        self.start()
        self.check_out(commit(self.origin, {"dev/kustomization.yaml": MISTAKEN}))
        status, report = self.run_job(DIFF_BASE_SHA=self.fork_point)
        self.assertEqual(status, 1)
        self.assertIn("dev/kustomization.yaml", report)


class Hook(RepositoryCase):
    def test_it_refuses_only_a_commit_that_adds_a_mistake(self):
        script = re.search(r"```sh\n(#!/bin/sh\n.*?)```", MANUAL, re.DOTALL)[1]
        script = script.replace("kustc", support.KUSTC)
        self.repository({**SHOP, "old/kustomization.yaml": MISTAKEN})
        self.write({".git/hooks/pre-commit": support.Executable(script)})
        commit(self.root, OURS)
        with self.assertRaisesRegex(AssertionError, "wbe"):
            commit(self.root, {"dev/kustomization.yaml": MISTAKEN})
