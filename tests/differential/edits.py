"""Patches, replacements and vars, aimed at resources as they were first written."""

from collections.abc import Iterator

from differential.dice import KEYS, Dice
from differential.resources import EMBEDDED, resource
from differential.text import Data, Spelled

Path = tuple[str | int, ...]
ITEM_KEYS = {"name", "port", "containerPort"}


def places(data: Data, path: Path = ()) -> Iterator[tuple[Path, Data]]:
    children = data.items() if isinstance(data, dict) else []
    for key, child in enumerate(data) if isinstance(data, list) else children:
        yield (*path, key), child
        yield from places(child, (*path, key))


def place(dice: Dice, target: Data, scalar: bool = False) -> tuple[Path, Data]:
    found = [each for each in places(target) if each[0][0] not in ("apiVersion", "kind")]
    scalars = [each for each in found if not isinstance(each[1], dict | list)]
    return dice.choice(scalars if scalar else found)


def identity(target: Data) -> dict[str, Data]:
    metadata = target["metadata"]
    return {field: metadata[field] for field in ("name", "namespace") if field in metadata}


def selector(dice: Dice, target: Data) -> Data:
    fields = {"kind": target["kind"], **identity(target)}
    if dice.one_in(3):
        del fields[dice.choice(list(fields))]
    extra = dice.choice(
        [
            {"name": dice.choice([".*", "web|db", ".+-web", "w.b"])},
            {"labelSelector": dice.choice(["app", "!tier", "app in (red, blue)", "zone!=web"])},
            {"annotationSelector": dice.choice(["app", "!version"])},
            {"version": "v1", "group": dice.choice(["apps", ".*"])},
            {"namespace": dice.namespace()},
        ]
    )
    return {**fields, **extra} if dice.one_in(4) else fields


def thinned(dice: Dice, data: Data) -> Data:
    """A part of `data`, with here and there a null, a directive or another value."""
    if isinstance(data, list):
        items = [thinned(dice, item) for item in dice.some(data, 3)]
        if dice.one_in(12):
            items.append({"$patch": dice.choice(["replace", "delete", "merge"])})
        return items
    if not isinstance(data, dict):
        return data
    part = {}
    for key, value in data.items():
        if key in ITEM_KEYS and not dice.one_in(25):
            part[key] = value
        elif dice.one_in(15):
            part[key] = dice.choice([None, Spelled("")])
        elif not dice.one_in(4):
            changes = dice.one_in(3) and not isinstance(value, dict | list)
            part[key] = dice.value() if changes and key != "protocol" else thinned(dice, value)
    if dice.one_in(14):
        part["$patch"] = dice.choice(["replace", "delete", "merge"])
    return part


def merge_patch(dice: Dice, target: Data) -> Data:
    model = target if dice.one_in(2) else resource(dice, target["kind"])
    patch = thinned(dice, {key: value for key, value in model.items() if key != "metadata"})
    metadata = dice.optional(3, labels=dice.values, annotations=dice.values)
    if dice.one_in(8):
        metadata["finalizers"] = dice.several(dice.name)
    head = {"apiVersion": target["apiVersion"], "kind": target["kind"]}
    return {**patch, **head, "metadata": {**metadata, **identity(target)}}


def pointer(path: Path) -> str:
    return "".join("/" + str(part).replace("/", "~1") for part in path)


def operation(dice: Dice, target: Data) -> Data:
    path, old = place(dice, target)
    value = dice.value() if not isinstance(old, dict | list) else thinned(dice, old)
    name = dice.choice(["add", "add", "replace", "replace", "remove", "copy", "move", "test"])
    if path == ("metadata",) or dice.one_in(8):
        field = dice.choice(["name", "namespace", "annotations/x", "labels"])
        value = dice.strings() if field == "labels" else dice.name()
        return {"op": "add", "path": f"/metadata/{field}", "value": value}
    if name in ("copy", "move"):
        return {"op": name, "from": pointer(path), "path": "/extra"}
    if name == "add" and isinstance(old, list) and old:
        path, value = (*path, dice.choice(["-", "0", "-1"])), dice.choice(old)
    if name == "remove":
        return {"op": name, "path": pointer(path)}
    return {"op": name, "path": pointer(path), "value": old if name == "test" else value}


def dotted(dice: Dice, target: Data, path: Path, wildcards: bool) -> str:
    parts, node = [], target
    for part in path:
        node = node[part]
        if isinstance(part, str):
            parts.append(f"[{part}]" if "." in part else part)
        elif isinstance(node, dict) and isinstance(node.get("name"), str) and dice.one_in(2):
            parts.append(f"[name={node['name']}]")
        else:
            parts.append("*" if wildcards and dice.one_in(3) else str(part))
    if path[-1] in EMBEDDED and wildcards:
        parts.append(dice.choice(["db.host", "db.port", "list.1", "db.user"]))
    return ".".join(parts)


def replacement(dice: Dice, known: list[Data]) -> Data:
    source, target = dice.choice(known), dice.choice(known)
    scalar = not dice.one_in(6)
    entry = {
        "select": selector(dice, target),
        "fieldPaths": [dotted(dice, target, place(dice, target, scalar)[0], True)],
    }
    if dice.one_in(3):
        made = [f"metadata.labels.[{dice.choice(KEYS)}]", "spec.new.[name=x].value", "more.0"]
        entry.update(fieldPaths=dice.some(made), options={"create": True})
    elif dice.one_in(4):
        entry["options"] = {"delimiter": dice.choice(":/-"), "index": dice.randint(-1, 3)}
    if dice.one_in(6):
        entry["reject"] = [selector(dice, dice.choice(known))]
    if dice.one_in(5):
        return {"sourceValue": dice.string(), "targets": [entry]}
    origin = {"kind": source["kind"], **identity(source)}
    if not dice.one_in(3):
        origin["fieldPath"] = dotted(dice, source, place(dice, source, scalar)[0], False)
    if dice.one_in(8):
        origin["options"] = {"delimiter": dice.choice(":/-")}
    return {"source": origin, "targets": [entry]}


def var(dice: Dice, name: str, holder: Data) -> Data:
    reference = {"apiVersion": holder["apiVersion"], "kind": holder["kind"], **identity(holder)}
    path = dotted(dice, holder, place(dice, holder, True)[0], False)
    fields = dice.optional(2, fieldref=lambda: {"fieldPath": path})
    return {"name": name, "objref": reference, **fields}
