"""Each folder of src/ includes only itself and the layers above it."""

import re

import support

SOURCE = support.REPOSITORY / "src"

# Folders on one row do not include each other.
ROWS = [
    "util",
    "yaml",
    "schema",
    "resource",
    "config",
    "patch",
    "load",
    "transform generate",
    "plugin",
    "build",
    "repo inspect edit",
    "cli",
]
RANK = {layer: rank for rank, row in enumerate(ROWS) for layer in row.split()}


class Layers(support.TestCase):
    def test_every_folder_is_a_layer(self):
        self.assertEqual({path.name for path in SOURCE.iterdir()} - RANK.keys(), set())

    def test_includes_point_upwards(self):
        wrong = []
        for path in sorted(SOURCE.glob("*/*")):
            layer = path.parent.name
            for other in re.findall(r'^#include "([^/"]+)/', path.read_text(), re.MULTILINE):
                if other != layer and RANK.get(other, len(ROWS)) >= RANK[layer]:
                    wrong.append(f"{path.relative_to(SOURCE)} includes {other}")
        self.assertEqual(wrong, [])
