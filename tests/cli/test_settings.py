""".kustc.yaml: what each key does, where the file applies, and what it cannot do."""

import json

import support
from deployed import flux, git_source, manifest, settings, variables_from
from repos import RepositoryCase, config_map, kustomization, simple_root
from servers import commit
from support import Executable, Symlink

FILE = ".kustc.yaml"
FORMAT_1 = (support.REPOSITORY / "testdata/settings/format-1.yaml").read_text()
MISTYPED = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: map}\ndat: {}\n"
LIFTED = "load-restrictor: LoadRestrictionsNone\n"


def crd(kind, **properties):
    fields = {"spec": {"type": "object", "properties": properties}}
    schema = {"type": "object", "properties": fields}
    version = {"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": schema}}
    names = {"kind": kind, "plural": f"{kind.lower()}s"}
    spec = {"group": "example.com", "scope": "Namespaced", "names": names, "versions": [version]}
    name = f"{kind.lower()}s.example.com"
    return manifest("apiextensions.k8s.io/v1", "CustomResourceDefinition", name, spec=spec)


def custom(kind, **spec):
    return manifest("example.com/v1", kind, "one", spec=spec)


KEYED = {
    "type": "array",
    "x-kubernetes-list-type": "map",
    "x-kubernetes-list-map-keys": ["name"],
    "items": {"type": "object", "properties": {"name": {"type": "string"}}},
}

# Something for each key of FORMAT_1 to act on.
EVERYTHING = {
    FILE: FORMAT_1,
    "vendor/kustomization.yaml": kustomization("missing.yaml"),
    "apps/scratch/kustomization.yaml": kustomization("missing.yaml"),
    "schemas/merge.yaml": crd("Belt", items=KEYED),
    "schemas/validate/gear.yaml": crd("Gear", teeth={"type": "integer"}),
    "apps/belt/kustomization.yaml": kustomization(
        "../../shared/belt.yaml", patches=[{"patch": custom("Belt", items=[{"name": "added"}])}]
    ),
    "shared/belt.yaml": custom("Belt", items=[{"name": "kept"}]),
    **simple_root("apps/gear", custom("Gear", teeth="many")),
    **simple_root("legacy", MISTYPED),
    "third-party/shop/map.yaml": settings("shop", host="shop.${DOMAIN}", tag="v${RELEASE}"),
    "clusters/prod/shop.yaml": git_source("other", "https://example.com/other")
    + flux("shop", "./shop", "GitRepository/other", postBuild=variables_from("ConfigMap/absent")),
}


class SettingsCase(RepositoryCase):
    def output(self, *args, cwd="."):
        return self.succeeds(self.root / cwd, *args).stdout

    def findings(self, *args, cwd="."):
        command = support.KUSTC, "check", "--format", "json", *args
        found = json.loads(support.run(*command, cwd=self.root / cwd).stdout)["findings"]
        return [(each["rule"], each.get("file")) for each in found]

    def plain_tree(self, files):
        """A `.git` is all that marks the top, so most tests can do without running git."""
        self.root = self.tree({".git/": "", **files})


