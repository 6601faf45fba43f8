"""The command line as other programs drive it, and the texts made from its tables."""

import json
import os
import shlex
import shutil
import stat
import subprocess
import unittest

import support

APP = {
    "kustomization.yaml": "resources:\n- app.yaml\n",
    "app.yaml": """\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  template:
    spec:
      containers:
      - {name: main, image: "controller:latest"}
""",
}


class Callers(support.TestCase):
    def test_argo_cd(self) -> None:
        root = self.tree(APP)
        self.assertRegex(self.succeeds(root, "version", "--short").stdout, r"^v5\.8\.1\+kustc\.")
        for line in (
            "edit set nameprefix -- pr-",
            "edit set namesuffix -- -v2",
            "edit set image controller=example.com/web:2",
            "edit set replicas web=3",
            "edit add label --force --without-selector team:shop",
            "edit add annotation --force note:hello",
            "edit set namespace -- staging",
        ):
            self.succeeds(root, *line.split())
        output = self.succeeds(root, "build", root, "--helm-kube-version", "1.30").stdout
        for expected in ("name: pr-web-v2", "image: example.com/web:2", "replicas: 3",
                         "team: shop", "note: hello", "namespace: staging"):
            self.assertIn(expected, output)
        self.assertNotIn("selector", output)

    def test_helmfile(self) -> None:
        root = self.tree({"app.yaml": APP["app.yaml"],
                          "chart/kustomization.yaml": "resources: [../app.yaml]\n"})
        self.succeeds(root, "-o", "all.yaml", "build", "--load-restrictor=LoadRestrictionsNone",
                      "chart")
        self.assertIn("name: web", (root / "all.yaml").read_text())

    def test_kubebuilder_through_a_link(self) -> None:
        root = self.tree({**APP, "bin/kustomize": support.Symlink(support.KUSTC)})
        link = root / "bin/kustomize"
        support.run(link, "edit", "set", "image", "controller=example.com/op:v1", cwd=root)
        self.assertIn("image: example.com/op:v1", support.run(link, "build", cwd=root).stdout)


class Frame(support.TestCase):
    def test_version_documents(self) -> None:
        root = self.tree()
        version = self.succeeds(root, "version").stdout.strip()
        self.assertEqual(self.succeeds(root, "--version").stdout.strip(), version)
        document = json.loads(self.succeeds(root, "version", "-o", "json").stdout)
        self.assertEqual(document["version"], version)
        self.assertIn(f"version: {version}\n", self.succeeds(root, "version", "-oyaml").stdout)

    def test_help(self) -> None:
        root = self.tree()
        text = self.succeeds(root, "help", "edit", "add", "label").stdout
        self.assertIn("--without-selector", text)
        self.assertEqual(self.succeeds(root, "edit", "-h", "add", "label").stdout, text)
        self.assertIn("localize", self.succeeds(root).stdout)

    def test_mistakes(self) -> None:
        root = self.tree()
        self.assertIn("`image`", self.fails(root, "edit", "set", "imag", "a:b"))
        self.assertIn("--autodetect", self.fails(root, "create", "--autodetcet"))
        self.assertIn("not supported", self.fails(root, "cfg", "tree", "--all"))
        self.assertIn("not supported", self.fails(root, "fn", "run"))

    def test_closed_pipe_is_a_failure_not_a_signal(self) -> None:
        reader, writer = os.pipe()
        os.close(reader)
        done = subprocess.run([support.KUSTC, "version"], stdout=writer, stderr=subprocess.PIPE)
        os.close(writer)
        self.assertEqual(done.returncode, 1)

    def test_manual_page(self) -> None:
        page = self.succeeds(self.tree(), "man").stdout
        self.assertTrue(page.startswith(".TH KUSTC 1"))
        self.assertIn(r"\-\-from\-literal", page)


