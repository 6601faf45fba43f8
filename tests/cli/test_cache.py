"""--cache, --offline and `kustc cache`."""

import os
import random
import shutil
import signal
import stat
import subprocess
import time
import unittest
from concurrent.futures import ThreadPoolExecutor

import support
from deployed import flux
from programs import CONFIG, PLUGIN, shell
from remotes import RemotesCase
from repos import kustomization, simple_root
from servers import Reply, commit, git, redirect

# With this file, an entry is too large to be verified when it is opened.
LARGE = {"large": random.Random(0).randbytes(200_000)}
MONDAY, TUESDAY = "Mon, 01 Jan 2024 00:00:00 GMT", "Tue, 02 Jan 2024 00:00:00 GMT"


class CacheCase(RemotesCase):
    def build(self, *flags):
        return self.output("build", "app", "--cache", self.cache, *flags)

    def attempt(self, *flags):
        return self.kustc("build", "app", "--cache", self.cache, *flags)

    def entries(self):
        return sorted(self.cache.glob("kustc-v1/*"))

    def git_commands(self, *flags):
        """Builds, and returns the commands of git that kustc started."""
        trace = self.root / "trace"
        trace.write_text("")
        self.env["GIT_TRACE"] = str(trace)
        self.printed = self.build(*flags)
        lines = trace.read_text().splitlines()
        return [line.split("built-in: git ")[1].split()[0] for line in lines if "built-in" in line]

    def assert_same_with_cache(self, *args):
        plain = self.kustc(*args)
        for _ in ("cold", "warm"):
            self.assertEqual(self.kustc(*args, "--cache", self.cache), plain)
        return plain


class Git(CacheCase):
    def test_a_commit_needs_no_network_and_no_git(self):
        url = self.base("shop", more=simple_root("other"))
        self.use(url)
        self.build()
        self.env["PATH"] = ""
        self.use(url, url.replace("//base", "//other"))
        self.assertEqual(self.build().count("kind: ConfigMap"), 2)
        self.assertEqual(self.asked(), [])

    def test_other_refs_take_one_ls_remote_and_follow_a_change(self):
        url = self.base("shop").partition("?")[0]
        refs = ["", "?ref=main", "?ref=v1", "?ref=refs/heads/main", "?ref=team/next"]
        for value in ("two", "three"):
            self.base("shop", value)
            git(self.repository("shop"), "tag", "--force", "--message=release", "v1")
            git(self.repository("shop"), "branch", "--force", "team/next")
            for ref in refs:
                self.use(url + ref)
                self.assertIn(f"key: {value}", self.build())
        for ref in refs:
            self.use(url + ref)
            self.assertEqual(self.git_commands(), ["ls-remote"], ref)
            self.assertIn("key: three", self.printed)
            self.assertFalse([target for target in self.asked() if "//base" in target])

    def test_the_web_page_of_a_repository_is_not_kept(self):
        self.server.replies["/team/shop//base"] = Reply("<html>signed in</html>")
        self.use(self.base("shop"))
        self.build()
        self.assertEqual([entry.name[:4] for entry in self.entries()], ["git-"])

    def test_a_new_tag_hides_a_branch_of_its_name(self):
        self.base("shop")
        self.use(self.base("shop", "two").partition("?")[0] + "?ref=main")
        self.assertIn("key: two", self.build())
        git(self.repository("shop"), "tag", "main", "HEAD~")
        self.assertIn("key: one", self.build())

    def test_a_ref_that_cannot_be_confirmed_fails_as_with_no_cache(self):
        self.use(self.base("shop").partition("?")[0] + "?ref=main")
        self.build()
        git(self.repository("shop"), "branch", "--move", "other")
        self.assertIn("couldn't find remote", self.assert_same_with_cache("build", "app").stderr)

    def test_keeps_submodules_apart_from_a_clone_without(self):
        self.base("inner")
        self.base("outer")
        inner = f"{self.server.url}/team/inner"
        git(self.repository("outer"), "submodule", "add", inner, "inner")
        url = self.base("outer", more={"base/kustomization.yaml": kustomization("../inner/base")})
        self.use(url)
        self.build()
        self.assertIn("name: inner", self.build("--offline"))
        self.use(url + "&submodules=false")
        self.assertIn("does not exist", self.attempt().stderr)

    def test_output_and_messages_are_the_same(self):
        files = {
            "base/kustomization.yaml": kustomization("link.yaml", commonLabels={"a": "b"}),
            "base/link.yaml": support.Symlink("map.yaml"),
            "typo/kustomization.yaml": kustomization("../bsae"),
            "out/kustomization.yaml": kustomization("link"),
            "out/link": support.Symlink(str(self.root / "app")),
            "file/kustomization.yaml": kustomization("kustomization.yaml/x"),
            "empty/kustomisation.yaml": "",
            "kustomization.yaml": "configMapGenerator: [{name: id, files: [.git/HEAD]}]",
        }
        url = self.base("shop", more=files)
        self.use(url, self.file("a", ETag='"1"'), buildMetadata=["originAnnotations"])
        result = self.assert_same_with_cache("build", "app")
        self.assertIn(f"repo: {self.server.url}/team/shop", result.stdout)
        self.assertIn("commonLabels", result.stderr)
        for folder, words in [
            ("typo", "did you mean"),
            ("out", "leads outside"),
            ("file", "Not a directory"),
            ("empty", "rename"),
            ("absent", "does not exist"),
            ("", f"HEAD: |\n    {url[-40:]}"),
        ]:
            self.use(url.replace("//base", f"//{folder}"))
            result = self.assert_same_with_cache("build", "app")
            self.assertIn(words, result.stderr + result.stdout)

    def test_a_plugin_gets_a_copy_to_write_to(self):
        files = {
            "base/kustomization.yaml": kustomization(generators=["tool.yaml"]),
            "base/tool.yaml": CONFIG,
            "base/link": support.Symlink("../print"),
            "print": shell("cat map.yaml"),
        }
        self.use(self.base("shop", more=files))
        self.write({PLUGIN: shell("./link && echo ruined >map.yaml && rm tool.yaml")})
        self.env["KUSTOMIZE_PLUGIN_HOME"] = str(self.root / "plugins")
        for flags in ([], ["--offline"], ["--offline"]):
            self.assertIn("key: one", self.build("--enable-alpha-plugins", *flags))


