"""create, edit and localize leave the same files as the real kustomize."""

import json
import os
import random
import shlex
from pathlib import Path

import servers
import support

MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: %s\n"
FILES = {
    "a.yaml": MAP % "a",
    "b.yaml": MAP % "b",
    ".hidden.yaml": MAP % "hidden",
    "app.env": "ONE=1\n",
    "conf/x.ini": "x",
    "conf/y.ini": "y",
    "base/kustomization.yaml": "resources: [c.yaml]\n",
    "base/c.yaml": MAP % "c",
}

ODD_TEXTS = ["x", "", "1.10", "yes", "null", "a: b", " pad ", "é😀", "2024-01-02", "<&>", "1:30",
             "two\nlines\n", "long words " * 12, "0x1F", "~", "#", "tab\there"]

FIELDS = [
    "apiVersion: kustomize.config.k8s.io/v1beta1",
    "kind: Component",
    "metadata: {}",
    "MetaData:\n  name: TEXT\n  annotations: {b: TEXT, a: TEXT}",
    "resources:\n- a.yaml # first\n# between\n\n- base",
    "bases: [base]",
    "namePrefix: TEXT",
    "NAMESPACE: TEXT",
    "commonLabels: {k10: TEXT, k2: TEXT, 5: x}",
    "commonAnnotations: {}",
    "labels:\n- pairs: {k2: TEXT}\n  includeSelectors: true\n- pairs: {z: a}\n"
    "  fields: [{path: a/b, kind: Job, create: yes}]",
    "images:\n- {name: z, newTag: TEXT, tagSuffix: s}\n- {name: web, newName: n1, digest: d}\n"
    "- {name: z, newName: '*'}\n- null",
    "imageTags: [{name: web, newTag: t}]",
    "replicas: [{name: z}, {name: web, count: 2.0}, {name: z, count: 7}]",
    "patches:\n- path: a.yaml\n- {patch: TEXT, target: {}, options: {}}\n"
    "- patch: |\n    a: b\n    # inside\n  target: {kind: Job}",
    "configMapGenerator:\n- {name: m, literals: [k=v], env: app.env, options: {immutable: on}}",
    "secretGenerator:\n- {name: m, namespace: default, type: t, literals: [k=v]}",
    "generatorOptions: {labels: {l: TEXT}, disableNameSuffixHash: true}",
    "vars: [{name: V, objref: {kind: Job}}, {}]",
    "sortOptions: {order: legacy, legacySortOptions: {orderFirst: []}}",
    "replacements:\n- path: r.yaml\n- sourceValue: TEXT\n  targets: [{fieldPaths: [a]}, "
    "{select: {}, reject: [{name: a}], options: {index: -1}}]",
    "helmCharts:\n- name: c\n  valuesInline: {a: [1.0, 1e21, 12345678901234567890, no, ~, TEXT],"
    " metadata: {annotations: {a: 1}}, e: {}, 1.5: 0.0000001}",
    "helmChartInflationGenerator: [{chartName: c, chartHome: h, helmBin: b, values: v}]",
    "openapi: {path: TEXT}",
    "transformers: [a.yaml, b.yaml]",
    "buildMetadata: [managedByLabel]",
    "# a comment",
    "  # an indented comment",
    "",
]

EDITS = [
    "add resource '*.yaml' base", "add resource '.*' './b.*' 'base/../conf/*' base/",
    "add resource absent", "add resource '['", "add resource --no-verify TEXT kustomization.yaml",
    "add base base,conf", "add component base", "add generator '*/*.ini' absent",
    "add transformer absent", "add transformer 'k*'", "add patch --path a.yaml",
    "add patch --patch TEXT --kind Job --label-selector TEXT", "add patch --path a --patch b",
    "add label k2:x", "add label -f k2:x k2:y bare 'q:\"x\"' ''", "add annotation -- TEXT",
    "add label --without-selector z:b", "add label --without-selector --include-templates a:b",
    "add configmap m --from-literal k=w", "add configmap m --from-literal TEXT",
    "add configmap m --from-file 'conf/*,n=a.yaml,=b.yaml' --disableNameSuffixHash",
    "add configmap n --from-file 'k=conf/*'", "add configmap n --from-file a.yaml=b=c",
    "add configmap n --from-file conf", "add configmap n --from-env-file app.env --behavior merge",
    "add configmap n --from-file absent --from-env-file app.env --namespace default",
    "add secret m --from-literal n=1 --type other", "add secret n --from-literal n=1 --type ''",
    "add buildmetadata managedByLabel,originAnnotations", "set buildmetadata managedByLabel",
    "set image web:1 r.io:5000/a@sha256:b 'z=*:*'", "set image 'web=*@*' =a:b c=", "set image a:",
    "set image a=b:c@d a:e", "set image r.io:5000/a", "set replicas web=-1 =+2",
    "set replicas a=1=2", "set namespace -- TEXT", "set nameprefix -- TEXT",
    "set namesuffix -- TEXT", "set label a:b,c:d", "set annotation a.b/c_d:e", "set annotation 1/a",
    "set annotation -- TEXT", "set configmap m --from-literal k=w --new-namespace n",
    "set secret m --from-literal k=a=b", "set secret m --new-namespace n", "set secret m",
    "remove resource '*'", "remove resource absent", "remove transformer '[a]*'",
    "remove label k2,k2", "remove label -i k2,absent", "remove annotation a", "remove label ,",
    "remove patch --path a.yaml", "remove patch", "remove configmap m,n", "remove secret m",
    "remove secret m --namespace n", "remove buildmetadata managedByLabel",
]

