"""Flux Kustomizations with their folders, and the flags to build them with."""

from differential import edits
from differential.dice import IMAGES, KEYS, ODD_SPELLINGS, Dice
from differential.text import Data, Documents, Inline, Spelled, Tree
from differential.trees import Layer

FLUX_FLAGS = "flux-flags.yaml"
"""A tree with this file is for flux. It lists the flags, so that they can be shrunk too."""

VARIABLES = ["A", "B", "LONG_NAME", "EMPTY", "NUMBER"]
VALUES = [
    *("web", "a/b/c.tar.gz", "Mixed Case", "aé€b", "x.y.x", "two\nlines", '"quoted"', "$B", "${A}"),
    *("3", "-2", "1.10", "010", "on", "null", "1e3", "0x1F", "2024-01-05", "9007199254740993"),
    *("1000000", "[1, a]", "{k: v}", "x #y", "*", "word " * 20 + "end"),
]
ARGUMENTS = ["a", "x", ".", "b/c", "*", "*.", "*/", ".*", "?", "[a-c]", "[", "é", "a b", "$$"]
ARGUMENTS += ["*.*", "*a*.", "[^a]*.", "\\/", "\\\\"]
FOLDERS = ["", "a/", "a/b/", "a-b/", "Z/", ".github/", "a/.hidden/"]
FILES = ["x.yaml", "y.yml", "10.yaml", "9.yaml", "a.yaml", ".sops.yaml", "z.json", "x.YAML"]
PATTERN_PARTS = ["a", "b", "*", "**", "x.yaml", "*.yml", "?.yaml", "[a-z]*", "a*", ".*", "[", "Z"]


def argument(dice: Dice, depth: int) -> str:
    return expression(dice, depth - 1) if depth and dice.one_in(5) else dice.choice(ARGUMENTS)


def operator(dice: Dice, depth: int) -> str:
    first, second = argument(dice, depth), argument(dice, depth)
    number = dice.choice(["0", "1", "2", "9", " -2", "x", "${NUMBER:=1}"])
    forms = [
        dice.choice([":-", ":=", "=", ":?", ":+"]) + dice.choice(["", first, first + second]),
        dice.choice(["^", "^^", ",", ",,", ",^"]),
        f":{number}" + dice.choice(["", ":1", ":3", "::20"]),
        dice.choice(["#", "##", "%", "%%"]) + first,
        dice.choice(["/", "//", "/#", "/%"]) + f"{first}/" + dice.choice(["", second]),
    ]
    return dice.choice(forms)


def expression(dice: Dice, depth: int = 2) -> str:
    name = "UNSET" if dice.one_in(8) else dice.choice(VARIABLES)
    text: str = "${" + dice.choice([name, f"#{name}", *[name + operator(dice, depth)] * 3]) + "}"
    if dice.one_in(60):
        at = dice.randrange(len(text))
        end = at + dice.randint(0, 1)
        text = text[:at] + dice.choice(["", *"${}:/\\-é "]) + text[end:]
    return text


def template(dice: Dice) -> str:
    """Most results stay valid YAML, because they stand in a block of text or after a letter."""
    text = expression(dice)
    forms = [f"v{text}", f"{text}\n$$ $A $${{A}}\n", f"{'word ' * 14}{text} end"]
    return dice.choice([*forms, "${" + dice.choice(VARIABLES) + "}"])


def templated(dice: Dice, name: str) -> Data:
    def fields() -> Data:
        return dice.styled({key: template(dice) for key in dice.some(KEYS, 3)})

    off = {"kustomize.toolkit.fluxcd.io/substitute": dice.choice(["disabled", "Disabled"])}
    metadata = dice.optional(3, labels=fields, annotations=lambda: dice.choice([fields(), off]))
    body = dice.optional(2, data=fields, spec=lambda: {"k${EMPTY}-${#A}": [template(dice)]})
    lines = ["first", *(f"<{expression(dice)}>" for _ in range(dice.randint(1, 9)))]
    body |= dice.optional(2, text=lambda: "\n".join(lines))
    body |= dice.optional(12, items=lambda: [config_map("item")])
    name += dice.choice(["", "", "-${#A}"])
    return {"apiVersion": "v1", "kind": "Thing", "metadata": {"name": name, **metadata}, **body}


def secret(dice: Dice, name: str) -> Data:
    encoded = ["YQ==", "c29wcyBFTkNb", "", Spelled("1234"), None]
    body = dice.optional(
        2,
        data=lambda: dice.styled({key: dice.choice(encoded) for key in dice.some(KEYS)}),
        stringData=lambda: dice.choice([dice.values(), {"a": "sops ENC[", "b": template(dice)}]),
        sops=lambda: {"mac": dice.choice(["ENC[AES256_GCM,data:x]", "none"])},
        type=lambda: dice.choice(["Opaque", "kubernetes.io/dockerconfigjson"]),
    )
    return {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name}, **body}


def config_map(name: str) -> Data:
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}}


