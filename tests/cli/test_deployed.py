"""--deployed: which deployments a repository has, what they are called and what they render."""

import json

import support
from deployed import (
    URL,
    application,
    child_patch,
    flux,
    git_source,
    manifest,
    settings,
    variables_from,
)
from repos import COMPONENT, RepositoryCase, kustomization
from servers import git

APP = {"apps/web/map.yaml": settings("web", host="web.${DOMAIN}")}


class DeployedCase(RepositoryCase):
    def names(self, *args):
        return self.roots("--deployed", *args)

    def remarks(self, *args):
        return self.kustc("roots", "--deployed", *args).stderr

    def rendered(self, name, *args):
        result = self.succeeds(self.root, "build", "--deployed", *args)
        return result.stdout.split(f"# Source: {name}\n")[1].split("---\n# Source: ")[0]


class EntryPoints(DeployedCase):
    def test_one_name_can_stand_in_several_clusters(self):
        shared = {"shared/web.yaml": flux("web", "apps/web"), **APP}
        shared["shared/kustomization.yaml"] = kustomization("web.yaml")
        for cluster in ("dev", "prod"):
            patch = child_patch(postBuild={"substitute": {"DOMAIN": cluster}})
            shared[f"clusters/{cluster}/kustomization.yaml"] = kustomization(
                "../../shared", patches=[patch]
            )
        self.repository(shared)
        self.assertEqual(
            self.names(),
            [
                "clusters/dev",
                "clusters/dev/flux-system/web",
                "clusters/prod",
                "clusters/prod/flux-system/web",
            ],
        )
        self.assertIn("host: web.prod", self.rendered("clusters/prod/flux-system/web"))
        self.assertEqual(self.names("apps"), self.names()[1::2])
        self.assertEqual(self.names("clusters/dev"), self.names()[:2])

    def test_a_bootstrapped_cluster_is_built_by_its_own_kustomization(self):
        patch = child_patch(postBuild={"substitute": {"DOMAIN": "example.com"}})
        sync = git_source("flux-system") + flux("flux-system", "./envs/prod", patches=[patch])
        self.repository(
            {
                "envs/prod/flux-system/gotk-sync.yaml": sync,
                "envs/prod/flux-system/kustomization.yaml": kustomization("gotk-sync.yaml"),
                "envs/prod/teams/web.yaml": flux("web", "apps/web"),
                **APP,
            }
        )
        self.assertEqual(
            self.names(), ["envs/prod/flux-system/flux-system", "envs/prod/flux-system/web"]
        )
        self.assertIn("web.example.com", self.rendered("envs/prod/flux-system/web"))

    def test_a_bootstrapped_cluster_has_its_name_before_it_declares_anything(self):
        sync = git_source("flux-system") + flux("flux-system", "./envs/prod")
        self.repository(
            {
                "envs/prod/flux-system/gotk-sync.yaml": sync,
                "envs/prod/flux-system/kustomization.yaml": kustomization("gotk-sync.yaml"),
            }
        )
        self.assertEqual(self.names(), ["envs/prod/flux-system/flux-system"])

    def test_a_mistake_does_not_make_an_entry_point_a_template_or_a_patch(self):
        broken = application("{{name}}", "apps/web") + "["
        misspelt = flux("web", "apps/web").replace("sourceRef", "sorceRef")
        self.repository({"argo/a.yaml": broken, "flux/a.yaml": misspelt, **APP})
        self.assertEqual(self.names()[:2], ["argo", "flux"])

    def test_a_flux_instance_names_the_folder_of_its_cluster(self):
        spec = {"sync": {"path": "envs/prod"}}
        instance = manifest("fluxcd.controlplane.io/v1", "FluxInstance", "flux", spec=spec)
        self.repository({"start/flux.yaml": instance, "envs/prod/a/b.yaml": flux("web", "apps")})
        self.assertEqual(self.names(), ["envs/prod", "envs/prod/flux-system/web"])

    def test_clusters_may_lie_at_any_depth(self):
        web = flux("web", "apps/web")
        files = {"clusters/aws/prod/web.yaml": web, "clusters/dev/web.yaml": web}
        files["clusters/dev/kustomization.yaml"] = kustomization("web.yaml")
        self.repository({**files, "clusters/dev/old/web.yaml": web, **APP})
        self.assertEqual(self.names()[::2], ["clusters/aws/prod", "clusters/dev"])

    def test_its_own_output_is_no_entry_point(self):
        self.repository({"clusters/a/web.yaml": flux("web", "apps/web"), **APP})
        self.succeeds(self.root, "build", "--deployed", "-o", "out")
        self.assertEqual(self.names(), ["clusters/a", "clusters/a/flux-system/web"])

    def test_a_manager_may_give_its_own_path_by_a_variable(self):
        own = flux("flux-system", "./clusters/${NAME}", postBuild={"substitute": {"NAME": "a"}})
        self.repository({"clusters/a/sync.yaml": own + flux("web", "apps/${NAME}"), "apps/a/": ""})
        self.assertEqual(
            self.names(), ["clusters/a/flux-system/flux-system", "clusters/a/flux-system/web"]
        )

    def test_what_is_left_out_of_a_deployed_folder_is_no_entry_point(self):
        self.repository(
            {
                "flux/root.yaml": flux("root", "./teams"),
                "teams/a/kustomization.yaml": kustomization("web.yaml"),
                "teams/a/web.yaml": flux("web", "apps/web"),
                "teams/a/old.yaml": flux("old", "apps/gone"),
                **APP,
            }
        )
        self.assertEqual(self.names(), ["flux", "flux/flux-system/root", "flux/flux-system/web"])
        self.assertIn("reaches the deployments in 1 file: teams/a/old.yaml", self.remarks())

    def test_flux_objects_outside_all_clusters_are_not_in_use(self):
        self.repository(
            {"clusters/a/web.yaml": flux("web", "apps/web"), "old/ks.yaml": flux("x", "y"), **APP}
        )
        self.assertEqual(self.names(), ["clusters/a", "clusters/a/flux-system/web"])
        self.assertIn("old/ks.yaml", self.remarks())

    def test_files_that_repeat_an_object_are_alternatives(self):
        self.repository(
            {f"boot/{each}.yaml": application("root", "apps/web") for each in ("a", "b")} | APP
        )
        self.assertEqual(
            self.names(),
            ["boot/a.yaml", "boot/a.yaml/argocd/root", "boot/b.yaml", "boot/b.yaml/argocd/root"],
        )

    def test_apps_of_apps_name_the_cluster_that_they_reach(self):
        self.repository(
            {
                "argocd/root.yaml": application("root", "argocd")
                + application("spoke", "spoke", cluster="eu/1"),
                "spoke/web.yaml": application("web", "apps/web"),
                **APP,
            }
        )
        self.assertEqual(
            self.names(), ["argocd/@eu%2F1/argocd/web", "argocd/argocd/root", "argocd/argocd/spoke"]
        )

    def test_an_application_may_send_itself_to_a_named_cluster(self):
        self.repository({"argocd/root.yaml": application("root", "argocd", cluster="hub")})
        self.assertEqual(self.names(), ["argocd", "argocd/argocd/root"])

    def test_names_are_safe_as_paths(self):
        self.repository({"flux/web.yaml": flux("../../x", "apps/web"), **APP})
        self.assertEqual(self.names()[1], "flux/flux-system/%2E.%2F..%2Fx")

    def test_a_broken_entry_point_is_an_error(self):
        self.repository({"clusters/a/web.yaml": flux("web", "apps/web") + "a: [", **APP})
        self.assertRegex(self.fails(self.root, "build", "--deployed"), r"clusters/a/web.yaml:\d+")
        self.write({"clusters/a/web.yaml": "", "clusters/b/kustomization.yaml": "resources: ["})
        self.write({"other/web.yaml": application("web", "apps/web")})
        message = self.fails(self.root, "build", "--deployed")
        self.assertIn("clusters/b/kustomization.yaml:", message)

    def test_templates_are_no_entry_points(self):
        self.repository(
            {"chart/Chart.yaml": "name: a", "chart/templates/a.yaml": application("a", "apps/web")}
        )
        self.assertIn("there is no deployment", self.fails(self.root, "build", "--deployed"))

    def test_an_example_within_a_repository_is_its_own_top(self):
        files = {"clusters/a/web.yaml": flux("web", "apps/web"), **APP}
        self.repository({f"examples/one/{name}": text for name, text in files.items()})
        self.assertEqual(self.names("examples/one"), ["clusters/a", "clusters/a/flux-system/web"])

    def test_it_needs_no_git(self):
        self.root = self.tree({"clusters/a/web.yaml": flux("web", "apps/web"), **APP})
        self.assertEqual(self.names("clusters/a"), ["clusters/a", "clusters/a/flux-system/web"])

    def test_endless_nesting_is_refused(self):
        endless = flux("a", "loop", nameSuffix="-${X}", postBuild={"substitute": {"X": "x${X}"}})
        self.repository({"flux/a.yaml": endless.replace("${X}", ""), "loop/a.yaml": endless})
        self.assertIn("passes the limit", self.fails(self.root, "roots", "--deployed"))


