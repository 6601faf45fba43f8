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
