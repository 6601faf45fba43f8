"""Updates with known verdicts, for the tests of review with and without an API server."""

import copy
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import support
from custom_cases import INTEGER, TEXT, Json, array, crd, keyed_by, needs, record, rule, table
from servers import ISOLATED, commit

REFUSED, ACCEPTED = True, False


@dataclass(frozen=True)
class Update:
    before: Json
    after: Json
    description: str


def edited(manifest: Json, edits: Json) -> Json:
    """Each key of `edits` is a path with dots. None removes what is there."""
    result = copy.deepcopy(manifest)
    for path, value in edits.items():
        *outer, last = path.split(".")
        parent: Any = result
        for key in outer:
            parent = parent[int(key)] if key.isdigit() else parent.setdefault(key, {})
        if value is None:
            parent.pop(last, None)
        else:
            parent[last] = copy.deepcopy(value)
    return result


def new(api_version: str, kind: str, **fields: Any) -> Json:
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": "it"}, **fields}


def workload(kind: str) -> Json:
    template = {"metadata": {"labels": {"app": "a", "tier": "b"}}, "spec": POD["spec"]}
    selector = {"matchLabels": {"app": "a"}}
    return new("apps/v1", kind, spec={"selector": selector, "template": template})


def binding(kind: str) -> Json:
    return new("rbac.authorization.k8s.io/v1", kind, roleRef={"kind": "ClusterRole", "name": "a"})


ONCE, MANY = "ReadWriteOnce", "ReadWriteMany"
CLAIM_SPEC = {"accessModes": [ONCE], "resources": {"requests": {"storage": "2Gi"}}}
SNAPSHOT = {"apiGroup": "snapshot.storage.k8s.io", "kind": "VolumeSnapshot", "name": "s"}
TOLERATION = {"key": "a", "operator": "Exists", "effect": "NoExecute"}
PROBE = {"tcpSocket": {"port": 80}}
GATE = {"name": "example.com/a"}
ON_NODE = {"matchExpressions": [{"key": "a", "operator": "Exists"}]}
NODES = {"required": {"nodeSelectorTerms": [ON_NODE]}}

POD = new("v1", "Pod", spec={"containers": [{"name": "a", "image": "a:1"}]})
JOB = new("batch/v1", "Job", spec={"template": {"spec": {**POD["spec"], "restartPolicy": "Never"}}})
SUSPENDED = edited(JOB, {"spec.suspend": True})
INDEXED = edited(JOB, {"spec.completionMode": "Indexed", "spec.completions": 2})
STATEFUL = edited(
    workload("StatefulSet"),
    {"spec.volumeClaimTemplates": [{"metadata": {"name": "data"}, "spec": CLAIM_SPEC}]},
)
SERVICE = new("v1", "Service", spec={"ports": [{"port": 80}]})
BALANCER = edited(SERVICE, {"spec.type": "LoadBalancer", "spec.externalTrafficPolicy": "Local"})
CLAIM = new("v1", "PersistentVolumeClaim", spec={**CLAIM_SPEC, "storageClassName": "growing"})
VOLUME = new(
    "v1",
    "PersistentVolume",
    spec={
        "accessModes": [ONCE],
        "capacity": {"storage": "1Gi"},
        "nfs": {"server": "a.example", "path": "/a"},
    },
)
CONFIG = new("v1", "ConfigMap", data={"a": "1"})
SECRET = new("v1", "Secret", data={"a": "b25l"})
STORAGE = new("storage.k8s.io/v1", "StorageClass", provisioner="a.example/a")
DRIVER = new("storage.k8s.io/v1", "CSIDriver", spec={})
PRIORITY = new("scheduling.k8s.io/v1", "PriorityClass", value=1)
QUOTA = new("v1", "ResourceQuota", spec={})

IN_POD = "spec.template.spec."
IN_CONTAINER = IN_POD + "containers.0."
IN_TEMPLATE = "spec.volumeClaimTemplates.0."

