"""The --helm-* flags and helm's output are taken as kustomize takes them, oddities included.

tests/peers/test_helm.py holds the same tables against kustomize.
"""

import helm_cases
import programs
import support


class HelmTest(support.TestCase):
    def test_which_settings_each_chart_gets(self):
        for name, (files, flags, expected) in helm_cases.FLAGS.items():
            with self.subTest(name):
                root = self.tree({**files, "bin/helm": programs.fake_helm()})
                self.succeeds(root, *programs.HELM, *flags, env=programs.plugin_env(root))
                self.assertEqual(helm_cases.take_options(root), expected)

    def test_the_second_way_to_read_the_output(self):
        for name, (output, expected) in helm_cases.OUTPUTS.items():
            with self.subTest(name):
                root = self.tree(helm_cases.rendering(output))
                env = programs.plugin_env(root)
                if expected:
                    self.assertIn(expected, self.succeeds(root, *programs.HELM, env=env).stdout)
                else:
                    self.assertIn("output of chart web", self.fails(root, *programs.HELM, env=env))
