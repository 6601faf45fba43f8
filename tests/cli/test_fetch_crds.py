"""`openapi fetch --crds` against a stand-in for the API server."""

import json

import support
from schema_trees import STRING, crd, list_of, object_of, resource
from servers import ISOLATED, Reply, Server

CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
SPEC = {
    **object_of(
        routes=list_of(object_of(host=STRING), "host"),
        size={"type": "integer", "minimum": 0},
        most={"type": "integer", "default": 5},
    ),
    "required": ["most"],
    "x-kubernetes-validations": [{"rule": "self.size <= self.most"}],
}
# A server publishes a CRD's schema without its defaults.
PUBLISHED = {
    "swagger": "2.0",
    "info": {"title": "Kubernetes"},
    "definitions": {"com.example.v1.Pool": object_of(spec={"required": ["most"]})},
}
EXPIRED = {"body": '{"kind": "Status", "message": "the token is too old"}', "status": 410}


def page(*kinds, token=""):
    """The items of a typed list have no `kind`."""
    items = [{"spec": crd(kind, SPEC, "Cluster")["spec"]} for kind in kinds]
    body = {"kind": "CustomResourceDefinitionList", "metadata": {"continue": token}, "items": items}
    return {"body": json.dumps(body)}


class FetchCrds(support.TestCase):
    def setUp(self):
        self.server = Server(self, {"/openapi/v2": Reply(json.dumps(PUBLISHED))})
        config = {
            "current-context": "test",
            "contexts": [{"name": "test", "context": {"cluster": "test"}}],
            "clusters": [{"name": "test", "cluster": {"server": self.server.url}}],
        }
        self.root = self.tree({"config": json.dumps(config), "out": "old"})

    def run_fetch(self, replies, *flags):
        """The last reply is repeated."""
        chain = None
        for reply in reversed(replies):
            chain = Reply(**reply, then=chain)
        self.server.replies[CRDS] = chain
        self.server.requests.clear()
        command = ("openapi", "fetch", "--crds", "--kubeconfig=config", "-o=out", *flags)
        return support.run(support.KUSTC, *command, cwd=self.root, env=ISOLATED)

    def kinds(self, replies):
        result = self.run_fetch(replies)
        self.assertEqual(result.status, 0, result.stderr)
        document = json.loads((self.root / "out").read_text())
        return [path.rpartition("/")[2] for path in document["paths"]]

    def queries(self):
        targets = [request.target for request in self.server.requests]
        return [target.removeprefix(CRDS) for target in targets if target.startswith(CRDS)]

    def refused(self, words, replies, *flags):
        result = self.run_fetch(replies, *flags)
        self.assertEqual(result.status, 1)
        self.assertIn(words, result.stderr)
        self.assertEqual((self.root / "out").read_text(), "old")

    def test_in_every_format_lists_merge_and_rules_hold(self):
        patch = resource("Pool", {"routes": [{"host": "b"}]})
        files = {
            "kustomization.yaml": "resources: [it.json]\npatches: [{path: patch.json}]\n",
            "it.json": json.dumps(resource("Pool", {"routes": [{"host": "a"}], "size": 6})),
            "patch.json": json.dumps(patch),
            "low.json": json.dumps(resource("Pool", {"size": -1}, name="low")),
            "published.json": json.dumps(PUBLISHED),
        }
        support.write_tree(self.root, files)
        proto = self.succeeds(self.root, "openapi", "compile", "published.json").stdout
        for output_format in ("json", "yaml", "proto"):
            if output_format == "proto":
                self.server.replies["/openapi/v2"] = Reply(proto)
            self.assertEqual(self.run_fetch([page("Pool")], "--format", output_format).status, 0)
            output = self.succeeds(self.root, "build", "--openapi=out").stdout
            self.assertEqual(output.count("host"), 2)
            command = ("check", "--openapi=out", "--format=json", ".", "low.json")
            report = json.loads(support.run(support.KUSTC, *command, cwd=self.root).stdout)
            rules = sorted(finding["rule"] for finding in report["findings"])
            self.assertEqual(rules, ["cel-rule", "invalid-value"], output_format)

    def test_follows_the_pages(self):
        replies = [page("A", token="a+b/="), page(token="c"), page("B")]
        self.assertEqual(self.kinds(replies), ["A", "B"])
        expected = ["?limit=100", "?limit=100&continue=a%2Bb%2F%3D", "?limit=100&continue=c"]
        self.assertEqual(self.queries(), expected)
        self.assertEqual(self.kinds([page()]), [])

    def test_starts_again_when_the_token_expires(self):
        replies = [page("Deleted", token="1"), EXPIRED, page("A", token="1"), page("B")]
        self.assertEqual(self.kinds(replies), ["A", "B"])

    def test_asks_for_everything_at_once_if_it_keeps_expiring(self):
        expiring = [page("A", token="1"), EXPIRED]
        self.refused("the token is too old", expiring * 4)
        self.assertEqual(self.kinds([*expiring * 3, page("A", "B")]), ["A", "B"])
        self.assertEqual(self.queries()[-1], "")

    def test_names_the_permission(self):
        for flags in ((), ("--proto",)):
            words = "permission to list customresourcedefinitions.apiextensions.k8s.io"
            self.refused(words, [page("A", token="1"), {"status": 403}], *flags)

    def test_writes_nothing_from_a_bad_reply(self):
        for body in (page("A")["body"][:-9], "<html>", "{}"):
            self.refused("not a whole list", [{"body": body}])
        self.refused("repeats a page", [page("A", token="1")])
        self.refused("a CRD needs", [page("")])
        self.server.replies["/openapi/v2"] = Reply('{"message": "log in"}')
        self.refused("not a whole OpenAPI document", [page("A")])
