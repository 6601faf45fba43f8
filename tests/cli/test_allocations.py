"""Outside libyaml, the number of heap allocations does not follow the number of nodes."""

import re

import support

COUNTING_KUSTC = support.KUSTC + "-counting"
NODES_PER_VARIABLE = 5

# Arenas grow by a megabyte at a time, and buffers by doubling.
MOST_ALLOCATIONS_PER_NODE = 0.01


def patched_deployment(variables):
    def manifest(value):
        env = "".join(
            f"        - name: VARIABLE_{i}\n          value: {value} {i}\n"
            for i in range(variables)
        )
        return (
            "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: web\n"
            "spec:\n  template:\n    spec:\n      containers:\n"
            f"      - name: web\n        image: web\n        env:\n{env}"
        )

    return {
        "kustomization.yaml": "resources: [web.yaml]\npatches: [{path: patch.yaml}]\n"
        "namePrefix: dev-\nimages: [{name: web, newTag: v2}]\n",
        "web.yaml": manifest("before"),
        "patch.yaml": manifest("after"),
    }


class Allocations(support.TestCase):
    def count(self, variables):
        root = self.tree(patched_deployment(variables))
        result = support.run(COUNTING_KUSTC, "build", cwd=root)
        self.assertEqual(result.stdout.count("value: after"), variables, result.stderr)
        return int(re.search(r"^allocations: (\d+)$", result.stderr, re.MULTILINE)[1])

    def test_a_hundred_times_the_nodes_cost_few_more_allocations(self):
        few, many = self.count(100), self.count(10_000)
        self.assertGreater(few, 0)
        self.assertLess(many - few, 10_000 * NODES_PER_VARIABLE * MOST_ALLOCATIONS_PER_NODE)
