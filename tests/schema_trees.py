"""Random schemas from a seed, with resources that fit them and patches for those."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from differential.dice import Dice

Json = dict[str, Any]
STRING = {"type": "string"}
FIELDS = ["rules", "pools", "hosts", "extra", "a/b"]
BUILT_IN = "#/definitions/io.k8s.api.core.v1."
MERGES = {"x-kubernetes-patch-strategy": "merge"}


@dataclass(frozen=True)
class Shape:
    schema: Json
    make: Callable[[], Any]  # a random value that fits


def object_of(**properties: Json) -> Json:
    return {"type": "object", "properties": properties}


def list_of(items: Json, *keys: str) -> Json:
    keyed = {"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": keys} if keys else {}
    return {"type": "array", "items": items, **keyed}


def crd(kind: str, spec: Json, scope: str = "Namespaced", **version: Any) -> Json:
    schema = {"openAPIV3Schema": object_of(spec=spec)}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{kind.lower()}s.example.com"},
        "spec": {
            "group": "example.com",
            "scope": scope,
            "names": {"kind": kind, "plural": f"{kind.lower()}s"},
            "versions": [
                {"name": "v1", "served": True, "storage": True, "schema": schema, **version}
            ],
        },
    }


def resource(kind: str, spec: Json, api_version: str = "example.com/v1", **metadata: Any) -> Json:
    metadata = {"name": "web", **metadata}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, "spec": spec}


def stream(documents: list[Json]) -> str:
    return "".join(f"---\n{json.dumps(document)}\n" for document in documents)


CONTAINER = object_of(
    name=STRING,
    image=STRING,
    args=list_of(STRING),
    env=list_of(object_of(name=STRING, value=STRING)),
    envFrom=list_of(object_of(configMapRef=object_of(name=STRING))),
)
POD_SPEC = object_of(
    containers=list_of(CONTAINER), tolerations=list_of(object_of(key=STRING, effect=STRING))
)
LABELS = {"type": "object", "additionalProperties": STRING}
TEMPLATE = object_of(metadata=object_of(labels=LABELS), spec=POD_SPEC)
WORKLOAD = object_of(
    replicas={"type": "integer"}, selector=object_of(matchLabels=LABELS), template=TEMPLATE
)


class Maker:
    """Shapes are for a CRD or, with `by_hand`, for an OpenAPI document that may use $ref."""

    def __init__(self, seed: int) -> None:
        self.dice = Dice(seed)
        self.by_hand = False
        self.definitions: Json = {}

    def word(self) -> str:
        return self.dice.choice("abc")

    def keyed(self, key: str, make: Callable[[], Json]) -> list[Json]:
        return [{**make(), key: name} for name in self.dice.some("xyz", 3)]

    def container(self) -> Json:
        return self.dice.optional(
            2,
            image=self.word,
            args=lambda: [self.word()],
            env=lambda: self.keyed("name", lambda: {"value": self.word()}),
            ports=lambda: [{"containerPort": self.dice.choice([53, 80]), "protocol": "TCP"}],
        )

    def pod(self) -> Json:
        tolerations = self.keyed("key", lambda: {"effect": self.word()})
        return {"containers": self.keyed("name", self.container), "tolerations": tolerations}

    def deployment(self) -> Json:
        spec = {"template": {"spec": self.pod()}}
        return resource("Deployment", spec, "apps/v1", finalizers=self.dice.some("fgh"))

    def pod_shape(self) -> Shape:
        return Shape({"$ref": BUILT_IN + "PodSpec"} if self.by_hand else POD_SPEC, self.pod)

    def holder_shape(self) -> Shape:
        """Whether a resource within a resource merges depends on how far the schema goes."""
        schema = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
        if self.dice.one_in(2):
            return Shape(schema, self.deployment)
        return Shape(schema, lambda: {"object": self.deployment()})

    def recursive_shape(self) -> Shape:
        reference = {"$ref": "#/definitions/Route"}
        routes = {**list_of(reference), **MERGES, "x-kubernetes-patch-merge-key": "name"}
        self.definitions["Route"] = object_of(name=STRING, routes=routes)

        def route(depth: int) -> Json:
            return {"routes": self.keyed("name", lambda: route(depth - 1))} if depth else {}

        return Shape(reference, lambda: route(3))

    def list_shape(self, depth: int) -> Shape:
        item = self.object_shape(depth)
        items = object_of(**item.schema["properties"], name=STRING, zone=STRING)
        schema = list_of(items, *self.dice.choice([(), ("name",), ("name", "zone")]))
        if self.by_hand and not self.dice.one_in(3):
            schema = {**schema, **MERGES, "x-kubernetes-patch-merge-key": "name"}
        return Shape(schema, lambda: self.keyed("name", lambda: {**item.make(), "zone": "z"}))

    def map_shape(self, depth: int) -> Shape:
        value = self.shape(depth)
        schema: Json = {"type": "object", "additionalProperties": value.schema}
        if self.by_hand:
            schema["properties"] = {"c": {"type": "array"}}
        return Shape(schema, lambda: {"a": value.make(), "b": value.make()})

    def object_shape(self, depth: int) -> Shape:
        fields = {name: self.shape(depth) for name in self.dice.some(FIELDS, 3)}
        return Shape(
            object_of(**{name: shape.schema for name, shape in fields.items()}),
            lambda: {n: s.make() for n, s in fields.items() if not self.dice.one_in(5)},
        )

    def shape(self, depth: int) -> Shape:
        words = {**list_of(STRING), **(MERGES if self.by_hand and self.dice.one_in(2) else {})}
        leaves = [
            lambda: Shape(STRING, self.word),
            lambda: Shape(words, lambda: self.dice.some("abc")),
            self.pod_shape,
            self.holder_shape,
            self.recursive_shape if self.by_hand else self.pod_shape,
        ]
        if not depth or self.dice.one_in(3):
            return self.dice.choice(leaves)()
        inner = [self.list_shape, self.list_shape, self.map_shape, self.object_shape]
        return self.dice.choice(inner)(depth - 1)

    def change_built_in(self) -> None:
        change = self.dice.choice(
            [
                {"tolerations": {"type": "array", **MERGES, "x-kubernetes-patch-merge-key": "key"}},
                {"containers": {"type": "array"}},
            ]
        )
        self.definitions["io.k8s.api.core.v1.PodSpec"] = {"properties": change}


@dataclass(frozen=True)
class Case:
    schemas: dict[str, str]  # by file name
    resources: list[Json]
    patches: list[Json]


def case_for(seed: int) -> Case:
    maker = Maker(seed)
    dice = maker.dice
    shapes = {"Pool": maker.object_shape(3), "Zone": maker.object_shape(2)}
    scopes = ["Namespaced", "Cluster"]
    crds = [crd(kind, shape.schema, dice.choice(scopes)) for kind, shape in shapes.items()]
    maker.by_hand = True
    shapes["Gate"] = maker.object_shape(3)
    maker.definitions["Gate"] = {
        **object_of(spec=shapes["Gate"].schema),
        "x-kubernetes-group-version-kind": [
            {"group": "example.com", "version": "v1", "kind": "Gate"}
        ],
    }
    if dice.one_in(2):
        maker.change_built_in()
    document = {"swagger": "2.0", "definitions": maker.definitions}

    def everything() -> list[Json]:
        custom = [
            resource(kind, shape.make(), finalizers=dice.some("fgh"))
            for kind, shape in shapes.items()
        ]
        return [*custom, maker.deployment()]

    schemas = {"crds.yaml": stream(crds), "by-hand.json": json.dumps(document)}
    return Case(schemas, everything(), everything())
