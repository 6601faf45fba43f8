"""One large root gives the same output and messages on any number of threads."""

import support

APP = """\
apiVersion: apps/v1
kind: Deployment
metadata: {{name: app{n}}}
spec:
  template:
    spec:
      containers: [{{name: main, envFrom: [{{configMapRef: {{name: app{n}}}}}]}}]
---
apiVersion: v1
kind: ConfigMap
metadata: {{name: app{n}}}
"""
ROOT = """\
resources: [{files}]
namePrefix: eu-
labels: [{{pairs: {{team: shop}}, includeSelectors: true}}]
patches:
- target: {{kind: Deployment}}
  patch: '[{{"op": "add", "path": "/spec/template/spec/containers/0/image", "value": "x"}}]'
"""
APPS = {f"app{n}.yaml": APP.format(n=n) for n in range(400)}
TREE = {**APPS, "kustomization.yaml": ROOT.format(files=", ".join(APPS))}


class ThreadsTest(support.TestCase):
    def test_output_is_the_same(self):
        root = self.tree(TREE)
        alone = self.succeeds(root, "build", "--jobs", "1").stdout
        self.assertEqual(alone.count("name: eu-app399\n"), 3)
        self.assertEqual(self.succeeds(root, "build", "--jobs", "4").stdout, alone)

    def test_the_first_failure_in_order_is_reported(self):
        bare = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {{name: bare{n}}}\n"
        root = self.tree(TREE | {f"app{n}.yaml": bare.format(n=n) for n in (120, 380)})
        alone = self.fails(root, "build", "--jobs", "1")
        self.assertIn("app120.yaml", alone)
        self.assertEqual(self.fails(root, "build", "--jobs", "4"), alone)
