#include "yaml/read/keys.h"

#include <inttypes.h>

#include "base/core/map.h"
#include "yaml/tree/scalar.h"

/* Lists the maps that the value of `<<` names. Earlier ones take precedence. */
static bool merge_sources(struct diag *diag, struct field *merge, struct node_list *sources)
{
	*sources = node_is_list(merge->value)
			   ? (struct node_list){merge->value->items, merge->value->len}
			   : (struct node_list){&merge->value, 1};
	ARRAY_EACH(source, sources)
		if (!node_is_map(*source))
			return error_at(diag, node_pos(&merge->key),
					"<< takes a map or a list of maps, found %s",
					node_kind_name(*source));
	return true;
}

static void remove_field(struct node *map, struct field *field)
{
	map->len--;
	memmove(field, field + 1, (size_t)(map->fields + map->len - field) * sizeof(*field));
	node_reindex(map);
}

/* Keys are added from the last source to the first, and an earlier source's value wins. */
static void add_merged_fields(struct arena *arena, struct node *map,
			      const struct node_list *sources)
{
	size_t own = map->len;

	for (size_t i = sources->count; i--;) {
		FIELD_EACH(field, sources->items[i]) {
			const struct field *first = node_find(sources->items[i], field_name(field));
			struct field *present = node_find(map, field_name(field));

			/* A key that is a collection has no name; printing refuses it. */
			if (field->key.kind != NODE_SCALAR)
				node_add_field(arena, map, &field->key, field->value);
			else if (!present)
				node_add_field(arena, map, &first->key, first->value);
			else if (present >= map->fields + own)
				*present = *first;
		}
	}
}

/* Upstream: deAnchor in kyaml/yaml/rnode.go, which removes the first `<<` by its text alone. */
bool keys_merge(struct arena *arena, struct diag *diag, struct node *map)
{
	struct field merge = {0};
	struct node_list sources;

	FIELD_EACH(field, map) {
		if (field->key.tag != TAG_MERGE || !key_looks_like_merge(&field->key))
			continue;
		if (merge.value) {
			error_at(diag, node_pos(&field->key), "a map can have only one << key");
			return error_hint(diag, "merge several maps with <<: [*first, *second]");
		}
		merge = *field;
	}

	struct field *first = node_find(map, STR("<<"));

	if (first->key.tag != TAG_MERGE) {
		warning_at(diag, "quoted-merge-key", node_pos(&first->key),
			   "the key `<<` is dropped with its value, as in kustomize");
		remove_field(map, first);
	}
	if (!merge.value)
		return true;
	FIELD_EACH(field, map)
		if (field->value == merge.value)
			first = field;
	remove_field(map, first);
	if (!merge_sources(diag, &merge, &sources))
		return false;
	add_merged_fields(arena, map, &sources);
	return true;
}

/* Upstream: convertToJSONableObject in sigs.k8s.io/yaml. */
static bool make_string_key(struct arena *arena, struct diag *diag, struct node *key)
{
	struct str text = node_text(key);
	bool truth;
	int64_t integer;
	double real;

	if (key->kind != NODE_SCALAR || key->tag == TAG_NULL)
		return error_at(diag, node_pos(key), "a key must be a string, found %s",
				node_kind_name(key));
	if (key->tag == TAG_BOOL && scalar_to_bool(text, &truth))
		text = truth ? STR("true") : STR("false");
	else if (key->tag == TAG_INT && scalar_to_int(text, &integer))
		text = str_format(arena, "%" PRId64, integer);
	else if (key->tag == TAG_FLOAT && scalar_to_float(text, &real))
		text = float_format_general(arena, real);
	key->text = text.ptr;
	key->len = (uint32_t)text.len;
	key->tag = TAG_STR;
	return true;
}

static bool has_unique_string_keys(const struct node *map)
{
	FIELD_EACH(field, map)
		if (field->key.tag != TAG_STR || key_looks_like_merge(&field->key) ||
		    (field > map->fields && node_find(map, field_name(field)) != field))
			return false;
	return true;
}

static void set_field(struct arena *arena, struct node *map, const struct field *field)
{
	struct field *present = node_find(map, field_name(field));

	if (present)
		*present = *field;
	else
		node_add_field(arena, map, &field->key, field->value);
}

static bool overwrite_by_merge(struct arena *arena, struct diag *diag, struct node *map,
			       struct field *merge)
{
	struct node_list sources;

	if (!merge_sources(diag, merge, &sources))
		return false;
	for (size_t i = sources.count; i--;)
		FIELD_EACH(field, sources.items[i])
			set_field(arena, map, field);
	return true;
}

static void warn_if_repeated(struct arena *arena, struct diag *diag, struct map *seen,
			     struct node *key)
{
	void **earlier = map_slot(arena, seen, node_text(key));

	if (*earlier) {
		warning_at(diag, "duplicate-key", node_pos(key),
			   "the key `%.*s` is repeated, and only its last value counts",
			   STR_ARG(node_text(key)));
		diag_related(diag, node_pos(*earlier), "this value is lost");
	}
	*earlier = key;
}

bool keys_make_strings(struct arena *arena, struct diag *diag, struct node *map)
{
	if (has_unique_string_keys(map))
		return true;

	const struct node *written = arena_copy(arena, map, sizeof(*map));
	struct map seen = {0};

	node_fill_map(arena, map, NULL, 0);
	FIELD_EACH(field, written) {
		struct node *key = &field->key;

		if (key_looks_like_merge(key) &&
		    (key->style == STYLE_PLAIN || key->tag == TAG_MERGE)) {
			if (!overwrite_by_merge(arena, diag, map, field))
				return false;
			continue;
		}
		if (!make_string_key(arena, diag, key))
			return false;
		warn_if_repeated(arena, diag, &seen, key);
		set_field(arena, map, field);
	}
	return true;
}

bool keys_make_strings_throughout(struct arena *arena, struct diag *diag, struct node *node)
{
	FIELD_EACH(field, node)
		if (!keys_make_strings_throughout(arena, diag, field->value))
			return false;
	ITEM_EACH(item, node)
		if (!keys_make_strings_throughout(arena, diag, *item))
			return false;
	return !node_is_map(node) || keys_make_strings(arena, diag, node);
}
