"""The schema verdicts of kustc check, against those of a real API server."""

import json
from contextlib import ExitStack

import cluster
import support

CRD = """
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: routers.net.example.com}
spec:
  group: net.example.com
  scope: Namespaced
  names: {kind: Router, plural: routers}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          status:
            type: object
            required: [phase]
            properties: {phase: {type: string}}
          spec:
            type: object
            required: [host, mode]
            properties:
              host: {type: string}
              mode: {type: string, default: fast}
              weight: {type: integer}
              ratio: {type: number}
              port: {x-kubernetes-int-or-string: true}
              sealed: {type: object}
              free: {type: object, x-kubernetes-preserve-unknown-fields: true}
              limits: {type: object, additionalProperties: {type: integer}}
              peer:
                type: object
                required: [name]
                properties: {name: {type: string, nullable: true}}
              half:
                type: object
                x-kubernetes-preserve-unknown-fields: true
                properties: {inner: {type: object, properties: {a: {type: string}}}}
              template:
                type: object
                x-kubernetes-embedded-resource: true
                x-kubernetes-preserve-unknown-fields: true
"""


def resource(api_version: str, kind: str, body: str, metadata: str = "") -> str:
    head = f"apiVersion: {api_version}, kind: {kind}, metadata: {{name: it, {metadata}}}"
    return f"{{{head}, {body}}}"


def container(fields: str, pod: str = "") -> str:
    return resource("v1", "Pod", f"spec: {{containers: [{{name: a, image: b, {fields}}}], {pod}}}")


def workload(fields: str, kind: str = "Deployment", rest: str = "") -> str:
    template = "{metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}]}}"
    return resource("apps/v1", kind, f"spec: {{template: {template}, {fields}}}, {rest}")


def router(fields: str, rest: str = "", metadata: str = "") -> str:
    return resource("net.example.com/v1", "Router", f"spec: {{{fields}}}, {rest}", metadata)


def cpu(amount: str) -> str:
    return container(f"resources: {{requests: {{cpu: {amount}}}}}")


SELECTOR = "selector: {matchLabels: {a: b}}, "
RBAC = "rbac.authorization.k8s.io"
EMBEDDED = "host: h, template: {apiVersion: v1, kind: Thing, any: 1, metadata: {%s}}"
CLAIM = "{accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}"

VALID = [
    workload(SELECTOR + "replicas: 2"),
    workload(SELECTOR + "replicas: 2.0"),
    workload(SELECTOR + "replicas: null, strategy: null, replica: null"),
    workload(SELECTOR + "strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 1}}"),
    workload(SELECTOR, rest="status: {conditions: [{reason: none}]}"),
    workload(SELECTOR + f"volumeClaimTemplates: [{{metadata: {{name: d}}, spec: {CLAIM}}}]",
             "StatefulSet"),
    container("env: [{name: A, value: yes}, {name: B, value: 2001-01-01}]"),
    container("livenessProbe: {httpGet: {port: 80, httpHeaders: [{name: Accept}]}}"),
    container("lifecycle: {preStop: {sleep: {}}}"),
    container("", "securityContext: {sysctls: [{name: kernel.shm_rmid_forced}]}"),
    container("", "affinity: {nodeAffinity: "
              "{preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1}]}}"),
    *[cpu(amount) for amount in ("1", "0.5", "250m", '"1e3"', '"+1.5Ki"', '".5"', '" 1 "', "1E")],
    resource("v1", "ConfigMap", "data: {a: null}", "creationTimestamp: null, generateName: x"),
    resource("v1", "ConfigMap", "", "labels: {version: '1'}, annotations: {count: 1}"),
    resource("v1", "Secret", 'data: {a: "YWJj\\nZGVm", b: ""}, stringData: {c: "!"}'),
    resource("v1", "LimitRange", "spec: {}"),
    resource("apps/v1", "ControllerRevision", "data: {any: thing}"),
    resource("discovery.k8s.io/v1", "EndpointSlice", "addressType: IPv4"),
    resource("scheduling.k8s.io/v1", "PriorityClass", ""),
    resource("networking.k8s.io/v1", "NetworkPolicy", "spec: {}"),
    resource("storage.k8s.io/v1", "CSIDriver", "spec: {tokenRequests: [{}]}"),
    resource("storage.k8s.io/v1", "CSIDriver", ""),
    resource(f"{RBAC}/v1", "RoleBinding", "roleRef: {kind: Role, name: r}"),
    router("host: h"),
    router("host: h, ratio: 1, port: http, weight: null, limits: {a: 1}"),
    router("host: h, ratio: 0.5, port: 80, free: {any: [thing]}, half: {other: 1}"),
    router("host: h, mode: null, sealed: {}", metadata="labels: {a: b}"),
    router("host: h", "status: {}"),
    router(EMBEDDED % "labels: {a: b}"),
]

