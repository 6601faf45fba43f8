"""What makes a tree with custom resources portable: `export`, `configurations`, `not-portable`."""

import json

import support
from schema_trees import POD_SPEC, STRING, TEMPLATE, WORKLOAD, crd, list_of, object_of, resource

FREE_FORM = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
GATE = [{"group": "example.com", "version": "v1", "kind": "Gate"}]


def pods(*containers, **more):
    return {"template": {"spec": {"containers": list(containers), **more}}}


def patched(kind_spec, patch_spec, kind="Rollout", api_version="example.com/v1", **fields):
    settings = {"resources": ["it.json"], "patches": [{"path": "patch.json"}], **fields}
    return {
        "kustomization.yaml": json.dumps(settings),
        "it.json": json.dumps(resource(kind, kind_spec, api_version)),
        "patch.json": json.dumps(resource(kind, patch_spec, api_version)),
    }


def gate_schema(spec, **more):
    gate = {**object_of(spec=spec), "x-kubernetes-group-version-kind": GATE}
    return json.dumps({"definitions": {"Gate": gate, **more}})


TWO = pods({"name": "app", "image": "a"}, {"name": "proxy", "image": "b"})
ONE = pods({"name": "app", "args": ["-v"]})
ROLLOUT = json.dumps(crd("Rollout", WORKLOAD, "Cluster"))


class Export(support.TestCase):
    def test_the_bytes_depend_only_on_what_the_schemas_say(self):
        root = self.tree({"a.json": ROLLOUT, "b.json": json.dumps(crd("Pool", POD_SPEC))})
        self.succeeds(root, "openapi", "compile", "a.json", "b.json", "-o", "all.pb")
        first = self.succeeds(root, "openapi", "export", "a.json", "b.json")
        for paths in (["b.json", "a.json"], ["all.pb"]):
            self.assertEqual(self.succeeds(root, "openapi", "export", *paths), first)
        self.assertEqual(first.stderr, "")
        self.assertLess(len(first.stdout), 50_000)
        names = json.loads(first.stdout)["definitions"].keys()
        targets = {part.partition('"')[0] for part in first.stdout.split("#/definitions/")[1:]}
        self.assertEqual(targets - names, set())

    def test_check_does_not_validate_by_an_export(self):
        old = {"apiVersion": "batch/v1beta1", "kind": "CronJob", "metadata": {"name": "old"}}
        files = patched({**TWO, "replicas": 1}, ONE, openapi={"path": "schema.json"})
        root = self.tree({**files, "crd.json": ROLLOUT, "old.json": json.dumps(old)})
        self.succeeds(root, "openapi", "export", "crd.json", "-o", "schema.json")
        self.succeeds(root, "check", "--strict", "--ignore=unlisted-file")
        message = self.fails(root, "check", "--openapi=schema.json", "old.json")
        self.assertIn("[removed-api]", message)
        for command in ("compile", "configurations"):
            self.assertIn("is an export", self.fails(root, "openapi", command, "schema.json"))

    def test_says_what_it_cannot_express(self):
        own = {"group": "kustomize.config.k8s.io", "version": "v1beta1", "kind": "Kustomization"}
        definition = {"x-kubernetes-group-version-kind": [own]}
        text = gate_schema({"$ref": "#/definitions/Gone"}, Own=definition)
        message = self.succeeds(self.tree({"s.json": text}), "openapi", "export", "s.json").stderr
        self.assertIn("no schema defines #/definitions/Gone", message)
        self.assertIn("kustomize always uses its own", message)

    def test_refuses_an_endless_chain_and_writes_nothing(self):
        chain = {f"d{i}": object_of(next={"$ref": f"#/definitions/d{i + 1}"}) for i in range(1100)}
        root = self.tree({"s.json": gate_schema({"$ref": "#/definitions/d0"}, **chain)})
        self.assertIn("limit of 1000", self.fails(root, "openapi", "export", "s.json", "-o", "out"))
        self.assertFalse((root / "out").exists())


