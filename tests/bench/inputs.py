"""Turns a generated workload, or a folder of the user's own, into the commands to compare."""

import os
from pathlib import Path

import support
from bench.measure import Comparison, program
from bench.workloads import Workload


def of_root(title: str, root: Path) -> Comparison:
    arguments = ["build", str(root)]
    theirs = [program("kustomize"), *arguments]
    return Comparison(title, [support.KUSTC, *arguments], [theirs], [b""])


def of_flux_kustomization(title: str, folder: Path, name: str) -> Comparison:
    arguments = [
        *("build", "kustomization", name, "--dry-run", "--recursive"),
        f"--path={folder / name}",
        f"--kustomization-file={folder / 'ks.yaml'}",
        f"--local-sources=GitRepository/flux-system/flux-system={folder}",
    ]
    theirs = [program("flux"), *arguments]
    return Comparison(title, [support.KUSTC, "flux", *arguments], [theirs], [b""])


def of_workload(workload: Workload, folder: Path) -> Comparison:
    """Writes the workload's files to `folder`."""
    files = workload.files()
    support.write_tree(folder, files)
    if workload.root and workload.is_flux:
        return of_flux_kustomization(workload.title, folder, workload.root)
    if workload.root:
        return of_root(workload.title, folder / workload.root)
    roots = sorted(os.path.dirname(name) for name in files if "kustomization" in name)
    return Comparison(
        workload.title,
        [support.KUSTC, "build", "--recursive", str(folder)],
        [[program("kustomize"), "build", str(folder / root)] for root in roots],
        [f"---\n# Source: {root}\n".encode() for root in roots],
    )


def git(folder: Path, *args: str) -> str:
    """Returns what git prints, or "" if it fails, as it does outside a checkout."""
    result = support.run(program("git"), "--no-optional-locks", *args, cwd=folder)
    return "" if result.status else result.stdout.strip()


def of_folder(folder: Path) -> Comparison:
    """In a git checkout, the title has the path from the checkout's name on, and the commit."""
    root = folder.resolve()
    commit = git(root, "rev-parse", "--verify", "HEAD")
    if not commit:
        return of_root(str(folder), root)
    checkout = Path(git(root, "rev-parse", "--show-toplevel"))
    title = f"{root.relative_to(checkout.parent)} at {commit[:10]}"

    # A change anywhere in the checkout counts, since a root's bases may lie outside its folder.
    return of_root(f"{title}, modified" if git(root, "status", "--porcelain") else title, root)
