#include "tools/risks/schema_changes.h"

#include "base/core/buf.h"
#include "base/core/map.h"
#include "base/core/memory.h"

static const struct {
	const char *keyword;
	enum schema_change change;
} keywords[] = {
	{"description", FIELD_DESCRIPTION},
	{"title", FIELD_DESCRIPTION},
	{"example", FIELD_DESCRIPTION},
	{"externalDocs", FIELD_DESCRIPTION},
	{"type", FIELD_RETYPED},
	{"x-kubernetes-int-or-string", FIELD_RETYPED},
	{"default", FIELD_DEFAULT},
	{"x-kubernetes-validations", FIELD_RULES},
};

struct schema_comparison {
	struct arena *arena;
	struct buf path;
	struct schema_changes changes;
};

bool same_json(const struct node *a, const struct node *b)
{
	if (!a || !b || node_is_scalar(a))
		return a && b ? node_equal(a, b) : a == b;
	if (a->kind != b->kind || a->len != b->len)
		return false;
	FIELD_EACH(field, a)
		if (!same_json(field->value, node_get(b, field_name(field))))
			return false;
	ITEM_EACH(item, a)
		if (!same_json(*item, b->items[item - a->items]))
			return false;
	return true;
}

/* Notes the change for the current field, or for the one called `name` in it. */
static void note(struct schema_comparison *comparison, enum schema_change change, struct str name)
{
	struct str path = buf_str(&comparison->path);

	str_strip_prefix(&path, STR("."));
	ARRAY_PUSH(comparison->arena, &comparison->changes.paths[change],
		   str_format(comparison->arena, "`%.*s%s%.*s`", STR_ARG(path),
			      !path.len == !name.len ? "." : "", STR_ARG(name)));
}

static void compare(struct schema_comparison *comparison, const struct node *before,
		    const struct node *after);

static void descend(struct schema_comparison *comparison, const char *separator, struct str name,
		    const struct node *before, const struct node *after)
{
	size_t length = comparison->path.len;

	buf_add(&comparison->path, str_from(separator));
	buf_add(&comparison->path, name);
	compare(comparison, before, after);
	comparison->path.len = length;
}

static void compare_properties(struct schema_comparison *comparison, const struct node *before,
			       const struct node *after)
{
	FIELD_EACH(field, before)
		if (!node_find(after, field_name(field)))
			note(comparison, FIELD_REMOVED, field_name(field));
	FIELD_EACH(field, after) {
		const struct node *earlier = node_get(before, field_name(field));

		if (earlier)
			descend(comparison, ".", field_name(field), earlier, field->value);
		else
			note(comparison, FIELD_ADDED, field_name(field));
	}
}

static void note_new_names(struct schema_comparison *comparison, enum schema_change change,
			   const struct node *known, const struct node *names)
{
	struct map seen = {0};

	ITEM_EACH(name, known)
		map_add_key(comparison->arena, &seen, node_text(*name));
	ITEM_EACH(name, names)
		if (map_add_key(comparison->arena, &seen, node_text(*name)))
			note(comparison, change, node_text(*name));
}

/* Returns the bit of what has changed in the current field itself, or 0. */
static unsigned compare_keyword(struct schema_comparison *comparison, struct str keyword,
				const struct node *before, const struct node *after)
{
	bool are_schemas = node_is_map(before) && node_is_map(after);

	if (str_is(keyword, "properties")) {
		compare_properties(comparison, before, after);
	} else if (are_schemas &&
		   (str_is(keyword, "items") || str_is(keyword, "additionalProperties"))) {
		descend(comparison, str_is(keyword, "items") ? "[]" : ".*", STR(""), before, after);
	} else if (same_json(before, after)) {
		return 0;
	} else if (str_is(keyword, "required")) {
		note_new_names(comparison, FIELD_REQUIRED, before, after);
		note_new_names(comparison, FIELD_OPTIONAL, after, before);
	} else {
		for (size_t i = 0; i < COUNT_OF(keywords); i++)
			if (str_is(keyword, keywords[i].keyword))
				return 1U << keywords[i].change;
		return 1U << FIELD_LIMITS;
	}
	return 0;
}

static void compare(struct schema_comparison *comparison, const struct node *before,
		    const struct node *after)
{
	unsigned found = 0;

	FIELD_EACH(field, after)
		found |= compare_keyword(comparison, field_name(field),
					 node_get(before, field_name(field)), field->value);
	FIELD_EACH(field, before)
		if (!node_find(after, field_name(field)))
			found |= compare_keyword(comparison, field_name(field), field->value, NULL);
	for (enum schema_change change = 0; change < SCHEMA_CHANGE_COUNT; change++)
		if (found & 1U << change)
			note(comparison, change, STR(""));
}

struct schema_changes compare_schemas(struct arena *arena, const struct node *before,
				      const struct node *after)
{
	struct schema_comparison comparison = {arena};

	compare(&comparison, before, after);
	buf_release(&comparison.path);
	return comparison.changes;
}
