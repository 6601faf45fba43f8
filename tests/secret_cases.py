"""Trees that hold a secret, for tests/cli/test_secrets.py. Each secret holds the word hunter2."""

import json
import textwrap
from dataclasses import dataclass

import programs
from support import Content, Files

BASE64 = "aHVudGVyMg=="
HEAD = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: login\n"
SECRET = f"{HEAD}stringData:\n  word: hunter2\n"
AS_JSON = json.dumps({"kind": "Secret", "metadata": {"name": "a"}, "data": {"word": BASE64}})
PEM = "-----BEGIN PRIVATE KEY-----\nMIIEvQhunter2+a/Bgkq\nMIIhunter2Bg\nhunter2==\n"
PEM += "-----END PRIVATE KEY-----"
PLUGIN_FLAGS = ("--enable-alpha-plugins", "--enable-exec")


@dataclass(frozen=True)
class Case:
    files: Files
    flags: tuple[str, ...] = ()
    shown: str = ""  # what masking must leave in a diff, or in the error if the tree is broken
    broken: bool = False


def tree(*documents: str, more: str = "", shown: str = "", **files: Content) -> Case:
    """The documents are in all.yaml, and `more` is the rest of the kustomization."""
    listed = {"kustomization.yaml": f"resources: [all.yaml]\n{more}\n"}
    text = "\n---\n".join(documents) + "\n"
    return Case({**listed, "all.yaml": text, **files}, shown=shown)


def broken(case: Case) -> Case:
    return Case(case.files, case.flags, case.shown, broken=True)


def encoded(text: str, encoding: str) -> Case:
    return Case({**tree().files, "all.yaml": text.encode(encoding)}, broken=True)


def other(kind: str, body: str, version: str = "example.com/v1") -> str:
    return f"apiVersion: {version}\nkind: {kind}\nmetadata:\n  name: other\n{body}"


def config(body: str) -> str:
    return other("ConfigMap", body, "v1")


def pod(container: str) -> str:
    return other("Pod", f"spec:\n  containers:\n  - {{name: app, {container}}}", "v1")


def block(key: str, text: str, indent: int = 2) -> str:
    return f"{' ' * indent}{key}: |\n{textwrap.indent(text, ' ' * (indent + 2))}\n"


def in_string(text: str, shown: str = "") -> Case:
    return tree(config("data:\n" + block("file", text)), shown=shown)


def generated(settings: str, shown: str = "", **files: Content) -> Case:
    return tree("", more=f"secretGenerator:\n- name: login\n  {settings}", shown=shown, **files)


def flux_patch(patch: str, target: str, shown: str = "") -> Case:
    body = f"spec:\n  patches:\n  - target: {target}\n{block('patch', patch, 4)}"
    return tree(other("Kustomization", body), shown=shown)


def copy(target: str, source: str = "stringData.word", options: str = "{}") -> str:
    return (
        f"replacements:\n- source: {{name: login, fieldPath: {source}}}\n"
        f"  targets: [{{select: {{name: other}}, fieldPaths: ['{target}'], options: {options}}}]\n"
    )


def listed(*items: str) -> str:
    body = "".join("- " + textwrap.indent(item, "  ").strip() + "\n" for item in items)
    return f"apiVersion: v1\nkind: List\nitems:\n{body}"


def through(script: str, base: Case, shown: str = "", fails: bool = False) -> Case:
    """A function runs on the result of `base`."""
    files: dict[str, Content] = {f"base/{name}": text for name, text in base.files.items()}
    files["kustomization.yaml"] = "resources: [base]\ntransformers: [function.yaml]\n"
    files["function.yaml"] = programs.function("exec: {path: ./run}")
    files["run"] = programs.shell(script)
    return Case(files, PLUGIN_FLAGS, shown, fails)


def failing_plugin(script: str, shown: str) -> Case:
    case = tree(SECRET, more="transformers: [tool]", tool=programs.CONFIG)
    files: Files = {**case.files, programs.PLUGIN: programs.shell(f"exec >&2; {script}; exit 1")}
    return Case(files, PLUGIN_FLAGS, shown, broken=True)


def failing_helm(script: str, settings: str, shown: str) -> Case:
    files: Files = {
        **programs.chart("charts/web"),
        "kustomization.yaml": f"helmCharts:\n- {{name: web, {settings}}}\n",
        "bin/helm": programs.shell(f"[ $1 = version ] && echo v3.19.0 && exit\n{script}\nexit 1"),
    }
    return Case(files, ("--enable-helm",), shown, broken=True)


