"""What review says about applying a change. The unit tests of tools/risks have the finer points."""

import json

import repos
import update_cases
from repos import kustomization

DEPLOYMENT = """apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels: {app: web, tier: front}
    spec:
      containers:
      - name: app
        image: web:1
        envFrom:
        - configMapRef:
            name: settings
"""


def generating(*literals):
    generators = [{"name": "settings", "literals": literals, "options": {"immutable": True}}]
    return kustomization("web.yaml", namePrefix="dev-", configMapGenerator=generators)


APP = {"app/kustomization.yaml": generating("a=1"), "app/web.yaml": DEPLOYMENT}


def flux(name, **spec):
    source = {"kind": "GitRepository", "name": "flux-system"}
    return json.dumps(
        {
            "apiVersion": "kustomize.toolkit.fluxcd.io/v1",
            "kind": "Kustomization",
            "metadata": {"name": name, "namespace": "flux-system"},
            "spec": {"path": name, "prune": True, "interval": "1h", "sourceRef": source, **spec},
        }
    )


def places(findings):
    return [(each["rule"], each["file"], each["line"]) for each in findings]


class RisksTest(repos.RepositoryCase):
    def review(self, before, changes, status):
        self.repository(before)
        self.write(changes)
        result = self.kustc("review", "--base=HEAD", "--format=json")
        self.assertEqual(result.status, status, result.stdout + result.stderr)
        return json.loads(result.stdout)

    def test_each_update_gets_the_verdict_of_a_server(self):
        verdicts, updates = zip(*update_cases.cases())
        ours = update_cases.review_refuses(self.tree() / "repository", updates)
        wrong = [each.description for each, a, b in zip(updates, verdicts, ours) if a != b]
        self.assertEqual(wrong, [])

    def test_an_immutable_field_is_shown_at_its_line(self):
        changed = DEPLOYMENT.replace("  app: web\n", "  app: web\n      tier: front\n")
        report = self.review(APP, {"app/web.yaml": changed}, 1)
        self.assertEqual(places(report["findings"]), [("immutable-field", "app/web.yaml", 8)])

    def test_a_new_hash_and_a_new_image_restart_a_workload(self):
        changes = {
            "app/kustomization.yaml": generating("a=2"),
            "app/web.yaml": DEPLOYMENT.replace("web:1", "web:2"),
        }
        report = self.review(APP, changes, 0)
        self.assertEqual([each["effect"] for each in report["risks"]], ["will restart"])
        images = [(each["before"], each["after"]) for each in report["images"]]
        self.assertEqual(images, [("web:1", "web:2")])

    def test_a_removed_generator_is_missed_by_its_first_name(self):
        changes = {"app/kustomization.yaml": kustomization("web.yaml", namePrefix="dev-")}
        report = self.review(APP, changes, 1)
        self.assertEqual(places(report["findings"]), [("dangling-reference", "app/web.yaml", 17)])
        self.assertEqual(report["notes"], [])

    def test_flux_with_force_replaces_the_object(self):
        cluster = {**APP, "clusters/dev/app.yaml": flux("app", force=True)}
        changed = DEPLOYMENT.replace("  app: web\n", "  tier: front\n")
        report = self.review(cluster, {"app/web.yaml": changed}, 0)
        self.assertIn("created again", report["risks"][0]["effect"])

    def test_a_removed_dependency_is_reported_once(self):
        cluster = {
            **APP,
            **repos.simple_root("base"),
            "clusters/dev/kustomization.yaml": kustomization("app.yaml", "base.yaml", "self.yaml"),
            "clusters/dev/self.yaml": flux("flux-system", path="clusters/dev"),
            "clusters/dev/app.yaml": flux("app", dependsOn=[{"name": "base"}]),
            "clusters/dev/base.yaml": flux("base"),
        }
        changes = {"clusters/dev/kustomization.yaml": kustomization("app.yaml", "self.yaml")}
        report = self.review(cluster, changes, 1)
        self.assertEqual([each["rule"] for each in report["findings"]], ["missing-dependency"])
