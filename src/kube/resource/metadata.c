#include "kube/resource/metadata.h"

#include "yaml/layout/hash_layout.h"

struct node *metadata_get(const struct node *root, struct str name)
{
	const struct field *metadata = node_scan_fields(root, STR("metadata"));

	return metadata ? node_get(metadata->value, name) : NULL;
}

struct node *metadata_ensure(struct step *step, struct node *root)
{
	struct node *metadata = node_ensure_field(step, root, STR("metadata"), NODE_MAP);

	if (!node_expect(step->diag, metadata, NODE_MAP, STR("metadata")))
		return NULL;
	if (!node_is_map(metadata))
		node_replace(step, metadata, node_make(step, NODE_MAP));
	return metadata;
}

bool metadata_set_text(struct step *step, struct node *root, struct str field, struct located value)
{
	struct node *metadata = metadata_ensure(step, root);

	if (metadata)
		node_set_field(step, metadata, field, node_make_scalar(step, value, TAG_NONE));
	return metadata != NULL;
}

bool metadata_set_namespace(struct step *step, struct node *root, struct located namespace)
{
	if (namespace.text.len)
		return metadata_set_text(step, root, STR("namespace"), namespace);
	node_remove_field(step, node_get(root, STR("metadata")), STR("namespace"));
	return true;
}

/* Copies a value as a string. It has not changed, so it keeps its position and its writer. */
static struct node *as_string(struct step *step, const struct node *value)
{
	struct node *string =
		node_make_string(step, (struct located){node_text(value), node_pos(value)});

	string->writer = value->writer;
	node_quote_if_needed(string);
	return string;
}

static void add_entry(struct step *step, struct node *map, const struct node *key,
		      const struct node *value, bool overrides)
{
	struct field *existing = node_find(map, node_text(key));
	struct node plain_key = node_scalar(node_text(key), TAG_NONE, node_pos(key));

	if (!existing)
		node_add_field(step->arena, map, &plain_key, as_string(step, value));
	else if (overrides)
		existing->value = as_string(step, value);
}

/* Upstream reads a list as keys and values in turn, and panics if one is left over. */
static bool add_entries(struct step *step, struct node *map, const struct node *from,
			struct str field)
{
	FIELD_EACH(entry, from)
		add_entry(step, map, &entry->key, entry->value, true);
	if (!node_is_list(from))
		return true;
	if (from->len % 2)
		return node_expect(step->diag, from, NODE_MAP, field);
	for (uint32_t i = 0; i < from->len; i += 2)
		add_entry(step, map, from->items[i], from->items[i + 1], true);
	return true;
}

/* If the field is repeated, upstream removes the first and writes its entries into the second. */
static bool merge_repeated_fields(struct step *step, struct node *metadata,
				  const struct field *first, struct node *map)
{
	FIELD_EACH(other, metadata) {
		if (other == first || !str_eq(field_name(other), field_name(first)))
			continue;
		if (!node_expect(step->diag, other->value, NODE_MAP, field_name(other)))
			return false;
		FIELD_EACH(entry, other->value)
			add_entry(step, map, &entry->key, entry->value, false);
	}
	FIELD_EACH(other, metadata)
		if (other != first && str_eq(field_name(other), field_name(first)))
			other->value = NULL;
	node_drop_cleared_fields(step, metadata);
	return true;
}

/* Returns the new map, which may be empty, or NULL after an error. */
static struct node *rebuild(struct step *step, struct node *root, struct str field)
{
	struct node *metadata = metadata_ensure(step, root);

	if (!metadata)
		return NULL;

	struct field *old = node_find(metadata, field);

	if (!old)
		return node_ensure_field(step, metadata, field, NODE_MAP);

	struct node *map = node_new(step->arena, NODE_MAP, node_pos(old->value));

	if (!add_entries(step, map, old->value, field))
		return NULL;
	map->writer = old->value->writer;
	old->value = map;
	return merge_repeated_fields(step, metadata, old, map) ? map : NULL;
}

struct node *metadata_ensure_annotations(struct step *step, struct node *root)
{
	struct node *metadata = metadata_ensure(step, root);
	struct node *annotations = node_get(metadata, ANNOTATIONS);

	if (!metadata || node_is_map(annotations))
		return annotations;
	if (node_is_list(annotations) && annotations->len) {
		node_expect(step->diag, annotations, NODE_MAP, STR("metadata.annotations"));
		return NULL;
	}
	if (!annotations)
		return node_ensure_field(step, metadata, ANNOTATIONS, NODE_MAP);
	/* A rebuild also merges in a second `annotations` field, if there is one. */
	annotations = rebuild(step, root, ANNOTATIONS);
	if (annotations)
		node_mark_layout_unknown(annotations);
	return annotations;
}

/* Upstream removes the field and adds it again, sorted, unless it is empty. `map` may be NULL. */
static bool finish_rebuilding(struct step *step, struct node *root, struct str field,
			      struct node *map)
{
	if (!map || (map->len && !has_hash_layout(root)))
		return map != NULL;

	struct node *metadata = node_get(root, STR("metadata"));

	node_remove_field(step, metadata, field);
	node_sort_fields(map, 0);
	if (map->len)
		node_set_field(step, metadata, field, map);
	return true;
}

bool metadata_rebuild(struct step *step, struct node *root, struct str field)
{
	const struct node *metadata = node_get(root, STR("metadata"));

	if (metadata &&
	    (node_is_null(metadata) || (node_is_map(metadata) && !node_get(metadata, field))))
		return true;
	return finish_rebuilding(step, root, field, rebuild(step, root, field));
}

bool metadata_put(struct step *step, struct node *root, struct str field, struct str key,
		  struct located value)
{
	struct node *map = rebuild(step, root, field);
	struct node key_node = node_scalar(key, TAG_NONE, step->pos);

	if (map)
		add_entry(step, map, &key_node, node_make_string(step, value), true);
	return finish_rebuilding(step, root, field, map);
}

bool metadata_inherit(struct step *step, struct node *root, struct str field,
		      const struct node *other_root)
{
	const struct node *theirs = metadata_get(other_root, field);

	if (node_is_empty(theirs))
		return metadata_rebuild(step, root, field);

	struct node *inherited = node_new(step->arena, NODE_MAP, NO_POS);
	struct node *map = rebuild(step, root, field);

	if (!map || !add_entries(step, inherited, theirs, field))
		return false;
	FIELD_EACH(entry, inherited)
		add_entry(step, map, &entry->key, entry->value, false);
	return finish_rebuilding(step, root, field, map);
}
