"""The verdicts in custom_cases.py against a real API server, and check with its own schemas."""

import json
import re
from contextlib import ExitStack

import cluster
import custom_cases
import support


class CustomResourceTest(support.TestCase):
    @classmethod
    def setUpClass(cls):
        stack = ExitStack()
        cls.addClassCleanup(stack.close)
        cls.server = stack.enter_context(cluster.running())
        for crd in (custom_cases.sample_crd("holds after 1.34"), custom_cases.limits_crd()):
            done = cls.server.kubectl("create", "-f", "-", stdin=json.dumps(crd))
            if done.status:
                raise AssertionError(done.stderr)
        cluster.wait_until(cls.publishes_both, "the CRDs are published")

    @classmethod
    def publishes_both(cls):
        document = cls.server.kubectl("get", "--raw", "/openapi/v2").stdout
        return all(f"com.example.v1.{kind}" in document for kind in ("Limit", "Sample"))

    def create(self, manifests):
        root = self.tree({f"{n}.json": json.dumps(each) for n, each in enumerate(manifests)})
        flags = ("--dry-run=server", "--validate=strict", "-o", "name")
        return self.server.kubectl("create", *flags, "-f", root)

    def test_the_server_gives_each_expression_its_verdict(self):
        refusal = self.create([custom_cases.sample()]).stderr
        theirs = {
            int(number): "fails" if failed else "broken"
            for failed, number in re.findall(r"(rule: )?#(\d+)\.", refusal)
        }
        for number, (expression, verdict) in enumerate(custom_cases.expressions()):
            if verdict in ("holds", "broken", "fails"):
                self.assertEqual(theirs.get(number, "holds"), verdict, expression)

    def test_the_server_gives_each_value_its_verdict(self):
        cases = list(custom_cases.limit_cases())
        created = self.create([manifest for manifest, _, _ in cases]).stdout
        accepted = {int(name.partition("/")[2]) for name in created.split()}
        for number, (_, is_valid, description) in enumerate(cases):
            self.assertEqual(number in accepted, is_valid, description)

    def test_the_servers_own_schema_raises_no_false_alarm(self):
        """It lacks defaults and branches, so some faults are missed."""
        refused = sum(not is_valid for _, is_valid, _ in custom_cases.limit_cases())
        for flags in ((), ("--proto",)):
            path = self.tree() / "fetched"
            self.succeeds(path.parent, "openapi", "fetch", *flags, "-o", path, env=self.server.env)
            wrong = custom_cases.misjudged_limits(self, {}, f"--schema={path}")
            self.assertEqual([each for each in wrong if not each.startswith("missed")], [])
            self.assertLess(len(wrong), refused / 4, "\n".join(wrong))
            verdicts = custom_cases.sample_verdicts(self, {}, f"--schema={path}")[0]
            for expression, verdict in custom_cases.expressions():
                self.assertIn(verdicts.get(expression), (None, verdict), expression)
            self.assertIn("self.count > 3", verdicts)
