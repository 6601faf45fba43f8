#include "tools/check/check.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/core/memory.h"
#include "kube/schema/describe.h"
#include "kube/secret/messages.h"
#include "kube/secret/secret.h"
#include "tools/check/clean_cache.h"
#include "tools/check/postponed.h"
#include "tools/check/printed_types.h"
#include "tools/check/shared_crds.h"
#include "tools/check/subjects.h"
#include "tools/mistakes/mistakes.h"
#include "tools/risks/deployers.h"
#include "tools/validate/invalid_values.h"
#include "tools/validate/removed_apis.h"
#include "tools/validate/served_versions.h"
#include "tools/validate/unknown_kinds.h"
#include "tools/validate/validate.h"

struct checker {
	struct check_options options;
	struct shared_crds crds;
	struct postponed postponed;
	struct clean_cache clean;
	atomic_size_t resources, skipped_rules;
	pthread_mutex_t lock; /* guards the two members below */
	struct arena arena;
	struct str_list unchecked;
};

struct checker *checker_new(struct check_options options)
{
	struct checker *checker = must_malloc(sizeof(*checker));

	*checker = (struct checker){.options = options,
				    .crds = SHARED_CRDS_INIT,
				    .postponed = POSTPONED_INIT,
				    .clean = CLEAN_CACHE_INIT,
				    .lock = PTHREAD_MUTEX_INITIALIZER};
	return checker;
}

void checker_free(struct checker *checker)
{
	shared_crds_release(&checker->crds);
	postponed_release(&checker->postponed);
	clean_cache_release(&checker->clean);
	arena_release(&checker->arena);
	free(checker);
}

void checker_take_crds(struct checker *checker, struct arena *scratch,
		       const struct rendered_root *root)
{
	struct diag ignored = {.arena = scratch};

	ARRAY_EACH(resource, root->resources)
		if (is_crd(*resource) && retype_as_printed(&ignored, (*resource)->root))
			shared_crds_add(&checker->crds, scratch, root->path, *resource);
}

struct preparation {
	struct checker *checker;
	const struct rendered_root *root;
};

static bool prepare_resource(void *context, size_t index, struct arena *arena, struct diag *diag)
{
	const struct preparation *preparation = context;
	struct checker *checker = preparation->checker;
	const struct resource *resource = preparation->root->resources->items[index];

	if (!preparation->root->is_retyped && !retype_as_printed(diag, resource->root))
		return false;
	if (checker->options.has_several_roots && is_crd(resource))
		shared_crds_add(&checker->crds, arena, preparation->root->path, resource);
	return true;
}

/* What validating a resource against one stack of schemas came to. */
struct verdict {
	struct diag diag;
	size_t findings, skipped_rules;
	bool has_schema;
};

static struct verdict validate_with(const struct schemas *schemas, const struct subject *subject,
				    const struct diag *diag)
{
	struct verdict verdict = {.diag = diag_tentative(diag)};

	verdict.has_schema =
		validate_against_schema(&verdict.diag, schemas, subject->resource, subject->earlier,
					subject->is_base, &verdict.skipped_rules);
	for (const struct diagnostic *each = verdict.diag.first; each; each = each->next)
		verdict.findings += each->severity != SEVERITY_NOTE;
	return verdict;
}

/*
 * Clusters may run different releases of a CRD, and nothing says which of them a root is meant
 * for. So the CRD that fits the resource best judges it.
 */
static struct verdict validate_with_best(const struct schemas_list *choices,
					 const struct subject *subject, const struct diag *diag)
{
	struct verdict best = validate_with(choices->items[0], subject, diag);

	for (size_t i = 1; best.findings && i < choices->count; i++) {
		struct verdict other = validate_with(choices->items[i], subject, diag);

		if (other.findings < best.findings)
			best = other;
	}
	return best;
}

struct str coverage_type_name(struct arena *arena, struct str kind, struct str api_version)
{
	return str_format(arena, "%.*s (%.*s)", STR_ARG(kind), STR_ARG(api_version));
}

static void count_unchecked(struct checker *checker, const struct resource_id *id)
{
	pthread_mutex_lock(&checker->lock);
	ARRAY_PUSH(&checker->arena, &checker->unchecked,
		   coverage_type_name(&checker->arena, id->gvk.kind, id->api_version));
	pthread_mutex_unlock(&checker->lock);
}

