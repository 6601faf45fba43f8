/* Lists the scopes of a review, with each root matched to what it was before. */
#include "base/core/path.h"
#include "tools/review/moves.h"

struct str leaf_root_name(struct arena *arena, const struct review_request *request,
			  struct str name)
{
	const struct diff_side *side = &request->comparison->after;

	return repository_name(arena, &side->deployments->repository,
			       path_join(arena, side->tree.real, name));
}

static bool is_read_by_deployment(struct arena *arena, const struct diff_side *side,
				  struct str name)
{
	if (!side->deployments->read.count)
		return false;

	struct str folder = path_join(arena, side->tree.real, name);

	for (size_t i = 0; i < KUSTOMIZATION_NAME_COUNT; i++)
		if (map_get(&side->deployments->read,
			    path_join(arena, folder, kustomization_names[i])))
			return true;
	return false;
}

static bool find_leaves(const struct review_request *request, struct diag *diag,
			struct root_matches *matches)
{
	struct comparison *comparison = request->comparison;
	struct root_selectors selectors = *request->selectors;
	struct root_list roots;

	selectors.leaves = true;
	if (!comparison_find_roots(comparison, &selectors, request->pool, diag, &roots))
		return false;
	ARRAY_EACH(root, &roots) {
		bool is_there = map_get(&comparison->after.present, root->name) != NULL;
		bool was_there = map_get(&comparison->before.present, root->name) != NULL;

		if (!is_read_by_deployment(diag->arena,
					   is_there ? &comparison->after : &comparison->before,
					   root->name))
			ARRAY_PUSH(diag->arena, matches,
				   (struct root_match){was_there ? root->name : STR(""),
						       is_there ? root->name : STR("")});
	}
	return true;
}

static struct root_matches find_deployments(struct arena *arena,
					    const struct comparison *comparison)
{
	const struct deployments *before = comparison->before.deployments;
	const struct deployments *after = comparison->after.deployments;
	struct root_matches matches = {0};

	ARRAY_EACH(each, &after->all) {
		struct str name = (*each)->name;

		ARRAY_PUSH(
			arena, &matches,
			(struct root_match){deployments_find(before, name) ? name : STR(""), name});
	}
	ARRAY_EACH(each, &before->all)
		if (!deployments_find(after, (*each)->name))
			ARRAY_PUSH(arena, &matches, (struct root_match){(*each)->name});
	return matches;
}

static void add_to_cluster(struct arena *arena, struct scopes *scopes, struct map *by_name,
			   struct str cluster, struct root_match match)
{
	size_t **index = (size_t **)map_slot(arena, by_name, cluster);

	if (!*index) {
		*index = arena_copy(arena, &scopes->count, sizeof(scopes->count));
		ARRAY_PUSH(arena, scopes, (struct scope){cluster, .is_cluster = true});
	}
	ARRAY_PUSH(arena, &scopes->items[**index].matches, match);
}

/* A deployment that goes to another cluster now is removed from one, and added to the other. */
static void group_by_cluster(struct arena *arena, struct scopes *scopes,
			     const struct comparison *comparison,
			     const struct root_matches *matches)
{
	struct map by_name = {0};

	ARRAY_EACH(match, matches) {
		const struct deployment *before =
			deployments_find(comparison->before.deployments, match->before);
		const struct deployment *after =
			deployments_find(comparison->after.deployments, match->after);

		if (before && after && !str_eq(match->before, match->after))
			map_put(arena, &scopes->moved_clusters, before->cluster,
				arena_copy(arena, &after->cluster, sizeof(after->cluster)));
	}
	ARRAY_EACH(match, matches) {
		const struct deployment *before =
			deployments_find(comparison->before.deployments, match->before);
		const struct deployment *after =
			deployments_find(comparison->after.deployments, match->after);
		struct str earlier = before ? scopes_cluster_now(scopes, before->cluster) : STR("");

		if (before && after && str_eq(earlier, after->cluster)) {
			add_to_cluster(arena, scopes, &by_name, earlier, *match);
			continue;
		}
		if (after)
			add_to_cluster(arena, scopes, &by_name, after->cluster,
				       (struct root_match){.after = match->after});
		if (before)
			add_to_cluster(arena, scopes, &by_name, earlier,
				       (struct root_match){match->before});
	}
}

struct str scopes_cluster_now(const struct scopes *scopes, struct str cluster)
{
	const struct str *moved = map_get(&scopes->moved_clusters, cluster);

	return moved ? *moved : cluster;
}

bool scopes_find(struct scopes *scopes, const struct review_request *request, struct diag *diag)
{
	struct arena *arena = diag->arena;
	struct root_matches deployments = find_deployments(arena, request->comparison),
			    leaves = {0};

	*scopes = (struct scopes){0};
	if (!find_leaves(request, diag, &leaves))
		return false;
	moves_match_deployments(arena, request, &deployments);
	moves_match_leaves(arena, request, &leaves);
	group_by_cluster(arena, scopes, request->comparison, &deployments);
	ARRAY_EACH(match, &leaves)
		ARRAY_PUSH(arena, scopes,
			   (struct scope){leaf_root_name(arena, request,
							 str_or(match->after, match->before)),
					  .matches = {match, 1}});
	return true;
}
