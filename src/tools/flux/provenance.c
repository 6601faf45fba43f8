#include "tools/flux/provenance.h"

#include "kube/secret/secret.h"
#include "tools/flux/substitute.h"

bool uses_secret(const struct expansion *expansion)
{
	ARRAY_EACH(use, &expansion->uses)
		if (use->variable && use->variable->is_secret && !use->is_unknown)
			return true;
	return false;
}

bool uses_unknown(const struct expansion *expansion)
{
	ARRAY_EACH(use, &expansion->uses)
		if (use->is_unknown)
			return true;
	return false;
}

static void place(struct node *node, struct pos pos, uint32_t writer)
{
	node->source = pos.source;
	node->offset = pos.offset;
	node->writer = writer;
}

static void place_all(struct node *node, struct pos pos, uint32_t writer)
{
	place(node, pos, writer);
	FIELD_EACH(field, node) {
		place(&field->key, pos, writer);
		place_all(field->value, pos, writer);
	}
	ITEM_EACH(item, node)
		place_all(*item, pos, writer);
}

/* The first use whose value went into the text and has a position, or NULL. */
static const struct variable_use *first_located_use(const struct expansion *expansion)
{
	ARRAY_EACH(use, &expansion->uses)
		if (use->variable && !use->is_unknown && use->variable->value.pos.source)
			return use;
	return NULL;
}

static struct pos with_marks(struct arena *arena, struct pos pos, bool is_substituted,
			     bool is_unresolved)
{
	if (!pos.source || (!is_substituted && !is_unresolved))
		return pos;

	struct source *copy = arena_copy(arena, pos.source, sizeof(*copy));

	copy->marks_substituted |= is_substituted;
	copy->marks_unresolved |= is_unresolved;
	return (struct pos){copy, pos.offset};
}

/* `old` is a scalar with a `$`. */
static void restore_substituted(const struct provenance *provenance, struct node *node,
				const struct node *old)
{
	struct step step = *provenance->step;
	struct expansion expansion = expand_scalar(step.arena, provenance->scope, old, NULL);
	const struct variable_use *use = first_located_use(&expansion);
	bool is_changed = !str_eq(node_text(node), node_text(old));
	struct pos pos = node_pos(old);

	if (is_changed && use && use->end - use->start == old->len &&
	    use->variable->value.text.len && !provenance->is_in_secret && !secret_has_mark(old))
		pos = use->variable->value.pos;
	else if (is_changed && use)
		step_copy_from(&step, use->variable->value.pos);
	place_all(node, with_marks(step.arena, pos, is_changed, uses_unknown(&expansion)),
		  is_changed ? step.id : old->writer);
	if (is_changed && uses_secret(&expansion))
		secret_mark(step.arena, node);
}

/* Quotes in a variable can join or split values, and then the origin of a node is unknown. */
static void restore_reshaped(const struct provenance *provenance, struct node *node,
			     const struct node *old)
{
	place_all(node, node_pos(old), provenance->step->id);
	if (provenance->uses_secret || secret_is_marked(old))
		secret_mark(provenance->step->arena, node);
}

/* Indexes the fields of `old` whose keys hold a `$`, by what those keys become. */
static struct map index_changed_keys(const struct provenance *provenance, const struct node *old)
{
	struct arena *arena = provenance->step->arena;
	struct map fields = {0};

	FIELD_EACH(field, old) {
		struct str name;

		if (!node_has_dollar(&field->key))
			continue;
		expand_scalar(arena, provenance->scope, &field->key, &name);
		map_put(arena, &fields, name, field);
	}
	return fields;
}

static void restore_fields(const struct provenance *provenance, struct node *map,
			   const struct node *old)
{
	struct map changed = index_changed_keys(provenance, old);

	FIELD_EACH(field, map) {
		const struct field *former = map_get(&changed, field_name(field));

		if (!former)
			former = node_find(old, field_name(field));
		if (former) {
			provenance_restore(provenance, &field->key, &former->key);
			provenance_restore(provenance, field->value, former->value);
		} else {
			restore_reshaped(provenance, &field->key, old);
			restore_reshaped(provenance, field->value, old);
		}
	}
}

void provenance_restore(const struct provenance *provenance, struct node *node,
			const struct node *old)
{
	if (node_has_dollar(old)) {
		restore_substituted(provenance, node, old);
		return;
	}
	if (node->kind != old->kind || (node_is_list(node) && node->len != old->len) ||
	    (node_is_map(node) && node->len < old->len && provenance->uses_secret)) {
		restore_reshaped(provenance, node, old);
		return;
	}
	place(node, node_pos(old), old->writer);
	if (node_is_map(node))
		restore_fields(provenance, node, old);
	ITEM_EACH(item, node)
		provenance_restore(provenance, *item, old->items[item - node->items]);
}
