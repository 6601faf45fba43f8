"""The example that `make demo` renders."""

import support

EXAMPLE = support.REPOSITORY / "testdata/example"


class Example(support.TestCase):
    def test_production_shows_each_of_its_changes_without_a_warning(self):
        result = self.succeeds(EXAMPLE, "build", "overlays/production")
        self.assertEqual(result.stderr, "")
        for line in [
            "namespace: production",
            "replicas: 3",
            "image: example.com/shop:2.4.1",
            "containerPort: 9090",
            "memory: 256Mi",
            "LOG_LEVEL: warning",
        ]:
            self.assertIn(line, result.stdout)
