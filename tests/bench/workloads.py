"""Kustomization trees for the benchmark. The same files on every run."""

import json
from collections.abc import Callable
from dataclasses import dataclass

Files = dict[str, str]

RESOURCES_PER_SERVICE = 4
ENVIRONMENTS = ["dev", "staging", "europe", "america"]


@dataclass(frozen=True)
class Workload:
    name: str
    title: str
    files: Callable[[], Files]
    root: str | None  # None builds every root
    is_flux: bool = False  # `root` is also the name of the Flux Kustomization in ks.yaml


def listing(field: str, entries: list[str]) -> str:
    return f"{field}:\n" + "".join(f"- {entry}\n" for entry in entries)


def under(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": text for name, text in files.items()}


def service_manifests(name: str) -> Files:
    """Four resources that refer to each other by name."""
    return {
        "account.yaml": f"apiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: {name}\n",
        "settings.yaml": f"""\
apiVersion: v1
kind: ConfigMap
metadata:
  name: {name}-settings
data:
  QUEUE: {name}.events
  RETRIES: "3"
""",
        "service.yaml": f"""\
apiVersion: v1
kind: Service
metadata:
  name: {name}
spec:
  selector:
    service: {name}
  ports:
  - {{name: grpc, port: 443, targetPort: grpc}}
""",
        "deployment.yaml": f"""\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {name}
spec:
  selector:
    matchLabels:
      service: {name}
  template:
    metadata:
      labels:
        service: {name}
    spec:
      serviceAccountName: {name}
      containers:
      - name: server
        image: example.com/{name}:main
        args: [serve, --listen=:8443]
        ports:
        - {{name: grpc, containerPort: 8443}}
        livenessProbe:
          grpc: {{port: 8443}}
        volumeMounts:
        - {{name: settings, mountPath: /etc/{name}}}
      - name: logs
        image: example.com/log-shipper:4.0.2
      volumes:
      - name: settings
        configMap:
          name: {name}-settings
""",
    }


def base(name: str) -> Files:
    manifests = service_manifests(name)
    return {**manifests, "kustomization.yaml": listing("resources", list(manifests))}


def overlay(name: str, environment: str) -> Files:
    return {
        "kustomization.yaml": f"""\
resources:
- ../base
namespace: {environment}
nameSuffix: -{environment}
labels:
- pairs: {{environment: {environment}}}
  includeSelectors: true
images:
- {{name: example.com/{name}, newTag: 3.1.4}}
secretGenerator:
- name: {name}-token
  literals: [token=example]
patches:
- path: server.yaml
""",
        "server.yaml": f"""\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {name}
spec:
  replicas: 2
  template:
    spec:
      containers:
      - name: server
        envFrom:
        - secretRef: {{name: {name}-token}}
""",
    }


def one_resource() -> Files:
    return {
        "kustomization.yaml": "namespace: dev\nresources: [service.yaml]\n",
        "service.yaml": service_manifests("billing")["service.yaml"],
    }


def patched_overlay() -> Files:
    return under("base", base("billing")) | under("dev", overlay("billing", "dev"))


def large_schema(definitions: int) -> Files:
    """One custom resource, patched by a merge key that only the schema's last entry gives."""
    field = {"type": "string", "description": "What this field means, at some length. " * 4}
    filler = {"type": "object", "properties": {f"field{i}": field for i in range(20)}}
    steps = {
        "type": "array",
        "items": {"type": "object"},
        "x-kubernetes-patch-strategy": "merge",
        "x-kubernetes-patch-merge-key": "name",
    }
    pipeline = {
        "type": "object",
        "properties": {"steps": steps},
        "x-kubernetes-group-version-kind": [
            {"group": "example.com", "version": "v1", "kind": "Pipeline"}
        ],
    }
    schemas = {f"Other{i}": filler for i in range(definitions)} | {"Pipeline": pipeline}
    header = "apiVersion: example.com/v1\nkind: Pipeline\nmetadata: {name: release}\n"
    return {
        "kustomization.yaml": "openapi: {path: schema.json}\n"
        + "resources: [pipeline.yaml]\npatches: [{path: patch.yaml}]\n",
        "schema.json": json.dumps({"definitions": schemas}),
        "pipeline.yaml": header + "steps: [{name: build}, {name: test}]\n",
        "patch.yaml": header + "steps: [{name: test, retries: 2}]\n",
    }


def wide_root(resources: int) -> Files:
    files = {
        f"service-{i}.yaml": "---\n".join(service_manifests(f"service-{i}").values())
        for i in range(resources // RESOURCES_PER_SERVICE)
    }
    settings = "namespace: shop\nnamePrefix: shop-\nlabels: [{pairs: {team: shop}}]\n"
    return {**files, "kustomization.yaml": settings + listing("resources", list(files))}


def many_roots(roots: int) -> Files:
    files: Files = {}
    for i in range(roots // (1 + len(ENVIRONMENTS))):
        name = f"service-{i}"
        files |= under(f"{name}/base", base(name))
        for environment in ENVIRONMENTS:
            files |= under(f"{name}/{environment}", overlay(name, environment))
    return files


def flux_kustomization(name: str, spec: str) -> str:
    return f"""\
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: {name}
  namespace: flux-system
spec:
  interval: 1h
  prune: true
  sourceRef: {{kind: GitRepository, name: flux-system}}
{spec}"""


def flux_cluster(applications: int) -> Files:
    """One Kustomization patches all the others, which share a component that takes variables."""
    defaults = """\
  path: ./cluster
  patches:
  - target: {group: kustomize.toolkit.fluxcd.io, kind: Kustomization}
    patch: '[{"op": "add", "path": "/spec/postBuild/substitute/DOMAIN", "value": "example.com"}]'
"""
    files = {
        "ks.yaml": flux_kustomization("cluster", defaults),
        "route/kustomization.yaml": "kind: Component\nresources: [route.yaml]\n",
        "route/route.yaml": """\
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: ${APP}
spec:
  hostnames: ["${APP}.${DOMAIN}"]
  rules:
  - backendRefs: [{name: "${APP}", port: "${PORT:=443}"}]
""",
    }
    for name in (f"service-{i}" for i in range(applications)):
        spec = f"""\
  path: ./apps/{name}
  targetNamespace: {name}
  components: [../../route]
  commonMetadata: {{labels: {{app.kubernetes.io/name: {name}}}}}
  postBuild: {{substitute: {{APP: {name}}}}}
"""
        files[f"cluster/{name}.yaml"] = flux_kustomization(name, spec)
        files |= under(f"apps/{name}", base(name))
    return files


WORKLOADS = [
    Workload("single", "one resource", one_resource, "."),
    Workload("overlay", "patched overlay", patched_overlay, "dev"),
    Workload("schema", "4 MB JSON schema", lambda: large_schema(1000), "."),
    Workload("wide", "2,000 resources in one root", lambda: wide_root(2000), "."),
    Workload("roots", "400 roots", lambda: many_roots(400), None),
    Workload("flux", "80 Kustomizations, with flux", lambda: flux_cluster(79), "cluster", True),
]
