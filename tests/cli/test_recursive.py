"""build --recursive, --strict, roots and deps. $KUSTC_TREES names a further folder to build."""

import hashlib
import json
import os
import pty
import re
import subprocess
import unittest
from pathlib import Path

import cases
import programs
import support
from repos import COMPONENT, SHOP, RepositoryCase, config_map, kustomization, simple_root
from servers import ISOLATED

JOBS = ("1", "2", "7")
REMOTE = re.compile(r"://|github\.com|git@")


def literally(name):
    return re.sub(r"[][*?\\]", r"\\\g<0>", name)


class SameAsAlone(support.TestCase):
    def check(self, folder):
        """Also checks that the failures, and all messages, are the same at any --jobs."""
        names = json.loads(self.succeeds(folder, "roots", "--json").stdout)
        alone = {n: support.run(support.KUSTC, "build", f"./{n}", cwd=folder) for n in names}
        self.assertLessEqual({result.status for result in alone.values()}, {0, 1})
        broken = [name for name in names if alone[name].status]
        excludes = [f"--exclude={literally(name)}" for name in broken]
        sound = [n for n in names if not any(f"{n}/".startswith(f"{b}/") for b in broken)]
        self.assertTrue(sound)
        expected = "".join(f"---\n# Source: {name}\n{alone[name].stdout}" for name in sound)
        messages = set()
        for jobs in JOBS:
            together = self.succeeds(folder, "build", "--recursive", "--jobs", jobs, *excludes)
            self.assertTrue(together.stdout == expected, f"other bytes at --jobs {jobs}")
            if broken:
                messages.add(self.fails(folder, "build", "-R", "--jobs", jobs))
        self.assertLessEqual(len(messages), 1)
        for message in messages:
            listed = message.split("These failed:\n")[1].splitlines()
            self.assertEqual([line.strip() for line in listed], broken)

    def test_testdata(self):
        self.check(support.REPOSITORY / "testdata")

    def test_the_trees_of_the_golden_cases(self):
        folder = self.tree()
        for case in map(cases.Case, sorted(cases.CASES.rglob("*.case"))):
            files = case.files()
            if not any(REMOTE.search(str(content)) for content in files.values()):
                support.write_tree(folder / case.name, files)
        self.check(folder)

    def test_many_overlays_of_shared_bases(self):
        files = {**SHOP}
        for n in range(60):
            files[f"site{n}/kustomization.yaml"] = kustomization(
                "../dev", "../prod" if n % 2 else "../other", nameSuffix=f"-{n}"
            )
        self.check(self.tree(files))

    @unittest.skipUnless(os.environ.get("KUSTC_TREES"), "KUSTC_TREES is not set")
    def test_given_trees(self):
        self.check(Path(os.environ["KUSTC_TREES"]))


class Discovery(RepositoryCase):
    def test_roots_are_in_byte_order_without_components_links_or_git(self):
        self.root = self.tree(
            {
                **SHOP,
                **simple_root(".git/hidden"),
                **simple_root("base-2"),
                "kustomization.yml": kustomization("dev"),
                "base/Z/Kustomization": kustomization(),
                "bad/kustomization.yaml": COMPONENT.replace("kind", "Kind") + "nonsense: 1\n",
                "link": support.Symlink("base"),
                "odd/kustomization.yaml/": "",
            }
        )
        expected = [".", "base", "base-2", "base/Z", "dev", "other", "prod"]
        self.assertEqual(self.roots(), expected)
        self.assertEqual(json.loads(self.kustc("roots", "--json").stdout), expected)
        built = self.succeeds(self.root, "build", "-R").stdout
        self.assertEqual(re.findall(r"^# Source: (.*)", built, re.MULTILINE), expected)
        self.assertEqual(self.roots("link"), [".", "Z"])

    def test_odd_names_are_neither_urls_nor_lines(self):
        root = self.tree({**simple_root("file:/a/b"), **simple_root("x\nkind: y")})
        built = self.succeeds(root, "build", "-R", env=ISOLATED).stdout
        self.assertIn("# Source: file:/a/b\n", built)
        self.assertIn("# Source: x\\nkind: y\n", built)
        self.assertIn("x\nkind: y", json.loads(self.succeeds(root, "roots", "--json").stdout))

    def test_a_folder_without_roots(self):
        root = self.tree({"empty/": ""})
        self.assertEqual(self.succeeds(root, "roots", "--json").stdout, "[]\n")
        self.assertIn("no root to build", self.fails(root, "build", "-R", "empty"))
        self.assertIn("did you mean `empty`", self.fails(root, "roots", "emtpy"))
        self.assertIn("local folder", self.fails(root, "roots", f"file://{root}"))


