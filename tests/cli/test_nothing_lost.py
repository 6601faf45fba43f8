"""Signals, full disks and tight limits damage no file and give no false exit status."""

import contextlib
import os
import resource
import shlex
import signal
import subprocess
import unittest
from pathlib import Path

import support
from servers import ISOLATED, Reply, Server, commit

MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\n"
ONE_MAP = {"kustomization.yaml": "resources: [map.yaml]\n", "map.yaml": MAP}
NOBODY = 54321


def shell(root, script):
    return support.run("bash", "-c", script, support.KUSTC, cwd=root, env=ISOLATED)


def paths(root):
    return sorted(str(path.relative_to(root)) for path in root.rglob("*"))


class Signals(support.TestCase):
    def start(self, root, *args, **options):
        process = subprocess.Popen(
            [support.KUSTC, *args], cwd=root, env={**os.environ, **ISOLATED}, **options
        )
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def await_copies(self, process, folder, count):
        while len(list(folder.rglob(".kustc-*"))) < count:
            self.assertIsNone(process.poll())

    def stalled_roots(self):
        """The last root waits for a server, so the others stay staged."""
        server = Server(self, {"/slow.yaml": Reply(stalls=True)})
        files = {f"r{n}/{name}": text for n in range(8) for name, text in ONE_MAP.items()}
        files["z/kustomization.yaml"] = f"resources: [{server.url}/slow.yaml]\n"
        return self.tree({**files, "out/r0/rendered.yaml": "old\n"})

    def test_a_recursive_build_leaves_no_copy_and_no_folder(self):
        root = self.stalled_roots()
        before = paths(root)
        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1, signal.SIGALRM):
            for jobs in ("-j1", "-j4"):
                process = self.start(root, "build", "-R", jobs, "-o", "out")
                self.await_copies(process, root / "out", 8)
                process.send_signal(number)
                self.assertEqual(process.wait(), -number)
                self.assertEqual(paths(root), before)
        self.assertEqual((root / "out/r0/rendered.yaml").read_text(), "old\n")

    def test_an_ignored_signal_stays_ignored(self):
        root = self.stalled_roots()
        process = self.start(
            root,
            *("build", "-R", "-o", "out"),
            preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN),
        )
        self.await_copies(process, root / "out", 8)
        process.send_signal(signal.SIGHUP)
        process.terminate()
        self.assertEqual(process.wait(), -signal.SIGTERM)

    def test_a_build_that_waits_for_a_pipe_can_be_stopped(self):
        second = MAP.replace("settings", "other")
        root = self.tree({**ONE_MAP, "map.yaml": f"{MAP}---\n{second}", "out/": ""})
        os.mkfifo(root / "out/v1_configmap_settings.yaml")
        before = paths(root)
        process = self.start(root, "build", "-o", "out")
        self.await_copies(process, root / "out", 1)
        process.terminate()
        self.assertEqual((process.wait(), paths(root)), (-signal.SIGTERM, before))

    def test_a_folder_gets_all_of_its_files_or_none(self):
        count = 2000
        maps = "---\n".join(f"{MAP.rstrip()}{n}\n" for n in range(count))
        for awaited in (".kustc-*", "v1_*"):
            root = self.tree({**ONE_MAP, "map.yaml": maps, "out/": ""})
            process = self.start(root, "build", "-o", "out")
            while process.poll() is None and not any((root / "out").glob(awaited)):
                pass
            process.terminate()
            process.wait()
            self.assertIn(len(paths(root / "out")), (0, count))
            self.assertEqual(list(root.rglob(".kustc-*")), [])

    def test_localize_can_be_tried_again(self):
        """A full pipe on stderr keeps the command from ending after it has written the copy."""
        root = self.tree({f"app/{name}": text for name, text in ONE_MAP.items()})
        reading, writing = os.pipe()
        self.addCleanup(os.close, reading)
        self.addCleanup(os.close, writing)
        os.set_blocking(writing, False)
        with contextlib.suppress(BlockingIOError):
            while True:
                os.write(writing, b"x" * 4096)
        os.set_blocking(writing, True)
        process = self.start(root, "localize", "app", "copy", stderr=writing)
        while not (root / "copy/map.yaml").exists():
            self.assertIsNone(process.poll())
        process.terminate()
        self.assertEqual(process.wait(), -signal.SIGTERM)
        self.assertFalse((root / "copy").exists())
        self.succeeds(root, "localize", "app", "copy")