def pattern(dice: Dice) -> str:
    path = "/".join(dice.several(lambda: dice.choice(PATTERN_PARTS), dice.choice([1, 3])))
    return dice.choice(["", "", "!", "/", "!/"]) + path + dice.choice(["", "", "/", " "])


def add_loose_files(dice: Dice, tree: Tree, folder: str) -> None:
    for _ in range(dice.randint(0, 8)):
        path = f"{folder}/{dice.choice(FOLDERS)}{dice.choice(FILES)}"
        name = f"n{len(tree)}"
        made = dice.choice([templated(dice, name), secret(dice, name), config_map(name)])
        tree[path] = "rules: []\n" if dice.one_in(25) else made
    if dice.one_in(4):
        tree[f"{folder}/a/b/kustomization.yml"] = {"resources": ["listed.yaml"]}
        tree[f"{folder}/a/b/listed.yaml"] = config_map("listed")
    for _ in range(dice.randint(0, 2)):
        lines = dice.several(lambda: pattern(dice), 3)
        tree[f"{folder}/{dice.choice(FOLDERS)}.sourceignore"] = "\n".join(lines)


def patches(dice: Dice, known: list[Data]) -> Data:
    def patch() -> Data:
        target = dice.choice(known)
        text = dice.choice([edits.merge_patch(dice, target), [edits.operation(dice, target)]])
        return {"patch": Inline(text), "target": edits.selector(dice, target)}

    return dice.several(patch) if known else []


def spec(dice: Dice, layer: Layer, is_child: bool) -> Data:
    def value() -> Data:
        spelled = not is_child and dice.one_in(8)
        return Spelled(dice.choice(ODD_SPELLINGS)) if spelled else dice.choice(VALUES)

    def component() -> Data:
        part = Layer(dice, layer.tree, [])
        part.fields["kind"] = "Component"
        part.add_resources()
        return [f"../{part.folder}", *["../absent"] * dice.one_in(4)]

    fields = dice.optional(
        3,
        targetNamespace=dice.namespace,
        namePrefix=lambda: dice.choice(["f-", ""]),
        nameSuffix=lambda: "-f",
        images=lambda: dice.several(lambda: layer.image() | {"name": dice.choice(IMAGES)}),
        ignoreMissingComponents=lambda: True,
        commonMetadata=lambda: dice.optional(2, labels=dice.strings, annotations=dice.strings),
    )
    fields |= dice.optional(6, patches=lambda: patches(dice, layer.known), components=component)
    if not dice.one_in(4):
        variables = {name: value() for name in dice.some(VARIABLES[:3], 3)}
        fields["postBuild"] = {"substitute": {**variables, "EMPTY": "", "NUMBER": "2"}}
    return fields


def kustomization(dice: Dice, tree: Tree, depth: int, is_child: bool = False) -> Data:
    """Adds a folder to the tree, and returns the Kustomization for it."""
    layer = Layer(dice, tree, [])
    extras = [templated(dice, "templated"), secret(dice, "masked")]
    children = [kustomization(dice, tree, depth - 1, True) for _ in range(depth)]
    own = layer.file(Documents([*dice.some(extras), *children]))
    if dice.one_in(2):
        layer.add("resources", own)
        layer.add_resources()
        if dice.one_in(2):
            layer.add_features()
        metadata = ["originAnnotations", "transformerAnnotations", "managedByLabel"]
        layer.fields |= dice.optional(
            10, sortOptions=lambda: {"order": "legacy"}, buildMetadata=lambda: dice.some(metadata)
        )
    else:
        # Layers number their folders by these files, so this one is removed only at the end.
        layer.fields["scanned"] = True
        add_loose_files(dice, tree, layer.folder)
    source = {"kind": "GitRepository", "name": "here", "namespace": "flux-system"}
    return {
        "apiVersion": "kustomize.toolkit.fluxcd.io/v1",
        "kind": "Kustomization",
        "metadata": {"name": layer.folder, **dice.optional(2, namespace=lambda: "flux-system")},
        "spec": {"path": f"./{layer.folder}", "sourceRef": source, **spec(dice, layer, is_child)},
    }


def flux_tree_for(seed: int) -> Tree:
    """The Kustomization k0 is in ks.yaml, and its folder is k0."""
    dice = Dice(seed)
    tree: Tree = {}
    depth = dice.choice([0, 0, 0, 1])
    tree["ks.yaml"] = kustomization(dice, tree, depth)
    flags = ["--recursive", "--local-sources=GitRepository/flux-system/here=."] * depth
    flags += ["--strict-substitute"] * dice.one_in(8)
    flags += [f"--ignore-paths={pattern(dice)},{pattern(dice)}"] * dice.one_in(4)
    tree[FLUX_FLAGS] = flags
    return {path: data for path, data in tree.items() if not is_scanned(data)}


def is_scanned(data: Data) -> bool:
    return isinstance(data, dict) and "scanned" in data
