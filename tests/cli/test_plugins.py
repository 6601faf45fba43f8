"""Helm, exec plugins and functions: what may run, and what happens when it goes wrong."""

import programs
import servers
import support
from programs import CONFIG, EXEC, HELM, PLUGIN, PLUGINS, function, prints, recorder, shell

NEEDS_HASH = "internal.config.kubernetes.io/needsHashSuffix"
MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\n"
LOCAL = function("exec: {path: ./tool}")


class Runs(support.TestCase):
    """Keeps `root` for the last tree, and checks that no temporary file is left."""

    def build(self, files, *args, status=0):
        self.root, temporary = self.tree(files), self.tree()
        env = {**programs.plugin_env(self.root), "TMPDIR": str(temporary)}
        env |= {"HOME": str(temporary), "XDG_CONFIG_HOME": ""}
        result = support.run(support.KUSTC, *args, cwd=self.root, env=env)
        self.assertEqual(result.status, status, result.stderr)
        self.assertEqual(list(temporary.iterdir()), [])
        return result

    def assert_refused(self, files, args, *mentions, runs=0):
        result = self.build(files, *args, status=1)
        self.assertEqual(result.stdout, "")
        for mention in mentions:
            self.assertIn(mention, result.stderr)
        self.assertEqual(len(programs.take_runs(self.root)), runs)


def transforming(config, program, resources=MAP):
    """The program stands as the exec plugin, as ./tool and as docker."""
    return {
        "kustomization.yaml": "resources: [map.yaml]\ntransformers: [tool.yaml]\n",
        "map.yaml": resources,
        "tool.yaml": config,
        **{path: program for path in (PLUGIN, "tool", "bin/docker")},
    }


def with_chart(settings="", helm=programs.fake_helm(), name="web"):
    return {
        "kustomization.yaml": f"helmCharts:\n- name: {name}\n  {settings}\n",
        "bin/helm": helm,
        **programs.chart("charts/web"),
    }


class Plugins(Runs):
    def test_nothing_runs_without_the_flag(self):
        for config in (CONFIG, LOCAL, function("container: {image: tool}")):
            args = ("build", ".", "--enable-exec", "--enable-helm")
            files = transforming(config, recorder())
            self.assert_refused(files, args, "tool.yaml:1", "--enable-alpha-plugins")

    def test_an_exec_function_needs_its_own_flag(self):
        result = self.build(transforming(LOCAL, recorder()), *PLUGINS)
        self.assertIn("--enable-exec", result.stderr)
        self.assertEqual((result.stdout, programs.take_runs(self.root)), (MAP, []))

    def test_functions_that_are_refused(self):
        for spec, mention in (
            ("container: {image: tool, network: true}", "--network"),
            ("container: {image: --help}", "cannot start with a dash"),
            ("container: {image: tool, mounts: [{src: /data}]}", "relative path"),
            ("container: {image: tool, mounts: [{src: a/../../b}]}", "relative path"),
            ("container: {image: tool, mounts: [{src: a, dst: '/a,src=/b'}]}", "comma"),
            ("starlark: {path: tool.star}", "not supported"),
            ("exec: {pth: ./tool}", "pth"),
            ("exec: {path: ./absent}", "./absent"),
        ):
            files = transforming(function(spec), recorder())
            self.assert_refused(files, EXEC, "tool.yaml:", mention)

    def test_exec_plugins_that_are_refused(self):
        go_plugin = {"plugins/example.com/v1/go/Go.so": ""}
        for changes, mention in (
            ({"tool.yaml": CONFIG.replace("Tool", "Other")}, "v1/other/Other"),
            ({"tool.yaml": CONFIG.replace("Tool", "Go"), **go_plugin}, "Go plugins"),
            ({"tool.yaml": CONFIG.replace("Tool", "../../tool")}, "out of the plugin home"),
            ({"tool.yaml": CONFIG + 'argsOneLiner: a "b'}, "never closed"),
            ({"tool.yaml": CONFIG + "argsFromFile: absent"}, "absent"),
            ({PLUGIN: "#!/bin/sh\n"}, "chmod +x"),
        ):
            self.assert_refused({**transforming(CONFIG, recorder()), **changes}, PLUGINS, mention)

    def test_no_plugin_home(self):
        files = transforming(CONFIG, recorder())
        del files[PLUGIN]
        self.assert_refused(files, PLUGINS, "KUSTOMIZE_PLUGIN_HOME")

    def test_arguments_are_not_expanded(self):
        self.build(transforming(CONFIG + "argsOneLiner: $HOME; * `a`", recorder()), *PLUGINS)
        self.assertEqual(programs.take_runs(self.root)[0]["args"][1:], ["$HOME;", "*", "`a`"])

    def test_a_failure_shows_stderr_and_the_status(self):
        for config in (CONFIG, LOCAL, function("container: {image: tool}")):
            files = transforming(config, shell("cat; echo out of luck >&2; exit 7"))
            self.assert_refused(files, EXEC, "tool.yaml:1", "out of luck", "status 7")
            self.assert_refused(transforming(config, shell("kill -9 $$")), EXEC, "signal")

    def test_a_failed_function_shows_its_results(self):
        reply = "{kind: ResourceList, items: [], results: [{severity: error, message: too big}]}"
        files = transforming(LOCAL, shell(f"echo '{reply}'; exit 1"))
        self.assert_refused(files, EXEC, "error: too big")

    def test_bad_output_names_the_program_and_its_configuration(self):
        for config in (CONFIG, LOCAL):
            for reply in ("a: [\n", "words\n", "kind: A\n", f"{MAP}---\n{MAP}"):
                files = transforming(config, prints(reply))
                self.assert_refused(files, EXEC, "output of", "tool.yaml:1")

    def test_a_name_hash_is_refused_rather_than_guessed(self):
        asks = "  annotations: {kustomize.config.k8s.io/needs-hash: 'true'}\n"
        sealed = f"{MAP.replace('ConfigMap', 'Sealed')}{asks}spec: {{replicas: 1}}\n"
        for config in (CONFIG, LOCAL):
            for output, more in (
                (sealed + "status: !!map {}\n", ""),
                (sealed + "# a comment\n", "") if config == LOCAL else (sealed + "<<: {}\n", ""),
                (sealed.replace(asks, ""), f"commonAnnotations: {{{NEEDS_HASH}: enabled}}"),
            ):
                files = transforming(config, prints(output))
                files["kustomization.yaml"] = f"generators: [tool.yaml]\n{more}"
                with self.subTest(more):
                    self.assert_refused(files, EXEC, "name hash for Sealed settings")

    def test_large_input_and_output(self):
        data = "data:\n" + "".join(f"  k{i}: {'x' * 1000}\n" for i in range(2000))
        large = MAP.replace("kind:", f"{data}kind:")
        chatty = "head -c 300000 /dev/zero >&2; "
        for config in (CONFIG, LOCAL):
            result = self.build(transforming(config, shell(chatty + "cat"), large), *EXEC)
            self.assertTrue(result.stdout == large)
            deaf = transforming(config, prints(MAP), large)
            self.assertEqual(self.build(deaf, *EXEC).stdout, MAP)


