#include "inspect/explanation.h"

#include "resource/metadata.h"
#include "util/escape.h"
#include "util/utf8.h"

#define MASK STR("(secret)")

enum { COLUMN_GAP = 2 };

static void mask(struct node *node)
{
	FIELD_EACH(field, node)
		mask(field->value);
	ITEM_EACH(item, node)
		mask(*item);
	if (node_is_scalar(node) && !node_is_null(node)) {
		struct node masked = node_scalar(MASK, TAG_STR, node_pos(node));

		masked.writer = node->writer;
		*node = masked;
	}
}

/* All but what is known to be harmless, since a misspelt `stringdata` holds secrets too. */
static void mask_secret(struct node *root)
{
	FIELD_EACH(field, root) {
		struct str name = field_name(field);

		if (!str_is(name, "apiVersion") && !str_is(name, "kind") && !str_is(name, "type") &&
		    !str_is(name, "immutable") && !str_is(name, "metadata"))
			mask(field->value);
	}
	mask(annotation_get(root, STR("kubectl.kubernetes.io/last-applied-configuration")));
}

/* A Template or a policy may hold whole Secrets, which have metadata, unlike references. */
static void mask_embedded_secrets(struct node *node)
{
	if (str_is(node_text(node_get(node, STR("kind"))), "Secret") &&
	    (node_get(node, STR("metadata")) || node_get(node, STR("data")) ||
	     node_get(node, STR("stringData"))))
		mask_secret(node);
	FIELD_EACH(field, node)
		mask_embedded_secrets(field->value);
	ITEM_EACH(item, node)
		mask_embedded_secrets(*item);
}

static bool holds_value_of(const struct node *scalar, const struct node *entries)
{
	FIELD_EACH(entry, entries)
		if (entry->value->len && node_is_scalar(entry->value) &&
		    str_contains(node_text(scalar), node_text(entry->value)))
			return true;
	return false;
}

static bool holds_secret(const struct trace *trace, const struct node *scalar)
{
	ARRAY_EACH(resource, &trace->resources)
		ARRAY_EACH(version, &(*resource)->versions)
			if (str_is(version->id.gvk.kind, "Secret") &&
			    (holds_value_of(scalar, node_get(version->root, STR("data"))) ||
			     holds_value_of(scalar, node_get(version->root, STR("stringData")))))
				return true;
	return false;
}

static void mask_copied_secrets(const struct blame *blame, struct node *node)
{
	FIELD_EACH(field, node)
		mask_copied_secrets(blame, field->value);
	ITEM_EACH(item, node)
		mask_copied_secrets(blame, *item);
	if (node_is_scalar(node) &&
	    step_copies_values(trace_step(blame->trace, blame_write(blame, node).step)) &&
	    holds_secret(blame->trace, node))
		mask(node);
}

static bool was_ever_secret(const struct blame *blame)
{
	ARRAY_EACH(version, &blame->versions)
		if (str_is(version->id.gvk.kind, "Secret"))
			return true;
	return false;
}

struct node *explanation_tree(const struct blame *blame, const struct node *root,
			      struct explain_options options)
{
	struct node *copy = node_copy(blame->trace->arena, root);

	if (options.shows_secrets)
		return copy;
	if (was_ever_secret(blame))
		mask_secret(copy);
	mask_embedded_secrets(copy);
	mask_copied_secrets(blame, copy);
	return copy;
}

struct json explanation_json(const struct blame *blame)
{
	const struct resource_id *id = &blame->versions.items[blame->versions.count - 1].id;
	struct json document = json_new(blame->trace->arena);
	struct json resource = json_add_map(document, "resource");

	json_add_text(resource, "apiVersion", id->api_version);
	json_add_text(resource, "kind", id->gvk.kind);
	json_add_text(resource, "name", id->name);
	if (id->namespace.len)
		json_add_text(resource, "namespace", id->namespace);
	return document;
}

void explanation_add_write(struct json map, struct places *places, const struct blame *blame,
			   struct write write)
{
	json_add_text(map, "step", trace_step(blame->trace, write.step)->name);
	json_add_place(map, places_find(places, write.pos));
}

struct gutter {
	struct str place, step;
};

static struct gutter gutter_of(struct places *places, const struct trace *trace, struct write write)
{
	struct place place = places_find(places, write.pos);
	struct buf where = {0}, step = {0};

	if (place.file) {
		buf_add_escaped(&where, place.file->path);
		buf_printf(&where, ":%u", place.line);
	}
	if (write.step)
		buf_add_escaped(&step, trace_step(trace, write.step)->name);
	return (struct gutter){buf_finish(&where, trace->arena), buf_finish(&step, trace->arena)};
}

static size_t widen(size_t width, struct str text)
{
	size_t needed = utf8_count(text);

	return needed > width ? needed : width;
}

static void add_cell(struct buf *out, struct str text, size_t width)
{
	buf_add(out, text);
	buf_add_repeated(out, ' ', width - utf8_count(text) + COLUMN_GAP);
}

void explanation_print(struct buf *out, const struct blame *blame, const struct rows *rows)
{
	struct gutter *gutters = ARENA_NEW_ARRAY(blame->trace->arena, struct gutter, rows->count);
	struct places places = {0};
	size_t place_width = 0, step_width = 0;

	for (size_t i = 0; i < rows->count; i++) {
		gutters[i] = gutter_of(&places, blame->trace, rows->items[i].write);
		place_width = widen(place_width, gutters[i].place);
		step_width = widen(step_width, gutters[i].step);
	}
	for (size_t i = 0; i < rows->count; i++) {
		add_cell(out, gutters[i].place, place_width);
		add_cell(out, gutters[i].step, step_width);
		buf_add(out, rows->items[i].text.len ? STR("| ") : STR("|"));
		buf_add_escaped(out, rows->items[i].text);
		buf_add_char(out, '\n');
	}
	places_release(&places);
}
