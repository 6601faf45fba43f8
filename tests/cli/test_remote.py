"""Remote bases and files: what is fetched, what is refused, and what is left behind."""

import gzip
import json
import os
import shutil
import signal
import subprocess
import unittest

import support
from servers import ISOLATED, LOOPBACK, Identity, Reply, Server, commit, git, redirect

MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: remote\n"


def listing(*resources, **fields):
    return json.dumps({"resources": resources, **fields})


class RemoteCase(support.TestCase):
    def setUp(self):
        self.root = self.tree({"app/": "", "tmp/": ""})
        self.env = {**ISOLATED, "TMPDIR": str(self.root / "tmp")}

    def tearDown(self):
        self.assertEqual(os.listdir(self.root / "tmp"), [])

    def build(self, *resources):
        support.write_tree(self.root, {"app/kustomization.yaml": listing(*resources)})
        return self.succeeds(self.root, "build", "app", env=self.env).stdout

    def refused(self, words, resource, *options):
        support.write_tree(self.root, {"app/kustomization.yaml": listing(resource)})
        message = self.fails(self.root, "build", "app", *options, env=self.env)
        self.assertIn(words, message)
        return message


class Git(RemoteCase):
    def setUp(self):
        super().setUp()
        self.repository = self.root / "host/owner/repo"
        self.url = f"file://{self.repository}"
        commit(self.repository, {"base/kustomization.yaml": listing("m.yaml"), "base/m.yaml": MAP})

    def test_fetches_a_repository_and_ref_once(self):
        overlays = {f"{n}/kustomization.yaml": listing("../base", namePrefix=n) for n in "ab"}
        commit(self.repository, overlays)
        self.env["GIT_TRACE"] = str(self.root / "trace")
        output = self.build(f"{self.url}//a?ref=main", f"{self.url}//b?ref=main")
        self.assertIn("name: bremote", output)
        self.assertEqual((self.root / "trace").read_text().count("git fetch"), 1)

    def test_reports_what_git_said(self):
        message = self.refused("couldn't find remote ref v9", f"{self.url}//base?ref=v9")
        self.assertIn("app/kustomization.yaml:1", message)
        self.refused("did you mean `base`", f"{self.url}//bsae")

    def test_names_a_remote_file_by_its_url(self):
        commit(self.repository, {"base/m.yaml": "kind: [\n"})
        self.refused(f"{self.url}//base/m.yaml:", f"{self.url}//base")

    def test_keeps_a_remote_base_within_its_clone(self):
        support.write_tree(self.root, {"own/kustomization.yaml": listing("m"), "own/m": MAP})
        entries = [str(self.root / "own/m"), "../file", "../folder", "../../../../own"]
        files = {f"{i}/kustomization.yaml": listing(entry) for i, entry in enumerate(entries)}
        links = {"file": self.root / "own/m", "folder": self.root / "own"}
        commit(self.repository, files | {k: support.Symlink(str(v)) for k, v in links.items()})
        for folder in (*range(len(entries)), "folder"):
            url = f"{self.url}//{folder}"
            self.refused("outside the repository", url, "--load-restrictor=LoadRestrictionsNone")

    def test_refuses_a_cycle(self):
        commit(self.repository, {"loop/kustomization.yaml": listing(f"{self.url}//loop")})
        self.refused("cycle", f"{self.url}//loop")

    def test_lets_nothing_become_an_option(self):
        self.refused("ref cannot start with a dash", f"{self.url}//base?ref=--quiet")
        self.refused("cannot start with a dash", "ssh://-V/owner/repo")
        self.refused("NUL", f"{self.url}//base?ref=main%00")

    def test_leaves_the_repository_of_a_git_hook_alone(self):
        own = self.root / "own"
        head = commit(own, {"file": ""})
        self.env.update(GIT_DIR=str(own / ".git"), GIT_INDEX_FILE=str(own / ".git/index"))
        self.assertEqual(self.build(f"{self.url}//base"), MAP)
        self.assertEqual(git(own, "rev-parse", "HEAD"), head)
        self.assertEqual(git(own, "status", "--short") + git(own, "remote"), "")

    def test_says_that_git_is_missing(self):
        self.env["PATH"] = str(self.root / "app")
        self.refused("remote bases need git", f"{self.url}//base")

    def stalling_url(self):
        self.server = Server(self, {"/owner/repo/info/refs": Reply(stalls=True)})
        return f"{self.server.url}/owner/repo"

    def test_gives_up_after_the_timeout(self):
        self.refused("timed out after 0.5 s", f"{self.stalling_url()}?timeout=500ms")

    def test_cleans_up_after_a_signal(self):
        for number in (signal.SIGTERM, signal.SIGHUP):
            command = [support.KUSTC, "build", self.stalling_url()]
            with subprocess.Popen(command, env={**os.environ, **self.env}) as process:
                self.assertTrue(self.server.stalled.wait(support.HANG_SECONDS))
                self.assertNotEqual(os.listdir(self.root / "tmp"), [])
                process.send_signal(number)
            self.assertEqual(process.returncode, -number)
            self.assertEqual(os.listdir(self.root / "tmp"), [])


