"""Charts whose flags or output kustomize treats oddly, for tests with and without kustomize."""

import json
from pathlib import Path

import programs
from support import Files


def versions(*names: str) -> list[str]:
    return [f"--helm-api-versions={name}" for name in names]


def entry(*own: str) -> dict[str, object]:
    return {"name": "web", "apiVersions": own}


def listing(*entries: dict[str, object], folder: str = "", **more: object) -> Files:
    return {
        **programs.chart(f"{folder}charts/web"),
        f"{folder}kustomization.yaml": json.dumps({"helmCharts": entries, **more}),
    }


def configured(settings: str, *entries: dict[str, object]) -> Files:
    config = "apiVersion: builtin\nkind: HelmChartInflationGenerator\nmetadata: {name: a}\n"
    return {
        **listing(*entries, generators=["web.yaml"]),
        "web.yaml": f"{config}name: web\n{settings}\n",
    }


def take_options(root: Path) -> list[str]:
    """For each `helm template`, its API versions, Kubernetes version and --debug."""
    kept = []
    for args in (run["args"] for run in programs.take_runs(root) if run["args"][0] == "template"):
        words = [
            word
            for option, word in zip(args, args[1:])
            if option in ("--api-versions", "--kube-version") or word == "--debug"
        ]
        kept.append(" ".join(words))
    return kept


def numbered(prefix: str, count: int) -> list[str]:
    return [f"{prefix}{number}" for number in range(count)]


def at_the_capacity(flags: int, own: int, fits: bool) -> tuple[Files, list[str], list[str]]:
    """A chart's list is overwritten by the next chart's only if it fits into the flag's array."""
    names = numbered("a", own)
    first = " ".join(["z" if fits else "a0", *names[1:]])
    return listing(entry(*names), entry("z")), versions(*numbered("f", flags)), [first, "z"]


ALL = [*versions("f", "g"), "--helm-kube-version=1.29", "--helm-debug"]

# The files, the flags, and what `take_options` finds.
FLAGS: dict[str, tuple[Files, list[str], list[str]]] = {
    "no settings": (configured(""), ALL, ["f g 1.29 --debug"]),
    "an empty list": (configured("apiVersions: []"), ALL, ["1.29 --debug"]),
    "an empty version": (configured("kubeVersion: ''"), ALL, ["f g --debug"]),
    "no debug": (configured("debug: false"), ALL, ["f g 1.29"]),
    "nulls": (configured("apiVersions:\nkubeVersion:\ndebug:"), ALL, ["1.29 --debug"]),
    "other case": (configured("apiversions: []\nKUBEVERSION: ''"), ALL, ["--debug"]),
    "empty in helmCharts": (
        listing({**entry(), "kubeVersion": "", "debug": False}),
        ALL,
        ["f g 1.29 --debug"],
    ),
    "no flag": (listing(entry("a"), entry(), entry("b")), [], ["a", "", "b"]),
    "a later chart": (listing(entry("a"), entry()), versions("f", "g"), ["a", "a g"]),
    "an earlier chart": (listing(entry(), entry("a")), versions("f", "g"), ["a g", "a"]),
    "two lists": (listing(entry("a", "b"), entry("c")), versions("f", "g"), ["c b", "c"]),
    "a longer list": (listing(entry("a", "b"), entry()), versions("f"), ["a b", "a"]),
    "a generator": (configured("apiVersions: [a]", entry()), versions("f", "g"), ["a g", "a"]),
    "bases": (
        {
            **listing(entry(), folder="one/"),
            **listing(entry("a"), folder="two/"),
            **listing(entry(), resources=["one", "two"]),
        },
        versions("f", "g"),
        ["f g", "a", "a g"],
    ),
    "4 fit after 3": at_the_capacity(3, 4, True),
    "5 do not": at_the_capacity(3, 5, False),
    "71 fit after 33": at_the_capacity(33, 71, True),
    "72 do not": at_the_capacity(33, 72, False),
    "303 fit after 144": at_the_capacity(144, 303, True),
    "304 do not": at_the_capacity(144, 304, False),
    "1023 fit after 592": at_the_capacity(592, 1023, True),
    "1024 do not": at_the_capacity(592, 1024, False),
}


def rendering(output: str) -> Files:
    script = f"[ $1 = version ] && echo v3.19.0 && exit\ncat <<'END'\n{output}END"
    return {
        **listing(entry(), namespace="shop", namePrefix="a-", commonAnnotations={"b": "c"}),
        "bin/helm": programs.shell(script),
    }


def documents(*texts: str) -> str:
    return "".join(f"---\n{text}\n" for text in texts)


def list_of(*items: str) -> str:
    return f"{{apiVersion: v1, kind: List, items: [{', '.join(items)}]}}"


MAP = "{apiVersion: v1, kind: ConfigMap, metadata: {name: map}}"
LOCAL = MAP.replace("map}", "map, annotations: {config.kubernetes.io/local-config: 'true'}}")
NAMELESS = "{apiVersion: v1, kind: ConfigMap}"

# What helm prints, and a part of the build's output, or "" if the build fails.
OUTPUTS = {
    "a local duplicate": (documents(LOCAL, MAP), "name: a-map\n"),
    "a local duplicate in a lone List": (documents(list_of(MAP, LOCAL)), "name: a-map\n"),
    "a duplicate in a List": (documents(MAP, list_of(MAP)), "kind: List\n"),
    "a nameless item": (documents(MAP, list_of(NAMELESS)), "kind: List\n"),
    "items that are no list": (documents(MAP, "{kind: MyList, items: a}"), "items: a\n"),
    "a plain duplicate": (documents(MAP, MAP), ""),
    "a duplicate in a lone List": (documents(list_of(MAP, MAP)), ""),
    "two nameless Lists": (documents(list_of(MAP), list_of(MAP)), ""),
    "a message first": ("Pulled: a\n" + documents(MAP), ""),
}
