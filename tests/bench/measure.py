"""Runs kustc and kustomize on the same input, compares their output, and times them."""

import os
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

CORES = len(os.sched_getaffinity(0))
SECONDS_PER_WORKLOAD = 3
FEWEST_RUNS, MOST_RUNS = 9, 200
ENVIRONMENT: dict[str, str] = {}

Command = list[str]


@dataclass
class Comparison:
    """`ours` must print the output of each command of `theirs`, after that command's header."""

    title: str
    ours: Command
    theirs: list[Command]
    headers: list[bytes]


@dataclass
class Run:
    seconds: float
    outputs: list[bytes]


@dataclass
class Figures:
    seconds: float
    megabytes: float


def program(name: str) -> str:
    return shutil.which(name) or sys.exit(f"the benchmark needs `{name}` on PATH")


def run_one(command: Command) -> Run:
    """Messages are shown only if the command fails, so that warnings do not break up the table."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as messages:
        redirections = [
            (os.POSIX_SPAWN_DUP2, output.fileno(), 1),
            (os.POSIX_SPAWN_DUP2, messages.fileno(), 2),
        ]
        start = time.perf_counter()
        child = os.posix_spawn(command[0], command, ENVIRONMENT, file_actions=redirections)
        _, status = os.waitpid(child, 0)
        seconds = time.perf_counter() - start
        if status != 0:
            messages.seek(0)
            sys.exit(f"{messages.read().decode(errors='replace')}failed: {' '.join(command)}")
        output.seek(0)
        return Run(seconds, [output.read()])


def run_all(commands: Sequence[Command]) -> Run:
    """Several commands share the cores, as `xargs -P` would have them do."""
    if len(commands) == 1:
        return run_one(commands[0])
    start = time.perf_counter()
    with ThreadPoolExecutor(CORES) as pool:
        outputs = [run.outputs[0] for run in pool.map(run_one, commands)]
    return Run(time.perf_counter() - start, outputs)


def run_measuring_memory(commands: Sequence[Command]) -> tuple[Run, float]:
    """Also returns the peak megabytes of the largest process.

    GNU time measures that, because what wait4 reports here would include Python's own size.
    """
    with tempfile.NamedTemporaryFile("r") as report:
        wrapper = [program("time"), "--format=%M", "--append", f"--output={report.name}"]
        run = run_all([wrapper + command for command in commands])
        return run, max(int(line) for line in report) / 1024


def verify(comparison: Comparison) -> tuple[Figures, Figures]:
    """Runs kustc and then kustomize once, and exits unless they print the same bytes."""
    ours, our_megabytes = run_measuring_memory([comparison.ours])
    theirs, their_megabytes = run_measuring_memory(comparison.theirs)
    expected = b"".join(header + text for header, text in zip(comparison.headers, theirs.outputs))
    if ours.outputs != [expected]:
        sys.exit(f"{comparison.title}: the outputs differ")
    return Figures(ours.seconds, our_megabytes), Figures(theirs.seconds, their_megabytes)


def measure(comparison: Comparison) -> tuple[Figures, Figures]:
    """Returns the median time and peak memory of kustc and then of kustomize, which take turns."""
    our_first, their_first = verify(comparison)
    their_runs = max(1, min(MOST_RUNS, int(SECONDS_PER_WORKLOAD / their_first.seconds)))
    our_times, their_times = [], []
    for turn in range(max(FEWEST_RUNS, their_runs)):
        our_times.append(run_one(comparison.ours).seconds)
        if turn < their_runs:
            their_times.append(run_all(comparison.theirs).seconds)
    return (
        Figures(statistics.median(our_times), our_first.megabytes),
        Figures(statistics.median(their_times), their_first.megabytes),
    )