# Each row: the verdict, a manifest, a path in it, and the values before and after.
BUILT_IN: list[tuple[bool, Json, str, Any, Any]] = [
    *(
        row
        for each in map(workload, ("Deployment", "ReplicaSet", "DaemonSet", "StatefulSet"))
        for row in (
            (REFUSED, each, "spec.selector.matchLabels.tier", None, "b"),
            (ACCEPTED, each, "spec.selector.matchExpressions", None, []),
            (ACCEPTED, each, "spec.template.metadata.labels.tier", "b", "c"),
        )
    ),
    (REFUSED, STATEFUL, "spec.serviceName", None, "a"),
    (REFUSED, STATEFUL, "spec.podManagementPolicy", None, "Parallel"),
    (ACCEPTED, STATEFUL, "spec.podManagementPolicy", "OrderedReady", None),
    (ACCEPTED, STATEFUL, "spec.revisionHistoryLimit", None, 3),
    (REFUSED, STATEFUL, IN_TEMPLATE + "spec.resources.requests.storage", "1Gi", "2Gi"),
    (ACCEPTED, STATEFUL, IN_TEMPLATE + "spec.resources.requests.storage", "1Gi", "1024Mi"),
    (REFUSED, STATEFUL, IN_TEMPLATE + "metadata.labels.a", None, ""),
    (REFUSED, STATEFUL, IN_TEMPLATE + "spec.storageClassName", None, ""),
    (ACCEPTED, STATEFUL, IN_TEMPLATE + "spec.volumeMode", None, "Filesystem"),
    (ACCEPTED, STATEFUL, IN_TEMPLATE + "kind", None, "PersistentVolumeClaim"),
    (ACCEPTED, STATEFUL, IN_TEMPLATE + "status", {"phase": "Pending"}, None),
    (REFUSED, JOB, IN_CONTAINER + "image", "a:1", "a:2"),
    (REFUSED, JOB, IN_CONTAINER + "args", ["echo $HOME"], ["echo $PATH"]),
    (REFUSED, JOB, IN_CONTAINER + "imagePullPolicy", "Always", None),
    (ACCEPTED, JOB, IN_CONTAINER + "imagePullPolicy", None, "IfNotPresent"),
    (ACCEPTED, JOB, IN_CONTAINER + "resources", None, {"limits": {}}),
    (ACCEPTED, JOB, IN_CONTAINER + "resources.limits.cpu", 0.5, "500m"),
    (ACCEPTED, JOB, IN_CONTAINER + "env", [{"name": "A", "value": ""}], [{"name": "A"}]),
    (REFUSED, JOB, IN_CONTAINER + "securityContext", None, {}),
    (ACCEPTED, JOB, IN_POD + "securityContext", None, {}),
    (ACCEPTED, JOB, IN_POD + "hostNetwork", False, None),
    (REFUSED, JOB, IN_POD + "automountServiceAccountToken", None, False),
    (ACCEPTED, JOB, IN_POD + "volumes", [{"name": "a"}], [{"name": "a", "emptyDir": {}}]),
    (REFUSED, JOB, IN_POD + "serviceAccountName", "a", "b"),
    (ACCEPTED, JOB, IN_POD + "serviceAccountName", "a", None),
    (ACCEPTED, JOB, IN_POD + "serviceAccountName", "a", ""),
    (ACCEPTED, JOB, IN_CONTAINER + "livenessProbe", PROBE, {**PROBE, "failureThreshold": 0}),
    (REFUSED, JOB, IN_POD + "nodeSelector.a", None, "b"),
    (ACCEPTED, SUSPENDED, IN_POD + "nodeSelector.a", None, "b"),
    (ACCEPTED, SUSPENDED, "spec.template.metadata.labels.a", None, "b"),
    (REFUSED, SUSPENDED, IN_CONTAINER + "image", "a:1", "a:2"),
    (ACCEPTED, JOB, "spec.backoffLimit", 1, 2),
    (ACCEPTED, JOB, "spec.parallelism", None, 2),
    (REFUSED, JOB, "spec.completions", None, 2),
    (ACCEPTED, JOB, "spec.completions", None, 1),
    (ACCEPTED, JOB, "spec.completionMode", None, "NonIndexed"),
    (REFUSED, INDEXED, "spec.completionMode", "Indexed", None),
    (REFUSED, INDEXED, "spec.completions", 2, 3),
    (ACCEPTED, edited(INDEXED, {"spec.parallelism": 3}), "spec.completions", 2, 3),
    (REFUSED, INDEXED, "spec.backoffLimitPerIndex", 1, 2),
    (REFUSED, INDEXED, "spec.successPolicy", None, {"rules": [{"succeededCount": 2}]}),
    (REFUSED, JOB, "spec.managedBy", None, "example.com/a"),
    (ACCEPTED, POD, "spec.containers.0.image", "a:1", "a"),
    (REFUSED, POD, "spec.containers.0.args", None, ["a"]),
    (ACCEPTED, POD, "spec.serviceAccountName", None, "default"),
    (ACCEPTED, POD, "spec.enableServiceLinks", None, True),
    (REFUSED, POD, "spec.activeDeadlineSeconds", 5, 6),
    (ACCEPTED, POD, "spec.activeDeadlineSeconds", 5, 4),
    (ACCEPTED, POD, "spec.tolerations", None, [TOLERATION]),
    (REFUSED, POD, "spec.tolerations", [TOLERATION], None),
    (REFUSED, POD, "spec.schedulingGates", None, [GATE]),
    (ACCEPTED, POD, "spec.schedulingGates", [GATE], None),
    (REFUSED, POD, "spec.nodeSelector.a", None, "b"),
    (ACCEPTED, edited(POD, {"spec.schedulingGates": [GATE]}), "spec.nodeSelector.a", None, "b"),
    (REFUSED, SERVICE, "spec.clusterIP", "10.0.0.7", "10.0.0.8"),
    (REFUSED, SERVICE, "spec.clusterIP", None, "None"),
    (ACCEPTED, SERVICE, "spec.clusterIP", "None", None),
    (ACCEPTED, SERVICE, "spec.clusterIP", "10.0.0.9", None),
    (ACCEPTED, SERVICE, "spec.type", None, "NodePort"),
    (
        ACCEPTED,
        SERVICE,
        "spec",
        {"type": "ExternalName", "externalName": "a.example"},
        {"clusterIP": "None"},
    ),
    (REFUSED, BALANCER, "spec.loadBalancerClass", None, "example.com/a"),
    (REFUSED, BALANCER, "spec.healthCheckNodePort", 30010, 30011),
    (ACCEPTED, BALANCER, "spec.healthCheckNodePort", 30012, None),
    (ACCEPTED, BALANCER, "spec.healthCheckNodePort", 30013, 0),
    (REFUSED, CLAIM, "spec.storageClassName", "a", "b"),
    (REFUSED, CLAIM, "spec.storageClassName", "a", None),
    (REFUSED, CLAIM, "spec.storageClassName", "", "a"),
    (ACCEPTED, CLAIM, "spec.storageClassName", None, "a"),
    (REFUSED, CLAIM, "spec.accessModes", [ONCE], [MANY]),
    (REFUSED, CLAIM, "spec.resources.requests.storage", "2Gi", "2G"),
    (ACCEPTED, CLAIM, "spec.resources.requests.storage", "2Gi", "10Gi"),
    (REFUSED, CLAIM, "spec.volumeMode", None, "Block"),
    (REFUSED, CLAIM, "spec.volumeName", "a", "b"),
    (ACCEPTED, CLAIM, "spec.volumeName", None, "b"),
    (REFUSED, CLAIM, "spec.selector.matchLabels.a", None, "b"),
    (REFUSED, CLAIM, "spec.dataSource", None, SNAPSHOT),
    (ACCEPTED, CLAIM, "spec.dataSource", SNAPSHOT, None),
    (ACCEPTED, CLAIM, "spec.dataSourceRef", SNAPSHOT, None),
    (ACCEPTED, edited(CLAIM, {"spec.dataSource": SNAPSHOT}), "spec.dataSourceRef", None, SNAPSHOT),
    (REFUSED, VOLUME, "spec.nfs.server", "a.example", "b.example"),
    (ACCEPTED, VOLUME, "spec.nfs.readOnly", None, False),
    (ACCEPTED, VOLUME, "spec.capacity.storage", "2Gi", "1Gi"),
    (ACCEPTED, VOLUME, "spec.nodeAffinity", None, NODES),
    (REFUSED, VOLUME, "spec.nodeAffinity", NODES, None),
    (ACCEPTED, CONFIG, "data.a", "1", "2"),
    (ACCEPTED, CONFIG, "immutable", None, True),
    (REFUSED, CONFIG, "immutable", True, None),
    (REFUSED, {**CONFIG, "immutable": True}, "data.b", None, ""),
    (REFUSED, {**CONFIG, "immutable": True}, "binaryData.b", None, "b25l"),
    (ACCEPTED, {**CONFIG, "immutable": True}, "metadata.labels.a", None, "b"),
    (REFUSED, SECRET, "type", None, "example.com/a"),
    (ACCEPTED, SECRET, "type", "Opaque", None),
    (REFUSED, SECRET, "immutable", True, False),
    (REFUSED, {**SECRET, "immutable": True}, "stringData.a", None, "two"),
    (ACCEPTED, {**SECRET, "immutable": True}, "stringData.a", None, "one"),
    (REFUSED, QUOTA, "spec.scopes", ["Terminating"], ["NotTerminating"]),
    (ACCEPTED, QUOTA, "spec.scopes", ["Terminating", "BestEffort"], ["BestEffort", "Terminating"]),
    (REFUSED, binding("RoleBinding"), "roleRef.kind", "Role", "ClusterRole"),
    (REFUSED, binding("ClusterRoleBinding"), "roleRef.name", "a", "b"),
    (ACCEPTED, binding("RoleBinding"), "roleRef.apiGroup", None, "rbac.authorization.k8s.io"),
    (REFUSED, STORAGE, "provisioner", "a.example/a", "a.example/b"),
    (REFUSED, STORAGE, "parameters.a", "b", None),
    (REFUSED, STORAGE, "reclaimPolicy", "Retain", None),
    (ACCEPTED, STORAGE, "reclaimPolicy", "Delete", None),
    (REFUSED, STORAGE, "volumeBindingMode", None, "WaitForFirstConsumer"),
    (ACCEPTED, STORAGE, "allowVolumeExpansion", None, True),
    (REFUSED, DRIVER, "spec.attachRequired", None, False),
    (REFUSED, DRIVER, "spec.volumeLifecycleModes", None, ["Ephemeral"]),
    (ACCEPTED, DRIVER, "spec.volumeLifecycleModes", None, ["Persistent"]),
    (ACCEPTED, DRIVER, "spec.podInfoOnMount", False, True),
    (REFUSED, PRIORITY, "value", 1, 2),
    (REFUSED, PRIORITY, "preemptionPolicy", None, "Never"),
    (ACCEPTED, PRIORITY, "description", "a", "b"),
    (REFUSED, new("node.k8s.io/v1", "RuntimeClass"), "handler", "a", "b"),
    (REFUSED, new("networking.k8s.io/v1", "IngressClass"), "spec.controller", "a.b/c", "a.b/d"),
    (REFUSED, new("discovery.k8s.io/v1", "EndpointSlice"), "addressType", "IPv4", "IPv6"),
    (REFUSED, new("apps/v1", "ControllerRevision", revision=1), "data.a", 1, 2),
    (REFUSED, new("v1", "Node"), "spec.providerID", "a", "b"),
    (REFUSED, new("v1", "Node"), "spec.podCIDR", "10.1.0.0/24", "10.2.0.0/24"),
]

