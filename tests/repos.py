"""Small repositories of kustomizations, for the tests of -R, the selectors and diff."""

import json
from pathlib import Path

import support
from servers import ISOLATED, commit

COMPONENT = "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n"


def kustomization(*resources: str, **fields: object) -> str:
    return json.dumps({"resources": resources, **fields}, indent=1) + "\n"


def config_map(name: str, **data: str) -> str:
    return json.dumps(
        {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}, "data": data}
    )


def simple_root(folder: str, manifest: str | None = None) -> dict[str, str]:
    return {
        f"{folder}/kustomization.yaml": kustomization("map.yaml"),
        f"{folder}/map.yaml": manifest or config_map("map", key="value"),
    }


# Two overlays over one base, of which one uses a component, and a root by itself.
SHOP = {
    **simple_root("base"),
    **simple_root("other"),
    "dev/kustomization.yaml": kustomization("../base", namePrefix="dev-"),
    "prod/kustomization.yaml": kustomization("../base", components=["../audit"]),
    "audit/kustomization.yaml": COMPONENT + "commonAnnotations: {audit: 'on'}\n",
}


class RepositoryCase(support.TestCase):
    root: Path

    def repository(self, files: support.Files) -> None:
        """Commits `files` to a new repository, in which the other methods then work."""
        self.root = self.tree() / "repository"
        commit(self.root, files)

    def write(self, files: support.Files) -> None:
        support.write_tree(self.root, files)

    def kustc(self, *args: str | Path) -> support.Result:
        return support.run(support.KUSTC, *args, cwd=self.root, env=ISOLATED)

    def roots(self, *args: str | Path) -> list[str]:
        return self.succeeds(self.root, "roots", *args, env=ISOLATED).stdout.splitlines()
