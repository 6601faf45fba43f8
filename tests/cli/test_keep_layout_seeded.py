"""An edit with --keep-layout gives the same kustomization as one without, from any layout."""

import json
import os
import re
import shutil
from random import Random

import layouts
import support

SEEDS = range(*map(int, os.environ.get("KUSTC_SEEDS", "0:400").split(":")))
ENCODINGS = [("", "utf-8")] * 5 + [("\ufeff", name) for name in ("utf-8", "utf-16-le", "utf-16-be")]


class SeededEdits(support.TestCase):
    def setUp(self):
        self.root = self.tree({f"app/{name}": text for name, text in layouts.FILES.items()})
        self.file = self.root / "app/kustomization.yaml"

    def edit(self, content, *args):
        self.file.write_bytes(content)
        return support.run(support.KUSTC, "edit", *args, cwd=self.file.parent)

    def decoded(self, edit):
        """localize prints a kustomization with sorted fields and no comments."""
        for folder in ("copy", "final"):
            shutil.rmtree(self.root / folder, ignore_errors=True)
        self.succeeds(self.root, "localize", "--no-verify", "app", "copy")

        # Any edit moves old spellings. These two also sort a list whose order may have been kept.
        again = edit if edit[1] in ("image", "replicas") else ["set", "namesuffix", "x"]
        self.succeeds(self.root / "copy", "edit", *again)
        self.succeeds(self.root, "localize", "--no-verify", "copy", "final")
        return (self.root / "final/kustomization.yaml").read_text()

    def check_comments(self, before, after, messages):
        warned = [int(line) for line in re.findall(r"yaml:(\d+):\d+: warning: this comm", messages)]
        left = re.findall(r"# note \d+\b", after)
        kept, lost = [], []
        for number, line in enumerate(before.split("\n"), 1):
            for comment in re.findall(r"# note \d+\b", line):
                (kept if comment in left else lost).append((number, comment, line))
        self.assertEqual(warned, [number for number, _, _ in lost])
        return left, kept, lost

    def check(self, seed):
        """Returns whether the edit changed the file."""
        dice = Random(seed)
        settings, edit = layouts.make_settings(dice), layouts.make_edit(dice)
        as_json = dice.random() < 0.15
        text = layouts.make_text(dice, settings, as_json)
        if dice.random() < 0.2 and not re.search(r"value: b\n+\Z", text):
            text = text.rstrip("\n")
        line_break = dice.choice(["\n", "\n", "\r\n"])
        mark, encoding = dice.choice(ENCODINGS)
        content = (mark + text.replace("\n", line_break)).encode(encoding)

        # The usual way starts from JSON, as it can move a comment into a string.
        usual = self.edit(json.dumps(settings, ensure_ascii=False).encode(), *edit)
        expected = None if usual.status else self.decoded(edit)
        reprinted = self.edit(content, *edit)
        if self.file.read_bytes() != content:
            self.check_comments(text, self.file.read_text(), reprinted.stderr)

        result = self.edit(content, "--keep-layout", *edit)
        raw = self.file.read_bytes().decode(encoding)
        after = raw.removeprefix(mark).replace("\r\n", "\n")
        self.story = f"{edit}\n{text}\n=====\n{after}\n=====\n{result.stderr}"
        self.assertEqual(result.status, usual.status)
        if usual.status:
            self.assertEqual(self.file.read_bytes(), content)
            return False
        self.assertEqual(self.decoded(edit), expected)
        if "\n" in text:
            self.assertEqual(raw, mark + after.replace("\n", line_break))
        if as_json:
            json.loads(after)
        left, kept, lost = self.check_comments(text, after, result.stderr)
        self.assertEqual(left, [comment for _, comment, _ in kept])
        if "{" not in text and "&a" not in text:
            self.assertEqual([line for _, _, line in lost if line.lstrip()[0] == "#"], [])
        return after != text

    def test_both_ways_decode_alike(self):
        changes = 0
        for seed in SEEDS:
            with self.subTest(seed=seed):
                self.story = ""
                try:
                    changes += self.check(seed)
                except AssertionError as failure:
                    self.fail(f"{failure}\n{self.story}")
        self.assertGreater(changes, len(SEEDS) // 2)