ANCHORED = SECRET.replace("hunter2", "&word hunter2")
LOCAL = "  annotations: {config.kubernetes.io/local-config: 'true'}\n"
COPIED = tree(SECRET, config("data: {a: x, b: kept}"), more=copy("data.a"))
IMAGE = "spec.containers.0.image"
NEAR_IMAGE = "images: [{name: huntr2, newTag: a}]\n"

MISPLACED = {
    "stringData": tree(SECRET, shown="word: "),
    "data": tree(f"{HEAD}data: {{word: {BASE64}}}", shown="word: "),
    "data that is no base64": tree(f"{HEAD}data: {{word: hunter2!}}"),
    "unindented": tree(f"{HEAD}stringData:\nword: hunter2", shown="word: "),
    "misspelt": tree(f"{HEAD}stringDate:\n  word: hunter2", shown="stringDate:"),
    "under spec": tree(f"{HEAD}spec:\n  stringData:\n    word: hunter2"),
    "under metadata": tree(f"{HEAD}  stringData:\n    word: hunter2", shown="name: login"),
    "loose in metadata": tree(f"{HEAD}  word: hunter2"),
    "under annotations": tree(f"{HEAD}  annotations:\n    stringData:\n    word: hunter2"),
    "under labels": tree(f"{HEAD}  labels:\n    stringData:\n      word: hunter2"),
    "as an annotation": tree(f"{HEAD}  annotations: {{password: hunter2, a: b}}", shown="a: b"),
    "under type": tree(f"{HEAD}type:\n  word: hunter2"),
    "as one string": tree(f"{HEAD}stringData:\n  word=hunter2"),
    "as a list": tree(f"{HEAD}stringData:\n- word: hunter2\n- hunter2"),
    "read as a map": tree(f"{HEAD}stringData:\n  word: {{hunter2}}"),
    "cut at a comma": tree(f"{HEAD}stringData: {{word: a,hunter2}}", shown="word: "),
    "without a space": tree(f"{HEAD}stringData: {{word:hunter2}}"),
    "unindented and cut": tree(f"{HEAD}stringData:\nword: {{hunter2}}"),
    "a key at the top": tree(f"{HEAD}word=hunter2: a"),
    "a kind in lower case": tree(f"{HEAD}data: {{word: {BASE64}}}".replace("Secret", "secret")),
    "a misspelt kind": tree(f"{HEAD}data: {{word: {BASE64}}}".replace("Secret", "Secert")),
    "the wrong kind": tree(SECRET.replace("Secret", "ConfigMap")),
    "a changed kind": tree(
        f"{HEAD}data: {{word: {BASE64}}}",
        more="patches:\n- target: {name: login}\n  options: {allowKindChange: true}\n"
        "  patch: '{apiVersion: v1, kind: ConfigMap, metadata: {name: login}}'",
    ),
    "last applied": tree(
        f"{HEAD}  annotations:\n    kubectl.kubernetes.io/last-applied-configuration: hunter2"
    ),
    "another tool's copy": tree(
        f"{HEAD}  annotations:\n    kapp.k14s.io/original: '{{\"data\":{{\"a\":\"{BASE64}\"}}}}'"
    ),
    "in a List": tree(listed(SECRET, config("data: {a: kept}")), shown="a: kept"),
    "in JSON": tree(AS_JSON),
    "in a template": tree(other("Template", "objects:\n" + listed(SECRET).split("items:\n")[1])),
    "in a policy": tree(
        other("Policy", f"generate: {{kind: Secret, name: a, data: {{data: {{a: {BASE64}}}}}}}"),
        shown="name: a",
    ),
    "in an operator's template": tree(other("Sops", "templates: [{stringData: {a: hunter2}}]")),
    "in a merge patch": tree(
        HEAD, more="patches: [{path: patch}]", patch=f"{HEAD}spec: {{word: hunter2}}"
    ),
    "in a JSON patch": tree(
        HEAD,
        more="patches:\n- target: {name: login}\n"
        "  patch: '- {op: add, path: /stringdata, value: {word: hunter2}}'",
    ),
    "a registry login that is no JSON": tree(
        f"{HEAD}type: kubernetes.io/dockerconfigjson\nstringData: {{.dockerconfigjson: hunter2}}"
    ),
    "a number as a value": tree(f"{HEAD}stringData: {{a: 12, b: hunter2}}"),
    "beside a warning": tree(f"{HEAD}stringData: {{a: hunter2, 1: hunter2?}} # hunter2"),
}

