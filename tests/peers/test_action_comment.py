"""The Action's comment on a pull request, against a stand-in for GitHub's API."""

import json
import os
import re
import shutil
from unittest import mock

import support
from action import run_step
from programs import shell
from servers import Handler, Server

TOKEN = "made-up-token"
BOT = {"login": "github-actions[bot]", "type": "Bot"}
PERSON = {"login": "author", "type": "User"}
MARKER = "<!-- kustc review . -->"


class Api(Handler):
    def answer(self):
        """Returns a status and a body. The server has the comments, and the token's owner."""
        server, comments = self.server, self.server.comments
        if self.headers["Authorization"] != f"Bearer {TOKEN}":
            return 401, {}
        if self.path == "/user":
            return (403, {}) if server.owner == BOT else (200, server.owner)
        if self.command == "GET":
            pattern = r"/repos/o/r/issues/7/comments\?per_page=(\d+)&page=(\d+)"
            size, page = map(int, re.fullmatch(pattern, self.path).groups())
            return 200, comments[(page - 1) * size:page * size]
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["body"]
        if server.refusal:
            return server.refusal, {"message": "Resource not accessible by integration"}
        if (self.command, self.path) == ("POST", "/repos/o/r/issues/7/comments"):
            comments.append({"id": len(comments), "user": server.owner, "body": body})
            return 201, comments[-1]
        number = int(re.match(r"PATCH /repos/o/r/issues/comments/(\d+) ", self.requestline)[1])
        comments[number]["body"] = body
        return 200, comments[number]

    def do_GET(self):
        status, body = self.answer()
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    do_POST = do_PATCH = do_GET


class Comment(support.TestCase):
    def setUp(self):
        self.api = Server(self)
        self.api.RequestHandlerClass = Api
        self.api.comments, self.api.owner, self.api.refusal = [], BOT, None

    def add(self, user, body):
        self.api.comments.append({"id": len(self.api.comments), "user": user, "body": body})

    def comment(self, report, **inputs):
        folder = self.tree({"report.md": report})
        context = {
            "steps.review.outputs.comment-file": str(folder / "report.md"),
            "github.event.pull_request.number": "7",
            "github.event.pull_request.head.sha": "abc",
            "inputs.token": TOKEN,
            **{f"inputs.{name}": value for name, value in inputs.items()},
        }
        step = run_step(self, "comment", folder, context, API_URL=self.api.url, REPOSITORY="o/r")
        self.assertEqual(step.status, 0, step)
        self.assertNotIn(TOKEN, step.log)
        return step.log

    def bodies(self):
        return [each["body"] for each in self.api.comments]

    def test_it_is_made_and_then_updated(self):
        for report in ("first\n", '"second" \\ $(a) 語\n'):
            self.assertEqual(self.comment(report), "")
            self.assertEqual(self.bodies(), [f"{MARKER}\n{report}\nReviewed at abc.\n"])

    def test_it_is_found_on_a_later_page_and_no_copy_is_taken_for_it(self):
        for owner in (BOT, {"login": "robot", "type": "User"}):
            self.api.comments, self.api.owner = [], owner
            for _ in range(100):
                self.add(PERSON, f"{MARKER}\ncopied")
                self.add(owner, f"> {MARKER}\nquoted")
            self.comment("first")
            self.comment("second")
            self.assertEqual([i for i, body in enumerate(self.bodies()) if "second" in body], [200])
            self.assertEqual(len(self.bodies()), 201)

    def test_each_key_has_its_own(self):
        for inputs in ({}, {"path": "a --> b"}, {"comment-key": "2"}) * 2:
            self.comment("report", **inputs)
        self.assertEqual([body.count("-->") for body in self.bodies()], [1, 1, 1])

    def test_a_failure_is_a_warning(self):
        for self.api.refusal, reason in ((403, "from a fork"), (500, "status 500")):
            self.assertRegex(self.comment("report"), f"^::warning .*{reason}.*\n$")
        self.assertIn("status 401", self.comment("report", token="wrong"))
        self.api.comments = [["not what GitHub sends"]]
        self.assertIn("could not be written", self.comment("report"))
        self.api.stop()
        self.assertIn("could not be reached", self.comment("report"))

    def test_no_program_gets_the_token_in_its_arguments_or_environment(self):
        record = self.tree() / "record"
        wrappers = {
            name: shell(f'(echo "$@"; env) >>{record}; exec {shutil.which(name)} "$@"')
            for name in ("curl", "jq")
        }
        path = f"{self.tree(wrappers)}{os.pathsep}{os.environ['PATH']}"
        with mock.patch.dict(os.environ, PATH=path):
            self.comment("report")
        self.assertEqual(len(self.bodies()), 1)
        self.assertIn("--request POST", record.read_text())
        self.assertFalse(TOKEN in record.read_text())
