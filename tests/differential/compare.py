"""Running both programs on a tree, and shrinking one on which they differ."""

import tempfile
from collections.abc import Iterator
from enum import Enum
from pathlib import Path

import support
from differential.flux_trees import FLUX_FLAGS
from differential.text import Data, Inline, Tree, files_of

GO_PANIC = 2
PANIC_IN_FLUX = "recovered from kustomize build panic"
RERUNS = 8
WITHOUT_GO_COLLECTOR = {"GOGC": "off", "GOMAXPROCS": "1"}

# The words of kustc's warning wherever it builds what kustomize does not.
DEPARTURE = "kustomize refuses"
UNKNOWN_HASH = "cannot work out kustomize's name hash"


class Verdict(Enum):
    BUILT = "built alike"
    REFUSED = "refused by both"
    DEPARTED = "built only by kustc, with a warning or where kustomize panics"
    DECLINED = "built only by kustomize, for a name hash that kustc cannot work out"
    VARIED = "built alike in one of kustomize's varying runs"
    DIFFERENT = "different"


def judge(ours: support.Result, theirs: support.Result) -> Verdict:
    if ours.status == 0 and theirs.status == 0:
        return Verdict.BUILT if ours.stdout == theirs.stdout else Verdict.DIFFERENT
    if ours.status == 1 and theirs.status:
        return Verdict.REFUSED if ours.stderr and not ours.stdout else Verdict.DIFFERENT
    if ours.status == 1 and UNKNOWN_HASH in ours.stderr:
        return Verdict.DECLINED
    panics = theirs.status == GO_PANIC or PANIC_IN_FLUX in theirs.stderr
    if ours.status == 0 and (panics or DEPARTURE in ours.stderr):
        return Verdict.DEPARTED
    return Verdict.DIFFERENT


def commands(tree: Tree) -> tuple[list[str], list[str]]:
    """kustc's command, then the peer's."""
    if FLUX_FLAGS not in tree:
        return [support.KUSTC, "build", "k0"], ["kustomize", "build", "k0"]
    flux = "flux build kustomization k0 --path k0 --kustomization-file ks.yaml --dry-run".split()
    return [support.KUSTC, *flux, *tree[FLUX_FLAGS]], [*flux, *tree[FLUX_FLAGS]]


def compare(tree: Tree, reruns: int = RERUNS) -> tuple[Verdict, support.Result, support.Result]:
    """Returns kustc's result, then the peer's."""
    our_command, their_command = commands(tree)
    with tempfile.TemporaryDirectory(prefix="kustc-tree-") as name:
        folder = Path(name)
        support.write_tree(folder, files_of(tree))
        ours = support.run(*our_command, cwd=folder)
        for attempt in range(reruns + 1):
            theirs = support.run(*their_command, cwd=folder, env=WITHOUT_GO_COLLECTOR)
            verdict = judge(ours, theirs)
            if verdict != Verdict.DIFFERENT:
                return Verdict.VARIED if attempt else verdict, ours, theirs
    return verdict, ours, theirs


def smaller(data: Data, depth: int) -> Iterator[Data]:
    """Copies of `data` that each lack one field or item, `depth` levels down."""
    if isinstance(data, Inline):
        yield from map(Inline, smaller(data.data, depth))
    elif isinstance(data, dict | list):
        for key in reversed(list(data) if isinstance(data, dict) else range(len(data))):
            for replacement in smaller(data[key], depth - 1) if depth else [None]:
                copy = type(data)(data)
                if depth:
                    copy[key] = replacement
                else:
                    del copy[key]
                yield copy


def differs(tree: Tree) -> bool:
    return compare(tree, reruns=0)[0] == Verdict.DIFFERENT


def shrink_level(tree: Tree, depth: int) -> Tree:
    tried = 0
    while True:
        candidates = list(smaller(tree, depth))[tried:]
        found = next((at for at, each in enumerate(candidates) if differs(each)), None)
        if found is None:
            return tree
        tree, tried = candidates[found], tried + found


def shrink(tree: Tree) -> Tree:
    """Coarse cuts come first, and files go once nothing names them."""
    for depth in (1, 0, 2, 0, 3, 4, 5, 6, 7):
        tree = shrink_level(tree, depth)
    return tree
