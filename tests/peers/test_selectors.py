"""Seeded random patterns and label selectors pick the same targets as in kustomize."""

import json
import os
import random

import support

ROUNDS = int(os.environ.get("KUSTC_ROUNDS", 150))
NAMES = ["a", "b", "A", "ab", "aa", "ba", "a-b", "a.b", "abab", "a1", "1", "é", "a b", "a{2}", "]"]
PATTERN_PIECES = r"""
    a a a b b A 1 - é . . .* .+ * + ? *? {2} {1,2} {,2} {2,} { } | | ^ $ ( ) (a) (a|b) (?:ab) (|a)
    (?i) (?i:a) (?-i) (?P<n>b) (?<n>a) (?=a) (?U) [ab] [^a] []a] [a-] [a-\d] [\d-a] [[:alpha:]]
    [[:^lower:]] [ ] \. \d \W \w \s \S \b \B \A \z \Z \1 \141 \x61 \x{e9} \pL \p{Lu} \PL \p{Latin}
    \p{ascii} \p{Any} \Q \E \Qa.\E
""".split()
SELECTOR_PIECES = "a|b|c|1|2|in|=|==|!=|!|,|,| |<|>| in (| notin (|)|a=1|b in (|a in (1,".split("|")
LABELS = [{}, {"a": "1"}, {"a": "2", "b": ""}, {"b": "a"}, {"in": "in", "a": "b"}]


def config_map(name, labels):
    metadata = {"name": name, "labels": labels}
    return json.dumps({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata})


class Selectors(support.TestCase):
    def compare(self, field, pieces, resources, least_share):
        generator = random.Random(1)
        root = self.tree({"maps.yaml": "\n---\n".join(resources)})
        patch = json.dumps([{"op": "add", "path": "/selected", "value": True}])
        statuses = []
        for _ in range(ROUNDS):
            text = "".join(generator.choices(pieces, k=generator.randint(1, 5)))
            patches = [{"target": {field: text}, "patch": patch}]
            kustomization = json.dumps({"resources": ["maps.yaml"], "patches": patches})
            support.write_tree(root, {"kustomization.yaml": kustomization})
            with self.subTest(text):
                statuses.append(self.agrees(root, "build").status)
        self.assert_successes(statuses, at_least=int(ROUNDS * least_share))

    def test_name_patterns(self):
        resources = [config_map(name, {"a": "1"}) for name in NAMES]
        self.compare("name", PATTERN_PIECES, resources, least_share=0.52)

    def test_label_selectors(self):
        resources = [config_map(f"map-{i}", labels) for i, labels in enumerate(LABELS)]
        self.compare("labelSelector", SELECTOR_PIECES, resources, least_share=0.09)
