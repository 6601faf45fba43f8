"""kustc check: where it takes resources and schemas from, and its notes."""

import json

import support

POD = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\n"
POD += "spec:\n  containers: [{name: app, image: app}]\n"
BAD_POD = POD + "  hostname: 1\n"


def widget(spec: str, version: str = "v1") -> str:
    return f"apiVersion: example.com/{version}\nkind: Widget\nmetadata: {{name: w}}\nspec: {spec}\n"


def schema(field: str) -> dict:
    spec = {"type": "object", "properties": {field: {"type": "integer"}}}
    return {"type": "object", "properties": {"spec": spec}}


def crd(field: str, version: str = "v1") -> str:
    served = {"name": version, "served": True, "storage": True}
    return json.dumps(
        {
            "apiVersion": "apiextensions.k8s.io/v1",
            "kind": "CustomResourceDefinition",
            "metadata": {"name": "widgets.example.com"},
            "spec": {
                "group": "example.com",
                "scope": "Namespaced",
                "names": {"kind": "Widget", "plural": "widgets"},
                "versions": [{**served, "schema": {"openAPIV3Schema": schema(field)}}],
            },
        }
    )


def roots(**contents: str) -> dict[str, str]:
    files = {f"{name}/all.yaml": text for name, text in contents.items()}
    return files | {f"{name}/kustomization.yaml": "resources: [all.yaml]\n" for name in contents}


class CheckCase(support.TestCase):
    def run_check(self, root, *args, stdin=""):
        return support.run(support.KUSTC, "check", *args, cwd=root, stdin=stdin)

    def report(self, root, *args, stdin=""):
        result = self.run_check(root, "--format=json", *args, stdin=stdin)
        report = json.loads(result.stdout)
        self.assertEqual(result.status, int(bool(report["findings"] or report.get("notes"))))
        return report

    def found(self, root, *args, key="findings", stdin=""):
        entries = self.report(root, *args, stdin=stdin)[key]
        return [(each["rule"], each.get("file"), each.get("line")) for each in entries]


class SharedCrdsTest(CheckCase):
    WRONG = [("wrong-type", "app/all.yaml", 4)]

    def commit(self, root):
        git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com"]
        for args in (["init"], ["add", "."], ["commit", "-m", "Start"]):
            self.assertEqual(support.run(*git, *args, cwd=root).status, 0)

    def test_a_crd_serves_other_roots_whichever_are_selected(self):
        root = self.tree(roots(app=widget("{size: big}"), infra=crd("size")))
        for selectors in ([], ["--leaves"], ["--exclude=infra"], ["--jobs=1"], ["--jobs=4"]):
            self.assertEqual(self.found(root, "-R", *selectors), self.WRONG)
        shards = [self.found(root, "-R", f"--shard={i}/7") for i in range(1, 8)]
        self.assertEqual(sum(shards, []), self.WRONG)
        self.assertEqual(self.found(root, "app", "infra"), self.WRONG)
        self.assertEqual(self.found(root, "app", "infra/all.yaml"), self.WRONG)
        self.assertEqual(self.report(root, "app")["summary"]["resourcesWithoutSchema"], 1)

    def test_a_root_that_has_not_changed_lends_its_crd(self):
        root = self.tree(roots(app=widget("{size: 1}"), infra=crd("size")))
        self.commit(root)
        support.write_tree(root, {"app/all.yaml": widget("{size: big}")})
        self.assertEqual(self.found(root, "-R", "--changed-since=HEAD"), self.WRONG)

    def test_the_crd_of_the_same_root_wins(self):
        root = self.tree(roots(a=crd("size"), app=widget("{size: 1}") + "---\n" + crd("count")))
        for args in (["-R"], ["app", "--schema=a/all.yaml"]):
            self.assertEqual(self.found(root, *args), [("unknown-field", "app/all.yaml", 4)])

    def test_any_of_several_crds_may_accept_a_resource(self):
        crds = {"a": crd("size"), "b": crd("count"), "c": crd("width", "v2")}
        for text, faults in (
            (widget("{size: 1}"), 0),
            (widget("{count: 1}"), 0),
            (widget("{size: 1, count: 1}"), 1),
            (widget("{width: 1}", "v2"), 0),
            (widget("{size: 1}", "v2"), 1),
        ):
            self.assertEqual(len(self.found(self.tree(roots(app=text, **crds)), "-R")), faults)

    def test_equal_resources_are_each_judged_by_their_own_crd(self):
        sized = widget("{size: 1}") + "---\n"
        files = roots(a=sized + crd("size"), b=sized + crd("count"), c=sized + crd("count"))
        self.assertEqual(
            self.found(self.tree(files), "-R", "-j1"),
            [("unknown-field", "b/all.yaml", 4), ("unknown-field", "c/all.yaml", 4)],
        )

    def test_an_excluded_root_fetches_nothing(self):
        remote = self.tree(roots(crds=crd("size")))
        self.commit(remote)
        infra = {"infra/kustomization.yaml": f"resources: ['file://{remote}//crds']\n"}
        root = self.tree(roots(app=widget("{size: big}")) | infra)
        self.assertEqual(self.found(root, "-R"), self.WRONG)
        self.assertEqual(self.found(root, "-R", "--exclude=infra"), [])

    def test_an_excluded_root_reports_nothing_and_runs_nothing(self):
        files = roots(app=widget("{}"), broken="a: [") | {
            "other/kustomization.yaml": "generators: [run.yaml]\n",
            "other/run.yaml": "apiVersion: example.com/v1\nkind: Run\nmetadata:\n  name: run\n"
            "  annotations: {config.kubernetes.io/function: 'exec: {path: ./run}'}\n",
            "other/run": support.Executable("#!/bin/sh\ntouch ran\n"),
        }
        root = self.tree(files)
        flags = ["-R", "--enable-alpha-plugins", "--enable-exec", "--exclude=broken"]
        self.assertEqual(self.found(root, *flags, "--exclude=other"), [])
        self.assertFalse((root / "other/ran").exists())
        self.run_check(root, *flags)
        self.assertTrue((root / "other/ran").exists())