class ReadOnlyFolder(support.TestCase):
    def edit(self, files, size_limit, *args, mode=0o555):
        """Runs `kustc edit` as a user who may write the files, but not their folder."""
        root = self.tree({**files, "kustc": Path(support.KUSTC).read_bytes()})
        for name in files:
            (root / name).chmod(0o666)
        (root / "kustc").chmod(0o755)
        root.chmod(mode)
        self.addCleanup(root.chmod, 0o700)
        done = subprocess.run(
            ["./kustc", "edit", *args],
            cwd=root,
            user=NOBODY if os.getuid() == 0 else None,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size_limit,) * 2),
            capture_output=True,
            text=True,
        )
        return done, {name: (root / name).read_text() for name in files}

    def test_the_file_is_changed_whole_or_not_at_all(self):
        listed = "".join(f"- file{n}.yaml\n" for n in range(400))
        head = "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n"
        files = {"kustomization.yaml": f"{head}namespace: old\nresources:\n{listed}"}
        size = len(files["kustomization.yaml"])
        for name, limit in (("longer", 1024), ("longer", size + 1), ("x", 1024), ("x", 0)):
            done, after = self.edit(files, limit, "set", "namespace", name)
            self.assertEqual((done.returncode, after), (1, files))
            self.assertIn("File too large", done.stderr)
        for name in ("longer", "x"):
            done, after = self.edit(files, 2 * size, "set", "namespace", name)
            expected = files["kustomization.yaml"].replace("old", name)
            self.assertEqual((done.returncode, after["kustomization.yaml"]), (0, expected))

    def test_a_file_of_another_user_in_a_sticky_folder_is_overwritten(self):
        files = {"kustomization.yaml": "namespace: old\n"}
        done, after = self.edit(files, 1024, "set", "namespace", "new", mode=0o1777)
        self.assertIn("namespace: new\n", after["kustomization.yaml"], done.stderr)

    def test_a_later_failure_restores_the_earlier_files(self):
        var = "{name: V, objref: {apiVersion: v1, kind: ConfigMap, name: settings}}"
        files = {
            "kustomization.yaml": f"# {'x' * 2000}\nresources: [map.yaml]\nvars: [{var}]\n",
            "map.yaml": f"{MAP}  annotations:\n    a: $(V)\n",
        }
        done, after = self.edit(files, 1024, "fix", "--vars")
        self.assertEqual((done.returncode, after), (1, files))
        done, after = self.edit(files, 4096, "fix", "--vars")
        self.assertIn("V_PLACEHOLDER", after["map.yaml"])


class UnwritableOutput(support.TestCase):
    COMMANDS = (
        *("build", "build -R", "build -o /dev/stdout", "roots", "deps .", "version", "man"),
        *("check --format json", "check --format sarif", "explain . ConfigMap/settings"),
        *("completion bash", "help", "help build", "--help", "edit", "edit add --help"),
        *("edit fix", "edit alpha-list-builtin-plugin", "openapi info"),
    )

    def test_no_command_succeeds(self):
        root = self.tree()
        commit(root, ONE_MAP)
        (root / "map.yaml").write_text(f"{MAP}data: {{a: b}}\n")
        statuses = {command: 1 for command in self.COMMANDS}
        statuses |= {"diff HEAD": 2, "diff --format json HEAD": 2, "diff --help": 2}
        for command, status in statuses.items():
            self.assertTrue(support.run(support.KUSTC, *shlex.split(command), cwd=root).stdout)
            for redirection in (">/dev/full", ">&-", ">&- <&-", "1</dev/zero"):
                if "/dev/stdout" in command and "zero" in redirection:
                    continue
                with self.subTest(f"{command} {redirection}"):
                    result = shell(root, f'"$0" {command} {redirection}')
                    self.assertEqual(result.status, status)
                    self.assertIn("cannot write", result.stderr)

    def test_a_temporary_file_does_not_take_the_place_of_stdout(self):
        large = {**ONE_MAP, "map.yaml": f"{MAP}data: {{a: {'x' * (9 << 20)}}}\n"}
        self.assertEqual(shell(self.tree(large), '"$0" build -R >&-').status, 1)

    def test_a_command_that_prints_nothing_needs_no_descriptor(self):
        root = self.tree(ONE_MAP)
        self.assertEqual(shell(root, '"$0" build -o out.yaml <&- >&- 2>&-').status, 0)
        self.assertEqual((root / "out.yaml").read_text(), MAP)


class SmallStack(support.TestCase):
    def test_every_command_takes_input_at_the_limits(self):
        deep = "".join(f"{' ' * n}a:\n" for n in range(990)) + " " * 990 + "a: b\n"
        files = {f"k{n}/kustomization.yaml": f"resources: [../k{n + 1}]\n" for n in range(1990)}
        files["k1990/kustomization.yaml"] = "resources: [deep.yaml]\npatches: [path: deep.yaml]\n"
        files["k1990/deep.yaml"] = f"apiVersion: a/v1\nkind: Note\nmetadata: {{name: a}}\n{deep}"
        root = self.tree()
        commit(root, files)
        for command in (
            *("build k0", "build -R k0", "check k0", "deps k0", "explain k0 Note/a"),
            *("diff HEAD k0", "roots --leaves", "localize k0 copy$RANDOM --scope ."),
        ):
            for kilobytes in (128, 8192):
                with self.subTest(f"{command} on {kilobytes} KB"):
                    if kilobytes == 8192 and support.is_sanitized():
                        self.skipTest("a sanitizer's frames are larger")
                    result = shell(root, f'ulimit -s {kilobytes}; "$0" {command}')
                    self.assertEqual(result.status, 0, result.stderr[:500])


@unittest.skipIf(support.is_sanitized(), "a sanitizer needs the address space")
class ExhaustedMemory(support.TestCase):
    def setUp(self):
        self.root = self.tree()
        commit(self.root, {f"{r}/{name}": text for r in "az" for name, text in ONE_MAP.items()})
        (self.root / "z/map.yaml").write_text(f"{MAP}data: [{'x,' * 3_000_000}]\n")

    def test_diff_does_not_call_it_a_difference(self):
        result = shell(self.root, 'ulimit -v 60000; "$0" diff HEAD')
        self.assertEqual((result.status, result.stdout), (2, ""))
        self.assertIn("out of memory", result.stderr)

    def test_staged_files_are_removed(self):
        result = shell(self.root, 'ulimit -v 60000; "$0" build -R -o out')
        self.assertIn("out of memory", result.stderr)
        self.assertEqual((result.status, (self.root / "out").exists()), (1, False))
