"""Manifests with one thing changed, and what a real API server and kustc say of each."""

import copy
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import support
from peers.cluster import Cluster

Manifest = dict[str, Any]
Place = tuple[str | int, ...]

SERVER_RULES = {
    *("unknown-field", "wrong-type", "wrong-format", "missing-field"),
    *("removed-api", "unknown-kind", "invalid-value", "cel-rule"),
}
DEPENDS_ON_CLUSTER = re.compile("failed to allocate|not configured on this cluster|valid range")
REMOVED = object()


@dataclass(frozen=True)
class Mutant:
    manifest: Manifest
    change: str


def places(value: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    """Each value inside `value`, with the keys and indexes that lead to it."""
    if isinstance(value, (dict, list)):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*place, key), inner
            yield from places(inner, (*place, key))


def replacements(old: Any) -> list[Any]:
    if isinstance(old, bool):
        return [not old]
    if isinstance(old, (int, float)):
        return [-1, 0, old + 1, 70_000]
    if isinstance(old, str):
        odd = ["", "0", "Not_A name?", "z" * 64, "z" * 260]
        return [*odd, old.swapcase(), f"{old}s", f"{old}-", f"/{old}", f"../{old}"]
    if isinstance(old, list):
        return [[], *([*old, item] for item in old)]
    renamed = [
        {(key + end if key == name else key): value for key, value in old.items()}
        for name in old
        for end in ("s", "?")
    ]
    return [{}, *renamed]


def mutate(manifest: Manifest, place: Place, new: Any) -> Mutant:
    changed = copy.deepcopy(manifest)
    parent: Any = changed
    for key in place[:-1]:
        parent = parent[key]
    if new is REMOVED:
        del parent[place[-1]]
    else:
        parent[place[-1]] = new
    what = "removed" if new is REMOVED else json.dumps(new)[:80]
    return Mutant(changed, f"{manifest['kind']} {'.'.join(map(str, place))}: {what}")


def changes(manifest: Manifest) -> Iterator[tuple[Manifest, Place, Any]]:
    """The arguments of `mutate` for every removal, and every value that `replacements` knows."""
    for place, old in places(manifest):
        if place[0] not in ("apiVersion", "kind"):
            yield from ((manifest, place, new) for new in [REMOVED, *replacements(old)])


class Server:
    def __init__(self, cluster: Cluster) -> None:
        self.cluster = cluster
        self.paths: dict[tuple[str, str], str] = {}

    def path(self, manifest: Manifest) -> str | None:
        """Where such a manifest is posted, or None if the server has no such kind."""
        version, kind = manifest["apiVersion"], manifest["kind"]
        top = f"/apis/{version}" if "/" in version else f"/api/{version}"
        if (version, kind) not in self.paths:
            for each in self.cluster.call(top)[1].get("resources", []):
                scope = "/namespaces/default" if each["namespaced"] else ""
                if "/" not in each["name"]:
                    self.paths[version, each["kind"]] = f"{top}{scope}/{each['name']}"
        return self.paths.get((version, kind))

    def create(self, manifest: Manifest) -> bool:
        path = self.path(manifest)
        return path is not None and self.cluster.call(path, manifest)[0] == 201

    def objection(self, manifest: Manifest) -> str | None:
        """Why it is refused: "" if it is not, and None if the reason lies in the cluster."""
        path = self.path(manifest)
        if path is None:
            return None
        status, reply = self.cluster.call(f"{path}?dryRun=All&fieldValidation=Strict", manifest)
        if status in (400, 422) and not DEPENDS_ON_CLUSTER.search(reply["message"]):
            return str(reply["message"])
        return "" if status == 201 else None


def findings(folder: Path, manifests: Sequence[Manifest], *flags: str | Path) -> list[list[Any]]:
    """For each manifest, the findings that say a server would refuse it, and any build error."""
    for number, manifest in enumerate(manifests):
        files = {"kustomization.yaml": "resources: [it.json]", "it.json": json.dumps(manifest)}
        support.write_tree(folder / str(number), files)
    result = support.run(support.KUSTC, "check", "-R", "--format=json", *flags, cwd=folder)
    found: list[list[Any]] = [[] for _ in manifests]
    for finding in json.loads(result.stdout)["findings"]:
        if finding["rule"] in SERVER_RULES | {"build-error"}:
            found[int(finding["file"].partition("/")[0])].append(finding)
    return found
