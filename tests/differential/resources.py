"""Kubernetes objects that refer to each other."""

from collections.abc import Callable

from differential.dice import Dice
from differential.text import Data, Spelled

RBAC = "rbac.authorization.k8s.io"
CLUSTER_SCOPED = {"Namespace", "ClusterRole", "ClusterRoleBinding", "MutatingWebhookConfiguration"}
EMBEDDED = {
    "app.json": '{"db": {"host": "old", "port": 1}, "list": [1, "x"]}',
    "app.yaml": "# settings\ndb:\n  host: 'old' # why\n  port: 1\nlist:\n  - 1\n  - x\n",
}


def port(dice: Dice, field: str) -> Data:
    return {
        field: dice.choice([80, 443, 53]),
        **dice.optional(2, protocol=lambda: dice.choice(["TCP", "UDP"]), name=dice.name),
    }


def variable(dice: Dice) -> Data:
    source = dice.choice(["configMapKeyRef", "secretKeyRef"])
    if dice.one_in(3):
        return {"name": dice.name(), "valueFrom": {source: {"name": dice.name(), "key": "app"}}}
    return {"name": dice.name(), "value": dice.value()}


def container(dice: Dice) -> Data:
    return {
        "name": dice.name(),
        "image": dice.image(),
        **dice.optional(
            3,
            env=lambda: dice.several(lambda: variable(dice), 3),
            envFrom=lambda: [{dice.choice(["configMapRef", "secretRef"]): {"name": dice.name()}}],
            ports=lambda: dice.several(lambda: port(dice, "containerPort"), 3),
            args=lambda: dice.several(dice.string),
            resources=lambda: {"limits": dice.values()},
        ),
    }


def pod(dice: Dice) -> Data:
    return {
        "containers": dice.several(lambda: container(dice)),
        **dice.optional(
            4,
            initContainers=lambda: None if dice.one_in(3) else [container(dice)],
            serviceAccountName=dice.name,
            imagePullSecrets=lambda: dice.several(lambda: {"name": dice.name()}),
            volumes=lambda: [{"name": dice.name(), "configMap": {"name": dice.name()}}],
            nodeSelector=dice.values,
        ),
    }


def workload(dice: Dice) -> Data:
    metadata = dice.optional(2, labels=dice.values, annotations=dice.values)
    return {
        "template": {"metadata": dice.styled(metadata), "spec": pod(dice)},
        **dice.optional(
            2,
            replicas=lambda: dice.choice([1, "2", None]),
            selector=lambda: {"matchLabels": dice.values()},
            serviceName=dice.name,
        ),
    }


def service(dice: Dice) -> Data:
    ports: Data = dice.several(lambda: port(dice, "port"), 3)
    return {"spec": {"ports": ports, **dice.optional(2, selector=dice.values)}}


def binding(dice: Dice) -> Data:
    def subject() -> dict[str, Data]:
        kind = dice.choice(["ServiceAccount", "ServiceAccount", "User"])
        return {"kind": kind, "name": dice.name(), **dice.optional(2, namespace=dice.namespace)}

    role: Data = {"kind": dice.choice(["Role", "ClusterRole"]), "name": dice.name()}
    return {
        "roleRef": role if dice.one_in(4) else {"apiGroup": RBAC, **role},
        "subjects": dice.several(subject, 3),
    }


def role(dice: Dice) -> Data:
    return {"rules": [{"verbs": ["get"], "resourceNames": dice.several(dice.name)}]}


def ingress(dice: Dice) -> Data:
    backend = {"service": {"name": dice.name()}}
    return {"spec": {"defaultBackend": backend, "tls": [{"secretName": dice.name()}]}}


def webhooks(dice: Dice) -> Data:
    target = {"name": dice.name(), **dice.optional(2, namespace=dice.namespace)}
    return {"webhooks": [{"name": dice.name(), "clientConfig": {"service": target}}]}


def autoscaler(dice: Dice) -> Data:
    return {"spec": {"scaleTargetRef": {"kind": "Deployment", "name": dice.name()}}}


def custom(dice: Dice) -> Data:
    nested = {"apiVersion": "v1", "kind": "Pod", "spec": pod(dice)}
    spec = {"owner": dice.name(), "tags": dice.values(), "items": dice.several(dice.value, 3)}
    shared: Data = {"first": Spelled("&x {a: 1, b: [~]}"), "second": Spelled("{<<: *x, a: 2}")}
    extra: Data = dice.choice([{"pod": nested}, {"template": {"spec": pod(dice)}}, shared])
    return {"spec": {**spec, **extra}}


TYPES: list[tuple[str, str, Callable[[Dice], Data]]] = [
    ("apps/v1", "Deployment", lambda dice: {"spec": workload(dice)}),
    ("apps/v1", "Deployment", lambda dice: {"spec": workload(dice)}),
    ("apps/v1", "StatefulSet", lambda dice: {"spec": workload(dice)}),
    ("batch/v1", "CronJob", lambda dice: {"spec": {"jobTemplate": {"spec": workload(dice)}}}),
    ("v1", "Pod", lambda dice: {"spec": pod(dice)}),
    ("v1", "Service", service),
    ("v1", "ConfigMap", lambda dice: {"data": dice.values()}),
    ("v1", "ConfigMap", lambda dice: {"data": dict(EMBEDDED)}),
    ("v1", "Secret", lambda dice: {"stringData": dice.values()}),
    ("v1", "ServiceAccount", lambda dice: {}),
    ("v1", "Namespace", lambda dice: {}),
    (f"{RBAC}/v1", "Role", role),
    (f"{RBAC}/v1", "ClusterRole", role),
    (f"{RBAC}/v1", "RoleBinding", binding),
    (f"{RBAC}/v1", "ClusterRoleBinding", binding),
    ("networking.k8s.io/v1", "Ingress", ingress),
    ("admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration", webhooks),
    ("autoscaling/v2", "HorizontalPodAutoscaler", autoscaler),
    ("example.com/v1", "Widget", custom),
]


def metadata(dice: Dice, kind: str) -> Data:
    fields: Data = {"name": dice.name()}
    fields |= dice.optional(3, labels=dice.values, annotations=dice.values)
    if dice.one_in(12 if kind in CLUSTER_SCOPED else 3):
        fields["namespace"] = dice.namespace()
    if dice.one_in(10):
        fields["finalizers"] = dice.several(dice.name, 3)
    if dice.one_in(30):
        fields["annotations"] = {"config.kubernetes.io/local-config": dice.choice(["true", False])}
    return fields


def resource(dice: Dice, kind: str | None = None) -> Data:
    api_version, kind, body = dice.choice([each for each in TYPES if kind in (None, each[1])])
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata(dice, kind), **body(dice)}
