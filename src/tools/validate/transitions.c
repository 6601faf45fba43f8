/* The values that an update replaces, which a CEL rule knows as `oldSelf`. */
#include "kube/schema/defaults.h"
#include "tools/validate/formats.h"
#include "tools/validate/schema_walk.h"

static bool is_pruned(const struct schema_walk *walk, const struct schema *object, struct str name)
{
	if (!object || !walk->is_whole_type || schema_declares_field(object, name))
		return false;

	struct schema_facts facts = schema_describe(object);

	return !facts.keeps_unknown_fields && !facts.describes_other_fields &&
	       !facts.embedded_resource && !facts.whole_type;
}

/* The copy has no positions, so that no finding can point into the earlier revision. */
static struct node *pruned_copy(const struct schema_walk *walk, const struct schema *schema,
				const struct node *node)
{
	struct diag *diag = walk->diag;

	if (node_is_scalar(node))
		return node_new_scalar(diag->arena, node_text(node), node->tag, NO_POS);

	struct node *copy = node_new(diag->arena, node->kind, NO_POS);

	ITEM_EACH(item, node)
		node_add_item(diag->arena, copy,
			      pruned_copy(walk, schema_items(walk->schemas, diag, schema), *item));
	FIELD_EACH(field, node) {
		struct str name = field_name(field);
		struct node key = node_scalar(name, TAG_STR, NO_POS);

		if (!is_pruned(walk, schema, name))
			node_add_field(diag->arena, copy, &key,
				       pruned_copy(walk,
						   schema_field(walk->schemas, diag, schema, name),
						   field->value));
	}
	return copy;
}

const struct node *old_root(const struct schema_walk *walk, const struct schema *schema,
			    const struct node *earlier)
{
	return schema_apply_defaults(walk->schemas, walk->diag, schema,
				     pruned_copy(walk, schema, earlier));
}

const struct node *old_field(const struct node *old_map, struct str name)
{
	const struct node *value = node_get(old_map, name);

	if (!node_is_null(value))
		return value;
	return value_is_placeholder(old_map) ? old_map : NULL;
}

static struct str key_of_item(struct arena *arena, const struct node *item,
			      const struct str_list *keys)
{
	struct str key = STR("");

	ARRAY_EACH(name, keys) {
		const struct node *part = node_get(item, *name);

		key = str_concat(arena, key, part ? value_key(arena, part) : STR("-"));
	}
	return key;
}

const struct node **old_items(struct arena *arena, const struct node *list,
			      const struct node *old_list, const struct schema_facts *facts)
{
	const struct node **matches = ARENA_NEW_ARRAY(arena, const struct node *, list->len);
	const struct node *unknown = value_is_placeholder(old_list) ? old_list : NULL;
	struct map by_key = {0};

	if (!str_is(facts->list_type, "map"))
		return matches;
	ITEM_EACH(item, old_list)
		map_put(arena, &by_key, key_of_item(arena, *item, facts->list_keys), *item);
	for (uint32_t i = 0; i < list->len; i++) {
		const struct node *match =
			map_get(&by_key, key_of_item(arena, list->items[i], facts->list_keys));

		matches[i] = match ? match : unknown;
	}
	return matches;
}
