"""What `edit` does to the lines that it has no need to change."""

import shlex

import support

HEADER = "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n"
MARKER = '# {"$imagepolicy": "flux-system:web:tag"}'
IMAGES = f'images:\n- name: web\n  newTag: "1.0" {MARKER}\n'

# Each case is a command, the file before it and the file after.
CASES = {
    "a value keeps its quotes and its comment": (
        "set image web:v2",
        IMAGES,
        IMAGES.replace("1.0", "v2"),
    ),
    "a plain value gets quotes only if it needs them": (
        "set label a:yes b:c",
        "commonLabels:\n    b:   x  # one\n    a: z\n",
        'commonLabels:\n    b:   c  # one\n    a: "yes"\n',
    ),
    "a sorted list stays sorted": (
        "set image b:1a",
        "images:\n  - name: a\n    # newTag: old\n  # about c\n  - name: c\n",
        "images:\n  - name: a\n    # newTag: old\n  - name: b\n    newTag: 1a\n"
        "  # about c\n  - name: c\n",
    ),
    "another order stays": (
        "set replicas a=2 b=3",
        "replicas:\n- {name: z, count: 1}\n- {name: a, count: 1}\n",
        "replicas:\n- {name: z, count: 1}\n- {name: a, count: 2}\n- {name: b, count: 3}\n",
    ),
    "images whose order shows in a build are sorted": (
        "set image c:v1",
        "images:\n- {name: b, newName: a}\n- {name: a, newTag: x}\n",
        "images:\n- {name: a, newTag: x}\n- {name: b, newName: a}\n- {name: c, newTag: v1}\n",
    ),
    "the dash passes to the next key": (
        "set image web@sha256:1",
        "images:\n-   newTag: a\n    name: web\n",
        "images:\n-   name: web\n    digest: sha256:1\n",
    ),
    "a comment on a line of its own outlives its entry": (
        "remove resource a b",
        "resources:\n# about a\n- a\n- b\nnamespace: x\n",
        "# about a\nnamespace: x\n",
    ),
    "a comment does not fall into a string": (
        "remove patch --path b",
        "patches:\n- patch: |+\n    a\n- path: b\n    # note\n\nnamespace: x\n",
        "patches:\n- patch: |+\n    a\n  # note\n\nnamespace: x\n",
    ),
    "a string that ends the file gains no line feed": (
        "set namespace x",
        "patches:\n- patch: |\n    a",
        "patches:\n- patch: |-\n    a\nnamespace: x",
    ),
    "a block scalar can be replaced": (
        "set namespace b",
        "namespace: >- # note\n  a\nnamePrefix: c\n",
        "namespace: b # note\nnamePrefix: c\n",
    ),
    "an empty list becomes a block": (
        "add resource --no-verify a",
        "resources: [] # none yet\n",
        "resources: # none yet\n- a\n",
    ),
    "a flow list stays one": (
        "add resource --no-verify c,d",
        "resources: [ a, b ]\n",
        'resources: [ a, b, "c,d" ]\n',
    ),
    "commas go with their entries": (
        "remove resource a c",
        "resources: [a, b, c]\n",
        "resources: [b]\n",
    ),
    "indented JSON stays so": (
        "set image web:1",
        '{\n\t"resources": ["a"]\n}\n',
        '{\n\t"resources": ["a"],\n\t"images": [\n\t\t{\n\t\t\t"name": "web",\n'
        '\t\t\t"newTag": "1"\n\t\t}\n\t]\n}\n',
    ),
    "compact JSON stays so": ("set namespace b", '{"kind":""}', '{"kind":"","namespace":"b"}'),
    "an alias keeps the value that it had": (
        "set namespace b",
        "namespace: &n a\nnamePrefix: *n # same\n",
        "namespace: b\nnamePrefix: a # same\n",
    ),
    "a merge key stays if it can": (
        "set annotation a:2",
        "commonLabels: &l {a: x, b: z}\ncommonAnnotations:\n  <<: *l\n",
        'commonLabels: &l {a: x, b: z}\ncommonAnnotations:\n  <<: *l\n  a: "2"\n',
    ),
    "a merge key is written out if it must be": (
        "remove annotation a",
        "commonLabels: &l {a: x, b: z}\ncommonAnnotations:\n  <<: *l\n",
        "commonLabels: &l {a: x, b: z}\ncommonAnnotations:\n  b: z\n",
    ),
    "a key that reads as a bool is found": (
        "set label true:b",
        "commonLabels: {on: a}\n",
        "commonLabels: {on: b}\n",
    ),
    "old spellings and letter case stay": (
        "set nameprefix b",
        "bases: [a]\nimageTags: [name: a]\nnameprefix: a\n",
        "bases: [a]\nimageTags: [name: a]\nnameprefix: b\n",
    ),
    "the last of two equal keys counts": (
        "set namespace c",
        "namespace: a\nnamespace: b\n",
        "namespace: a\nnamespace: c\n",
    ),
    "line ends follow the line above": (
        "add resource --no-verify c",
        "\ufeffresources:\n- a\r\nnamespace: x",
        "\ufeffresources:\n- a\r\n- c\r\nnamespace: x",
    ),
    "a file of comments gets its first field": (
        "set namespace a",
        "# note\r",
        "# note\rnamespace: a\r",
    ),
    "a later document stays": (
        "set namespace a",
        "resources: [a]\n---\nb: c\n",
        "resources: [a]\nnamespace: a\n---\nb: c\n",
    ),
}


