"""Custom resources with known verdicts, for the tests of check with and without an API server."""

import json
from collections.abc import Iterator
from typing import Any

import support

Json = dict[str, Any]

TEXT: Json = {"type": "string", "maxLength": 40}
INTEGER: Json = {"type": "integer"}
NUMBER: Json = {"type": "number"}
INT_OR_STRING: Json = {"x-kubernetes-int-or-string": True}
RESOURCE: Json = {
    "type": "object",
    "x-kubernetes-embedded-resource": True,
    "x-kubernetes-preserve-unknown-fields": True,
}
SET: Json = {"x-kubernetes-list-type": "set"}


def record(**fields: Json) -> Json:
    return {"type": "object", "properties": fields}


def array(items: Json) -> Json:
    return {"type": "array", "items": items, "maxItems": 8}


def table(values: Json) -> Json:
    return {"type": "object", "additionalProperties": values, "maxProperties": 8}


def keyed_by(*keys: str) -> Json:
    return {"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": list(keys)}


def rule(expression: str, **settings: str | bool) -> Json:
    return {"x-kubernetes-validations": [{"rule": expression, **settings}]}


def needs(*names: str) -> Json:
    return {"required": list(names)}


def crd(kind: str, spec: Json) -> Json:
    schema = {"openAPIV3Schema": record(spec=spec)}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{kind.lower()}s.example.com"},
        "spec": {
            "group": "example.com",
            "scope": "Namespaced",
            "names": {"kind": kind, "plural": f"{kind.lower()}s"},
            "versions": [{"name": "v1", "served": True, "storage": True, "schema": schema}],
        },
    }


def resource(kind: str, spec: Any, name: str = "it") -> Json:
    return {"apiVersion": "example.com/v1", "kind": kind, "metadata": {"name": name}, "spec": spec}


ABSENT = object()
ITEM = record(name=TEXT, weight=INTEGER | {"default": 1}) | needs("name")
TUNING = record(level=INTEGER | {"default": 7})

# The schema and the value of each field that the expressions see.
SAMPLE: dict[str, tuple[Json, Any]] = {
    "name": (TEXT, "web-1"),
    "count": (INTEGER, 3),
    "ratio": (NUMBER, 2),
    "enabled": ({"type": "boolean"}, True),
    "port": (INT_OR_STRING, "http"),
    "size": (INT_OR_STRING, 2),
    "timeout": (TEXT | {"format": "duration"}, "1m30s"),
    "period": (TEXT | {"format": "duration"}, "2 days"),
    "since": (TEXT | {"format": "date-time"}, "2024-02-29T12:30:45.5Z"),
    "day": (TEXT | {"format": "date"}, "2024-03-01"),
    "blob": (TEXT | {"format": "byte"}, "aGk="),
    "unset": (TEXT, ABSENT),
    "nothing": (TEXT | {"nullable": True}, None),
    "mode": (TEXT | {"default": "fast"}, ABSENT),
    "tuning": (TUNING | {"default": {}}, ABSENT),
    "absent": (TUNING, ABSENT),
    "labels": (table(TEXT), {"app": "web", "a.b/c": "d"}),
    "numbers": (array(INTEGER), [3, 1, 2]),
    "empty": (array(INTEGER), []),
    "tags": (array(TEXT) | SET, ["a", "b"]),
    "items": (array(ITEM) | keyed_by("name"), [{"name": "a", "weight": 5}, {"name": "b"}]),
    "inner": (RESOURCE, {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "inner"}}),
    "x-y": (INTEGER, 1),
    "a.b": (INTEGER, 2),
    "c/d": (INTEGER, 3),
    "e__f": (INTEGER, 4),
    "namespace": (TEXT, "n"),
}


def expressions() -> list[tuple[str, str]]:
    """Each expression with its verdict."""
    found, verdict = [], ""
    for line in (support.REPOSITORY / "testdata/fuzz/cel.txt").read_text().splitlines():
        if line in ("[holds]", "[holds after 1.34]", "[broken]", "[fails]", "[skipped]"):
            verdict = line[1:-1]
        elif line and not line.startswith("#"):
            found.append((line, verdict))
    return found


def sample_crd(without: str = "") -> Json:
    """The message of each rule is `#N.`, where N is its index among the expressions."""
    rules = [
        {"rule": text, "message": f"#{n}."}
        for n, (text, verdict) in enumerate(expressions())
        if verdict != without
    ]
    fields = {name: schema for name, (schema, _) in SAMPLE.items()}
    return crd("Sample", record(**fields) | {"x-kubernetes-validations": rules})


def sample() -> Json:
    spec = {name: value for name, (_, value) in SAMPLE.items() if value is not ABSENT}
    return resource("Sample", spec)


def formatted(name: str) -> Json:
    return {"type": "string", "format": name}


