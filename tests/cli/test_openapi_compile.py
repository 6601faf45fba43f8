"""kustc openapi compile."""

import os
import pty
import subprocess

import support

CONVEYOR = support.REPOSITORY / "testdata/schemas/conveyor.yaml"


def conveyor(hall: str) -> str:
    return f"""\
apiVersion: example.com/v1
kind: Conveyor
metadata: {{name: belt}}
spec:
  stations: [{{hall: {hall}, "on": floor}}]
"""


class CompileTest(support.TestCase):
    def test_a_compiled_file_builds_like_its_source(self):
        root = self.tree(
            {
                "kustomization.yaml": "namespace: shop\nresources: [a.yaml]\n"
                "patches: [{path: b.yaml}]\n",
                "a.yaml": conveyor("east"),
                "b.yaml": conveyor("west"),
            }
        )
        self.succeeds(root, "openapi", "compile", CONVEYOR, "-o", "out.pb")
        output = self.succeeds(root, "build", "--openapi", "out.pb").stdout
        self.assertEqual(output, self.succeeds(root, "build", "--openapi", CONVEYOR).stdout)
        self.assertEqual(output.count("hall:"), 2)
        self.assertNotIn("shop", output)

    def test_order_and_format_do_not_show(self):
        root = self.tree(
            {
                "both.json": '{"definitions": {"b": {"properties": {"y": {}, "x": {}}}, "a": {}}}',
                "parts/1.yaml": "definitions: {a: {description: dropped}}",
                "parts/2.yml": "definitions: {b: {properties: {x: {}, y: {}}}}",
                "parts/README.md": "Not a schema.",
            }
        )
        outputs = {
            self.succeeds(root, "openapi", "compile", *paths).stdout
            for paths in (["both.json"], ["parts"], ["parts/2.yml", "both.json"])
        }
        self.assertEqual(len(outputs), 1)

    def test_the_built_in_schemas_are_in_compiled_form(self):
        folder = support.REPOSITORY / "schema"
        for name in ("v1.21.2.pb", "v1.34.3.pb"):
            output = self.succeeds(folder, "openapi", "compile", name).stdout
            self.assertTrue(support.encode(output) == (folder / name).read_bytes(), name)

    def test_a_failure_leaves_the_output_alone(self):
        root = self.tree({"cut.json": '{"definitions": {"a": {', "out.pb": "old"})
        for bad in ("cut.json", "missing.json"):
            message = self.fails(root, "openapi", "compile", CONVEYOR, bad, "-o", "out.pb")
            self.assertIn(bad, message)
        self.assertEqual((root / "out.pb").read_text(), "old")

    def test_protobuf_is_not_written_to_a_terminal(self):
        controller, terminal = pty.openpty()
        self.addCleanup(os.close, controller)
        self.addCleanup(os.close, terminal)
        done = subprocess.run(
            [support.KUSTC, "openapi", "compile", CONVEYOR],
            stdout=terminal,
            stderr=subprocess.PIPE,
            text=True,
            timeout=support.HANG_SECONDS,
        )
        self.assertEqual(done.returncode, 1)
        self.assertIn("terminal", done.stderr)
