#include "kustomize/plugin/helm_pull.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/core/ascii.h"
#include "base/core/memory.h"
#include "base/core/path.h"
#include "base/os/cleanup.h"
#include "io/net/url.h"
#include "kustomize/load/remotes.h"

/* Whether a failed `helm pull` says that the repository lacks the chart or its version. */
static bool says_missing(struct arena *arena, struct str message)
{
	message = str_lower(arena, message);
	return str_contains(message, STR("not found")) ||
	       str_contains(message, STR("no chart version")) ||
	       str_contains(message, STR("improper constraint"));
}

static bool run_helm(void *context)
{
	const struct chart_pull *pull = context;
	const struct helm_chart *chart = pull->chart;
	struct step *step = pull->call->step;
	struct arena *arena = step->arena;
	struct subprocess helm = pull->helm;
	struct str repo = chart->repo.text, reference = chart->name.text;
	struct subprocess_result result;

	SUBPROCESS_ARGS(arena, &helm, "--untar");
	subprocess_add_option(arena, &helm, "--untardir", pull->into);
	if (str_starts_with(repo, STR("oci://"))) {
		str_strip_suffix(&repo, STR("/"));
		reference = str_format(arena, "%.*s/%.*s", STR_ARG(repo), STR_ARG(reference));
	} else {
		subprocess_add_option(arena, &helm, "--repo", repo);
	}
	ARRAY_PUSH(arena, &helm.args, reference);
	subprocess_add_option(arena, &helm, "--version", chart->version.text);
	if (chart->devel)
		SUBPROCESS_ARGS(arena, &helm, "--devel");
	if (subprocess_run(arena, step->diag, &helm, &result))
		return true;
	if (!says_missing(arena, result.err))
		load_record_need(pull->call->load, NEEDS_NETWORK);
	return false;
}

/* Helm takes anything but a whole version, such as `1.2`, `1.x` or `^1.2.3`, for a range. */
static bool is_exact(struct str version)
{
	struct str number;

	str_strip_prefix(&version, STR("v"));
	for (size_t i = 0; i < version.len; i++)
		if (!ascii_is_alphanumeric(version.ptr[i]) &&
		    !str_has_char(STR(".-+"), version.ptr[i]))
			return false;
	str_cut(version, '+', &version, &number);
	str_cut(version, '-', &version, &number);
	for (int i = 0; i < 3; i++) {
		str_cut(version, '.', &number, &version);
		if (!str_to_int(number, &(int64_t){0}))
			return false;
	}
	return !version.len;
}

struct str helm_chart_describe(struct arena *arena, const struct helm_chart *chart)
{
	return str_format(arena, "the chart %.*s%s%.*s of %s", STR_ARG(chart->name.text),
			  chart->version.text.len ? " " : "", STR_ARG(chart->version.text),
			  url_redacted(arena, chart->repo.text).ptr);
}

/* A name that is a path does not say which folder helm makes, so such a chart is not kept. */
static struct str key_of(struct arena *arena, const struct chart_pull *pull)
{
	const struct helm_chart *chart = pull->chart;
	struct str name = chart->name.text;
	struct str parts[] = {chart->repo.text, name, chart->version.text,
			      chart->devel ? STR("devel") : STR(""), pull->config_home};

	if (str_has_char(name, '/') || str_starts_with(name, STR(".")))
		return STR("");
	return cache_key(arena, CACHE_CHART, parts, COUNT_OF(parts));
}

static struct chart_request request_for(struct chart_pull *pull)
{
	struct step *step = pull->call->step;
	const struct helm_chart *chart = pull->chart;

	return (struct chart_request){
		.key = key_of(step->arena, pull),
		.shown = {helm_chart_describe(step->arena, chart), step->pos},
		.is_pinned = is_exact(chart->version.text),
		.folder = path_join(step->arena, pull->into, chart->name.text),
		.pull = run_helm,
		.context = pull,
	};
}

/* Later builds take any folder of that name for the chart, so it must appear whole. */
static bool install(const struct chart_pull *pull, struct archive *chart, struct str folder)
{
	struct step *step = pull->call->step;
	struct str draft = str_format(step->arena, "%s.kustc-%ld", folder.ptr, (long)getpid());
	struct cleanup *cleanup = cleanup_add_path(remove_tree, draft);

	mkdir(path_dir(step->arena, folder).ptr, S_IRWXU);
	remove_tree(draft.ptr);

	int error = archive_unpack(chart, draft);

	if (!error && rename(draft.ptr, folder.ptr) != 0) {
		error = errno;
		remove_tree(draft.ptr);
	}
	cleanup_cancel(cleanup);
	return !error ||
	       error_at(step->diag, step->pos, "cannot write the chart to `%s`: %s",
			loader_show(step->arena, pull->call->loader, folder).ptr, strerror(error));
}

bool helm_pull(struct chart_pull *pull)
{
	struct remotes *remotes = pull->call->loader->remotes;
	struct chart_request request = request_for(pull);
	struct archive *kept;

	if (!remotes)
		return run_helm(pull);
	return remotes_chart(remotes, pull->call->load, &request, &kept) &&
	       (!kept || install(pull, kept, request.folder));
}

void helm_pull_ahead(struct chart_pull *pull)
{
	struct chart_request request = request_for(pull);
	struct archive *kept;

	if (request.key.len)
		remotes_chart(pull->call->loader->remotes, pull->call->load, &request, &kept);
}
