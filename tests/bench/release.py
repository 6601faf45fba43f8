"""release KUSTC [FOLDER...] times a released binary beside the default one, and beside `true`."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

import support
from bench.measure import SECONDS_PER_WORKLOAD, Command, program, run_one
from bench.workloads import WORKLOADS


def print_row(title: str, released: Command, other: Command) -> None:
    """The two take turns, so that whatever else the machine does slows both."""
    turns = []
    deadline = time.monotonic() + SECONDS_PER_WORKLOAD
    while time.monotonic() < deadline:
        turns.append((run_one(other).seconds, run_one(released).seconds))
    theirs, ours = (statistics.median(times) * 1000 for times in zip(*turns))
    print(f"| {title} | {theirs:.2f} ms | {ours:.2f} ms | {ours / theirs:.2f} |", flush=True)


def compare(title: str, released: str, *arguments: str) -> None:
    ours, default = ([kustc, "build", *arguments] for kustc in (released, support.KUSTC))
    if run_one(ours).outputs != run_one(default).outputs:
        sys.exit(f"{title}: the outputs differ")
    print_row(title, ours, default)


def main(released: str, *folders: str) -> None:
    print("| workload | default build | release | ratio |\n| --- | ---: | ---: | ---: |")
    for workload in (each for each in WORKLOADS if not each.is_flux):
        with tempfile.TemporaryDirectory(prefix="kustc-bench-") as folder:
            support.write_tree(Path(folder), workload.files())
            root = [f"{folder}/{workload.root}"] if workload.root else ["--recursive", folder]
            if workload.name == "single":
                title = f"{workload.title}, beside `true`"
                print_row(title, [released, "build", *root], [program("true")])
            compare(workload.title, released, *root)
    for folder in folders:
        compare(folder, released, folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
