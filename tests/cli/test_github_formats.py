"""Workflow commands and SARIF, as GitHub reads them."""

import json
import re

import support
from programs import CONFIG, PLUGIN, plugin_env, prints, shell
from repos import COMPONENT, config_map, simple_root
from servers import ISOLATED, Reply, Server, commit

POD = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\n"
POD += "spec:\n  containers: [{name: app, image: a}]\n"
MISTYPED = POD + "  hostname: 1\n"


class FormatCase(support.TestCase):
    def check(self, root, form, *args, stdin=""):
        command = (support.KUSTC, "check", "--format", form, *args)
        return support.run(*command, cwd=root, env=ISOLATED | plugin_env(root), stdin=stdin)

    def results(self, root, *args, stdin=""):
        log = json.loads(self.check(root, "sarif", *args, stdin=stdin).stdout)
        return log["runs"][0]["results"]

    def places(self, root, *args):
        """The file and line of each finding, on which both formats must agree."""
        found = [each["locations"][0]["physicalLocation"] for each in self.results(root, *args)]
        places = [f"{at['artifactLocation']['uri']}:{at['region']['startLine']}" for at in found]
        self.commands = self.check(root, "github", *args).stdout
        annotated = re.findall(r"(?m)^::error file=(.*?),line=(\d+),", self.commands)
        self.assertEqual([":".join(each) for each in annotated], places)
        return places


class Places(FormatCase):
    def test_paths_start_at_the_top_of_the_repository(self):
        files = {"repo/.git/": "", "repo/link": support.Symlink("app")}
        root = self.tree({**files, **simple_root("repo/app", MISTYPED)})
        for folder, argument in (
            ("repo/app", "."),
            (".", "repo/app"),
            ("repo", "link"),
            ("repo", root / "repo/app"),
        ):
            self.assertEqual(self.places(root / folder, argument), ["app/map.yaml:7"])
            self.assertTrue(self.commands.endswith("%0Aat app/map.yaml:7:13\n"), self.commands)

    def test_a_submodule_is_part_of_the_repository_and_another_checkout_is_not(self):
        for git, path in (("inner/.git", "inner/map.yaml"), ("inner/.git/", "map.yaml")):
            root = self.tree({".git/": "", git: "", **simple_root("inner", MISTYPED)})
            self.assertEqual(self.places(root, "inner"), [f"{path}:7"])

    def test_an_error_with_no_position_is_shown_at_its_root(self):
        root = self.tree({"two/kustomization.yaml": "", "two/kustomization.yml": ""})
        self.assertEqual(self.places(root, "-R"), ["two/kustomization.yaml:1"])
        self.assertEqual(self.places(root, "two"), ["two/kustomization.yaml:1"])
        (result,) = self.results(root, "absent")
        self.assertEqual(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], ".")

    def test_a_review_finds_that_root_from_another_folder(self):
        root = self.tree()
        commit(root, simple_root("apps/two"))
        support.write_tree(root, {"apps/two/kustomization.yml": ""})
        command = (support.KUSTC, "review", "--base=HEAD", "--format=github")
        result = support.run(*command, cwd=root / "apps", env=ISOLATED)
        self.assertIn("::error file=apps/two/kustomization.yaml,line=1,", result.stdout)

    def test_a_chart(self):
        helm = shell(f"[ $1 = version ] && echo v3.19.0 || cat <<'END'\n{MISTYPED}END")
        files = {"bin/helm": helm, "app/charts/web/values.yaml": "a: b\n"}
        files["app/kustomization.yaml"] = "namePrefix: a-\nhelmCharts:\n- name: web\n"
        files["kustomization.yaml"] = "resources: [app]\n"
        entry = "app/kustomization.yaml:3"
        self.assertEqual(self.places(self.tree(files), "--enable-helm"), [entry])
        self.assertIn(f"%0Aat <output of chart web>:7:13%0Afrom {entry}", self.commands)

    def test_a_plugin(self):
        for field in ("generators", "transformers"):
            files = {PLUGIN: prints(MISTYPED), "tool.yaml": CONFIG}
            files["kustomization.yaml"] = f"namePrefix: a-\n{field}:\n- tool.yaml\n"
            places = self.places(self.tree(files), "--enable-alpha-plugins")
            self.assertEqual(places, ["kustomization.yaml:3"])

    def test_remotes(self):
        remote = self.tree() / "remote.git"
        patch = [{"patch": MISTYPED}]
        component = {"part/kustomization.yaml": f"{COMPONENT}patches: {json.dumps(patch)}\n"}
        commit(remote, simple_root("base", MISTYPED) | simple_root("broken", "a: [") | component)
        server = Server(self, {"/pod.yaml": Reply(MISTYPED)})
        for entry in (
            f"- file://{remote}//base",
            f"- file://{remote}//broken",
            f"- {server.url}/pod.yaml",
            f"- pod.yaml\ncomponents: ['file://{remote}//part']",
        ):
            text = f"resources:\n- map.yaml\n{entry}\n"
            files = {"app/kustomization.yaml": text, "app/map.yaml": config_map("map")}
            files |= {"app/pod.yaml": POD, "kustomization.yaml": "resources: [app]\n"}
            line = text.count("\n")
            self.assertEqual(self.places(self.tree(files)), [f"app/kustomization.yaml:{line}"])


