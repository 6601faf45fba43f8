"""A real kube-apiserver and etcd on loopback, both from PATH, for as long as a `with` lasts."""

import http.client
import json
import secrets
import socket
import ssl
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import support
from servers import ISOLATED, LOOPBACK, Identity, check

EXEC_VERSION = "client.authentication.k8s.io/v1"


@dataclass(frozen=True)
class Cluster:
    """Its kubeconfig has the contexts token (the current one), cert, exec, stranger and nobody."""

    env: support.Environment
    link: http.client.HTTPSConnection

    def call(self, path: str, body: object = None, method: str = "") -> tuple[int, Any]:
        """Posts `body`, or gets `path` if there is none. Much quicker than starting kubectl."""
        usual, text = ("GET", None) if body is None else ("POST", json.dumps(body))
        form = "apply-patch+yaml" if method == "PATCH" else "json"
        self.link.request(method or usual, path, text, {"Content-Type": f"application/{form}"})
        try:
            reply = self.link.getresponse()
        except http.client.RemoteDisconnected:  # a few malformed objects make the handler panic
            return http.HTTPStatus.INTERNAL_SERVER_ERROR, {}
        content = reply.read()
        return reply.status, json.loads(content) if content.startswith(b"{") else {}

    def kubectl(self, *args: str | Path, stdin: str = "") -> support.Result:
        return support.run("kubectl", *args, env=self.env, stdin=stdin)


def wait_until(holds: Callable[[], bool], what: str) -> None:
    deadline = time.monotonic() + support.HANG_SECONDS
    while not holds():
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting until {what}")
        time.sleep(0.2)


def free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server((LOOPBACK, 0))) for _ in range(count)]
        ports = [each.getsockname()[1] for each in held]
    return ports


def write_access_files(folder: Path, port: int) -> None:
    token = secrets.token_hex(16)
    Identity.make(folder, "server", hosts=f"IP:{LOOPBACK}")
    Identity.make(folder, "client", subject="/O=system:masters/CN=admin")
    check("openssl", "genrsa", "-out", folder / "accounts.key", "2048")
    credential = {"apiVersion": EXEC_VERSION, "kind": "ExecCredential", "status": {"token": token}}
    users = {
        "token": {"token": token},
        "cert": {"client-certificate": "client.crt", "client-key": "client.key"},
        "exec": {
            "exec": {"apiVersion": EXEC_VERSION, "command": "./login", "interactiveMode": "Never"}
        },
        "stranger": {"token": "unknown"},
        "nobody": {"token": token, "as": "system:anonymous"},
    }
    server = {"server": f"https://{LOOPBACK}:{port}", "certificate-authority": "server.crt"}
    config = {
        "current-context": "token",
        "clusters": [{"name": "local", "cluster": server}],
        "users": [{"name": name, "user": user} for name, user in users.items()],
        "contexts": [{"name": n, "context": {"cluster": "local", "user": n}} for n in users],
    }
    files: support.Files = {
        "tokens.csv": f"{token},admin,1,system:masters\n",
        "login": support.Executable(f"#!/bin/sh\necho '{json.dumps(credential)}'\n"),
        "kubeconfig": json.dumps(config),
    }
    support.write_tree(folder, files)


def commands(store_port: int, peer_port: int, port: int) -> list[str]:
    store = f"http://{LOOPBACK}:{store_port}"
    return [
        f"""etcd --data-dir=etcd --listen-peer-urls=http://{LOOPBACK}:{peer_port}
            --listen-client-urls={store} --advertise-client-urls={store}""",
        f"""kube-apiserver --etcd-servers={store} --secure-port={port}
            --bind-address={LOOPBACK} --advertise-address={LOOPBACK}
            --endpoint-reconciler-type=none --service-cluster-ip-range=10.0.0.0/24
            --tls-cert-file=server.crt --tls-private-key-file=server.key
            --service-account-key-file=accounts.key --service-account-issuer=https://localhost
            --service-account-signing-key-file=accounts.key --authorization-mode=RBAC
            --token-auth-file=tokens.csv --client-ca-file=client.crt --allow-privileged""",
    ]


@contextmanager
def running() -> Iterator[Cluster]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="kustc-cluster-")))
        log = stack.enter_context(open(folder / "log", "w"))
        store_port, peer_port, port = free_ports(3)
        write_access_files(folder, port)
        processes = []
        for command in commands(store_port, peer_port, port):
            process = subprocess.Popen(command.split(), cwd=folder, stdout=log, stderr=log)
            processes.append(stack.enter_context(process))
            stack.callback(process.kill)
        context = ssl.create_default_context(cafile=folder / "server.crt")
        context.load_cert_chain(folder / "client.crt", folder / "client.key")
        link = http.client.HTTPSConnection(LOOPBACK, port, context=context)
        stack.callback(link.close)
        env = {**ISOLATED, "HOME": str(folder), "KUBECONFIG": f"{folder}/kubeconfig"}
        cluster = Cluster(env, link)

        def is_ready() -> bool:
            if any(process.poll() is not None for process in processes):
                raise RuntimeError((folder / "log").read_text()[-2000:])
            return cluster.kubectl("get", "--raw", "/readyz").status == 0

        wait_until(is_ready, "the API server is ready")
        yield cluster
