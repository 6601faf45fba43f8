/*
 * Generates the resources of a chart by running `helm version`, `helm pull` and `helm template`.
 * Upstream: api/internal/builtins/HelmChartInflationGenerator.go, api/types/helmchartargs.go.
 */
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/core/ascii.h"
#include "base/core/path.h"
#include "base/os/output.h"
#include "kube/resource/build_state.h"
#include "kube/resource/metadata.h"
#include "kube/secret/messages.h"
#include "kustomize/plugin/exchange.h"
#include "kustomize/plugin/helm_output.h"
#include "kustomize/plugin/helm_pull.h"
#include "kustomize/plugin/helm_values.h"
#include "kustomize/plugin/workspace.h"

struct inflation {
	struct plugin_call *call;
	struct arena *arena;
	struct diag *diag;
	struct helm_chart chart;
	struct workspace workspace;
	struct str config_home, given_config_home;
	struct str chart_home; /* absolute; a pull unpacks into it */
	struct str folder; /* the chart on the disk */
	const struct source
		*own_values; /* the chart's values.yaml after a pull into the workspace */
	struct str_list values_files;
};

/* Values of options are checked too, since helm first scans every argument for its global flags. */
static bool check_no_options(struct plugin_call *call, const struct helm_chart *chart)
{
	ARRAY_EACH(version, &chart->api_versions)
		if (!child_refuse_option(call, "helm", "apiVersions", *version))
			return false;
	return child_refuse_option(call, "helm", "name", chart->name) &&
	       child_refuse_option(call, "helm", "version", chart->version) &&
	       child_refuse_option(call, "helm", "repo", chart->repo) &&
	       child_refuse_option(call, "helm", "releaseName", chart->release_name) &&
	       child_refuse_option(call, "helm", "namespace", chart->namespace) &&
	       child_refuse_option(call, "helm", "nameTemplate", chart->name_template) &&
	       child_refuse_option(call, "helm", "kubeVersion", chart->kube_version);
}

bool helm_may_render(struct plugin_call *call, const struct helm_chart *chart)
{
	const struct plugin_options *options = call->options;
	struct step *step = call->step;

	if (options->forbidden_by)
		return error_at(step->diag, step->pos,
				"%s does not render the Helm charts of a kustomization",
				options->forbidden_by);
	if (!plugin_options_allow_helm(options)) {
		load_record_need(call->load, NEEDS_HELM);
		error_at(step->diag, step->pos, "a Helm chart needs --enable-helm");
		return error_hint(step->diag, "with that flag the build runs helm, which may "
					      "download the chart into this folder");
	}
	if (!options->helm_command.len)
		return error_at(step->diag, step->pos, "--helm-command is empty");
	if (!chart->name.text.len)
		return error_at(step->diag, step->pos, "this chart has no `name`");
	return check_no_options(call, chart) && helm_values_check(step->diag, chart);
}

static struct subprocess helm_command(struct inflation *inflation, const char *verb)
{
	struct arena *arena = inflation->arena;
	struct str program = inflation->call->options->helm_command;
	struct subprocess helm = child_new(inflation->call, program);
	struct str home = inflation->config_home;

	SUBPROCESS_ARGS(arena, &helm, verb);
	helm.name = str_format(arena, "`%.*s %s`", STR_ARG(program), verb);
	ARRAY_PUSH(arena, &helm.env, str_concat(arena, STR("HELM_CONFIG_HOME="), home));
	ARRAY_PUSH(arena, &helm.env,
		   str_format(arena, "HELM_CACHE_HOME=%.*s/.cache", STR_ARG(home)));
	ARRAY_PUSH(arena, &helm.env, str_format(arena, "HELM_DATA_HOME=%.*s/.data", STR_ARG(home)));
	return helm;
}

static void add_switch(struct arena *arena, struct subprocess *helm, const char *option, bool on)
{
	if (on)
		SUBPROCESS_ARGS(arena, helm, option);
}

