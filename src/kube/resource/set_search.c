#include "kube/resource/set_search.h"

#include "base/core/prefix_tree.h"
#include "base/text/regexp.h"
#include "kube/resource/build_state.h"
#include "kube/resource/label_selector.h"
#include "kube/resource/metadata.h"

enum {
	SCANS_PER_INDEX = 64, /* indexing a resource costs about as much as this many tests of it */
	FIRST_STEPS = 32,
	STEP_GROWTH = 4,
};

enum key_kind {
	BY_NAME,
	BY_NAME_SUFFIX,
	BY_NAMESPACE,
	BY_KIND,
	BY_LABEL,
	BY_ANNOTATION,
	KEY_KINDS
};

/* Each index is built when a selector first needs it. */
struct set_search {
	struct key_index {
		struct prefix_tree tree;
		struct set_watch watch;
	} indexes[KEY_KINDS];
};

static void add_id(struct arena *arena, struct prefix_tree *tree, enum key_kind kind,
		   struct resource *resource, const struct resource_id *id)
{
	if (kind == BY_NAME_SUFFIX) {
		for (size_t start = 0; start <= id->name.len; start++)
			prefix_tree_add(arena, tree, str_skip(id->name, start), resource);
	} else if (kind == BY_NAMESPACE) {
		/* A patch sees the effective namespace, and a replacement the written one. */
		prefix_tree_add(arena, tree, id_effective_namespace(id), resource);
		prefix_tree_add(arena, tree, id->namespace, resource);
	} else {
		prefix_tree_add(arena, tree, kind == BY_NAME ? id->name : id->gvk.kind, resource);
	}
}

static struct str pair_key(struct arena *arena, struct str name, struct str value)
{
	return str_join(arena, &(struct str_list){(struct str[]){name, value}, 2}, STR("="));
}

static void add_resource(struct arena *arena, struct prefix_tree *tree, enum key_kind kind,
			 struct resource *resource)
{
	if (kind == BY_LABEL || kind == BY_ANNOTATION) {
		const struct node *pairs =
			metadata_get(resource->root, kind == BY_LABEL ? LABELS : ANNOTATIONS);

		FIELD_EACH(pair, pairs)
			prefix_tree_add(arena, tree,
					pair_key(arena, field_name(pair), node_text(pair->value)),
					resource);
		return;
	}
	add_id(arena, tree, kind, resource, &resource->id);
	for (const struct history *entry = resource->state.history; entry; entry = entry->older) {
		struct resource_id past = resource_past_id(resource, entry);

		add_id(arena, tree, kind, resource, &past);
	}
}

static const struct prefix_tree *current_tree(struct arena *arena, struct resource_set *set,
					      enum key_kind kind)
{
	if (!set->search)
		set->search = ARENA_NEW(arena, struct set_search);

	struct key_index *index = &set->search->indexes[kind];
	struct set_changes changes = resource_set_changes(arena, set, &index->watch);

	if (changes.starts_anew)
		index->tree = (struct prefix_tree){0};
	ARRAY_EACH(resource, &changes.resources)
		add_resource(arena, &index->tree, kind, *resource);
	return &index->tree;
}

/* One condition that every match must meet, as a search of one index. */
struct query {
	enum key_kind kind;
	struct prefix_search search;
};

struct queries {
	ARRAY_MEMBERS(struct query);
};

static bool fits_pattern(const void *pattern, struct str prefix, size_t passed)
{
	(void)passed;
	return regexp_may_start_with(pattern, prefix);
}

/* A pattern that passes its match limit is left for the matcher to report. */
static bool matches_pattern(const void *pattern, struct str key)
{
	struct arena scratch = {0};
	bool matched;

	matched = !regexp_match(pattern, &(struct diag){&scratch}, key, &matched) || matched;
	arena_release(&scratch);
	return matched;
}

static void add_pattern_query(struct arena *arena, struct queries *queries, enum key_kind kind,
			      const struct regexp *pattern)
{
	if (pattern)
		ARRAY_PUSH(arena, queries,
			   (struct query){kind,
					  {fits_pattern, pattern, .is_wanted = matches_pattern}});
}

