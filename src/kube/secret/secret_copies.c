#include "kube/secret/secret_copies.h"

void secret_mark_source(struct step *step, const struct resource *holder,
			const struct str_list *parts, struct node *field)
{
	if (str_is(holder->id.gvk.kind, "Secret") && parts->count &&
	    (str_is(parts->items[0], "data") || str_is(parts->items[0], "stringData")))
		secret_mark(step, field);
}

void secret_mark(struct step *step, struct node *node)
{
	FIELD_EACH(field, node)
		secret_mark(step, field->value);
	ITEM_EACH(item, node)
		secret_mark(step, *item);
	if (!node_is_scalar(node) || !node->source || node->source->copied_secret)
		return;

	struct source *marked = arena_copy(step->arena, node->source, sizeof(*marked));

	marked->copied_secret = true;
	node->source = marked;
}

bool secret_is_marked(const struct node *node)
{
	FIELD_EACH(field, node)
		if (secret_is_marked(field->value))
			return true;
	ITEM_EACH(item, node)
		if (secret_is_marked(*item))
			return true;
	return node_is_scalar(node) && node->source && node->source->copied_secret;
}
