"""Compare kustc with kustomize or flux on seeded trees: `python3 -m differential FIRST COUNT`."""

import argparse
import difflib
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from differential.compare import Verdict, compare, shrink
from differential.flux_trees import flux_tree_for
from differential.hashing import hashed_tree_for
from differential.text import Tree, files_of
from differential.trees import tree_for


def show(tree: Tree) -> None:
    """The files as the sections of a golden case, and then the difference."""
    _, ours, theirs = compare(tree, reruns=0)
    for path, text in files_of(tree).items():
        print(f"-- {path} --\n{text.rstrip()}")
    print(f"peer: {theirs.stderr.strip()[-400:]}\nkustc: {ours.stderr.strip()[-400:]}")
    wanted, got = theirs.stdout.splitlines(), ours.stdout.splitlines()
    print(*list(difflib.unified_diff(wanted, got, lineterm=""))[:30], sep="\n")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("count", type=int)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--shrink", action="store_true", help="shrink and show each difference")
    parser.add_argument("--hashed", action="store_true", help="give every kind a name hash")
    parser.add_argument("--flux", action="store_true", help="build Flux Kustomizations")
    args = parser.parse_args()
    make = flux_tree_for if args.flux else hashed_tree_for if args.hashed else tree_for
    seeds = range(args.first, args.first + args.count)
    tally: Counter[Verdict] = Counter()
    with ThreadPoolExecutor(args.jobs) as pool:
        for seed, verdict in zip(seeds, pool.map(lambda seed: compare(make(seed))[0], seeds)):
            tally[verdict] += 1
            if verdict == Verdict.DIFFERENT:
                print(f"seed {seed} differs", flush=True)
                if args.shrink:
                    show(shrink(make(seed)))
    print(*(f"{tally[verdict]:6} {verdict.value}" for verdict in Verdict), sep="\n")
    return 1 if tally[Verdict.DIFFERENT] else 0


if __name__ == "__main__":
    sys.exit(main())