class Sources(DeployedCase):
    def test_another_source_is_skipped_unless_it_is_mapped(self):
        other = git_source("other", "https://example.com/other") + flux(
            "guest", "deploy", "GitRepository/other"
        )
        self.repository({"clusters/a/all.yaml": flux("web", "apps/web") + other, **APP})
        folder = self.tree({"deploy/map.yaml": settings("guest")})
        self.assertNotIn("clusters/a/flux-system/guest", self.names())
        self.assertIn(
            "skipped clusters/a/flux-system/guest: its source GitRepository/flux-system/other is",
            self.remarks(),
        )
        for source in ("GitRepository/flux-system/other", "git@example.com:other.git"):
            flag = f"--local-sources={source}={folder}"
            self.assertIn("name: guest", self.rendered("clusters/a/flux-system/guest", flag))

    def test_the_same_url_counts_only_on_the_same_branch(self):
        self.repository(
            {
                "clusters/a/all.yaml": git_source("flux-system", ref={"branch": "main"})
                + git_source("same", "ssh://git@example.com:22/Team/platform.git")
                + git_source("old", ref={"tag": "v1"})
                + flux("same", "apps/web", "GitRepository/same")
                + flux("old", "apps/web", "GitRepository/old"),
                **APP,
            }
        )
        self.assertEqual(self.names(), ["clusters/a", "clusters/a/flux-system/same"])
        self.assertIn("its source follows the tag `v1`", self.remarks())

    def test_an_artifact_may_be_made_from_a_subfolder(self):
        files = {"clusters/a/web.yaml": flux("web", "./apps/web", "OCIRepository/fleet"), **APP}
        self.repository({f"k8s/{name}": text for name, text in files.items()})
        self.assertIn("name: web", self.rendered("k8s/clusters/a/flux-system/web"))

    def test_a_generated_artifact_is_followed_if_it_keeps_the_layout(self):
        def artifact(name, to):
            return {"name": name, "copy": [{"from": "@repo/apps/web/**", "to": f"@artifact/{to}/"}]}

        spec = {
            "sources": [{"alias": "repo", "kind": "GitRepository", "name": "flux-system"}],
            "artifacts": [artifact("kept", "web"), artifact("moved", "other")],
        }
        generator = manifest("x.io/v1", "ArtifactGenerator", "all", "flux-system", spec=spec)
        kept = flux("kept", "web", "ExternalArtifact/kept")
        moved = flux("moved", "other", "ExternalArtifact/moved")
        self.repository({"clusters/a/all.yaml": generator + kept + moved, **APP})
        self.assertEqual(self.names(), ["clusters/a", "clusters/a/flux-system/kept"])

    def test_a_git_remote_says_which_applications_are_local(self):
        self.repository(
            {
                "argocd/all.yaml": application("ours", "missing")
                + application("theirs", "apps/web", "https://user:hunter2@example.com/other")
                + application("pinned", "apps/web", targetRevision="a" * 40)
                + application("ahead", "missing", targetRevision="next"),
                **APP,
            }
        )
        git(self.root, "remote", "add", "origin", URL + ".git")
        self.assertEqual(self.names(), ["argocd", "argocd/argocd/ours"])
        self.assertNotIn("hunter2", self.remarks())

    def test_nothing_outside_the_repository_is_read(self):
        self.repository(
            {
                "clusters/a/all.yaml": flux("web", "apps/web"),
                "argocd/all.yaml": application("web", "apps/web") + application("up", ".."),
                "apps/web/kustomization.yaml": kustomization("../../../private"),
            }
        )
        support.write_tree(self.root.parent, {"private/kustomization.yaml": kustomization()})
        message = self.fails(self.root, "build", "--deployed")
        self.assertIn("`../../../private` leads outside the repository", message)
        self.assertIn("the path `..` leads outside the repository", message)
        self.assertIn("3 of 5 roots failed", message)

    def test_gits_own_files_are_not_read(self):
        generator = [{"name": "a", "files": [".git/config"]}]
        self.repository({"kustomization.yaml": kustomization(configMapGenerator=generator)})
        self.write({"argocd/a.yaml": application("a", ".")})
        git(self.root, "remote", "add", "origin", URL)
        refusal = "`.git/config` leads outside the repository"
        self.assertIn(refusal, self.fails(self.root, "build", "--deployed"))
        self.write({".kustc.yaml": "load-restrictor: LoadRestrictionsNone"})
        self.assertIn(refusal, self.fails(self.root, "build", "-R"))


