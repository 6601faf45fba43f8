"""Exec plugins and KRM functions get the same input as from kustomize, with the same result."""

import programs
import support
from programs import CONFIG, EXEC, PLUGIN, PLUGINS, function, prints, recorder, shell

RESOURCES = f"""
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web  # a comment
  labels: {{version: "1", on: "yes"}}
  annotations: {{count: 0x10, z: last, config.kubernetes.io/path: web.yaml}}
spec:
  replicas: 0o3
  date: 2024-01-05
  empty: [{{}}, [], "", null, 1.0, 1e7, 12345678901234567890]
  long: {"word " * 30}end
  quoted: "{"a: b " * 30}"
  odd: ["\\ttab", "é 😀", "two\\nlines\\n", " padded\\n", "1:30", "<<", "0o+7"]
  template:
    spec:
      containers:
      - name: web
        args: [$(PEER)]
        envFrom: [{{configMapRef: {{name: settings}}}}]
---
apiVersion: v1
kind: Service
metadata: {{name: peer, namespace: "123"}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {{name: "yes", annotations: {{}}}}
"""
BASE = """
resources: [resources.yaml]
namePrefix: dev-
configMapGenerator: [{name: settings, literals: [a=1]}]
vars: [{name: PEER, objref: {apiVersion: v1, kind: Service, name: peer}}]
"""
TRANSFORMS = {
    "kustomization.yaml": f"{BASE}transformers: [tool.yaml]",
    "resources.yaml": RESOURCES,
}
GENERATES = {**TRANSFORMS, "kustomization.yaml": f"{BASE}generators: [tool.yaml]"}
LOCAL = function("exec: {path: ./tool}")
MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: extra\n"
ITEM = "{apiVersion: v1, kind: ConfigMap, metadata: {name: extra}}"


def asking(name, kind="ConfigMap", **options):
    annotations = "".join(
        f"    kustomize.config.k8s.io/{key.replace('_', '-')}: {value}\n"
        for key, value in options.items()
    )
    metadata = f"metadata:\n  name: {name}\n  annotations:\n{annotations}"
    return f"apiVersion: v1\nkind: {kind}\n{metadata}data:\n  b: two\n"


class Comparison(support.TestCase):
    def compare(self, files, *args, status=0, env=None):
        """Also compares what recorders saw, and returns that."""
        root = self.tree(files)
        result = self.agrees(root, *args, env={**programs.plugin_env(root), **(env or {})})
        self.assertEqual(result.status, status, result.stderr)
        runs = programs.take_runs(root)
        for run in runs:
            run["args"] = ["CONFIG" if "kust-plugin-config" in arg else arg for arg in run["args"]]
        half = len(runs) // 2
        self.assertEqual(runs[half:], runs[:half])
        return runs[:half]


class ExecPlugins(Comparison):
    def test_a_transformer_sees_the_same(self):
        config = CONFIG + "argsOneLiner: a 'b c' \"d\\\"e\" f\\ g '' h#i j\nargsFromFile: args\n"
        files = {**TRANSFORMS, "tool.yaml": config, "args": "  k l \n\n-m\n", PLUGIN: recorder()}
        (run,) = self.compare(files, *PLUGINS)
        self.assertEqual(run["args"], ["CONFIG", "a", "b c", 'd"e', "f g", "h", "k l ", "-m"])

    def test_a_configuration_from_a_kustomization_has_its_history_and_origin(self):
        files = {
            "kustomization.yaml": "generators: [tools]\n"
            "buildMetadata: [originAnnotations, transformerAnnotations]",
            "tools/kustomization.yaml": "resources: [tool.yaml]\nnameSuffix: -b\nnamespace: x",
            "tools/tool.yaml": CONFIG,
            PLUGIN: recorder(f"print({MAP!r})"),
        }
        self.assertEqual(len(self.compare(files, *PLUGINS)), 1)

    def test_a_long_configuration_is_only_in_the_file(self):
        files = {**GENERATES, "tool.yaml": f"{CONFIG}text: {'x' * 140000}", PLUGIN: recorder()}
        (run,) = self.compare(files, *PLUGINS)
        self.assertNotIn("KUSTOMIZE_PLUGIN_CONFIG_STRING", run["env"])

    def test_homes(self):
        homes = ["xdg/kustomize/plugin", ".config/kustomize/plugin", "kustomize/plugin"]
        for first in range(len(homes)):
            plugins = {
                PLUGIN.replace("plugins", home): prints(MAP.replace("extra", f"from-{number}"))
                for number, home in enumerate(homes[first:], first)
            }
            root = self.tree({**GENERATES, "tool.yaml": CONFIG, **plugins})
            env = {**programs.plugin_env(root), "HOME": root, "XDG_CONFIG_HOME": root / "xdg"}
            self.assertIn(f"from-{first}", self.agrees(root, *PLUGINS, env=env).stdout)


