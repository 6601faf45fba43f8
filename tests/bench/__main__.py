"""Times kustc beside the kustomize on PATH, after checking that both print the same bytes."""

import argparse
import os
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import support
from bench.chart import bar_chart
from bench.workloads import WORKLOADS, Workload

CORES = len(os.sched_getaffinity(0))
SECONDS_PER_WORKLOAD = 3
FEWEST_RUNS, MOST_RUNS = 9, 200
ENVIRONMENT: dict[str, str] = {}

Command = list[str]


@dataclass
class Run:
    seconds: float
    outputs: list[bytes]


@dataclass
class Figures:
    seconds: float
    megabytes: float


def run_one(command: Command) -> Run:
    with tempfile.TemporaryFile() as output:
        redirection = [(os.POSIX_SPAWN_DUP2, output.fileno(), 1)]
        start = time.perf_counter()
        child = os.posix_spawn(command[0], command, ENVIRONMENT, file_actions=redirection)
        _, status = os.waitpid(child, 0)
        seconds = time.perf_counter() - start
        if status != 0:
            sys.exit(f"failed: {' '.join(command)}")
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
    """The largest process counts. GNU time is asked, since Python's own size taints wait4."""
    with tempfile.NamedTemporaryFile("r") as report:
        wrapper = [program("time"), "--format=%M", "--append", f"--output={report.name}"]
        run = run_all([wrapper + command for command in commands])
        return run, max(int(line) for line in report) / 1024


def race(workload: Workload, folder: Path) -> tuple[Figures, Figures]:
    """The medians of kustc and of kustomize, which take turns."""
    files = workload.files()
    support.write_tree(folder, files)
    if workload.root:
        roots, headers = [workload.root], [b""]
        ours = [[support.KUSTC, "build", str(folder / workload.root)]]
    else:
        roots = sorted(os.path.dirname(name) for name in files if "kustomization" in name)
        headers = [f"---\n# Source: {root}\n".encode() for root in roots]
        ours = [[support.KUSTC, "build", "--recursive", str(folder)]]
    theirs = [[program("kustomize"), "build", str(folder / root)] for root in roots]

    our_first, our_megabytes = run_measuring_memory(ours)
    their_first, their_megabytes = run_measuring_memory(theirs)
    expected = b"".join(header + output for header, output in zip(headers, their_first.outputs))
    if our_first.outputs != [expected]:
        sys.exit(f"{workload.title}: the outputs differ")

    their_runs = max(1, min(MOST_RUNS, int(SECONDS_PER_WORKLOAD / their_first.seconds)))
    our_times, their_times = [], []
    for turn in range(max(FEWEST_RUNS, their_runs)):
        our_times.append(run_all(ours).seconds)
        if turn < their_runs:
            their_times.append(run_all(theirs).seconds)
    return (
        Figures(statistics.median(our_times), our_megabytes),
        Figures(statistics.median(their_times), their_megabytes),
    )


def program(name: str) -> str:
    return shutil.which(name) or sys.exit(f"the benchmark needs `{name}` on PATH")


def print_row(title: str, *cells: str) -> None:
    print(f"| {title:27} |", *(f"{cell:>16} |" for cell in cells), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench", description=__doc__)
    parser.add_argument("names", nargs="*", help=", ".join(each.name for each in WORKLOADS))
    parser.add_argument("--chart", type=Path, help="also write the speed-ups to this SVG file")
    options = parser.parse_args()
    if unknown := set(options.names) - {each.name for each in WORKLOADS}:
        parser.error(f"no workload is called {min(unknown)}")

    peer = "kustomize " + support.run(program("kustomize"), "version").stdout.strip()
    print(f"{peer} and kustc on {CORES} cores\n")
    print_row("workload", "kustomize", "kustc", "speed-up", "kustomize memory", "kustc memory")
    print_row("---", *["---:"] * 5)
    bars = []
    for workload in WORKLOADS:
        if options.names and workload.name not in options.names:
            continue
        with tempfile.TemporaryDirectory(prefix="kustc-bench-") as folder:
            ours, theirs = race(workload, Path(folder))
        speed_up = theirs.seconds / ours.seconds
        bars.append((workload.title, speed_up))
        print_row(
            workload.title,
            *(f"{side.seconds * 1000:,.1f} ms" for side in (theirs, ours)),
            f"{speed_up:,.1f}x",
            *(f"{side.megabytes:.1f} MB" for side in (theirs, ours)),
        )
    if options.chart:
        options.chart.write_bytes(bar_chart(f"Speed-up over {peer}", bars).encode())


if __name__ == "__main__":
    main()