class Configurations(support.TestCase):
    def specs(self, *crds):
        root = self.tree({f"{i}.json": json.dumps(each) for i, each in enumerate(crds)})
        return self.succeeds(root, "openapi", "configurations", ".")

    def test_the_hint_of_a_stale_reference_leads_to_the_mend(self):
        app = {"name": "app", "envFrom": [{"configMapRef": {"name": "settings"}}]}
        settings = "resources: [it.json]\nconfigMapGenerator: [{name: settings}]\n"
        manifest = json.dumps(resource("Rollout", pods(app)))
        root = self.tree({"kustomization.yaml": settings, "it.json": manifest, "crd.json": ROLLOUT})
        self.assertIn("`kustc openapi configurations CRD`", self.fails(root, "check"))
        self.succeeds(root, "openapi", "configurations", "crd.json", "-o", "specs.yaml")
        (root / "kustomization.yaml").write_text(settings + "configurations: [specs.yaml]\n")
        self.succeeds(root, "check")
        self.assertEqual(self.succeeds(root, "build").stdout.count("name: settings-"), 2)

    def test_labels_make_up_only_what_is_required(self):
        text = self.specs(crd("Rollout", WORKLOAD)).stdout
        self.assertIn('path: "spec/template[]/metadata/labels", create: true', text)
        self.assertIn('path: "spec/selector[]/matchLabels", create: true', text)
        text = self.specs(crd("Rollout", {**WORKLOAD, "required": ["selector"]})).stdout
        self.assertIn("path: spec/selector/matchLabels, create: true", text)

    def test_a_template_of_free_form_gets_labels_only_beside_a_selector(self):
        clones = {**WORKLOAD, "properties": {**WORKLOAD["properties"], "template": FREE_FORM}}
        text = self.specs(crd("Clones", clones), crd("Batch", object_of(template=FREE_FORM))).stdout
        self.assertIn("kind: Batch, path: spec/template/spec/volumes/configMap/name", text)
        self.assertIn('kind: Clones, path: "spec/template[]/metadata/labels"', text)
        self.assertNotIn('kind: Batch, path: "spec/template[]', text)

    def test_no_path_leads_through_a_string(self):
        spec = object_of(**POD_SPEC["properties"], imagePullSecrets=list_of(STRING))
        text = self.specs(crd("Agent", spec)).stdout
        self.assertIn("path: spec/containers/envFrom/configMapRef/name", text)
        self.assertNotIn("imagePullSecrets", text)

    def test_versions_that_differ_get_their_own_specs(self):
        scale = {"scale": {"specReplicasPath": ".spec.size"}}
        both = crd("Pool", object_of(size={"type": "integer"}), subresources=scale)
        both["spec"]["versions"] += crd("Pool", WORKLOAD, name="v2")["spec"]["versions"]
        text = self.specs(both).stdout
        self.assertIn("version: v1, kind: Pool, path: spec/size, create", text)
        self.assertIn("version: v2, kind: Pool, path: spec/replicas, create", text)

    def test_repeats_no_default_spec(self):
        text = self.specs(crd("StatefulSet", WORKLOAD)).stdout
        self.assertIn("matchLabels", text)
        self.assertNotIn("configMapRef", text)
        self.assertNotIn("replicas", text)

    def test_says_what_it_cannot_reach(self):
        roles = {"type": "object", "additionalProperties": object_of(template=TEMPLATE)}
        result = self.specs(crd("Training", object_of(roles=roles)))
        self.assertIn("cannot match every key of `roles`", result.stderr)
        self.assertEqual(result.stdout, "{}\n")


