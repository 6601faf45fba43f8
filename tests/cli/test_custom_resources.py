"""The rules invalid-value and cel-rule on custom resources. See also tests/peers."""

import json
import textwrap

import custom_cases
import support

SCHEMAS = support.REPOSITORY / "testdata/schemas"
HOPPER = (SCHEMAS / "hopper.yaml").read_text()


def hopper(spec, name="it"):
    """The spec starts on line 5."""
    head = f"apiVersion: example.com/v1\nkind: Hopper\nmetadata: {{name: {name}}}\nspec:\n"
    return head + textwrap.indent(textwrap.dedent(spec).strip(), "  ") + "\n"


def schema_of(crd):
    return crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]


def as_openapi(crd):
    type_name = {"group": "example.com", "version": "v1", "kind": crd["spec"]["names"]["kind"]}
    binding = {"x-kubernetes-group-version-kind": [type_name]}
    return {"definitions": {"it": schema_of(crd) | binding}}


def summarize(report):
    return [f"{f['file']}:{f['line']}: {f['message']} [{f['rule']}]" for f in report["findings"]]


class SourceTest(support.TestCase):
    def sources(self, crd):
        """The CRD in each form that keeps all its constraints, with the flag that names it."""
        root = self.tree({"crd.json": json.dumps(crd)})
        self.succeeds(root, "openapi", "compile", "crd.json", "-o", "crd.pb")
        kind = crd["spec"]["names"]["kind"].lower()
        yield {}, f"--schema={root}/crd.json"
        yield {}, f"--openapi={root}/crd.pb"
        yield {f"all/example.com/{kind}_v1.json": json.dumps(schema_of(crd))}, "--schema=all"

    def test_limits(self):
        for files, flag in self.sources(custom_cases.limits_crd()):
            self.assertEqual(custom_cases.misjudged_limits(self, files, flag), [], flag)

    def test_limits_in_an_openapi_document(self):
        """The type may be written in Go, which takes a null item and more kinds of base64."""
        files = {"api.json": json.dumps(as_openapi(custom_cases.limits_crd()))}
        wrong = custom_cases.misjudged_limits(self, files, "--schema=api.json")
        self.assertEqual(
            [each.partition(" against")[0] for each in wrong],
            ["missed: [null]", 'missed: ""', r'missed: "aG\nk="'],
        )

    def test_expressions(self):
        rows = custom_cases.expressions()
        refused = {text: verdict for text, verdict in rows if verdict in ("broken", "fails")}
        skipped = sum(verdict == "skipped" for _, verdict in rows)
        for files, flag in self.sources(custom_cases.sample_crd()):
            self.assertEqual(custom_cases.sample_verdicts(self, files, flag), (refused, skipped))

    def test_a_servers_document_has_no_defaults_to_judge_by(self):
        rules = [{"rule": "has(self.a)"}, {"rule": "self.b > 1"}]
        crd = custom_cases.crd("Pair", custom_cases.PAIR | {"x-kubernetes-validations": rules})
        for title, findings in (("Kubernetes", 1), ("Mine", 2)):
            files = {
                "api.json": json.dumps(as_openapi(crd) | {"info": {"title": title}}),
                "it.json": json.dumps(custom_cases.resource("Pair", {"b": 1})),
            }
            report = custom_cases.check(self, files, "--schema=api.json", "it.json")
            self.assertEqual(len(report["findings"]), findings)
            self.assertEqual(report["summary"]["rulesSkipped"], 2 - findings)

    def test_the_upper_of_two_crds_has_the_constraints(self):
        files = {
            "new.json": json.dumps(custom_cases.crd("Size", custom_cases.INTEGER)),
            "old.json": json.dumps(custom_cases.crd("Size", {"type": "integer", "maximum": 1})),
            "it.json": json.dumps(custom_cases.resource("Size", 2)),
        }
        for upper, lower, count in (("new", "old", 0), ("old", "new", 1)):
            flags = (f"--schema={upper}.json", f"--schema={lower}.json")
            report = custom_cases.check(self, files, *flags, "it.json")
            self.assertEqual(len(report["findings"]), count)

    def test_a_partial_schema_adds_its_keywords_to_a_crd(self):
        lower = custom_cases.DEFAULTED_PAIR | custom_cases.rule("self.a < self.b")
        upper = custom_cases.record(a={"maximum": 5})
        for spec, rules in (({"b": 2}, []), ({"a": 6, "b": 7}, ["invalid-value"])):
            files = {
                "upper.json": json.dumps(as_openapi(custom_cases.crd("Pair", upper))),
                "lower.json": json.dumps(custom_cases.crd("Pair", lower)),
                "it.json": json.dumps(custom_cases.resource("Pair", spec)),
            }
            flags = ("--schema=upper.json", "--schema=lower.json")
            report = custom_cases.check(self, files, *flags, "it.json")
            self.assertEqual([finding["rule"] for finding in report["findings"]], rules)


