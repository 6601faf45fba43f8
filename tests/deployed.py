"""Objects of Flux and Argo CD, for the tests of --deployed."""

import json

URL = "https://example.com/team/platform"


def manifest(api_version: str, kind: str, name: str, namespace: str = "", **fields: object) -> str:
    """One document, which may be joined with others."""
    metadata = {"name": name, **({"namespace": namespace} if namespace else {})}
    head: dict[str, object] = {"apiVersion": api_version, "kind": kind, "metadata": metadata}
    return f"---\n{json.dumps(head | fields, indent=1)}\n"


def flux(name: str, path: str, source: str = "GitRepository/flux-system", **spec: object) -> str:
    kind, _, source_name = source.partition("/")
    spec = {"path": path, "sourceRef": {"kind": kind, "name": source_name}, **spec}
    spec = {"interval": "10m", "prune": True, **spec}
    api_version = "kustomize.toolkit.fluxcd.io/v1"
    return manifest(api_version, "Kustomization", name, "flux-system", spec=spec)


def git_source(name: str, url: str = URL, **spec: object) -> str:
    spec = {"url": url, "interval": "1m", **spec}
    return manifest("source.toolkit.fluxcd.io/v1", "GitRepository", name, "flux-system", spec=spec)


def application(name: str, path: str, url: str = URL, cluster: str = "", **source: object) -> str:
    source = {"repoURL": url, "path": path, **source}
    spec = {
        "project": "default",
        "destination": {"name": cluster or "in-cluster", "namespace": name},
        "source": source,
    }
    return manifest("argoproj.io/v1alpha1", "Application", name, "argocd", spec=spec)


def settings(name: str, namespace: str = "", **data: str) -> str:
    return manifest("v1", "ConfigMap", name, namespace, data=data)


def variables_from(*sources: str) -> dict[str, object]:
    """The `postBuild` for sources that are written as KIND/NAME."""
    pairs = [source.split("/") for source in sources]
    return {"substituteFrom": [{"kind": kind, "name": name} for kind, name in pairs]}


def child_patch(**spec: object) -> dict[str, object]:
    """An entry of `patches` that gives every Flux Kustomization these fields."""
    patch = {"apiVersion": "v1", "kind": "Kustomization", "metadata": {"name": "_"}, "spec": spec}
    return {"patch": json.dumps(patch), "target": {"kind": "Kustomization"}}


def widget_crd(size_type: str) -> str:
    spec = {"type": "object", "properties": {"size": {"type": size_type}}}
    schema = {"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}}
    crd = {
        "group": "example.com",
        "scope": "Namespaced",
        "names": {"kind": "Widget", "plural": "widgets"},
        "versions": [{"name": "v1", "served": True, "storage": True, "schema": schema}],
    }
    kind = "CustomResourceDefinition"
    return manifest("apiextensions.k8s.io/v1", kind, "widgets.example.com", spec=crd)


def widget(size: object) -> str:
    return manifest("example.com/v1", "Widget", "a", spec={"size": size})
