"""Times kustc beside the kustomize or flux on PATH, after checking that they print alike."""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

import support
from bench import inputs, remotes
from bench.chart import bar_chart
from bench.measure import CORES, Comparison, measure, program
from bench.workloads import WORKLOADS

# The user's folders are always timed. This name alone leaves out every generated workload.
FOLDERS = "folders"
REMOTES = "remotes"
NAMES = [*(workload.name for workload in WORKLOADS), REMOTES, FOLDERS]


def comparisons(names: list[str], folders: list[Path]) -> Iterator[Comparison]:
    """The files of a generated workload last until the next comparison is asked for."""
    for workload in WORKLOADS:
        if workload.name in names:
            with tempfile.TemporaryDirectory(prefix="kustc-bench-") as folder:
                yield inputs.of_workload(workload, Path(folder))
    yield from map(inputs.of_folder, folders)


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench", description=__doc__)
    parser.add_argument("names", nargs="*", help=", ".join(NAMES))
    parser.add_argument("--folders", nargs="+", type=Path, default=[], help="also time these roots")
    parser.add_argument("--chart", type=Path, help="also write the speed-ups to this SVG file")
    options = parser.parse_args()
    if unknown := set(options.names) - set(NAMES):
        parser.error(f"no workload is called {min(unknown)}")
    if FOLDERS in options.names and not options.folders:
        parser.error("no folders are given")
    for folder in options.folders:
        if not folder.is_dir():
            parser.error(f"{folder} is not a folder")
    return options


def compare_with_peers(options: argparse.Namespace) -> None:
    peer = "kustomize " + support.run(program("kustomize"), "version").stdout.strip()
    print(f"{peer} and kustc on {CORES} cores\n")
    print_row("workload", "kustomize", "kustc", "speed-up", "kustomize memory", "kustc memory")
    print_row("---", *["---:"] * 5)
    bars = []
    for comparison in comparisons(options.names or NAMES, options.folders):
        ours, theirs = measure(comparison)
        speed_up = theirs.seconds / ours.seconds
        bars.append((comparison.title, speed_up))
        print_row(
            comparison.title,
            *(f"{side.seconds * 1000:,.1f} ms" for side in (theirs, ours)),
            f"{speed_up:,.1f}x",
            *(f"{side.megabytes:.1f} MB" for side in (theirs, ours)),
        )
    if options.chart:
        options.chart.write_bytes(bar_chart(f"Speed-up over {peer}", bars).encode())


def time_remotes() -> None:
    print(f"\nkustc alone, with each reply delayed by {remotes.DELAY_SECONDS * 1000:.0f} ms\n")
    print_row("bases", "time")
    print_row("---", "---:")
    for title, seconds in remotes.figures():
        print_row(title, f"{seconds * 1000:,.1f} ms")


def main() -> None:
    options = parse_options()
    if options.names != [REMOTES] or options.folders:
        compare_with_peers(options)
    if REMOTES in (options.names or NAMES):
        time_remotes()


if __name__ == "__main__":
    main()
