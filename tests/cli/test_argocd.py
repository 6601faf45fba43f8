"""One Argo CD Application under --deployed: its positions, its inputs and its limits."""

import json

import support
from deployed import application, settings
from repos import COMPONENT, RepositoryCase, kustomization

SHOP = "argocd/argocd/shop"
WEB = """\
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: web, image: nginx}]}
"""
APPLICATION = """\
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: shop, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: retail}
  source:
    repoURL: https://example.com/team/platform.git
    path: app
    kustomize:
      images:
      - nginx:${ARGOCD_APP_REVISION}
      commonLabels:
        commit: $ARGOCD_APP_REVISION_SHORT
      patches:
      - target: {kind: Deployment}
        patch: |
          - op: add
            path: /spec/paused
            value: false
"""
APP = {"app/kustomization.yaml": kustomization("web.yaml"), "app/web.yaml": WEB}
HOOK = "apiVersion: v1\nkind: ConfigMap\nmetadata: {generateName: hook-}\ndata: {step: %s}\n"


class Application(RepositoryCase):
    def output(self, *args):
        return self.succeeds(self.root, *args, "--deployed").stdout

    def findings(self):
        report = json.loads(self.kustc("check", "--deployed", "--format", "json").stdout)
        return [(each["rule"], each["file"], each["line"]) for each in report["findings"]]

    def changed(self):
        return self.roots("--deployed", "--changed-since", "HEAD")

    def test_explain_points_at_the_options(self):
        self.repository({"argocd/shop.yaml": APPLICATION, **APP})
        for field, line in (
            ("spec.template.spec.containers.0.image", 12),
            ("metadata.labels.commit", 14),
            ("spec.paused", 20),
            ("metadata.namespace", 6),
        ):
            explained = self.output("explain", SHOP, "Deployment/web", field)
            self.assertIn(f"argocd/shop.yaml:{line}", explained)

    def test_check_points_into_a_patch_and_lets_the_revision_pass(self):
        self.repository({"argocd/shop.yaml": APPLICATION, **APP})
        self.assertEqual(self.findings(), [])
        self.write({"argocd/shop.yaml": APPLICATION.replace("false", "never")})
        self.assertEqual(self.findings(), [("wrong-type", "argocd/shop.yaml", 20)])
        self.write({"argocd/shop.yaml": APPLICATION + "      components: [../absent]\n"})
        self.assertEqual(self.findings(), [("missing-path", "argocd/shop.yaml", 21)])

    def test_a_directory_keeps_its_positions(self):
        broken = WEB.replace("  selector", "  replicas: two\n  selector")
        self.repository({"argocd/shop.yaml": application("shop", "app"), "app/web.yaml": broken})
        self.assertEqual(self.findings(), [("wrong-type", "app/web.yaml", 5)])
        explained = self.output("explain", SHOP, "Deployment/web", "spec.replicas")
        self.assertIn("app/web.yaml:5", explained)

    def test_a_new_file_is_a_change_wherever_it_could_count(self):
        options = {"components": ["../extra"], "ignoreMissingComponents": True}
        shop = application("shop", "app", kustomize=options)
        plain = application("plain", "plain", directory={"recurse": True})
        files = {"argocd/shop.yaml": shop, "argocd/plain.yaml": plain, **APP}
        for path, text, name in (
            ("app/.argocd-source.yaml", "kustomize: {namePrefix: a-}\n", SHOP),
            ("app/.argocd-source-shop.yaml", "kustomize: {namePrefix: a-}\n", SHOP),
            ("extra/kustomization.yaml", COMPONENT + "namePrefix: a-\n", SHOP),
            ("plain/deep/new.yaml", settings("new"), "argocd/argocd/plain"),
        ):
            self.repository({**files, "plain/deep/map.yaml": settings("map")})
            self.write({path: text})
            self.assertEqual(self.changed(), [name])

    def test_hooks_without_names_are_all_compared(self):
        hooks = {"app/a.yaml": HOOK % "first", "app/b.yaml": HOOK % "second"}
        self.repository({"argocd/shop.yaml": application("shop", "app"), **hooks})
        self.assertEqual(self.findings(), [])
        self.write({"app/a.yaml": HOOK % "changed"})
        changes = self.kustc("diff", "--deployed", "HEAD").stdout
        self.assertIn("-  step: first\n+  step: changed\n", changes)
        self.assertNotIn("second", changes)

    def test_a_secret_in_a_list_is_masked(self):
        text = "kind: List\nitems:\n- {apiVersion: v1, kind: Secret, metadata: {name: a}, %s}\n"
        files = {"app/a.yaml": text % "stringData: {key: hunter2}"}
        self.repository({"argocd/shop.yaml": application("shop", "app"), **files})
        self.write({"app/a.yaml": text % "stringData: {key: hunter3}"})
        changes = self.kustc("diff", "--deployed", "HEAD").stdout
        self.assertIn("Secret shop/a", changes)
        self.assertNotIn("hunter", changes)

    def test_only_the_command_line_enables_helm(self):
        helm = '#!/bin/sh\n[ "$1" = version ] && echo v3.16.0 || echo "$@" >> "$0.log"\n'
        tools = self.tree({"helm": support.Executable(helm)})
        options = {"kubeVersion": "1.30.0", "apiVersions": ["example.com/v1"]}
        self.repository(
            {
                "argocd/kustomization.yaml": kustomization("shop.yaml", "settings.yaml"),
                "argocd/shop.yaml": application("shop", "app", kustomize=options),
                "argocd/settings.yaml": settings(
                    "argocd-cm", "argocd", **{"kustomize.buildOptions": "--enable-helm"}
                ),
                "app/kustomization.yaml": kustomization(helmCharts=[{"name": "web"}]),
                "app/charts/web/Chart.yaml": "name: web\n",
                "app/charts/web/values.yaml": "a: b\n",
            }
        )
        build = ["build", "--helm-command", tools / "helm"]
        self.assertIn("--enable-helm", self.fails(self.root, *build, "--deployed"))
        self.assertFalse((tools / "helm.log").exists())
        self.output(*build, "--enable-helm")
        arguments = (tools / "helm.log").read_text()
        self.assertIn("--api-versions example.com/v1", arguments)
        self.assertIn("--kube-version 1.30.0", arguments)
