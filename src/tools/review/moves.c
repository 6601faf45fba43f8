#include "tools/review/moves.h"

#include <stdlib.h>

#include "base/core/path.h"

/* Past this, a root is tried only against those whose name ends as its own does. */
enum { MOST_PAIRS_TRIED = 1 << 18 };

/* A root that only one side has. */
struct lone_root {
	struct root_match *match;
	struct str name;
	struct str area; /* it can be matched only with a root of the same */
	bool is_built, is_taken;
	ARRAY_OF(uint64_t) ids; /* a hash for each resource, sorted */
};

struct lone_roots {
	ARRAY_MEMBERS(struct lone_root *);
};

static int compare_hashes(const void *left, const void *right)
{
	uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;

	return (a > b) - (a < b);
}

static void hash_ids(struct arena *arena, struct lone_root *root,
		     const struct resource_set *resources)
{
	root->is_built = true;
	ARRAY_EACH(resource, resources) {
		const struct resource_id *id = &(*resource)->id;
		uint64_t hash = str_hash(id->namespace, str_hash(id->gvk.kind, 0));

		ARRAY_PUSH(arena, &root->ids, str_hash(resource_unhashed_name(*resource), hash));
	}
	if (root->ids.count > 1)
		qsort(root->ids.items, root->ids.count, sizeof(uint64_t), compare_hashes);
}

/* The share of resources that both have, from 0 to 1. */
static double overlap(const struct lone_root *a, const struct lone_root *b)
{
	size_t shared = 0, most = a->ids.count > b->ids.count ? a->ids.count : b->ids.count;

	/* With nothing else to go by, a root has moved if its folder has kept its name. */
	if (!a->is_built || !b->is_built || !most)
		return str_eq(path_base(a->name), path_base(b->name)) ? 0.5 : 0;
	for (size_t i = 0, j = 0; i < a->ids.count && j < b->ids.count;) {
		int order = compare_hashes(&a->ids.items[i], &b->ids.items[j]);

		shared += order == 0;
		i += order <= 0;
		j += order >= 0;
	}
	return (double)shared / (double)most;
}

static size_t common_suffix(struct str a, struct str b)
{
	size_t length = 0;

	while (length < a.len && length < b.len &&
	       a.ptr[a.len - length - 1] == b.ptr[b.len - length - 1])
		length++;
	return length;
}

struct candidate {
	struct lone_root *removed, *added;
	double overlap;
	size_t suffix, order;
};

/* Overlays of one base often have the same resources, and then their names decide. */
static int compare_candidates(const void *left, const void *right)
{
	const struct candidate *a = left, *b = right;

	if (a->overlap != b->overlap)
		return a->overlap > b->overlap ? -1 : 1;
	if (a->suffix != b->suffix)
		return a->suffix > b->suffix ? -1 : 1;
	return (a->order > b->order) - (a->order < b->order);
}

/* The roots that may be tried against each other have the same key. */
static struct str bucket_of(struct arena *arena, const struct lone_root *root, bool is_narrow)
{
	struct str parent = path_base(path_dir(arena, root->name)), base = path_base(root->name);

	return is_narrow ? str_format(arena, "%.*s/%.*s %.*s", STR_ARG(parent), STR_ARG(base),
				      STR_ARG(root->area))
			 : root->area;
}

static void join_best(struct arena *arena, const struct lone_roots *removed,
		      const struct lone_roots *added)
{
	bool is_narrow = removed->count * added->count > MOST_PAIRS_TRIED;
	ARRAY_OF(struct candidate) candidates = {0};
	struct map buckets = {0};

	ARRAY_EACH(root, removed) {
		void **bucket = map_slot(arena, &buckets, bucket_of(arena, *root, is_narrow));

		if (!*bucket)
			*bucket = ARENA_NEW(arena, struct lone_roots);
		ARRAY_PUSH(arena, (struct lone_roots *)*bucket, *root);
	}
	ARRAY_EACH(root, added) {
		struct lone_roots *bucket = map_get(&buckets, bucket_of(arena, *root, is_narrow));

		for (size_t i = 0; bucket && i < bucket->count; i++) {
			struct lone_root *other = bucket->items[i];
			struct candidate pair = {other, *root, overlap(other, *root),
						 common_suffix(other->name, (*root)->name),
						 candidates.count};

			if (pair.overlap >= 0.5)
				ARRAY_PUSH(arena, &candidates, pair);
		}
	}
	if (candidates.count > 1)
		qsort(candidates.items, candidates.count, sizeof(struct candidate),
		      compare_candidates);
	ARRAY_EACH(pair, &candidates) {
		if (pair->removed->is_taken || pair->added->is_taken)
			continue;
		pair->removed->is_taken = pair->added->is_taken = true;
		pair->added->match->before = pair->removed->name;
		pair->removed->match->before = STR("");
	}
}

