"""The workflows of docs/ci.md, and that of a release, pass actionlint."""

import re

import support

ACTION = support.REPOSITORY / "packaging/action"
MANUAL = (support.REPOSITORY / "docs/ci.md").read_text()
WORKFLOWS = re.findall(r"```yaml\n(name: .*?)```", MANUAL, re.DOTALL)


class Workflows(support.TestCase):
    def lint(self, workflow):
        """actionlint checks the inputs only of an action in the same repository."""
        files = {
            ".git/": "",
            ".github/workflows/test.yml": re.sub(r"OWNER/\S+", "./action", workflow),
            "action/action.yml": (ACTION / "action.yml").read_text(),
        }
        return support.run("actionlint", cwd=self.tree(files))

    def test_they_pass(self):
        self.assertEqual(len(WORKFLOWS), 3)
        for workflow in WORKFLOWS:
            result = self.lint(workflow)
            self.assertEqual(result.status, 0, result.stdout + result.stderr)

    def test_the_release_workflow_passes(self):
        result = support.run("actionlint", support.REPOSITORY / "packaging/release/workflow.yml")
        self.assertEqual(result.status, 0, result.stdout + result.stderr)

    def test_an_unknown_input_would_not(self):
        self.assertIn('"remark"', self.lint(WORKFLOWS[1].replace("comment:", "remark:")).stdout)

    def test_the_example_is_that_of_the_manual(self):
        self.assertEqual((ACTION / "example.yml").read_text(), WORKFLOWS[0])
        result = support.run("actionlint", ACTION / "example.yml")
        self.assertEqual(result.status, 0, result.stdout + result.stderr)
