"""Seeded Argo CD Applications, and the real `kustomize edit` and `build` run in Argo CD's order."""

import json
import re
from pathlib import Path

import support
from differential import edits
from differential.compare import WITHOUT_GO_COLLECTOR
from differential.dice import IMAGES, Dice
from differential.resources import CLUSTER_SCOPED
from differential.text import Data, Tree, dump
from differential.trees import Layer

NAME = "shop"
VARIABLES = {"$ARGOCD_APP_NAME": NAME, "${ARGOCD_APP_SOURCE_PATH}": "k0", "$$": "$", "$UNSET": ""}
VARIABLE = re.compile("|".join(map(re.escape, VARIABLES)))
TRACKING = re.compile(r"(?m)^    argocd\.argoproj\.io/tracking-id: .*\n(?:      .*\n|\n)*")


def image(dice: Dice) -> str:
    ends = [":2", ":*", "@sha256:def", ":$ARGOCD_APP_NAME@*", ":v3"]
    return dice.choice(IMAGES) + dice.choice(["", "", "=*", "=mirror/web"]) + dice.choice(ends)


def pairs(dice: Dice) -> dict[str, Data]:
    return dice.strings() | dice.optional(3, extra=lambda: "a-" + dice.choice(list(VARIABLES)))


def patch(dice: Dice, layer: Layer) -> Data:
    target = dice.choice(layer.known)
    selector = edits.selector(dice, target)
    if dice.one_in(2):
        return {"target": selector, "patch": dump([edits.operation(dice, target)])}
    merge = edits.merge_patch(dice, target)
    entry = dice.optional(2, target=lambda: selector, options=lambda: {"allowNameChange": True})
    return entry | ({"path": layer.file(merge)} if dice.one_in(3) else {"patch": dump(merge)})


def components(dice: Dice, layer: Layer) -> list[str]:
    layer.add_component()
    path = layer.fields["components"][-1] if dice.one_in(4) else layer.fields["components"].pop()
    return [path, "../absent"] if dice.one_in(5) else [path]


def options_for(dice: Dice, layer: Layer) -> Data:
    workloads = [each["metadata"]["name"] for each in layer.known if each["kind"] == "Deployment"]
    options = dice.optional(
        3,
        namePrefix=lambda: dice.choice(["a-", "1"]),
        nameSuffix=lambda: "-z",
        namespace=dice.namespace,
        images=lambda: dice.several(lambda: image(dice), 3),
        replicas=lambda: [{"name": name, "count": dice.choice([0, "7"])} for name in workloads],
        commonLabels=lambda: pairs(dice),
        commonAnnotations=lambda: pairs(dice),
        patches=lambda: dice.several(lambda: patch(dice, layer)),
        components=lambda: components(dice, layer),
    )
    flags = ["forceCommonLabels", "forceCommonAnnotations", "commonAnnotationsEnvsubst"]
    flags += ["labelWithoutSelector", "ignoreMissingComponents"]
    options |= {flag: True for flag in flags if dice.one_in(2)}
    if dice.one_in(2 if "labelWithoutSelector" in options else 12):
        options["labelIncludeTemplates"] = True
    return options


def application_for(seed: int) -> tuple[Tree, Data]:
    """A tree whose Application renders the folder k0, and its `source.kustomize`."""
    dice = Dice(seed)
    layer = Layer(dice, {}, [])
    layer.fields |= {"apiVersion": "kustomize.config.k8s.io/v1beta1", "kind": "Kustomization"}
    layer.fill(dice.choice([0, 0, 1]))
    options = options_for(dice, layer)
    layer.tree["application.yaml"] = {
        "apiVersion": "argoproj.io/v1alpha1",
        "kind": "Application",
        "metadata": {"name": NAME},
        "spec": {
            "project": "default",
            "destination": {"name": "in-cluster"},
            "source": {"repoURL": "https://example.com/a.git", "path": "k0", "kustomize": options},
        },
    }
    if dice.one_in(3):
        text = dump(layer.fields)
        comments = ["", "", "", "", "# note\n", "      # note\n", "\n"]
        commented = re.sub(r"(?m)^(?=\w|  -)", lambda _: dice.choice(comments), text)
        layer.tree["k0/kustomization.yaml"] = commented
    return layer.tree, options


def expanded(text: str) -> str:
    return VARIABLE.sub(lambda match: VARIABLES[match[0]], text)


def pair_arguments(given: dict[str, str], expands: bool) -> list[str]:
    return [f"{key}:{expanded(value) if expands else value}" for key, value in given.items()]


def commands_for(options: Data, folder: Path) -> list[list[str]]:
    """kubectl adds the patches. It rewrites the file with the same library as Argo CD."""

    def edit(option: str, *words: str) -> list[list[str]]:
        return [["kustomize", "edit", *words]] if options.get(option) else []

    def flags(**by_option: str) -> list[str]:
        return [flag for option, flag in by_option.items() if options.get(option)]

    labels = pair_arguments(options.get("commonLabels", {}), True) + flags(
        forceCommonLabels="--force",
        labelWithoutSelector="--without-selector",
        labelIncludeTemplates="--include-templates",
    )
    annotations = pair_arguments(
        options.get("commonAnnotations", {}), "commonAnnotationsEnvsubst" in options
    ) + flags(forceCommonAnnotations="--force")
    counts = [f"{each['name']}={each['count']}" for each in options.get("replicas", [])]
    paths = options.get("components", [])
    if "ignoreMissingComponents" in options:
        paths = [path for path in paths if (folder / path).exists()]
    return [
        *edit("namePrefix", "set", "nameprefix", "--", options.get("namePrefix")),
        *edit("nameSuffix", "set", "namesuffix", "--", options.get("nameSuffix")),
        *edit("images", "set", "image", *map(expanded, options.get("images", []))),
        *edit("replicas", "set", "replicas", *counts),
        *edit("commonLabels", "add", "label", *labels),
        *edit("commonAnnotations", "add", "annotation", *annotations),
        *edit("namespace", "set", "namespace", "--", options.get("namespace")),
        *([patch_command(options["patches"], folder)] if "patches" in options else []),
        *edit("components", "add", "component", *paths),
        ["kustomize", "build"],
    ]


def patch_command(patches: list[Data], folder: Path) -> list[str]:
    operations = [{"op": "add", "path": "/patches/-", "value": each} for each in patches]
    if "\npatches:" not in (folder / "kustomization.yaml").read_text():
        operations.insert(0, {"op": "add", "path": "/patches", "value": []})
    file = ["--local", "-f", "kustomization.yaml", "-o", "yaml"]
    text = json.dumps(operations, ensure_ascii=False)
    return ["kubectl", "patch", *file, "--type", "json", "-p", text]


def run_in_argos_order(options: Data, folder: Path) -> support.Result:
    """The result of the build, or of the first command that fails. The folder is changed."""
    for command in commands_for(options, folder):
        result = support.run(*command, cwd=folder, env=WITHOUT_GO_COLLECTOR)
        if result.status:
            break
        if command[0] == "kubectl":
            (folder / "kustomization.yaml").write_text(result.stdout)
    return result


def without_tracking(output: str) -> str:
    return re.sub(r"(?m)^  annotations:\n(?!    )", "", TRACKING.sub("", output))


def with_namespaces_by_scope(output: str) -> str:
    """Argo CD removes the namespace of a cluster-scoped resource."""
    kinds = "|".join(CLUSTER_SCOPED)
    before = rf"^kind: (?:{kinds})\nmetadata:\n(?: .*\n|\n)*?"
    return re.sub(rf"(?m)({before})  namespace: .*\n", r"\1", output)
