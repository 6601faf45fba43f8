"""No command shows a secret, in any format, and none hides what is not secret."""

import json
import re

import programs
import secret_cases
import servers
import support

# The word itself, and its start in base64.
LEAK = re.compile("hunter|aHVudGVy")
DIFFS = [("diff", "--leaves", "--format", form) for form in ("text", "markdown", "json")]
CHECKS = [("check", "--strict", "--format", form) for form in ("text", "json", "github", "sarif")]
OTHERS = [("check", "-R", "--strict"), ("deps",), ("roots",)]


def earlier(files):
    """The same tree with another secret."""
    return {
        name: text.replace("hunter2", "hunter1").replace("aHVudGVyMg", "aHVudGVyMQ")
        if isinstance(text, str)
        else text
        for name, text in files.items()
    }


class Tree:
    """A repository whose first commit is empty, and whose second has the earlier secret."""

    def __init__(self, test, case):
        self.case = case
        self.root = test.tree() / "repository"
        self.empty = servers.commit(self.root, {"README": ""})
        servers.commit(self.root, earlier(case.files))
        support.write_tree(self.root, case.files)

    def run(self, *args):
        flags = () if args[0] == "roots" else self.case.flags
        env = {**servers.ISOLATED, **programs.plugin_env(self.root)}
        return support.run(support.KUSTC, *args, *flags, cwd=self.root, env=env)

    def resources(self):
        """Each resource of the build, as `diff` reports it when it is new."""
        report = json.loads(self.run(*DIFFS[2], self.empty).stdout)
        return [resource for root in report["roots"] for resource in root["resources"]]

    def questions(self):
        """The arguments of `explain` for each resource, and for each of its top fields."""
        for resource in self.resources():
            subject = ("explain", ".", f"{resource['kind']}/{resource['name']}")
            yield subject
            yield (*subject, "--json")
            for field in re.findall(r"^\+(\w+):", resource["diff"], re.MULTILINE):
                if field not in ("apiVersion", "kind", "type"):
                    yield (*subject, field)
                    yield (*subject, field, "--json")
                if field in ("data", "stringData"):
                    yield (*subject, f"{field}.huntr2")

    def outputs(self):
        """Each command, with all that it prints. What `build` writes to stdout is its result."""
        diffs = [*((*diff, self.empty) for diff in DIFFS), (*DIFFS[0], "HEAD")]
        files = [("check", "--strict", "all.yaml")] if "all.yaml" in self.case.files else []
        for args in (*diffs, *self.questions(), *CHECKS, *files, *OTHERS):
            result = self.run(*args)
            yield args, result.status, result.stdout + result.stderr
        for args in (("build", "."), ("build", ".", "--strict")):
            result = self.run(*args)
            yield args, result.status, result.stderr


class SecretsTest(support.TestCase):
    def assert_hidden(self, case):
        tree = Tree(self, case)
        built = tree.run("build", ".")
        self.assertEqual(built.status, int(case.broken), built.stderr)
        if case.broken:
            self.assertIn(case.shown, built.stderr)
        else:
            self.assertRegex(built.stdout, f"{LEAK.pattern}|aHVu|h1bnRl|odW50")
            self.assertIn(case.shown, tree.run(*DIFFS[0], tree.empty).stdout)
            changed = tree.run(*DIFFS[0], "HEAD").stdout
            self.assertRegex(changed, r"(?m)^\+.*\*\*\*", "the diff must show the change")
        for args, status, text in tree.outputs():
            self.assertIn(status, (0, 1, 2), args)
            self.assertNotRegex(re.sub(r"\\x00|\\0", "", text), LEAK, " ".join(args))

    def assert_all_hidden(self, cases):
        for name, case in cases.items():
            with self.subTest(name):
                self.assert_hidden(case)

    def test_values_in_the_wrong_place(self):
        self.assert_all_hidden(secret_cases.MISPLACED)

    def test_generators(self):
        self.assert_all_hidden(secret_cases.GENERATED)

    def test_manifests_in_strings(self):
        self.assert_all_hidden(secret_cases.IN_STRINGS)

    def test_copies(self):
        self.assert_all_hidden(secret_cases.COPIES)

    def test_text_that_does_not_build(self):
        self.assert_all_hidden(secret_cases.BROKEN_TEXT)

    def test_credentials_in_urls(self):
        self.assert_all_hidden(secret_cases.URLS)

    def test_what_is_not_secret_is_shown(self):
        for name, case in secret_cases.NOT_SECRET.items():
            with self.subTest(name):
                tree = Tree(self, case)
                others = [each for each in tree.resources() if each["name"] == "other"]
                self.assertTrue(others)
                for resource in others:
                    self.assertNotIn("***", resource["diff"])
                    shown = tree.run("explain", ".", f"{resource['kind']}/other")
                    self.assertEqual(shown.status, 0, shown.stderr)
                    self.assertNotIn("(secret)", shown.stdout)

    def test_a_line_without_a_secret_is_quoted(self):
        for url in ("ssh://git@example.com/a", "https://example.com/a@b?ref=v1"):
            root = self.tree({"kustomization.yaml": f"resorces:\t{url}"})
            self.assertIn(url, self.fails(root, "build"))
        more = "patches: [{path: patch, target: {name: other}}]"
        case = secret_cases.tree(secret_cases.SECRET, more=more, patch="data:\n  a: *word\n")
        self.assertIn("a: *word", self.fails(self.tree(case.files), "build"))


class RemoteTest(support.TestCase):
    def assert_hidden(self, case, shown):
        texts = {args: text for args, _, text in Tree(self, case).outputs()}
        for args, text in texts.items():
            self.assertNotRegex(text, LEAK, " ".join(args))
        self.assertIn(shown, "".join(texts.values()))

    def naming(self, url, more=""):
        return secret_cases.Case({"kustomization.yaml": f"resources: ['{url}']\n{more}"})

    def test_files(self):
        wrong = secret_cases.config("dta: {}")
        pages = {"/a.yaml": servers.Reply(wrong), "/broken.yaml": servers.Reply("a: [")}
        pages["/moved.yaml"] = servers.redirect("ftp://me:hunter2@127.0.0.1/?key=hunter2")
        server = servers.Server(self, pages)
        with_user = server.url.replace("://", "://me:hunter2@")
        for name in ("a.yaml", "broken.yaml", "missing.yaml", "moved.yaml"):
            with self.subTest(name):
                case = self.naming(f"{with_user}/{name}?ref=main&private_token=hunter2&x=hunter2")
                self.assert_hidden(case, f"/{name}?ref=main&private_token=***&x=***")
        url = f"{with_user}/a.yaml?private_token=hunter2"
        self.assert_hidden(self.naming(url, "buildMetadata: [originAnnotations]"), "http:/***@")

    def test_a_repository_that_git_cannot_fetch(self):
        server = servers.Server(self, {})
        for userinfo in ("me:hunter2", "hunter2", "me:a@hunter2"):
            with self.subTest(userinfo):
                url = f"{server.url}/org/repo.git//base?ref=v1&token=hunter2"
                url = url.replace("://", f"://{userinfo}@")
                self.assert_hidden(self.naming(url), "://***@")
                for command in ("build", "check", "deps", "localize"):
                    args = (support.KUSTC, command, url)
                    result = support.run(*args, cwd=self.tree(), env=servers.ISOLATED)
                    self.assertNotEqual(result.status, 0)
                    self.assertNotRegex(result.stdout + result.stderr, LEAK, command)