BROKEN = {
    "unknown-field": [
        workload(SELECTOR + "replica: 2"),
        workload(SELECTOR + "Replicas: 2"),
        workload(SELECTOR, rest="status: {ready: 1}"),
        container("securityContext: {fsGroup: 1}"),
        resource("v1", "ConfigMap", "spec: {}"),
        resource("v1", "ConfigMap", "", "label: {a: b}"),
        router("host: h, hots: h"),
        router("host: h", "extra: 1"),
        router("host: h", metadata="label: {a: b}"),
        router("host: h, sealed: {a: b}"),
        router("host: h, half: {inner: {b: c}}"),
        router(EMBEDDED % "label: {a: b}"),
    ],
    "wrong-type": [
        workload(SELECTOR + "replicas: three"),
        workload(SELECTOR + 'replicas: "3"'),
        workload(SELECTOR + "replicas: 1.5"),
        workload(SELECTOR + "paused: yes"),
        workload(SELECTOR + "strategy: Recreate"),
        workload(SELECTOR + "strategy: {rollingUpdate: {maxSurge: 0.5}}"),
        container("env: [{name: A, value: 8080}]"),
        container("env: {A: b}"),
        container("args: [--port, 80]"),
        cpu("true"),
        resource("v1", "ConfigMap", "data: {a: true}"),
        resource("v1", "ConfigMap", "", "labels: {version: 1}"),
        router("host: 1"),
        router("host: h, weight: heavy"),
        router("host: h, port: true"),
        router("host: h, free: []"),
        router("host: h, limits: {a: b}"),
    ],
    "wrong-format": [
        workload(SELECTOR + "replicas: 4294967296"),
        resource("v1", "Secret", "data: {a: hunter2}"),
        *[cpu(amount) for amount in ("1GB", "1K", "1ki", "1 m", "1.5.0", "half", '""', "1e")],
    ],
    "missing-field": [
        workload("replicas: 1"),
        workload("selector: null"),
        container("ports: [{name: http}]"),
        container("volumeMounts: [{name: v}]", "volumes: [{name: v}]"),
        resource("v1", "Service", "spec: {ports: [{name: http}]}"),
        resource(f"{RBAC}/v1", "RoleBinding", ""),
        router("weight: 1"),
        router("host: null"),
        router("host: h, peer: {}"),
    ],
    "removed-api": [
        resource("policy/v1beta1", "PodDisruptionBudget", "spec: {minAvailable: 1}"),
        resource("extensions/v1beta1", "Deployment", ""),
        resource("flowcontrol.apiserver.k8s.io/v1beta3", "FlowSchema", ""),
    ],
}


class VerdictTest(support.TestCase):
    @classmethod
    def setUpClass(cls):
        stack = ExitStack()
        cls.addClassCleanup(stack.close)
        cls.server = stack.enter_context(cluster.running())
        # No controller runs to make the account that pods need.
        account = "{apiVersion: v1, kind: ServiceAccount, metadata: {name: default}}"
        cluster.wait_until(lambda: cls.applies(f"{CRD}---\n{account}"), "the CRD is stored")
        cluster.wait_until(
            lambda: cls.applies(router("host: h"), "--dry-run=server"), "the CRD is served"
        )

    @classmethod
    def applies(cls, manifest, *flags):
        return cls.server.kubectl("apply", "-f", "-", *flags, stdin=manifest).status == 0

    def expect(self, cases):
        """Each manifest is refused by the server if and only if it breaks the rule beside it."""
        files = {"crd.yaml": CRD}
        for number, (manifest, _) in enumerate(cases):
            files[f"{number}/kustomization.yaml"] = "resources: [it.yaml]"
            files[f"{number}/it.yaml"] = manifest.replace("name: it,", f"name: it-{number},")
        root = self.tree(files)
        self.succeeds(root, "build", "-R", "-o", "out")
        theirs = self.server.kubectl(
            "apply", "--dry-run=server", "--validate=strict", "-o", "name", "-Rf", root / "out"
        )
        accepted = {name.partition("/it-")[2] for name in theirs.stdout.split()}
        ours = support.run(
            support.KUSTC, "check", "-R", "--openapi=crd.yaml", "--format=json", cwd=root
        )
        findings = json.loads(ours.stdout)["findings"]
        for number, (manifest, rules) in enumerate(cases):
            with self.subTest(manifest):
                found = [each["rule"] for each in findings if each["file"] == f"{number}/it.yaml"]
                self.assertEqual(found, rules)
                self.assertEqual(str(number) in accepted, not rules, theirs.stderr)

    def test_both_accept(self):
        self.expect([(manifest, []) for manifest in VALID])

    def test_both_refuse(self):
        self.expect([(each, [rule]) for rule, manifests in BROKEN.items() for each in manifests])
