"""Small versions of the benchmark's workloads build as they do in kustomize."""

import support
from bench import workloads


class Workloads(support.TestCase):
    def test_each_kind_agrees(self):
        for files, root, expected in [
            (workloads.one_resource(), ".", "namespace: dev"),
            (workloads.large_schema(3), ".", "name: build"),
            (workloads.wide_root(40), ".", "serviceAccountName: shop-service-9"),
            (workloads.many_roots(5), "service-0/europe", "replicas: 2"),
            (workloads.patched_overlay(), "dev", "image: example.com/billing:3.1.4"),
        ]:
            with self.subTest(expected):
                self.assertIn(expected, self.agrees(self.tree(files), "build", root).stdout)
