#include "tools/review/root_changes.h"

#include "kube/resource/metadata.h"
#include "kube/secret/secret.h"
#include "tools/check/shared_crds.h"
#include "tools/check/subjects.h"
#include "tools/review/change_key.h"

static struct printed_list list_resources(struct arena *arena, const struct resource_set *resources)
{
	struct printed_list list = {0};

	ARRAY_EACH(resource, resources)
		ARRAY_PUSH(arena, &list, (struct printed){*resource});
	return list;
}

void root_compare(struct arena *arena, struct compared_root *root)
{
	struct reviewed_root *reviewed = &root->versions.root;

	root->before = list_resources(arena, &root->versions.before.resources);
	root->after = list_resources(arena, &root->versions.after.resources);

	/* Flux and Argo CD apply resources in an order of their own. */
	reviewed->is_reordered =
		resources_pair(arena, &root->before, &root->after) && !root->versions.deployment;

	/* With their printed types come sorted keys, so trees are equal if their texts would be. */
	ARRAY_EACH(later, &root->after)
		if (!later->counterpart ||
		    !node_equal(later->counterpart->resource->root, later->resource->root))
			ARRAY_PUSH(
				arena, &root->differing,
				(struct printed_pair){later->counterpart, later, later->resource});
	ARRAY_EACH(earlier, &root->before)
		if (!earlier->counterpart)
			ARRAY_PUSH(arena, &root->differing,
				   (struct printed_pair){earlier, NULL, earlier->resource});
	if (reviewed->state == STATE_SAME && (root->differing.count || reviewed->is_reordered))
		reviewed->state = STATE_CHANGED;
}

struct describer {
	struct scope *scope;
	struct scope_store *store;
	struct resource_differ differ;
	struct root_words words;
};

/* Whether no scope before this one is known to have the change. The report shows only the first. */
static bool claim_first(struct describer *describer, struct str key)
{
	struct diag_store *shared = &describer->store->diagnostics;

	pthread_mutex_lock(&shared->lock);

	struct scope **first =
		(struct scope **)map_slot(&shared->arena, &describer->store->first_by_key, key);
	bool is_first = !*first || *first > describer->scope;

	if (is_first)
		*first = describer->scope;
	pthread_mutex_unlock(&shared->lock);
	return is_first;
}

static void print_for_diff(struct arena *arena, struct printed *printed)
{
	/* It has been found printable before. */
	if (printed)
		printed_fill(arena, &(struct diag){.arena = arena}, printed);
}

static bool has_secret_name(const struct resource *resource)
{
	return secret_has_mark(metadata_get(resource->root, STR("name"))) ||
	       secret_has_mark(metadata_get(resource->root, STR("namespace")));
}

static struct keyed_change describe(struct describer *describer, const struct printed_pair *pair)
{
	struct printed *earlier = pair->earlier, *later = pair->later;
	struct resource_differ *differ = &describer->differ, names_only = *differ;
	struct resource_change change = {earlier ? earlier->resource : NULL,
					 later ? later->resource : NULL};
	const struct resource *named = pair->named;
	struct keyed_change keyed = {
		change_key(differ->lasting, &describer->words, change, differ->show_secrets),
		.origin = subject_origin(differ->lasting, named)};
	bool is_shown = claim_first(describer, keyed.key) && later;
	bool has_lines = is_shown && !is_crd(named);

	if (is_shown && !has_lines)
		keyed.summary = crd_summarize(differ->lasting, change);
	if (has_lines) {
		print_for_diff(differ->scratch, earlier);
		print_for_diff(differ->scratch, later);
	}

	/* Masking is most of the cost of a diff. */
	names_only.show_secrets = true;
	keyed.diff = resource_diff_make(has_lines || has_secret_name(named) ? differ : &names_only,
					earlier, later);
	if (!has_lines)
		keyed.diff.lines = (struct line_diff){0};
	return keyed;
}

void root_describe_changes(struct compared_root *root, struct scope *scope,
			   struct scope_store *store, const struct root_job *job, bool show_secrets)
{
	const struct root_versions *versions = &root->versions;
	struct describer describer = {
		scope,
		store,
		{job->lasting, job->arena, &root->before, &root->after, show_secrets},
		{job->arena}};

	root_words_add_name(&describer.words, versions->root.name);
	root_words_add_resources(&describer.words, &versions->before.resources);
	root_words_add_resources(&describer.words, &versions->after.resources);
	ARRAY_EACH(each, &root->differing) {
		struct keyed_change change = describe(&describer, each);

		change.root = versions->root.name;
		ARRAY_PUSH(job->lasting, &scope->changes, change);
	}
}