class SchemaFlagTest(CheckCase):
    APP = roots(app=widget("{size: big}"))
    WRONG = [("wrong-type", "app/all.yaml", 4)]

    def test_a_folder_may_hold_other_files(self):
        others = {"crds/README.md": "Hello\n", "crds/pod.yaml": POD, "crds/.hidden": ""}
        root = self.tree(self.APP | others | {"crds/widget.json": crd("size")})
        self.assertEqual(self.found(root, "app", "--schema=crds"), self.WRONG)
        summary = self.report(root, "app", "--schema=crds")["summary"]
        self.assertEqual(summary["filesPassedOver"], ["crds/README.md", "crds/pod.yaml"])
        self.assertIn("passed over 2 files", self.run_check(root, "app", "--schema=crds").stderr)

    def test_a_path_without_a_schema_is_an_error(self):
        root = self.tree(self.APP)
        for path, message in (
            ("app/all.yaml", "not a schema"),
            ("app", "holds no schema"),
            ("gone", "does not exist"),
        ):
            self.assertIn(message, self.fails(root, "check", "app", "--schema", path))

    def test_only_the_needed_files_of_a_catalogue_are_read(self):
        catalogue = {
            "first/example.com/widget_v1.json": "{",
            "second/example.com/widget_v1.json": json.dumps(schema("size")),
            "second/example.com/gadget_v1.json": "{",
        }
        args = ["app", "--schema=first", "--schema=second"]
        root = self.tree(self.APP | catalogue)
        self.assertEqual(self.found(root, *args), self.WRONG)
        passed_over = self.report(root, *args)["summary"]["filesPassedOver"]
        self.assertEqual(passed_over, ["first/example.com/widget_v1.json"])

    def test_a_kind_cannot_lead_out_of_a_catalogue(self):
        outside = widget("{size: big}").replace("example.com", "..")
        files = {"catalogue/example.com/": "", "widget_v1.json": json.dumps(schema("size"))}
        report = self.report(self.tree(roots(app=outside) | files), "app", "--schema=catalogue")
        self.assertNotIn("wrong-type", [each["rule"] for each in report["findings"]])

    def test_no_merge_changes(self):
        merging = json.loads(crd("size"))
        merging["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"] = {
            "type": "array",
            "x-kubernetes-list-type": "map",
            "x-kubernetes-list-map-keys": ["name"],
            "items": {"type": "object", "required": ["size"], "additionalProperties": True},
        }
        files = roots(app=widget("[{name: a, size: 1}]")) | {
            "app/kustomization.yaml": "resources: [all.yaml]\npatches: [path: patch.yaml]\n",
            "app/patch.yaml": widget("[{name: a}]"),
            "crd.json": json.dumps(merging),
        }
        root = self.tree(files)
        self.assertEqual(self.found(root, "app", "--openapi=crd.json"), [])
        found = self.found(root, "app", "--schema=crd.json")
        self.assertIn(("missing-field", "app/patch.yaml", 4), found)


