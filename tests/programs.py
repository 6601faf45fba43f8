"""Charts, plugins and stand-ins for helm and docker, which the tests of plugins write out."""

import json
import os
import sys
import textwrap
from pathlib import Path
from typing import Any

from support import Executable, Files

PLUGINS = ("build", ".", "--enable-alpha-plugins")
EXEC = (*PLUGINS, "--enable-exec")
HELM = ("build", ".", "--enable-helm")

# The place and configuration of the exec plugin that `plugin_env` makes reachable.
PLUGIN = "plugins/example.com/v1/tool/Tool"
CONFIG = "apiVersion: example.com/v1\nkind: Tool\nmetadata:\n  name: tool\n"

RECORDER = """
import json, os, sys
stdin = sys.stdin.read()
prefixes = ("KUSTOMIZE_PLUGIN_CONFIG", "HELM_", "TOOL_")
run = {
    "args": sys.argv[1:],
    "files": [open(arg).read() for arg in sys.argv[1:] if os.path.isfile(arg)],
    "folder": os.getcwd(),
    "env": {name: value for name, value in os.environ.items() if name.startswith(prefixes)},
    "stdin": stdin,
}
with open(os.environ["RECORD"], "a") as record:
    print(json.dumps(run), file=record)
"""


def shell(script: str) -> Executable:
    return Executable(f"#!/bin/sh\n{script}\n")


def prints(text: str) -> Executable:
    return shell(f"cat <<'END'\n{text}END")


def recorder(then: str = "sys.stdout.write(stdin)") -> Executable:
    """Logs its run to $RECORD, and then runs more Python."""
    return Executable(f"#!{sys.executable} -S{RECORDER}{then}\n")


def fake_helm(version: str = "v3.19.0+g0") -> Executable:
    """A recorder that tells its version, pulls an empty chart and renders nothing."""
    return recorder(
        f"if sys.argv[1] == 'version': print({version!r})\n"
        "if sys.argv[1] == 'pull':\n"
        "    os.makedirs(sys.argv[4] + '/web')\n"
        "    open(sys.argv[4] + '/web/values.yaml', 'w').write('pulled: true')"
    )


def plugin_env(root: Path) -> dict[str, str]:
    """Finds exec plugins in plugins/ and stand-ins in bin/, and records to the file `record`."""
    return {
        "KUSTOMIZE_PLUGIN_HOME": str(root / "plugins"),
        "PATH": f"{root / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "RECORD": str(root / "record"),
    }


def take_runs(root: Path) -> list[dict[str, Any]]:
    """What the recorders logged since the last call."""
    record = root / "record"
    lines = record.read_text().splitlines() if record.exists() else []
    record.unlink(missing_ok=True)
    return [json.loads(line) for line in lines]


def function(spec: str, name: str = "tool") -> str:
    """The configuration of a function."""
    annotation = "  annotations:\n    config.kubernetes.io/function: |\n"
    config = CONFIG.replace("name: tool", f"name: {name}")
    return f"{config}{annotation}{textwrap.indent(spec, ' ' * 6)}\n"


def chart(folder: str, values: str = "colour: blue\n", version: str = "1.0.0") -> Files:
    """The chart `web`, whose one ConfigMap shows what helm was given."""
    template = """
        apiVersion: v1
        kind: ConfigMap
        metadata:
          name: {{ .Release.Name }}
          namespace: {{ .Release.Namespace }}
        data:
          chart: {{ .Chart.Version }}
          kube: {{ .Capabilities.KubeVersion.Version }}
          widgets: "{{ .Capabilities.APIVersions.Has "example.com/v1" }}"
          values: {{ toJson .Values | quote }}
    """
    return {
        f"{folder}/Chart.yaml": f"apiVersion: v2\nname: web\nversion: {version}\n",
        f"{folder}/values.yaml": values,
        f"{folder}/templates/map.yaml": textwrap.dedent(template),
    }
