#include "tools/mistakes/rules.h"

#include "base/diag/nearest.h"
#include "kube/secret/secret.h"

enum { SCANNED_LENGTH = 16, LISTED_CHOICES = 5 };

struct str quotable(const struct node *node, struct str text)
{
	return secret_may_quote(node) ? text : STR("...");
}

struct str describe(const struct inspection *inspection, const struct resource *resource)
{
	return id_describe(inspection->arena, &resource->id);
}

bool may_mean(const struct reference *reference, const struct object *object)
{
	const struct resource_id *from = &reference->referrer->id;

	return !reference->namespace_node || !reference->namespace.len || object->namespace.len ||
	       from->namespace.len || from->cluster_scoped ||
	       str_is(object->kind, "ServiceAccount");
}

void point_at_object(struct inspection *inspection, const struct object *object)
{
	diag_related(inspection->diag, resource_pos(object->resource), "%.*s %s",
		     STR_ARG(describe(inspection, object->resource)),
		     object->is_made_later ? "has it made" : "is defined here");
}

static const struct map *index_of(struct inspection *inspection, const struct node *list,
				  struct str field)
{
	struct arena *arena = inspection->arena;
	struct str key =
		str_concat(arena, (struct str){(const char *)&list, sizeof(void *)}, field);
	struct map *index = map_get(&inspection->item_indexes, key);

	if (index)
		return index;
	index = ARENA_NEW(arena, struct map);
	for (size_t i = list->len; i--;)
		map_put(arena, index, node_value(node_get(list->items[i], field)), list->items[i]);
	map_put(arena, &inspection->item_indexes, key, index);
	return index;
}

const struct node *find_item(struct inspection *inspection, const struct node *list,
			     struct str field, struct str value)
{
	if (node_is_list(list) && list->len > SCANNED_LENGTH)
		return map_get(index_of(inspection, list, field), value);
	ITEM_EACH(item, list)
		if (str_eq(node_value(node_get(*item, field)), value))
			return *item;
	return NULL;
}

void add_choices(struct inspection *inspection, struct node_list *names, const struct node *list,
		 struct str field)
{
	for (size_t i = 0; node_is_list(list) && i < list->len && i < CHOICE_LIMIT; i++) {
		struct node *name = node_get(list->items[i], field);

		if (node_value(name).len && names->count < CHOICE_LIMIT)
			ARRAY_PUSH(inspection->arena, names, name);
	}
}

static void hint_choices(struct inspection *inspection, struct str wanted,
			 const struct node_list *names)
{
	struct nearest nearest = {.wanted = wanted};
	struct str_list listed = {0};
	bool has_more = false;

	ARRAY_EACH(name, names) {
		if (!secret_may_quote(*name))
			continue;
		nearest_offer(&nearest, node_text(*name));
		if (str_list_has(&listed, node_text(*name)))
			continue;
		has_more = listed.count == LISTED_CHOICES;
		if (!has_more)
			ARRAY_PUSH(inspection->arena, &listed, node_text(*name));
	}
	if (nearest.best.len)
		diag_suggest(inspection->diag, nearest.best);
	else if (listed.count)
		diag_hint(inspection->diag, "add it there, or use `%.*s`%s",
			  STR_ARG(str_join(inspection->arena, &listed, STR("` or `"))),
			  has_more ? " or another that it has" : "");
	else
		diag_hint(inspection->diag, "add it there");
}

void offer_choices(struct inspection *inspection, const struct resource *resource,
		   struct str wanted, const struct node_list *names)
{
	struct pos pos = resource_pos(resource);

	/* Among numbers, one that is spelt alike is no more likely than another. */
	hint_choices(inspection, is_number(wanted) ? STR("") : wanted, names);

	/* A name that a patch wrote may have replaced the one that is wanted. */
	ARRAY_EACH(name, names)
		if (name == names->items || is_from_elsewhere(resource, *name))
			pos = node_pos(*name);
	diag_related(inspection->diag, pos, "in %.*s", STR_ARG(describe(inspection, resource)));
}