class Completion(support.TestCase):
    def script(self, shell: str) -> str:
        return self.succeeds(self.tree(), "completion", shell).stdout

    def bash_offers(self, *words: str) -> list[str]:
        line = (f"COMP_WORDS=(kustc {shlex.join(words)}); COMP_CWORD={len(words)}; _kustc; "
                'echo "${COMPREPLY[@]}"')
        return support.run("bash", stdin=self.script("bash") + line).stdout.split()

    @unittest.skipUnless(shutil.which("bash"), "needs bash")
    def test_bash(self) -> None:
        self.assertEqual(self.bash_offers("edit", "set", "names"), ["namespace", "namesuffix"])
        self.assertEqual(self.bash_offers("init", "--auto"), ["--autodetect"])
        self.assertEqual(self.bash_offers("version", "-o", ""), ["json", "yaml"])
        self.assertEqual(self.bash_offers("version", "--output", "=", "j"), ["json"])
        self.assertEqual(self.bash_offers("edit", "add", "resource", ""), [])

    def test_a_link_named_kustomize_completes_that_name(self) -> None:
        root = self.tree({name: support.Symlink(support.KUSTC) for name in ("kustomize", "other")})
        for link, name in [("kustomize", "kustomize"), ("other", "kustc")]:
            script = support.run(root / link, "completion", "fish").stdout
            self.assertIn(f"complete -c {name} ", script)

    @unittest.skipUnless(shutil.which("fish"), "needs fish")
    def test_fish(self) -> None:
        line = "complete -C 'kustc edit set im'; complete -C 'kustc version -o j'"
        output = support.run("fish", "--no-config", stdin=self.script("fish") + line).stdout
        self.assertEqual([row.split("\t")[0] for row in output.splitlines()], ["image", "json"])

    @unittest.skipUnless(shutil.which("zsh"), "needs zsh")
    def test_zsh(self) -> None:
        stand_ins = "compdef() {}; compset() { false }; _describe() { print -l ${(P)2} }\n"
        line = "words=(kustc edit ''); CURRENT=3; _kustc"
        output = support.run("zsh", "-f", stdin=stand_ins + self.script("zsh") + line).stdout
        self.assertIn("set:Set a field\n", output)


class SafeWrites(support.TestCase):
    def test_a_failed_write_keeps_the_file(self) -> None:
        root = self.tree(APP)
        result = support.run("sh", "-c", 'ulimit -f 0; exec "$0" edit set namespace shop',
                             support.KUSTC, cwd=root)
        self.assertEqual(result.status, 1, result.stderr)
        self.assertEqual(support.read_tree(root), APP)

    def test_links_and_modes_survive(self) -> None:
        root = self.tree({"real.yaml": "namespace: old\n",
                          "app/kustomization.yaml": support.Symlink("../real.yaml")})
        (root / "real.yaml").chmod(0o640)
        self.succeeds(root / "app", "edit", "set", "namespace", "new")
        self.assertTrue((root / "app/kustomization.yaml").is_symlink())
        self.assertIn("namespace: new", (root / "real.yaml").read_text())
        self.assertEqual(stat.S_IMODE((root / "real.yaml").stat().st_mode), 0o640)

    def test_refusals_change_nothing(self) -> None:
        files = {
            "app/kustomization.yaml": "resources: [map.yaml, absent.yaml]\n"
            "vars: [{name: A, objref: {name: m}}, {name: B, objref: {name: m}}]\n",
            "app/map.yaml": "{kind: ConfigMap, metadata: {name: m}, data: {a: $(A), b: x$(B)y}}",
        }
        root = self.tree(files)
        self.assertIn("not delimited", self.fails(root / "app", "edit", "fix", "--vars"))
        self.assertIn("absent.yaml", self.fails(root, "localize", "app", "out"))
        self.assertIn("KEY:VALUE", self.fails(root, "create", "--labels", ":v"))
        self.assertEqual(support.read_tree(root), files)
        self.assertFalse((root / "out").exists())

    def test_a_secret_is_never_quoted(self) -> None:
        root = self.tree({"kustomization.yaml": "secretGenerator:\n- literals: [918273]\n"})
        self.assertNotIn("918273", self.fails(root, "build"))
        root = self.tree(APP)
        self.assertNotIn("hunter2",
                         self.fails(root, "edit", "add", "secret", "s", "--from-literal=hunter2"))

    def test_localize_verifies_a_deep_target(self) -> None:
        root = self.tree({f"repo/apps/web/{name}": text for name, text in APP.items()})
        self.succeeds(root, "localize", "repo/apps/web", "out", "--scope", "repo")
        self.assertEqual(support.read_tree(root / "out"), support.read_tree(root / "repo"))