ROUNDS = int(os.environ.get("EDIT_ROUNDS", len(EDITS)))

CREATES = [
    "create extra --labels a:b,c --annotations 'k:\"v\"' --namespace 1",
    "create --resources a.yaml,a.yaml,base --autodetect --recursive",
    "init --autodetect",
    "create --recursive --nameprefix yes --namesuffix -x",
    "create --resources a.yaml,",
]

VAR = "vars:\n- name: V\n  objref: {apiVersion: v1, kind: ConfigMap, name: a}\n"
USES = MAP % "uses" + """\
data:
  whole: $(V)
  a.b: $(V)/tail
  "quoted": head:$(V)
  twice: a-$(V)-$(V)
  list: [x, {deep: "x $(V) y"}]
"""
FIXES = [
    {"kustomization.yaml": "resources: [a.yaml, uses.yaml]\n" + VAR, "uses.yaml": USES},
    {
        "kustomization.yaml": "resources: [a.yaml, base]\n" + VAR,
        "base/c.yaml": "kind: List\napiVersion: v1\nitems:\n- {apiVersion: v1, kind: Pod,"
        " metadata: {name: p, namespace: ns}, spec: {a: &a $(V), b: *a}}\n",
    },
    {
        "kustomization.yaml": "resources: [a.yaml, b.yaml]\npatchesStrategicMerge: [p.yaml]\n"
        "patches: [{path: q.yaml, target: {name: b}, options: {allowNameChange: true}}]\n"
        "replacements: [{path: r.yaml}]\n" + VAR,
        "p.yaml": MAP % "b" + "data: {p: $(V)}\n",
        "q.yaml": MAP % "renamed" + "data: {q: $(V)}\n",
    },
    {
        "kustomization.yaml": "resources: [a.yaml]\ncommonLabels: {a: b}\n"
        "patchesStrategicMerge:\n- |\n  " + (MAP % "a").replace("\n", "\n  ") + "data: {}\n"
    },
]

PLUGIN = "apiVersion: builtin\nmetadata: {name: p}\nkind: "
LOCALIZED = [
    {"kustomization.yaml": "resources: [./base/../a.yaml, link.yaml, base/]\nkind: Kustomization",
     "link.yaml": support.Symlink("b.yaml")},
    {"kustomization.yaml": "configMapGenerator: [{name: m, env: ./app.env, files: [k=./a.yaml]}]"},
    {"kustomization.yaml": "generators:\n- " + json.dumps(
        PLUGIN + "ConfigMapGenerator\nfiles: [k=./a.yaml]\nenvs: ./app.env")},
    {"kustomization.yaml": "transformers: [t.yaml]",
     "t.yaml": PLUGIN + "ReplacementTransformer\nreplacements: [{path: ./a.yaml}, {}]\n---\n"
     + PLUGIN + "PatchStrategicMergeTransformer\npaths: [./b.yaml]\n"},
    {"kustomization.yaml": "transformers: [base]"},
    {"kustomization.yaml": "resources: [app.env]"},
    {"kustomization.yaml": "helmCharts: [{name: c}]", "charts": support.Symlink("conf")},
    {"kustomization.yaml": "helmCharts: [{name: c, valuesFile: conf/x.ini}]\n"
     "helmGlobals: {chartHome: ./conf}"},
    {"kustomization.yaml": "helmChartInflationGenerator: [{chartHome: absent/}, {chartHome: conf}]",
     "conf/link": support.Symlink("x.ini")},
    {"kustomization.yaml": "generators: [g.yaml]", "charts/c/Chart.yaml": "",
     "g.yaml": PLUGIN + "HelmChartInflationGenerator\nadditionalValuesFiles: [./a.yaml]\n"},
    {"kustomization.yaml": ""},
]