class BothKinds(Comparison):
    def compare_both(self, files, program, status=0):
        for config in (CONFIG, LOCAL):
            with self.subTest(program=program.text, function=config == LOCAL):
                tools = {"tool.yaml": config, PLUGIN: program, "tool": program}
                self.compare({**files, **tools}, *EXEC, "--reorder=none", status=status)

    def test_changes(self):
        for edit in (
            "s/replicas: 3/replicas: 0x4/",
            "s/^\\( *name: \\)dev-web/\\1renamed/",
            "s/^\\( *name: \\)dev-settings/\\1renamed/",
            "s/^\\( *name: \\)dev-peer/\\1renamed/",
            "s/previousNames: settings/previousNames: other/",
            "/needsHashSuffix/d",
            "s/z: last/z: 1.0/",
            "s/replicas: 3/flow: {a: , b: 2024-01-05T01:02:03.0Z}/",
            "s/^\\( *\\)replicas: 3/\\1folded: >\\n\\1  a\\n\\1    b\\n\\1  c/",
            "s/^\\( *\\)replicas: 3/\\1new:\\n\\1  folded: >\\n\\1    a\\n\\1      b\\n\\1    c/",
        ):
            self.compare_both(TRANSFORMS, shell(f"sed '{edit}'"))

    def test_replies(self):
        plain = {**TRANSFORMS, "kustomization.yaml": "resources: [resources.yaml]\n"}
        plain["kustomization.yaml"] += "transformers: [tool.yaml]"
        peer = "apiVersion: v1\nkind: Service\nmetadata: {name: peer, namespace: '123'}\n"
        for reply in (
            "",
            f"{MAP}---\n{peer}",
            f"kind: List\nitems: [{ITEM}]\n",
            f"kind: ResourceList\nitems: [{ITEM}]\nresults: [{{severity: error, message: no}}]\n",
            "kind: ResourceList\nfunctionConfig: {}\n",
            '{"kind": "ResourceList", "items": [{"kind": "A", "metadata": {"name": "b"}}]}\n',
        ):
            self.compare_both(plain, prints(reply))
        for reply in (f"{MAP}---\n{MAP}", "kind: A\n", "a: [\n", "words\n"):
            self.compare_both(plain, prints(reply), status=1)

    def test_validators(self):
        """kustomize compares even line numbers, so they pass only on a plugin's own output."""
        kustomization = "resources: [map.yaml]\ntransformers: [tool.yaml]\nvalidators: [tool.yaml]"
        files = {"kustomization.yaml": kustomization, "map.yaml": f"{MAP}data:\n  a: one\n"}
        files["kustomization.yaml"] += "\nnamePrefix: dev-"
        self.compare_both(files, shell("sed s/one/two/"))
        self.compare_both(files, shell("sed s/one/one-more/"), status=1)

    def test_validators_pass_by_printing_none_of_the_resources(self):
        kustomization = "resources: [map.yaml]\nvalidators: [tool.yaml]\nnamePrefix: dev-"
        files = {"kustomization.yaml": kustomization, "map.yaml": MAP}
        self.compare_both(files, prints(""))
        self.compare_both(files, prints(asking("extra")))
        self.compare_both(files, shell("cat"), status=1)
        self.compare_both(files, shell("exit 1"), status=1)

    def test_generator_options(self):
        for reply in (
            asking("extra", needs_hash="true"),
            asking("extra", "Secret", needs_hash="'T'", behavior="create"),
            asking("extra", needs_hash="0", behavior="other"),
            asking("settings", needs_hash="true", behavior="merge"),
            asking("settings", behavior="replace"),
        ):
            self.compare_both(GENERATES, prints(reply))
        for reply in (
            asking("extra", needs_hash="yes"),
            asking("extra", behavior="merge"),
            asking("settings", behavior="create"),
        ):
            self.compare_both(GENERATES, prints(reply), status=1)