/* Returns the major number of the first version such as `3.19` in `text`, or "". */
static struct str major_version(struct str text)
{
	size_t start = 0;

	for (size_t i = 0; i + 1 < text.len; i++) {
		if (text.ptr[i] == '.' && i > start && ascii_is_digit(text.ptr[i + 1]))
			return str_slice(text, start, i);
		if (!ascii_is_digit(text.ptr[i]))
			start = i + 1;
	}
	return STR("");
}

static bool check_version(struct inflation *inflation)
{
	struct subprocess helm = helm_command(inflation, "version");
	struct subprocess_result result;

	SUBPROCESS_ARGS(inflation->arena, &helm, "--short");
	if (!subprocess_run(inflation->arena, inflation->diag, &helm, &result)) {
		load_record_need(inflation->call->load, NEEDS_HELM);
		return result.not_found &&
		       error_hint(inflation->diag, "install helm, or name it with --helm-command");
	}

	struct str major = major_version(result.out);

	return str_is(major, "3") || str_is(major, "4") ||
	       error_at(inflation->diag, helm.pos, "charts need helm 3 or 4, but %.*s says `%.*s`",
			STR_ARG(helm.name), STR_ARG(str_trim(result.out)));
}

static struct chart_pull pull_into(struct inflation *inflation, struct str into)
{
	return (struct chart_pull){inflation->call, &inflation->chart, inflation->given_config_home,
				   helm_command(inflation, "pull"), into};
}

static bool pull(struct inflation *inflation, struct str into)
{
	struct chart_pull request = pull_into(inflation, into);

	return helm_pull(&request);
}

static bool refuse_missing_chart(struct inflation *inflation)
{
	error_at(
		inflation->diag, inflation->chart.name.pos, "there is no chart at `%.*s`",
		STR_ARG(loader_show(inflation->arena, inflation->call->loader, inflation->folder)));
	return !inflation->chart.repo.text.len &&
	       error_hint(inflation->diag,
			  "give a `repo` to pull it from, or set `helmGlobals.chartHome`");
}

/* Roots that are built in parallel may share the chart home: one pulls, and the others wait. */
static bool pull_unless_present(struct inflation *inflation)
{
	struct plugin_call *call = inflation->call;
	struct output_batch home = {.arena = inflation->arena, .diag = inflation->diag};

	if (!output_stage_folder(&home, inflation->chart_home))
		return false;

	int lock =
		open(str_copy(inflation->arena, inflation->chart_home).ptr, O_RDONLY | O_CLOEXEC);

	if (lock >= 0)
		flock(lock, LOCK_EX);

	bool ok = child_input_find(call, inflation->folder).kind == FS_FOLDER ||
		  pull(inflation, inflation->chart_home);

	if (lock >= 0)
		close(lock);
	return ok;
}

/* A git revision cannot be written to, so the chart and its values stay in the workspace. */
static bool pull_into_workspace(struct inflation *inflation)
{
	struct arena *arena = inflation->arena;
	struct str home = path_join(arena, inflation->workspace.folder, STR("charts"));
	struct str text;

	inflation->folder = path_join(arena, home, inflation->chart.name.text);
	if (!pull(inflation, home))
		return false;

	struct str path = path_join(arena, inflation->folder, STR("values.yaml"));

	if (fs_read_stream(arena, path, &text) == 0)
		inflation->own_values = source_new(arena, path, text);
	return true;
}

/* Pulls or copies the chart if need be, so that helm can read it at `inflation->folder`. */
static bool provide_chart(struct inflation *inflation)
{
	bool on_disk = child_sees_loader_files(inflation->call);
	bool has_repo = inflation->chart.repo.text.len != 0;

	if (on_disk && has_repo && !pull_unless_present(inflation))
		return false;

	struct fs_found found = child_input_find(inflation->call, inflation->folder);

	if (found.kind != FS_FOLDER)
		return has_repo && !on_disk ? pull_into_workspace(inflation)
					    : refuse_missing_chart(inflation);
	child_input_log_folder(inflation->call, found.path);
	if (on_disk)
		return true;
	inflation->folder = path_join(inflation->arena, inflation->workspace.folder, STR("chart"));
	return workspace_copy(&inflation->workspace, found.path, STR("chart"));
}