PAIR = record(a=INTEGER, b=INTEGER)
DEFAULTED_PAIR = record(a=INTEGER | {"default": 1}, b=INTEGER)
PORT = record(port=INTEGER, protocol=TEXT | {"default": "TCP"}) | needs("port")
POD = {"apiVersion": "v1", "kind": "Pod"}
UUID = "123e4567-e89b-42d3-a456-426614174000"

# A schema, values that it accepts, and values that it refuses.
LIMITS: list[tuple[Json, list[Any], list[Any]]] = [
    (TEXT | {"enum": ["on", "1", ""]}, ["on", "1", "", None], ["On", "2"]),
    (INTEGER | {"enum": [1, 1000000]}, [1, 1000000], [2]),
    (NUMBER | {"enum": [1.5, 2.0]}, [1.5, 2], [3.5]),
    ({"type": "boolean", "enum": [True]}, [True], [False]),
    (PAIR | {"enum": [{"b": 2, "a": 1}]}, [{"a": 1, "b": 2}], [{"a": 1}]),
    (TEXT | {"pattern": "b+$"}, ["ab", "b"], ["ba", "b\n", ""]),
    (TEXT | {"minLength": 2, "maxLength": 3}, ["ab", "ééé"], ["é", "abcd"]),
    (INTEGER | {"minimum": -1, "maximum": 9}, [-1, 9], [-2, 10]),
    (NUMBER | {"minimum": 1, "exclusiveMinimum": True}, [1.5], [1, 0.5]),
    (NUMBER | {"maximum": 1.5, "exclusiveMaximum": True}, [1.25], [1.5, 2]),
    (INTEGER | {"minimum": 0}, [0], [-1]),
    (INTEGER | {"multipleOf": 5}, [0, -10], [7]),
    (NUMBER | {"multipleOf": 0.1}, [0.3, 1.1], [0.35]),
    (INT_OR_STRING | {"pattern": "^[0-9]+%$", "minimum": 1}, [1, "5%"], [0, "5", True, 1.5]),
    (array(INTEGER) | {"minItems": 1, "maxItems": 2}, [[1], [1, 1]], [[], [1, 2, 3], [None]]),
    (array(INTEGER | {"nullable": True}), [[None]], [["a"]]),
    (array(INTEGER | {"default": 1}) | SET, [[None, 2]], [[None, 1]]),
    (array(TEXT) | SET, [["a", "A"]], [["a", "b", "a"]]),
    (
        array(PORT) | keyed_by("port", "protocol"),
        [[{"port": 1}, {"port": 1, "protocol": "UDP"}]],
        [[{"port": 1}, {"port": 1, "protocol": "TCP"}]],
    ),
    (table(INTEGER) | {"maxProperties": 1}, [{"a": 1, "b": None}], [{"a": 1, "b": 2}]),
    (table(INTEGER | {"maximum": 1}) | {"minProperties": 1}, [{"a": 1}], [{}, {"a": 2}]),
    (DEFAULTED_PAIR | {"minProperties": 2}, [{"b": 1}, {"a": None, "b": 1}], [{}]),
    (PAIR | {"oneOf": [needs("a"), needs("b")]}, [{"a": 1, "b": None}], [{}, {"a": 1, "b": 1}]),
    (DEFAULTED_PAIR | {"oneOf": [needs("a"), needs("b")]}, [{}], [{"b": 1}]),
    (PAIR | {"anyOf": [needs("a"), needs("b")]}, [{"b": 1}, {"a": 1, "b": 1}], [{}]),
    (PAIR | {"not": needs("a", "b")}, [{"a": 1}], [{"a": 1, "b": 1}]),
    (
        PAIR | {"oneOf": [{"not": {"anyOf": [needs("a"), needs("b")]}}, needs("a"), needs("b")]},
        [{}, {"a": 1}],
        [{"a": 1, "b": 1}],
    ),
    (
        PAIR | {"allOf": [needs("a"), {"properties": {"a": {"maximum": 1}}}]},
        [{"a": 1, "b": 2}],
        [{"b": 1}, {"a": 2}],
    ),
    (TEXT | {"not": {"enum": ["x"]}}, ["y"], ["x"]),
    (TEXT | {"anyOf": [{"format": "ipv4"}, {"format": "ipv6"}]}, ["::1", "1.1.1.1"], ["a"]),
    (
        RESOURCE,
        [{"apiVersion": "a/v1", "kind": "A"}],
        [{"kind": "A"}, {"apiVersion": "a/b/c", "kind": "A"}, {"apiVersion": "v1", "kind": "A_"}],
    ),
    (
        RESOURCE,
        [POD | {"metadata": {"name": "Any Name"}}, POD | {"metadata": {"name": ""}}],
        [POD | {"metadata": {"name": "a/b"}}, POD | {"metadata": {"labels": {"a b": "c"}}}],
    ),
    (DEFAULTED_PAIR | rule("!has(self.b) || self.a < self.b"), [{}, {"b": 2}], [{"b": 1}]),
    (array(TEXT | rule("self != 'x'")), [["a"]], [["a", "x"]]),
    (table(INTEGER | rule("self > 0")), [{"a": 1}], [{"a": 0}]),
    (INTEGER | rule("self == oldSelf && false"), [1], []),
    (INTEGER | rule("self > oldSelf.orValue(1)", optionalOldSelf=True), [2], [1]),
    (TEXT | {"nullable": True} | rule("false"), [None], ["a"]),
    (formatted("date"), ["2024-02-29"], ["2023-02-29", "2024-2-1", ""]),
    (
        formatted("date-time"),
        ["2024-01-01T00:00:00Z", "2024-01-01t23:59:59.123+01:00"],
        ["2024-01-01", "2024-01-01T24:00:00Z", "2024-01-01T00:00:00", "2024-01-01T00:00:00Zx"],
    ),
    (formatted("duration"), ["1h30m", "0", "2 days", "1.5H", "in 3 weeks"], ["", "5", "1y", "h"]),
    (formatted("byte"), ["aGk=", "YQ=="], ["", "aGk", "aG\nk="]),
    (formatted("uri"), ["https://a/b", "/a", "urn:a"], ["a", "", "http://a b"]),
    (formatted("email"), ["a@b", "A <a@b.c>"], ["a", "a@", "a b@c", "a..b@c"]),
    (formatted("hostname"), ["a", "a-b", "my-host.example.com"], ["my-host", "a.b1", "a_b.com"]),
    (formatted("ipv4"), ["1.2.3.4", "01.2.3.4", "::ffff:1.2.3.4"], ["::1", "1.2.3", "1.2.3.256"]),
    (formatted("ipv6"), ["::1", "::ffff:1.2.3.4"], ["1.2.3.4", ":::"]),
    (formatted("cidr"), ["10.0.0.1/8", "::/0", "010.0.0.0/08"], ["10.0.0.0", "::/129"]),
    (formatted("mac"), ["00:1A:2b:3c:4d:5e", "001a.2b3c.4d5e"], ["00:1a:2b", "00:1a-2b:3c:4d:5e"]),
    (formatted("uuid"), [UUID, UUID.upper().replace("-", "")], [UUID[1:], UUID + "0"]),
    (formatted("uuid4"), [UUID], [UUID.replace("-42", "-52"), UUID.replace("-a4", "-c4")]),
    (formatted("hexcolor"), ["#fa0", "FFAA00"], ["#ffaa"]),
    (formatted("ssn"), ["123-45-6789", "123 45 6789"], ["123456789"]),
    (formatted("bsonobjectid"), ["0123456789abcdefABCDEF01"], ["0123"]),
    (formatted("k8s-short-name"), ["A_"], []),
]


