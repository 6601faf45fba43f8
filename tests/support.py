"""What the Python tests share: temporary trees, and running kustc and its peers in them."""

import os
import subprocess
import tempfile
import unittest
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent
KUSTC = os.path.abspath(os.environ.get("KUSTC", REPOSITORY / "build/kustc"))
HANG_SECONDS = 120

# A sanitizer's report must not pass for the status 1 of a refusal.
SANITIZER_OPTIONS = {f"{name}_OPTIONS": "exitcode=99" for name in ("ASAN", "UBSAN", "TSAN")}


@dataclass(frozen=True)
class Symlink:
    target: str


@dataclass(frozen=True)
class Executable:
    text: str


Content = str | bytes | Symlink | Executable
Files = Mapping[str, Content]
Environment = Mapping[str, str]


@dataclass(frozen=True)
class Result:
    """Line endings are kept, and `encode` gives back the very bytes that were printed."""

    status: int
    stdout: str
    stderr: str


def decode(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def encode(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def is_sanitized() -> bool:
    """Such a kustc cannot start under a limit on address space."""
    program = Path(KUSTC).read_bytes()
    return b"__asan_init" in program or b"__tsan_init" in program


def write_tree(root: Path, files: Files) -> None:
    """A name that ends in a slash makes an empty folder."""
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if name.endswith("/"):
            path.mkdir(exist_ok=True)
        elif isinstance(content, Symlink):
            path.symlink_to(content.target)
        elif isinstance(content, Executable):
            path.write_bytes(encode(content.text))
            path.chmod(0o755)
        else:
            path.write_bytes(encode(content) if isinstance(content, str) else content)


def read_tree(root: Path) -> dict[str, str]:
    paths = sorted(path for path in root.rglob("*") if path.is_file())
    return {str(path.relative_to(root)): decode(path.read_bytes()) for path in paths}


def run(
    *command: str | Path, cwd: Path | None = None, env: Environment | None = None, stdin: str = ""
) -> Result:
    """`env` adds to the environment of the tests."""
    done = subprocess.run(
        command,
        cwd=cwd,
        env={**SANITIZER_OPTIONS, **os.environ, **(env or {})},
        input=encode(stdin),
        capture_output=True,
        timeout=HANG_SECONDS,
    )
    return Result(done.returncode, decode(done.stdout), decode(done.stderr))


class TestCase(unittest.TestCase):
    maxDiff = None

    def tree(self, files: Files | None = None) -> Path:
        """A temporary folder that holds `files` until the test ends."""
        folder = tempfile.TemporaryDirectory(prefix="kustc-test-")
        self.addCleanup(folder.cleanup)
        root = Path(folder.name).resolve()
        write_tree(root, files or {})
        return root

    def succeeds(self, root: Path, *args: str | Path, env: Environment | None = None) -> Result:
        """Runs kustc in `root`."""
        result = run(KUSTC, *args, cwd=root, env=env)
        self.assertEqual(result.status, 0, result.stderr)
        return result

    def fails(self, root: Path, *args: str | Path, env: Environment | None = None) -> str:
        """Runs kustc in `root`, expects status 1 and no output, and returns the message."""
        result = run(KUSTC, *args, cwd=root, env=env)
        self.assertEqual((result.status, result.stdout), (1, ""), result.stderr)
        return result.stderr

    def agrees(self, root: Path, *args: str | Path, env: Environment | None = None) -> Result:
        """Expects kustc and the real kustomize to end alike and print the same in `root`.

        This also holds if both refuse, so the caller must check the status or the output, or
        count the successes with `assert_successes`.
        """
        theirs = run("kustomize", *args, cwd=root, env=env)
        ours = run(KUSTC, *args, cwd=root, env=env)
        messages = f"kustomize: {theirs.stderr}\nkustc: {ours.stderr}"
        self.assertEqual(ours.status, min(theirs.status, 1), messages)
        self.assertEqual(ours.stdout, theirs.stdout, messages)
        return ours

    def assert_successes(self, statuses: Sequence[int], at_least: int) -> None:
        """Keeps a series of comparisons from passing only because both programs refuse them all."""
        self.assertGreaterEqual(statuses.count(0), at_least, f"successes among {len(statuses)}")
