"""`# kustc: ignore RULE` in `check`. tests/unit/tools/settings has the syntax of the comment."""

import json

import support
from deployed import flux, settings, variables_from
from repos import kustomization

HEAD = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: map}\n"
IGNORE = "# kustc: ignore unknown-field"


class Comments(support.TestCase):
    def check(self, files, *args):
        """The rule and line of each finding and note, and how many were silenced."""
        root = self.tree({".git/": "", "kustomization.yaml": kustomization("map.yaml"), **files})
        result = support.run(support.KUSTC, "check", "--format=json", "--strict", *args, cwd=root)
        report = json.loads(result.stdout)
        found = [(each["rule"], each["line"]) for each in report["findings"] + report["notes"]]
        self.assertEqual(result.status, int(bool(found)))
        return found, report["summary"].get("silenced", 0)

    def test_only_its_line_and_its_rule_in_any_encoding(self):
        text = (
            f"{HEAD}a: 1 {IGNORE}\nb: 1\n{IGNORE} since é\n# more\nc: 1\n"
            f"d: 1 # kustc: ignore wrong-type\ne: ' {IGNORE} '\n"
        )
        left = [("unknown-field", line) for line in (5, 9, 10)]
        for saved in text, text.replace("\n", "\r\n"), "\ufeff" + text, text.encode("utf-16"):
            self.assertEqual(self.check({"map.yaml": saved}), (left, 2))

    def test_in_an_inline_patch(self):
        patch = "".join(f"    {line}\n" for line in f"{HEAD}{IGNORE}\na: 1\nb: 1".splitlines())
        for header, expected in ("", ([("unknown-field", 9)], 1)), (IGNORE, ([], 2)):
            top = f"resources: [map.yaml]\npatches:\n- patch: | {header}\n{patch}"
            self.assertEqual(self.check({"map.yaml": HEAD, "kustomization.yaml": top}), expected)

    def test_in_a_string_it_is_data(self):
        ignore = "# kustc: ignore unset-variable"
        data = f"data:\n  a: |\n    {ignore}\n    ${{A}}\n  {ignore}\n  b: |\n    x\n    ${{B}}\n"
        parent = flux("app", "./app", postBuild=variables_from("ConfigMap/vars"))
        files = {
            "clusters/prod/app.yaml": parent + settings("vars", "flux-system", C="c"),
            "app/map.yaml": HEAD + data,
        }
        self.assertEqual(self.check(files, "--deployed"), ([("unset-variable", 7)], 1))

    def test_a_finding_at_a_map(self):
        head = HEAD.replace("ConfigMap", "Pod") + "spec:\n  containers: [{name: a, image: a}]\n"
        pod = f"{head}  hostname:\n    a: b\n"
        self.assertEqual(self.check({"map.yaml": pod})[0][0][0], "wrong-type")
        for line in "hostname:", "a: b":
            commented = pod.replace(line, f"{line} # kustc: ignore wrong-type")
            self.assertEqual(self.check({"map.yaml": commented}), ([], 1))

    def test_notes_in_env_files_and_unlisted_files(self):
        files = {
            "kustomization.yaml": "configMapGenerator: [{name: a, envs: [a.env]}]\n",
            "a.env": "# kustc: ignore env-value\nA='1'\nB='2'\nC=3 # kustc: ignore env-value\n",
            "map.yaml": HEAD.replace("v1", "v1 # kustc: ignore unlisted-file"),
        }
        self.assertEqual(self.check(files), ([("env-value", 3), ("env-value", 4)], 2))

    def test_a_comment_that_names_no_rule(self):
        for rules in "unknown-feild", "", "build-error":
            found = self.check({"map.yaml": f"{HEAD}# kustc: ignore {rules}\na: 1\nb: 1\n"})
            expected = [("unknown-field", 5), ("unknown-rule", 4), ("unknown-field", 6)]
            self.assertEqual(found, (expected, 0))

    def test_an_error_stays(self):
        files = {
            ".kustc.yaml": "ignore: [missing-path]",
            "clusters/prod/app.yaml": flux("app", "./absent").replace(
                '"./absent",', '"./absent", # kustc: ignore missing-path'
            ),
        }
        self.assertEqual(self.check(files, "--deployed"), ([("missing-path", 12)], 0))

    def test_build_strict_heeds_no_exception(self):
        top = "resources: [map.yaml]\nimages: [{name: a}] # kustc: ignore image-unmatched\n"
        files = {"kustomization.yaml": top, "map.yaml": HEAD}
        self.assertEqual(self.check(files), ([], 1))
        root = self.tree({".kustc.yaml": "ignore: [image-unmatched]", **files})
        for flags in [], ["-R"]:
            self.assertIn("no image is named", self.fails(root, "build", "--strict", *flags))
