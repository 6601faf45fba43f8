#include "kube/resource/field_name.h"

#include "base/diag/nearest.h"

static void add_key(struct buf *out, struct str key)
{
	if (!key.len || str_has_char(key, '.') || str_has_char(key, '['))
		buf_printf(out, "[%.*s]", STR_ARG(key));
	else
		buf_printf(out, "%s%.*s", out->len ? "." : "", STR_ARG(key));
}

/* Writes a list item as `[name=...]`, or as its index if that name would not find it. */
/* Later items go by their index, since each name is compared with all before it. */
enum { MOST_NAMED_ITEMS = 1000 };

static void add_item(struct buf *out, const struct route *route)
{
	const struct node *name = node_get(route->node, STR("name"));
	const struct node *list = route->outer ? route->outer->node : NULL;
	bool is_named = route->index < MOST_NAMED_ITEMS && node_value(name).len &&
			!str_has_char(node_text(name), ']');

	for (size_t i = 0; is_named && list && i < route->index; i++)
		is_named =
			!str_eq(node_text(node_get(list->items[i], STR("name"))), node_text(name));
	if (is_named)
		buf_printf(out, "[name=%.*s]", STR_ARG(node_text(name)));
	else
		buf_printf(out, "[%zu]", route->index);
}

static void add_route(struct buf *out, const struct route *route)
{
	if (!route)
		return;
	add_route(out, route->outer);
	if (route->key)
		add_key(out, node_text(route->key));
	else
		add_item(out, route);
}

struct str route_format(struct arena *arena, const struct route *route)
{
	struct buf text = {0};

	add_route(&text, route);
	return buf_finish(&text, arena);
}

bool field_parse(struct arena *arena, struct str path, struct str_list *parts)
{
	while (path.len) {
		struct str part;
		size_t end = 0;

		if (str_strip_prefix(&path, STR(".")))
			continue;
		if (path.ptr[0] == '[') {
			if (!str_cut(path, ']', &part, &path))
				return false;
		} else {
			while (end < path.len && path.ptr[end] != '.' && path.ptr[end] != '[')
				end++;
			part = str_slice(path, 0, end);
			path = str_skip(path, end);
		}
		ARRAY_PUSH(arena, parts, part);
	}
	return parts->count > 0;
}

/* Finds an item by its index, by `key=value`, or by `=value`, which tests the item itself. */
static const struct node *find_item(const struct node *list, struct str part)
{
	struct str key, value;
	int64_t index;

	if (str_to_int(part, &index))
		return index >= 0 && index < list->len ? list->items[index] : NULL;
	if (!str_cut(part, '=', &key, &value))
		return NULL;
	ITEM_EACH(item, list) {
		const struct node *tested = key.len ? node_get(*item, key) : *item;

		if (node_is_scalar(tested) && str_eq(node_text(tested), value))
			return *item;
	}
	return NULL;
}

/* Takes one step down, and moves `*at` past the parts that it used. */
static const struct node *descend(struct arena *arena, const struct node *node,
				  const struct str_list *parts, size_t *at)
{
	struct str part = parts->items[(*at)++];
	bool is_bracketed = str_strip_prefix(&part, STR("["));

	if (node_is_list(node))
		return find_item(node, part);
	while (!is_bracketed && !node_get(node, part) && *at < parts->count) {
		struct str next = parts->items[(*at)++];

		part = str_format(arena, "%.*s.%.*s", STR_ARG(part), STR_ARG(next));
	}
	return node_get(node, part);
}

const struct node *field_find(struct arena *arena, const struct node *root,
			      const struct str_list *parts)
{
	for (size_t at = 0; root && at < parts->count;)
		root = descend(arena, root, parts, &at);
	return root;
}

struct str field_suggest(struct arena *arena, const struct node *root, const struct str_list *parts)
{
	const struct node *deepest = root;
	struct nearest nearest = {0};

	for (size_t at = 0; root && at < parts->count;) {
		deepest = root;
		nearest.wanted = parts->items[at];
		root = descend(arena, root, parts, &at);
	}
	str_strip_prefix(&nearest.wanted, STR("["));
	FIELD_EACH(field, deepest)
		nearest_offer(&nearest, field_name(field));
	return nearest.best;
}