class Helm(Runs):
    def test_nothing_runs_without_the_flag(self):
        self.assert_refused(with_chart(), ("build", "."), "kustomization.yaml:2", "--enable-helm")

    def test_either_flag_and_both_versions_do(self):
        for args, version in ((HELM, "v3.19.0+g0"), (PLUGINS, "v4.2.0")):
            self.build(with_chart(helm=programs.fake_helm(version)), *args)
            verbs = [run["args"][0] for run in programs.take_runs(self.root)]
            self.assertEqual(verbs, ["version", "template"])

    def test_other_versions_are_refused(self):
        for version in ("Client: v2.17.0", "v13.4.0", "unknown"):
            files = with_chart(helm=programs.fake_helm(version))
            self.assert_refused(files, HELM, "helm 3 or 4", version, runs=1)

    def test_no_setting_becomes_an_option(self):
        names = "version repo releaseName namespace nameTemplate kubeVersion".split()
        for settings in (*(f"{name}: --debug" for name in names), "apiVersions: [a, -h]"):
            self.assert_refused(with_chart(settings), HELM, "kustomization.yaml:3", "dash")
        self.assert_refused(with_chart(name="--debug"), HELM, "kustomization.yaml:2", "dash")
        files = {**with_chart("additionalValuesFiles: ['a,b']"), "a,b": ""}
        self.assert_refused(files, HELM, "comma")

    def test_bad_settings(self):
        self.assert_refused(with_chart(name="''"), HELM, "no `name`")
        self.assert_refused(with_chart("valuesMerge: both"), HELM, "`override`")
        self.assert_refused(with_chart(name="shop"), HELM, "charts/shop", "`repo`", runs=1)
        self.assert_refused(with_chart(), (*HELM, "--helm-command=./none"), "--helm-command")
        files = {**with_chart("valuesInline: {a: 1}"), "charts/web/values.yaml": "- a"}
        self.assert_refused(files, HELM, "values.yaml:1", "a map", runs=1)

    def test_values_stay_within_the_root(self):
        for settings, runs in (("valuesFile: ../v", 1), ("additionalValuesFiles: [../v]", 0)):
            files = {f"app/{name}": content for name, content in with_chart(settings).items()}
            files |= {"v": "a: 1", "bin/helm": programs.fake_helm()}
            args = ("build", "app", "--enable-helm")
            self.assert_refused(files, args, "--load-restrictor", runs=runs)

    def test_an_empty_values_file_is_merged_with_a_warning(self):
        files = {**with_chart("valuesInline: {a: 1}"), "charts/web/values.yaml": "# none\n"}
        self.assertIn("kustomize refuses", self.build(files, *HELM).stderr)
        self.assertEqual(programs.take_runs(self.root)[-1]["files"], ["a: 1\n"])

    def test_a_lost_alias_is_reported(self):
        files = {**with_chart("valuesInline: {b: 2}"), "charts/web/values.yaml": "a: &a 1\nb: *a"}
        self.assertIn("values.yaml:2", self.build(files, *HELM).stderr)

    def test_a_failure_shows_stderr_and_the_status(self):
        script = '[ "$1" = version ] && exec echo v3.1\necho half done; echo no luck >&2; exit 5'
        files = with_chart(helm=shell(script))
        self.assert_refused(files, HELM, "helm template", "no luck", "status 5")
        self.assert_refused(files, (*HELM, "--helm-debug"), "no luck", "half done")
        files = with_chart("repo: https://charts.invalid", shell(script), "shop")
        self.assert_refused(files, HELM, "helm pull", "no luck")


