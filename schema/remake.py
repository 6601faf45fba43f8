"""remake.py KUBE_APISERVER... rewrites the built-in schema of each server's version."""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from unittest import mock

import support
from peers import cluster

# The server adds these to its document a moment after it starts.
LATE_DEFINITIONS = (b"v1.CustomResourceDefinition", b"v1.APIService")


def output_of(*command: str | Path, env: support.Environment | None = None) -> str:
    result = support.run(*command, env=env)
    if result.status != 0:
        sys.exit(result.stderr)
    return result.stdout


def fetch(server: Path, document: Path) -> None:
    search_path = f"{server.parent}{os.pathsep}{os.environ['PATH']}"
    with mock.patch.dict(os.environ, PATH=search_path), cluster.running() as running:

        def is_complete() -> bool:
            output_of(support.KUSTC, "openapi", "fetch", "--proto", "-o", document, env=running.env)
            return all(name in document.read_bytes() for name in LATE_DEFINITIONS)

        cluster.wait_until(is_complete, "the schema is complete")


def remake(server_name: str) -> None:
    server = Path(shutil.which(server_name) or "").absolute()
    if server.name != "kube-apiserver":
        sys.exit(f"{server_name}: expected a program called kube-apiserver")
    version = output_of(server, "--version").split()[-1]
    compiled = support.REPOSITORY / "schema" / f"{version}.pb"
    with tempfile.TemporaryDirectory() as folder:
        document = Path(folder) / "openapi.pb"
        fetch(server, document)
        output_of(support.KUSTC, "openapi", "compile", document, "-o", compiled)
    print(compiled.relative_to(support.REPOSITORY))


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        remake(argument)
