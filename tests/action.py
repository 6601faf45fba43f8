"""Runs the steps of the GitHub Action as the runner would, with the environment of action.yml."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import support
from servers import ISOLATED

ACTION = support.REPOSITORY / "packaging/action"
DEFINITION = (ACTION / "action.yml").read_text()
DEFAULTS = re.findall(r'(?m)^  ([\w-]+):\n(?:    .*\n)*?    default: "?(.*?)"?$', DEFINITION)


@dataclass(frozen=True)
class Step:
    status: int
    log: str
    summary: str
    outputs: dict[str, str]

    def commands(self) -> list[str]:
        """The lines of the log that the runner would obey."""
        obeyed = re.sub(r"(?ms)^::stop-commands::(\w+)$.*?^::\1::$", "", self.log)
        return [line for line in obeyed.splitlines() if re.search(r"^\s*::|##\[", line)]


def environment_of(script: str, context: Mapping[str, str]) -> dict[str, str]:
    """Of expressions, this knows only names with || between them."""
    known = {f"inputs.{name}": value for name, value in DEFAULTS} | dict(context)
    step = DEFINITION.partition(f'$GITHUB_ACTION_PATH/{script}"')[0].rpartition("env:")[2]
    return {
        name: next(filter(None, map(known.get, expression.split(" || "))), "")
        for name, expression in re.findall(r"(\w+): \$\{\{ (.*) \}\}", step)
    }


def run_step(
    test: support.TestCase, script: str, workspace: Path, context: Mapping[str, str], **github: str
) -> Step:
    """`context` has names such as inputs.path, and `github` the GITHUB_ variables."""
    temp = test.tree({"summary": "", "output": ""})
    github = {"EVENT_NAME": "", "REF": "", "SHA": "", **github}
    github |= {"STEP_SUMMARY": str(temp / "summary"), "OUTPUT": str(temp / "output")}
    env = {**ISOLATED, "RUNNER_TEMP": str(temp)}
    env |= {f"GITHUB_{name}": value for name, value in github.items()}
    env |= environment_of(script, {"inputs.kustc": support.KUSTC, **context})
    result = support.run(ACTION / script, cwd=workspace, env=env)
    outputs = dict(line.split("=", 1) for line in (temp / "output").read_text().splitlines())
    return Step(
        result.status, result.stdout + result.stderr, (temp / "summary").read_text(), outputs
    )
