#include "yaml/edit/edit.h"

#include "yaml/edit/quoting.h"
#include "yaml/tree/scalar.h"

struct node *node_make(struct step *step, enum node_kind kind)
{
	struct node *node = node_new(step->arena, kind, step->pos);

	node->writer = step->id;
	return node;
}

static struct node made_scalar(const struct step *step, struct located value, enum node_tag tag)
{
	struct node node = node_scalar(value.text, tag, value.pos.source ? value.pos : step->pos);

	node.writer = step->id;
	return node;
}

struct node *node_make_scalar(struct step *step, struct located value, enum node_tag tag)
{
	struct node node = made_scalar(step, value, tag);

	return arena_copy(step->arena, &node, sizeof(node));
}

struct node *node_make_string(struct step *step, struct located value)
{
	struct node *node = node_make_scalar(step, value, TAG_STR);

	if (str_has_char(value.text, '\n'))
		node->style = STYLE_LITERAL;
	return node;
}

void node_stamp(struct step *step, struct node *root)
{
	if (!step->id)
		return;
	root->writer = step->id;
	FIELD_EACH(field, root)
		node_stamp(step, field->value);
	ITEM_EACH(item, root)
		node_stamp(step, *item);
}

struct node *node_make_copy(struct step *step, const struct node *original)
{
	struct node *copy = node_copy(step->arena, original);

	node_stamp(step, copy);
	/* The layout indexes of the original may belong to another resource's table. */
	copy->layout_index = LAYOUT_UNKNOWN;
	return copy;
}

bool node_expect(struct diag *diag, const struct node *node, enum node_kind kind, struct str what)
{
	static const char *const wanted[] = {
		[NODE_SCALAR] = "a single value", [NODE_MAP] = "a map", [NODE_LIST] = "a list"};

	return node_is_null(node) || node->kind == kind ||
	       error_at(diag, node_pos(node), "expected %s for `%.*s`, found %s", wanted[kind],
			STR_ARG(what), node_kind_name(node));
}

void node_quote_if_needed(struct node *node)
{
	if (node->style == STYLE_PLAIN && !node->tagged && node_is_string(node) &&
	    scalar_needs_quotes(node_text(node)))
		node->style = STYLE_DOUBLE;
}

void node_set_text(struct step *step, struct node *scalar, struct located value)
{
	struct node written = made_scalar(step, value, scalar->tag);

	scalar->text = written.text;
	scalar->len = written.len;
	scalar->source = written.source;
	scalar->offset = written.offset;
	scalar->writer = written.writer;
	scalar->schema_comment = false;
}

void node_replace(struct step *step, struct node *target, const struct node *value)
{
	bool shared = target->shared;

	*target = *value;
	target->shared = shared;
	target->writer = step->id;
}

void node_overwrite(struct step *step, struct node *target, struct node *value)
{
	value->style = target->style;
	value->tagged = target->tagged;
	node_replace(step, target, value);
}

bool node_set_scalar(struct step *step, struct node *target, struct located value,
		     enum node_tag tag, struct str what)
{
	struct node written = made_scalar(step, value, tag);

	if (!node_expect(step->diag, target, NODE_SCALAR, what))
		return false;
	node_overwrite(step, target, &written);
	return true;
}

static void add_field(struct step *step, struct node *map, struct str name, struct node *value)
{
	struct node key = made_scalar(step, (struct located){name, node_pos(value)}, TAG_NONE);

	node_add_field(step->arena, map, &key, value);
}

struct node *node_set_field(struct step *step, struct node *map, struct str name,
			    struct node *value)
{
	struct node *existing = node_get(map, name);

	node_quote_if_needed(value);
	if (existing) {
		node_overwrite(step, existing, value);
		return existing;
	}
	add_field(step, map, name, value);
	return value;
}

struct node *node_ensure_field(struct step *step, struct node *map, struct str name,
			       enum node_kind kind)
{
	struct node *value = node_get(map, name);

	if (!value) {
		value = node_make(step, kind);
		add_field(step, map, name, value);
	}
	return value;
}

void node_remove_field(struct step *step, struct node *map, struct str name)
{
	struct field *field = node_find(map, name);

	if (field) {
		field->value = NULL;
		node_drop_cleared_fields(step, map);
	}
}

/* An emptied collection hashes differently from one that was always empty, so mark it unknown. */
static void shorten(struct node *collection, uint32_t len)
{
	collection->len = len;
	if (!len)
		collection->layout_index = LAYOUT_UNKNOWN;
}

void node_drop_cleared_fields(struct step *step, struct node *map)
{
	uint32_t kept = 0;

	for (uint32_t i = 0; i < map->len; i++)
		if (map->fields[i].value)
			map->fields[kept++] = map->fields[i];
	if (kept == map->len)
		return;
	shorten(map, kept);
	map->writer = step->id;
	node_reindex(map);
}

void node_drop_cleared_items(struct node *list)
{
	uint32_t kept = 0;

	ITEM_EACH(item, list)
		if (*item)
			list->items[kept++] = *item;
	if (kept < list->len)
		shorten(list, kept);
}

void node_fill_null(struct step *step, struct node *null, enum node_kind kind, enum node_tag tag)
{
	/* Upstream's node keeps the null's text, which the layout has only as it was read. */
	if (null->layout_index == LAYOUT_NONE || scalar_resolve(node_text(null)) != TAG_NULL)
		null->layout_index = LAYOUT_UNKNOWN;
	null->kind = kind;
	null->tag = tag;
	null->writer = step->id;
	if (kind != NODE_SCALAR) {
		null->len = 0;
		null->items = NULL;
	}
}

void node_clear_layout(struct node *node)
{
	node->layout_index = LAYOUT_NONE;
}

void node_mark_layout_unknown(struct node *node)
{
	node->layout_index = LAYOUT_UNKNOWN;
}
