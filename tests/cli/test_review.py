"""kustc review: what fails a change, and what does not."""

import json

import support
from deployed import (
    application,
    child_patch,
    flux,
    git_source,
    manifest,
    settings,
    widget,
    widget_crd,
)
from repos import COMPONENT, kustomization
from reviews import ReviewCase, deployment, overlays
from servers import git

MISSPELT = {"replcias": 1}


class Findings(ReviewCase):
    def test_an_untouched_repository_passes_whatever_state_it_is_in(self):
        self.repository(
            {
                **overlays(3, deployment(**MISSPELT)),
                "broken/kustomization.yaml": kustomization("missing.yaml"),
                "chart/kustomization.yaml": kustomization(helmCharts=[{"name": "a"}]),
                "remote/kustomization.yaml": kustomization("http://127.0.0.1:1/a.yaml"),
            }
        )
        result = self.review(0)
        self.assertRegex(result.stdout, r"^PASS: 0 new findings; 0 of 6 roots changed since \w+\n")
        self.assertIn("1 unaffected root already broken: broken\n", result.stdout)
        self.assertIn("a plugin or the network: chart, remote\n", result.stdout)
        self.assertLess(len(result.stdout.splitlines()), 8)

    def test_old_findings_are_only_counted_wherever_they_move(self):
        self.repository(overlays(3, deployment(**MISSPELT)))
        git(self.root, "mv", "base/web.yaml", "base/other.yaml")
        self.write({"base/kustomization.yaml": kustomization("other.yaml", nameSuffix="-x")})
        self.write({"base/other.yaml": "# a comment\n" + deployment(paused=True, **MISSPELT)})
        report = self.report(0)
        self.assertEqual((report["findings"], report["summary"]["oldFindings"]), ([], 1))

    def test_a_new_finding_is_shown_once_with_its_roots(self):
        self.repository(overlays(3))
        self.write({"base/web.yaml": deployment(**MISSPELT)})
        (finding,) = self.report(1)["findings"]
        self.assertEqual((finding["rule"], finding["file"]), ("unknown-field", "base/web.yaml"))
        self.assertEqual(finding["roots"], ["env/e0", "env/e1", "env/e2"])

    def test_a_mended_finding_does_not_excuse_the_same_elsewhere(self):
        def files(first, second):
            return {"base/web.yaml": deployment("a", **first) + deployment("b", **second)}

        self.repository({**overlays(1), **files(MISSPELT, {})})
        self.write(files({}, MISSPELT))
        report = self.report(1)
        self.assertEqual((len(report["findings"]), report["summary"]["mendedFindings"]), (1, 1))

    def test_an_old_finding_does_not_excuse_the_same_in_another_root(self):
        self.repository({**overlays(1, deployment(**MISSPELT)), "own/web.yaml": deployment()})
        self.write({"own/kustomization.yaml": kustomization("web.yaml")})
        git(self.root, "add", "own")
        git(self.root, "commit", "--message=own")
        self.write({"own/web.yaml": deployment(**MISSPELT)})
        self.assertEqual(self.rules(1), ["unknown-field"])

    def test_new_notes_are_shown_and_fail_only_if_strict(self):
        self.repository(overlays(1))
        self.write({"base/web.yaml": deployment(pod={"serviceAccountName": "elsewhere"})})
        self.assertIn("New notes\nbase/web.yaml:", self.review(0).stdout)
        self.review(1, "--strict")
        self.review(0, "--strict", "--ignore=unresolved-reference")

    def test_a_lint_is_void_if_its_entry_matches_in_an_unaffected_root(self):
        patch = {"patch": "[]", "target": {"name": "web"}}
        self.repository(
            {
                "base/kustomization.yaml": kustomization("web.yaml"),
                "base/web.yaml": deployment(),
                "shared/kustomization.yaml": COMPONENT + f"patches: {json.dumps([patch])}",
                "a/kustomization.yaml": kustomization("../base", components=["../shared"]),
            }
        )
        self.write({"b/kustomization.yaml": kustomization(components=["../shared"])})
        self.review(0)
        self.write({"b/kustomization.yaml": kustomization("../base", images=[{"name": "none"}])})
        self.assertEqual(self.rules(1), ["image-unmatched"])

    def test_a_new_root_answers_for_its_resources_but_not_for_a_shared_line(self):
        base = kustomization("web.yaml", images=[{"name": "none"}])
        self.repository({**overlays(1), "base/kustomization.yaml": base})
        self.write({"env/new/kustomization.yaml": kustomization("../../base")})
        self.review(0)
        self.repository(overlays(1, deployment(**MISSPELT)))
        self.write({"env/new/kustomization.yaml": kustomization("../../base")})
        self.assertEqual(self.rules(1), ["unknown-field"])


