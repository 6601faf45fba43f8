"""Runs the golden cases, or fills in what they expect. tests/README.md has the format."""

import argparse
import difflib
import re
import shlex
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import support
from support import Content, Executable, Result, Symlink, decode, encode

CASES = support.REPOSITORY / "testdata/cases"
HEADER = re.compile(r"^-- (.+?)(?: \((escaped|symlink|executable)\))? --\n", re.MULTILINE)
DIRECTIVES = {"@args", "@stdout", "@stderr", "@error", "@departs"}
AFTER = "@after "
ESCAPES = {b"n": b"\n", b"r": b"\r", b"t": b"\t", b"\\": b"\\", b"\n": b""}


def unescape(text: str) -> str:
    def replace(match: re.Match[bytes]) -> bytes:
        return bytes([int(match[1], 16)]) if match[1] else ESCAPES[match[2]]

    return decode(re.sub(rb"\\(?:x([0-9a-fA-F]{2})|([nrt\\\n]))", replace, encode(text)))


def escape(text: str) -> str:
    def replace(match: re.Match[str]) -> str:
        return "".join(f"\\x{byte:02x}" for byte in encode(match[0]))

    text = re.sub(r"[\x00-\x08\x0b-\x1f\x7f\udc80-\udcff]", replace, text.replace("\\", "\\\\"))
    text = re.sub(r"^-(?=- .* --$)", replace, text, flags=re.MULTILINE)
    return text if text.endswith("\n") or not text else text + "\\\n"


@dataclass
class Section:
    name: str
    form: str | None
    body: str

    @staticmethod
    def holding(name: str, text: str) -> "Section":
        if escape(text) == text.replace("\\", "\\\\"):
            return Section(name, None, text)
        return Section(name, "escaped", escape(text))

    def text(self) -> str:
        return unescape(self.body) if self.form == "escaped" else self.body

    def content(self) -> Content:
        if self.form == "symlink":
            return Symlink(self.body.strip())
        return Executable(self.body) if self.form == "executable" else self.text()

    def __str__(self) -> str:
        form = f" ({self.form})" if self.form else ""
        return f"-- {self.name}{form} --\n{self.body}"


class Case:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = str(path.relative_to(CASES).with_suffix(""))
        self.comment, *parts = HEADER.split(decode(path.read_bytes()))
        self.sections: dict[str, Section] = {}
        for name, form, body in zip(parts[0::3], parts[1::3], parts[2::3]):
            known = name in DIRECTIVES or name.startswith(AFTER) or not name.startswith("@")
            if not known or name in self.sections:
                raise ValueError(f"{path}: unknown or repeated section {name}")
            self.sections[name] = Section(name, form, body)
        self.departs = "@departs" in self.sections
        self.refused = "@error" in self.sections

    def text(self, name: str) -> str:
        return self.sections[name].text() if name in self.sections else ""

    def files(self) -> dict[str, Content]:
        return {name: s.content() for name, s in self.sections.items() if not name.startswith("@")}

    def run(self, program: str) -> tuple[Result, dict[str, str]]:
        """Also returns what the @after sections would hold."""
        args = shlex.split(self.text("@args") or "build .")
        with tempfile.TemporaryDirectory(prefix="kustc-case-") as folder:
            root = Path(folder).resolve()
            support.write_tree(root, self.files())
            result = support.run(program, *args, cwd=root)
            after = {}
            for name in filter(lambda name: name.startswith(AFTER), self.sections):
                path = root / name.removeprefix(AFTER)
                after[name] = decode(path.read_bytes()) if path.is_file() else "(no such file)\n"
        return result, after

    def problems(self, program: str, *, is_peer: bool = False) -> list[str]:
        """A peer words its messages differently, and may panic where kustc refuses."""
        result, after = self.run(program)
        status = min(result.status, 1) if is_peer else result.status
        if status != int(self.refused):
            return [f"exit status {result.status}\n{result.stderr}"]
        found = []
        if not self.comment.strip():
            found.append("no comment says which rule the case shows")
        for name, actual in {"@stdout": result.stdout, **after}.items():
            if actual != self.text(name):
                found.append(difference(name, self.text(name), actual))
        if not is_peer:
            for words in (self.text("@error") + self.text("@stderr")).splitlines():
                if words not in result.stderr:
                    found.append(f"stderr lacks {words!r}:\n{result.stderr}")
        return found

    def update(self) -> list[str]:
        """Records the real kustomize's output, or kustc's in a case that departs from it."""
        result, after = self.run(support.KUSTC if self.departs else "kustomize")
        if (result.status != 0) != self.refused:
            return [f"exit status {result.status}\n{result.stderr}"]
        for name, text in {"@stdout": result.stdout, **after}.items():
            if text != self.text(name):
                self.sections[name] = Section.holding(name, text)
        self.path.write_bytes(encode(self.comment + "".join(map(str, self.sections.values()))))
        return []


def difference(name: str, expected: str, actual: str) -> str:
    before, after = (escape(text).splitlines(keepends=True) for text in (expected, actual))
    return "".join(difflib.unified_diff(before, after, f"expected {name}", "actual"))


def find(part_of_path: str = "") -> list[Case]:
    return [Case(path) for path in sorted(CASES.rglob("*.case")) if part_of_path in str(path)]


def add_tests(to: type, cases: list[Case], problems: Callable[[Case], list[str]]) -> None:
    """Gives a unittest class one test for each case."""
    for case in cases:

        def test(self: support.TestCase, case: Case = case) -> None:
            if found := problems(case):
                self.fail("\n".join([str(case.path), *found]))

        setattr(to, f"test_{case.name}", test)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true", help="rewrite the expected output")
    parser.add_argument("only", nargs="*", default=[""], help="a part of a case's path")
    options = parser.parse_args()
    cases = [case for part in options.only for case in find(part)]
    failed = 0
    for case in cases:
        if found := case.update() if options.update else case.problems(support.KUSTC):
            print(f"FAIL {case.name}", *found, sep="\n")
            failed += 1
    print(f"{len(cases) - failed} passed, {failed} failed")
    return 1 if failed or not cases else 0


if __name__ == "__main__":
    sys.exit(main())