def fill(template: str, quote, chance: random.Random) -> str:
    first, *rest = template.split("TEXT")
    return first + "".join(quote(chance.choice(ODD_TEXTS)) + part for part in rest)


def as_yaml(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


class SameFiles(support.TestCase):
    def setUp(self) -> None:
        self.statuses: list[int] = []

    def compare(self, files: support.Files, *lines: str) -> None:
        """Runs the commands until one fails, and adds the status of each to `self.statuses`."""
        theirs, ours = self.tree(files), self.tree(files)
        for line in lines:
            words, before = shlex.split(line), support.read_tree(ours)
            expected = support.run("kustomize", *words, cwd=theirs, env=servers.ISOLATED)
            actual = support.run(support.KUSTC, *words, cwd=ours, env=servers.ISOLATED)
            story = f"{line}\n{before.get('kustomization.yaml')}\n{expected.stderr}{actual.stderr}"
            self.assertEqual(actual.status, min(expected.status, 1), story)
            self.statuses.append(actual.status)
            if actual.status:
                self.assertEqual(support.read_tree(ours), before, story)
                return
            self.assertEqual(support.read_tree(ours), support.read_tree(theirs), story)

            # The rest of that line is the program's own error message.
            cut = "now produces the error"
            self.assertEqual(actual.stdout.split(cut)[0], expected.stdout.split(cut)[0], story)

    def test_edits_of_random_files(self) -> None:
        for seed in range(ROUNDS):
            chance = random.Random(seed)
            fields = chance.sample(FIELDS, chance.randrange(len(FIELDS)))
            text = fill("\n".join(fields), as_yaml, chance) + chance.choice(["\n", "\n", ""])
            edits = [EDITS[seed % len(EDITS)], chance.choice(EDITS)]
            with self.subTest(seed=seed):
                self.compare({**FILES, "kustomization.yaml": text},
                             *(fill("edit " + edit, shlex.quote, chance) for edit in edits))
        self.assert_successes(self.statuses, at_least=int(ROUNDS * 1.1))

    def test_create(self) -> None:
        others = {"empty": "", "deep/er/d.json": '{"kind": "Job", "metadata": {"name": "d"}}',
                  "link.yaml": support.Symlink("a.yaml"), "nameless.yaml": "kind: Job\n"}
        for line in CREATES:
            with self.subTest(line):
                self.compare({**FILES, **others}, line)
        self.assert_successes(self.statuses, at_least=4)

    def test_fix(self) -> None:
        for number, files in enumerate(FIXES):
            with self.subTest(number):
                self.compare({**FILES, **files}, "edit fix", "edit fix --vars")
        self.assert_successes(self.statuses, at_least=7)

    def test_localize(self) -> None:
        for number, files in enumerate(LOCALIZED):
            with self.subTest(number):
                self.compare({**FILES, **files}, "localize . out --no-verify")
        self.assert_successes(self.statuses, at_least=8)

    def repository(self) -> Path:
        root = self.tree() / "repo.git"
        servers.commit(root, {**FILES, "app/kustomization.yaml": "resources: [../base]\n"})
        servers.git(root, "tag", "release/1")
        return root

    def test_localize_over_http(self) -> None:
        replies = {"/v1/a%20b.yaml": servers.Reply(MAP % "a"), "/x.ini": servers.Reply("x")}
        url = servers.Server(self, replies, git_root=self.repository().parent).url
        kustomization = (
            f"resources: ['{url}/v1/a%20b.yaml?raw=1', '{url}/repo.git//app?ref=main']\n"
            f"configMapGenerator: [{{name: m, files: ['k={url}/x.ini']}}]\n"
        )
        self.compare({"app/kustomization.yaml": kustomization}, "localize app out", "build out")
        self.compare({"kustomization.yaml": kustomization, "localized-files/f": ""}, "localize")
        self.compare({}, f"create --resources {url}/repo.git//app?ref=main", "build")
        self.assert_successes(self.statuses, at_least=4)

    def test_localize_from_git(self) -> None:
        url = f"file://{self.repository()}//app"
        self.compare({"app/kustomization.yaml": f"resources: ['{url}?ref=release/1']"},
                     "localize app", "build localized-app")
        self.compare({}, f"localize {url}?ref=release/1 --no-verify")
        self.compare({}, f"localize {url}?ref=release/1 out --scope .")
        self.compare({}, f"localize {url}")
        self.compare({"kustomization.yaml": f"resources: ['{url}']"}, "localize")
        self.assert_successes(self.statuses, at_least=3)