class Format1(SettingsCase):
    def setUp(self):
        self.plain_tree(EVERYTHING)

    def test_excludes_start_at_the_top(self):
        self.assertEqual(self.roots(), ["apps/belt", "apps/gear", "legacy"])
        self.assertEqual(self.output("roots", cwd="apps"), "belt\ngear\n")
        self.assertEqual(self.output("roots", "../apps", "--exclude=gear", cwd="legacy"), "belt\n")
        self.assertEqual(self.roots("vendor"), ["."])
        self.assertIn("vendor", self.roots("--no-settings"))

    def test_schemas_merge_and_the_restriction_is_lifted(self):
        self.assertIn("- name: added\n  - name: kept", self.output("build", "-R", cwd="apps/belt"))

    def test_schemas_validate_and_rules_are_ignored_by_path(self):
        self.assertEqual(self.findings("-R"), [("wrong-type", "apps/gear/map.yaml")])
        self.assertEqual(self.findings("gear", cwd="apps"), [("wrong-type", "gear/map.yaml")])
        self.assertIn("\n1 silenced by", self.succeeds(self.root / "legacy", "check").stderr)
        self.assertEqual(self.findings(self.root / "legacy/map.yaml", cwd=".."), [])
        self.write(simple_root("legacy2", MISTYPED))
        self.assertEqual(self.findings("legacy2"), [("unknown-field", "legacy2/map.yaml")])

    def test_the_version_of_kubernetes(self):
        self.write({"job.yaml": manifest("batch/v1beta1", "CronJob", "job")})
        removed = ("removed-api", "job.yaml")
        self.assertNotIn(removed, self.findings("job.yaml"))
        self.assertIn(removed, self.findings("job.yaml", "--openapi-version", "v1.34.3"))

    def test_sources_and_variables(self):
        self.assertIn("host: shop.example.com\n  tag: v1.10\n", self.output("build", "--deployed"))
        name = "clusters/prod/flux-system/shop"
        self.assertIn(f"{FILE}\n", self.output("deps", "--deployed", name))
        explained = self.output("explain", "--deployed", name, "ConfigMap/shop", "data.host")
        self.assertIn("shop.example.com", explained)

    def test_a_flag_replaces_one_entry_of_a_map(self):
        (self.root / "third-party").rename(self.root / "moved")
        self.assertIn(f"{FILE}:8:36: error", self.fails(self.root, "build", "--deployed"))
        flags = "--var=DOMAIN=example.org", "--local-sources=GitRepository/flux-system/other=moved"
        built = self.output("build", "--deployed", *flags)
        self.assertIn("host: shop.example.org\n  tag: v1.10\n", built)

    def test_a_flag_restores_the_restriction(self):
        flag = "--load-restrictor=LoadRestrictionsRootOnly"
        self.assertIn("is outside", self.fails(self.root, "build", "-R", "apps/belt", flag))

    def test_the_schema_of_a_flag_wins(self):
        self.write({"mine.yaml": crd("Gear", teeth={"type": "string"})})
        self.assertEqual(self.findings("apps/gear", "--schema", "mine.yaml"), [])

    def test_a_single_build_does_not_read_it(self):
        self.assertIn("is outside", self.fails(self.root, "build", "apps/belt"))
        self.write({FILE: "[broken"})
        for command in "build", "deps":
            self.succeeds(self.root, command, "legacy")


class Finding(SettingsCase):
    def test_without_git_the_nearest_file_above_applies(self):
        files = {f"top/{FILE}": "exclude: [apps/a]", FILE: "[broken"}
        self.root = self.tree({**files, **simple_root("top/apps/a"), **simple_root("top/apps/b")})
        self.assertEqual(self.output("roots", cwd="top/apps"), "b\n")

    def test_in_git_only_the_top_counts(self):
        files = {FILE: "[broken", "top/.git/": "", f"top/a/{FILE}": "[broken"}
        self.root = self.tree({**files, **simple_root("top/a")})
        self.assertEqual(self.roots("top/a"), ["."])

    def test_a_stream_goes_by_the_working_directory(self):
        self.plain_tree({FILE: "ignore: [unknown-field]"})
        for name in "-", "/dev/stdin":
            result = support.run(support.KUSTC, "check", name, cwd=self.root, stdin=MISTYPED)
            self.assertIn("\n1 silenced by", result.stderr)

    def test_two_files_are_refused(self):
        self.root = self.tree({f"a/{FILE}": "", f"b/{FILE}": ""})
        self.assertIn("would apply", self.fails(self.root, "check", "a", "b"))

    def test_a_misnamed_file_is_refused(self):
        self.plain_tree({".kustc.yml": ""})
        self.assertIn(f"rename it to {FILE}", self.fails(self.root, "roots"))

    def test_files_as_windows_saves_them(self):
        for encoding in "utf-8-sig", "utf-16":
            self.plain_tree({FILE: "exclude:\r\n- a\r\n".encode(encoding), **simple_root("a")})
            self.assertEqual(self.roots(), [])

    def test_the_catalogue_of_a_flag_wins(self):
        def entry(kind):
            return json.dumps({"type": "object", "properties": {"spec": {"type": kind}}})

        gear = "example.com/gear_v1.json"
        files = {f"theirs/{gear}": entry("string"), f"mine/{gear}": entry("object")}
        self.plain_tree({FILE: "schema: [theirs]", "gear.yaml": custom("Gear"), **files})
        self.assertEqual(self.findings("gear.yaml"), [("wrong-type", "gear.yaml")])
        self.assertEqual(self.findings("gear.yaml", "--schema", "mine"), [])