class Selectors(RepositoryCase):
    def test_leaves(self):
        self.root = self.tree({f"in/{name}": text for name, text in SHOP.items()})
        self.assertEqual(self.roots("in", "--leaves"), ["dev", "other", "prod"])
        self.assertEqual(self.roots("in", "--leaves", "--exclude=[dp]*"), ["other"])
        self.write(
            {
                "in/top/kustomization.yaml": kustomization("missing", components=["../../out"]),
                "out/kustomization.yaml": COMPONENT + "resources: [link]\n",
                "out/link": support.Symlink("../in/other"),
            }
        )
        self.assertEqual(self.roots("in", "--leaves"), ["dev", "prod", "top"])

    def test_exclude(self):
        names = [".", "a", "a/dev", "a/dev/x", "ab", "dev"]
        self.root = self.tree({f"{name}/kustomization.yaml": kustomization() for name in names})
        for glob, left in {
            "a": ". ab dev",
            "./a/": ". ab dev",
            "a*": ". dev",
            "*/dev": ". a ab dev",
            "**/dev": ". a ab",
            "*x": ". a a/dev ab dev",
            ".*": " ".join(names),
            ".": " ".join(names[1:]),
        }.items():
            self.assertEqual(self.roots("--exclude", glob), left.split(), glob)

    def test_shards_divide_the_roots_and_keep_them(self):
        self.root = self.tree({f"r{n}/kustomization.yaml": kustomization() for n in range(60)})
        shards = [self.roots("--shard", f"{i}/3") for i in (1, 2, 3)]
        self.assertEqual(sorted(sum(shards, [])), self.roots())
        self.assertGreater(min(map(len, shards)), 10)
        self.write(simple_root("a"))
        later = [self.roots("--shard", f"{i}/3") for i in (1, 2, 3)]
        self.assertEqual([[name for name in shard if name != "a"] for shard in later], shards)
        for index, shard in enumerate(later):
            digests = [hashlib.sha256(name.encode()).hexdigest() for name in shard]
            self.assertEqual({int(digest[:8], 16) % 3 for digest in digests}, {index})

    def test_bad_selectors(self):
        root = self.tree(SHOP)
        for shard in ("0/2", "3/2", "1", "1/0", "a/b", ""):
            self.assertIn("--shard takes I/N", self.fails(root, "roots", f"--shard={shard}"))
        self.assertIn("needs --recursive", self.fails(root, "build", "dev", "--leaves"))
        self.assertEqual(self.succeeds(root, "build", "-R", "--exclude=*").stdout, "")


class Output(support.TestCase):
    def test_a_file_for_each_root(self):
        root = self.tree({**SHOP, "out/dev/rendered.yaml": "old", "out/kept": "kept"})
        self.assertEqual(self.succeeds(root, "build", "-R", "-o", "out").stdout, "")
        expected = {
            f"{name}/rendered.yaml": self.succeeds(root, "build", name).stdout
            for name in ("base", "dev", "other", "prod")
        }
        self.assertEqual(support.read_tree(root / "out"), {**expected, "kept": "kept"})

    def test_a_failure_is_reported_once_and_nothing_is_written(self):
        files = {**SHOP, "base/map.yaml": "a: [", "zoo/kustomization.yaml": kustomization("no")}
        root = self.tree({**files, **simple_root("deep/a"), **simple_root("deep/b")})
        support.write_tree(root, {"out/other/rendered.yaml": "old"})
        before = sorted(root.rglob("*"))
        for output in ([], ["-o", "out"], ["-o", "new/out"]):
            message = self.fails(root, "build", "-R", *output)
            self.assertEqual(message.count("base/map.yaml:"), 1, message)
            self.assertIn("`no` does not exist", message)
            self.assertIn("4 of 7 roots failed", message)
        self.assertEqual(sorted(root.rglob("*")), before)
        self.assertEqual((root / "out/other/rendered.yaml").read_text(), "old")

    def test_a_file_that_cannot_be_written_stops_the_others(self):
        root = self.tree({**SHOP, "out/dev": "a file"})
        self.assertIn("cannot write out/dev/", self.fails(root, "build", "-R", "-o", "out"))
        self.assertEqual(os.listdir(root / "out"), ["dev"])

    def test_more_output_than_is_held_in_memory(self):
        files = simple_root("base", config_map("big", text="x" * 900_000))
        for n in range(12):
            files[f"r{n:02}/kustomization.yaml"] = kustomization("../base", namePrefix=f"r{n:02}-")
        root = self.tree({**files, "tmp/": ""})
        text = self.succeeds(root, "build", "base").stdout
        expected = "".join(
            f"---\n# Source: r{n:02}\n" + text.replace("big", f"r{n:02}-big") for n in range(12)
        )
        for folder in ("tmp", "missing"):
            built = self.succeeds(root, "build", "-R", "--leaves", env={"TMPDIR": folder})
            self.assertTrue(built.stdout == expected, folder)
        self.assertEqual(os.listdir(root / "tmp"), [])

    def test_only_a_terminal_gets_progress_and_a_summary(self):
        root = self.tree(SHOP)
        self.assertEqual(self.succeeds(root, "build", "-R").stderr, "")
        slow = {"slow/kustomization.yaml": kustomization(generators=[programs.CONFIG])}
        support.write_tree(root, {**slow, programs.PLUGIN: programs.shell("sleep 0.55")})
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        subprocess.run(
            [support.KUSTC, "build", "-R", "--enable-alpha-plugins"],
            cwd=root,
            env={**os.environ, **programs.plugin_env(root), "TERM": "xterm"},
            stdout=subprocess.DEVNULL,
            stderr=terminal,
            check=True,
        )
        os.close(terminal)
        shown = b""
        while not shown.endswith(b"\n"):
            shown += os.read(screen, 4096)
        self.assertRegex(shown.decode(), r"building: 6 of 6\r\x1b\[Kbuilt 5 roots in [\d.]+ s")


