"""No rule of `check` quotes a secret, whichever field a replacement has copied it into."""

import json

import support

# Every name is one letter off the secret, so that each hint would suggest the secret.
NAME = "huntr2"
LABELS = {"app": NAME}
CONTAINER = {
    "name": NAME,
    "image": NAME,
    "imagePullPolicy": "Always",
    "args": ["$(huntr2)"],
    "ports": [{"name": NAME, "containerPort": 80, "protocol": "TCP"}],
    "env": [
        {"name": NAME, "value": f"http://{NAME}.{NAME}.svc:80"},
        {"name": "B", "valueFrom": {"configMapKeyRef": {"name": NAME, "key": NAME}}},
        {"name": "C", "valueFrom": {"fieldRef": {"fieldPath": "metadata.name"}}},
    ],
    "envFrom": [{"configMapRef": {"name": NAME}}],
    "resources": {"limits": {"cpu": "1"}, "requests": {"cpu": "1"}},
    "volumeMounts": [{"name": NAME, "mountPath": "/a", "subPath": NAME}],
    "readinessProbe": {"httpGet": {"port": NAME, "scheme": "HTTP"}},
}
POD = {
    "containers": [CONTAINER],
    "serviceAccountName": NAME,
    "restartPolicy": "Always",
    "hostname": NAME,
    "nodeSelector": LABELS,
    "tolerations": [{"key": NAME, "operator": "Equal", "value": NAME, "effect": "NoSchedule"}],
    "volumes": [{"name": NAME, "configMap": {"name": NAME, "items": [{"key": NAME, "path": "a"}]}}],
}
TEMPLATE = {"metadata": {"labels": LABELS}, "spec": POD}
DEPLOYMENT = {"selector": {"matchLabels": LABELS}, "template": TEMPLATE}
JOB = {"spec": {"template": {"spec": {"restartPolicy": "Never", "containers": [{"name": NAME}]}}}}
CRON_JOB = {"schedule": "@daily", "timeZone": "UTC", "jobTemplate": JOB}
BACKEND = {"service": {"name": NAME, "port": {"name": NAME}}}
PATHS = [{"path": "/", "pathType": "Prefix", "backend": BACKEND}]
INGRESS = {"rules": [{"host": NAME, "http": {"paths": PATHS}}]}


def rule(expression, **more):
    return {"type": "string", "x-kubernetes-validations": [{"rule": expression, **more}]}


SPEC = {
    "type": "object",
    "properties": {
        "choice": {"type": "string", "enum": [NAME]},
        "word": {"type": "string", "pattern": f"^{NAME}$", "maxLength": 6},
        "address": {"type": "string", "format": "ipv4"},
        "told": rule(f"self == '{NAME}'", messageExpression="'not ' + self.substring(0, 6)"),
        "number": rule("int(self) > 0"),
        "lookup": rule(f"{{'{NAME}': true}}[self]"),
        "span": rule("duration(self) > duration('0s')"),
        "names": {"type": "array", "items": {"type": "string"}, "x-kubernetes-list-type": "set"},
    },
    "x-kubernetes-validations": [
        {"rule": "self.choice == self.word", "messageExpression": "self.choice + self.word"}
    ],
}
SCHEMA = {"openAPIV3Schema": {"type": "object", "properties": {"spec": SPEC}}}
DEFINITION = {
    "apiVersion": "apiextensions.k8s.io/v1",
    "kind": "CustomResourceDefinition",
    "metadata": {"name": "widgets.example.com"},
    "spec": {
        "group": "example.com",
        "scope": "Namespaced",
        "names": {"kind": "Widget", "plural": "widgets"},
        "versions": [{"name": "v1", "served": True, "storage": True, "schema": SCHEMA}],
    },
}
WIDGET = {name: NAME for name in ("choice", "word", "told", "lookup")}
WIDGET |= {"address": "10.0.0.1", "number": "1", "span": "1s", "names": [NAME, "b"]}


def resource(version, kind, **fields):
    metadata = {"name": NAME, "namespace": NAME, "labels": LABELS}
    return {"apiVersion": version, "kind": kind, "metadata": metadata, **fields}


RESOURCES = [
    resource("apps/v1", "Deployment", spec=DEPLOYMENT),
    resource("v1", "ConfigMap", data={NAME: "a"}),
    resource("v1", "ServiceAccount"),
    resource(
        "v1",
        "Service",
        spec={
            "type": "ClusterIP",
            "clusterIP": "10.0.0.1",
            "selector": LABELS,
            "ports": [{"name": NAME, "port": 80, "targetPort": NAME}],
        },
    ),
    resource("networking.k8s.io/v1", "Ingress", spec=INGRESS),
    resource("batch/v1", "CronJob", spec=CRON_JOB),
    resource("rbac.authorization.k8s.io/v1", "Role"),
    resource(
        "rbac.authorization.k8s.io/v1",
        "RoleBinding",
        roleRef={"kind": "Role", "name": NAME},
        subjects=[{"kind": "ServiceAccount", "name": NAME, "namespace": NAME}],
    ),
    resource("example.com/v1", "Widget", spec=WIDGET),
]


def string_paths(value, path=()):
    if isinstance(value, str):
        yield ".".join(path)
    elif isinstance(value, (dict, list)):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from string_paths(inner, (*path, str(key)))


class FindingsTest(support.TestCase):
    def findings(self, secret_value, kind, path):
        """Returns the rules that `check` reports, after making sure that it shows no secret."""
        secret = resource("v1", "Secret", stringData={"word": secret_value})
        target = {"select": {"kind": kind}, "fieldPaths": [path]}
        copy = {"source": {"kind": "Secret", "fieldPath": "stringData.word"}, "targets": [target]}
        documents = [DEFINITION, secret, *RESOURCES]
        root = self.tree(
            {
                "kustomization.yaml": json.dumps({"resources": ["all"], "replacements": [copy]}),
                "all": "\n---\n".join(json.dumps(each, indent=1) for each in documents),
            }
        )
        text = support.run(support.KUSTC, "check", "--strict", "-R", cwd=root)
        report = support.run(support.KUSTC, "check", "--strict", "--format", "json", cwd=root)
        self.assertNotIn("hunter", (text.stderr + report.stdout + report.stderr).lower())
        return {finding["rule"] for finding in json.loads(report.stdout)["findings"]}

    def test_a_name_that_a_secret_holds_too_is_shown(self):
        secret = resource("v1", "Secret", stringData={"name": NAME}, spec={"a": {"unknown": "b"}})
        root = self.tree({"all.yaml": json.dumps(secret)})
        message = self.fails(root, "check", "all.yaml")
        self.assertIn("unknown field `spec`", message)
        self.assertIn(f"Secret {NAME}/{NAME}", message)

    def test_each_field(self):
        rules = set()
        for each in RESOURCES:
            for path in sorted(set(string_paths(each)) - {"apiVersion", "kind"}):
                for value in ("hunter2", "$(hunter2) !", f"http://hunter2.{NAME}.svc:81"):
                    with self.subTest(kind=each["kind"], path=path, value=value):
                        rules |= self.findings(value, each["kind"], path)
        self.assertLessEqual({"invalid-value", "cel-rule", "dangling-reference"}, rules)
