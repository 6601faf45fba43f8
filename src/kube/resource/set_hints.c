/* Hints for a name or kind that no resource of a set has. */
#include "base/diag/known_names.h"
#include "kube/resource/set.h"

struct set_names {
	struct known_names original_names, kinds;
	struct resource_index by_kind;
	struct set_watch watch;
};

static struct set_names *current_names(struct arena *arena, struct resource_set *set)
{
	if (!set->names)
		set->names = ARENA_NEW(arena, struct set_names);

	struct set_names *names = set->names;
	struct set_changes changes = resource_set_changes(arena, set, &names->watch);

	ARRAY_EACH(each, &changes.resources) {
		struct str kind = (*each)->id.gvk.kind;

		known_names_add(arena, &names->original_names, resource_original_id(*each).name);
		known_names_add(arena, &names->kinds, kind);
		index_add(arena, &names->by_kind, str_hash(kind, 0), *each);
	}
	return names;
}

/* The lists keep the names of resources that have gone, so a filter looks at the set itself. */
struct hint_search {
	struct step *step;
	struct resource_set *set;
	struct str kind; /* "" for any */
};

static bool has_kind(const struct resource *resource, struct str kind)
{
	return !kind.len || str_eq(resource->id.gvk.kind, kind);
}

static bool kind_is_present(const void *context, struct str kind)
{
	const struct resource_set *set = context;

	for (const struct index_entry *entry = index_find(&set->names->by_kind, str_hash(kind, 0));
	     entry; entry = entry->next)
		if (resource_set_holds(set, entry->resource) && has_kind(entry->resource, kind))
			return true;
	return false;
}

struct str resource_set_nearest_kind(struct step *step, struct resource_set *set, struct str kind)
{
	return known_names_nearest(step->arena, &current_names(step->arena, set)->kinds, kind,
				   kind_is_present, set);
}

/* A replacement or an alias may have copied the name out of a Secret. */
static bool has_secret_name(const struct resource *resource)
{
	const struct source *source = resource_pos(resource).source;

	return source && source->marks_secret;
}

static bool may_suggest_name(const void *context, struct str name)
{
	const struct hint_search *search = context;
	struct resource_list named = resource_set_named(search->step, search->set, name);

	ARRAY_EACH(resource, &named)
		if (has_kind(*resource, search->kind) &&
		    str_eq(resource_original_id(*resource).name, name) &&
		    !has_secret_name(*resource))
			return true;
	return false;
}

void resource_set_suggest(struct step *step, struct resource_set *set,
			  const struct resource_id *wanted)
{
	struct hint_search search = {step, set, wanted->gvk.kind};
	struct resource_list named = resource_set_named(step, set, wanted->name);
	const struct resource *best = NULL;

	ARRAY_EACH(resource, &named)
		if ((!best || has_kind(*resource, search.kind)) && !has_secret_name(*resource))
			best = *resource;
	if (best)
		diag_hint(step->diag, "the build has %.*s",
			  STR_ARG(id_describe(step->arena, &best->id)));
	else
		diag_suggest(step->diag,
			     known_names_nearest(step->arena,
						 &current_names(step->arena, set)->original_names,
						 wanted->name, may_suggest_name, &search));
}
