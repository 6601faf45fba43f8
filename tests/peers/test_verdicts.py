"""check and review against a real API server, on testdata/validation with one thing changed.

KUSTC_MUTANTS=100000 tries every change instead of a sample, which takes some minutes.
"""

import json
import os
import random
from contextlib import ExitStack

import cluster
import mutants
import support
import update_cases
import updates

SEEDS = support.REPOSITORY / "testdata/validation"
BUILT_IN = sorted(set(SEEDS.glob("*.yaml")) - {SEEDS / "custom.yaml"})
SAMPLE = int(os.environ.get("KUSTC_MUTANTS", 1500))
LEAST_CAUGHT = 0.97


def json_values(text):
    decoder, end = json.JSONDecoder(), 0
    while text := text[end:].lstrip():
        value, end = decoder.raw_decode(text)
        yield value


class VerdictTest(support.TestCase):
    @classmethod
    def setUpClass(cls):
        stack = ExitStack()
        cls.addClassCleanup(stack.close)
        cls.cluster = stack.enter_context(cluster.running())
        cls.server = mutants.Server(cls.cluster)
        # No controller runs to make the account that pods need.
        account = {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": "default"}}
        cluster.wait_until(lambda: cls.server.create(account), "the account is stored")

    def read(self, paths):
        """kubectl turns the YAML into JSON; an empty patch changes nothing."""
        files = [f"--filename={path}" for path in paths]
        result = self.cluster.kubectl("patch", "--local", "--type=merge", "-p{}", "-ojson", *files)
        self.assertEqual(result.status, 0, result.stderr)
        return list(json_values(result.stdout))

    def compare(self, seeds, *flags):
        for seed in seeds:
            self.assertEqual(self.server.objection(seed), "", seed["metadata"]["name"])
        changes = [change for seed in seeds for change in mutants.changes(seed)]
        chosen = random.Random(1).sample(changes, min(SAMPLE, len(changes)))
        sample = [mutants.mutate(*change) for change in chosen]
        ours = mutants.findings(self.tree(), [mutant.manifest for mutant in sample], *flags)
        refused, missed, false_alarms = 0, [], []
        for mutant, found in zip(sample, ours):
            objection = self.server.objection(mutant.manifest)
            refused += bool(objection)
            if objection and not found:
                missed.append(f"{mutant.change}: {objection[:200]}")
            if objection == "" and found and found[0]["rule"] != "build-error":
                false_alarms.append(f"{mutant.change}: {found[0]['message']}")
        print(f"caught {refused - len(missed)} of {refused} refusals in {len(sample)} changes")
        self.assertEqual(false_alarms, [])
        self.assertGreater(refused, len(sample) / 2)
        self.assertLessEqual(len(missed), refused * (1 - LEAST_CAUGHT), "\n".join(missed))

    def test_built_in_kinds(self):
        self.compare(self.read(BUILT_IN))

    def test_a_placeholder_is_accepted_anywhere(self):
        filled_later = [
            mutants.mutate(seed, place, "${VALUE}")
            for seed in self.read(BUILT_IN)
            for place, _ in mutants.places(seed)
            if len(place) > (2 if place[0] == "metadata" else 1)
        ]
        ours = mutants.findings(self.tree(), [mutant.manifest for mutant in filled_later])
        false_alarms = [
            f"{mutant.change}: {found[0]['message']}"
            for mutant, found in zip(filled_later, ours)
            if found and found[0]["rule"] != "build-error"
        ]
        self.assertEqual(false_alarms, [])

    def test_a_custom_kind(self):
        crd, seed = self.read([SEEDS / "custom.yaml"])
        self.assertTrue(self.server.create(crd))
        cluster.wait_until(lambda: self.server.objection(seed) == "", "the CRD is served")
        schema = self.tree({"crd.json": json.dumps(crd)}) / "crd.json"
        self.compare([seed], "--schema", schema)

    def test_the_server_gives_each_update_its_verdict(self):
        growing = {"metadata.name": "growing", "allowVolumeExpansion": True}
        self.assertTrue(self.server.create(update_cases.edited(update_cases.STORAGE, growing)))
        self.assertTrue(self.server.create(update_cases.LEDGER_CRD))
        cluster.wait_until(lambda: self.server.objection(update_cases.LEDGER) == "", "it is served")
        wrong = []
        for is_refused, update in update_cases.cases():
            objection = updates.objection(self.server, update)
            if objection is None or bool(objection) != is_refused:
                wrong.append(f"{update.description}: {objection}"[:400])
        self.assertEqual(wrong, [], "\n".join(wrong))

    def test_updates_of_built_in_kinds(self):
        seeds = list(updates.seeds_among(self.read(BUILT_IN)))
        sample = list(updates.with_defaults(self.server, seeds))
        sample += updates.sample(self.server, seeds, SAMPLE // 4)
        refused, missed, false_alarms = 0, [], []
        for update, found in zip(sample, update_cases.review_refuses(self.tree(), sample)):
            objection = updates.objection(self.server, update)
            refused += bool(objection)
            if objection and not found:
                missed.append(f"{update.description}: {objection[:200]}")
            if objection == "" and found:
                false_alarms.append(update.description)
        print(f"caught {refused - len(missed)} of {refused} refusals in {len(sample)} updates")
        self.assertEqual(false_alarms, [], "\n".join(false_alarms + missed))
        self.assertGreater(refused, len(sample) / 10)
        self.assertLessEqual(len(missed), refused * (1 - LEAST_CAUGHT), "\n".join(missed))
