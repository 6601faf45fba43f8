"""What the tests of `kustc review` share."""

import json
from typing import Any

import support
from deployed import manifest
from repos import RepositoryCase, kustomization


def deployment(
    name: str = "web",
    image: str = "web:1",
    pod: dict[str, object] | None = None,
    config_key: tuple[str, str] | None = None,
    **spec: object,
) -> str:
    container: dict[str, object] = {"name": "main", "image": image}
    if config_key:
        reference = {"configMapKeyRef": {"name": config_key[0], "key": config_key[1]}}
        container["env"] = [{"name": "A", "valueFrom": reference}]
    labels = {"app": name}
    pod = {"containers": [container], **(pod or {})}
    template = {"metadata": {"labels": labels}, "spec": pod}
    spec = {"selector": {"matchLabels": labels}, "template": template, **spec}
    return manifest("apps/v1", "Deployment", name, spec=spec)


def overlays(count: int, web: str = "") -> dict[str, str]:
    """A base, and overlays that each give it their own namespace, prefix and label."""
    files = {"base/kustomization.yaml": kustomization("web.yaml")}
    files["base/web.yaml"] = web or deployment()
    for name in (f"e{number}" for number in range(count)):
        files[f"env/{name}/kustomization.yaml"] = kustomization(
            "../../base", namespace=name, namePrefix=f"{name}-", labels=[{"pairs": {"env": name}}]
        )
    return files


class ReviewCase(RepositoryCase):
    def review(self, status: int, *args: str) -> support.Result:
        """Reviews the working tree against HEAD."""
        result = self.kustc("review", "--base=HEAD", *args)
        self.assertEqual(result.status, status, result.stdout + result.stderr)
        return result

    def report(self, status: int, *args: str) -> Any:
        return json.loads(self.review(status, "--format=json", *args).stdout)

    def rules(self, status: int, *args: str) -> list[str]:
        return [finding["rule"] for finding in self.report(status, *args)["findings"]]