struct lone_sides {
	struct lone_roots removed, added;
};

/* Returns false unless there are both. */
static bool find_lone_roots(struct arena *arena, const struct root_matches *matches,
			    struct lone_sides *sides)
{
	ARRAY_EACH(match, matches) {
		struct lone_root root = {match, str_or(match->after, match->before)};
		struct lone_roots *side = match->after.len ? &sides->added : &sides->removed;

		if (!match->before.len || !match->after.len)
			ARRAY_PUSH(arena, side, arena_copy(arena, &root, sizeof(root)));
	}
	return sides->removed.count && sides->added.count;
}

static void drop_joined(struct root_matches *matches)
{
	size_t kept = 0;

	ARRAY_EACH(match, matches)
		if (match->before.len || match->after.len)
			matches->items[kept++] = *match;
	matches->count = kept;
}

struct leaf_builds {
	const struct comparison *comparison;
	struct map by_name;
};

static enum root_status describe_leaf(void *context, struct root_job *job)
{
	const struct leaf_builds *builds = context;
	struct lone_root *root = map_get(&builds->by_name, job->root->name);
	struct root_version version =
		root->match->after.len
			? comparison_build_after(builds->comparison, job, root->name)
			: comparison_build_before(builds->comparison, job, root->name);

	if (version.status == ROOT_DONE)
		hash_ids(job->lasting, root, &version.resources);
	return ROOT_SKIPPED;
}

static void add_jobs(struct arena *arena, struct root_jobs *jobs, struct leaf_builds *builds,
		     const struct lone_roots *roots)
{
	ARRAY_EACH(root, roots) {
		map_put(arena, &builds->by_name, (*root)->name, *root);
		ARRAY_PUSH(arena, &jobs->roots, (struct root){.name = (*root)->name});
	}
}

void moves_match_leaves(struct arena *arena, const struct review_request *request,
			struct root_matches *matches)
{
	struct leaf_builds builds = {request->comparison};
	struct root_jobs jobs = {
		.run = describe_leaf, .context = &builds, .pool = request->roots_pool};
	struct lone_sides sides = {0};

	if (!find_lone_roots(arena, matches, &sides))
		return;
	add_jobs(arena, &jobs, &builds, &sides.removed);
	add_jobs(arena, &jobs, &builds, &sides.added);
	root_jobs_run(&jobs, &(struct diag){.arena = arena});
	join_best(arena, &sides.removed, &sides.added);
	drop_joined(matches);
}

/* Those of a cluster that only one side has share the area "". */
static void describe_deployments(struct arena *arena, const struct lone_roots *roots,
				 const struct deployments *own, const struct deployments *other)
{
	struct map other_clusters = {0};

	ARRAY_EACH(each, &other->all)
		map_put(arena, &other_clusters, (*each)->cluster, *each);
	ARRAY_EACH(root, roots) {
		const struct deployment *deployment = deployments_find(own, (*root)->name);

		if (map_get(&other_clusters, deployment->cluster))
			(*root)->area = deployment->cluster;
		if (deployment->rendering->status == ROOT_DONE)
			hash_ids(arena, *root, &deployment->rendering->resources);
	}
}

void moves_match_deployments(struct arena *arena, const struct review_request *request,
			     struct root_matches *matches)
{
	const struct deployments *before = request->comparison->before.deployments;
	const struct deployments *after = request->comparison->after.deployments;
	struct lone_sides sides = {0};

	if (!find_lone_roots(arena, matches, &sides))
		return;
	describe_deployments(arena, &sides.removed, before, after);
	describe_deployments(arena, &sides.added, after, before);
	join_best(arena, &sides.removed, &sides.added);
	drop_joined(matches);
}
