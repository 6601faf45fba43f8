"""kustc explain: choosing the resource, Secrets, plugins, and agreement with a build."""

import base64
import json

import support


def config_map(name: str, namespace: str = "default") -> str:
    metadata = f"{{name: {name}, namespace: {namespace}}}"
    return f"---\n{{apiVersion: v1, kind: ConfigMap, metadata: {metadata}, data: {{a: b}}}}\n"


class ExplainTest(support.TestCase):
    def explain(self, root, *args):
        return json.loads(self.succeeds(root, "explain", ".", "--json", *args).stdout)

    def test_an_ambiguous_name_lists_the_candidates(self):
        root = self.tree(
            {
                "kustomization.yaml": "resources: [maps.yaml]\nnamePrefix: x-\n",
                "maps.yaml": config_map("site", "east") + config_map("site", "west"),
            }
        )
        message = self.fails(root, "explain", ".", "ConfigMap/site")
        self.assertIn("ConfigMap/x-site -n east", message)
        self.assertIn("ConfigMap/x-site -n west", message)
        chosen = self.explain(root, "ConfigMap/site", "-n", "west")["resource"]
        self.assertEqual((chosen["name"], chosen["namespace"]), ("x-site", "west"))

    def test_a_build_that_starts_again_for_a_name_hash_is_told_once(self):
        asks = "commonAnnotations: {internal.config.kubernetes.io/needsHashSuffix: enabled}"
        job = "kind: Job\nmetadata: {name: seed}\n"
        root = self.tree({"kustomization.yaml": f"resources: [job.yaml]\n{asks}", "job.yaml": job})
        name = self.explain(root, "Job/seed")["resource"]["name"]
        self.assertRegex(name, r"^seed-\w{10}$")
        self.assertIn(f"name: {name}\n", self.succeeds(root, "build").stdout)

    def test_a_final_name_wins_over_an_earlier_one(self):
        root = self.tree(
            {
                "kustomization.yaml": "resources: [copy, map.yaml]\n",
                "map.yaml": config_map("site"),
                "copy/kustomization.yaml": "resources: [map.yaml]\nnameSuffix: -copy\n",
                "copy/map.yaml": config_map("site"),
            }
        )
        self.assertEqual(self.explain(root, "ConfigMap/site")["resource"]["name"], "site")

    def test_the_listing_is_what_a_build_prints_and_each_field_can_be_asked_for(self):
        root = self.tree(
            {
                "kustomization.yaml": "resources: [it.yaml]\nnamePrefix: x-\n"
                "buildMetadata: [originAnnotations]\ncommonAnnotations: {a.b/c: d}\n",
                "it.yaml": "kind: Thing\nmetadata: {name: it, annotations: {count: 1}}\n"
                "spec: {on: yes, size: 0x10, none: null, empty: {}, text: \"a\\n\\nb\\n\",\n"
                "  items: [{name: a, n: 1}, {name: a, n: 2}, [1.50]]}\n",
            }
        )
        listing = self.succeeds(root, "explain", ".", "Thing/it").stdout.splitlines()
        self.assertEqual(
            [line.partition("|")[2][1:] for line in listing],
            self.succeeds(root, "build").stdout.splitlines(),
        )
        for entry in self.explain(root, "Thing/it")["fields"]:
            field = entry.pop("field")
            self.assertEqual(self.explain(root, "Thing/it", field)["history"][-1], entry, field)

    def test_secrets_are_masked_even_where_they_are_copied(self):
        root = self.tree(
            {
                "kustomization.yaml": "resources: [map.yaml]\n"
                "secretGenerator: [{name: db, literals: [password=hunter2]}]\n"
                "replacements:\n"
                "- source: {kind: Secret, fieldPath: data.password}\n"
                "  targets: [{select: {name: site}, fieldPaths: [data.a]}]\n",
                "map.yaml": config_map("site"),
            }
        )
        secret = base64.b64encode(b"hunter2").decode()
        for question in ("Secret/db", "Secret/db data", "ConfigMap/site", "ConfigMap/site data.a"):
            for form in ([], ["--json"]):
                args = ["explain", ".", *question.split(), *form]
                self.assertNotIn(secret, self.succeeds(root, *args).stdout)
                self.assertIn(secret, self.succeeds(root, *args, "--show-secrets").stdout)

    def test_a_replacement_is_followed_to_its_source(self):
        files = {
            "kustomization.yaml": "resources: [site.yaml, from.yaml]\n"
            "replacements:\n"
            "- source: {name: from, fieldPath: data.host}\n"
            "  targets:\n"
            "  - {select: {name: site}, fieldPaths: [data.whole]}\n"
            "  - {select: {name: site}, fieldPaths: [data.part], options: {delimiter: ':'}}\n"
            "  - {select: {name: site}, fieldPaths: [data.inner.host]}\n",
            "site.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: site}\n"
            "data: {whole: a, part: 'a:80', inner: '{\"host\": \"a\"}'}\n",
            "from.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: from}\n"
            "data:\n  host: example.com\n",
        }
        root = self.tree(files)
        for key in ("whole", "part", "inner"):
            last = self.explain(root, "cm/site", f"data.{key}")["history"][-1]
            self.assertEqual((last["file"], last["line"]), ("kustomization.yaml", 3))
            self.assertEqual(last["sources"], [{"file": "from.yaml", "line": 5, "column": 9}])
        text = self.succeeds(root, "explain", ".", "cm/site", "data.whole").stdout
        self.assertIn("replacements from from.yaml:5  | example.com", text)

    def test_each_var_in_a_text_is_followed_once(self):
        var = "- {name: %s, objref: {apiVersion: v1, kind: ConfigMap, name: %s}}\n"
        files = {
            "kustomization.yaml": "resources: [pod.yaml, a.yaml, b.yaml]\nvars:\n"
            + var % ("A", "a")
            + var % ("B", "b"),
            "pod.yaml": "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\n"
            "spec: {containers: [{name: app, args: ['$(B)/$(A)/$(B)', '$(A)']}]}\n",
            "a.yaml": config_map("a"),
            "b.yaml": config_map("b"),
        }
        fields = self.explain(self.tree(files), "po/web")["fields"]
        sources = {each["value"]: [s["file"] for s in each.get("sources", [])] for each in fields}
        self.assertEqual(sources["b/a/b"], ["b.yaml", "a.yaml"])
        self.assertEqual((sources["a"], sources["app"]), (["a.yaml"], []))

    def test_a_kind_may_have_any_name_that_kubectl_takes(self):
        crd = (
            "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n"
            "metadata: {name: mice.a.example}\n"
            "spec: {names: {kind: Mouse, plural: mice, shortNames: [ms]}}\n"
        )
        kinds = ("apps/v1 Deployment", "a.example/v1 Mouse", "a.example/v1 Policy", "v1 Svc")
        documents = [
            "apiVersion: %s\nkind: %s\nmetadata: {name: x}\n" % tuple(each.split())
            for each in (*kinds, "v1 Service")
        ]
        root = self.tree(
            {
                "kustomization.yaml": "resources: [all.yaml]\n",
                "all.yaml": "---\n".join([crd, *documents]),
            }
        )
        for word, kind in {
            "deploy": "Deployment",
            "deployments.apps": "Deployment",
            "policies": "Policy",
            "mice": "Mouse",
            "ms": "Mouse",
            "svc": "Svc",
        }.items():
            self.assertEqual(self.explain(root, f"{word}/x")["resource"]["kind"], kind)

    def test_a_function_is_blamed_for_what_it_changed_alone(self):
        root = self.tree(
            {
                "kustomization.yaml": "resources: [map.yaml]\ntransformers: [edit.yaml]\n",
                "map.yaml": config_map("site"),
                "edit.yaml": "apiVersion: example.com/v1\nkind: Edit\nmetadata:\n  name: edit\n"
                "  annotations: {config.kubernetes.io/function: 'exec: {path: ./edit}'}\n",
                "edit": support.Executable("#!/bin/sh\nsed 's/a: b/a: c/'\n"),
            }
        )
        fields = self.explain(root, "ConfigMap/site", "--enable-alpha-plugins", "--enable-exec")
        writers = {each["field"]: (each["step"], each["file"]) for each in fields["fields"]}
        self.assertEqual(writers.pop("data.a"), ("Edit", "edit.yaml"))
        self.assertEqual(set(writers.values()), {("resources", "map.yaml")})

    def test_bad_questions(self):
        root = self.tree()
        self.assertIn("KIND/NAME", self.fails(root, "explain", ".", "web"))
        self.assertIn("expected a field", self.fails(root, "explain", ".", "Pod/web", "a[b"))