# Each of these fails if another of its kind is at work in the same folder.
SLOW_HELM = """case $1 in
version) echo v3.19.0 ;;
pull) mkdir -p "$4" && mkdir "$4/web" && sleep 0.1 && echo 'a: 1' >"$4/web/values.yaml" ;;
esac"""
SLOW_PLUGIN = "mkdir busy && sleep 0.05 && rmdir busy"


class OtherPrograms(support.TestCase):
    def test_roots_that_share_a_chart_home_pull_once(self):
        settings = kustomization(
            helmGlobals={"chartHome": "../charts"},
            helmCharts=[{"name": "web", "repo": "file:///unused"}],
        )
        root = self.tree({f"r{n}/kustomization.yaml": settings for n in range(4)})
        support.write_tree(root, {"helm": programs.shell(SLOW_HELM)})
        self.succeeds(
            root,
            *("build", "-R", "--jobs=4", "--enable-helm", f"--helm-command={root}/helm"),
            "--load-restrictor=LoadRestrictionsNone",
        )

    def test_plugins_run_in_turn(self):
        files = {f"r{n}/kustomization.yaml": kustomization("../base") for n in range(4)}
        files["base/kustomization.yaml"] = kustomization(generators=[programs.CONFIG])
        root = self.tree({**files, programs.PLUGIN: programs.shell(SLOW_PLUGIN)})
        self.succeeds(root, "build", "-R", "--enable-alpha-plugins", env=programs.plugin_env(root))


class Strict(support.TestCase):
    def test_a_probable_mistake_or_a_warning_fails(self):
        for text in (
            kustomization("../base", images=[{"name": "wbe", "newTag": "v2"}]),
            "resources: [../base]\nnamePrefix: a\nnamePrefix: b\n",
        ):
            root = self.tree({**SHOP, "dev/kustomization.yaml": text, "out/": ""})
            self.assertNotIn("error", self.succeeds(root, "build", "-R").stderr)
            for args in (["dev"], ["dev", "-o", "out"], ["-R", "-q"], ["-R", "-o", "out"]):
                message = self.fails(root, "build", "--strict", *args)
                self.assertRegex(message, r"dev/kustomization.yaml:\d+:\d+: error: ")
            self.assertEqual(os.listdir(root / "out"), [])

    def test_a_deprecation_does_not(self):
        root = self.tree({**SHOP, "dev/kustomization.yaml": "bases: [../base]\n"})
        self.assertIn("deprecated", self.succeeds(root, "build", "--strict", "-R").stderr)


class Deps(support.TestCase):
    def test_lists_each_file_once(self):
        generator = {"name": "env", "envs": ["link.env"]}
        top = kustomization("../dev", "../prod", configMapGenerator=[generator])
        root = self.tree(
            {
                **SHOP,
                "top/kustomization.yaml": top,
                "top/link.env": support.Symlink("real.env"),
                "top/real.env": "A=1\n",
                "schema.json": '{"swagger": "2.0", "definitions": {"a": {"type": "object"}}}',
            }
        )
        expected = [
            *(f"../{name}" for name in sorted(SHOP) if not name.startswith("other")),
            *("../schema.json", "kustomization.yaml", "real.env"),
        ]
        args = ("deps", ".", "--openapi=../schema.json")
        self.assertEqual(self.succeeds(root / "top", *args).stdout.splitlines(), expected)
        self.assertEqual(json.loads(self.succeeds(root / "top", *args, "--json").stdout), expected)

    def test_a_failed_build_lists_nothing(self):
        root = self.tree({"kustomization.yaml": kustomization("no.yaml")})
        self.assertIn("no.yaml", self.fails(root, "deps"))
