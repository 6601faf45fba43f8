"""kustc diff."""

import base64
import json
import re
import shutil

import programs
import support
from repos import COMPONENT, SHOP, RepositoryCase, config_map, kustomization, simple_root
from servers import ISOLATED, git

FORMATS = ("text", "markdown", "json")
BROKEN = kustomization("missing.yaml")


def generating(field, *literals):
    generator = {field: [{"name": "settings", "literals": literals}]}
    return {"app/kustomization.yaml": kustomization(namespace="shop", **generator)}


def manifests(*objects, **fields):
    return {
        "app/kustomization.yaml": kustomization("all.yaml", **fields),
        "app/all.yaml": "\n---\n".join(map(json.dumps, objects)),
    }


def resource(kind, name="a", version="v1", **fields):
    return {"apiVersion": version, "kind": kind, "metadata": {"name": name}, **fields}


class DiffCase(RepositoryCase):
    def between(self, before, after):
        self.repository(before)
        self.write(after)

    def diff(self, *args, status=1):
        result = self.kustc("diff", "--jobs=3", "HEAD", *args)
        self.assertEqual(result.status, status, result.stderr)
        return result.stdout

    def report(self, *args, status=1):
        report = json.loads(self.diff("--format=json", *args, status=status))
        return {root["root"]: root for root in report["roots"]}

    def statuses(self, *args, status=1):
        return {name: root["status"] for name, root in self.report(*args, status=status).items()}


class Resources(DiffCase):
    def test_a_hashed_map_shows_one_line_and_a_new_name(self):
        self.between(*(generating("configMapGenerator", "A=1", f"B={b}") for b in "xy"))
        old, new = re.findall(r"name: (\S+)", self.diff())
        hunk = (
            '@@ -1,8 +1,8 @@\n apiVersion: v1\n data:\n   A: "1"\n-  B: x\n+  B: "y"\n'
            f" kind: ConfigMap\n metadata:\n-  name: {old}\n+  name: {new}\n   namespace: shop\n"
        )
        lines = f"--- ConfigMap shop/{old}\n+++ ConfigMap shop/{new}\n{hunk}"
        head = git(self.root, "rev-parse", "HEAD")
        self.assertEqual(self.diff(), f"=== app (changed, +2 -2)\n{lines}")
        self.assertEqual(
            self.diff("--format=markdown"),
            f"### 1 root differs from `{head[:12]}`\n\n"
            "<details open><summary><code>app</code>: changed, +2 -2</summary>\n\n"
            f"```diff\n{lines}```\n\n</details>\n",
        )
        changed = {"status": "changed", "apiVersion": "v1", "kind": "ConfigMap"}
        changed |= {"namespace": "shop", "name": new, "previousName": old, "diff": hunk}
        changed |= {"linesAdded": 2, "linesRemoved": 2}
        root = {"root": "app", "status": "changed", "error": None, "previousError": None}
        root |= {"reordered": False, "resources": [changed]}
        self.assertEqual(
            json.loads(self.diff("--format=json")), {"revision": head, "roots": [root]}
        )

    def test_pairing(self):
        self.between(
            manifests(resource("Job", version="batch/v1beta1"), resource("Pod", "p-2222222222")),
            manifests(resource("Job", version="batch/v1"), resource("Pod", "p-4444444444")),
        )
        self.assertEqual(
            [(each["status"], each["name"]) for each in self.report()["app"]["resources"]],
            [("changed", "a"), ("added", "p-4444444444"), ("removed", "p-2222222222")],
        )
        self.assertIn("--- /dev/null\n+++ Pod p-4444444444\n@@ -0,0 +1,4 @@\n", self.diff())

    def test_a_new_order_is_a_difference(self):
        pods, fifo = [resource("Pod", name) for name in "ab"], {"order": "fifo"}
        self.between(manifests(*pods, sortOptions=fifo), manifests(*pods[::-1], sortOptions=fifo))
        self.assertEqual(self.diff(), "=== app (changed, in another order)\n")

    def test_text_stays_in_its_fence_and_off_the_terminal(self):
        name, text = "<b>`a`\n# b", "```\n`````\n</details>\n\u202e\n"
        self.between(SHOP, simple_root(name, config_map("m", text=text)))
        markdown = self.diff("--format=markdown")
        self.assertIn("<code>&#60;b&#62;&#96;a&#96;\\n# b</code>", markdown)
        self.assertEqual(re.findall(r"^`.*", markdown, re.MULTILINE), ["``````diff", "``````"])
        self.assertNotIn("\u202e", self.diff())