GENERATED = {
    "a literal": generated("literals: [word=hunter2]", shown="word: "),
    "a file": generated("files: [word]", shown="word: ", word="hunter2"),
    "a key in several lines": generated("envs: [env]", shown="KEY: ", env=f'KEY="{PEM}"\n'),
    "odd values": generated("envs: [env]", env='A="hunter2"\nB=hunter2 # c\nC=hunter2 \n'),
    "an exported variable": generated("envs: [env]", env="export A=hunter2\nB = hunter2\n"),
    "YAML as an env file": generated("envs: [env]", env="word: hunter2\n"),
    "a lone value": generated("envs: [env]", shown="EMPTY: ", env="EMPTY=\nhunter2\nhunter\n"),
    "wrapped base64": generated("envs: [env]", env="KEY=abcd\nAhunter2=\n"),
    "JSON in an env file": generated("envs: [env]", env='KEY={\n "a": "hunter2=b",\n}\n'),
    "a literal with a colon": generated("literals: ['word: hunter2=a']"),
    "a generator's settings": tree(other("SecretGenerator", "literals: [a=hunter2]", "builtin")),
    "a repeated line": broken(generated("envs: [env]", env=f"A={PEM}\nB={PEM}\n")),
    "a repeated lone value": broken(generated("envs: [env]", env="hunter2\nhunter2\n")),
    "a literal without a key": broken(generated("literals: [hunter2]")),
    "a literal as a map": broken(generated("literals:\n  - word: hunter2")),
    "a literal as an env file": broken(generated("envs: [word=hunter2]")),
    "a literal as a file": broken(generated("files: [word=hunter2]")),
    "a literal as a field": broken(tree("", more="secretGenerator: [{name: a, word=hunter2}]")),
    "unindented literals": broken(generated("type: a\nliterals: [hunter2]")),
    "a misspelt generator": broken(tree("", more="secretGenerater: [{literals: [a=hunter2]}]")),
    "an env file as a resource": broken(tree("API_KEY=hunter2")),
}

IN_STRINGS = {
    "YAML": in_string(SECRET),
    "JSON": in_string(AS_JSON),
    "JSON in JSON": in_string(json.dumps({"manifest": AS_JSON})),
    "YAML in JSON": in_string(json.dumps({"manifest": f"a: b\nkind: Secret\ndata: {BASE64}"})),
    "misspelt": in_string(f"{HEAD}stringDate:\n  word: hunter2"),
    "CRLF": tree(config("data:\n  a: " + json.dumps(SECRET.replace("\n", "\r\n")))),
    "one of two documents": in_string(f"a: kept\n---\n{SECRET}", shown="a: kept"),
    "Helm values": in_string(
        "replicas: 3\nextra:\n" + listed(SECRET).split("items:\n")[1] + "port: 80", shown="port: 80"
    ),
    "commented out": in_string(textwrap.indent(SECRET, "# ") + "port: 80", shown="port: 80"),
    "a script": in_string(f"kubectl apply -f - <<EOF\n{SECRET}EOF"),
    "a kustomization": in_string("secretGenerator:\n- literals: [a=hunter2]"),
    "a private key": in_string(f"port: 80\n{PEM}", shown="port: 80"),
    "a Flux patch": flux_patch(SECRET, "{name: login}"),
    "a Flux JSON patch": flux_patch(
        f"- {{op: add, path: /data/a, value: {BASE64}}}", "{kind: Secret}", shown="kind: Secret"
    ),
    "a Flux patch by name": flux_patch(f"data: {{a: {BASE64}}}", "{name: login}"),
    "a patch to stringData": flux_patch("- {op: add, path: /stringData/a, value: hunter2}", "{}"),
    "a patch as a tree": tree(
        other("Release", "patches: [{target: {kind: Secret}, patch: [{value: hunter2}]}]")
    ),
}

