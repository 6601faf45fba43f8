"""Random choices from pools so small that names, keys and values often meet."""

import random
from collections.abc import Callable, Sequence
from typing import TypeVar

from differential.text import Data, Flow, Spelled

T = TypeVar("T")

NAMES = ["web", "db", "app", "default", "web.v2", "a-b"]
NAMESPACES = ["shop", "ops", "default", "a-b"]
KEYS = ["app", "tier", "example.com/owner", "version", "zone"]
WORDS = ["red", "blue", "web", "db", "a:b:c", "$(VAR0)", "x-$(VAR1)-$$", "k=v"]
ODD_STRINGS = [
    *("", "1", "007", "1.10", "yes", "true", "null", "~", "1e3", "0x1F", "12:30", "2024-01-05"),
    *("a: b", "- x", "#no", " padded ", "two\nlines", "ends\n", "é 😀", "<a&b>", "it's", '"q"'),
    "long " * 24 + "line",
]
ODD_SPELLINGS = [
    *("", "~", "null", "1", "0755", "0x1F", "1.0", "1e3", "1_000", "12345678901234567890"),
    *("9007199254740993", "yes", "Off", "True", "2024-01-05", "2024-01-05T01:02:03Z", "1:30"),
    *("'1'", '"true"', "!!str 5", "!!float 2", "''", "1234567.5", "-0"),
    *("|\none\ntwo", "|-\n5", ">\nfolded\ntext\n\n  kept\nend", ">-\nshort"),
]
IMAGES = ["nginx", "example.com/web", "example.com:5000/db", "busybox"]
IMAGE_ENDS = ["", ":1.2", ":latest", "@sha256:abc", ":1@sha256:abc", ":a+b"]


class Dice(random.Random):
    def one_in(self, odds: int) -> bool:
        return self.randrange(odds) == 0

    def some(self, pool: Sequence[T], most: int = 2, least: int = 1) -> list[T]:
        return self.sample(pool, min(len(pool), self.randint(least, most)))

    def several(self, make: Callable[[], T], most: int = 2) -> list[T]:
        return [make() for _ in range(self.randint(1, most))]

    def optional(self, odds: int, **makers: Callable[[], Data]) -> dict[str, Data]:
        """A map that has each field one time in `odds`."""
        return {field: make() for field, make in makers.items() if self.one_in(odds)}

    def styled(self, fields: dict[str, Data]) -> Data:
        """Now and then a map is in flow style, empty or null."""
        if self.one_in(8):
            return Flow(fields)
        return self.choice([{}, None, Spelled("")]) if self.one_in(30) else fields

    def name(self) -> str:
        return self.choice(NAMES)

    def namespace(self) -> str:
        return self.choice(NAMESPACES)

    def string(self) -> str:
        return self.choice(ODD_STRINGS if self.one_in(3) else WORDS)

    def value(self) -> Data:
        return Spelled(self.choice(ODD_SPELLINGS)) if self.one_in(3) else self.string()

    def strings(self) -> dict[str, Data]:
        return {key: self.string() for key in self.some(KEYS)}

    def values(self) -> Data:
        return self.styled({key: self.value() for key in self.some(KEYS, 3)})

    def image(self) -> str:
        return self.choice(IMAGES) + self.choice(IMAGE_ENDS)