class Http(CacheCase):
    def test_revalidates_by_either_header(self):
        for header, values in {"ETag": ('"1"', '"2"'), "Last_Modified": (MONDAY, TUESDAY)}.items():
            for value, validator in zip(("one", "two"), values):
                self.use(self.file(header, value, **{header: validator}))
                for bodies in (1, 0):
                    self.assertIn(f"key: {value}", self.build())
                    self.assertEqual((len(self.asked()), self.server.bodies_sent), (1, bodies))

    def test_downloads_again_what_cannot_be_revalidated(self):
        for headers in ({}, {"Last_Modified": MONDAY, "Date": MONDAY}):
            for value in ("one", "two"):
                self.use(self.file("a", value, **headers))
                self.assertIn(f"key: {value}", self.build())
            self.assertIn("key: two", self.build("--offline"))

    def test_a_validator_counts_only_where_it_came_from(self):
        self.use(f"{self.server.url}/latest.yaml")
        for name, bodies in [("old", 1), ("old", 0), ("new", 1)]:
            self.server.replies["/latest.yaml"] = redirect(self.file(name, ETag='"1"'))
            self.assertIn(f"name: {name}", self.build())
            self.assertEqual(self.server.bodies_sent, bodies)

    def test_does_not_hide_a_failure(self):
        self.use(self.file("a", ETag='"1"'))
        self.build()
        self.server.replies["/a.yaml"] = Reply(status=503)
        self.assertIn("503", self.assert_same_with_cache("build", "app").stderr)

    def test_obeys_no_store(self):
        self.use(self.file("a"))
        self.build()
        self.use(self.file("a", Cache_Control="private, No-Store"))
        self.build()
        self.assertEqual(self.entries(), [])