class JsonSchemaTest(support.TestCase):
    def rules(self, schema, *specs, **root):
        """The rules that each spec breaks."""
        files = {
            f"{n}.json": json.dumps(custom_cases.resource("Thing", spec, str(n)))
            for n, spec in enumerate(specs)
        }
        catalogue = {"all/example.com/thing_v1.json": json.dumps(root | {"properties": schema})}
        report = custom_cases.check(self, files | catalogue, "--schema=all", *files)
        self.assertEqual(report["summary"]["resourcesWithoutSchema"], 0)
        return [" ".join(f["rule"] for f in report["findings"] if f["file"] == n) for n in files]

    def test_an_object_is_open_unless_it_is_closed(self):
        pair = custom_cases.PAIR
        self.assertEqual(self.rules({"spec": pair}, {"c": 1}), [""])
        closed = pair | {"additionalProperties": False}
        self.assertEqual(self.rules({"spec": closed}, {"c": 1}), ["unknown-field"])
        self.assertEqual(self.rules({"spek": closed}, {}), ["unknown-field"])
        patterned = closed | {"patternProperties": {"^c": {}}}
        self.assertEqual(self.rules({"spec": patterned}, {"c": 1}), [""])

    def test_keywords_that_a_crd_lacks(self):
        small = {"$ref": "#/$defs/small"}
        variable = {"$ref": "other.json#/definitions/io.k8s.api.core.v1.EnvVar"}
        for schema, good, bad, rule in (
            ({"type": ["string", "null"]}, "a", 1, "wrong-type"),
            ({"type": ["string", "integer"]}, 1, True, "invalid-value"),
            ({"oneOf": [{"type": "string"}, {"type": "null"}]}, "a", 1, "invalid-value"),
            ({"const": "a"}, "a", "b", "invalid-value"),
            ({"exclusiveMinimum": 1}, 2, 1, "invalid-value"),
            ({"type": "array", "uniqueItems": True}, [[1], [2]], [[1], [1]], "invalid-value"),
            (small, 1, 2, "invalid-value"),
            ({"allOf": [small]}, 1, 2, "invalid-value"),
            ({"properties": {"a": small, "b": True}}, {"b": 2}, {"a": 2}, "invalid-value"),
            (variable, {"name": "a"}, {}, "missing-field"),
        ):
            root = {"$defs": {"small": {"maximum": 1}}}
            self.assertEqual(self.rules({"spec": schema}, good, bad, **root), ["", rule], schema)

    def test_a_branch_that_cannot_be_judged_causes_no_finding(self):
        for unknown in (
            {"$ref": "other.json"},
            {"pattern": "(?!a)"},
            {"if": {}, "then": False},
            {"additionalProperties": False},
            {"$ref": "#/properties/spec"},
        ):
            for schema in ({"oneOf": [unknown, {}]}, {"not": unknown}):
                self.assertEqual(self.rules({"spec": schema}, "a"), [""], schema)

    def test_a_schema_that_refers_to_itself_ends(self):
        again = {"$ref": "#/properties/spec"}
        self.assertEqual(self.rules({"spec": {"allOf": [again, again, again]}}, 1), [""])


