"""Whole trees: layers of bases and components, each with a few features."""

from differential import edits
from differential.dice import IMAGES, KEYS, Dice
from differential.resources import resource
from differential.text import Data, Documents, Inline, Tree

OWNER = {"kind": "Widget", "path": "spec/owner"}
CONFIGURATION = {
    "nameReference": [{"kind": "Service", "fieldSpecs": [OWNER]}],
    "commonLabels": [{"kind": "Widget", "path": "spec/tags", "create": True}],
    "namePrefix": [OWNER],
    "namespace": [{"kind": "Widget", "path": "spec/home", "create": True}],
    "varReference": [{"path": "data"}, {"kind": "Widget", "path": "spec/tags"}],
    "commonAnnotations": [{"kind": "Pod", "path": "metadata/annotations", "create": True}],
    "labels": [{"path": "spec/template/metadata/labels", "create": True, "kind": "Deployment"}],
}


class Layer:
    """One kustomization. `known` holds its resources as they were first written."""

    def __init__(self, dice: Dice, tree: Tree, known: list[Data]) -> None:
        self.dice, self.tree, self.known = dice, tree, list(known)
        self.folder = f"k{sum(path.endswith('kustomization.yaml') for path in tree)}"
        self.fields: dict[str, Data] = {}
        tree[f"{self.folder}/kustomization.yaml"] = self.fields

    def add(self, field: str, entry: Data) -> None:
        self.fields.setdefault(field, []).append(entry)

    def file(self, data: Data) -> str:
        name = f"f{len(self.tree)}.yaml"
        self.tree[f"{self.folder}/{name}"] = data
        return name

    def has(self, new: Data) -> bool:
        names = [old["metadata"]["name"] for old in self.known if old["kind"] == new["kind"]]
        return new["metadata"]["name"] in names

    def add_resources(self) -> None:
        made = Documents()
        for _ in range(self.dice.randint(1, 5)):
            new = resource(self.dice)
            if not self.has(new) or self.dice.one_in(10):
                self.known.append(new)
                made.append(new)
        if self.dice.one_in(10):
            kind = self.dice.choice(["List", "ThingList"])
            made = Documents([{"apiVersion": "v1", "kind": kind, "items": list(made)}])
        self.add("resources", self.file(made))

    def add_generator(self) -> None:
        dice = self.dice
        kind = dice.choice(["ConfigMap", "Secret"])
        olds = [old for old in self.known if old["kind"] == kind]
        new: Data = {"apiVersion": "v1", "kind": kind, "metadata": {"name": dice.name()}}
        entry: Data = {"literals": [f"{key}={dice.string()}" for key in dice.some(KEYS)]}
        if olds and (dice.one_in(2) or self.has(new)):
            behavior = dice.choice(["merge", "replace"])
            entry.update(edits.identity(dice.choice(olds)), behavior=behavior)
        else:
            new["metadata"] = {**new["metadata"], **dice.optional(4, namespace=dice.namespace)}
            entry.update(edits.identity(new))
            self.known.append(new)
        entry |= dice.optional(
            4,
            envs=lambda: [self.file(f"# note\n A = b\nB={dice.name()}\r\nC\n")],
            files=lambda: [dice.choice(["", "key="]) + self.file(dice.string() * 4)],
            options=self.generator_options,
        )
        self.add("configMapGenerator" if kind == "ConfigMap" else "secretGenerator", entry)

    def generator_options(self) -> Data:
        return self.dice.optional(
            3,
            labels=self.dice.strings,
            annotations=self.dice.strings,
            disableNameSuffixHash=lambda: True,
            immutable=lambda: True,
        )

    def patch_text(self, patch: Data) -> dict[str, Data]:
        return {"path": self.file(patch)} if self.dice.one_in(2) else {"patch": Inline(patch)}

    def add_merge_patch(self) -> None:
        dice, target = self.dice, self.dice.choice(self.known)
        patch = edits.merge_patch(dice, target)
        if dice.one_in(4):
            self.add("patchesStrategicMerge", *self.patch_text(patch).values())
            return
        entry = dice.optional(2, target=lambda: edits.selector(dice, target))
        if entry and dice.one_in(4):
            patch["metadata"]["name"] = dice.name()
            entry["options"] = {dice.choice(["allowNameChange", "allowKindChange"]): True}
        self.add("patches", {**entry, **self.patch_text(patch)})

    def add_json_patch(self) -> None:
        dice, target = self.dice, self.dice.choice(self.known)
        text = self.patch_text(dice.several(lambda: edits.operation(dice, target)))
        exact = {"kind": target["kind"], **edits.identity(target)}
        self.add("patchesJson6902" if dice.one_in(3) else "patches", {"target": exact, **text})

    def add_replacement(self) -> None:
        entry = edits.replacement(self.dice, self.known)
        self.add("replacements", {"path": self.file([entry])} if self.dice.one_in(5) else entry)

    def add_var(self) -> None:
        maps = [data for data in self.tree.values() if isinstance(data, dict)]
        name = f"VAR{sum(len(each.get('vars', [])) for each in maps)}"
        self.add("vars", edits.var(self.dice, name, self.dice.choice(self.known)))

    def add_label(self) -> None:
        flags = self.dice.optional(2, includeSelectors=lambda: True, includeTemplates=lambda: True)
        fields = self.dice.optional(6, fields=lambda: [{"path": "spec/tags", "create": True}])
        self.add("labels", {"pairs": self.dice.strings(), **flags, **fields})

    def image(self) -> Data:
        dice = self.dice
        changes = dice.optional(
            3,
            newName=lambda: dice.choice(IMAGES),
            newTag=lambda: dice.choice(["2", "v3"]),
            digest=lambda: "sha256:def",
            tagSuffix=lambda: "-rc",
        )
        return {"name": dice.choice([*IMAGES, ".*web", "nginx:1.2", "busy|nginx"]), **changes}

    def add_replicas(self) -> None:
        for old in self.dice.some([old for old in self.known if old["kind"] == "Deployment"], 1):
            count = self.dice.randint(0, 5)
            self.add("replicas", {"name": old["metadata"]["name"], "count": count})

    def add_plugin(self) -> None:
        dice = self.dice
        specs = [{"path": dice.choice(["metadata/name", "spec/owner"]), "create": dice.one_in(2)}]
        maps = [{"path": path, "create": True} for path in ("metadata/labels", "spec/tags")]
        subjects = dice.choice(["allServiceAccounts", "none", "defaultOnly"])
        field = dice.choice(["metadata/namespace", "spec/dir"])
        value = {"fieldPath": field, "filePathPosition": 1}
        moves = {"unsetOnly": dice.one_in(2), "setRoleBindingSubjects": subjects}
        settings: dict[str, Data] = {
            "PrefixSuffixTransformer": {"prefix": "x-", "suffix": "-z", "fieldSpecs": specs},
            "LabelTransformer": {"labels": dice.strings(), "fieldSpecs": maps},
            "NamespaceTransformer": moves,
            "ImageTagTransformer": {"imageTag": self.image()},
            "ValueAddTransformer": {"value": dice.name(), "targets": [value]},
            "HashTransformer": {},
        }
        kind = dice.choice(list(settings))
        metadata = {"name": f"p{len(self.tree)}", "namespace": dice.namespace()}
        config = {"apiVersion": "builtin", "kind": kind, "metadata": metadata, **settings[kind]}
        self.add("transformers", *self.patch_text(config).values())

    def add_features(self) -> None:
        dice = self.dice
        self.fields |= dice.optional(
            5,
            namespace=dice.namespace,
            namePrefix=lambda: dice.choice(["p-", "q-", "1"]),
            nameSuffix=lambda: dice.choice(["-s", "-t"]),
            commonLabels=dice.strings,
            commonAnnotations=dice.strings,
            images=lambda: dice.several(self.image),
            generatorOptions=self.generator_options,
        )
        if dice.one_in(8):
            tables = {key: CONFIGURATION[key] for key in dice.some(list(CONFIGURATION), 4)}
            self.add("configurations", self.file(tables))
        adders = [self.add_generator, self.add_generator, self.add_label, self.add_replicas]
        adders += [self.add_merge_patch, self.add_merge_patch, self.add_json_patch]
        adders += [self.add_replacement, self.add_var, self.add_plugin]
        for _ in range(dice.randint(0, 3) if self.known else 0):
            dice.choice(adders)()

    def add_base(self, depth: int) -> None:
        base = Layer(self.dice, self.tree, [])
        base.fill(depth - 1)
        if not self.dice.one_in(5):
            self.known += base.known
            self.add("resources", f"../{base.folder}")
            return
        for prefix in self.dice.some(["one-", "two-", "three-"], 3, 2):
            user = Layer(self.dice, self.tree, base.known)
            user.add("resources", f"../{base.folder}")
            user.add_features()
            user.fields["namePrefix"] = prefix
            self.add("resources", f"../{user.folder}")

    def add_component(self) -> None:
        component = Layer(self.dice, self.tree, self.known)
        component.fields["kind"] = "Component"
        component.add_resources()
        component.add_features()
        self.known = component.known
        self.add("components", f"../{component.folder}")

    def fill(self, depth: int) -> None:
        if depth:
            self.add_base(depth)
        self.add_resources()
        self.add_features()
        if self.dice.one_in(6):
            self.add_component()


def tree_for(seed: int) -> Tree:
    """Its root is the folder k0."""
    dice = Dice(seed)
    root = Layer(dice, {}, [])
    root.fill(dice.choice([0, 1, 1, 2]))
    order = {"orderFirst": ["Service", "Widget"], "orderLast": ["Namespace"]}
    legacy: Data = {"order": "legacy"}
    sorts = [{"order": "fifo"}, legacy, {**legacy, "legacySortOptions": order}]
    extras = ["originAnnotations", "transformerAnnotations", "managedByLabel"]
    root.fields |= dice.optional(
        8, sortOptions=lambda: dice.choice(sorts), buildMetadata=lambda: dice.some(extras)
    )
    return root.tree