class InRepositories(support.TestCase):
    """The stand-in for helm renders the chart's file `page`, and then each values file."""

    helm = shell(
        """case $1 in
        version) echo v3.1 ;;
        pull) echo pull >>"$RECORD"; mkdir -p "$4"; mkdir "$4/shop" || exit; sleep 0.2
            echo 'a: pulled' >"$4/shop/values.yaml"; cp charts/web/page "$4/shop" ;;
        template) cat "$3/page" "$5" $7 ;;
        esac"""
    )

    def repository(self, files):
        root = self.tree()
        servers.commit(root, {**with_chart(helm=self.helm), "charts/web/page": MAP, **files})
        return root

    def run_in(self, root, *args):
        env = {**servers.ISOLATED, **programs.plugin_env(root)}
        return support.run(support.KUSTC, *args, cwd=root, env=env)

    def test_deps_lists_what_the_programs_read(self):
        kustomization = "helmCharts: [{name: web}]\ntransformers: [tool.yaml]"
        files = {"kustomization.yaml": kustomization, "tool.yaml": LOCAL, "tool": shell("cat")}
        result = self.run_in(self.repository(files), "deps", *EXEC[1:])
        for path in ("tool", "charts/web/values.yaml", "charts/web/templates/map.yaml"):
            self.assertIn(path, result.stdout.splitlines(), result.stderr)

    def test_diff_renders_the_chart_as_the_revision_has_it(self):
        kustomization = "helmCharts: [{name: web, additionalValuesFiles: [more.yaml]}]"
        root = self.repository({"kustomization.yaml": kustomization, "more.yaml": "more: old\n"})
        support.write_tree(root, {"charts/web/page": MAP + "page: new\n", "more.yaml": "more: new"})
        result = self.run_in(root, "diff", "HEAD", "--enable-helm")
        for line in ("+page: new", "-more: old", "+more: new"):
            self.assertIn(line, result.stdout, result.stderr)

    def test_diff_pulls_a_chart_that_the_revision_lacks(self):
        kustomization = "helmCharts: [{name: shop, repo: 'https://charts.invalid'%s}]"
        root = self.repository({"kustomization.yaml": kustomization % ""})
        support.write_tree(root, {"kustomization.yaml": kustomization % ", valuesInline: {a: b}"})
        result = self.run_in(root, "diff", "HEAD", "--enable-helm")
        self.assertIn("-a: pulled", result.stdout, result.stderr)

    def test_diff_runs_a_function_as_the_revision_has_it(self):
        root = self.repository(transforming(LOCAL, shell("sed s/settings/before/")))
        support.write_tree(root, {"tool": shell("sed s/settings/after/")})
        result = self.run_in(root, "diff", "HEAD", *EXEC[1:])
        for line in ("-  name: before", "+  name: after"):
            self.assertIn(line, result.stdout, result.stderr)

    def test_roots_that_share_a_base_pull_its_chart_once(self):
        base = "helmCharts: [{name: shop, repo: 'https://charts.invalid'}]"
        files = {f"apps/{name}/kustomization.yaml": "resources: [../../base]" for name in "abc"}
        root = self.repository({**files, "base/kustomization.yaml": base})
        result = self.run_in(root, "build", "-R", "apps", "--enable-helm")
        self.assertEqual(result.stdout.count("a: pulled"), 3, result.stderr)
        self.assertEqual((root / "record").read_text(), "pull\n")
