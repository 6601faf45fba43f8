"""Links, ".." and the load restriction, against kustomize."""

import json

import support
from support import Symlink


def config_map(name):
    return f"apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {name}\n"


def base(folder, name):
    return {f"{folder}/kustomization.yaml": "resources: [m]\n", f"{folder}/m": config_map(name)}


TREE = {
    **base("far/deep", "deep"),
    **base("far/twin", "far-twin"),
    **base("app/twin", "app-twin"),
    **base("app-two", "sibling"),
    "app/own": config_map("own"),
    "app/in": Symlink("twin/../own"),
    "app/out": Symlink("../far/deep/m"),
    "app/deep": Symlink("../far/deep"),
    "app/hop": Symlink("deep/../twin"),
    "app/up": Symlink(".."),
    "app/loop": Symlink("loop"),
    "app/dangling": Symlink("gone"),
    "app/linked/kustomization.yaml": Symlink("../twin/kustomization.yaml"),
    "app/linked/m": config_map("linked"),
    "far/back": Symlink("../app/own"),
}
ENTRIES = """
    in out deep deep/m deep/../twin hop hop/m up up/app/own loop dangling linked ../far/back
    ../app-two/m gone/../own own/ own/. . ROOT/app/own ROOT/app/twin ROOT/app/deep/../twin/m
""".split()


class Paths(support.TestCase):
    def test_entries_lead_to_the_same_files(self):
        root = self.tree(TREE)
        statuses = []
        for entry in ENTRIES:
            resources = [entry.replace("ROOT", str(root))]
            (root / "app/kustomization.yaml").write_text(json.dumps({"resources": resources}))
            for restriction in ("LoadRestrictionsRootOnly", "LoadRestrictionsNone"):
                with self.subTest(entry=entry, restriction=restriction):
                    result = self.agrees(root, "build", "app", "--load-restrictor", restriction)
                    statuses.append(result.status)
        self.assert_successes(statuses, at_least=25)

    def test_a_target_climbs_back_up_the_link_that_the_shell_took(self):
        root = self.tree(TREE)
        for shell_folder, name in (("app/deep", "app-twin"), ("app", "far-twin")):
            env = {"PWD": str(root / shell_folder)}
            self.assertIn(name, self.agrees(root / "app/deep", "build", "../twin", env=env).stdout)
