"""kustc and kustomize agree on seeded trees."""

import unittest
from concurrent.futures import ThreadPoolExecutor

from differential.compare import Verdict, compare
from differential.trees import tree_for

SEEDS = range(300)


class DifferentialTest(unittest.TestCase):
    def test_seeded_trees(self):
        with ThreadPoolExecutor(2) as pool:
            verdicts = list(pool.map(lambda seed: compare(tree_for(seed))[0], SEEDS))
        differing = [seed for seed in SEEDS if verdicts[seed] == Verdict.DIFFERENT]
        self.assertEqual(differing, [], "see `python3 -m differential SEED 1 --shrink`")
        self.assertGreater(verdicts.count(Verdict.BUILT), len(SEEDS) / 2)