class Exceptions(ReviewCase):
    def setUp(self):
        self.repository(overlays(1))
        self.write({"base/web.yaml": deployment(**MISSPELT)})

    def test_a_new_comment_silences_and_is_shown(self):
        line = '"replcias": 1'
        text = deployment(**MISSPELT).replace(line, line + " # kustc: ignore unknown-field")
        self.write({"base/web.yaml": text})
        shown = self.review(0).stdout
        self.assertRegex(shown, r"New exceptions\nbase/web.yaml:\d+: .*unknown-field")
        git(self.root, "commit", "--all", "--message=exception")
        self.write({"base/web.yaml": "# moved down\n" + text})
        self.assertEqual(self.report(0)["exceptions"], [])

    def test_new_settings_apply_and_are_shown(self):
        for text in ("exclude: [env, base]", "ignore: [unknown-field]"):
            self.write({".kustc.yaml": text})
            report = self.report(0)
            self.assertEqual({each["file"] for each in report["exceptions"]}, {".kustc.yaml"})
            self.assertEqual(report["summary"]["unreadFiles"], [])
        self.review(1, "--no-settings")
        self.write({".kustc.yaml": "exlcude: []"})
        self.assertIn("did you mean `exclude`", self.review(2).stderr)


class BrokenRoots(ReviewCase):
    def test_breaking_a_root_fails(self):
        self.repository(overlays(2))
        self.write({"base/kustomization.yaml": kustomization("gone.yaml")})
        text = self.review(1).stdout
        self.assertIn("2 newly broken roots", text)
        self.assertEqual(text.count("`gone.yaml` does not exist"), 1)
        self.assertNotIn("removed", text)

    def test_touching_a_broken_root_passes_and_says_so(self):
        self.repository({"a/kustomization.yaml": kustomization("gone.yaml")})
        self.write({"a/kustomization.yaml": kustomization("gone.yaml", namespace="a")})
        text = self.review(0).stdout
        self.assertIn("1 affected root broken already", text)
        self.assertIn("affected, but broken before too: a\n  a/kustomization", text)

    def test_a_repair_answers_only_for_the_files_that_it_changes(self):
        self.repository({**overlays(1, deployment(**MISSPELT)), "env/e0/kustomization.yaml": "["})
        self.write({"env/e0/kustomization.yaml": kustomization("../../base")})
        self.assertIn("repaired env/e0, with 1 resource\n", self.review(0).stdout)
        self.write({"env/e0/own.yaml": deployment("own", **MISSPELT)})
        self.write({"env/e0/kustomization.yaml": kustomization("../../base", "own.yaml")})
        self.assertEqual([each["file"] for each in self.report(1)["findings"]], ["env/e0/own.yaml"])

    def test_a_root_that_needs_more_counts_only_if_a_file_that_it_names_changed(self):
        needs = {
            "helm": {"helmCharts": [{"name": "a", "valuesFile": "named.yaml"}]},
            "network": {"resources": ["http://127.0.0.1:1/a.yaml", "named.yaml"]},
        }
        for need, fields in needs.items():
            with self.subTest(need):
                files = {"a/kustomization.yaml": json.dumps(fields), "a/named.yaml": settings("a")}
                self.repository({**files, "a/other.txt": ""})
                self.write({"a/other.txt": "changed", ".kustc.yaml": "version: 1"})
                self.review(0)
                self.write({"a/named.yaml": settings("b")})
                (root,) = self.report(2)["roots"]
                self.assertEqual((root["status"], root["needs"]), ("not-rendered", [need]))

    def test_skip_plugins_renders_the_rest(self):
        secrets = manifest("viaduct.ai/v1", "ksops", "secrets", files=["secret.enc.yaml"])
        self.repository({**overlays(1), "env/e0/secrets.yaml": secrets})
        overlay = kustomization("../../base", generators=["secrets.yaml"])
        self.write({"env/e0/kustomization.yaml": overlay})
        git(self.root, "commit", "--all", "--message=secrets")
        self.write({"base/web.yaml": deployment(replicas=3)})
        self.assertIn("--skip-plugins", self.review(2).stdout)
        text = self.review(0, "--skip-plugins").stdout
        self.assertIn("+  replicas: 3", text)
        self.assertIn("1 root rendered without plugins", text)