COPIES = {
    "a replacement": Case(COPIED.files, shown="b: kept"),
    "into a new field": tree(
        SECRET, config(""), more=copy("data.new", options="{create: true}"), shown="new: "
    ),
    "into an annotation": tree(
        SECRET,
        config("  annotations: {note: a}"),
        more=copy("metadata.annotations.note"),
        shown="note: ",
    ),
    "into part of a value": tree(
        SECRET, config("data: {a: b/c}"), more=copy("data.a", options="{delimiter: /}")
    ),
    "of a whole map": tree(SECRET, config("data: {}"), more=copy("data", "stringData")),
    "of a misplaced value": tree(
        f"{HEAD}word: hunter2", config("data: {a: b}"), more=copy("data.a", "word")
    ),
    "of a local Secret": tree(
        SECRET.replace("stringData", LOCAL + "stringData"),
        config("data: {a: b}"),
        more=copy("data.a"),
    ),
    "of a piece": tree(
        SECRET.replace("hunter2", "hunter2_a"),
        config("data: {a: b}"),
        more=copy("data.a", "stringData.word, options: {delimiter: _}"),
    ),
    "a var": tree(
        SECRET,
        pod("image: a, args: [-p$(W)]"),
        more="vars: [{name: W, objref: {apiVersion: v1, kind: Secret, name: login},"
        " fieldref: {fieldpath: stringData.word}}]",
    ),
    "an alias in the Secret": tree(
        "kind: Secret\nstringData: {word: &a hunter2}\nmetadata: {name: a, annotations: {b: *a}}"
    ),
    "an alias into the Secret": tree(
        f"{HEAD}  annotations: {{a: &a hunter2}}\nstringData: {{password: *a}}"
    ),
    "an alias in a List": tree(listed(ANCHORED, config("data: {a: *word}")), shown="a: "),
    "an alias as a key": tree(listed(ANCHORED, config("data: {*word : a}"))),
    "a merged map": tree(
        listed(SECRET.replace("stringData:", "stringData: &a"), config("data: {<<: *a}"))
    ),
    "a password typed twice": tree(
        SECRET.replace("word", "password"), pod("image: a, args: [-phunter2]"), shown="-p"
    ),
    "a password typed twice in base64": tree(
        f"{HEAD}data: {{token: {BASE64}}}", config("data: {a: hunter2}")
    ),
    "a copied image": tree(SECRET, pod("image: a"), more=copy(IMAGE)),
    "an aliased image in a hint": tree(listed(ANCHORED, pod("image: *word")), more=NEAR_IMAGE),
    "after a function": through("cat", COPIED, shown="b: kept"),
    "after a function that renames": through("sed 's/name: other/name: new/'", COPIED),
    "by a function": through(
        "w=$(cat); echo \"$w\" | sed \"s/a: x/a: is-$(echo \"$w\" | sed -n 's/.*word: //p')/\"",
        tree(SECRET, config("data:\n  a: x")),
    ),
    "in a plugin's error": failing_plugin("echo refused; grep word", shown="refused"),
    "in a plugin's echo": failing_plugin("echo refused; cat", shown="refused"),
    "in what helm rendered": failing_helm(
        f"cat <<END\na: kept\n---\n{SECRET}END", "debug: true", shown="a: kept"
    ),
}


def over(base: Case, more: str, shown: str = "") -> Case:
    files = {f"base/{name}": text for name, text in base.files.items()}
    return Case({**files, "kustomization.yaml": f"resources: [base]\n{more}"}, shown=shown)


COPIES |= {
    "a copied image in a hint": over(COPIES["a copied image"], NEAR_IMAGE),
    "a copied image with a new tag": over(
        COPIES["a copied image"], "images: [{name: hunte.*, newTag: a}]"
    ),
    "through an overlay": over(
        tree(
            SECRET,
            config("  labels: {l: a}\n  annotations: {m: a}\ndata: {a: b}"),
            more=copy("data.a', 'metadata.labels.l', 'metadata.annotations.m"),
        ),
        "namespace: shop\nlabels: [{pairs: {b: c}}]\ncommonAnnotations: {d: e}\n"
        "configMapGenerator: [{name: other, behavior: merge, literals: [f=g]}]\npatches:\n"
        "- {target: {name: other}, patch: '- {op: copy, from: /data/a, path: /data/h}'}\n"
        "- {target: {name: other}, patch: '{kind: A, metadata: {name: a, labels: {i: j}}}'}",
        shown="    l: '***'\n",
    ),
    "a copied name in a hint": over(
        tree(SECRET, config(""), more=copy("metadata.name")),
        "patches: [{target: {name: huntr2}, patch: '- {op: remove, path: /a}'}]",
    ),
}

BROKEN_TEXT = {
    "UTF-16 without a mark": encoded("{stringData: {a: hunter2}}", "utf-16-le"),
    "UTF-16": encoded(f"{SECRET}  a: @hunter2", "utf-16"),
    "a tab": broken(tree(f"{HEAD}stringData:\n\tword: hunter2")),
    "a star": broken(tree(f"{HEAD}stringData:\n  word: *hunter2")),
    "an open quote": broken(tree(f"{HEAD}stringData:\n  word: 'hunter2")),
    "a repeated key": broken(tree(f"{SECRET}  word: hunter2")),
    "a repeated stray key": broken(tree(f"{HEAD}stringData: {{a: 1,hunter2,b: 1,hunter2}}")),
    "a cut value": broken(tree(f"{HEAD}stringData:\n  file: |\n    a\n---\n    b: hunter2")),
    "no name": broken(tree(f"{{kind: Secret, data: {{word: {BASE64}}}}}")),
    "no kind": broken(tree(f"{{type: Opaque, data: {{word: {BASE64}}}}}")),
    "a misspelt kind": broken(tree("kind: Secert\ndata:\n  word: @hunter2")),
    "twice in the build": broken(tree(AS_JSON, AS_JSON)),
    "a password in Helm values": broken(
        tree("", more="helmCharts:\n- valuesInline:\n    password: @hunter2")
    ),
    **{
        f"a patch for {target}": broken(
            tree(
                f"{HEAD}  labels: {{a: b}}",
                more=f"patches: [{{path: patch, target: {{{target}}}}}]",
                patch="data:\n  word: *hunter2\n",
            )
        )
        for target in ("name: login", "labelSelector: a=b", "kind: S.*")
    },
}

