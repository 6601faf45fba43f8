"""`kustc flux build kustomization`, where it differs from flux. tests/peers compares the bytes."""

import re

import support

BUILD = "flux build ks app --path app --kustomization-file ks.yaml --dry-run".split()
RECURSIVE = [*BUILD, "-r", "--local-sources", "GitRepository/flux-system/here=."]


def kustomization(name, spec=""):
    """The first line of `spec` is line 7."""
    return f"""\
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {{name: {name}, namespace: flux-system}}
spec:
  path: ./{name}
  sourceRef: {{kind: GitRepository, name: here}}
{spec}"""


def config_map(name, rest=""):
    """The first line of `rest` is line 4."""
    return f"apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: {name}}}\n{rest}"


def names(result):
    return re.findall(r"^  name: (\S+)", result.stdout, re.MULTILINE)


class Build(support.TestCase):
    def test_the_tree_is_left_alone(self):
        root = self.tree({"ks.yaml": kustomization("app"), "app/a.yaml": config_map("a")})
        before = support.read_tree(root), (root / "app").stat().st_mtime_ns
        self.assertEqual(names(self.succeeds(root, *BUILD)), ["a"])
        self.assertEqual((support.read_tree(root), (root / "app").stat().st_mtime_ns), before)

    def test_errors_name_their_line(self):
        variables = "  postBuild: {substitute: {X: 'a: b'}}\n"
        for spec, data, place in [
            ("  components: [../gone]\n", "", "ks.yaml:7:16: error: `../gone` does not exist"),
            ("  interval: 5 min\n", "", "ks.yaml:7:13: error: expected a duration"),
            ("  components: [/etc]\n", "", "ks.yaml:7:16: error: a component"),
            ("  postBuild: {substitute: {a-b: c}}\n", "", "ks.yaml:7:28: error: `a-b` cannot"),
            (variables, "data:\n  a: |\n    b\n    ${c.d}\n", "app/a.yaml:7:5: error: Flux does"),
            (variables, "data:\n  a: '${X}'\n", "app/a.yaml:5:6: error: after substitution"),
            (variables, "data:\n  a: ${Y}\n", "app/a.yaml:5:6: error: the variable `Y` is not"),
        ]:
            with self.subTest(place):
                files = {"ks.yaml": kustomization("app", spec), "app/a.yaml": config_map("a", data)}
                self.assertIn(place, self.fails(self.tree(files), *BUILD, "--strict-substitute"))

    def test_the_file_is_read_up_to_the_kustomization(self):
        other, wanted, broken = kustomization("other"), kustomization("app"), "a: [\n"
        for text in [f"{wanted}---\n{broken}", f"{other}---\n{wanted}".replace("\n", "\r")]:
            root = self.tree({"ks.yaml": text, "app/a.yaml": config_map("a")})
            self.assertEqual(names(self.succeeds(root, *BUILD)), ["a"])
        root = self.tree({"ks.yaml": f"{other}---\na: b: c\n---\n{wanted}", "app/": ""})
        self.assertIn("ks.yaml:8:", self.fails(root, *BUILD))

    def test_another_namespace_is_suggested(self):
        root = self.tree({"ks.yaml": kustomization("app"), "app/": ""})
        self.assertIn("--namespace flux-system", self.fails(root, *BUILD, "-n", "other"))
        self.assertIn("other", self.fails(root, *BUILD, env={"FLUX_SYSTEM_NAMESPACE": "other"}))

    def test_it_does_not_pretend_to_ask_a_cluster(self):
        self.assertIn("--dry-run is needed", self.fails(self.tree(), *BUILD[:-1]))

    def test_an_ignore_file_that_flux_misreads_gets_a_warning(self):
        files = {"ks.yaml": kustomization("app"), "app/a.yaml": config_map("a")}
        for encoding, rule in [("utf-8-sig", "byte-order-mark"), ("utf-16", "utf16")]:
            root = self.tree({**files, "app/.sourceignore": "a.yaml\n".encode(encoding)})
            result = self.succeeds(root, *BUILD)
            self.assertEqual(names(result), ["a"])
            self.assertRegex(result.stderr, rf"app/.sourceignore:1:1: warning: .*\[{rule}\]")


class Recursion(support.TestCase):
    def family(self, count):
        files = {"ks.yaml": kustomization("app"), "app/self.yaml": kustomization("app")}
        for i in range(10, 10 + count):
            files[f"app/c{i}.yaml"] = kustomization(f"c{i}")
            files[f"c{i}/a.yaml"] = config_map(f"m{i}")
        return files

    def test_threads_keep_the_order(self):
        numbers = range(10, 50)
        expected = [*(f"c{i}" for i in numbers), "app", *(f"m{i}" for i in numbers)]
        result = self.succeeds(self.tree(self.family(40)), *RECURSIVE, "-j4")
        self.assertEqual(names(result), expected)

    def test_a_failing_child_leaves_no_output(self):
        files = self.family(3)
        del files["c12/a.yaml"]
        message = self.fails(self.tree(files), *RECURSIVE)
        self.assertIn("app/c12.yaml:5:9: error: `c12` does not exist", message)

    def test_a_source_without_a_folder_is_named(self):
        message = self.fails(self.tree(self.family(1)), *BUILD, "-r")
        self.assertIn("--local-sources GitRepository/flux-system/here=FOLDER", message)

    def test_a_cycle_is_refused(self):
        files = {"ks.yaml": kustomization("app"), "app/b.yaml": kustomization("b")}
        message = self.fails(self.tree({**files, "b/a.yaml": kustomization("app")}), *RECURSIVE)
        self.assertIn("flux-system/b -> flux-system/app -> flux-system/b", message)

    def test_a_chain_that_grows_without_end_is_refused(self):
        spec = "  postBuild: {substitute: {V: '${V}x'}}\n"
        files = {"ks.yaml": kustomization("app", spec), "app/b.yaml": kustomization("b", spec)}
        files["b/a.yaml"] = kustomization("app", spec)
        self.assertIn("deeper than the limit", self.fails(self.tree(files), *RECURSIVE))