class Crds(ReviewCase):
    def setUp(self):
        self.repository(
            {
                "crds/kustomization.yaml": kustomization("crd.yaml"),
                "crds/crd.yaml": widget_crd("string"),
                "app/kustomization.yaml": kustomization("widget.yaml"),
                "app/widget.yaml": widget("large"),
            }
        )

    def test_an_unaffected_root_lends_its_crds(self):
        self.write({"app/widget.yaml": widget(3)})
        self.assertEqual(self.rules(1), ["wrong-type"])

    def test_a_changed_crd_judges_unaffected_roots_and_is_folded(self):
        self.write({"crds/crd.yaml": widget_crd("integer")})
        report = self.report(1)
        self.assertEqual([each["roots"] for each in report["findings"]], [["app"]])
        (change,) = report["changes"]
        self.assertEqual(change["diff"], "")
        self.assertIn("size", " ".join(change["summary"]))


class Deployments(ReviewCase):
    def setUp(self):
        self.repository(
            {
                "clusters/a/root.yaml": flux("root", "teams"),
                "teams/all.yaml": flux("web", "apps/web") + flux("config", "apps/config"),
                "apps/web/kustomization.yaml": kustomization("web.yaml"),
                "apps/web/web.yaml": deployment(config_key=("settings", "key"), **MISSPELT),
                "apps/config/map.yaml": settings("settings", key="a"),
                **overlays(1),
            }
        )

    def statuses(self, status):
        return {each["root"]: each["status"] for each in self.report(status)["roots"]}

    def test_a_folder_that_is_deployed_is_no_root_of_its_own(self):
        self.write({"apps/web/web.yaml": deployment(), "base/web.yaml": deployment(replicas=2)})
        changed = {"clusters/a/flux-system/web": "changed", "env/e0": "changed"}
        self.assertEqual(self.statuses(0), changed)

    def test_a_change_to_one_can_break_another(self):
        self.write({"apps/config/map.yaml": settings("settings", other="a")})
        (finding,) = self.report(1)["findings"]
        self.assertEqual((finding["file"], finding["roots"]), ("apps/web/web.yaml", ["clusters/a"]))

    def test_removing_what_another_refers_to_is_one_finding(self):
        self.write({"teams/all.yaml": flux("web", "apps/web")})
        report = self.report(1)
        self.assertEqual([each["rule"] for each in report["findings"]], ["dangling-reference"])
        self.assertEqual(report["notes"], [])

    def test_an_object_may_go_to_another_deployment(self):
        git(self.root, "mv", "apps/config/map.yaml", "teams/map.yaml")
        self.write({"teams/all.yaml": flux("web", "apps/web")})
        self.assertEqual(self.report(0)["risks"], [])

    def test_a_patch_of_the_parent_reaches_its_children(self):
        patch = child_patch(commonMetadata={"labels": {"team": "a"}})
        self.write({"clusters/a/root.yaml": flux("root", "teams", patches=[patch])})
        self.assertEqual(len(self.statuses(0)), 4)

    def test_a_broken_parent_is_all_that_is_reported(self):
        self.write({"teams/all.yaml": "["})
        self.assertEqual(self.statuses(1), {"clusters/a/flux-system/root": "broken"})
        self.assertEqual(self.rules(1), ["build-error"])

    def test_a_changed_crd_judges_the_deployments_that_stay(self):
        for crd in ("apps/config/crd.yaml", "base/web.yaml"):
            with self.subTest(crd):
                self.setUp()
                self.write({crd: widget_crd("string"), "teams/widget.yaml": widget("large")})
                git(self.root, "add", "--all")
                git(self.root, "commit", "--message=widget")
                self.write({crd: widget_crd("integer"), "apps/web/web.yaml": deployment()})
                self.assertEqual(self.rules(1), ["wrong-type"])

    def test_a_changed_crd_judges_another_cluster_that_lacks_it(self):
        self.write({"clusters/b/root.yaml": flux("root", "crds")})
        self.write({"crds/crd.yaml": widget_crd("string"), "teams/widget.yaml": widget("large")})
        git(self.root, "add", "--all")
        git(self.root, "commit", "--message=widget")
        self.write({"crds/crd.yaml": widget_crd("integer")})
        self.assertEqual(self.rules(1), ["wrong-type"])
        self.write({"apps/web/web.yaml": deployment()})
        self.assertEqual(self.rules(1), ["wrong-type"])

    def test_the_rules_for_a_cluster_apply(self):
        self.write({"teams/more.yaml": flux("again", "apps/config", dependsOn=[{"name": "gone"}])})
        self.assertEqual(sorted(self.rules(1)), ["missing-dependency", "shared-object"])
        git(self.root, "add", "--all")
        git(self.root, "commit", "--message=more")
        self.write({"apps/config/map.yaml": settings("settings", key="b")})
        self.assertEqual(self.report(0)["summary"]["oldFindings"], 2)

    def test_a_cluster_may_move_with_its_findings(self):
        git(self.root, "mv", "clusters/a", "clusters/b")
        text = self.review(0).stdout
        self.assertIn("moved clusters/a/flux-system/web to clusters/b/flux-system/web\n", text)
        self.assertNotIn("===", text)

    def test_a_folder_covers_the_deployments_that_read_it(self):
        self.write({"clusters/a/more.yaml": flux("more", "env/e0")})
        git(self.root, "add", "--all")
        git(self.root, "commit", "--message=more")
        self.write({"base/web.yaml": deployment(**MISSPELT)})
        self.assertEqual(self.rules(1, "base"), ["unknown-field"])
        self.assertIn("replcias", self.kustc("diff", "--deployed", "HEAD", "base").stdout)

    def test_repairing_one_does_not_excuse_breaking_another(self):
        self.write({"clusters/a/more.yaml": flux("more", "more"), "more/a.yaml": "["})
        self.write({"more/old.yaml": deployment("old", **MISSPELT)})
        git(self.root, "add", "--all")
        git(self.root, "commit", "--message=more")
        self.write({"more/a.yaml": "", "apps/config/map.yaml": settings("settings", other="a")})
        self.assertEqual(len(self.rules(1)), 1)


