"""kustc review: how the report shows a change."""

import json
import re

from deployed import manifest, settings
from repos import kustomization
from reviews import ReviewCase, deployment, overlays
from servers import git


def with_generator(value):
    generator = [{"name": "settings", "literals": [f"key={value}"]}]
    return {"base/kustomization.yaml": kustomization("web.yaml", configMapGenerator=generator)}


class Diff(ReviewCase):
    def test_one_line_under_fifty_overlays_fits_on_a_screen(self):
        self.repository(overlays(50))
        self.write({"base/web.yaml": deployment(image="web:2")})
        text = self.review(0).stdout
        self.assertEqual(text.count("+      - image: web:2"), 1)
        self.assertIn("web:1 -> web:2:\n", text)
        self.assertIn("=== 50 roots: env/e0, env/e1, env/e10, ", text)
        self.assertLess(len(text.splitlines()), 40)

    def test_name_hashes_do_not_keep_roots_apart(self):
        web = deployment(config_key=("settings", "key"))
        self.repository({**overlays(3, web), **with_generator("a")})
        self.write(with_generator("b"))
        self.assertEqual([len(each["places"]) for each in self.report(0)["changes"]], [3, 3])

    def test_a_new_resource_is_shown_once(self):
        self.repository(overlays(3))
        self.write({"base/web.yaml": deployment() + settings("more")})
        (change,) = self.report(0)["changes"]
        self.assertEqual((change["status"], len(change["places"])), ("added", 3))

    def test_different_changes_stay_apart(self):
        def scaled(*counts):
            return {
                f"env/e{number}/kustomization.yaml": kustomization(
                    "../../base", replicas=[{"name": "web", "count": count}]
                )
                for number, count in enumerate(counts)
            }

        self.repository({**overlays(0), **scaled(1, 1, 2)})
        self.write(scaled(3, 3, 3))
        self.assertEqual([len(each["places"]) for each in self.report(0)["changes"]], [2, 1])

    def test_the_same_change_to_other_resources_names_them(self):
        self.repository(overlays(1, deployment("a") + deployment("b")))
        self.write({"base/web.yaml": deployment("a", paused=True) + deployment("b", paused=True)})
        self.assertIn("e0/e0-a\n    and likewise Deployment e0/e0-b\n", self.review(0).stdout)

    def test_another_spelling_is_no_change(self):
        head = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"
        self.repository(overlays(1, head + "data: {a: 'x', b: \"1\", c: \"l\\n\"}\nn: [0x10, ~]"))
        self.write({"base/web.yaml": "n: [16, null]\ndata:\n c: |\n  l\n b: '1'\n a: x\n" + head})
        self.assertFalse(self.report(0)["changed"])

    def test_a_moved_root_is_one_line(self):
        self.repository(overlays(2, deployment(replcias=1)))
        git(self.root, "mv", "env", "stages")
        lines = self.review(0).stdout.splitlines()
        moves = ["moved env/e0 to stages/e0", "moved env/e1 to stages/e1"]
        self.assertEqual(lines[1:], ["", "Changes", *moves])

    def test_a_root_may_move_and_change(self):
        self.repository(overlays(1))
        git(self.root, "mv", "env/e0", "env/first")
        self.write({"base/web.yaml": deployment(paused=True)})
        report = self.report(0)
        self.assertEqual([each["movedFrom"] for each in report["roots"]], ["env/e0"])
        self.assertEqual([each["status"] for each in report["changes"]], ["changed"])

    def test_secrets_are_masked_in_every_format(self):
        def secret(password):
            return manifest("v1", "Secret", "db", stringData={"password": password}, tpye="a")

        self.repository(overlays(1, secret("old-password").replace("tpye", "type")))
        self.write({"base/web.yaml": secret("new-password")})
        for name in ("text", "markdown", "json", "github", "sarif"):
            self.assertNotIn("-password", self.review(1, f"--format={name}").stdout)
        self.assertIn("new-password", self.review(1, "--show-secrets").stdout)

    def test_secrets_that_are_shown_keep_their_changes_apart(self):
        def secrets(*values):
            data = {name: {"password": value} for name, value in zip("ab", values)}
            return "".join(manifest("v1", "Secret", name, stringData=data[name]) for name in data)

        self.repository(overlays(1, secrets("old-password", "old-password")))
        self.write({"base/web.yaml": secrets("first-password", "second-password")})
        self.assertIn("second-password", self.review(0, "--show-secrets").stdout)

    def test_changed_manifests_that_no_root_reads_are_named(self):
        self.repository(overlays(1))
        self.write({"base/unlisted.yaml": settings("a"), "mkdocs.yml": "a: b", "README.md": "kind"})
        report = self.report(0)
        self.assertEqual(report["summary"]["unreadFiles"], ["base/unlisted.yaml"])
        self.assertFalse(report["changed"])

    def test_kinds_without_a_schema_are_named(self):
        self.repository(overlays(1))
        self.write({"base/web.yaml": manifest("example.com/v1", "Widget", "a")})
        self.assertIn("no schema for 1 resource: Widget (example.com/v1)", self.review(0).stdout)


class Formats(ReviewCase):
    def test_markdown_drops_the_least_important_and_says_so(self):
        def maps(value):
            lines = {f"key{number}": value for number in range(30)}
            return "".join(settings(f"m{each}", own=value * each, **lines) for each in range(40))

        self.repository(overlays(1, deployment() + maps("a")))
        self.write({"base/web.yaml": deployment(image="web:2", replcias=1) + maps("b")})
        whole = self.review(1, "--format=markdown").stdout
        self.assertNotIn("Dropped", whole)
        for size in (len(whole) - 1, 8000, 2000, 700):
            text = self.review(1, "--format=markdown", f"--max-size={size}").stdout
            self.assertLessEqual(len(text), size)
            self.assertGreater(len(text), size / 2)
            self.assertIn("unknown field `replcias`", text)
            self.assertRegex(text, rf"Dropped to fit {size} characters: .*\d+ change")
            self.assertEqual(len(re.findall("^```", text, re.MULTILINE)) % 2, 0)

    def test_text_of_the_repository_stays_text(self):
        hostile = "```\n@someone <img> ##[error]a\n::error::b\x1b[2J"
        self.repository(overlays(1))
        self.write({"base/web.yaml": deployment(image=hostile) + settings("a", text=hostile)})
        markdown = self.review(0, "--format=markdown").stdout
        outside = re.sub(r"^(`{3,})\w*\n.*?^\1\n", "", markdown, flags=re.MULTILINE | re.DOTALL)
        self.assertIn("@someone", markdown)
        self.assertNotIn("@someone", outside)
        commands = self.review(0, "--format=github").stdout
        self.assertNotRegex(commands, r"(?m)##\[|^\s*::error::b|\x1b")

    def test_one_run_writes_several_formats(self):
        self.repository(overlays(1))
        self.write({"base/web.yaml": deployment(replcias=1)})
        files = ("--output=sarif=../a.sarif", "--output=markdown=../a.md")
        commands = self.review(1, "--format=github", *files).stdout
        self.assertRegex(commands, r"(?m)^::error file=base/web.yaml,line=\d+")
        (result,) = json.loads((self.root.parent / "a.sarif").read_text())["runs"][0]["results"]
        self.assertEqual(result["ruleId"], "unknown-field")
        self.assertTrue((self.root.parent / "a.md").read_text().startswith("### FAIL: 1 new"))
