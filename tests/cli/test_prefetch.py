"""Remotes are fetched side by side. Nothing is timed: the server waits for the other requests."""

import os
import signal
import subprocess
import threading
import unittest

import support
from deployed import application, flux
from remotes import RemotesCase
from repos import COMPONENT, kustomization, simple_root
from servers import commit

PATIENCE_SECONDS = 30


class Gate:
    """Holds back the server's replies until `count` requests are open, after the first `free`."""

    def __init__(self, count, free=0):
        self.count, self.free = count, free
        self.waiting = self.most = 0
        self.lock, self.opened = threading.Lock(), threading.Event()

    def __call__(self):
        with self.lock:
            self.free -= 1
            if self.free >= 0:
                return
            self.waiting += 1
            self.most = max(self.most, self.waiting)
            if self.waiting == self.count:
                self.opened.set()
        self.opened.wait(PATIENCE_SECONDS)
        with self.lock:
            self.opened.set()
            self.waiting -= 1


class SideBySide(RemotesCase):
    def files(self, count, prefix="map"):
        return [self.file(f"{prefix}{i}") for i in range(count)]

    def at_once(self, count, *args, free=0, status=0):
        self.server.before_reply = gate = Gate(count, free)
        result = self.kustc(*args, "--jobs=1")
        self.assertEqual(result.status, status, result.stderr)
        self.assertEqual(gate.most, count)
        return result.stdout

    def roots(self, urls):
        return {f"apps/{i}/kustomization.yaml": kustomization(url) for i, url in enumerate(urls)}

    def test_within_a_kustomization_and_its_local_bases(self):
        urls = self.files(20)
        self.write(self.roots(urls[:5]))
        self.write({"part/kustomization.yaml": f"{COMPONENT}resources: [{urls[5]}]"})
        self.use(
            *(f"../apps/{i}" for i in range(5)),
            *urls[8:],
            components=["../part"],
            patches=[{"path": urls[0]}],
            configMapGenerator=[{"name": "made", "files": [f"a={urls[6]}", f"b={urls[7]}"]}],
        )
        self.assertEqual(self.at_once(20, "build", "app").count("\nkind: ConfigMap"), 19)
        self.assertEqual(len(self.asked()), 20)

    def test_repositories_and_what_they_name(self):
        nested = {"base/kustomization.yaml": kustomization(*self.files(3))}
        self.use(*(self.base(name) for name in "ab"), self.base("c", more=nested))
        self.assertEqual(self.at_once(3, "build", "app").count("ConfigMap"), 5)
        self.assertEqual(sum("/info/refs" in target for target in self.asked()), 3)
        self.use(self.base("c", "two", nested))
        self.output("build", "app", "--cache", self.cache)
        self.at_once(3, "build", "app", "--cache", self.cache)

    def test_charts(self):
        charts = [self.chart(name, version="1.0.0") for name in "abc"]
        self.use(helmCharts=charts)
        self.write({"app/more/kustomization.yaml": kustomization(helmCharts=charts[:1])})
        self.assertEqual(self.at_once(3, "build", "-R", "app", "--enable-helm").count("Map"), 4)
        self.assertEqual(self.take_pulls(), ["a", "b", "c"])
        self.assertTrue((self.root / "app/more/charts/a-1.0.0/a/map.yaml").exists())

    def test_across_roots(self):
        self.write(self.roots(self.files(20)))
        for command in ("build -R apps", "check -R apps", f"check {' '.join(self.folders(20))}"):
            self.at_once(20, *command.split())
            self.assertEqual(len(self.asked()), 20)

    def folders(self, count):
        return [f"apps/{i}" for i in range(count)]

    def test_on_both_sides_of_a_change(self):
        commit(self.root / "work", self.roots(self.files(6, "old")))
        support.write_tree(self.root / "work", self.roots(self.files(6, "new")))
        for free in (0, 6):
            self.at_once(6, "diff", "HEAD", "work", free=free, status=1)
            self.at_once(6, "review", "work", "--base=HEAD", free=free)

    def test_across_deployments(self):
        children = "".join(flux(f"a{i}", path) for i, path in enumerate(self.folders(6)))
        files = self.roots(self.files(7))
        files["clusters/one/apps.yaml"] = children + application("argo", "apps/6")
        commit(self.root / "work", {**files, "ks.txt": flux("top", "clusters/one")})
        self.at_once(7, "build", "--deployed", "work")
        self.at_once(
            *(6, "flux", "build", "ks", "top", "--dry-run", "--recursive"),
            *("--path=work/clusters/one", "--kustomization-file=work/ks.txt"),
            "--local-sources=GitRepository/flux-system/flux-system=work",
        )

    def test_the_connections_are_bounded(self):
        self.use(*self.files(40))
        self.at_once(32, "build", "app")
        self.at_once(3, "build", "app", "--connections=3")

    def test_errors_are_those_of_a_serial_run(self):
        absent = [f"{self.server.url}/absent{i}.yaml" for i in range(3)]
        self.write(self.roots([*absent, self.file("a"), absent[0]]))
        self.use(self.file("a"), "absent.yaml", *absent)
        for command in ("build app", "build -R apps"):
            result = self.kustc(*command.split())
            self.assertEqual(result, self.kustc(*command.split(), "--connections=1", "--jobs=1"))
            self.assertEqual(result.status, 1)
        self.assertRegex(result.stderr, r"(?s)absent0.*absent1.*absent2")
        self.assertNotIn("absent0", self.kustc("build", "app").stderr)

    def test_fetches_nothing_that_a_build_may_not(self):
        barred = self.file("barred")
        self.write({"own/kustomization.yaml": kustomization(barred)})
        leaving = {
            "base/kustomization.yaml": kustomization("../link", "../../../../../own"),
            "link": support.Symlink(str(self.root / "own")),
        }
        files = {
            **self.roots([self.file("a"), self.base("shop", more=leaving)]),
            "old/kustomization.yaml": kustomization(barred),
            "part/kustomization.yaml": f"{COMPONENT}resources: [{barred}]",
            "chart/kustomization.yaml": kustomization(
                helmCharts=[{**self.chart(name), "valuesFile": barred} for name in "ab"]
            ),
        }
        commit(self.root / "work", files)
        for command in ("build", "check"):
            self.kustc(command, "-R", "work", "--exclude=old")
            self.assertIn("/a.yaml", self.asked())
            self.assertNotIn("/barred.yaml", self.asked())
        self.assertEqual(self.take_pulls(), [])

    def test_a_deployment_reaches_no_repository_on_the_disk(self):
        commit(self.root / "own", simple_root("base"))
        on_disk = f"file://{self.root}/own//base"
        files = {
            "app/kustomization.yaml": kustomization(self.file("a"), on_disk),
            "clusters/one/app.yaml": flux("app", "app"),
        }
        commit(self.root / "work", files)
        result = self.kustc("build", "--deployed", "work", "--cache", self.cache)
        self.assertIn("leads outside the repository", result.stderr)
        self.assertEqual(list(self.cache.glob("*/git-*")), [])

    def test_a_signal_stops_every_fetch_and_starts_no_more(self):
        self.use(*(f"{self.server.url}/team/{i}?ref=main" for i in range(8)))
        pids, started = self.root / "pids", self.root / "started"
        os.mkfifo(started)
        script = f"#!/bin/sh\necho $$ >>{pids}\necho >{started}\nexec sleep 100\n"
        self.write({"bin/git": support.Executable(script)})
        command = [support.KUSTC, "build", "app", "--connections=4"]
        with open(started, "r+b", buffering=0) as lines:
            with subprocess.Popen(command, cwd=self.root, env={**os.environ, **self.env}) as kustc:
                for _ in range(4):
                    lines.readline()
                kustc.send_signal(signal.SIGTERM)
        self.assertEqual(kustc.returncode, -signal.SIGTERM)
        self.assertEqual(len(pids.read_text().split()), 4)
        for pid in pids.read_text().split():
            self.assertRaises(ProcessLookupError, os.kill, int(pid), 0)


if __name__ == "__main__":
    unittest.main()
