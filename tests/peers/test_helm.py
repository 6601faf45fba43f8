"""Charts come out as from kustomize: through the real helm, and through one that records."""

import json
import re
import shutil
import unittest

import helm_cases
import programs
import servers
import support
from programs import HELM, chart

VALUES = """
colour: blue
size: "1"
big: 12345678901
ratio: 1.50
answer: yes
date: 2024-01-05
blank:
nothing: null
image: {name: web, tag: v1, ports: [80, 443]}
"""
INLINE = """
    colour: null
    size: 2
    big: 98765432109876543210
    million: 1000000
    switch: on
    quoted: "on"
    8080: port
    image: {tag: 1.10, ports: [8080], new: {a: null, b: {}}}
"""
ALIASES = """
base: &base {a: 1, b: 2}
word: &word text
copy: *base
image: {tag: *word, name: web}
merged: {<<: *base, b: 3}
listed: {<<: [*base], c: 4}
items: [*word, *base]
"""


def charts(settings, more=""):
    return {"kustomization.yaml": f"{more}\nhelmCharts:\n- name: web\n  {settings}\n"}


class Recorded(support.TestCase):
    def compare(self, files, *flags):
        """Compares arguments, environment and values files, and returns the last run."""
        root = self.tree({**chart("charts/web", VALUES), **files, "bin/helm": programs.fake_helm()})
        temporary = self.tree()
        env = {**programs.plugin_env(root), "TMPDIR": str(temporary)}
        own_folder = f"{temporary}/[^']*?(?=/helm|/web-)"
        seen = []
        for program in ("kustomize", support.KUSTC):
            result = support.run(program, *HELM, *flags, cwd=root, env=env)
            self.assertEqual(result.status, 0, result.stderr)
            runs = programs.take_runs(root)
            seen.append([re.sub(own_folder, "TMP", str(run)) for run in runs])
            shutil.rmtree(root / "pulled", ignore_errors=True)
        self.assertEqual(seen[1], seen[0])
        return runs[-1]

    def test_settings_and_flags(self):
        everything = """releaseName: shop
  namespace: retail
  nameTemplate: x
  valuesFile: a.yaml
  additionalValuesFiles: [b.yaml, ./a.yaml]
  apiVersions: [a/v1, b/v2]
  kubeVersion: "1.30"
  includeCRDs: true
  skipTests: true
  skipHooks: true
  debug: true
  devel: true"""
        flags = "--helm-debug --helm-kube-version=1.29 --helm-api-versions=c/v3,d/v4".split()
        for settings in ("", everything):
            files = {**charts(settings, "namespace: outer"), "a.yaml": "a: 1", "b.yaml": "b: 2"}
            self.compare(files)
            self.compare(files, *flags)

    def test_pulls(self):
        for settings in (
            "repo: https://charts.invalid",
            "repo: https://charts.invalid/\n  version: ^1.2\n  devel: true",
            "repo: oci://charts.invalid/all/\n  version: 1.0.0",
        ):
            homes = "helmGlobals: {chartHome: pulled, configHome: home}"
            self.assertEqual(self.compare(charts(settings, homes))["files"], ["pulled: true"])

    def test_older_and_standalone_configurations(self):
        older = "[{chartName: web, releaseName: r, valuesLocal: {a: 1}, helmHome: /h}]"
        self.compare({"kustomization.yaml": f"helmChartInflationGenerator: {older}"})
        config = "apiVersion: builtin\nkind: HelmChartInflationGenerator\nmetadata: {name: a}\n"
        config += "name: web\nchartHome: ./charts/\nvaluesInline: {a: yes, b: 1e3, c: 'no'}"
        self.compare({"kustomization.yaml": "generators: [web.yaml]", "web.yaml": config})

    def test_inline_values(self):
        self.compare(charts(f"valuesInline: {INLINE}"))
        self.compare(charts(f"valuesMerge: replace\n  valuesFile: none\n  valuesInline: {INLINE}"))
        for merge in ("override", "merge"):
            for values, inline in (
                (VALUES, INLINE),
                (VALUES, "{image: {$patch: replace, a: 1}, blank: 1, nothing: [1]}"),
                (VALUES, "{$patch: replace, a: 1}"),
                ("{}", INLINE),
                ("a: 1\n---\nb: 2\n", "{c: 3}"),
                (ALIASES, "{base: {a: 5}, word: new, merged: {a: 7}, listed: {a: 8}}"),
            ):
                with self.subTest(merge=merge, values=values, inline=inline):
                    settings = f"valuesFile: v.yaml\n  valuesMerge: {merge}\n"
                    settings += f"  valuesInline: {inline}"
                    self.compare({**charts(settings), "v.yaml": values})

    def test_an_override_of_an_alias_is_lost(self):
        settings = "valuesFile: v.yaml\n  valuesInline: {copy: {a: 2}, image: {tag: v2}}"
        self.assertNotIn("v2", self.compare({**charts(settings), "v.yaml": ALIASES})["files"][0])

    def test_kustomize_gives_each_chart_the_settings_of_the_table(self):
        for name, (files, flags, expected) in helm_cases.FLAGS.items():
            with self.subTest(name):
                root = self.tree({**files, "bin/helm": programs.fake_helm()})
                env = programs.plugin_env(root)
                result = support.run("kustomize", *HELM, *flags, cwd=root, env=env)
                self.assertEqual(result.status, 0, result.stderr)
                self.assertEqual(helm_cases.take_options(root), expected)

    def test_output_that_needs_the_second_reading(self):
        for name, (output, expected) in helm_cases.OUTPUTS.items():
            with self.subTest(name):
                root = self.tree(helm_cases.rendering(output))
                result = self.agrees(root, *HELM, env=programs.plugin_env(root))
                self.assertEqual(result.status, 0 if expected else 1)


