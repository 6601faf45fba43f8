#include "tools/risks/refusals.h"

#include "base/text/base64.h"
#include "base/text/quantity.h"
#include "tools/risks/placeholders.h"

static bool is_smaller(const struct node *a, const struct node *b)
{
	struct quantity first, second;

	return quantity_parse(node_text(a), &first) && quantity_parse(node_text(b), &second) &&
	       quantity_compare(first, second) < 0;
}

/* Each item is compared with every other, so a list far longer than any real one is not judged. */
enum { MOST_ITEMS = 256 };

static bool lacks_an_item(const struct comparison *comparison, const struct twin *list,
			  const struct node *items, const struct node *others)
{
	if (is_unknown(others) || (others && others->len > MOST_ITEMS))
		return false;
	ITEM_EACH(item, items) {
		bool is_found = false;

		ITEM_EACH(other, others)
			is_found = is_found ||
				   !first_difference(comparison, &(struct twin){list, list->name,
										*item, *other});
		if (!is_found)
			return true;
	}
	return false;
}

/* Objects are stored in that version until someone migrates them and tells the server so. */
static bool drops_stored_version(const struct twin *versions)
{
	struct str stored = STR("");

	ITEM_EACH(version, versions->before)
		if (str_is(node_text(node_get(*version, STR("storage"))), "true"))
			stored = node_text(node_get(*version, STR("name")));
	ITEM_EACH(version, versions->after) {
		struct str name = node_text(node_get(*version, STR("name")));

		if (str_eq(name, stored) || may_become_equal(name, stored))
			return false;
	}
	return stored.len && node_is_list(versions->after);
}

/* Returns a Secret's `stringData` and decoded `data` as one map, or NULL if that is not known. */
static const struct node *secret_data(struct arena *arena, const struct node *root)
{
	const struct node *plain = node_get(root, STR("stringData"));
	const struct node *encoded = node_get(root, STR("data"));
	struct node *merged = node_new(arena, NODE_MAP, NO_POS);

	if (is_unknown(plain) || is_unknown(encoded))
		return NULL;
	FIELD_EACH(field, plain)
		node_add_field(arena, merged, &field->key, field->value);
	FIELD_EACH(field, encoded) {
		struct str bytes;

		if (node_find(plain, field_name(field)))
			continue;
		node_add_field(arena, merged, &field->key,
			       base64_decode(arena, node_value(field->value), &bytes)
				       ? node_new_quoted(arena, bytes, node_pos(field->value))
				       : field->value);
	}
	return merged;
}

static const struct twin *secret_difference(const struct comparison *comparison,
					    const struct twin *root)
{
	struct twin *data = ARENA_NEW(comparison->arena, struct twin);

	*data = (struct twin){root, STR("data"), secret_data(comparison->arena, root->before),
			      secret_data(comparison->arena, root->after)};
	return data->before && data->after ? first_difference(comparison, data) : NULL;
}

static const struct twin *refused_place(struct arena *arena, const struct immutable_field *field,
					const struct twin *root)
{
	const struct comparison comparison = {arena, field->except};
	const struct twin *twin = twin_at(arena, root, field->path);
	const struct node *before = twin->before, *after = twin->after;
	bool is_refused = false;

	switch (field->immutability) {
	case FIXED:
		return first_difference(&comparison, twin);
	case FIXED_ONCE_SET:
		return before ? first_difference(&comparison, twin) : NULL;
	case FIXED_WHILE_WRITTEN:
		return before && after ? first_difference(&comparison, twin) : NULL;
	case FIXED_SECRET_DATA:
		return secret_difference(&comparison, root);
	case FIXED_IN_ANY_ORDER:
		is_refused = lacks_an_item(&comparison, twin, before, after) ||
			     lacks_an_item(&comparison, twin, after, before);
		break;
	case GROWS_ONLY:
		is_refused = is_smaller(after, before);
		break;
	case SHRINKS_ONLY:
		is_refused = (before && !after) || is_smaller(before, after);
		break;
	case KEEPS_ITEMS:
		is_refused = lacks_an_item(&comparison, twin, before, after);
		break;
	case GAINS_NO_ITEMS:
		is_refused = lacks_an_item(&comparison, twin, after, before);
		break;
	case KEEPS_STORED_VERSION:
		is_refused = drops_stored_version(twin);
		break;
	}
	return is_refused ? twin : NULL;
}

struct refusals find_refusals(struct arena *arena, const struct resource_change *change)
{
	const struct gvk *type = &change->after->id.gvk;
	struct twin *root = ARENA_NEW(arena, struct twin);
	struct refusals refusals = {0};

	*root = (struct twin){NULL, type->kind, change->before->root, change->after->root};
	for (const struct immutable_field *field = immutable_fields; field->kind; field++) {
		if (!str_is(type->kind, field->kind) || !str_is(type->group, field->group) ||
		    (field->applies && !field->applies(arena, root)))
			continue;

		const struct twin *place = refused_place(arena, field, root);

		if (place)
			ARRAY_PUSH(arena, &refusals, (struct refusal){field, place});
	}
	return refusals;
}
