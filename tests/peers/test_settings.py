"""Settings of odd types and spellings are taken or refused as the real kustomize does."""

import support

RESOURCE = """\
apiVersion: apps/v1
kind: Deployment
metadata: {name: "5", labels: {"on": "1"}}
spec:
  replicas: 1
  template: {spec: {containers: [{name: main, image: web}]}}
"""

NAMES = "fieldSpecs: [{path: metadata/name}]"
PATCH = """patch: '[{"op": "add", "path": "/a", "value": 1}]'"""
REPLACE = "targets: [{select: {kind: Deployment}, fieldPaths: [%s], options: {create: true}}]"

TRANSFORMERS = [
    "LabelTransformer\nfieldSpecs: [{path: metadata/labels}]\nlabels: {a: 0x1F, b: 1.10, c: True,"
    " d: yes, e: 3.14159265359, f: 1e3, g: 2024-01-02, h: ~, i: 1234567.5, j: 1e30, k: 1e60,"
    " l: 18446744073709551615, m: 0o17, n: -0.0}",
    "LabelTransformer\nlabels: {a: [b]}",
    "LabelTransformer\nlabels: {a: b}\nfieldSpecs: [{path: 5, create: true}]",
    "LabelTransformer\nlabels: {a: b}\nfieldSpecs: [{path: a, create: yes}]",
    "LabelTransformer\nlabels: {a: b}\nfieldSpecs: [{path: a, version: 1}]",
    "ImageTagTransformer\nimageTag: {name: web, newTag: 1.20, unknown: x}",
    f"PrefixTransformer\nPREFIX: 007\n{NAMES}",
    f"PrefixTransformer\nprefix: 1234567.891234\n{NAMES}",
    f"SuffixTransformer\nsuffix: 0x10\n{NAMES}",
    f"SuffixTransformer\nsuffix: True\n{NAMES}",
    "SuffixTransformer\nsuffix: s\nfieldSpecs: [null, {path: a, create: yes}, {path: b, kind: 5}]",
    "SuffixTransformer\nsuffix: s\nfieldSpecs: [{path: a, create: 'true'}]",
    "SuffixTransformer\nsuffix: s\nfieldspecs: [{path: metadata/name}]",
    f"PrefixSuffixTransformer\nprefix: a\nPrefix: b\nsuffix: >\n  c\n   d\n{NAMES}",
    "ReplicaCountTransformer\nreplica: {name: 5, count: 2.0}\nfieldSpecs: [{path: spec/replicas}]",
    "ReplicaCountTransformer\nreplica: {name: 5, count: '2'}",
    f"PatchTransformer\n{PATCH}\ntarget: {{name: 5}}",
    f"PatchTransformer\n{PATCH}\ntarget: {{labelSelector: true}}",
    f"ReplacementTransformer\nreplacements: [{{sourceValue: 1, {REPLACE % 'a'}}}]",
    f"ReplacementTransformer\nreplacements: [{{sourceValue: x, {REPLACE % '1'}}}]",
    "ValueAddTransformer\nvalue: 1.0\ntargets: [{fieldPath: metadata/namespace}]",
    "HashTransformer\nfieldSpecs: 5",
    "SortOrderTransformer",
]

GENERATORS = [
    "ConfigMapGenerator\nname: 5",
    "ConfigMapGenerator\noptions: {labels: {a: 5}}",
    "ConfigMapGenerator\ntype: [ignored]\nenv: absent.env\nliterals: [a=b]",
    "SecretGenerator\nName: other\ntype: custom",
    "IAMPolicyGenerator\ncloud: gke\nkubernetesService: {name: 5}",
]

FILES = [
    ("replacements", f"sourceValue: 1.10\n{REPLACE % 'a'}"),
    ("replacements", f"- source: {{name: 5}}\n  {REPLACE % 'a'}"),
    ("replacements", f"- source: {{kind: Deployment}}\n  other: x\n  {REPLACE % 'a.yes, b'}"),
    ("replacements", "[]"),
    ("replacements", "text"),
    ("configurations", "namePrefix: [{path: 5}]"),
    ("configurations", "nameprefix: [null]\nNamePrefix: [{path: a}]"),
    ("configurations", "namePrefix: [{path: a, path: b}]"),
    ("configurations", "namePrefix: [{path: a, other: b}]"),
    ("configurations", ""),
]


class SameSettings(support.TestCase):
    def setUp(self) -> None:
        self.statuses: list[int] = []

    def compare(self, field: str, text: str) -> None:
        entry = "{path: settings.yaml}" if field == "replacements" else "settings.yaml"
        with self.subTest(text):
            result = self.agrees(self.tree({
                "kustomization.yaml": f"resources: [app.yaml]\n{field}: [{entry}]\n",
                "app.yaml": RESOURCE,
                "settings.yaml": text + "\n",
            }), "build")
            self.statuses.append(result.status)

    def test_plugins(self) -> None:
        for field, kinds in (("transformers", TRANSFORMERS), ("generators", GENERATORS)):
            for kind in kinds:
                self.compare(field, "apiVersion: builtin\nmetadata: {name: p}\nkind: " + kind)
        self.assert_successes(self.statuses, at_least=13)

    def test_files(self) -> None:
        for field, text in FILES:
            self.compare(field, text)
        self.assert_successes(self.statuses, at_least=5)