SAME = rule("self == oldSelf")
ENTRY = {**record(name=TEXT, size={**INTEGER, **SAME}), **needs("name")}
LEDGER_CRD = crd(
    "Ledger",
    {
        **record(
            note=TEXT,
            fixed={**TEXT, **SAME},
            mode={**TEXT, "default": "slow", **SAME},
            count={**INTEGER, **rule("self >= oldSelf")},
            level={**INTEGER, **rule("self < 5 || oldSelf.hasValue()", optionalOldSelf=True)},
            entries={**array(ENTRY), **keyed_by("name")},
            sizes=table({**INTEGER, **SAME}),
            whole={**record(a=TEXT, b={**TEXT, "default": "b"}), **SAME},
            tags={**array(TEXT), "x-kubernetes-list-type": "set", **SAME},
        ),
        **rule("!has(oldSelf.count) || has(self.count)"),
    },
)
LEDGER = new("example.com/v1", "Ledger", spec={"note": "a"})
A1, A2, B2 = {"name": "a", "size": 1}, {"name": "a", "size": 2}, {"name": "b", "size": 2}

CUSTOM: list[tuple[bool, Json, str, Any, Any]] = [
    (REFUSED, LEDGER, "spec.fixed", "a", "b"),
    (ACCEPTED, LEDGER, "spec.fixed", None, "b"),
    (ACCEPTED, LEDGER, "spec.fixed", "a", None),
    (REFUSED, LEDGER, "spec.mode", None, "fast"),
    (REFUSED, LEDGER, "spec.mode", "fast", None),
    (ACCEPTED, LEDGER, "spec.mode", "slow", None),
    (REFUSED, LEDGER, "spec.count", 2, 1),
    (ACCEPTED, LEDGER, "spec.count", 2, 10),
    (REFUSED, LEDGER, "spec.count", 2, None),
    (REFUSED, LEDGER, "spec.level", None, 7),
    (ACCEPTED, LEDGER, "spec.level", 1, 7),
    (REFUSED, LEDGER, "spec.entries", [A1, B2], [B2, A2]),
    (ACCEPTED, LEDGER, "spec.entries", [A1], [B2, A1]),
    (REFUSED, LEDGER, "spec.sizes", {"a": 1}, {"a": 2}),
    (ACCEPTED, LEDGER, "spec.sizes", {"a": 1}, {"b": 2}),
    (REFUSED, LEDGER, "spec.whole", {"a": "a"}, {}),
    (ACCEPTED, LEDGER, "spec.whole", {"a": "a"}, {"a": "a", "b": "b"}),
    (ACCEPTED, LEDGER, "spec.tags", ["a", "b"], ["b", "a"]),
]