class FindingTest(support.TestCase):
    def check(self, spec, patch=None, name="it", files=None):
        kustomization = "resources: [crd.yaml, it.yaml]\n"
        tree = {"crd.yaml": HOPPER, "it.yaml": hopper(spec, name)}
        if patch:
            kustomization += "patches: [{path: patch.yaml}]\n"
            tree["patch.yaml"] = hopper(patch)
        tree["kustomization.yaml"] = kustomization
        return custom_cases.check(self, tree | (files or {}))

    def test_each_fault_is_named_at_its_line(self):
        for spec, line, message, hint in (
            ("grain: Wheat", 5, "`grain` must be `barley` or `wheat`", "did you mean `wheat`?"),
            ("label: a1", 5, "`label` must match the pattern `^[a-z]+$`", ""),
            ("label: abcdefghij", 5, "`label` must have at most 8 characters", "remove 2"),
            ("high: 100", 5, "`high` must be less than 100", ""),
            ("step: 7", 5, "`step` must be a multiple of 5", ""),
            ("step: 0", 5, "`step` must be at least 5", ""),
            ("step: 15", 5, "`step` must not be `15`", ""),
            ("replicas: -1", 5, "`replicas` must be from 0 to", ""),
            ("address: a", 5, "none of the forms", "IPv4 address, or `address` must be an IPv6"),
            ("source:\n  silo: a\n  truck: b", 7, "`silo` and `truck` together", "keep one"),
            ("gates: []", 5, "`gates` must not be empty", ""),
            ("gates:\n- name: a\n- name: a", 7, "two items with the same `name`", ""),
            ("low: 12\nhigh: 9", 5, "low is 3 above high", "`self.low <= self.high` holds"),
            ("step: 5\nhigh: 0", 6, "low is 1 above high", ""),
            ("gates:\n- name: a\n  width: 0\n- name: b", 7, "the rule `self.all(gate, gate", ""),
        ):
            with self.subTest(spec):
                (finding,) = self.check(spec)["findings"]
                self.assertEqual((finding["file"], finding["line"]), ("it.yaml", line))
                self.assertIn(message, finding["message"])
                self.assertIn(hint, finding.get("hint", ""))
                for version in (2, 3):
                    flags = (f"--schema={SCHEMAS}/format-{version}.pb", "it.yaml")
                    compiled = custom_cases.check(self, {"it.yaml": hopper(spec)}, *flags)
                    self.assertEqual(compiled["findings"], [finding])

    def test_a_crd_may_limit_the_name(self):
        self.assertEqual(
            summarize(self.check("low: 1", name="far-too-long")),
            ["it.yaml:3: `name` must have at most 8 characters [invalid-value]"],
        )

    def test_a_version_that_the_crd_does_not_serve(self):
        old = {"it.yaml": hopper("low: 1").replace("/v1\n", "/v1beta1\n")}
        (finding,) = self.check("", files=old)["findings"]
        self.assertEqual(
            (finding["rule"], finding["line"], finding["hint"]),
            ("unknown-kind", 1, "use example.com/v1"),
        )
        filled_in_later = {"it.yaml": hopper("low: 1").replace("/v1\n", "/${VERSION}\n")}
        self.assertEqual(self.check("", files=filled_in_later)["findings"], [])

    def test_a_fault_born_in_a_merge_is_the_patchs(self):
        for spec, patch, line in (
            ("low: 5\nhigh: 9", "high: 2", 5),
            ("low: 5\nhigh: 9", "step: 5\nlow: 20", 6),
            ("grain: barley\nlabel: wheat", "grain: wheat", 5),
            ("source: {truck: a}", "source:\n  silo: b", 6),
        ):
            (finding,) = self.check(spec, patch)["findings"]
            self.assertEqual((finding["file"], finding["line"]), ("patch.yaml", line), patch)

    def test_the_crd_of_another_root_finds_the_same_line(self):
        files = {
            "crds/kustomization.yaml": "resources: [crd.yaml]\n",
            "crds/crd.yaml": HOPPER,
            "app/kustomization.yaml": "resources: [it.yaml]\npatches: [{path: patch.yaml}]\n",
            "app/it.yaml": hopper("low: 5\nhigh: 9"),
            "app/patch.yaml": hopper("high: 2"),
        }
        (finding,) = custom_cases.check(self, files, "-R")["findings"]
        self.assertEqual((finding["file"], finding["line"]), ("app/patch.yaml", 5))

    def test_a_placeholder_is_not_judged(self):
        spec = """
            grain: ${GRAIN}
            label: ENC[AES256_GCM,data:abc]
            low: ${LOW}
            step: "{{ .step }}"
            address: $(ADDRESS)
            gates: [{name: "${GATE}", width: "${WIDTH}"}, {name: "${GATE}"}]
        """
        report = self.check(spec)
        self.assertEqual(summarize(report), [])
        self.assertEqual(report["summary"]["rulesSkipped"], 4)

    def test_a_status_is_not_judged(self):
        files = {"it.yaml": hopper("low: 1") + "status: {phase: Empty}\n"}
        self.assertEqual(summarize(self.check("", files=files)), [])

    def test_a_rule_waits_for_a_grave_fault_below_it_to_be_mended(self):
        def rules(spec):
            return [finding["rule"] for finding in self.check(spec)["findings"]]

        self.assertEqual(rules("low: 20\ngrain: rye"), ["invalid-value"])
        self.assertEqual(sorted(rules("low: 20\nstep: 7")), ["cel-rule", "invalid-value"])

    def test_a_base_may_leave_dummies_for_its_overlays(self):
        files = {
            "base/kustomization.yaml": "resources: [crd.yaml, it.yaml]\n",
            "base/crd.yaml": HOPPER,
            "base/it.yaml": hopper("grain: FROM_OVERLAY\nlow: 99"),
            "prod/kustomization.yaml": "resources: [../base]\npatches: [{path: patch.yaml}]\n",
            "prod/patch.yaml": hopper("grain: wheat\nlow: 2"),
        }
        self.assertEqual(summarize(custom_cases.check(self, files, "-R")), [])
        self.assertEqual(len(custom_cases.check(self, files, "base")["findings"]), 1)

    def test_a_computed_message_shows_no_secret(self):
        self.assertIn("the label is just wheat", summarize(self.check("label: wheat"))[0])
        kustomization = """\
resources: [crd.yaml, it.yaml, secret.yaml]
replacements:
- source: {kind: Secret, fieldPath: stringData.word}
  targets: [{select: {kind: Hopper}, fieldPaths: [spec.label]}]
"""
        secret = "{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {word: wheat}}"
        files = {"kustomization.yaml": kustomization, "secret.yaml": secret}
        report = self.check("label: other", files=files)
        self.assertIn("the label repeats the grain", summarize(report)[0])
        self.assertNotIn("wheat", json.dumps(report))

    def test_a_file_of_the_first_format_still_serves(self):
        manifest = """\
apiVersion: example.com/v1
kind: Conveyor
metadata: {name: belt}
spec:
  stations: [{hall: a, "on": b}, {hall: a, "on": b, speed: fast}]
"""
        flag = f"--schema={SCHEMAS}/format-1.pb"
        report = custom_cases.check(self, {"it.yaml": manifest}, flag, "it.yaml")
        self.assertEqual({f["rule"] for f in report["findings"]}, {"invalid-value", "wrong-type"})
