"""One file changes at a time, and `--changed-since` and `review` must name all that differs."""

import json
import os
import random

from deployed import application, child_patch, flux, git_source, settings, variables_from
from repos import COMPONENT, RepositoryCase, kustomization
from servers import git

FIRST, LAST = map(int, os.environ.get("KUSTC_SEEDS", "0:2").split(":"))
CHANGES_PER_SEED = 30
APPS = ("a", "b", "c")


def ignore_patterns(rng):
    return "\n".join(rng.sample(["extra.yaml", "/apps/b/", "sub/", "!extra.yaml", "*.md"], 2))


def child(rng, name):
    spec = {"targetNamespace": name, "ignoreMissingComponents": True}
    if rng.random() < 0.6:
        spec["components"] = [f"../../components/{rng.choice('xy')}"]
    if rng.random() < 0.7:
        spec["postBuild"] = variables_from("ConfigMap/vars")
    return flux(name, f"apps/{rng.choice(APPS)}", **spec)


def root(rng):
    patches = [child_patch(namePrefix=rng.choice(["p-", "q-"]))] if rng.random() < 0.5 else []
    ignore = {"ignore": ignore_patterns(rng)} if rng.random() < 0.3 else {}
    own = git_source("flux-system", **ignore)
    return own + flux("teams", "teams", patches=patches) + flux("vars", "vars")


def argocd(rng):
    options = [{}, {"directory": {"recurse": True}}, {"kustomize": {"nameSuffix": "-s"}}]
    return application("app", f"apps/{rng.choice(APPS)}", **rng.choice(options))


def map_for(name):
    return lambda rng: settings(name, value=f"${{V}}-{rng.randrange(3)}")


def component(rng):
    return COMPONENT + f"commonAnnotations: {{mark: m{rng.randrange(3)}}}\n"


def makers():
    """For each file that a repository may have, how likely it is and how to write a version."""
    files = {
        ".sourceignore": (0.3, ignore_patterns),
        "clusters/one/root.yaml": (1, root),
        "clusters/two/root.yaml": (0.5, root),
        "vars/vars.yaml": (0.8, lambda rng: settings("vars", "flux-system", V=rng.choice("uvw"))),
        "argocd/root.yaml": (1, lambda rng: application("root", "argocd/apps")),
        "argocd/apps/app.yaml": (0.9, argocd),
        "components/x/kustomization.yaml": (0.8, component),
        "components/y/kustomization.yaml": (0.5, component),
    }
    for app in APPS:
        files |= {
            f"teams/{app}/ks.yaml": (0.9, lambda rng, app=app: child(rng, app)),
            f"apps/{app}/map.yaml": (1, map_for("map")),
            f"apps/{app}/extra.yaml": (0.5, map_for("extra")),
            f"apps/{app}/sub/deep.yaml": (0.5, map_for("deep")),
            f"apps/{app}/.sourceignore": (0.2, ignore_patterns),
            f"apps/{app}/kustomization.yaml": (0.4, lambda rng: kustomization("map.yaml")),
            f"apps/{app}/.argocd-source.yaml": (0.1, lambda rng: "directory: {exclude: extra*}"),
        }
    return files


class ChangedSince(RepositoryCase):
    def outputs(self):
        """What each deployment renders. None stands for one that fails."""
        names = self.roots("--deployed")
        result = self.kustc("build", "--deployed", "-q")
        failed = [name for name in names if name in result.stderr.split()]
        if failed:
            result = self.kustc("build", "--deployed", *(f"--exclude={name}" for name in failed))
        parts = [part.partition("\n") for part in result.stdout.split("---\n# Source: ")[1:]]
        return dict.fromkeys(failed) | {name: text for name, _, text in parts}

    def reviewed(self):
        report = json.loads(self.kustc("review", "--base=HEAD", "--format=json").stdout)
        return {each["root"] for each in report["roots"] if each["status"] != "still-broken"}

    def change_one_file(self, rng, files):
        name = rng.choice(sorted(files))
        if (self.root / name).exists() and rng.random() < 0.3:
            git(self.root, "rm", "--quiet", name)
        else:
            self.write({name: files[name][1](rng)})
        return name

    def test_it_never_misses(self):
        differing = selected = total = 0
        for seed in range(FIRST, LAST):
            rng, files = random.Random(seed), makers()
            present = [name for name, (odds, _) in files.items() if rng.random() < odds]
            self.repository({name: files[name][1](rng) for name in present})
            before = self.outputs()
            for _ in range(CHANGES_PER_SEED):
                name = self.change_one_file(rng, files)
                after = self.outputs()
                changed = {each for each in after if before.get(each, "absent") != after[each]}
                named = set(self.roots("--deployed", "--changed-since=HEAD"))
                self.assertEqual(changed - named, set(), f"seed {seed}, after a change to {name}")
                reviewed = self.reviewed() & after.keys()
                unsure = {each for each in changed if after[each] is None and each not in before}
                self.assertEqual(reviewed - unsure, changed - unsure, f"seed {seed}, {name}")
                differing += len(changed)
                selected += len(named)
                total += len(after)
                git(self.root, "add", "--all")
                git(self.root, "commit", "--allow-empty", "--message=change")
                before = after
        self.assertGreater(differing, (LAST - FIRST) * 10)
        self.assertLess(selected, total / 2)
