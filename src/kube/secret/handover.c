#include "kube/secret/handover.h"

#include "kube/secret/secret.h"

static void each_scalar(struct node *node, void (*visit)(struct secret_handover *, struct node *),
			struct secret_handover *handover)
{
	if (node_value(node).len)
		visit(handover, node);
	FIELD_EACH(field, node) {
		each_scalar(&field->key, visit, handover);
		each_scalar(field->value, visit, handover);
	}
	ITEM_EACH(item, node)
		each_scalar(*item, visit, handover);
}

static void add_if_secret(struct secret_handover *handover, struct node *scalar)
{
	if (secret_has_mark(scalar))
		secret_values_add(&handover->values, node_text(scalar));
}

static void add_if_public(struct secret_handover *handover, struct node *scalar)
{
	if (!secret_has_mark(scalar))
		map_put(handover->values.arena, &handover->public_texts, node_text(scalar), scalar);
}

struct secret_handover secret_hand_over(struct arena *arena, const struct resource_set *sent)
{
	struct secret_handover handover = {.values.arena = arena};

	ARRAY_EACH(resource, sent) {
		secret_mark_resource(arena, *resource);
		each_scalar((*resource)->root, add_if_secret, &handover);
	}
	if (handover.values.by_head.count)
		ARRAY_EACH(resource, sent)
			each_scalar((*resource)->root, add_if_public, &handover);
	return handover;
}

void secret_take_back(const struct secret_handover *handover, const struct resource_set *returned)
{
	secret_mark_values(&handover->values, &handover->public_texts, returned);
}