class HashesOfOtherKinds(support.TestCase):
    sealed = """---
apiVersion: example.com/v1
kind: Sealed
metadata:
  annotations: {z: 1, kustomize.config.k8s.io/needs-hash: "true", a: "two\\nlines"}
  name: 'first'
  labels:
    team: "a"
spec:
  é: [1, 2.5, {}, [], ~, true, 2024-01-05, "<a>", a&b]
  blank:
  items:
  - text: |
      block
    folded: >
      text
---

{"kind": "Sealed", "metadata": {"name": "second", "namespace": "old",
  "annotations": {"kustomize.config.k8s.io/needs-hash": "true"}}}
"""

    def test_after_later_steps(self):
        labels = "labels: [{pairs: {team: b, tier: '1'}}]"
        patch = "patches: [{patch: '{kind: A, metadata: {name: a}, b: 1}', target: {}}]"
        for base, overlay in (
            ("", ""),
            ("namePrefix: a-\nnameSuffix: -z", f"namespace: shop\n{labels}"),
            (f"nameSuffix: -z\n{labels}", "namePrefix: a-\nnamespace: shop"),
            ("commonAnnotations: {a: b}", patch),
            ("namespace: shop\nnameSuffix: -y", "namePrefix: a-\nnameSuffix: -z"),
        ):
            for config in (CONFIG, LOCAL):
                with self.subTest(base=base, overlay=overlay, function=config == LOCAL):
                    files = {
                        "kustomization.yaml": f"resources: [base]\n{overlay}",
                        "base/kustomization.yaml": f"generators: [tool.yaml]\n{base}",
                        "base/tool.yaml": config,
                        "base/tool": prints(self.sealed),
                        PLUGIN: prints(self.sealed),
                    }
                    root = self.tree(files)
                    result = self.agrees(root, *EXEC, env=programs.plugin_env(root))
                    self.assertRegex(result.stdout, r"first(-.)*-\w{10}\n")


class Functions(Comparison):
    def test_an_exec_function_sees_the_same(self):
        spec = "exec: {path: ./tool, args: [a b, 1], envs: [TOOL_A=1, TOOL_B=1, TOOL_C=1=2]}"
        for files in (TRANSFORMS, GENERATES, {"kustomization.yaml": "transformers: [tool.yaml]"}):
            files = {**files, "tool.yaml": function(spec) + "spec: {n: 1.50}", "tool": recorder()}
            (run,) = self.compare(files, *EXEC, "-e", "TOOL_B=2", "--env", "TOOL_D")
            self.assertEqual(run["env"], {"TOOL_A": "1", "TOOL_B": "2"})

    def test_later_plugins_see_the_paths_that_a_function_leaves(self):
        mover = function("exec: {path: ./move}", "first")
        configs = [mover, LOCAL, CONFIG.replace("name: tool", "name: last")]
        files = {
            **TRANSFORMS,
            "tool.yaml": "---\n".join(configs),
            "move": shell("sed '/ config.kubernetes.io.path/s/web.yaml/moved.yaml/'"),
            "tool": recorder(),
            PLUGIN: recorder(),
        }
        self.assertIn("moved.yaml", self.compare(files, *EXEC)[1]["stdin"])

    def test_an_exec_function_is_passed_over_without_its_flag(self):
        for files in (TRANSFORMS, GENERATES):
            files = {**files, "tool.yaml": LOCAL, "tool": recorder()}
            self.assertEqual(self.compare(files, *PLUGINS), [])

    def test_the_docker_command_line(self):
        full = """
container:
  image: example.invalid/tool:v1
  network: true
  envs: [B=1, A=x=y, A1=2, HOME, LOG_TO_STDERR=false, C=kept]
  mounts:
  - {type: bind, src: data/../in, dst: /in}
  - {type: tmpfs, dst: /tmp, rw: yes}
"""
        flags = "--network --network-name=n --as-current-user -e B=2 -e USER -e HOME".split()
        flags += ["--env=STRUCTURED_RESULTS=no", "--mount=type=bind,source=/a,target=/b,rw=true,x"]
        flags += ["--mount=type=volume,src=c,dst=/d"]
        for config, more in (
            (function(full), flags),
            (function("container: {image: tool}\nexec: {path: ./absent}"), ["--network"]),
            (function("container: {image: tool}").replace("kubernetes", "k8s"), []),
            (CONFIG + "  configFn: {container: {image: tool}}\n", []),
            (CONFIG + "  annotations: {config.kubernetes.io/container: tool}\n", []),
        ):
            with self.subTest(config):
                files = {**TRANSFORMS, "tool.yaml": config, "bin/docker": recorder()}
                (run,) = self.compare(files, *PLUGINS, *more)
                self.assertEqual(run["args"][0], "run")

    def test_refusals(self):
        for spec in (
            "container: {image: tool, network: true}",
            "container: {image: tool, mounts: [{src: /etc}]}",
            "container: {image: tool, mounts: [{src: a/../..}]}",
            "starlark: {path: tool.star}",
        ):
            files = {**TRANSFORMS, "tool.yaml": function(spec), "bin/docker": recorder()}
            self.assertEqual(self.compare(files, *EXEC, status=1), [])
