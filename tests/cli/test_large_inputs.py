"""Inputs long enough to need the indexes."""

import json
import unittest
from collections.abc import Iterable

import support

COUNT = 20_000
RBAC = "rbac.authorization.k8s.io/v1"


def resource(kind, name="a", namespace=None, api_version="v1", **fields):
    metadata = {"name": name, **({"namespace": namespace} if namespace else {})}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **fields}


def stream(documents: Iterable) -> str:
    return "\n---\n".join(map(json.dumps, documents))


class LargeInputs(support.TestCase):
    def build(self, resources, files, **settings):
        kustomization = json.dumps({"resources": ["all.yaml"], **settings})
        tree = {"kustomization.yaml": kustomization, "all.yaml": stream(resources), **files}
        return self.succeeds(self.tree(tree), "build").stdout

    def test_ports_with_and_without_a_protocol(self):
        ports = [{"port": n, **({"protocol": "UDP"} if n % 2 else {})} for n in range(COUNT)]
        patch = resource("Service", spec={"ports": [{**port, "name": "x"} for port in ports]})
        output = self.build(
            [resource("Service", spec={"ports": ports})],
            {"patch.yaml": stream([patch])},
            patches=[{"path": "patch.yaml"}],
        )
        self.assertEqual(output.count("- name: x\n"), COUNT)
        self.assertEqual(output.count(" port: "), COUNT)

    def test_json_patch_removes_and_finds_keys_of_a_long_map(self):
        patch = [{"op": "remove", "path": f"/data/k{n}"} for n in range(0, COUNT, 2)]
        patch += [{"op": "test", "path": f"/data/k{n}", "value": n} for n in range(1, COUNT, 2)]
        output = self.build(
            [resource("ConfigMap", data={f"k{n}": n for n in range(COUNT)})],
            {"patch.json": json.dumps(patch)},
            patches=[{"path": "patch.json", "target": {"name": "a"}}],
        )
        self.assertIn("".join(f"  k{n}: {n}\n" for n in range(1, COUNT, 2)), output)

    def test_env_line_beyond_the_limit_of_kustomize(self):
        tree = {
            "kustomization.yaml": "configMapGenerator: [{name: a, envs: [app.env]}]",
            "app.env": f"LONG={'x' * 65536}\nNEXT=kept\n",
        }
        result = self.succeeds(self.tree(tree), "build")
        self.assertIn(f"LONG: {'x' * 65536}\n  NEXT: kept\n", result.stdout)
        self.assertRegex(result.stderr, r"app.env:1:1: warning: .*\[long-env-line\]")

    def test_patches_find_namesakes_by_namespace(self):
        names = [f"n{n}" for n in range(COUNT)]
        patches = [resource("ConfigMap", "a", name, data={"home": name}) for name in names]
        output = self.build(
            [resource("ConfigMap", "a", name) for name in names],
            {"patch.yaml": stream(patches)},
            patches=[{"path": "patch.yaml"}],
        )
        for document in output.split("---\n"):
            self.assertRegex(document, r"(?s)home: (\w+)\n.*namespace: \1\n")

    def test_subjects_find_namesakes_by_namespace(self):
        names = [f"n{n}" for n in range(COUNT)]
        subjects = [{"kind": "ServiceAccount", "name": "a", "namespace": name} for name in names]
        binding = resource("ClusterRoleBinding", api_version=RBAC, subjects=subjects)
        accounts = [resource("ServiceAccount", "a", name) for name in names]
        output = self.build([binding, *accounts], {}, namePrefix="p-")
        subject = "- kind: ServiceAccount\n  name: p-a\n  namespace: {}\n"
        self.assertTrue(output.endswith("".join(map(subject.format, names))))

    def test_components_change_their_own_images_and_those_before_them(self):
        def pod(number):
            containers = [{"name": "a", "image": f"example.com/app-{number}"}]
            return resource("Pod", f"p{number}", spec={"containers": containers})

        count, files = COUNT // 20, {}
        for n in range(1, count):
            images = [
                {"name": f"example.com/app-{n}", "newName": f"mirror/app-{n}"},
                {"name": f"mirror/app-{n - 1}", "newTag": f"v{n}"},
            ]
            component = {"kind": "Component", "resources": ["pod.yaml"], "images": images}
            files[f"c{n}/kustomization.yaml"] = json.dumps(component)
            files[f"c{n}/pod.yaml"] = stream([pod(n)])
        output = self.build([pod(0)], files, components=[f"c{n}" for n in range(1, count)])
        for n in range(1, count - 1):
            self.assertIn(f"image: mirror/app-{n}:v{n + 1}\n", output)

    def test_a_large_file_that_shrinks_after_it_was_read(self):
        function = "exec: {path: ./truncate}"
        config = resource("Truncate")
        config["metadata"]["annotations"] = {"config.kubernetes.io/function": function}
        root = self.tree(
            {
                "kustomization.yaml": "resources: [big.yaml]\ngenerators: [config.yaml]",
                "big.yaml": stream([resource("ConfigMap", data={"a": "x" * (3 << 20)})]),
                "config.yaml": stream([config]),
                "truncate": "#!/bin/sh\ncat >/dev/null\n: >big.yaml\n",
            }
        )
        (root / "truncate").chmod(0o755)
        result = self.succeeds(root, "build", "--enable-alpha-plugins", "--enable-exec")
        self.assertEqual((root / "big.yaml").read_text(), "")
        self.assertEqual(result.stdout.count("x"), 3 << 20)


if __name__ == "__main__":
    unittest.main()
