"""Stand-ins on loopback for what kustc fetches from: HTTP servers, proxies and git hosts."""

import os
import select
import socket
import ssl
import subprocess
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import support

LOOPBACK = "127.0.0.1"

# Keeps the settings of the machine out of a test, and git away from every other host.
ISOLATED = {
    **{name: "" for name in ("HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "ALL_PROXY")},
    **{name: "" for name in ("http_proxy", "https_proxy", "no_proxy", "all_proxy")},
    "KUBECONFIG": os.devnull,
    "KUBERC": "off",
    "KUBERNETES_SERVICE_HOST": "",
    "GIT_ALLOW_PROTOCOL": "file:http",
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_TERMINAL_PROMPT": "0",
}


def check(*command: str | Path, cwd: Path | None = None) -> str:
    result = support.run(*command, cwd=cwd, env=ISOLATED)
    assert result.status == 0, result.stderr
    return result.stdout.strip()


def git(repository: Path, *args: str | Path) -> str:
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    return check("git", *identity, *args, cwd=repository)


def commit(repository: Path, files: support.Files) -> str:
    """Commits `files` to the branch main, making the repository if need be. Returns the id."""
    support.write_tree(repository, files)
    git(repository, "init", "--initial-branch=main")
    git(repository, "add", "--all")
    git(repository, "commit", "--message=change")
    return git(repository, "rev-parse", "HEAD")


@dataclass(frozen=True)
class Identity:
    """A self-signed certificate, which is therefore its own authority."""

    certificate: Path
    key: Path

    @staticmethod
    def make(folder: Path, name: str, subject: str = "", hosts: str = "") -> "Identity":
        """`hosts` is a subjectAltName, such as IP:127.0.0.1."""
        made = Identity(folder / f"{name}.crt", folder / f"{name}.key")
        check(
            *"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1".split(),
            *("-subj", subject or f"/CN={name}", "-keyout", made.key, "-out", made.certificate),
            *(("-addext", f"subjectAltName={hosts}") if hosts else ()),
        )
        return made


@dataclass(frozen=True)
class Reply:
    body: str | bytes = ""
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)
    stalls: bool = False
    then: "Reply | None" = None  # takes its place once it has been sent


def redirect(location: str) -> Reply:
    return Reply(status=302, headers={"Location": location})


@dataclass(frozen=True)
class Request:
    target: str
    headers: dict[str, str]


class Server(ThreadingHTTPServer):
    """
    Answers from `replies` by path, and serves the repositories under `git_root`. As a proxy it
    answers from `replies` by URL, and tunnels only to loopback. It stops when the test ends.
    """

    request_queue_size = 64

    def __init__(
        self,
        test: support.TestCase,
        replies: Mapping[str, Reply] | None = None,
        git_root: Path | None = None,
        identity: Identity | None = None,
        client: Identity | None = None,
        port: int = 0,
    ) -> None:
        super().__init__((LOOPBACK, port), Handler)
        self.replies = dict(replies or {})
        self.git_root = git_root
        self.requests: list[Request] = []
        self.before_reply: Callable[[], object] = lambda: None
        self.bodies_sent = 0
        self.stalled, self.stopping = threading.Event(), threading.Event()
        self.url = f"{'https' if identity else 'http'}://{LOOPBACK}:{self.server_port}"
        if identity:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(identity.certificate, identity.key)
            if client:
                context.verify_mode = ssl.CERT_REQUIRED
                context.load_verify_locations(client.certificate)
            self.socket = context.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=(0.01,)).start()
        test.addCleanup(self.stop)

    def stop(self) -> None:
        self.stopping.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        """Clients that hang up are what many tests are about."""


class Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        self.server.requests.append(Request(self.path, dict(self.headers)))
        self.server.before_reply()
        path, _, query = self.path.partition("?")
        reply = self.server.replies.get(path, Reply(status=404))
        if self.server.git_root and path.endswith(("/info/refs", "/git-upload-pack")):
            reply = self.ask_git(path, query)
        if reply.then:
            self.server.replies[path] = reply.then
        if reply.stalls:
            self.server.stalled.set()
            self.server.stopping.wait()
            return
        if self.has_current_copy(reply):
            reply = Reply(status=304)
        body = support.encode(reply.body) if isinstance(reply.body, str) else reply.body
        self.server.bodies_sent += bool(body)
        self.send_response_only(reply.status)
        for name, value in {"Content-Length": str(len(body)), **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def has_current_copy(self, reply: Reply) -> bool:
        conditions = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}
        return any(
            name in reply.headers and self.headers.get(condition) == reply.headers[name]
            for name, condition in conditions.items()
        )

    def ask_git(self, path: str, query: str) -> Reply:
        variables = {
            "GIT_PROJECT_ROOT": str(self.server.git_root),
            "GIT_HTTP_EXPORT_ALL": "1",
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "REQUEST_METHOD": self.command,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
        }
        output = subprocess.run(
            ["git", "http-backend"],
            env={**os.environ, **ISOLATED, **variables},
            input=self.rfile.read(int(self.headers.get("Content-Length", 0))),
            capture_output=True,
        ).stdout
        head, _, body = output.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
        return Reply(body, int(headers.pop("Status", "200").split()[0]), headers)

    def do_CONNECT(self) -> None:
        self.server.requests.append(Request(self.path, dict(self.headers)))
        with socket.create_connection((LOOPBACK, int(self.path.rpartition(":")[2]))) as far:
            self.send_response(200)
            self.end_headers()
            other_end = {self.connection: far, far: self.connection}
            while True:
                ready = select.select(list(other_end), [], [])[0][0]
                data = ready.recv(1 << 16)
                if not data:
                    return
                other_end[ready].sendall(data)

    def log_message(self, format: str, *args: Any) -> None:
        pass