class ArgumentsTest(CheckCase):
    def test_folders_and_files_are_checked_despite_those_that_fail(self):
        root = self.tree(roots(a=BAD_POD, b=BAD_POD) | {"c.yaml": BAD_POD, "d.yaml": "a: b\n"})
        args = ["a", "gone", "b/kustomization.yaml", "d.yaml", "c.yaml"]
        files = [file for rule, file, _ in self.found(root, *args) if rule == "wrong-type"]
        self.assertEqual(files, ["a/all.yaml", "b/all.yaml", "c.yaml"])
        self.assertEqual(self.report(root, *args)["summary"]["failedRoots"], ["gone", "d.yaml"])

    def test_files_are_one_set_unless_they_are_alternatives(self):
        settings = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\ndata: {%s: x}\n"
        variable = "env: [{name: A, valueFrom: {configMapKeyRef: {name: settings, key: b}}}]"
        user = POD.replace("image: app", "image: app, " + variable)
        files = {"a.yaml": settings % "a", "b.yaml": settings % "b" + "---\n" + user}
        root = self.tree(files | {"pod.yaml": user})
        self.assertEqual(
            self.found(root, "a.yaml", "pod.yaml"), [("dangling-reference", "pod.yaml", 6)]
        )
        self.assertEqual(self.found(root, "a.yaml", "b.yaml"), [])

    def test_the_output_of_helm_names_its_templates(self):
        hook = POD.replace("name: web", "generateName: hook-")
        texts = {"hook": hook, "twice": POD, "web": BAD_POD, "off": ""}
        stream = "".join(f"---\n# Source: shop/{name}.yaml\n{text}" for name, text in texts.items())
        (finding,) = self.report(self.tree(), "-", stdin=stream)["findings"]
        self.assertEqual((finding["file"], finding["line"]), ("<stdin>", 25))
        self.assertTrue(finding["note"]["message"].endswith("rendered from shop/web.yaml"))

    def test_a_file_is_read_as_kubectl_reads_it(self):
        right = POD.replace("  name: web", "  name: web\n  labels: {80: a, day: 2024-01-31}")
        right += "  hostNetwork: yes\n  hostname: 'on'\n"
        self.assertEqual(self.found(self.tree(), "-", stdin=right), [])
        wrong = POD + "  hostname: on\n"
        self.assertEqual(self.found(self.tree(), "-", stdin=wrong), [("wrong-type", "<stdin>", 7)])

    def test_no_input_is_not_an_all_clear(self):
        self.assertIn("standard input is empty", self.fails(self.tree(), "check", "-"))
        self.assertEqual(self.found(self.tree(), "-", stdin="\n"), [])


class NotesTest(CheckCase):
    STRAY = roots(app=POD) | {"app/stray.yaml": "# A comment\n" + POD}

    def notes(self, files, *args):
        return self.found(self.tree(files), "--strict", *args, key="notes")

    def test_a_note_is_only_counted_without_strict(self):
        root = self.tree(self.STRAY)
        report = self.report(root, "app")
        self.assertEqual((report["findings"], report["summary"]["notes"]), ([], 1))
        self.assertIn("1 note, which --strict shows", self.run_check(root, "app").stderr)
        for form, shown in (
            ("text", "app/stray.yaml:2:1: note: "),
            ("json", '"severity": "note"'),
            ("github", "::notice file=app/stray.yaml,line=2"),
            ("sarif", '"level": "note"'),
        ):
            for flags in ([], ["--strict"], ["--strict", "--ignore=unlisted-file"]):
                result = self.run_check(root, "app", "--format", form, *flags)
                fails = flags == ["--strict"]
                self.assertEqual(shown in result.stdout + result.stderr, fails)
                self.assertEqual(result.status, int(fails))

    def test_only_a_manifest_of_this_kustomization_can_be_unlisted(self):
        files = roots(app=POD) | {
            "app/more/pod.json": json.dumps(json.loads(crd("size")), indent=2),
            "app/values.yaml": "apiVersion: v1\nreplicas: 2\n",
            "app/template.yaml": "apiVersion: {{ .v }}\n{{ end }}\n",
            "app/.hidden/pod.yaml": POD,
            "app/charts/shop/Chart.yaml": "name: shop\n",
            "app/charts/shop/templates/pod.yaml": POD,
            "app/inner/kustomization.yaml": "resources: []\n",
            "app/inner/pod.yaml": POD,
            "elsewhere/pod.yaml": POD,
        }
        self.assertEqual(self.notes(files, "app"), [("unlisted-file", "app/more/pod.json", 1)])
        self.assertEqual(self.notes(files, "-R", "--exclude=app/*"), [])

    def test_a_file_that_any_root_reads_is_listed(self):
        files = self.STRAY | {"kustomization.yaml": "resources: [app/stray.yaml]\n"}
        for selectors in ([], ["--exclude=."]):
            self.assertEqual(self.notes(files, "-R", *selectors), [])

    def test_a_root_that_fails_might_have_read_the_file(self):
        fails = "resources: [gone]\npatches: [path: app/stray.yaml]\n"
        files = self.STRAY | {"kustomization.yaml": fails}
        self.assertEqual(self.notes(files, "-R", "-j1"), [])

    def test_an_empty_file(self):
        files = roots(app="# Nothing yet\n---\n")
        self.assertEqual(self.notes(files, "app"), [("empty-file", "app/kustomization.yaml", 1)])
        self.assertEqual(self.notes(files, "app/all.yaml"), [("empty-file", "app/all.yaml", 1)])
        self.assertEqual(self.succeeds(self.tree(files), "build", "--strict", "app").stderr, "")
