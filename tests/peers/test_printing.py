"""Random scalars and commented documents come out as the real kustomize prints them."""

import json
import random

import support

SEEDS = range(4)
HEADER = "apiVersion: v1\nkind: Widget\nmetadata:\n  name: w\nspec:\n"
TEXT_PIECES = ["a", "lorem ipsum dolor ", "日本語 ", "x" * 30, "\n  ", ": ", " #", "---"]
TEXT_PIECES += list("  \n\n'\"\\-?:é10.,[<&")
ESCAPED_PIECES = list("\t\r\x01\x85\xa0\u2028\ufeff😀")
TYPED_PIECES = "0 1 8 _ . e + 0x 0o 0b f 123456 99999999999 e-7 e21 e308 :30 yes null ~".split()
TYPED_PIECES += ["2024-1-5", "T1:2:3", " 01:02:03", "Z", "-01:00", ".500"]
EMBEDDED_SCALARS = ["x", "1", '"q"', "'s'", "!foo x", "*t", "&b v", "[a, {b: c}]", ""]


def joined(rng, pieces, most):
    return "".join(rng.choices(pieces, k=rng.randint(1, most)))


def quoted(text):
    return '"' + "".join(f"\\U{ord(character):08x}" for character in text) + '"'


def scalar(rng):
    typed = joined(rng, TYPED_PIECES, 4)
    text = joined(rng, TEXT_PIECES, rng.choice([3, 40]))
    header = rng.choice("|>") + "2" + rng.choice(["", "+", "-"])
    block = "".join(f"\n    {line}" for line in text.split("\n"))
    escaped = "a" + joined(rng, TEXT_PIECES + ESCAPED_PIECES, 20)
    escaped = escaped.replace("\x85---", "")  # kustomize reads that as the start of a document
    return rng.choice([typed, quoted(typed), quoted(text), header + block, quoted(escaped)])


def line_comment(rng):
    return f" # {rng.randrange(1000)}" if rng.random() < 0.2 else ""


def comment_lines(rng, indent):
    lines = ""
    while rng.random() < 0.25:
        column = rng.choice([0, indent, indent, indent + 2])
        lines += rng.choice(["", " " * column + f"# {rng.randrange(1000)}"]) + "\n"
    return lines


def commented(rng, indent, is_map):
    text = ""
    for index in range(rng.randint(1, 3)):
        text += comment_lines(rng, indent) + " " * indent + (f"k{index}:" if is_map else "-")
        if indent < 6 and rng.random() < 0.4:
            text += line_comment(rng) + "\n" + commented(rng, indent + 2, rng.random() < 0.5)
        else:
            text += " " + rng.choice(EMBEDDED_SCALARS) + line_comment(rng) + "\n"
    return text


class Printing(support.TestCase):
    def assert_agrees(self, values, **settings):
        spec = "".join(f"  k{index}: {value}\n" for index, value in enumerate(values))
        files = {
            "kustomization.yaml": json.dumps({"resources": ["widget.yaml"], **settings}),
            "widget.yaml": HEADER + spec,
        }
        self.assertEqual(self.agrees(self.tree(files), "build").status, 0)

    def test_scalars(self):
        patch = {"target": {"kind": "Widget"}, "patch": "- {op: add, path: /added, value: 1}"}
        for seed in SEEDS:
            with self.subTest(seed=seed):
                rng = random.Random(seed)
                values = [scalar(rng) for _ in range(500)]
                self.assert_agrees(values)
                self.assert_agrees(values, patches=[patch])

    def test_comments_in_embedded_documents(self):
        for seed in SEEDS:
            with self.subTest(seed=seed):
                rng = random.Random(seed)
                texts = [
                    comment_lines(rng, 0) + "t: &t v\n" + commented(rng, 0, True)
                    + comment_lines(rng, 0)
                    for _ in range(100)
                ]
                texts += [text.replace("\n", "\r\n") for text in texts]
                paths = [f"spec.k{index}.t" for index in range(len(texts))]
                target = {"select": {"kind": "Widget"}, "fieldPaths": paths}
                replacement = {"source": {"kind": "Widget"}, "targets": [target]}
                self.assert_agrees(map(quoted, texts), replacements=[replacement])