class Charts(CacheCase):
    def render(self, chart, *flags):
        shutil.rmtree(self.root / "app/charts", ignore_errors=True)
        self.use(helmCharts=[chart])
        return self.build("--enable-helm", *flags)

    def test_an_exact_version_is_pulled_once(self):
        for version in ("1.2.3", "v1.2.3-rc.1+build"):
            chart = self.chart("web", version=version)
            self.assertIn("key: one", self.render(chart))
            pulled = support.read_tree(self.root / "app")
            (self.root / f"app/charts/web-{version}/web/map.yaml").write_text("ruined")
            self.assertIn("key: one", self.render(chart))
            self.assertEqual(support.read_tree(self.root / "app"), pulled)
            self.assertEqual(self.take_pulls(), ["web"])

    def test_any_other_is_pulled_unless_offline(self):
        for version in ("", "1.2", "1.2.x", "^1.2.3", "1.2.3-1 - 2.0.0"):
            for value in ("one", "two"):
                chart = self.chart("web", value, version=version)
                self.assertIn(f"key: {value}", self.render(chart))
            self.assertIn("key: two", self.render(chart, "--offline"))
            self.assertEqual(self.take_pulls(), ["web", "web"])

    def test_a_damaged_one_is_pulled_again(self):
        chart = self.chart("web", "one" + " " * 200_000, version="1.2.3")
        self.render(chart)
        (entry,) = self.entries()
        entry.write_bytes(entry.read_bytes().replace(b"one", b"two"))
        self.assertIn("one", self.render(chart))
        self.assertEqual(self.take_pulls(), ["web", "web"])

    def test_a_chart_that_a_remote_base_pulls(self):
        listing = kustomization(helmCharts=[self.chart("web", version="1.2.3")])
        self.use(self.base("shop", more={"base/kustomization.yaml": listing}))
        self.assertEqual(self.build("--enable-helm"), self.build("--enable-helm", "--offline"))
        self.assertEqual(self.take_pulls(), ["web"])


class Offline(CacheCase):
    def test_names_all_that_is_missing_and_never_connects(self):
        nested = self.file("nested")
        cached = self.base("shop", more={"more/kustomization.yaml": kustomization(nested)})
        self.use(cached)
        self.build()
        missing = [self.file("a"), self.base("b"), self.file("patch"), nested]
        self.write({"local/kustomization.yaml": kustomization(missing[1])})
        self.use(
            *(cached, missing[0], "../local", cached.replace("//base", "//more")),
            patches=[{"path": missing[2]}],
            helmCharts=[self.chart("web", version="1.2.3")],
        )
        result = self.attempt("--offline", "--enable-helm")
        self.assertEqual((result.status, result.stdout), (1, ""))
        error, _, listed = result.stderr.partition("5 remotes")
        self.assertIn(f"cannot fetch {missing[0]}: --offline is set", error)
        for name in (*missing, "the chart web 1.2.3"):
            self.assertIn(name, listed)
        self.assertEqual((self.asked(), self.take_pulls()), ([], []))

    def test_needs_no_cache_to_refuse(self):
        self.use(self.base("shop"))
        self.assertIn("there is no cache", self.kustc("build", "app", "--offline").stderr)
        self.assertEqual(self.asked(), [])

    def test_every_command_that_builds_uses_the_cache(self):
        self.env["KUSTC_CACHE"] = str(self.cache)
        self.use(self.base("shop"), self.file("a"))
        self.output("build", "app")
        files = {
            "app/kustomization.yaml": (self.root / "app/kustomization.yaml").read_text(),
            "clusters/one/app.yaml": flux("app", "./app"),
        }
        commit(self.root / "work", files)
        as_flux = "--path work/app --kustomization-file work/clusters/one/app.yaml --dry-run"
        for command in [
            *("build -R work", "build --deployed work", "check work/app", "deps work/app"),
            *("explain work/app ConfigMap/shop", "diff HEAD work", "review work --base HEAD"),
            f"flux build ks app {as_flux}",
        ]:
            with self.subTest(command):
                result = self.kustc(*command.split(), "--offline")
                self.assertEqual((result.status, self.asked()), (0, []), result.stderr)
                self.assertNotIn("offline", result.stdout + result.stderr)

    def test_review_cannot_judge_a_root_that_lacks_a_remote(self):
        url = self.file("a")
        commit(self.root / "work", {"app/kustomization.yaml": kustomization(url)})
        self.write({"work/app/kustomization.yaml": kustomization(url, namePrefix="x")})
        result = self.kustc("review", "work", "--base", "HEAD", "--offline", "--cache", self.cache)
        self.assertEqual((result.status, self.asked()), (2, []))
        self.assertIn("network", result.stdout)

    def test_the_settings_cannot_name_a_cache(self):
        listing = kustomization(self.file("a"))
        commit(self.root / "work", {".kustc.yaml": "cache: here", "kustomization.yaml": listing})
        self.assertIn("cache", self.kustc("build", "-R", "work").stderr)
        self.assertEqual(list(self.root.rglob("here")), [])


