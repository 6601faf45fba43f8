#include "kube/secret/handover.h"

#include "kube/secret/secret.h"

static void each_scalar(struct node *node, void (*visit)(void *context, struct node *scalar),
			void *context)
{
	if (node_value(node).len)
		visit(context, node);
	FIELD_EACH(field, node) {
		each_scalar(&field->key, visit, context);
		each_scalar(field->value, visit, context);
	}
	ITEM_EACH(item, node)
		each_scalar(*item, visit, context);
}

static void add_if_secret(void *context, struct node *scalar)
{
	struct secret_handover *handover = context;

	if (secret_has_mark(scalar))
		secret_values_add(&handover->values, node_text(scalar));
}

static void add_if_public(void *context, struct node *scalar)
{
	struct secret_handover *handover = context;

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

static void mark_if_secret(void *context, struct node *scalar)
{
	const struct secret_handover *handover = context;
	struct spans spans = {handover->values.arena};

	if (map_get(&handover->public_texts, node_text(scalar)))
		return;
	secret_values_find(&handover->values, &spans, node_text(scalar));
	if (spans.count)
		secret_mark(spans.arena, scalar);
}

void secret_take_back(const struct secret_handover *handover, const struct resource_set *returned)
{
	if (handover->values.by_head.count)
		ARRAY_EACH(resource, returned)
			each_scalar((*resource)->root, mark_if_secret, (void *)handover);
}
