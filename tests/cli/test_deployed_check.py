"""check --deployed: the rules that need a view of a whole cluster."""

import json

from deployed import (
    application,
    flux,
    git_source,
    manifest,
    settings,
    widget,
    widget_crd,
    variables_from,
)
from repos import RepositoryCase


def needs(*names):
    return [{"name": name} for name in names]


def pod(config_map, key):
    reference = {"configMapKeyRef": {"name": config_map, "key": key}}
    container = {"name": "a", "image": "a", "env": [{"name": "A", "valueFrom": reference}]}
    return manifest("v1", "Pod", "web", "shop", spec={"containers": [container]})


class ClusterRules(RepositoryCase):
    def findings(self, *args):
        result = self.kustc("check", "--deployed", "--strict", "--format=json", *args)
        report = json.loads(result.stdout)
        self.found = report["findings"] + report["notes"]
        self.assertEqual(result.status, 1 if self.found else 0)
        return [(each["rule"], each["file"]) for each in self.found]

    def cluster(self, *objects):
        self.repository({"clusters/a/all.yaml": "".join(objects), "empty/.keep": ""})

    def test_a_missing_path(self):
        self.cluster(flux("web", "./apps/gone"))
        self.assertEqual(self.findings(), [("missing-path", "clusters/a/all.yaml")])
        self.assertEqual(self.found[0]["line"], 12)

    def test_a_path_that_the_source_ignores(self):
        self.cluster(git_source("flux-system", ignore="/empty"), flux("web", "empty"))
        self.assertEqual(self.findings(), [("missing-path", "clusters/a/all.yaml")])
        self.assertIn("does not reach the cluster", self.found[0]["message"])

    def test_a_variable_that_a_parent_cannot_resolve_is_not_unset_in_its_child(self):
        patch = {"target": {"name": "map"}, "patch": settings("map", a="${SEALED}", b="$${OWN}")}
        child = flux("child", "child", patches=[patch], postBuild={"substitute": {"OWN": "x"}})
        self.cluster(flux("parent", "parent", postBuild=variables_from("Secret/absent")))
        self.write({"parent/child.yaml": child, "child/map.yaml": settings("map", "shop")})
        rules = {rule for rule, _ in self.findings()}
        self.assertEqual(rules, {"unresolved-variable", "unresolved-reference"})
        self.assertIn("a: ${SEALED}\n  b: x\n", self.kustc("build", "-R", "--deployed").stdout)

    def test_a_variable_is_noted_if_its_kustomization_sets_none(self):
        self.cluster(flux("web", "web"))
        texts = {"a": "${HOST}", "b": "www.${HOST}", "script": "cd\necho ${SHELL}\n"}
        self.write({"web/map.yaml": settings("map", "shop", **texts)})
        secret = manifest("v1", "Secret", "key", "shop", stringData={"password": "a${bc}d"})
        self.write({"web/secret.yaml": secret})
        self.assertEqual(self.findings(), [("unresolved-variable", "web/map.yaml")])
        self.assertIn("`HOST` reaches the cluster as written", self.found[0]["message"])

    def test_quotes_that_flux_drops_are_not_asked_for_again(self):
        self.cluster(flux("web", "web", postBuild={"substitute": {"PORT": "80"}}))
        self.write({"web/map.yaml": settings("map", "shop", port="${PORT}")})
        self.assertEqual(self.findings(), [("wrong-type", "clusters/a/all.yaml")])
        self.assertIn("inside its value", self.found[0]["hint"])

    def test_a_dependency_must_be_in_the_same_cluster(self):
        self.cluster(flux("web", "empty", dependsOn=needs("infra", "flux-system")))
        self.write({"clusters/b/all.yaml": flux("infra", "empty")})
        self.assertEqual(self.findings(), [("missing-dependency", "clusters/a/all.yaml")])
        self.write({"clusters/a/infra.yaml": flux("infra", "empty")})
        self.assertEqual(self.findings(), [])

    def test_a_skipped_deployment_may_declare_a_dependency(self):
        other = git_source("other", "https://example.com/other")
        other += flux("tenants", "./", "GitRepository/other")
        self.cluster(flux("web", "empty", dependsOn=needs("infra")), other)
        self.assertEqual(self.findings(), [("unresolved-dependency", "clusters/a/all.yaml")])

    def test_a_cycle_is_reported_once(self):
        self.cluster(*(flux(a, "empty", dependsOn=needs(b)) for a, b in ("ab", "bc", "ca", "da")))
        self.assertEqual(self.findings(), [("dependency-cycle", "clusters/a/all.yaml")])
        self.assertIn("a -> b -> c -> a", self.found[0]["message"])

    def test_an_object_of_two_deployments(self):
        self.cluster(flux("one", "shared"), flux("two", "shared", targetNamespace="other"))
        self.write({"shared/map.yaml": settings("map", "shop")})
        self.write({"clusters/b/all.yaml": flux("one", "shared")})
        self.assertEqual(self.findings(), [])
        self.write({"clusters/a/more.yaml": flux("three", "shared")})
        self.assertEqual(self.findings(), [("shared-object", "shared/map.yaml")])
        self.assertIn("by both `one` and `three`", self.found[0]["message"])

    def test_applications_share_objects_only_within_a_destination(self):
        self.repository({"shared/map.yaml": settings("map", "shop")})
        self.write({"argocd/a.yaml": application("a", "shared", cluster="eu")})
        self.write({"argocd/b.yaml": application("b", "shared", cluster="us")})
        self.assertEqual(self.findings(), [])
        self.write({"argocd/c.yaml": application("c", "shared", cluster="us")})
        self.assertEqual(self.findings(), [("shared-object", "shared/map.yaml")])

    def test_references_resolve_across_the_deployments_of_a_cluster(self):
        self.cluster(flux("web", "web"), flux("config", "config"))
        self.write({"web/pod.yaml": pod("map", "key")})
        self.write({"config/a.yaml": settings("map", "shop", key="")})
        self.assertEqual(self.findings(), [])
        self.assertEqual(self.findings("web"), [])
        self.write({"config/a.yaml": settings("map", "shop", other="")})
        self.assertEqual(self.findings(), [("dangling-reference", "web/pod.yaml")])
        self.assertEqual(self.findings("config"), [])

    def test_each_cluster_is_judged_by_its_own_crds(self):
        self.cluster(flux("crds", "new"), flux("widget", "widget"))
        self.write({"new/crd.yaml": widget_crd("string"), "old/crd.yaml": widget_crd("integer")})
        self.write({"widget/a.yaml": widget("L")})
        self.assertEqual(self.findings(), [])
        self.write({"clusters/b/all.yaml": flux("crds", "old") + flux("widget", "widget")})
        self.assertEqual(self.findings(), [("wrong-type", "widget/a.yaml")])
        self.assertEqual(self.findings("clusters/a"), [])