class Roots(DiffCase):
    def test_the_same_output_is_no_difference(self):
        self.between(SHOP, {"base/kustomization.yaml": "resources: [map.yaml] # reworded\n"})
        self.assertEqual((self.diff(status=0), self.report(status=0)), ("", {}))
        self.assertIn("No root differs", self.diff("--format=markdown", status=0))

    def test_added_removed_and_repaired(self):
        before = {**SHOP, "mended/kustomization.yaml": BROKEN, **simple_root("part")}
        after = {**simple_root("new/app"), **simple_root("mended")}
        self.between(before, {**after, "part/kustomization.yaml": COMPONENT + "namePrefix: a\n"})
        shutil.rmtree(self.root / "other")
        self.assertEqual(
            self.statuses(),
            {"mended": "repaired", "new/app": "added", "other": "removed", "part": "removed"},
        )
        self.assertIn("missing.yaml", self.report()["mended"]["previousError"])
        self.assertEqual(self.statuses("new"), {"app": "added"})
        self.assertEqual(self.statuses("--exclude=[mop]*"), {"new/app": "added"})

    def test_a_broken_root_is_an_error_that_hides_no_other(self):
        self.between(SHOP, {"dev/kustomization.yaml": BROKEN, "other/map.yaml": config_map("map")})
        self.assertEqual(self.statuses(status=2), {"dev": "broken", "other": "changed"})
        self.assertIn("missing.yaml", self.report(status=2)["dev"]["error"])
        self.assertIn("missing.yaml", self.diff("--format=markdown", status=2))
        self.assertIn("missing.yaml", self.kustc("diff", "HEAD").stderr)

    def test_a_leaf_that_becomes_a_base_is_not_removed(self):
        self.between(SHOP, {"top/kustomization.yaml": kustomization("../other")})
        self.write({"base/map.yaml": config_map("map")})
        self.assertEqual(
            self.statuses("--leaves"), {"dev": "changed", "prod": "changed", "top": "added"}
        )

    def test_the_repository_is_left_alone(self):
        self.between(SHOP, {**SHOP, "base/map.yaml": config_map("map")})

        def state():
            return {path: path.lstat().st_mtime_ns for path in self.root.rglob("*")}

        before = state()
        self.diff()
        self.assertEqual(state(), before)

    def test_bad_usage_exits_2(self):
        self.repository(SHOP)
        for args in ([], ["nope"], ["HEAD", "nope"], ["HEAD", "--format=x"], ["--", "--all"]):
            result = self.kustc("diff", *args)
            self.assertEqual((result.status, result.stdout), (2, ""), args)

    def test_a_schema_named_by_a_flag_is_read_on_each_side(self):
        def crd(scope):
            names = {"group": "example.com", "names": {"kind": "Thing"}, "scope": scope}
            version = {"name": "v1", "schema": {"openAPIV3Schema": {"type": "object"}}}
            spec = {**names, "versions": [version]}
            api = "apiextensions.k8s.io/v1"
            return json.dumps(resource("CustomResourceDefinition", version=api, spec=spec))

        files = manifests(resource("Thing", version="example.com/v1"), namespace="shop")
        self.between({**files, "s.json": crd("Namespaced")}, {"s.json": crd("Cluster")})
        self.assertIn("-  namespace: shop\n", self.diff("--openapi=s.json"))
        self.write({"new.json": crd("Cluster")})
        self.diff("--openapi=new.json", status=0)

    def test_a_plugin_sees_the_files_of_the_revision(self):
        settings = kustomization(generators=[programs.function("exec: {path: ./tool}")])
        files = {"app/kustomization.yaml": settings, "app/tool": programs.shell("cat ../link")}
        files |= {"link": support.Symlink("input"), "input": config_map("map", key="first")}
        self.between(files, {"input": config_map("map", key="second"), "../tmp/": ""})
        temporary = self.root.parent / "tmp"
        result = support.run(
            *(support.KUSTC, "diff", "HEAD", "--enable-alpha-plugins", "--enable-exec"),
            cwd=self.root,
            env={**ISOLATED, "TMPDIR": str(temporary)},
        )
        self.assertIn("-  key: first\n+  key: second\n", result.stdout, result.stderr)
        self.assertEqual(list(temporary.iterdir()), [])


