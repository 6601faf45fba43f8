"""No message shows the value of a Secret or the password of a URL."""

import support

SECRET = "apiVersion: v1\nkind: Secret\nmetadata: {name: login, labels: {a: b}}\nstringData:\n"


class SecretsTest(support.TestCase):
    def refusal(self, kustomization, **files):
        root = self.tree({"kustomization.yaml": kustomization, "secret": SECRET, **files})
        return self.fails(root, "build")

    def hides(self, place, kustomization, **files):
        message = self.refusal(kustomization, **files)
        self.assertIn(place, message)
        self.assertNotIn("hunter2", message)

    def test_a_broken_patch_whose_target_names_no_kind(self):
        patch = "data:\n  password: *hunter2\n"
        kustomization = "resources: [secret]\npatches: [{path: patch, target: {%s}}]"
        for target in ("name: login", "labelSelector: a=b", "kind: S.*"):
            self.hides("patch:2:", kustomization % target, patch=patch)
        self.assertIn("hunter2", self.refusal(kustomization % "name: other", patch=patch))

    def test_a_value_that_a_document_marker_cuts(self):
        secret = f"{SECRET}  file: |\n    a\n---\n    b: hunter2\n"
        self.hides("secret:8:", "resources: [secret]", secret=secret)

    def test_literals_in_the_wrong_place(self):
        self.hides(":1:", "secretsGenerator: [{name: a, literals: [b=hunter2]}]")
        self.hides(":3:", "secretGenerator:\n- name: a\nliterals: [b=hunter2]")
        self.hides(":1:", "secretGenerator: [{name: a, envs: [b=hunter2]}]")

    def test_credentials_in_a_url(self):
        for userinfo in ("me:hunter2", "hunter2", "me:a/hunter2", "hunter2" * 100):
            self.hides(":1:", f"resorces: ['https://{userinfo}@example.com/a']")
        for url in ("ssh://git@example.com/a", "https://example.com/a@b"):
            self.assertIn(url, self.refusal(f"resorces: ['{url}']"))

    def test_explain_masks_a_value_that_reads_as_a_map(self):
        files = {"kustomization.yaml": "resources: [a]", "a": f"{SECRET}  key: {{hunter2}}\n"}
        shown = self.succeeds(self.tree(files), "explain", ".", "Secret/login").stdout
        self.assertIn("key: (secret)", shown)

    def test_explain_masks_a_copied_piece_of_a_value(self):
        source = "{kind: Secret, fieldPath: stringData.key, options: {delimiter: _, index: 1}}"
        target = "{select: {kind: App}, fieldPaths: [spec]}"
        copy = f"{{source: {source}, targets: [{target}]}}"
        files = {
            "kustomization.yaml": f"resources: [a]\nreplacements: [{copy}]",
            "a": f"{SECRET}  key: me_hunter2\n---\nkind: App\nmetadata: {{name: a}}\nspec: b\n",
        }
        shown = self.succeeds(self.tree(files), "explain", ".", "App/a").stdout
        self.assertIn("spec: (secret)", shown)
