"""Trees in which all kinds ask for a name hash, which then shows every detail of their nodes."""

from differential.dice import Dice
from differential.text import Data, Documents, Tree, dump
from differential.trees import tree_for

ASKS = {"internal.config.kubernetes.io/needsHashSuffix": "enabled"}


def ask_in(resource: Data) -> None:
    metadata = resource["metadata"]
    others = metadata.get("annotations")
    metadata["annotations"] = {**others, **ASKS} if isinstance(others, dict) else ASKS


def commented(dice: Dice, text: str) -> str:
    """Comments and blank lines in any place, since the hash shows which node each belongs to."""
    lines = []
    for line in text.splitlines():
        lines.append(f"{line} # after" if dice.one_in(10) else line)
        while dice.one_in(6):
            lines.append(dice.choice(["", "", "# top", "  # two", "    # four", "        # deep"]))
    return "\n".join(lines) + "\n"


def hashed_tree_for(seed: int) -> Tree:
    """The request stands in the resources, or comes from the root after other steps."""
    tree, dice = tree_for(seed), Dice(seed)
    comes_late, has_comments = dice.one_in(3), dice.one_in(3)
    if comes_late:
        tree["k0/kustomization.yaml"]["commonAnnotations"] = ASKS
    for path, data in tree.items():
        for resource in data if isinstance(data, Documents) and not comes_late else []:
            if "metadata" in resource and not dice.one_in(3):
                ask_in(resource)
        if has_comments and not isinstance(data, str) and not path.endswith("kustomization.yaml"):
            tree[path] = commented(dice, dump(data))
    return tree
