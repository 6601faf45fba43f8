"""Runs cmocka programs and Python test files side by side, and counts their tests."""

import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

TESTS = Path(__file__).resolve().parent
HANG_SECONDS = 600


@dataclass
class Outcome:
    output: str
    passed: int
    failed: int
    skipped: int


def number(pattern: str, output: str) -> int:
    return sum(int(digits) for digits in re.findall(pattern, output, re.MULTILINE))


def count_cmocka(output: str) -> Outcome:
    return Outcome(
        output,
        passed=output.count("[       OK ]"),
        failed=number(r"^ (\d+) FAILED TEST", output),
        skipped=number(r"^ (\d+) SKIPPED TEST", output),
    )


def count_unittest(output: str) -> Outcome:
    failed = len(set(re.findall(r"^(?:FAIL|ERROR): (\S+ \S+)", output, re.MULTILINE)))
    skipped = number(r"^(?:OK|FAILED) \(.*skipped=(\d+)", output)
    ran = number(r"^Ran (\d+) test", output)
    return Outcome(output, max(ran - failed - skipped, 0), failed, skipped)


def run(test: str) -> Outcome:
    is_python = test.endswith(".py")
    command = [test]
    if is_python:
        folder, name = os.path.split(test)
        command = [sys.executable, "-m", "unittest", "discover", "-s", folder, "-p", name]
    try:
        done = subprocess.run(
            command,
            env={**os.environ, "PYTHONPATH": str(TESTS)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=HANG_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return Outcome(f"stopped after {HANG_SECONDS} seconds\n", 0, 1, 0)
    output = done.stdout.decode(errors="backslashreplace")
    outcome = count_unittest(output) if is_python else count_cmocka(output)
    if done.returncode != 0 or outcome.passed + outcome.skipped == 0:
        outcome.failed = max(outcome.failed, 1)
    return outcome


def main(tests: list[str]) -> int:
    # Under nohup, kustc would inherit an ignored SIGHUP, which some tests stop it with.
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    passed = failed = 0
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for test, outcome in zip(tests, pool.map(run, tests)):
            if outcome.failed:
                print(outcome.output, end="")
            skipped = f", {outcome.skipped} skipped" if outcome.skipped else ""
            verdict = "FAIL" if outcome.failed else "ok  "
            print(f"{verdict} {test} ({outcome.passed + outcome.failed}{skipped})", flush=True)
            passed += outcome.passed
            failed += outcome.failed
    print(f"{passed} passed, {failed} failed")
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