URLS = {
    **{
        url: in_string(f"url: {url}\nport: 80", shown="port: 80")
        for url in (
            "https://me:hunter2@example.com/a",
            "https://hunter2@example.com",
            "postgres://me:a/hunter2@db:5432/shop",
            "redis://:a@hunter2#@cache",
            "https://example.com/a?ref=v1&private_token=hunter2",
            "https://example.com/a?sv=1&sig=hunter2%3D",
            "jdbc:sqlserver://db;user=me;password=hunter2",
        )
    },
    "as a key": tree(other("Mirror", "spec: {'https://me:hunter2@example.com': a}")),
    "on a broken line": broken(tree("", more="resorces: ['https://me:hunter2@example.com/a']")),
    "on a long broken line": broken(tree("", more=f"resorces: [https://{'hunter2' * 100}@a]")),
    "in a query on a broken line": broken(tree("", more="resorces:\t- https://a/b?c=hunter2")),
    "as a missing file": broken(tree("", more="crds: ['ftp://me:hunter2@example.com/a']")),
    "in helm's error": failing_helm(
        'echo "Error: looks like \\"$6\\" is no repository" >&2',
        "version: 1.0.0, repo: 'https://me:hunter2@charts.invalid/a?key=hunter2'",
        shown="https://***@charts.invalid",
    ),
}


# In these trees nothing may be masked but the Secret `login`.
PUBLIC = f"{HEAD}stringData: {{user: admin, password: postgres, region: us-east-1, on: 'true'}}"
NOT_SECRET = {
    "ordinary values of a Secret": tree(
        PUBLIC, config("data: {a: admin, b: 'postgres:15', c: us-east-1, d: 'true'}")
    ),
    "the same after a function": through(
        "cat", tree(PUBLIC, config("data: {a: admin, b: 'postgres:15', c: us-east-1}"))
    ),
    "a Secret's name": tree(SECRET, config("data: {a: b}"), more=copy("data.a", "metadata.name")),
    "a value copied into a Secret": tree(
        SECRET,
        config("data: {host: db.example.com}"),
        more="replacements:\n- source: {name: other, fieldPath: data.host}\n"
        "  targets: [{select: {name: login}, fieldPaths: [stringData.word]}]",
    ),
    "a value aliased into a Secret": tree(
        listed(config("data: {host: &host db1}"), f"{HEAD}stringData: {{host: *host}}")
    ),
    "a reference": tree(other("Release", "valuesFrom: [{kind: Secret, name: a, valuesKey: b}]")),
    "a reference in a string": in_string("data: a\nrefs:\n- kind: Secret\n  name: a"),
    "a data folder": in_string("path: /data\ndata: a"),
    "similar kinds": tree(other("SecretStore", "data: {a: b}"), other("ExternalSecret", "data: a")),
    "an operator's Secret": tree(other("Secret", "spec: {region: a}", "aws.example.com/v1")),
    "a schema": tree(other("Definition", "openAPIV3Schema: {properties: {stringData: {a: b}}}")),
    "a patch to another kind": flux_patch("data: {a: b}", "{kind: ExternalSecret}"),
    "a patch to labels": flux_patch("metadata: {labels: {a: b}}", "{kind: Secret}"),
    "a certificate": in_string("-----BEGIN CERTIFICATE-----\nMIIB\n-----END CERTIFICATE-----"),
    "URLs": in_string(
        "ssh://git@example.com/a https://example.com/a@b http://example.com:80/@a\n"
        "oci://example.com:5000/a:1@sha256:00 docker://app:1@sha256:00 http://[::1]:80/a@b\n"
        "postgres://me@db/a?sslmode=disable postgres://$(USER):$(PASSWORD)@db\n"
        "https://example.com?token=${TOKEN}&page=2 http://a:80,me@example.com"
    ),
}