class Helm3(support.TestCase):
    helm = "helm"

    def build(self, root, *flags):
        return self.agrees(root, *HELM, "--helm-command", self.helm, *flags, env=servers.ISOLATED)

    def test_a_local_chart(self):
        server = servers.Server(self, {"/values.yaml": servers.Reply("from: server\nsize: 3")})
        settings = f"releaseName: shop\n  valuesFile: {server.url}/values.yaml\n"
        settings += f"  additionalValuesFiles: [more.yaml]\n  valuesInline:{INLINE}"
        root = self.tree(
            {
                **chart("charts/web", VALUES),
                **charts(settings, "namespace: retail\nnamePrefix: dev-"),
                "more.yaml": "more: true",
            }
        )
        result = self.build(root, "--helm-api-versions=example.com/v1", "--helm-kube-version=1.29")
        for expected in ("dev-shop", "namespace: retail", '"from":"server"', 'widgets: "true"'):
            self.assertIn(expected, result.stdout)

    def test_one_chart_overwrites_the_flag_for_the_next(self):
        first = {**helm_cases.entry("other/v1"), "releaseName": "a"}
        root = self.tree(helm_cases.listing(first, {"name": "web", "releaseName": "b"}))
        output = self.build(root, "--helm-api-versions=example.com/v1").stdout
        self.assertEqual(output.count('widgets: "false"'), 2)

    def test_a_chart_with_a_duplicate_in_a_list(self):
        text = helm_cases.documents(helm_cases.MAP, helm_cases.list_of(helm_cases.MAP))
        files = {**chart("charts/web"), "charts/web/templates/list.yaml": text}
        root = self.tree({**files, **charts("releaseName: a")})
        self.assertIn("kind: List", self.build(root).stdout)

    def test_a_job_that_asks_for_a_name_hash(self):
        asks = "{internal.config.kubernetes.io/needsHashSuffix: enabled}"
        job = f"kind: Job\nmetadata:\n  name: seed\n  annotations: {asks}\n"
        files = {**chart("charts/web"), "charts/web/templates/job.yaml": job}
        root = self.tree({**files, **charts("releaseName: shop", "namePrefix: a-")})
        result = self.build(root)
        self.assertRegex(result.stdout, r"name: a-seed-\w{10}\n")

    def test_a_chart_from_a_repository(self):
        source = self.tree(chart("web", version="1.2.3"))
        servers.check(self.helm, "package", "web", cwd=source)
        servers.check(self.helm, "repo", "index", ".", cwd=source)
        names = ("index.yaml", "web-1.2.3.tgz")
        server = servers.Server(
            self, {f"/{name}": servers.Reply((source / name).read_bytes()) for name in names}
        )
        files = charts(f"repo: {server.url}\n  version: 1.2.3\n  releaseName: shop")
        ours, theirs = self.tree(files), self.tree(files)
        flags = (*HELM, "--helm-command", self.helm)
        output = self.succeeds(ours, *flags, env=servers.ISOLATED).stdout
        self.assertIn("chart: 1.2.3", output)
        self.assertEqual(output.strip(), servers.check("kustomize", *flags, cwd=theirs))
        self.assertEqual(support.read_tree(ours), support.read_tree(theirs))
        server.requests.clear()
        self.assertEqual(self.build(ours).stdout, output)
        self.assertEqual(server.requests, [])

    def test_charts_that_are_pulled_side_by_side_and_cached(self):
        source, versions = self.tree(), ("1.2.3", "2.0.0")
        for version in versions:
            support.write_tree(source, chart("web", version=version))
            servers.check(self.helm, "package", "web", cwd=source)
        servers.check(self.helm, "repo", "index", ".", cwd=source)
        replies = {f"/{path.name}": servers.Reply(path.read_bytes()) for path in source.glob("*.*")}
        server = servers.Server(self, replies)
        entries = [
            {"name": "web", "repo": server.url, "version": version, "releaseName": f"r{version[0]}"}
            for version in versions
        ]
        files = {"kustomization.yaml": json.dumps({"helmCharts": entries})}
        flags, theirs = (*HELM, "--helm-command", self.helm), self.tree(files)
        expected = servers.check("kustomize", *flags, cwd=theirs)
        self.assertIn("chart: 2.0.0", expected)
        for _ in ("cold", "warm"):
            ours = self.tree(files)
            server.requests.clear()
            result = self.succeeds(ours, *flags, "--cache", source / "cache", env=servers.ISOLATED)
            self.assertEqual(result.stdout.strip(), expected)
            self.assertEqual(support.read_tree(ours), support.read_tree(theirs))
        self.assertEqual(server.requests, [])

    def test_a_failing_template(self):
        broken = {"charts/web/templates/bad.yaml": '{{ fail "no colour" }}'}
        result = self.build(self.tree({**chart("charts/web"), **broken, **charts("")}))
        self.assertEqual(result.status, 1)
        self.assertIn("no colour", result.stderr)


@unittest.skipUnless(shutil.which("helm4"), "helm 4 is not on PATH as helm4")
class Helm4(Helm3):
    helm = "helm4"
