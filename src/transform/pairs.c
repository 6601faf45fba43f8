/* Labels and annotations. Upstream: api/filters/labels, api/filters/filtersutil/setters.go. */
#include "resource/bookkeeping.h"
#include "resource/spec_walk.h"
#include "transform/transform.h"

/* One node is linked into every map that lacks the key, so a later write to one shows in all. */
struct entry {
	struct str key;
	struct node *value;
	bool linked;
};

static bool set_entry(struct spec_walk *walk, struct node *map)
{
	struct entry *entry = walk->context;

	if (node_is_null(map))
		return true;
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

bool transform_pairs(struct transform *transform, const struct pairs *pairs,
		     const struct field_specs *specs)
{
	struct step *step = transform->step;
	bool sets_books = false;

	if (!pairs->count)
		return true;
	ARRAY_EACH(pair, pairs)
		sets_books |= bookkeeping_is_mentioned(pair->key.text);
	ARRAY_EACH(each, transform->set) {
		struct resource *resource = *each;

		if (sets_books && !bookkeeping_expose(step, &resource->books, resource->root))
			return false;
		if (!set_pairs(step, resource, pairs, specs) ||
		    (sets_books && !resource_set_absorb(step, transform->set, resource)))
			return false;
		resource_set_update(step, transform->set, resource);
	}
	return true;
}
