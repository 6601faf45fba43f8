"""`openapi fetch` against a real API server, and against kustomize and kubectl."""

import json
from contextlib import ExitStack

import cluster
import support
from schema_trees import WORKLOAD, crd, resource, stream
from servers import ISOLATED, LOOPBACK, Identity, Reply, Server

CRD = """\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: zones.example.test}
spec:
  group: example.test
  scope: Cluster
  names: {kind: Zone, plural: zones}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          size: {type: integer, maximum: 9223372036854775807, description: "1 < n & more"}
"""
ZONE = "apiVersion: example.test/v1\nkind: Zone\nmetadata:\n  name: north\n"
POD = """\
apiVersion: v1
kind: Pod
metadata: {name: web}
spec: {containers: [%s]}
"""
TREE = {
    "kustomization.yaml": """\
openapi: {path: schema}
namespace: prod
resources: [zone.yaml, pod.yaml]
patches: [{path: patch.yaml}]
""",
    "zone.yaml": ZONE,
    "pod.yaml": POD % "{name: app, image: a}, {name: proxy, image: b}",
    "patch.yaml": POD % "{name: app, image: c}",
}
ROLLOUT_SPEC = {**WORKLOAD, "x-kubernetes-validations": [{"rule": "self.replicas <= 5"}]}
APP = {"name": "app", "image": "a", "envFrom": [{"configMapRef": {"name": "settings"}}]}
PODS = {"containers": [APP, {"name": "proxy", "image": "b"}]}
NEW_IMAGE = {"containers": [{"name": "app", "image": "c"}]}
WORKLOADS = {
    "kustomization.yaml": """\
resources: [rollout.yaml]
patches: [{path: patch.yaml}]
configMapGenerator: [{name: settings}]
labels: [{pairs: {tier: front}, includeSelectors: true}]
replicas: [{name: web, count: 9}]
configurations: [workloads.yaml]
""",
    "rollout.yaml": stream([resource("Rollout", {"selector": {}, "template": {"spec": PODS}})]),
    "patch.yaml": stream([resource("Rollout", {"template": {"spec": NEW_IMAGE}})]),
}
PATCHED = """\
spec:
  replicas: 9
  selector:
    matchLabels:
      tier: front
  template:
    metadata:
      labels:
        tier: front
    spec:
      containers:
      - envFrom:
        - configMapRef:
            name: settings-6ct58987ht
        image: c
        name: app
      - image: b
        name: proxy
"""


class RealServer(support.TestCase):
    @classmethod
    def setUpClass(cls):
        stack = ExitStack()
        cls.addClassCleanup(stack.close)
        server = stack.enter_context(cluster.running())
        cls.env = server.env
        crds = CRD + stream([crd("Rollout", ROLLOUT_SPEC)])
        created = server.kubectl("create", "--validate=false", "-f", "-", stdin=crds)
        assert created.status == 0, created.stderr

        def are_published():
            document = server.kubectl("get", "--raw", "/openapi/v2").stdout
            return "test.example.v1.Zone" in document and "com.example.v1.Rollout" in document

        cluster.wait_until(are_published, "the CRDs are published")

    def test_prints_the_bytes_that_kustomize_does(self):
        for output_format in ("json", "yaml"):
            command = ("openapi", "fetch", "--format", output_format)
            theirs = support.run("kustomize", *command, env=self.env).stdout
            ours = self.succeeds(self.tree(), *command, env=self.env).stdout
            self.assertTrue(ours == theirs, f"the {output_format} differs")

    def test_builds_with_what_each_kind_of_credential_fetched(self):
        for context, output_format in (("token", "proto"), ("cert", "json"), ("exec", "yaml")):
            root = self.tree(TREE)
            options = ("--context", context, "--format", output_format, "-o", "schema")
            self.succeeds(root, "openapi", "fetch", *options, env=self.env)
            output = self.succeeds(root, "build").stdout
            self.assertTrue(output.startswith(ZONE + "---\n"), "a Zone takes no namespace")
            self.assertIn("- image: c\n    name: app\n  - image: b\n", output)

    def test_one_fetch_serves_kustc_and_kustomize(self):
        root = self.tree(WORKLOADS)
        self.succeeds(root, "openapi", "fetch", "--proto", "--crds", "-o=cluster.pb", env=self.env)
        self.succeeds(root, "openapi", "configurations", "cluster.pb", "-o=workloads.yaml")
        output = self.succeeds(root, "build", "--openapi=cluster.pb").stdout
        self.assertTrue(output.endswith(PATCHED), output)
        self.assertIn("[cel-rule]", self.fails(root, "check", "--openapi=cluster.pb"))
        self.succeeds(root, "openapi", "export", "cluster.pb", "-o=schema.json")
        with open(root / "kustomization.yaml", "a") as kustomization:
            kustomization.write("openapi: {path: schema.json}\n")
        self.assertEqual(self.agrees(root, "build").stdout, output)

    def test_names_the_permission_to_list_crds(self):
        command = ("openapi", "fetch", "--crds", "--context=nobody")
        message = self.fails(self.tree(), *command, env=self.env)
        self.assertIn("permission to list customresourcedefinitions", message)

    def test_tells_unknown_from_forbidden(self):
        for context, words in (("stranger", "401 Unauthorized"), ("nobody", "403 Forbidden")):
            command = ("openapi", "fetch", "--context", context)
            self.assertIn(words, self.fails(self.tree(), *command, env=self.env))