/* Writes `valuesFile`, or else the chart's own values, combined with `valuesInline`. */
static bool write_main_values(struct inflation *inflation)
{
	struct plugin_call *call = inflation->call;
	struct arena *arena = inflation->arena;
	const struct helm_chart *chart = &inflation->chart;
	struct located path = chart->values_file;
	const struct source *file = NULL;
	struct str text;

	if (!path.text.len) {
		struct str folder = path_join(arena, inflation->chart_home, chart->name.text);

		path = (struct located){path_join(arena, folder, STR("values.yaml")),
					chart->name.pos};
		path_relative(arena, call->loader->root, path.text, &path.text);
	}
	if (helm_values_need_file(chart)) {
		file = chart->values_file.text.len ? NULL : inflation->own_values;
		if (!file)
			file = loader_read(call->load, call->loader, path);
		if (!file)
			return false;
	}

	struct str name =
		str_concat(arena, path_base(chart->name.text), STR("-kustomize-values.yaml"));

	return helm_values_text(call, chart, file, &text) &&
	       workspace_write(&inflation->workspace, name, text,
			       &inflation->values_files.items[0]);
}

/* An additional values file is read here to apply the load restriction. helm reads it again. */
static bool add_values_file(struct inflation *inflation, struct located entry)
{
	struct plugin_call *call = inflation->call;
	struct arena *arena = inflation->arena;

	if (str_has_char(entry.text, ','))
		return error_at(inflation->diag, entry.pos,
				"the name of a values file cannot hold a comma: "
				"helm would take it for two files");

	const struct source *file = loader_read(call->load, call->loader, entry);
	struct str path = path_join(arena, call->loader->root, entry.text);
	struct str copy = str_format(arena, "values-%zu.yaml", inflation->values_files.count);

	if (!file || (!child_sees_loader_files(call) &&
		      !workspace_write(&inflation->workspace, copy, file->text, &path)))
		return false;
	ARRAY_PUSH(arena, &inflation->values_files, path);
	return true;
}

static bool run_template(struct inflation *inflation, struct str *manifests)
{
	struct arena *arena = inflation->arena;
	const struct helm_chart *chart = &inflation->chart;
	struct subprocess helm = helm_command(inflation, "template");
	struct diag *diag = inflation->diag;
	struct subprocess_result result;

	ARRAY_PUSH(arena, &helm.args, str_or(chart->release_name.text, STR("--generate-name")));
	ARRAY_PUSH(arena, &helm.args, inflation->folder);
	subprocess_add_option(arena, &helm, "--namespace", chart->namespace.text);
	subprocess_add_option(arena, &helm, "--name-template", chart->name_template.text);
	ARRAY_EACH(path, &inflation->values_files)
		subprocess_add_option(arena, &helm, "-f", *path);
	ARRAY_EACH(version, &chart->api_versions)
		subprocess_add_option(arena, &helm, "--api-versions", version->text);
	subprocess_add_option(arena, &helm, "--kube-version", chart->kube_version.text);
	add_switch(arena, &helm, "--include-crds", chart->include_crds);
	add_switch(arena, &helm, "--skip-tests", chart->skip_tests);
	add_switch(arena, &helm, "--no-hooks", chart->skip_hooks);
	add_switch(arena, &helm, "--debug", chart->debug);
	add_switch(arena, &helm, "--devel", chart->devel);

	const struct diagnostic *earlier = diag->last;
	bool ok = subprocess_run(arena, diag, &helm, &result);

	/* With --debug, helm prints the manifests that it could not parse. */
	if (!ok && chart->debug && result.out.len)
		diag_hint(diag, "%.*s%sit rendered:\n%.*s", STR_ARG(diag->last->hint),
			  diag->last->hint.len ? "\n" : "", STR_ARG(str_trim(result.out)));
	secret_redact_output(diag, earlier, NULL);
	*manifests = result.out;
	return ok;
}