class Sources(ReviewCase):
    def test_a_deployment_that_comes_from_elsewhere_is_new(self):
        other = git_source("other", "https://example.com/other")
        files = {"clusters/a/all.yaml": other + flux("web", "web", "GitRepository/other")}
        files["clusters/a/own.yaml"] = flux("own", "own")
        self.repository({**files, "web/map.yaml": settings("web"), "own/a.yaml": ""})
        self.write({"clusters/a/all.yaml": flux("web", "wbe")})
        self.assertEqual(self.rules(1), ["missing-path"])
        self.write({"clusters/a/all.yaml": flux("web", "web")})
        self.assertIn("added clusters/a/flux-system/web,", self.review(0).stdout)

    def test_a_deployment_that_goes_elsewhere_is_named(self):
        self.repository({"argo/a.yaml": application("a", "web"), "web/map.yaml": settings("web")})
        self.write({"argo/a.yaml": application("a", "web", targetRevision="ab" * 20)})
        self.assertIn("no longer rendered: argo/argocd/a, because its", self.review(0).stdout)
        self.assertEqual(self.report(0)["summary"]["newlySkipped"], ["argo/argocd/a"])

    def test_a_source_that_is_known_only_by_its_path_stays_this_repository(self):
        for declared in (application("a", "web"), flux("a", "web", "GitRepository/own")):
            self.repository({"ops/a.yaml": declared, "web/map.yaml": settings("web")})
            git(self.root, "rm", "-r", "web")
            self.assertEqual(self.rules(1), ["missing-path"])

    def test_what_only_a_skipped_or_unused_deployment_reads_is_named(self):
        chart = {"repoURL": "oci://a", "chart": "a", "helm": {"valueFiles": ["$own/prod.yaml"]}}
        spec = {"destination": {}, "sources": [chart]}
        files = {"argo/a.yaml": manifest("argoproj.io/v1alpha1", "Application", "a", spec=spec)}
        files |= {"clusters/a/a.yaml": flux("a", "a"), "old/b.yaml": flux("b", "b")}
        self.repository({**files, "a/map.yaml": settings("a"), "b/map.yaml": settings("b")})
        self.write({"b/map.yaml": settings("b", key="value"), "prod.yaml": "size: 2"})
        self.assertEqual(self.report(0)["summary"]["unreadFiles"], ["b/map.yaml", "prod.yaml"])

    def test_moving_its_object_down_the_file_does_not_affect_a_deployment(self):
        chart = {"chart/kustomization.yaml": kustomization(helmCharts=[{"name": "a"}])}
        self.repository({"argo/a.yaml": application("a", "chart"), **chart})
        self.write({"argo/a.yaml": "# a comment\n" + application("a", "chart")})
        self.review(0)


