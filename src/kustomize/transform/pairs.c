/* Labels and annotations. Upstream: api/filters/labels, api/filters/filtersutil/setters.go. */
#include "kube/resource/build_state.h"
#include "kube/resource/spec_walk.h"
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
		node_changed_unseen(
			map); /* upstream the entry goes into the null, and is never printed */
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

static bool set_pairs(struct step *step, struct resource *resource, const struct pairs *pairs,
		      const struct field_specs *specs)
{
	struct entry entry;
	struct spec_walk walk = {.step = step,
				 .visit = set_entry,
				 .context = &entry,
				 .creates = true,
				 .create_kind = NODE_MAP};

	ARRAY_EACH(pair, pairs) {
		entry = (struct entry){pair->key.text,
				       node_make_scalar(step, pair->value, TAG_STR)};
		if (!spec_walk_all(&walk, resource, specs))
			return false;
	}
	return true;
}

struct pair_writes {
	const struct pairs *pairs;
	const struct field_specs *specs;
	bool sets_state;
};

static bool write_slice(struct step *step, const struct resource_list *slice, const void *context)
{
	const struct pair_writes *writes = context;

	ARRAY_EACH(each, slice) {
		struct resource *resource = *each;

		if (writes->sets_state &&
		    !build_state_expose(step, &resource->state, resource->root))
			return false;
		if (!set_pairs(step, resource, writes->pairs, writes->specs) ||
		    (writes->sets_state && !build_state_absorb(step, resource)))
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
	if (writes.sets_state)
		resource_set_refresh(transform->set);
	return !pairs->count || transform_in_slices(transform, resource_set_all(transform->set),
						    write_slice, &writes);
}