class EditTest(support.TestCase):
    def edit(self, text, command, **env):
        root = self.tree({"kustomization.yaml": text})
        result = support.run(support.KUSTC, "edit", *shlex.split(command), cwd=root, env=env)
        return result, support.read_tree(root)["kustomization.yaml"]


class KeptLayout(EditTest):
    def test_cases(self):
        for name, (command, before, after) in CASES.items():
            with self.subTest(name):
                result, text = self.edit(before, f"{command} --keep-layout")
                self.assertEqual((result.status, text), (0, after), result.stderr)
                self.assertNotIn("no longer", result.stderr)

    def test_the_variable_is_the_default_of_the_flag(self):
        for value, flag, keeps in (("1", "", True), ("0", "", False), ("1", "=false", False)):
            command = "set image web:2" + (flag and f" --keep-layout{flag}")
            _, text = self.edit(IMAGES, command, KUSTC_KEEP_LAYOUT=value)
            self.assertEqual(MARKER in text, keeps)
        result, text = self.edit(IMAGES, "set image web:2", KUSTC_KEEP_LAYOUT="maybe")
        self.assertEqual((result.status, text), (1, IMAGES))
        self.assertIn("KUSTC_KEEP_LAYOUT", result.stderr)

    def test_a_comment_on_a_removed_line_is_reported(self):
        result, text = self.edit(IMAGES, "--keep-layout set image web=other")
        self.assertEqual(text, "images:\n- name: web\n  newName: other\n")
        self.assertRegex(result.stderr, "^kustomization.yaml:3:17: warning: this comment")

    def test_what_cannot_be_done_is_refused(self):
        before = "commonLabels: {a: b}\ncommonlabels: {c: d}\n"
        result, text = self.edit(before, "remove label a --keep-layout")
        self.assertEqual((result.status, text), (1, before))
        self.assertIn("with the layout kept", result.stderr)


class LostComments(EditTest):
    def lines_warned_of(self, text, command="set namespace x"):
        messages = self.edit(text, command)[0].stderr.splitlines()
        return [int(line.split(":")[1]) for line in messages if "no longer" in line]

    def test_the_bytes_are_still_those_of_kustomize(self):
        result, text = self.edit(IMAGES, "set image web:2.0")
        self.assertEqual(text, f'images:\n- name: web\n  newTag: "2.0"\n{HEADER}')
        self.assertRegex(result.stderr, "(?s)^kustomization.yaml:3:17: warning.*--keep-layout")

    def test_each_lost_comment_is_reported_and_no_other(self):
        text = (
            "# same\n"
            "resources: # same\n"
            "  # inside\n"
            "- 'a # quoted'\n"
            "- b#c\n"
            "patches:\n"
            "- patch: |- # header\n"
            "    a # in a string\n"
            "# same\n"
        )
        self.assertEqual(self.lines_warned_of(text), [2, 7, 9])
        self.assertEqual(self.lines_warned_of(text, "fix"), [2, 7, 9])
        self.assertEqual(self.lines_warned_of(text, "remove resource unlisted"), [])

    def test_the_warning_shows_no_secret(self):
        text = "secretGenerator:\n- name: a\n  literals:\n  - KEY=sesame # was open-up\n"
        messages = self.edit(text, "set namespace x")[0].stderr
        self.assertIn("yaml:4:", messages)
        self.assertNotRegex(messages, "sesame|open-up")
