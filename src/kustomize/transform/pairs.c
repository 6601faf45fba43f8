/* Labels and annotations. Upstream: api/filters/labels, api/filters/filtersutil/setters.go. */
#include "kube/resource/build_state.h"
#include "kube/resource/spec_walk.h"
#include "kustomize/transform/selector_lint.h"
#include "kustomize/transform/slices.h"

/* One node is linked into every map that lacks the key, so a later write to one shows in all. */
struct entry {
	struct str key;
	struct node *value;
	bool linked;
};

static bool set_entry(struct spec_walk *walk, struct node *map)
{
	struct entry *entry = walk->context;

	if (node_is_null(map)) {
		/* Upstream adds the entry to the null node, where it is never printed. */
		node_mark_layout_unknown(map);
		return true;
	}
	if (!node_expect(walk->step->diag, map, entry->key.len ? NODE_MAP : NODE_SCALAR,
			 walk->spec->path))
		return false;
	if (!entry->key.len) {
		node_overwrite(walk->step, map, entry->value);
	} else if (node_set_field(walk->step, map, entry->key, entry->value) == entry->value) {
		entry->value->shared = entry->linked;
		entry->linked = true;
	}
	return true;
}

struct pair_writes {
	const struct pairs *pairs;
	const struct field_specs *specs;
	bool sets_state; /* a key names one of the annotations that hold the build state */
};

static bool write_slice(struct step *step, const struct resource_list *slice, const void *context)
{
	const struct pair_writes *writes = context;
	struct entry entry;
	struct spec_walk walk = {.step = step,
				 .visit = set_entry,
				 .context = &entry,
				 .creates = true,
				 .create_kind = NODE_MAP};

	ARRAY_EACH(each, slice) {
		struct resource *resource = *each;

		if (writes->sets_state &&
		    !build_state_expose(step, &resource->state, resource->root))
			return false;
		ARRAY_EACH(pair, writes->pairs) {
			entry = (struct entry){pair->key.text,
					       node_make_scalar(step, pair->value, TAG_STR)};
			if (!spec_walk_all(&walk, resource, writes->specs))
				return false;
		}
		if (writes->sets_state && !build_state_absorb(step, resource))
			return false;
	}
	return true;
}

bool transform_pairs(struct transform *transform, const struct pairs *pairs,
		     const struct field_specs *specs)
{
	struct pair_writes writes = {pairs, specs};

	ARRAY_EACH(pair, pairs)
		writes.sets_state |= build_state_is_mentioned(pair->key.text);
	if (transform->step->lints)
		lint_rewritten_selectors(transform, pairs, specs);
	if (writes.sets_state)
		resource_set_reindex(transform->set);
	return !pairs->count || transform_in_slices(transform, resource_set_all(transform->set),
						    write_slice, &writes);
}
