"""kustc check over many roots, its formats and its flags."""

import json
import re

import support

POD = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\n"
POD += "spec:\n  containers: [{name: app, image: a}]\n"
MISTYPED = {"kustomization.yaml": "resources: [web.yaml]\n", "web.yaml": POD + "  hostname: 1\n"}


def overlays(base: str, a: str = "", b: str = "") -> dict[str, str]:
    return {
        "base/kustomization.yaml": "resources: [web.yaml]\n",
        "base/web.yaml": base,
        "a/kustomization.yaml": "resources: [../base]\nnamePrefix: a-\n" + a,
        "b/kustomization.yaml": "resources: [../base]\nnamePrefix: b-\n" + b,
    }


class CheckTest(support.TestCase):
    def check(self, files, *args):
        return support.run(support.KUSTC, "check", *args, cwd=self.tree(files))

    def findings(self, files, *args):
        result = self.check(files, "--format=json", *args)
        found = json.loads(result.stdout)["findings"]
        self.assertEqual(result.status, 1 if found else 0)
        return [(each["rule"], each.get("file"), each.get("line")) for each in found]

    def test_a_finding_in_a_shared_base_is_reported_once(self):
        self.assertEqual(
            self.findings(overlays(POD + "  hostname: 1\n"), "-R"),
            [("wrong-type", "base/web.yaml", 7)],
        )

    def test_a_base_may_leave_gaps_that_its_overlays_fill(self):
        base = POD.replace("containers: [{name: app, image: a}]", "overhead: {cpu: FROM_OVERLAY}")
        fill = "patches: [{patch: '%s'}]\n" % json.dumps(
            {
                "apiVersion": "v1",
                "kind": "Pod",
                "metadata": {"name": "web"},
                "spec": {"containers": [{"name": "app", "image": "a"}], "overhead": {"cpu": 1}},
            }
        )
        gaps = [("wrong-format", "base/web.yaml", 6), ("missing-field", "base/web.yaml", 5)]
        self.assertEqual(self.findings(overlays(base, fill, fill), "-R"), [])
        self.assertEqual(self.findings(overlays(base, fill, fill), "base"), gaps)
        self.assertEqual(self.findings(overlays(base, fill), "-R"), gaps)

    def test_a_shared_entry_that_matches_in_one_root_is_no_finding(self):
        shared = "transformers: [../shared]\n"
        files = {
            **overlays(POD, shared, shared),
            "shared/kustomization.yaml": "resources: [patch.yaml]\n",
            "shared/patch.yaml": "apiVersion: builtin\nkind: PatchTransformer\n"
            "metadata: {name: p}\ntarget: {name: a-web}\n"
            "patch: '- {op: add, path: /spec/hostname, value: h}'\n",
        }
        unmatched = [("patch-unmatched", "shared/patch.yaml", 4)]
        self.assertEqual(self.findings(files, "-R"), [])
        self.assertEqual(self.findings(files, "-R", "--exclude=a"), unmatched)

    def test_a_root_that_fails_does_not_hide_the_others(self):
        files = overlays(POD + "  hostname: 1\n", a="components: [missing]\n")
        self.assertEqual(
            self.findings(files, "-R"),
            [("build-error", "a/kustomization.yaml", 3), ("wrong-type", "base/web.yaml", 7)],
        )
        self.assertIn("does not build: a\n", self.check(files, "-R").stderr)

    def test_no_root_is_an_error(self):
        self.assertIn("no root", self.fails(self.tree(), "check", "-R"))

    def test_ignore(self):
        root = self.tree(MISTYPED)
        quiet = self.succeeds(root, "check", "-q", "--ignore", "utf16,wrong-type")
        self.assertEqual((quiet.stdout, quiet.stderr), ("", ""))
        self.assertIn("[wrong-type]", self.fails(root, "check", "-q", "--ignore", "utf16"))
        self.assertIn("`wrong-type`?", self.fails(root, "check", "--ignore", "wrong-typ"))
        self.assertIn("cannot be ignored", self.fails(root, "check", "--ignore", "build-error"))

    def test_json(self):
        note = "in Pod web (v1), at spec.hostname"
        finding = {
            "rule": "wrong-type",
            "severity": "warning",
            "message": "`hostname` must be a string, not a number",
            "hint": "put it in quotes",
            "file": "web.yaml",
            "line": 7,
            "column": 13,
            "note": {"message": note, "file": "web.yaml", "line": 4, "column": 9},
        }
        summary = {
            "roots": 1,
            "resources": 1,
            "resourcesWithoutSchema": 0,
            "kindsWithoutSchema": [],
            "failedRoots": [],
            "filesPassedOver": [],
            "notes": 0,
            "rulesSkipped": 0,
        }
        self.assertEqual(
            json.loads(self.check(MISTYPED, "--format=json").stdout),
            {"findings": [finding], "summary": summary},
        )

    def test_sarif(self):
        files = {f"a b/{name}": text for name, text in MISTYPED.items()}
        log = json.loads(self.check(files, "a b", "--format=sarif").stdout)
        (run,) = log["runs"]
        (result,) = run["results"]
        self.assertEqual(log["version"], "2.1.0")
        self.assertEqual([rule["id"] for rule in run["tool"]["driver"]["rules"]], ["wrong-type"])
        self.assertEqual((result["ruleId"], result["level"]), ("wrong-type", "warning"))
        self.assertEqual(
            result["locations"][0]["physicalLocation"],
            {
                "artifactLocation": {"uri": "a%20b/web.yaml"},
                "region": {"startLine": 7, "startColumn": 13, "endLine": 7, "endColumn": 14},
            },
        )

    def test_input_stays_escaped(self):
        files = {
            "a,b:c/kustomization.yaml": "resources: [web.yaml]\n",
            "a,b:c/web.yaml": POD + '  "\\e[2J\\n::stop::100%\\u202e": 1\n',
        }
        for form in ("text", "json", "github", "sarif"):
            result = self.check(files, "-R", "--format", form)
            self.assertNotRegex(result.stdout + result.stderr, "\x1b|\u202e|\n::stop", form)
        (line,) = self.check(files, "-R", "--format=github").stdout.splitlines()
        self.assertIn(
            "::error file=a%2Cb%3Ac/web.yaml,line=7,col=3,title=unknown-field::"
            r"unknown field `\x1b[2J\n::stop::100%25\u202e` in `spec`%0Anote: in Pod web",
            line,
        )

    def test_secrets_never_appear(self):
        files = {
            "kustomization.yaml": "resources: [db.yaml]\n"
            "patches: [{path: patch.yaml, target: {name: db}}]\n",
            "db.yaml": "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\n"
            "data: {a: hunter2}\nstringdata: {b: hunter3}\n",
            "patch.yaml": "- {op: add, path: /immutable, value: hunter4}\n",
        }
        self.assertEqual(len(self.findings(files)), 3)
        for form in ("text", "json", "github", "sarif"):
            result = self.check(files, "--format", form)
            self.assertNotIn("hunter", result.stdout + result.stderr)

    def test_a_bare_variable_is_a_placeholder(self):
        for value, count in (("$S3_PRIORITY", 0), ("$priority", 1), ("$P", 1)):
            files = {**MISTYPED, "web.yaml": POD + f"  priority: {value}\n"}
            self.assertEqual(len(self.findings(files)), count)

    def test_what_only_printing_finds_is_reported(self):
        for data, rule in (
            ('a: "\\x7f"', "control-character"),
            ('"\\uffff": a', "control-character"),
            ("? " + "<" * 200 + " : a", "build-error"),
            ("1: a", "non-string-key"),
        ):
            text = "apiVersion: a.example/v1\nkind: A\nmetadata: {name: a}\nspec: {%s}\n" % data
            files = {**MISTYPED, "web.yaml": text}
            self.assertEqual(self.findings(files), [(rule, "web.yaml", 4)])

    def test_every_rule_of_a_build_is_documented_and_can_be_ignored(self):
        reported = set()
        for path in (support.REPOSITORY / "src").rglob("*.c"):
            if not re.search(r"/src/(cli|tools/edit|tools/openapi|io/cluster)/", str(path)):
                makers = r"(?:warning|finding|notice|note)_at\(|warn\(|lint_selector\(|_LINT"
                calls = rf'(?:{makers})[^,;]*,\s*"([a-z0-9-]+)"'
                reported.update(re.findall(calls, path.read_text()))
        page = (support.REPOSITORY / "docs/check.md").read_text()
        rules = page.partition("## Rules")[2].partition("## Schemas")[0]
        rules += (support.REPOSITORY / "docs/warnings.md").read_text()
        documented = set(re.findall(r"^\| `([a-z0-9-]+)` \|", rules, re.MULTILINE))
        table = (support.REPOSITORY / "src/tools/check/rules.c").read_text()
        self.assertEqual(reported - documented, set(), "add these to the manual and rules.c")
        self.assertEqual(set(re.findall(r'\{"([a-z0-9-]+)",', table)), documented)
        self.succeeds(self.tree(MISTYPED), "check", "--ignore", ",".join(documented))