class Commands(FormatCase):
    def test_no_text_forms_a_command(self):
        forged = "::error::a ##[error]b"
        unknown = {"apiVersion": "x/v1", "kind": forged, "metadata": {"name": "a"}}
        files = simple_root(f"{forged} kind", json.dumps(unknown))
        files |= simple_root(f"{forged} field", f"{POD}  '{forged}': 1\n")
        files |= simple_root(f"{forged} broken", "a: [")
        result = self.check(self.tree(files), "github", "-R")
        self.assertEqual(re.findall(r"(?m)^\s*::(\w+.)", result.stdout), ["error "] * 2)
        self.assertIn("no schema for 1 resource", result.stderr)
        self.assertIn("does not build: ::error::a ##\\x5berror]b broken", result.stderr)
        self.assertNotIn("##[", result.stdout + result.stderr)
        self.assertNotRegex(result.stderr, r"(?m)^\s*::")

    def test_the_place_survives_the_cut_of_a_long_message(self):
        root = self.tree(simple_root(".", f"{POD}  ? {'é' * 5000}\n  : 1\n"))
        message = self.check(root, "github").stdout.split("::")[2]
        self.assertLess(len(message), 4096)
        self.assertTrue(message.endswith("%0Aat map.yaml:7:5\n"), message)


class Sarif(FormatCase):
    def fingerprints(self, manifest):
        results = self.results(self.tree(simple_root(".", manifest)))
        return [each["partialFingerprints"]["primaryLocationLineHash"] for each in results]

    def test_required_properties(self):
        log = json.loads(self.check(self.tree(simple_root(".", MISTYPED)), "sarif").stdout)
        (rule,) = log["runs"][0]["tool"]["driver"]["rules"]
        self.assertIn("sarif-2.1.0", log["$schema"])
        for name in ("shortDescription", "fullDescription", "help"):
            self.assertTrue(0 < len(rule[name]["text"]) <= 1024)

    def test_a_fingerprint_is_that_of_upload_sarif(self):
        rest = [*map(ord, "hostname:1#\ud83d\ude00\n"), 0xFFFF]
        value = sum(unit * 37 ** (99 - i) for i, unit in enumerate(rest)) % 2**64
        manifest = POD + "  hostname: 1 # \U0001f600\n"
        for text in (manifest, "# moved\n" + manifest, manifest.replace("\n", "\r\n")):
            self.assertEqual(self.fingerprints(text), [f"{value:x}:1"])

    def test_findings_on_one_line_have_different_fingerprints(self):
        self.assertEqual(len(set(self.fingerprints(POD + "  os: {a: 1, b: 2, name: linux}\n"))), 2)

    def test_text_forms_no_link_or_placeholder(self):
        manifest = POD + "  '[a](https://example.com)\\{0}': 1\n  b[0]: 1\n"
        texts = [each["message"]["text"] for each in self.results(self.tree(), "-", stdin=manifest)]
        self.assertIn(r"`\[a\](https://example.com)\\{{0}}`", texts[0])
        self.assertIn("`b[0]`", texts[1])

    def test_no_more_results_than_github_takes(self):
        fields = "".join(f"  unknown{i}: 1\n" for i in range(25_002))
        result = self.check(self.tree(), "sarif", "-", stdin=POD + fields)
        (run,) = json.loads(result.stdout)["runs"]
        self.assertEqual(len(run["results"]), 25_000)
        self.assertIn("leaves out 2", json.dumps(run["invocations"]))