class Safety(CacheCase):
    def test_is_private_and_holds_no_credentials(self):
        host = self.server.url.removeprefix("http://")
        self.server.replies["/b.yaml"] = redirect(self.file("b2", ETag='"1"') + "?sig=hunter2")
        urls = [self.base("shop"), self.file("a", ETag='"1"') + "?token=hunter2"]
        urls = [url.replace(host, f"me:hunter2@{host}") for url in urls]
        self.use(*urls, f"{self.server.url}/b.yaml")
        self.cache /= "deep"
        self.addCleanup(os.umask, os.umask(0))
        self.build()
        self.assertEqual(len(self.entries()), 3)
        for path in [self.cache.parent, *self.cache.parent.rglob("*")]:
            self.assertEqual(stat.S_IMODE(path.stat().st_mode) & 0o077, 0)
        for entry in self.entries():
            self.assertNotIn(b"hunter2", entry.name.encode() + entry.read_bytes())

    def test_tells_credentials_and_queries_apart(self):
        for url in (self.base("shop").replace("//127", "//me:one@127"), self.file("a") + "?t=one"):
            self.use(url)
            self.build()
            self.use(url.replace("one", "hunter2"))
            message = self.attempt("--offline").stderr
            self.assertIn("the cache lacks it", message)
            self.assertNotIn("hunter2", message)

    def test_refuses_a_folder_that_is_not_private(self):
        self.use(self.file("a"))
        self.build()
        for folder in (self.cache, self.cache / "kustc-v1"):
            folder.chmod(0o770)
            self.assertIn("other users can write", self.attempt().stderr)
            self.assertEqual(self.kustc("cache", "prune", "--all", "--cache", self.cache).status, 1)
            folder.chmod(0o700)
        if os.geteuid() == 0:
            os.chown(self.cache, 12345, -1)
            self.assertIn("belongs to another user", self.attempt().stderr)

    def test_a_damaged_entry_is_fetched_again(self):
        damages = {
            "truncated": lambda path: path.write_bytes(path.read_bytes()[:-1]),
            "emptied": lambda path: path.write_bytes(b""),
            "extended": lambda path: path.write_bytes(path.read_bytes() + b"x"),
            "edited": lambda path: path.write_bytes(path.read_bytes().replace(b"one", b"two")),
            "renamed": lambda path: path.write_bytes(path.read_bytes().replace(b"map.", b"nap.")),
            "checked out": lambda path: path.chmod(0o644),
        }
        for url in (self.base("small"), self.base("large", more=LARGE)):
            shutil.rmtree(self.cache, ignore_errors=True)
            self.use(url)
            expected = self.build()
            for name, damage in damages.items():
                with self.subTest(name, url=url):
                    damage(*self.entries())
                    self.assertIn("fetch", self.git_commands())
                    self.assertEqual(self.printed, expected)
            self.assertEqual(self.build("--offline"), expected)
            damages["edited"](*self.entries())
            result = self.attempt("--offline")
            self.assertEqual((result.status, result.stdout, self.asked()), (1, "", []))
            self.assertIn("the cache", result.stderr)

    def test_an_entry_cannot_stand_in_for_another(self):
        self.use(self.file("a", ETag='"1"'), self.file("b", "x" * 200_000, ETag='"1"'))
        expected = self.build()
        small, large = sorted(self.entries(), key=lambda entry: entry.stat().st_size)
        small.write_bytes(large.read_bytes())
        large.write_bytes(large.read_bytes().replace(b"xxx", b"xyx", 1))
        self.assertEqual((self.build(), self.server.bodies_sent), (expected, 2))

    def test_a_cache_that_cannot_be_written_is_a_warning(self):
        self.use(self.file("a", "x" * 5000), self.file("b"))
        command = [support.KUSTC, "build", "app", "--strict", "--cache"]
        limited = ["sh", "-c", 'ulimit -f 2 && exec "$@"', "sh", *command, self.cache]
        for words in (limited, [*command, self.root / "bin/helm/cache"]):
            result = support.run(*words, cwd=self.root, env=self.env)
            self.assertEqual((result.status, result.stdout.count("ConfigMap")), (0, 2))
            self.assertEqual(result.stderr.count("warning: cannot write to the cache"), 1)
        self.assertEqual(len(self.entries()), 1)

    def test_runs_and_prunes_can_overlap(self):
        self.use(self.base("shop", more=LARGE), *(self.file(name) for name in "abc"))
        expected = self.output("build", "app")
        commands = [["build", "app"], ["build", "app"], ["cache", "prune", "--all"]] * 3
        with ThreadPoolExecutor(4) as pool:
            outputs = pool.map(lambda words: self.output(*words, "--cache", self.cache), commands)
        self.assertEqual(list(outputs).count(expected), 6)

    def test_a_run_outlives_the_pruning_of_what_it_reads(self):
        files = {"base/kustomization.yaml": kustomization(self.file("a"), "map.yaml"), **LARGE}
        self.use(self.base("shop", more=files))
        expected = self.build()
        prune = [support.KUSTC, "cache", "prune", "--all", "--cache", self.cache]
        self.server.before_reply = lambda: support.run(*prune)
        self.assertEqual((self.build(), self.asked()), (expected, ["/a.yaml"]))

    def test_a_killed_run_keeps_what_it_had_finished(self):
        url = self.base("shop")
        self.server.replies["/slow.yaml"] = Reply(stalls=True)
        self.use(url, f"{self.server.url}/slow.yaml")
        command = [support.KUSTC, "build", "app", "--connections=1", "--cache", self.cache]
        env = {**os.environ, **self.env, "TMPDIR": str(self.tree())}
        with subprocess.Popen([*command, "--jobs=1"], cwd=self.root, env=env) as process:
            self.assertTrue(self.server.stalled.wait(support.HANG_SECONDS))
            process.send_signal(signal.SIGKILL)
        self.use(url)
        self.assertIn("name: shop", self.build("--offline"))

    def test_opens_an_entry_of_the_first_format(self):
        stored = support.REPOSITORY / "testdata/cache"
        shutil.copytree(stored, self.cache)
        for path in [self.cache, *self.cache.rglob("*")]:
            path.chmod(0o700)
        self.use("file:///kustc/example//base?ref=main")
        self.assertIn("name: stored", self.build("--offline"))


