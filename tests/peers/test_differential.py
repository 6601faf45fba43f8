"""kustc agrees with kustomize and flux on seeded trees."""

import unittest
from concurrent.futures import ThreadPoolExecutor

from differential.compare import Verdict, compare
from differential.flux_trees import flux_tree_for
from differential.hashing import hashed_tree_for
from differential.trees import tree_for


class DifferentialTest(unittest.TestCase):
    def assert_agreement(self, make, seeds, option=""):
        with ThreadPoolExecutor(2) as pool:
            verdicts = list(pool.map(lambda seed: compare(make(seed))[0], seeds))
        differing = [seed for seed in seeds if verdicts[seed] == Verdict.DIFFERENT]
        self.assertEqual(differing, [], f"see `python3 -m differential SEED 1 --shrink{option}`")
        return verdicts.count(Verdict.BUILT) / len(seeds)

    def test_seeded_trees(self):
        self.assertGreater(self.assert_agreement(tree_for, range(300)), 1 / 2)

    def test_seeded_trees_with_name_hashes_on_all_kinds(self):
        self.assertGreater(self.assert_agreement(hashed_tree_for, range(300), " --hashed"), 2 / 5)

    def test_seeded_flux_kustomizations(self):
        self.assertGreater(self.assert_agreement(flux_tree_for, range(150), " --flux"), 2 / 5)