class Secrets(DiffCase):
    def assert_hidden(self, *words, status=1):
        for form in FORMATS:
            result = self.kustc("diff", "HEAD", f"--format={form}")
            self.assertEqual(result.status, status, result.stderr)
            for word in words:
                self.assertNotIn(word, result.stdout + result.stderr)

    def test_masks_show_which_values_changed(self):
        self.between(
            generating("secretGenerator", "same=hunter0", "key=hunter1", "gone=hunter2"),
            generating("secretGenerator", "same=hunter0", "key=hunter3"),
        )
        self.assert_hidden(base64.b64encode(b"hunter").decode())
        self.assertIn(
            "-  gone: '***'\n-  key: '*** (before)'\n+  key: '*** (after)'\n   same: '***'\n",
            self.diff(),
        )
        self.assertIn(base64.b64encode(b"hunter3").decode(), self.diff("--show-secrets"))

    def test_wherever_a_secret_hides(self):
        def hiding(word):
            secret = resource("Secret", stringData={"key": word})
            annotated = resource("Secret", "annotated", data=word)
            annotated["metadata"]["annotations"] = {
                "kubectl.kubernetes.io/last-applied-configuration": word,
                "example.com/copy": json.dumps({"data": {"key": word}}),
                "example.com/owner": "shown",
            }
            as_yaml = f"kind: Secret\ndata:\n  key: {word}\n"
            texts = {"json": json.dumps(secret), "yaml": as_yaml, "quoted": json.dumps(as_yaml)}
            template = resource("Template", objects=[secret])
            return manifests(secret, annotated, template, resource("ConfigMap", data=texts))

        self.between(hiding("hunter1"), hiding("hunter2"))
        self.assert_hidden("hunter")
        self.assertEqual(len(self.report()["app"]["resources"]), 4)
        (self.root / "app").rename(self.root / "moved")
        self.assert_hidden("hunter")
        self.assertIn("owner: shown", self.diff())

    def test_what_is_copied_out_of_a_secret(self):
        def copying(word):
            settings = resource("ConfigMap", "b", data={"whole": "", "part": "a:b", "yaml": "k: v"})
            settings["data"] |= {"second": "", "name": ""}
            settings["metadata"]["annotations"] = {"var": "a $(V)"}
            return manifests(resource("Secret", stringData={"key": word}), settings, **more)

        def copy(name, source, target, **options):
            targets = [{"select": {"name": "b"}, "fieldPaths": [target], "options": options}]
            return {"source": {"name": name, "fieldPath": source}, "targets": targets}

        secret = {"apiVersion": "v1", "kind": "Secret", "name": "a"}
        more = {
            "vars": [{"name": "V", "objref": secret, "fieldref": {"fieldpath": "stringData.key"}}],
            "replacements": [
                copy("a", "stringData.key", "data.whole"),
                copy("a", "stringData.key", "data.part", delimiter=":"),
                copy("a", "metadata.name", "data.part", delimiter=":", index=1),
                copy("a", "stringData.key", "data.yaml.k"),
                copy("b", "data.whole", "data.second"),
                copy("a", "metadata.name", "data.name"),
            ],
        }
        self.between(copying("hunter1"), copying("hunter2"))
        self.assert_hidden("hunter")
        self.assertIn("name: a\n", self.diff().partition("ConfigMap b")[2])

    def test_what_only_mentions_a_secret_is_shown(self):
        text = "kind: SecretStore\ndata: a\n", "kind: Secret\nmetadata: a\n"
        self.between(SHOP, manifests(resource("ConfigMap", data=dict(zip("ab", text)))))
        self.assertNotIn("***", self.diff())

    def test_errors_quote_no_line(self):
        self.between(*(simple_root("app", f"key: [hunter{n}, }}\n") for n in (1, 2)))
        self.assert_hidden("hunter", status=2)
        self.assertIn("hunter1", self.diff("--show-secrets", status=2))