struct str helm_chart_home(const struct plugin_call *call, const struct helm_globals *globals,
			   const struct helm_chart *chart)
{
	struct arena *arena = call->step->arena;
	struct str home = path_from(arena, call->loader->root,
				    str_or(globals->chart_home.text, STR("charts")));

	if (!chart->repo.text.len || !chart->version.text.len)
		return home;
	return path_join(arena, home,
			 str_format(arena, "%.*s-%.*s", STR_ARG(chart->name.text),
				    STR_ARG(chart->version.text)));
}

static const struct helm_globals *or_defaults(const struct helm_globals *globals)
{
	static const struct helm_globals defaults;

	return globals ? globals : &defaults;
}

bool helm_must_pull(struct plugin_call *call, const struct helm_globals *globals,
		    const struct helm_chart *chart)
{
	struct str folder =
		path_join(call->load->arena, helm_chart_home(call, or_defaults(globals), chart),
			  chart->name.text);

	return chart->repo.text.len && child_input_find(call, folder).kind != FS_FOLDER;
}

static void choose_folders(struct inflation *inflation, const struct helm_globals *globals)
{
	struct arena *arena = inflation->arena;

	inflation->chart_home = helm_chart_home(inflation->call, globals, &inflation->chart);
	inflation->folder = path_join(arena, inflation->chart_home, inflation->chart.name.text);
	inflation->given_config_home = globals->config_home.text;
	inflation->config_home = str_or(inflation->given_config_home,
					path_join(arena, inflation->workspace.folder, STR("helm")));
}

static bool inflate(struct inflation *inflation, struct str *manifests)
{
	/* The first slot is for the main values, which may not exist before the pull. */
	ARRAY_PUSH(inflation->arena, &inflation->values_files, STR(""));
	ARRAY_EACH(entry, &inflation->chart.additional_values_files)
		if (!add_values_file(inflation, *entry))
			return false;
	return check_version(inflation) && provide_chart(inflation) &&
	       write_main_values(inflation) && run_template(inflation, manifests);
}

void helm_prefetch(struct plugin_call *call, const struct helm_globals *globals,
		   const struct helm_chart *chart)
{
	struct inflation inflation = {call, call->step->arena, call->step->diag, *chart};

	if (!workspace_open(&inflation.workspace, call))
		return;
	choose_folders(&inflation, or_defaults(globals));

	struct chart_pull request = pull_into(
		&inflation, path_join(inflation.arena, inflation.workspace.folder, STR("charts")));

	helm_pull_ahead(&request);
	workspace_close(&inflation.workspace);
}

bool helm_generate(struct plugin_call *call, const struct helm_globals *globals,
		   const struct helm_chart *chart, struct resource_list *generated)
{
	struct step *step = call->step;
	struct inflation inflation = {call, step->arena, step->diag, *chart};
	struct resource_list resources = {0};
	struct str manifests;

	if (!helm_may_render(call, chart) || !child_prepare_folder(call) ||
	    !workspace_open(&inflation.workspace, call))
		return false;
	choose_folders(&inflation, or_defaults(globals));

	bool ok = inflate(&inflation, &manifests);
	struct str name = str_concat(step->arena, STR("chart "), chart->name.text);

	workspace_close(&inflation.workspace);
	if (!ok || !helm_output_read(call, exchange_output(call, name, manifests), &resources))
		return false;
	ARRAY_EACH(resource, &resources) {
		struct build_state *state = &(*resource)->state;

		resource_track_layout(step->arena, *resource, false);
		state->flags |= RESOURCE_FROM_HELM;
		if (!metadata_ensure_annotations(step, (*resource)->root) ||
		    !build_state_mirror(step, state, (*resource)->root))
			return false;
		ARRAY_PUSH(step->arena, generated, *resource);
	}
	return true;
}
