#include "tools/risks/stored_form.h"

#include "base/core/memory.h"
#include "base/text/quantity.h"
#include "tools/risks/placeholders.h"

static bool is_among(struct str name, const char *const *names)
{
	for (; *names; names++)
		if (str_is(name, *names))
			return true;
	return false;
}

/* The keys of these maps are the user's own, so they have no defaults and "" is a value. */
static bool has_free_keys(struct str name)
{
	static const char *const maps[] = {
		"annotations",	"binaryData", "data",	    "labels",		"matchLabels",
		"nodeSelector", "options",    "parameters", "volumeAttributes", NULL,
	};

	return is_among(name, maps);
}

static bool is_quantity(const struct twin *twin)
{
	static const char *const lists[] = {"limits", "overhead", "requests", NULL};
	static const char *const fields[] = {"divisor", "sizeLimit", NULL};

	return is_among(twin->name, fields) || (twin->outer && is_among(twin->outer->name, lists));
}

static const struct node *stored_field(struct arena *arena, struct str parent,
				       const struct node *map, struct str name)
{
	const struct node *value = node_get(map, name);

	/* Whatever is inside a placeholder is that placeholder. */
	if (is_unknown(map))
		return map;
	if (has_free_keys(parent) || !server_reads_as_absent(parent, name, value))
		return value;
	return server_default(arena, parent, map, name);
}

/* In a Pod, though not in a template, a resource with only a limit gets that as its request. */
static void add_pod_requests(struct twin *field)
{
	const struct twin *resources = field->outer->outer, *root = resources;

	while (root->outer)
		root = root->outer;
	if (!str_is(root->name, "Pod"))
		return;
	if (!field->before)
		field->before = node_get(node_get(resources->before, STR("limits")), field->name);
	if (!field->after)
		field->after = node_get(node_get(resources->after, STR("limits")), field->name);
}

static const struct twin *twin_field(struct arena *arena, const struct twin *map, struct str name)
{
	struct twin field = {map, name, stored_field(arena, map->name, map->before, name),
			     stored_field(arena, map->name, map->after, name)};

	if (!field.after && !has_free_keys(map->name) && server_restores(map->before, name))
		field.after = field.before;
	if (map->outer && str_is(map->name, "requests"))
		add_pod_requests(&field);
	return arena_copy(arena, &field, sizeof(field));
}

const struct twin *twin_at(struct arena *arena, const struct twin *root, const char *path)
{
	for (struct str rest = str_from(path), name; rest.len;) {
		str_cut(rest, '.', &name, &rest);
		root = twin_field(arena, root, name);
	}
	return root;
}

static bool is_ignored(const struct comparison *comparison, struct str parent, struct str name)
{
	for (const char *const *each = comparison->ignored; each && *each; each++) {
		struct str its_parent, its_name;

		str_cut(str_from(*each), '.', &its_parent, &its_name);
		if (str_eq(name, its_name) && str_eq(parent, its_parent))
			return true;
	}
	return false;
}

static bool scalars_differ(const struct comparison *comparison, const struct twin *twin)
{
	struct str before = node_value(twin->before), after = node_value(twin->after);
	struct quantity first, second;

	if (str_eq(before, after))
		return false;
	if (is_quantity(twin) && quantity_parse(before, &first) && quantity_parse(after, &second))
		return quantity_compare(first, second) != 0;
	return comparison->reads_placeholders_as_text || !may_become_equal(before, after);
}

static const struct twin *field_difference(const struct comparison *comparison,
					   const struct twin *map, struct str name)
{
	if (is_ignored(comparison, map->name, name))
		return NULL;

	const struct twin *field = twin_field(comparison->arena, map, name);

	return has_free_keys(map->name) && !field->before != !field->after
		       ? field
		       : first_difference(comparison, field);
}

static const struct twin *map_difference(const struct comparison *comparison,
					 const struct twin *map)
{
	const struct twin *found;

	FIELD_EACH(field, map->after)
		if ((found = field_difference(comparison, map, field_name(field))))
			return found;
	FIELD_EACH(field, map->before)
		if (!node_find(map->after, field_name(field)) &&
		    (found = field_difference(comparison, map, field_name(field))))
			return found;
	return NULL;
}

static const struct node *item_at(const struct node *list, size_t index)
{
	return node_is_list(list) && index < list->len ? list->items[index] : NULL;
}

static const struct twin *list_difference(const struct comparison *comparison,
					  const struct twin *list)
{
	for (size_t i = 0; item_at(list->before, i) || item_at(list->after, i); i++) {
		struct twin *item = ARENA_NEW(comparison->arena, struct twin);

		*item = (struct twin){list, list->name, item_at(list->before, i),
				      item_at(list->after, i), i};

		const struct twin *found =
			item->before && item->after ? first_difference(comparison, item) : item;

		if (found)
			return found;
	}
	return NULL;
}

/* A twin has an empty value only where a server keeps that. */
static bool is_empty_on_one_side(const struct twin *twin)
{
	return twin->before ? !twin->before->len && !twin->after : twin->after && !twin->after->len;
}

const struct twin *first_difference(const struct comparison *comparison, const struct twin *twin)
{
	const struct node *before = twin->before, *after = twin->after;

	if (before && after && before->kind != after->kind)
		return is_unknown(before) || is_unknown(after) ? NULL : twin;
	if (is_empty_on_one_side(twin))
		return twin;
	if (node_is_map(before) || node_is_map(after))
		return map_difference(comparison, twin);
	if (node_is_list(before) || node_is_list(after))
		return list_difference(comparison, twin);
	return scalars_differ(comparison, twin) ? twin : NULL;
}
