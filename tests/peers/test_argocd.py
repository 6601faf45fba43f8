"""An Application renders what the real `kustomize edit` and `build` give, in Argo CD's order."""

import os
from concurrent.futures import ThreadPoolExecutor

import support
from differential import applications
from differential.compare import RERUNS, Verdict, judge
from differential.text import files_of

SEEDS = range(*map(int, os.environ.get("KUSTC_SEEDS", "0:60").split(":")))


class ApplicationTest(support.TestCase):
    def ours(self, files):
        root = self.tree(files)
        result = support.run(support.KUSTC, "build", "--deployed", cwd=root)
        output = result.stdout.partition(f"/{applications.NAME}\n")[2]
        return support.Result(result.status, applications.without_tracking(output), result.stderr)

    def theirs(self, files, options):
        result = applications.run_in_argos_order(options, self.tree(files) / "k0")
        output = applications.with_namespaces_by_scope(result.stdout)
        return support.Result(result.status, output, result.stderr)

    def compare(self, seed):
        tree, options = applications.application_for(seed)
        files = files_of(tree)
        ours = self.ours(files)
        # The output of kustomize varies from run to run for some trees.
        verdicts = (judge(ours, self.theirs(files, options)) for _ in range(RERUNS))
        return next((each for each in verdicts if each != Verdict.DIFFERENT), Verdict.DIFFERENT)

    def test_seeded_applications(self):
        with ThreadPoolExecutor(2) as pool:
            verdicts = dict(zip(SEEDS, pool.map(self.compare, SEEDS)))
        self.assertEqual([seed for seed in SEEDS if verdicts[seed] == Verdict.DIFFERENT], [])
        self.assertGreater(list(verdicts.values()).count(Verdict.BUILT), len(SEEDS) / 2)
