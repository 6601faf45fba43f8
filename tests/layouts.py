"""Random kustomizations, written in the many ways that people write them, and edits to make."""

import json
import re
from random import Random
from typing import Any

import support

Settings = dict[str, Any]

NAMES = ["api", "db", "web", "zoo"]
WORDS = ["a", "v2", "1.0", "yes", "a b", "x: y", "a,b", "#1", "it's", 'a"b', "é", "😀", "-x", "<a>"]
PATCH = "- op: add\n  path: /a # not a comment\n\n  value: b"
PATCHES = [PATCH, f"{PATCH}\n", f"{PATCH}\n\n", f"# first\n{PATCH}\n"]
FILES: support.Files = {
    **{f"{name}.yaml": f"kind: Note\nmetadata: {{name: {name}}}\n" for name in NAMES},
    **{f"{name}.env": f"{name}=1\n" for name in NAMES},
    **{f"{name}.plugin": f"kind: Plugin\nmetadata: {{name: {name}}}\n" for name in NAMES},
    **{f"{name}/kustomization.yaml": "kind: Component\nnamePrefix: a\n" for name in NAMES},
}


def some(dice: Random, choices: list[Any], least: int = 0) -> list[Any]:
    return dice.sample(choices, dice.randint(least, len(choices)))


def shuffled(dice: Random, required: Settings, optional: Settings) -> Settings:
    fields = [*required.items(), *some(dice, list(optional.items()))]
    return dict(dice.sample(fields, len(fields)))


def make_settings(dice: Random) -> Settings:
    def pairs() -> Settings:
        return {name: dice.choice(WORDS) for name in some(dice, NAMES)}

    def entries(**optional: Any) -> list[Settings]:
        return [shuffled(dice, {"name": name}, optional) for name in some(dice, NAMES)]

    def generators() -> list[Settings]:
        files: Settings = {"env": "db.env"} if dice.random() < 0.5 else {"envs": ["db.env"]}
        options = {"labels": pairs(), "immutable": dice.random() < 0.5}
        return entries(literals=["A=1", "B=2", "C=a b"], options=options, **files)

    images = entries(newName="example.com/a", newTag=dice.choice(WORDS), digest="sha256:1")
    optional = {
        "kind": "Kustomization",
        "resources": [f"{name}.yaml" for name in some(dice, NAMES)],
        "bases": dice.choice([[], [], some(dice, NAMES)]),
        "components": some(dice, NAMES),
        "transformers": [f"{name}.plugin" for name in some(dice, NAMES)],
        "namespace": dice.choice(WORDS),
        "namePrefix": dice.choice(["", *WORDS]),
        "commonLabels": pairs(),
        "commonAnnotations": pairs(),
        "labels": [shuffled(dice, {"pairs": pairs()}, {"includeTemplates": True})],
        dice.choice(["images"] * 5 + ["imageTags"]): images,
        "replicas": entries(count=2),
        "patches": [shuffled(dice, {"patch": text}, {}) for text in some(dice, PATCHES)],
        "configMapGenerator": generators(),
        "secretGenerator": generators(),
        "generatorOptions": shuffled(dice, {}, {"labels": pairs(), "immutable": True}),
        "buildMetadata": some(dice, ["originAnnotations", "managedByLabel"]),
    }
    return shuffled(dice, {"sortOptions": {"order": "fifo"}}, optional)


def make_edit(dice: Random) -> list[str]:
    name, word = dice.choice(NAMES), dice.choice(WORDS)
    names = some(dice, NAMES, least=1)
    kind, pair = dice.choice(["configmap", "secret"]), dice.choice(["label", "annotation"])
    pairs = [f"{each}:{word}" for each in names]
    image = dice.choice([":1.0", ":v3", "=other", "=*:v4", "=other:*", "@sha256:2", "=web"])
    source = dice.choice([f"--from-literal=D={word}", "--from-env-file=zoo.env"])
    edits = [
        ["add", "resource", *names],
        ["add", dice.choice(["base", "component"]), name],
        ["add", dice.choice(["generator", "transformer"]), f"{name}.plugin"],
        ["add", "patch", f"--patch={dice.choice(PATCHES)}", *some(dice, [f"--name={word}"])],
        ["add", pair, "--force", *pairs],
        ["add", "label", "--force", "--without-selector", *pairs],
        ["add", kind, name, source, *some(dice, ["--disableNameSuffixHash"])],
        [dice.choice(["add", "set", "remove"]), "buildmetadata", "managedByLabel"],
        ["set", "image", *(each + image for each in names)],
        ["set", "replicas", *(f"{each}={dice.randint(0, 3)}" for each in names)],
        ["set", dice.choice(["namespace", "nameprefix"]), "--", dice.choice(["", word, word])],
        ["set", pair, *pairs],
        ["set", kind, name, f"--from-literal=A={word}", f"--from-literal=B={word}"],
        ["set", kind, name, "--new-namespace=other"],
        ["remove", "resource", *(each + dice.choice([".yaml", "*"]) for each in names)],
        ["remove", "transformer", f"{name}.plugin"],
        ["remove", "patch", f"--patch={dice.choice(PATCHES)}"],
        ["remove", pair, "-i", ",".join(names)],
        ["remove", kind, ",".join(names)],
    ]
    return dice.choice(edits)