class StandIn(support.TestCase):
    def setUp(self):
        self.root = self.tree({"kube/": ""})
        identity = Identity.make(self.root / "kube", "server", hosts=f"IP:{LOOPBACK}")
        self.server = Server(self, {"/openapi/v2": Reply("{}")}, identity=identity)
        self.env = {**ISOLATED, "HOME": str(self.root), "KUBECONFIG": "gone:kube/user:kube/rest"}

    def configure(self, user, **settings):
        entry = {"server": self.server.url, "certificate-authority": "server.crt", **settings}
        rest = {
            "current-context": "c",
            "contexts": [{"name": "c", "context": {"cluster": "k", "user": "u"}}],
            "clusters": [{"name": "k", "cluster": entry}],
            "users": [{"name": "u", "user": {"token": "shadowed", "as": "shadowed"}}],
        }
        (self.root / "kube/user").write_text(json.dumps({"users": [{"name": "u", "user": user}]}))
        (self.root / "kube/rest").write_text(json.dumps(rest))

    def sent_by_both(self):
        self.server.requests.clear()
        self.assertEqual(self.agrees(self.root, "openapi", "fetch", env=self.env).status, 0)
        names = ("Authorization", "Impersonate-User", "Impersonate-Group")
        theirs, ours = ([each.headers.get(n) for n in names] for each in self.server.requests[-2:])
        self.assertEqual(ours, theirs)

    def test_formats_odd_values_alike(self):
        self.configure({"token": "t"})
        body = (
            '{"n": [1.0, 1e3, -0, 1e21, 1e20, 1e-7, 0.000001, 9007199254740993, 1e19, 1234567.5],'
            ' "s": ["yes", "1", "", "a\\nb", "\\u2028", "\\ud83d\\ude00", "\\u00e9", "~", "a: b"],'
            ' "a10": {}, "a9": [], "B": null, "1": true}'
        )
        self.server.replies["/openapi/v2"] = Reply(body)
        for output_format in ("json", "yaml"):
            args = ("openapi", "fetch", "--format", output_format)
            self.assertEqual(self.agrees(self.root, *args, env=self.env).status, 0)

    def test_sends_the_credentials_that_kubectl_does(self):
        support.write_tree(self.root, {"kube/token": "fresh\n"})
        for user in (
            {"token": "stale", "tokenFile": "token"},
            {"token": "stale", "tokenFile": "gone"},
            {"username": "a", "password": "b"},
            {"token": "t", "as": "other", "as-groups": ["g"]},
        ):
            self.configure(user)
            self.sent_by_both()
        self.server = Server(self, self.server.replies)
        self.configure({"token": "not over plain HTTP"})
        self.sent_by_both()

    def test_tries_as_often_as_kubectl(self):
        self.configure({"token": "t"})
        for status, after in ((429, "0"), (503, "-1"), (503, "0.5"), (404, "0")):
            reply = Reply(status=status, headers={"Retry-After": after})
            self.server.replies["/openapi/v2"] = reply
            requests = []
            for program in ("kustomize", support.KUSTC):
                self.server.requests.clear()
                support.run(program, "openapi", "fetch", cwd=self.root, env=self.env)
                requests.append(len(self.server.requests))
            self.assertEqual(requests[1], requests[0])
            self.assertGreater(requests[0], 0)

    def test_takes_the_certificates_that_kubectl_does(self):
        identity = Identity.make(self.root / "kube", "server", hosts="IP:::1")
        self.server = Server(self, self.server.replies, identity=identity)
        broken = "-----BEGIN CERTIFICATE-----\naGVsbG8=\n-----END CERTIFICATE-----\n"
        identity.certificate.write_text(broken + identity.certificate.read_text())
        self.configure({"token": "t"}, **{"tls-server-name": "::1"})
        self.sent_by_both()
        self.env["SSL_CERT_DIR"] = str(self.root / "kube")
        self.configure({"token": "t"}, **{"tls-server-name": "::1", "certificate-authority": ""})
        self.sent_by_both()

    def test_tells_a_plugin_what_kubectl_does(self):
        version = "client.authentication.k8s.io/v1beta1"
        reply = {"apiVersion": version, "kind": "ExecCredential", "status": {"token": "t"}}
        script = f"#!/bin/sh\necho \"$KUBERNETES_EXEC_INFO\" >>seen\necho '{json.dumps(reply)}'\n"
        support.write_tree(self.root, {"kube/login": support.Executable(script)})
        self.configure(
            {"exec": {"apiVersion": version, "command": "./login", "provideClusterInfo": True}},
            extensions=[{"name": "client.authentication.k8s.io/exec", "extension": {"a": [1]}}],
        )
        self.sent_by_both()
        theirs, ours = (self.root / "seen").read_text().split()
        self.assertEqual(json.loads(ours), json.loads(theirs))
