/* Finds the folders that stand for the sources of an Argo CD Application. */
#include "base/core/path.h"
#include "io/git/git_url.h"
#include "kube/secret/secret.h"
#include "tools/gitops/plan.h"
#include "tools/gitops/repository_url.h"

/*
 * A fork, a mirror and a plain copy have no remote with the URL that their Applications use. Then
 * the URL counts whose paths most often exist here.
 */
struct map argocd_own_urls(struct arena *arena, const struct repository *repository)
{
	struct map own = {0}, counts = {0};
	struct str likeliest = {0};
	size_t most = 0;
	bool names_a_remote = false;

	ARRAY_EACH(remote, &repository->remotes)
		map_put(arena, &own, *remote, remote);
	ARRAY_EACH(file, &repository->files) {
		ARRAY_EACH(declared, &file->paths) {
			names_a_remote |= map_get(&own, declared->repository) != NULL;
			if (!declared->repository.len ||
			    !repository_has_path(arena, repository, repository->top,
						 declared->path))
				continue;

			void **count = map_slot(arena, &counts, declared->repository);

			if (!*count)
				*count = ARENA_NEW(arena, size_t);
			if (++*(size_t *)*count > most) {
				most = *(size_t *)*count;
				likeliest = declared->repository;
			}
		}
	}
	if (most && !names_a_remote)
		map_put(arena, &own, likeliest, arena);
	return own;
}

static struct source_path locate(const struct planner *planner, const struct argocd_source *source)
{
	struct arena *arena = planner->objects.arena;
	struct str url = repository_key(arena, source->repo_url.text);
	struct str revision = source->target_revision.text;
	struct source_path found = {
		local_sources_find(arena, &planner->options->sources, source->repo_url.text)};

	if (source->chart.text.len)
		return (struct source_path){.skipped = STR("it is a Helm chart")};
	if (found.top.len)
		return found;
	if (!map_get(planner->own_urls, url))
		return (struct source_path){
			.origin = url,
			.skipped = str_format(arena, "its source %.*s is not this repository",
					      STR_ARG(secret_quote((struct located){
						      url, source->repo_url.pos})))};

	/* A branch or tag will get this change sooner or later, but a commit never will. */
	if (!is_default_branch(revision))
		found.skipped = str_format(arena, "its source follows the revision `%.*s`",
					   STR_ARG(secret_quote(source->target_revision)));
	if (!git_url_is_pinned(&(struct git_url){.ref = revision})) {
		found.top = planner->repository->top;
		found.origin = url;
	}
	return found;
}

void argocd_plan(const struct planner *planner, struct str cluster, struct plan *plan)
{
	struct arena *arena = planner->objects.arena;
	const struct resource *settings =
		cluster_objects_argocd_settings(&planner->objects, cluster);

	if (settings)
		plan->settings = argocd_settings_read(arena, settings);
	ARRAY_EACH(source, &plan->declaration->argocd->sources) {
		if (source->ref.text.len && !source->path.text.len && !source->chart.text.len)
			continue;

		struct source_path found = locate(planner, source);

		found.argocd = source;
		found.path = source->path;
		if (found.top.len)
			found.folder = path_join(arena, found.top, source->path.text);
		ARRAY_PUSH(arena, &plan->sources, found);
	}
}