struct batch {
	struct checker *checker;
	const struct subjects *subjects;
	const struct schemas_list *choices; /* for each subject; NULL to use its own `schemas` */
};

static struct clean_verdict apply_rules(const struct batch *batch, size_t index, struct diag *diag)
{
	const struct subject *subject = &batch->subjects->items[index];
	const struct resource *resource = subject->resource;
	struct str version = batch->checker->options.version;
	struct verdict verdict = batch->choices
					 ? validate_with_best(&batch->choices[index], subject, diag)
					 : validate_with(subject->schemas, subject, diag);

	diag_take(diag, &verdict.diag);

	bool is_unchecked = !verdict.has_schema && !report_if_removed(diag, resource, version) &&
			    !report_if_unknown_kind(diag, resource);

	report_invalid_values(diag, resource, version, subject->is_base);
	return (struct clean_verdict){verdict.skipped_rules, is_unchecked};
}

static struct clean_verdict apply_rules_once(const struct batch *batch, size_t index,
					     struct diag *diag)
{
	struct clean_cache *cache = &batch->checker->clean;
	struct clean_key key = clean_key_of(&batch->subjects->items[index]);
	const struct diagnostic *before = diag->last;
	struct clean_verdict verdict;

	if (clean_cache_find(cache, &key, &verdict))
		return verdict;
	verdict = apply_rules(batch, index, diag);
	if (diag->last == before)
		clean_cache_add(cache, &key, verdict);
	return verdict;
}

static bool check_subject(void *context, size_t index, struct arena *arena, struct diag *diag)
{
	const struct batch *batch = context;
	struct checker *checker = batch->checker;
	const struct subject *subject = &batch->subjects->items[index];
	const struct diagnostic *before = diag->last;

	diag->about = subject->resource;

	struct clean_verdict verdict = checker->options.has_several_roots
					       ? apply_rules_once(batch, index, diag)
					       : apply_rules(batch, index, diag);

	(void)arena;
	diag->about = NULL;
	if (checker->options.names_subjects)
		subjects_name(diag, before, subject->root);
	checker->skipped_rules += verdict.skipped_rules;
	if (verdict.is_unchecked)
		count_unchecked(checker, &subject->resource->id);
	return true;
}

static struct map kinds_of(struct arena *arena, const struct resource_set *resources)
{
	struct map kinds = {0};

	ARRAY_EACH(resource, resources)
		map_put(arena, &kinds, kind_key(arena, &(*resource)->id.gvk), *resource);
	return kinds;
}

/* The CRDs that a root's resources use. Most have none, and reading one is not cheap. */
struct root_crds {
	struct node_list trees;
	struct map by_kind;
	struct map used_kinds; /* filled when the first CRD is met */
};

static void add_used_crds(struct arena *arena, const struct rendered_root *root,
			  const struct resource_set *candidates, struct root_crds *crds)
{
	ARRAY_EACH(resource, candidates) {
		if (!is_crd(*resource))
			continue;
		if (!crds->used_kinds.count)
			crds->used_kinds = kinds_of(arena, root->resources);

		struct str defined = defined_kind_key(arena, *resource);

		if (map_get(&crds->used_kinds, defined)) {
			ARRAY_PUSH(arena, &crds->trees, (*resource)->root);
			map_put(arena, &crds->by_kind, defined, *resource);
		}
	}
}

static struct root_crds used_crds(struct arena *arena, const struct rendered_root *root)
{
	struct root_crds crds = {0};

	if (root->others)
		add_used_crds(arena, root, root->others, &crds);
	add_used_crds(arena, root, root->resources, &crds);
	return crds;
}

/* What another API version comes to after conversion is not known. */
static const struct node *updated_tree(const struct rendered_root *root,
				       const struct resource *resource)
{
	const struct resource *earlier =
		root->earlier ? map_get_by_address(root->earlier, resource) : NULL;

	return earlier && str_eq(earlier->id.api_version, resource->id.api_version) &&
			       fate_of(&(struct resource_change){earlier, resource}) == FATE_UPDATED
		       ? earlier->root
		       : NULL;
}

