"""What the tests of the cache and of fetching side by side share."""

import os
import sys
from pathlib import Path

import support
from programs import shell
from repos import config_map, kustomization, simple_root
from servers import ISOLATED, Reply, Server, commit

# Logs each pull, and gets the chart's one file from REPO/NAME. It renders that file.
HELM = shell(
    f"""
case $1 in
version) echo v3.19.0 ;;
template) cat "$3/map.yaml" ;;
pull)
    echo "$7" >>"$PULLS"
    mkdir -p "$4/$7" && echo "{{}}" >"$4/$7/values.yaml"
    {sys.executable} -S -c '
import socket, sys
host, port = sys.argv[1].split("/")[2].split(":")
server = socket.create_connection((host, int(port)))
server.sendall(f"GET /{{sys.argv[2]}} HTTP/1.0\\r\\n\\r\\n".encode())
sys.stdout.write(server.makefile().read().partition("\\n\\n")[2])' "$6" "$7" >"$4/$7/map.yaml"
esac"""
)


class RemotesCase(support.TestCase):
    """A server with files and repositories, and the folder `app` that uses them."""

    def setUp(self) -> None:
        self.root = self.tree({"app/": "", "tmp/": "", "bin/helm": HELM})
        self.server = Server(self, git_root=self.root / "host")
        self.cache = self.root / "cache"
        self.env = {
            **ISOLATED,
            "KUSTC_CACHE": "",
            "TMPDIR": str(self.root / "tmp"),
            "PATH": f"{self.root / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "PULLS": str(self.root / "pulls"),
        }

    def tearDown(self) -> None:
        self.assertEqual(os.listdir(self.root / "tmp"), [])

    def write(self, files: support.Files) -> None:
        support.write_tree(self.root, files)

    def use(self, *resources: str, **fields: object) -> None:
        self.write({"app/kustomization.yaml": kustomization(*resources, **fields)})

    def file(self, name: str, value: str = "one", **headers: str) -> str:
        """Serves a ConfigMap, and returns its URL."""
        named = {header.replace("_", "-"): text for header, text in headers.items()}
        self.server.replies[f"/{name}.yaml"] = Reply(config_map(name, key=value), headers=named)
        return f"{self.server.url}/{name}.yaml"

    def repository(self, name: str) -> Path:
        return self.root / "host/team" / name

    def base(self, name: str, value: str = "one", more: support.Files | None = None) -> str:
        """Commits a base with a ConfigMap, and returns its URL at that commit."""
        files: dict[str, support.Content] = dict(simple_root("base", config_map(name, key=value)))
        files.update(more or {})
        return f"{self.server.url}/team/{name}//base?ref={commit(self.repository(name), files)}"

    def chart(self, name: str, value: str = "one", **settings: str) -> dict[str, str]:
        """Serves a chart, and returns its entry for `helmCharts`."""
        self.server.replies[f"/{name}"] = Reply(config_map(name, key=value))
        return {"name": name, "repo": self.server.url, **settings}

    def take_pulls(self) -> list[str]:
        log = self.root / "pulls"
        pulls = log.read_text().split() if log.exists() else []
        log.unlink(missing_ok=True)
        return sorted(pulls)

    def kustc(self, *args: str | Path) -> support.Result:
        """Afterwards the server's `requests` are those of this run."""
        self.server.requests.clear()
        self.server.bodies_sent = 0
        return support.run(support.KUSTC, *args, cwd=self.root, env=self.env)

    def output(self, *args: str | Path) -> str:
        result = self.kustc(*args)
        self.assertEqual((result.status, result.stderr), (0, ""))
        return result.stdout

    def asked(self) -> list[str]:
        return [request.target for request in self.server.requests]
