"""Seeded chains of Components, long enough to use the set's indexes, build as in kustomize."""

import json
import os
import random

import support

SEEDS = int(os.environ.get("KUSTC_ROUNDS", 3))
RESOURCES = 48
COMPONENTS = 16
IMAGES = ["reg.io/app{}", "regXio/app{}", "app{}", "host:5000/app{}", "é/app{}"]


def deployment(dice, number):
    def container(name):
        image = dice.choice(IMAGES).format(dice.randrange(6))
        return {"name": name, "image": image + dice.choice(["", ":1", ":1@sha256:ab"])}

    return {
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": {"name": f"app-{number}", "labels": {"app": f"a{number}"}},
        "spec": {"template": {"spec": {"containers": [container("a"), container("b")]}}},
    }


def patch(dice, step):
    number = dice.randrange(RESOURCES)
    target = dice.choice(
        [{"name": pattern.format(number)} for pattern in (".*-{}", "app.{}", "(app|x)-{}")]
        + [{"labelSelector": f"app=a{number}"}, {"annotationSelector": f"step{step - 3}"}]
    )
    body = deployment(dice, dice.randrange(RESOURCES))
    body["metadata"]["annotations"] = {f"step{step}": "seen"}
    return {"target": target, "patch": json.dumps(body)}


def image(dice):
    name = dice.choice([*IMAGES, r"reg\.io/app{}", ".*{}"]).format(dice.randrange(6))
    new_name = dice.choice(IMAGES).format(dice.randrange(6))
    change = dice.choice([{"newTag": "v2"}, {"tagSuffix": "-s"}, {"newName": new_name}])
    return {"name": name, **change}


def tree(seed):
    dice = random.Random(seed)
    names = [f"c{number}" for number in range(COMPONENTS)]
    files = {
        "kustomization.yaml": json.dumps({"resources": ["all.yaml"], "components": names}),
        "all.yaml": "\n---\n".join(json.dumps(deployment(dice, n)) for n in range(RESOURCES)),
    }
    for number, name in enumerate(names):
        files[f"{name}/own.yaml"] = json.dumps(deployment(dice, RESOURCES + number))
        component = {
            "kind": "Component",
            "resources": ["own.yaml"],
            "patches": [patch(dice, number * 10 + step) for step in range(10)],
            "images": [image(dice) for _ in range(3)],
        }
        files[f"{name}/kustomization.yaml"] = json.dumps(component)
    return files


class LongSets(support.TestCase):
    def test_patches_and_images_in_a_chain_of_components(self):
        for seed in range(SEEDS):
            with self.subTest(seed):
                self.assertEqual(self.agrees(self.tree(tree(seed)), "build").status, 0)