def crd_cases() -> Iterator[tuple[bool, Update]]:
    v1 = crd("Any", record())["spec"]["versions"][0]
    v2, retired = {**v1, "name": "v2"}, {**v1, "storage": False, "served": False}
    rows: list[tuple[bool, Json]] = [
        (REFUSED, {"spec.scope": "Cluster"}),
        (REFUSED, {"spec.names.kind": "Other"}),
        (REFUSED, {"spec.versions": [v2]}),
        (ACCEPTED, {"spec.versions": [retired, v2]}),
    ]
    for number, (verdict, edits) in enumerate(rows):
        before = crd(f"Kind{number}", record())
        yield verdict, Update(before, edited(before, edits), f"CRD {edits}")


def cases() -> Iterator[tuple[bool, Update]]:
    for number, (verdict, manifest, path, *values) in enumerate(BUILT_IN + CUSTOM):
        name = {"metadata.name": f"case-{number}"}
        before, after = (edited(manifest, {**name, path: value}) for value in values)
        yield verdict, Update(before, after, f"{manifest['kind']} {path}: {values}")
    yield from crd_cases()


def review_refuses(folder: Path, updates: Sequence[Update]) -> list[bool]:
    """Each update gets a root. The CRD is in another, so its objects have to wait for it."""

    def roots(manifests: Sequence[Json]) -> support.Files:
        files = {}
        for number, manifest in enumerate([*manifests, LEDGER_CRD]):
            files[f"{number}/kustomization.yaml"] = "resources: [it.json]"
            files[f"{number}/it.json"] = json.dumps(manifest)
        return files

    commit(folder, roots([update.before for update in updates]))
    support.write_tree(folder, roots([update.after for update in updates]))
    command = ("review", "--base=HEAD", "--format=json")
    report = json.loads(support.run(support.KUSTC, *command, cwd=folder, env=ISOLATED).stdout)
    refused = {
        finding["file"].partition("/")[0]
        for finding in report["findings"]
        if finding["rule"] in ("immutable-field", "cel-rule")
    }
    return [str(number) in refused for number in range(len(updates))]