def limits_crd() -> Json:
    return crd("Limit", record(**{f"f{n}": row[0] for n, row in enumerate(LIMITS)}))


def limit_cases() -> Iterator[tuple[Json, bool, str]]:
    """Each resource, whether it is valid, and a description. Its name is its index."""
    rows = [
        (n, value, is_valid)
        for n, (_, accepted, refused) in enumerate(LIMITS)
        for values, is_valid in ((accepted, True), (refused, False))
        for value in values
    ]
    for index, (n, value, is_valid) in enumerate(rows):
        description = f"{json.dumps(value)} against {json.dumps(LIMITS[n][0])}"
        yield resource("Limit", {f"f{n}": value}, str(index)), is_valid, description


def check(case: support.TestCase, files: support.Files, *args: str) -> Json:
    """The JSON report of check on a tree of these files."""
    done = support.run(support.KUSTC, "check", "--format=json", *args, cwd=case.tree(files))
    case.assertTrue(done.stdout, done.stderr)
    report: Json = json.loads(done.stdout)
    return report


def misjudged_limits(case: support.TestCase, schemas: support.Files, *flags: str) -> list[str]:
    """The descriptions of the cases on which check is wrong, given these schemas."""
    cases = list(limit_cases())
    files = {f"it/{n}.json": json.dumps(manifest) for n, (manifest, _, _) in enumerate(cases)}
    report = check(case, {**schemas, **files}, *flags, *files)
    flagged = {finding["file"] for finding in report["findings"]}
    case.assertEqual(report["summary"]["resourcesWithoutSchema"], 0)
    return [
        f"{'false alarm' if is_valid else 'missed'}: {description}"
        for file, (_, is_valid, description) in zip(files, cases)
        if (file in flagged) == is_valid
    ]


def sample_verdicts(
    case: support.TestCase, schemas: support.Files, *flags: str
) -> tuple[dict[str, str], int]:
    """What check says of each expression that it reports, and how many it skips."""
    report = check(case, {**schemas, "it.json": json.dumps(sample())}, *flags, "it.json")
    texts = [text for text, _ in expressions()]
    verdicts = {}
    for finding in report["findings"]:
        text = texts[int(finding["message"].rpartition("#")[2].rstrip("."))]
        verdicts[text] = "fails" if " stops because " in finding["hint"] else "broken"
    return verdicts, report["summary"]["rulesSkipped"]
