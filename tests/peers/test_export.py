"""`openapi export` and the note `not-portable`, against kustomize and flux on seeded schemas."""

import json
import os
from concurrent.futures import ThreadPoolExecutor

import support
from differential.dice import Dice
from schema_trees import case_for, stream
from servers import ISOLATED

SEEDS = range(*map(int, os.environ.get("KUSTC_SEEDS", "0:40").split(":")))
FLUX_KUSTOMIZATION = {
    "apiVersion": "kustomize.toolkit.fluxcd.io/v1",
    "kind": "Kustomization",
    "metadata": {"name": "apps", "namespace": "flux"},
    "spec": {"path": "."},
}
FLUX_LABELS = {
    "kustomize.toolkit.fluxcd.io/name": "apps",
    "kustomize.toolkit.fluxcd.io/namespace": "flux",
}


def folder(name, resources, patches, **fields):
    """The files of a kustomization. A resource that is a string names a base."""
    bases = [each for each in resources if isinstance(each, str)]
    own = [each for each in resources if each not in bases]
    settings = {
        "resources": bases + (["own.yaml"] if own else []),
        "patches": [{"patch": json.dumps(patch)} for patch in patches],
        **fields,
    }
    return {f"{name}/kustomization.yaml": json.dumps(settings), f"{name}/own.yaml": stream(own)}


def each_seed(compare, seeds=SEEDS):
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(compare, seeds))


class Export(support.TestCase):
    def exported(self, seed):
        """A tree whose root `theirs` names the export, and what kustc prints from the sources."""
        case = case_for(seed)
        as_flux = {"labels": [{"pairs": FLUX_LABELS}], "sortOptions": {"order": "fifo"}}
        common = {"namespace": "shop", **as_flux}
        openapi = {"path": "schema.json"}
        root = self.tree(
            {
                **case.schemas,
                **folder("ours", case.resources, case.patches, **common),
                **folder("theirs", case.resources, case.patches, openapi=openapi, **common),
                "flux.json": json.dumps(FLUX_KUSTOMIZATION),
            }
        )
        version = ["--openapi-version=v1.34.3"] if seed % 4 == 3 else []
        self.succeeds(root, "openapi", "export", *version, *case.schemas, "-o=theirs/schema.json")
        flags = [f"--openapi={name}" for name in case.schemas]
        return root, self.succeeds(root, "build", "ours", *version, *flags).stdout

    def test_kustomize_prints_what_kustc_does_from_the_sources(self):
        def compare(seed):
            root, expected = self.exported(seed)
            self.assertEqual(self.agrees(root, "build", "theirs").stdout, expected, f"seed {seed}")
            return self.succeeds(root, "build", "ours").stdout != expected

        self.assertGreater(sum(each_seed(compare)), len(SEEDS) * 0.9, "the schemas must matter")

    def test_so_does_flux(self):
        def compare(seed):
            root, expected = self.exported(seed)
            command = "flux build kustomization apps -n flux --dry-run --path theirs".split()
            theirs = support.run(*command, "--kustomization-file=flux.json", cwd=root, env=ISOLATED)
            self.assertEqual(theirs.stdout, expected + "---\n", f"seed {seed}: {theirs.stderr}")
            return theirs.status

        seeds = SEEDS[::4]
        self.assert_successes(each_seed(compare, seeds), len(seeds))


class NotPortable(support.TestCase):
    def scattered(self, seed):
        """A root with two bases, each of which may name a schema in some form and have patches."""
        case, dice = case_for(seed), Dice(seed)
        root = self.tree(case.schemas)
        for name, command in (("export.json", "export"), ("all.pb", "compile")):
            self.succeeds(root, "openapi", command, *case.schemas, "-o", name)
        paths = [*case.schemas, "by-hand.json", *["export.json"] * 4, "all.pb"]
        choices = [{"path": f"../{path}"} for path in paths]
        choices.append({"version": dice.choice(["v1.21.2", "v1.34.3"])})
        pairs = dice.sample(list(zip(case.resources, case.patches)), len(case.resources))
        for name, own in (("a", pairs[:1]), ("b", pairs[1:3]), ("top", pairs[3:])):
            resources = [resource for resource, _ in own]
            fields = dice.optional(2, openapi=lambda: dice.choice(choices), namespace=dice.name)
            bases = ["../a", "../b"] if name == "top" else []
            patches = [patch for _, patch in own if not dice.one_in(3)]
            support.write_tree(root, folder(name, bases + resources, patches, **fields))
        return root

    def test_the_note_is_given_exactly_where_kustomize_differs(self):
        def compare(seed):
            root = self.scattered(seed)
            flags = ("top", "--load-restrictor=LoadRestrictionsNone")
            theirs = support.run("kustomize", "build", *flags, cwd=root)
            differs = theirs.stdout != self.succeeds(root, "build", *flags).stdout
            report = support.run(support.KUSTC, "check", "--strict", *flags, cwd=root).stderr
            self.assertEqual("[not-portable]" in report, differs, f"seed {seed}: {theirs.stderr}")
            self.assertEqual("kustomize would fail" in report, theirs.status != 0, f"seed {seed}")
            return differs

        differing = sum(each_seed(compare))
        self.assertGreater(min(differing, len(SEEDS) - differing), len(SEEDS) / 5)
