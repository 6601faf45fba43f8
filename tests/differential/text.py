"""Data to YAML text, with control over the spelling of scalars and the style of collections."""

import json
import re
from dataclasses import dataclass
from typing import Any

Data = Any
Tree = dict[str, Data]
"""By path: the text of a file, or its data."""

SAFE_PLAIN = re.compile(r"[a-z][a-zA-Z0-9./_-]*|[A-Z][a-zA-Z]{4,}")
WORDS_WITH_MEANING = {"y", "n", "yes", "no", "on", "off", "true", "false", "null", "False"}


@dataclass(frozen=True)
class Spelled:
    """A scalar written exactly so. Lines after the first are indented as a block's."""

    text: str


@dataclass(frozen=True)
class Inline:
    """Data held in a string, as an inline patch is."""

    data: Data


class Flow(dict[str, Data]):
    """A map in flow style."""


class Documents(list[Data]):
    """The documents of one file."""


def scalar(value: Data) -> str:
    if isinstance(value, Spelled):
        return value.text
    if isinstance(value, Inline):
        return "|\n" + dump(value.data).rstrip("\n")
    if isinstance(value, str) and SAFE_PLAIN.fullmatch(value) and value not in WORDS_WITH_MEANING:
        return value
    return json.dumps(value, ensure_ascii=False)


def flow(value: Data) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{scalar(key)}: {flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(flow(item) for item in value) + "]"
    text = scalar(value)
    return json.dumps(text) if "\n" in text else text


def block(value: Data) -> list[str]:
    """The first line goes after the key or dash; the rest are indented below it."""
    if isinstance(value, Flow) or value in ({}, []):
        return [flow(value)]
    lines = [""]
    if isinstance(value, dict):
        entries = [(f"{scalar(key)}:", item) for key, item in value.items()]
    elif isinstance(value, list):
        entries = [("-", item) for item in value]
    else:
        return scalar(value).split("\n")
    for lead, item in entries:
        first, *rest = block(item)
        lines += [f"{lead} {first}".rstrip(), *(f"  {line}" if line else "" for line in rest)]
    return lines


def dump(data: Data) -> str:
    if isinstance(data, Documents):
        return "---\n".join(dump(document) for document in data)
    return "\n".join(block(data)).lstrip("\n") + "\n"


def files_of(tree: Tree) -> dict[str, str]:
    return {path: data if isinstance(data, str) else dump(data) for path, data in tree.items()}
