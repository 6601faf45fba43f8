#include "config/conceal.h"

/* The copy made last, since neighbouring nodes mostly share a source. */
struct concealer {
	struct arena *arena;
	const struct source *original;
	struct source *copy;
};

static void conceal_source(struct concealer *concealer, const struct source **source)
{
	if (!*source || (*source)->secret)
		return;
	if (*source != concealer->original) {
		concealer->original = *source;
		concealer->copy = arena_copy(concealer->arena, *source, sizeof(**source));
		concealer->copy->secret = true;
	}
	*source = concealer->copy;
}

static void conceal_node(struct concealer *concealer, struct node *node)
{
	conceal_source(concealer, &node->source);
	FIELD_EACH(field, node) {
		conceal_node(concealer, &field->key);
		conceal_node(concealer, field->value);
	}
	ITEM_EACH(item, node)
		conceal_node(concealer, *item);
}

void conceal_tree(struct arena *arena, struct node *node)
{
	conceal_node(&(struct concealer){arena}, node);
}

void conceal_diagnostics(struct diag *diag)
{
	struct concealer concealer = {diag->arena};

	for (struct diagnostic *each = diag->first; each; each = each->next) {
		conceal_source(&concealer, &each->pos.source);
		conceal_source(&concealer, &each->related.source);
	}
}