class NotPortable(support.TestCase):
    def notes(self, files, *flags):
        root = self.tree({"my crd.json": ROLLOUT, **files})
        result = support.run(support.KUSTC, "check", "--strict", "--format=json", *flags, cwd=root)
        report = json.loads(result.stdout)
        self.assertEqual(report["findings"], [])
        return [note for note in report["notes"] if note["rule"] == "not-portable"]

    def test_points_at_the_schema_and_gives_the_command(self):
        files = patched(TWO, ONE, openapi={"path": "my crd.json"})
        [note] = self.notes(files)
        self.assertEqual(note["file"], "kustomization.yaml")
        self.assertIn("finds no definitions in a CRD", note["message"])
        self.assertIn("`kustc openapi export 'my crd.json' -o exported.json`", note["hint"])
        self.assertIn("Rollout web", note["note"]["message"])
        self.succeeds(self.tree({"my crd.json": ROLLOUT, **files}), "build", "--strict")

    def test_is_silent_where_the_schema_makes_no_difference(self):
        files = patched(TWO, {"replicas": 2}, openapi={"path": "my crd.json"})
        self.assertEqual(self.notes(files), [])
        self.assertEqual(self.notes(patched(TWO, TWO), "--openapi=my crd.json"), [])

    def test_knows_flags_scopes_and_folders(self):
        [note] = self.notes(patched(TWO, {}, namespace="shop"), "--openapi=my crd.json")
        self.assertIn("no flags for schemas", note["message"])
        [note] = self.notes({"crds/a.json": ROLLOUT, **patched(TWO, {}, openapi={"path": "crds"})})
        self.assertIn("would fail, because it takes one schema file", note["message"])


class ListReplaced(support.TestCase):
    ROUTES = [{"host": "a", "weight": 1}, {"host": "b", "weight": 1}]

    def fires(self, traits, patch, field="routes"):
        schema = gate_schema(object_of(**{field: {"type": "array", **traits}}))
        files = patched({field: self.ROUTES}, patch, "Gate")
        root = self.tree({**files, "s.json": schema})
        result = support.run(support.KUSTC, "build", "--strict", "--openapi=s.json", cwd=root)
        return "[list-replaced]" in result.stderr

    def test_a_schema_without_a_strategy_does_not_hide_it(self):
        keyed = list_of({}, "host")
        self.assertTrue(self.fires({}, {"routes": [{"host": "a"}]}))
        self.assertTrue(self.fires(keyed, {"routes": self.ROUTES[:1]}))
        self.assertFalse(self.fires(keyed, {"routes": self.ROUTES[::-1]}))
        atomic = {"x-kubernetes-list-type": "atomic"}
        self.assertTrue(self.fires(atomic, {"containers": self.ROUTES[:1]}, "containers"))

    def test_the_hint_does_not_ask_for_a_crd_that_is_there(self):
        clones = json.dumps(crd("Rollout", object_of(template=FREE_FORM)))
        root = self.tree({**patched(TWO, ONE), "crd.json": clones})
        self.assertIn("does not describe the list", self.fails(root, "check", "--openapi=crd.json"))

    def test_what_is_replaced_on_purpose_is_no_mistake(self):
        part, keyed = [{"host": "a"}], list_of({}, "host")
        self.assertFalse(self.fires({"x-kubernetes-list-type": "atomic"}, {"routes": part}))
        self.assertFalse(self.fires({"x-kubernetes-patch-strategy": "replace"}, {"routes": part}))
        self.assertFalse(self.fires(keyed, {"routes": []}))
        self.assertFalse(self.fires(keyed, {"$patch": "replace", "routes": part}))
        self.assertFalse(self.fires(keyed, {"routes": [*part, {"$patch": "replace"}]}))

    def test_nor_is_what_kubernetes_replaces(self):
        old = pods({"name": "app"}, tolerations=[{"key": "a", "effect": "NoExecute"}])
        new = pods({"name": "app"}, tolerations=[{"key": "a"}])
        self.succeeds(self.tree(patched(old, new, "Deployment", "apps/v1")), "build", "--strict")
        root = self.tree({**patched(old, new), "crd.json": ROLLOUT})
        self.succeeds(root, "openapi", "export", "crd.json", "-o", "export.json")
        for schema in ("crd.json", "export.json"):
            self.succeeds(root, "build", "--strict", "--openapi", schema)