class Writer:
    """Writes settings as YAML. Each comment is `# note N`, with a number of its own."""

    def __init__(self, dice: Random) -> None:
        self.dice = dice
        self.comment_rate = dice.choice([0, 0.2, 0.9])
        self.flow_rate = dice.choice([0, 0, 0.3, 0.9])
        self.anchor_rate = dice.choice([0, 0, 0, 0.5])
        self.comments = 0
        self.anchors: dict[str, str] = {}

    def comment(self) -> str:
        if self.dice.random() >= self.comment_rate:
            return ""
        self.comments += 1
        return f" # note {self.comments}"

    def new_line(self, column: int, after_block_scalar: bool = False) -> str:
        """What may come between one line's end and the next entry."""
        if after_block_scalar:
            comment = self.comment().lstrip()
            return (f"{comment}\n" if comment else "") + " " * column
        own_line = " " * self.dice.randint(0, column + 4) + self.comment().lstrip()
        return (f"{own_line}\n" if self.dice.random() < 0.3 else "") + " " * column

    def scalar(self, value: Any) -> str:
        spellings = [json.dumps(value, ensure_ascii=False)]
        if isinstance(value, str) and "\n" not in value:
            spellings.append("'" + value.replace("'", "''") + "'")
            if re.fullmatch(r"[a-zA-Z][\w./=]*", value) and value != "yes":
                spellings += [value] * 4
        return self.dice.choice(spellings)

    def flow(self, value: Any, column: int) -> str:
        if isinstance(value, dict):
            parts = [f"{self.scalar(k)}: {self.flow(v, column + 2)}" for k, v in value.items()]
        elif isinstance(value, list):
            parts = [self.flow(item, column + 2) for item in value]
            if self.dice.random() < 0.3:
                parts = [re.sub(r"^\{(name: \w+)\}$", r"\1", part) for part in parts]
        else:
            return self.scalar(value)
        opener, closer = ("{", "}") if isinstance(value, dict) else ("[", "]")
        break_rate = self.dice.choice([0, 0, 0.5, 1])

        def gap(blank: str) -> str:
            breaks = self.dice.random() < break_rate
            return f"{self.comment()}\n{self.new_line(column + 2)}" if breaks else blank

        text = opener
        for index, part in enumerate(parts):
            text += ("," + gap(" ") if index else gap("")) + part
        return text + ("," if parts and self.dice.random() < 0.2 else "") + gap("") + closer

    def literal(self, text: str, column: int) -> str:
        chomping = "+" if text.endswith("\n\n") else "" if text.endswith("\n") else "-"
        indent = " " * (column + self.dice.randint(1, 4))
        lines = "".join(f"{indent if line else ''}{line}\n" for line in text.splitlines())
        return f" |{chomping}{self.comment()}\n{lines}"

    def value(self, value: Any, column: int, under_key: bool) -> tuple[str, bool]:
        """The text after a colon or dash, and whether it ends in a block scalar."""
        identity, anchor = json.dumps(value), ""
        if identity in self.anchors:
            alias = f"*{self.anchors[identity]}"
            merges = isinstance(value, dict) and self.dice.random() < 0.5
            return f" {f'{{<<: {alias}}}' if merges else alias}{self.comment()}\n", False
        if self.dice.random() < self.anchor_rate:
            self.anchors[identity] = f"a{len(self.anchors)}"
            anchor = f" &{self.anchors[identity]}"
        if isinstance(value, str) and "\n" in value and self.dice.random() < 0.8:
            return anchor + self.literal(value, column), True
        if value in ("", []) and under_key and self.dice.random() < 0.5:
            return f"{anchor}{self.comment()}\n", False
        if not (value and isinstance(value, (dict, list))) or self.dice.random() < self.flow_rate:
            return f"{anchor} {self.flow(value, column)}{self.comment()}\n", False
        step = self.dice.choice([0, 0, 2, 3] if isinstance(value, list) else [2, 2, 3, 4])
        if under_key or anchor or self.dice.random() < 0.1:
            start = f"{anchor}{self.comment()}\n{self.new_line(column + step)}"
        else:
            start = " " * (step - 1)
        text, is_open = self.block(value, column + step)
        return start + text, is_open

    def block(self, value: Any, column: int) -> tuple[str, bool]:
        text, is_open = "", False
        for each in value:
            text += self.new_line(column, is_open) if text else ""
            if isinstance(value, dict):
                entry, is_open = self.value(value[each], column, under_key=True)
                text += f"{self.scalar(each)}:{entry}"
            else:
                entry, is_open = self.value(each, column, under_key=False)
                text += f"-{entry}"
        return text, is_open

    def document(self, settings: Settings) -> str:
        start = self.dice.choice(["", "", f"---{self.comment()}\n"])
        if self.dice.random() < 0.1:
            return f"{start}{self.flow(settings, 0)}{self.comment()}\n"
        column = self.dice.choice([0, 0, 0, 2])
        start += self.new_line(column)
        text, is_open = self.block(settings, column)
        return start + text + self.new_line(0, is_open) + self.dice.choice(["", "", "", "...\n"])


def make_text(dice: Random, settings: Settings, as_json: bool) -> str:
    """The result has line feeds only, and ends in one."""
    if not as_json:
        return Writer(dice).document(settings)
    indent = dice.choice([None, None, 2, 4, "\t"])
    separators = (",", ":") if indent is None and dice.random() < 0.5 else None
    return json.dumps(settings, indent=indent, separators=separators, ensure_ascii=False) + "\n"