class Http(RemoteCase):
    def setUp(self):
        super().setUp()
        self.server = Server(self, {"/map.yaml": Reply(MAP)})
        self.url = f"{self.server.url}/map.yaml"

    def answer(self, reply):
        self.server.replies["/map.yaml"] = reply

    def test_fetches_a_file_once(self):
        for name in "ab":
            overlay = listing(self.url, namePrefix=name)
            support.write_tree(self.root, {f"app/{name}/kustomization.yaml": overlay})
        self.assertIn("name: bremote", self.build("a", "b"))
        self.assertEqual(len(self.server.requests), 1)

    def test_follows_redirects_and_unpacks(self):
        packed = Reply(gzip.compress(MAP.encode()), headers={"Content-Encoding": "gzip"})
        self.answer(redirect(f"{Server(self, {'/a%20b': packed}).url}/a b"))
        self.assertEqual(self.build(self.url), MAP)

    def test_tells_the_faults_apart(self):
        (self.root / "own.yaml").write_text(MAP)
        for words, reply in {
            "404 Not Found": Reply(status=404),
            "cut off": Reply(MAP, headers={"Content-Length": "9999"}),
            "limit of 256 MB": Reply(headers={"Content-Length": str(300 << 20)}),
            "10 redirects": redirect("/map.yaml"),
            "not HTTP or HTTPS": redirect(f"file://{self.root}/own.yaml"),
            f"{self.url}:": Reply("kind: [\n"),
        }.items():
            self.answer(reply)
            self.refused(words, self.url)

    def test_hides_a_password(self):
        url = self.server.url.replace("//", "//user:sesame@")
        self.assertNotIn("sesame", self.refused("404", f"{url}/gone.yaml").splitlines()[0])
        self.assertNotIn("sesame", self.fails(self.root, "build", f"{url}/o/r", env=self.env))
        self.assertEqual(self.build(f"{url}/map.yaml"), MAP)
        self.assertIn("Basic ", self.server.requests[-1].headers["Authorization"])

    def test_uses_the_proxy_of_the_environment(self):
        url = self.url.replace(LOOPBACK, "files.localhost")
        proxy = Server(self, {url: Reply(MAP)})
        self.env["HTTP_PROXY"] = proxy.url
        self.assertEqual(self.build(url), MAP)
        self.assertEqual(self.build(self.url), MAP)
        self.assertEqual([request.target for request in proxy.requests], [url])

    @unittest.skipUnless(shutil.which("openssl"), "openssl makes the certificate")
    def test_verifies_tls(self):
        identity = Identity.make(self.root, "server", hosts=f"IP:{LOOPBACK}")
        url = Server(self, self.server.replies, identity=identity).url + "/map.yaml"
        self.refused("certificate is not trusted", url)
        self.env["SSL_CERT_FILE"] = str(self.root / "missing.pem")
        self.env["SSL_CERT_DIR"] = str(self.root / "missing")
        self.refused("install ca-certificates", url)
        self.env["SSL_CERT_FILE"] = str(identity.certificate)
        self.assertEqual(self.build(url), MAP)

    def test_a_local_build_does_not_load_libcurl(self):
        support.write_tree(self.root, {"app/kustomization.yaml": listing("m"), "app/m": MAP})
        loaded = self.succeeds(self.root, "build", "app", env={"LD_DEBUG": "files"}).stderr
        self.assertNotIn("curl", loaded)
