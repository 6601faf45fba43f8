"""Text that strayed into a file gets a message that names it."""

import support


class AccidentsTest(support.TestCase):
    def test_env_files_build_with_a_warning(self):
        for line, cause in (
            ("<<<<<<< HEAD", "conflict marker"),
            ("```", "Markdown"),
            ("{{ end }}", "template"),
            ("B\u00a0=2", "no-break space"),
            ("\ufeffB=2", "byte order mark"),
            ("export B=2", "has a blank"),
        ):
            kustomization = "configMapGenerator: [{name: a, envs: [env]}]"
            root = self.tree({"kustomization.yaml": kustomization, "env": f"A=1\n{line}\n"})
            self.assertRegex(self.succeeds(root, "build").stderr, f"^env:2:1: warning: .*{cause}")

    def test_comments_in_json(self):
        for settings in ("resources: [a]", "patches: [{path: a}]", "openapi: {path: a}"):
            for text, line in (
                ('// note\n{\n  "a": 1,\n  "b": 2\n}\n', 1),
                ('[\n  // note\n  {"a": 1}\n]\n', 2),
            ):
                root = self.tree({"kustomization.yaml": settings, "a": text})
                self.assertRegex(self.fails(root, "build"), f"^a:{line}:.*comment")