class Variables(DeployedCase):
    def cluster(self, *objects, sources=("ConfigMap/vars",)):
        web = flux("web", "apps/web", postBuild=variables_from(*sources))
        self.repository({"clusters/a/all.yaml": web + "".join(objects), **APP})

    def web(self, *args):
        return self.rendered("clusters/a/flux-system/web", *args)

    def test_they_come_from_any_deployment_of_the_cluster(self):
        self.cluster(flux("outer", "outer"))
        self.write({"outer/inner.yaml": flux("inner", "vars")})
        self.write({"vars/vars.yaml": settings("vars", "flux-system", DOMAIN="example.com")})
        self.write({"clusters/b/vars.yaml": settings("vars", "flux-system", DOMAIN="other")})
        self.assertIn("host: web.example.com", self.web())
        self.assertIn("host: web.given", self.web("--var", "DOMAIN=given"))

    def test_an_absent_source_leaves_them_as_written(self):
        self.cluster()
        self.assertIn("host: web.${DOMAIN}", self.web())
        self.assertIn("no value for 1 variable: DOMAIN", self.remarks())

    def test_an_encrypted_value_stays_as_written(self):
        secret = manifest("v1", "Secret", "vars", "flux-system", data={"DOMAIN": "ENC[AES256,x]"})
        self.cluster(secret, sources=["Secret/vars"])
        self.assertIn("host: web.${DOMAIN}", self.web())

    def test_what_comes_from_a_secret_is_masked(self):
        def secret(value):
            return manifest("v1", "Secret", "vars", "flux-system", stringData={"DOMAIN": value})

        self.cluster(sources=["Secret/vars"])
        self.write({"clusters/a/secret.yaml": secret("internal")})
        self.assertIn("host: web.internal", self.web())
        text = self.kustc("diff", "--deployed", "HEAD").stdout
        self.assertIn("=== clusters/a/flux-system/web", text)
        self.assertNotIn("internal", text)

    def test_a_secret_stays_masked_in_what_a_child_makes_of_it(self):
        secret = manifest("v1", "Secret", "vars", "flux-system", stringData={"S": "internal"})
        self.repository({"clusters/a/secret.yaml": secret, "parent/a.yaml": "", "pod/a.yaml": ""})
        pod = manifest("v1", "Pod", "a", spec={"containers": [{"name": "a", "image": "a"}]})
        children = flux("image", "pod", images=[{"name": "a", "newName": "${S}/a"}])
        children += flux("path", "${S}", dependsOn=[{"name": "${S}"}])
        children += application("url", "pod", "https://example.com/${S}")
        parent = flux("parent", "parent", postBuild=variables_from("Secret/vars"))
        self.write({"clusters/a/a.yaml": parent, "parent/a.yaml": children, "pod/a.yaml": pod})
        result = self.kustc("review", "--base=HEAD", "--format=json")
        self.assertIn("the path `***` does not exist", result.stdout)
        self.assertIn("image: '***", result.stdout)
        self.assertNotIn("internal", result.stdout + result.stderr)

    def test_an_unknown_variable_may_hold_the_quotes_of_a_known_one(self):
        post_build = {**variables_from("Secret/absent"), "substitute": {"LIST": "[{a: b}]"}}
        web = settings("web", list="${quote}${LIST}${quote}")
        self.repository({"clusters/a/a.yaml": flux("web", "web", postBuild=post_build)})
        self.write({"web/map.yaml": web})
        self.assertIn("list: ${quote}${LIST}${quote}", self.rendered("clusters/a/flux-system/web"))

    def test_the_flags_need_deployed(self):
        self.cluster()
        self.assertIn("need --deployed", self.fails(self.root, "roots", "--var", "A=b"))
        self.assertIn("KEY=VALUE", self.fails(self.root, "roots", "--deployed", "--var", "A"))


