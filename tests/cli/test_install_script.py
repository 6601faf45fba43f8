"""The install script, the Action's download and the Homebrew formula, with a small release."""

import re
import shutil

import support
from releases import FakeRelease
from servers import ISOLATED, Reply, Server

PACKAGING = support.REPOSITORY / "packaging"


class InstallScript(support.TestCase):
    def setUp(self):
        self.release = FakeRelease(self, "1.2.3")
        self.server = Server(self, self.release.replies())
        self.prefix = self.tree() / "a prefix"
        self.temporary = self.tree()

    def install(self, *args, **env):
        env = {**ISOLATED, "KUSTC_ADDRESS": self.server.url, "TMPDIR": str(self.temporary), **env}
        result = support.run(PACKAGING / "install.sh", "--prefix", self.prefix, *args, env=env)
        self.assertEqual(list(self.temporary.iterdir()), [])
        return result

    def installed(self):
        return support.run(self.prefix / "bin/kustc").stdout

    def path_with_uname(self, system, machine):
        cases = f"-s) echo {system};; -m) echo {machine};; *) echo {system} {machine};;"
        folder = self.tree({"uname": support.Executable(f"#!/bin/sh\ncase $1 in {cases} esac\n")})
        return f"{folder}:/usr/bin:/bin"

    def assert_refused(self, result, status, message):
        self.assertEqual(result.status, status, result.stderr)
        self.assertIn(message, result.stderr)
        self.assertFalse(self.prefix.exists())

    def test_it_installs_the_latest_release(self):
        self.assertIn("installed kustc 1.2.3", self.install().stdout)
        self.assertEqual(
            list(support.read_tree(self.prefix)),
            ["bin/kustc", "share/doc/kustc/NOTICES", "share/man/man1/kustc.1"],
        )

    def test_it_picks_the_archive_of_the_platform(self):
        for system, machine, platform in [
            ("Linux", "x86_64", "linux-amd64"),
            ("Linux", "aarch64", "linux-arm64"),
            ("Darwin", "x86_64", "darwin-amd64"),
            ("Darwin", "arm64", "darwin-arm64"),
        ]:
            self.install(PATH=self.path_with_uname(system, machine))
            self.assertEqual(self.installed(), f"1.2.3 {platform}\n")

    def test_a_named_version_replaces_the_installed_one(self):
        self.install()
        self.server.replies |= FakeRelease(self, "1.0.0").replies(is_latest=False)
        self.install("--version", "v1.0.0")
        self.assertRegex(self.installed(), r"^1\.0\.0 ")

    def test_an_archive_that_does_not_match_its_checksum_is_not_installed(self):
        for path, reply in self.release.replies().items():
            if path.endswith(".tar.gz"):
                self.server.replies[path] = Reply(reply.body + b"\0")
        self.assert_refused(self.install(), 1, "does not match its checksum")

    def test_the_checksums_of_another_version_are_refused(self):
        sums = self.server.replies["/releases/latest/download/SHA256SUMS"]
        self.server.replies["/releases/download/v2.0.0/SHA256SUMS"] = sums
        self.assert_refused(self.install("--version", "2.0.0"), 1, "that of 1.2.3, not 2.0.0")

    def test_no_release_has_a_status_of_its_own(self):
        self.assert_refused(self.install("--version", "9"), 3, "cannot download the 9 release")
        result = self.install(PATH=self.path_with_uname("Linux", "s390x"))
        self.assert_refused(result, 3, "no release is made for Linux s390x")
        self.server.replies["/releases/latest/download/SHA256SUMS"] = Reply("<html>Sign in</html>")
        self.assert_refused(self.install(), 3, "lists no archive")

    def test_bad_options(self):
        self.assert_refused(self.install("--version"), 2, "--version needs a value")
        self.assert_refused(self.install("--force"), 2, "unknown option --force")

    def test_wget_will_do(self):
        folder = self.tree()
        needed = "wget id uname mktemp rm tr sed head cut sha256sum tar gzip mkdir cp mv".split()
        for name in needed:
            (folder / name).symlink_to(shutil.which(name))
        result = self.install(PATH=str(folder))
        self.assertEqual(result.status, 0, result.stderr)
        self.assertRegex(self.installed(), r"^1\.2\.3 ")


class ActionDownload(support.TestCase):
    def setUp(self):
        makefile = (support.REPOSITORY / "Makefile").read_text()
        self.version = re.search(r"VERSION = (.*)", makefile)[1]
        self.server = Server(self, FakeRelease(self, self.version).replies())
        make = support.Executable('#!/bin/sh\necho make "$@"')
        self.runner = self.tree({"output": "", "make": make})

    def get(self):
        """Returns the result, and the path of kustc that the step gives."""
        env = {
            **ISOLATED,
            "KUSTC_ADDRESS": self.server.url,
            "RUNNER_TEMP": str(self.runner),
            "GITHUB_OUTPUT": str(self.runner / "output"),
            "PATH": f"{self.runner}:/usr/bin:/bin",
        }
        result = support.run(PACKAGING / "action/get-kustc", env=env)
        return result, (self.runner / "output").read_text().strip().removeprefix("kustc=")

    def test_it_takes_the_release_of_its_own_version(self):
        self.server.replies |= FakeRelease(self, "99.0.0").replies()
        result, kustc = self.get()
        self.assertNotIn("make", result.stdout)
        self.assertEqual(support.run(kustc).stdout.split()[0], self.version)

    def test_it_compiles_if_there_is_none(self):
        self.server.replies.clear()
        result, kustc = self.get()
        self.assertIn(f"make -s -C {support.REPOSITORY} deps all", result.stdout)
        self.assertEqual(kustc, str(support.REPOSITORY / "build/kustc"))

    def test_a_damaged_release_fails_the_step(self):
        self.server.replies |= {path: Reply("x") for path in self.server.replies if ".tar" in path}
        result, kustc = self.get()
        self.assertEqual((result.status, result.stdout, kustc), (1, "", ""))


class Formula(support.TestCase):
    def test_each_archive_has_its_address_and_checksum(self):
        release = FakeRelease(self, "1.2.3")
        script, env = PACKAGING / "release/write-formula", {"KUSTC_ADDRESS": "https://a.invalid/"}
        self.assertEqual(support.run(script, "1.2.3", release.folder, env=env).status, 0)
        formula = (release.folder / "kustc.rb").read_text()
        self.assertNotIn("@", formula)
        pattern = r'url "https://a.invalid/releases/download/v1.2.3/(.*)"\n *sha256 "(.*)"'
        self.assertEqual(dict(re.findall(pattern, formula)), release.checksums)