class Refused(SettingsCase):
    def test_mistakes_have_a_line_and_a_hint(self):
        self.plain_tree(simple_root("a"))
        for text, message, hint in (
            ("excludes: [a]", "unknown field `excludes`", "did you mean `exclude`?"),
            ("colour: red", "unknown field `colour`", "are lists"),
            ("enable-helm: true", "unknown field", "cannot enable a program"),
            ("exclude: a", "must be a list", "starts with `- `"),
            ("var: [A=b]", "must be a map", "without dashes"),
            ("var: {ON: b}", "as a boolean", "quote it"),
            ("ignore: [unknown-feild]", "there is no rule", "did you mean `unknown-field`?"),
            ("ignore: [{paths: [a]}]", "names no rule", "add `rules"),
            ("ignore: [{rules: [wrong-type], paths: []}]", "has no path", "leave out `paths`"),
            ("load-restrictor: none", "no load restrictor", "LoadRestrictionsNone"),
            ("{new-key: 1, version: 2}", "only version 1", "a later kustc"),
            ("openapi: [https://example.com/a.json]", "cannot name a URL", "pass the flag"),
            ("exclude: [/a]", "leads outside", "no first slash"),
            ("local-sources: {a: b/../..}", "leads outside", "from the top"),
            ("schema: [b]", "`b` does not exist", ""),
            ("openapi-version: v1.0.0", "v1.0.0", ""),
            ("ignore: [build-error]", "cannot be ignored", ""),
            ("{exclude: [a], exclude: [b]}", "exclude", ""),
        ):
            with self.subTest(text):
                self.write({FILE: f"# settings\n{text}\n"})
                error = self.fails(self.root, "check", "a")
                self.assertRegex(error, rf"^{FILE}:2:\d+: error: ")
                self.assertIn(message, error.splitlines()[0])
                self.assertIn(hint, error)

    def test_no_link_leads_outside(self):
        outside = self.tree({"gear.yaml": crd("Gear"), "settings.yaml": "password: hunter2"})
        gear = Symlink(str(outside / "gear.yaml"))
        for files, command in (
            ({FILE: Symlink(str(outside / "settings.yaml"))}, "roots"),
            ({FILE: "openapi: [link]", "link": gear}, "roots"),
            ({FILE: "openapi: [link]", "link": Symlink("..")}, "roots"),
            ({FILE: "openapi: [crds]", "crds/gear.yaml": gear}, "roots"),
            ({FILE: "schema: [crds]", "crds/example.com/gear_v1.json": gear}, "check"),
            ({FILE: "local-sources: {a: link}", "link": Symlink(str(outside))}, "roots --deployed"),
            ({FILE: "local-sources: {a: link}", "link": Symlink("..")}, "roots --deployed"),
            (
                {FILE: LIFTED, "a/kustomization.yaml": kustomization("../link"), "link": gear},
                "build -R",
            ),
            (
                {FILE: LIFTED, "a/kustomization.yaml": kustomization(gear.target)},
                "build -R",
            ),
        ):
            with self.subTest(files):
                self.plain_tree(files)
                error = self.fails(self.root, *command.split())
                self.assertIn("leads outside the repository", error)
                self.assertNotIn("hunter2", error)


class Changes(SettingsCase):
    def test_a_change_to_the_settings_selects_every_root(self):
        self.repository({**simple_root("a"), **simple_root("b")})
        self.assertEqual(self.roots("--changed-since", "HEAD"), [])
        self.write({FILE: "var: {A: b}"})
        self.assertEqual(self.roots("--changed-since", "HEAD", "a"), ["."])
        commit(self.root, {})
        self.assertEqual(self.roots("--changed-since", "HEAD"), [])
        (self.root / FILE).unlink()
        self.assertEqual(self.roots("--changed-since", "HEAD"), ["a", "b"])

    def test_variables_and_schemas(self):
        self.repository(EVERYTHING)
        self.assertEqual(self.findings("-R", "--changed-since", "HEAD"), [])
        self.assertEqual(self.roots("--deployed", "--changed-since", "HEAD"), [])
        self.write({"schemas/validate/gear.yaml": crd("Gear", teeth={"type": "boolean"})})
        self.assertEqual(len(self.findings("-R", "--changed-since", "HEAD")), 1)
        self.write({FILE: FORMAT_1.replace("example.com", "example.org")})
        changed = self.roots("--deployed", "--changed-since", "HEAD")
        self.assertIn("clusters/prod/flux-system/shop", changed)
        self.assertEqual(self.kustc("diff", "--deployed", "HEAD").status, 0)

    def test_diff_lifts_the_restriction_on_both_sides(self):
        function = "config.kubernetes.io/function"
        metadata = {"name": "cat", "annotations": {function: "exec: {path: ./cat.sh}"}}
        plugin = json.dumps({"apiVersion": "example.com/v1", "kind": "Cat", "metadata": metadata})
        files = {
            "plain/kustomization.yaml": kustomization("../map.yaml"),
            "plugin/kustomization.yaml": kustomization("../map.yaml", transformers=[plugin]),
            "plugin/cat.sh": Executable("#!/bin/sh\ncat ../map.yaml >/dev/null && cat\n"),
            "map.yaml": config_map("map", key="old"),
        }
        self.repository(files)
        self.write({FILE: LIFTED, "map.yaml": config_map("map", key="new")})
        result = self.kustc("diff", "HEAD", "--enable-alpha-plugins", "--enable-exec")
        self.assertEqual(result.stdout.count("(changed, +1 -1)"), 2, result)