/* Gives each resource its schemas, and puts it in `ready` or, if those lack its type, `waiting`. */
static bool choose_schemas(struct checker *checker, struct diag *diag,
			   const struct rendered_root *root, struct subjects *ready,
			   struct subjects *waiting)
{
	struct arena *arena = diag->arena;
	size_t first_unchanged = root->resources->count - root->unchanged;
	struct root_crds crds = used_crds(arena, root);
	const struct schemas *of_build = schemas_for_validation(
		root->resources->schemas, diag, (struct located){checker->options.version});
	const struct schemas *with_crds =
		of_build ? schemas_add_crds(of_build, diag, &crds.trees) : NULL;
	const struct schemas *with_given =
		with_crds ? given_schemas_add(checker->options.given, diag, of_build) : NULL;

	if (!with_given)
		return false;
	ARRAY_EACH(resource, root->resources) {
		const struct resource_id *id = &(*resource)->id;
		const struct resource *crd =
			crds.trees.count ? map_get(&crds.by_kind, kind_key(arena, &id->gvk)) : NULL;
		struct subjects *list =
			crd || schemas_have_whole_type(with_given, arena, id) ? ready : waiting;

		if (list == ready && (size_t)(resource - root->resources->items) >= first_unchanged)
			continue;
		diag->about = *resource;
		if (crd && !root->is_base && report_if_not_served(diag, *resource, crd))
			continue;
		ARRAY_PUSH(arena, list,
			   (struct subject){*resource, crd ? with_crds : with_given, root->path,
					    root->is_base, updated_tree(root, *resource)});
	}
	diag->about = NULL;
	return true;
}

bool checker_check(struct checker *checker, struct diag *diag, const struct rendered_root *root)
{
	struct subjects ready = {0}, waiting = {0};
	size_t count = root->resources->count;

	if (root->others) {
		checker_take_crds(checker, diag->arena,
				  &(struct rendered_root){root->path, root->others});
		secret_mark_resources(diag->arena, root->others);
	}
	if (!pool_each(root->pool, count, prepare_resource, &(struct preparation){checker, root},
		       diag->arena, diag) ||
	    !choose_schemas(checker, diag, root, &ready, &waiting))
		return false;
	checker->resources += count;
	secret_mark_resources(diag->arena, root->resources);
	pool_each(root->pool, ready.count, check_subject, &(struct batch){checker, &ready},
		  diag->arena, diag);
	report_mistakes(diag, root->resources, root->others, root->is_base);
	if (checker->options.names_subjects)
		subjects_name(diag, NULL, root->path);
	secret_redact_findings(diag, root->resources);
	postponed_add(&checker->postponed, &waiting);
	return true;
}

bool checker_lacks_schemas(const struct checker *checker)
{
	return checker->postponed.subjects.count > 0;
}

/* Each stack that could judge a postponed resource: never none. `known` has the earlier answers. */
static struct schemas_list find_choices(struct checker *checker, struct arena *arena,
					struct map *known, const struct subject *subject)
{
	const struct resource_id *id = &subject->resource->id;
	struct str key = str_format(arena, "%p %.*s %.*s", (const void *)subject->schemas,
				    STR_ARG(id->api_version), STR_ARG(id->gvk.kind));
	struct schemas_list *choices = map_get(known, key);

	if (choices)
		return *choices;
	choices = ARENA_NEW(arena, struct schemas_list);
	*choices = shared_crds_find(&checker->crds, arena, subject->schemas, id);
	if (!choices->count)
		ARRAY_PUSH(arena, choices,
			   given_schemas_look_up(checker->options.given, subject->schemas, id));
	map_put(arena, known, key, choices);
	return *choices;
}

struct coverage checker_finish(struct checker *checker, struct diag *diag, struct pool *pool)
{
	const struct subjects *subjects = &checker->postponed.subjects;
	struct schemas_list *choices =
		ARENA_NEW_ARRAY(diag->arena, struct schemas_list, subjects->count);
	struct map known = {0};

	postponed_sort(&checker->postponed);
	for (size_t i = 0; i < subjects->count; i++)
		choices[i] = find_choices(checker, diag->arena, &known, &subjects->items[i]);
	pool_each(pool, subjects->count, check_subject, &(struct batch){checker, subjects, choices},
		  diag->arena, diag);
	str_list_sort(&checker->unchecked);
	return (struct coverage){checker->resources, checker->skipped_rules, checker->unchecked};
}