class Usage(ReviewCase):
    def test_the_default_base_is_the_merge_base(self):
        self.repository(overlays(1))
        git(self.root, "switch", "--create", "topic")
        git(self.root, "switch", "main")
        self.write({"base/web.yaml": deployment(replicas=9)})
        git(self.root, "commit", "--all", "--message=on main")
        git(self.root, "switch", "topic")
        self.write({"base/web.yaml": deployment(paused=True)})
        git(self.root, "commit", "--all", "--message=on topic")
        text = self.succeeds(self.root, "review").stdout
        self.assertIn("+  paused: true", text)
        self.assertNotIn("replicas: 9", text)

    def test_ignored_and_outside_files_are_the_same_on_both_sides(self):
        base = kustomization("web.yaml", "local.yaml", "../../outside")
        self.repository({**overlays(1), "base/kustomization.yaml": base, ".gitignore": "local.*"})
        self.write({"base/local.yaml": settings("local"), "../outside/kustomization.yaml": "["})
        self.assertNotIn("affected,", self.review(0).stdout)
        self.write({"../outside/kustomization.yaml": kustomization()})
        self.write({"base/web.yaml": deployment(paused=True)})
        self.write({"local.d/kustomization.yaml": "[", "new/kustomization.yaml": kustomization()})
        self.assertEqual([each["status"] for each in self.report(0)["changes"]], ["changed"])

    def test_the_folder_may_have_been_deleted(self):
        self.repository(overlays(1))
        git(self.root, "rm", "-r", "env")
        self.assertIn("removed env/e0, with 1 resource\n", self.review(0, "env").stdout)
        self.assertIn("does not exist, and did not before", self.review(2, "evn").stderr)

    def test_trouble_is_status_2_with_no_report(self):
        self.repository(overlays(1))
        for flag in ("--base=none", "--format=xml", "--output=xml=a", "--ignore=none"):
            self.assertEqual(self.review(2, flag).stdout, "", flag)
        self.assertEqual(support.run(support.KUSTC, "review", cwd=self.tree()).status, 2)
