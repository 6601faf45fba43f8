"""Times builds whose bases come from a slow server on loopback, or from the cache."""

import statistics
import time
from collections.abc import Iterator
from pathlib import Path

import support
from bench import workloads
from bench.measure import Command, program, run_one
from servers import ISOLATED, Reply, Server, commit

DELAY_SECONDS = 0.25
FEW, MANY = 2, 20
SLOW_RUNS, QUICK_RUNS = 3, 101


def serve(server: Server, folder: Path) -> dict[str, list[str]]:
    """Offers the same bases in three forms, and returns the entries that name them."""
    entries: dict[str, list[str]] = {"folders": [], "files": [], "repositories": []}
    for name in (f"service-{i}" for i in range(MANY)):
        pinned = commit(folder / "team" / name, workloads.under("base", workloads.base(name)))
        manifests = workloads.service_manifests(name).values()
        server.replies[f"/{name}.yaml"] = Reply("---\n".join(manifests))
        entries["folders"].append(f"../team/{name}/base")
        entries["files"].append(f"{server.url}/{name}.yaml")
        entries["repositories"].append(f"{server.url}/team/{name}//base?ref={pinned}")
    return entries


def build(folder: Path, entries: list[str]) -> Command:
    listing = workloads.listing("resources", entries)
    support.write_tree(folder, {"app/kustomization.yaml": listing})
    return [support.KUSTC, "build", str(folder / "app")]


def with_git(command: Command) -> Command:
    variables = {**ISOLATED, "PATH": str(Path(program("git")).parent)}
    return [program("env"), *(f"{name}={value}" for name, value in variables.items()), *command]


def median_seconds(command: Command, runs: int, expected: list[bytes]) -> float:
    results = [run_one(command) for _ in range(runs)]
    if any(result.outputs != expected for result in results):
        raise SystemExit(f"not the output of the local folders: {' '.join(command)}")
    return statistics.median(result.seconds for result in results)


def measure(server: Server, folder: Path) -> Iterator[tuple[str, float]]:
    entries = serve(server, folder)
    local = {n: run_one(build(folder, entries["folders"][:n])).outputs for n in (FEW, MANY)}
    for kind in ("files", "repositories"):
        for count in (FEW, MANY):
            command = with_git(build(folder, entries[kind][:count]))
            yield f"{count} {kind}", median_seconds(command, SLOW_RUNS, local[count])
    command = [*build(folder, entries["repositories"]), f"--cache={folder / 'cache'}"]
    run_one(with_git(command))
    yield f"{MANY} pinned repositories, cached", median_seconds(command, QUICK_RUNS, local[MANY])
    command = build(folder, entries["folders"])
    yield f"{MANY} local folders", median_seconds(command, QUICK_RUNS, local[MANY])


def figures() -> Iterator[tuple[str, float]]:
    """A title and the median seconds of each build."""
    owner = support.TestCase()
    try:
        folder = owner.tree()
        server = Server(owner, git_root=folder)
        server.before_reply = lambda: time.sleep(DELAY_SECONDS)
        yield from measure(server, folder)
    finally:
        owner.doCleanups()