/* The start of a name says nothing about `.*-web`, but the rest must match the end of the name. */
static void add_name_query(struct queries *queries, const struct matcher *matcher)
{
	struct diag ignored = diag_tentative(matcher->step->diag);
	struct located rest = matcher->selector->name;
	const struct regexp *suffix = NULL;

	str_strip_prefix(&rest.text, STR("^"));
	if ((str_strip_prefix(&rest.text, STR(".*")) || str_strip_prefix(&rest.text, STR(".+"))) &&
	    !regexp_looks_behind(rest.text) && !str_starts_with(rest.text, STR("{")))
		suffix = regexp_compile(ignored.arena, &ignored, rest, REGEXP_WHOLE);
	add_pattern_query(ignored.arena, queries, suffix ? BY_NAME_SUFFIX : BY_NAME,
			  suffix ? suffix : matcher->name);
}

/* The wanted keys are `name=value`. One without a value stands for every value. */
static bool is_pair(const void *wanted, struct str key)
{
	ARRAY_EACH(each, (const struct str_list *)wanted)
		if (str_ends_with(*each, STR("=")) ? str_starts_with(key, *each)
						   : str_eq(key, *each))
			return true;
	return false;
}

static bool fits_pair(const void *wanted, struct str prefix, size_t passed)
{
	(void)passed;
	ARRAY_EACH(each, (const struct str_list *)wanted)
		if (str_starts_with(*each, prefix))
			return true;
	return is_pair(wanted, prefix);
}

static void add_pair_queries(struct arena *arena, struct queries *queries, enum key_kind kind,
			     const struct label_selector *selector)
{
	struct required_labels required = label_selector_required(arena, selector);

	ARRAY_EACH(label, &required) {
		/* The build writes such annotations without reporting a change to the set. */
		if (build_state_is_mentioned(label->key) ||
		    str_contains(label->key, STR("config.kubernetes.io/")))
			continue;

		struct str_list *keys = ARENA_NEW(arena, struct str_list);

		ARRAY_EACH(value, &label->values)
			ARRAY_PUSH(arena, keys, pair_key(arena, label->key, *value));
		if (!keys->count)
			ARRAY_PUSH(arena, keys, pair_key(arena, label->key, STR("")));
		ARRAY_PUSH(arena, queries,
			   (struct query){kind, {fits_pair, keys, .is_wanted = is_pair}});
	}
}

static struct queries queries_of(const struct matcher *matcher)
{
	struct diag ignored = diag_tentative(matcher->step->diag);
	struct arena *arena = ignored.arena;
	const struct selector *selector = matcher->selector;
	const struct label_selector *labels =
		label_selector_parse(arena, &ignored, selector->label_selector);
	const struct label_selector *annotations =
		label_selector_parse(arena, &ignored, selector->annotation_selector);
	struct queries queries = {0};

	/* A malformed selector is an error only if a resource reaches it, so none is left out. */
	if (!labels || !annotations)
		return queries;
	add_name_query(&queries, matcher);
	add_pair_queries(arena, &queries, BY_LABEL, labels);
	add_pair_queries(arena, &queries, BY_ANNOTATION, annotations);
	add_pattern_query(arena, &queries, BY_NAMESPACE, matcher->namespace);
	add_pattern_query(arena, &queries, BY_KIND, matcher->kind);
	return queries;
}

/* It is not known which query is the narrowest, so each gets more steps until one finishes. */
static bool search_indexes(const struct matcher *matcher, struct resource_set *set,
			   struct resource_list *found)
{
	struct arena *arena = matcher->step->arena;
	struct queries queries = queries_of(matcher);

	for (size_t steps = FIRST_STEPS; steps < set->count; steps *= STEP_GROWTH) {
		ARRAY_EACH(query, &queries) {
			struct prefix_search search = query->search;

			search.steps_left = steps;
			if (!prefix_tree_search(arena, current_tree(arena, set, query->kind),
						&search))
				continue;
			ARRAY_EACH(resource, &search.found)
				ARRAY_PUSH(arena, found, *resource);
			resource_set_order(set, found);
			return true;
		}
	}
	return false;
}

struct resource_list matcher_candidates(const struct matcher *matcher, struct resource_set *set)
{
	struct str name = matcher->selector->name.text;
	struct resource_list found = {0};

	if (set->scanned > set->count * SCANS_PER_INDEX && search_indexes(matcher, set, &found))
		return found;
	found = name.len && regexp_is_literal(name) ? resource_set_named(matcher->step, set, name)
						    : resource_set_all(set);
	set->scanned += found.count;
	return found;
}