class Commands(DeployedCase):
    def setUp(self):
        web = flux("web", "apps/web", components=["../../audit"])
        release = manifest("helm.toolkit.fluxcd.io/v2", "HelmRelease", "db")
        self.repository(
            {
                "clusters/a/root.yaml": flux("root", "teams"),
                "teams/all.yaml": web + flux("db", "apps/db"),
                "audit/kustomization.yaml": COMPONENT + "commonAnnotations: {audit: a}\n",
                "apps/db/release.yaml": release,
                **APP,
            }
        )

    def diff(self):
        report = json.loads(self.kustc("diff", "--deployed", "HEAD", "--format=json").stdout)
        return {root["root"]: root["status"] for root in report["roots"]}

    def test_a_change_to_a_component_is_seen_or_hinted_at(self):
        self.assertEqual(self.kustc("diff", "HEAD").stderr, "")
        self.write({"audit/kustomization.yaml": COMPONENT + "commonAnnotations: {audit: b}\n"})
        self.assertEqual(self.diff(), {"clusters/a/flux-system/web": "changed"})
        self.assertEqual(self.names("--changed-since=HEAD"), ["clusters/a/flux-system/web"])
        hint = "hint: audit/kustomization.yaml has changed, and only Flux or Argo CD reads it"
        self.assertIn(hint, self.kustc("diff", "HEAD").stderr)
        self.assertIn(hint, self.kustc("check", "-R", "--changed-since=HEAD").stderr)

    def test_children_of_a_broken_parent_are_not_called_removed(self):
        self.write({"teams/all.yaml": "a: ["})
        self.assertEqual(self.diff(), {"clusters/a/flux-system/root": "broken"})
        self.assertIn("could not follow 1 broken deployment", self.remarks("apps"))
        self.write({"teams/all.yaml": flux("db", "apps/db")})
        self.assertEqual(self.diff()["clusters/a/flux-system/web"], "removed")

    def test_the_summary_counts_what_is_not_expanded(self):
        self.assertIn("not expanded: 1 HelmRelease\n", self.kustc("check", "--deployed").stderr)
        report = json.loads(self.kustc("check", "--deployed", "--format=json").stdout)
        self.assertEqual(report["summary"]["notExpanded"], {"HelmRelease": 1})

    def test_selectors_take_names_and_paths(self):
        self.assertNotIn("clusters/a/flux-system/db", self.names("--exclude=apps/db"))
        self.assertEqual(len(self.names("--exclude=*/root")), 3)
        shards = self.names("--shard=1/2") + self.names("--shard=2/2")
        self.assertEqual(sorted(shards), self.names())

    def test_deps_and_explain_take_a_name(self):
        name = "clusters/a/flux-system/web"
        files = self.succeeds(self.root, "deps", "--deployed", name).stdout.split()
        self.assertEqual(files, ["apps/web/map.yaml", "audit/kustomization.yaml", "teams/all.yaml"])
        field = "metadata.annotations.audit"
        text = self.succeeds(self.root, "explain", "--deployed", name, "cm/web", field).stdout
        self.assertIn("audit/kustomization.yaml:3", text)
        message = self.fails(self.root, "deps", "--deployed", name + "b")
        self.assertIn(f"did you mean `{name}`", message)