class Command(CacheCase):
    def setUp(self):
        super().setUp()
        self.env["KUSTC_CACHE"] = str(self.cache)

    def fill(self, **idle_days):
        for name, days in idle_days.items():
            before = set(self.entries())
            self.use(self.file(name, "x" * 1000))
            self.build()
            (entry,) = set(self.entries()) - before
            os.utime(entry, (0, time.time() - days * 86400))

    def kept(self):
        return [n for n in "abc" for e in self.entries() if f'"{n}"'.encode() in e.read_bytes()]

    def test_shows_the_size(self):
        self.assertRegex(self.output("cache"), r"total +0 +0.0 kB")
        self.assertFalse(self.cache.exists())
        self.use(self.base("shop", more=LARGE), self.file("a"))
        self.build()
        shown = self.output("cache")
        self.assertRegex(shown, r"repositories +1 +200\.\d kB\nfiles +1 .*\ncharts +0")

    def test_prunes_by_last_use(self):
        self.fill(a=1, b=10, c=40)
        self.build("--offline")
        self.assertRegex(self.output("cache", "prune", "--unused-for", "7d"), r"removed +1 ")
        self.assertEqual(self.kept(), ["a", "c"])
        self.output("cache", "prune", "--unused-for", "12h")
        self.assertEqual(self.kept(), ["c"])

    def test_prunes_by_size(self):
        self.fill(a=2, b=3, c=1)
        self.output("cache", "prune", "--max-size", "3k")
        self.assertEqual(self.kept(), ["a", "c"])

    def test_removes_only_what_it_made(self):
        self.fill(a=0)
        (entry,) = self.entries()
        abandoned, active = (entry.with_name(f"{entry.name}.part-1-{n}") for n in (0, 1))
        others = {"notes": "", "kustc-v1/notes": "", f"kustc-v1/{entry.name}.bak": ""}
        others[f"kustc-v1/git-{'0' * 64}/inside"] = ""
        support.write_tree(self.cache, others)
        active.touch()
        abandoned.touch()
        os.utime(abandoned, (0, time.time() - 3600))
        self.output("cache", "prune", "--unused-for", "30d")
        self.assertEqual([path.exists() for path in (entry, active, abandoned)], [1, 1, 0])
        self.output("cache", "prune", "--all")
        self.assertEqual(support.read_tree(self.cache), others)

    def test_refuses_what_it_cannot_read(self):
        self.fill(a=1)
        for flags in ("", "--unused-for=30", "--unused-for=-1d", "--max-size=5m", "--max-size=1GB"):
            self.assertEqual(self.kustc("cache", "prune", *flags.split()).status, 1, flags)
        self.assertEqual(self.kept(), ["a"])
        self.env["KUSTC_CACHE"] = ""
        self.assertIn("--cache or KUSTC_CACHE", self.kustc("cache").stderr)


if __name__ == "__main__":
    unittest.main()
