#include "transform/node_dump.h"

#include "resource/bookkeeping.h"
#include "resource/metadata.h"
#include "util/places.h"
#include "yaml/print.h"
#include "yaml/split.h"
#include "yaml/tags.h"

#define INTERNAL(name) STR(INTERNAL_PREFIX name)

/* go-yaml's numbers for them. */
static const unsigned kind_numbers[] = {[NODE_LIST] = 2, [NODE_MAP] = 4, [NODE_SCALAR] = 8};
static const unsigned style_numbers[] = {[STYLE_DOUBLE] = 2,
					 [STYLE_SINGLE] = 4,
					 [STYLE_LITERAL] = 8,
					 [STYLE_FOLDED] = 16,
					 [STYLE_FLOW] = 32};

struct dump {
	struct buf *json;
	const struct source *output; /* the generator's */
	struct places places;
	unsigned lines_above; /* lines are counted from the start of each document */
	const struct node *metadata;
	bool unknown; /* it met a change whose effect upstream is not known */
};

/* Upstream, a node that a step has set is a new one, which has no position. */
static bool is_as_printed(const struct dump *dump, const struct node *node)
{
	return node->source == dump->output && (node->kind != NODE_SCALAR || node->tag != TAG_NONE);
}

/* Upstream, a null that a step makes into a collection keeps its text, which we do not have. */
static bool was_null(const struct dump *dump, const struct node *node)
{
	if (node->kind == NODE_SCALAR || node->style == STYLE_FLOW)
		return false;
	return !node->len || (node->kind == NODE_MAP && !is_as_printed(dump, &node->fields[0].key));
}

static struct str tag_of(const struct node *node, bool as_printed)
{
	if (node->kind == NODE_SCALAR)
		return node->tag == TAG_NONE ? STR("") : tag_core_spelling(node->tag);
	if (!as_printed)
		return STR("");
	return node->kind == NODE_MAP ? STR("!!map") : STR("!!seq");
}

static void dump_node(struct dump *dump, const struct node *node, bool may_be_set);

static void dump_members(struct dump *dump, const struct node *node, bool may_be_set)
{
	if (node->kind == NODE_SCALAR || !node->len) {
		buf_add(dump->json, STR("null"));
		return;
	}
	buf_add_char(dump->json, '[');
	FIELD_EACH(field, node) {
		dump_node(dump, &field->key, may_be_set);
		dump_node(dump, field->value, may_be_set);
	}
	ITEM_EACH(item, node)
		dump_node(dump, *item, may_be_set);
	dump->json->ptr[dump->json->len - 1] = ']';
}

/* Ends with a comma. */
static void dump_node(struct dump *dump, const struct node *node, bool may_be_set)
{
	bool as_printed = is_as_printed(dump, node);
	struct place place = {0};

	if (as_printed) {
		place = places_find(&dump->places, node_pos(node));
		place.line -= dump->lines_above;
	}
	dump->unknown |= as_printed ? was_null(dump, node) : !may_be_set;
	buf_printf(dump->json, "{\"Kind\":%u,\"Style\":%u,\"Tag\":\"%.*s\",\"Value\":",
		   kind_numbers[node->kind], style_numbers[node->style],
		   STR_ARG(tag_of(node, as_printed)));
	json_print_string(dump->json, node_text(node));
	buf_add(dump->json, STR(",\"Anchor\":\"\",\"Alias\":null,\"Content\":"));
	dump_members(dump, node, may_be_set || node == dump->metadata);
	buf_printf(dump->json,
		   ",\"HeadComment\":\"\",\"LineComment\":\"\",\"FootComment\":\"\","
		   "\"Line\":%u,\"Column\":%u},",
		   place.line, place.column);
}

static void add_annotation(struct arena *arena, struct node *annotations, struct str key,
			   const struct node *value, enum node_style style)
{
	struct node name = node_scalar(key, TAG_NONE, NO_POS);
	struct node *string = node_new_scalar(arena, node_text(value), TAG_STR, NO_POS);

	string->style = style;
	node_add_field(arena, annotations, &name, string);
}

/* Moves one of the exposed `books`, if it is there, to the end of `annotations`. */
static void add_book(struct step *step, struct node *annotations, struct node *books,
		     struct str key)
{
	const struct node *value = node_get(books, key);

	if (value)
		add_annotation(step->arena, annotations, key, value, STYLE_SINGLE);
	node_remove_field(step, books, key);
}

/* Each annotation stands where it was first set, and an affix is noted before the old name. */
static void add_history(struct step *step, struct node *annotations, struct node *books,
			struct str name)
{
	struct str_list names = str_split(
		step->arena, node_text(node_get(books, INTERNAL("previousNames"))), STR(","));
	struct str first_prefix, later_prefixes;

	str_cut(node_text(node_get(books, INTERNAL("prefixes"))), ',', &first_prefix,
		&later_prefixes);
	ARRAY_PUSH(step->arena, &names, name);
	for (size_t i = 1; i < names.count; i++) {
		struct str before = names.items[i - 1], after = names.items[i];
		bool prefixed = str_eq(after, str_concat(step->arena, first_prefix, before));

		if (!str_eq(before, after))
			add_book(step, annotations, books,
				 prefixed ? INTERNAL("prefixes") : INTERNAL("suffixes"));
		add_book(step, annotations, books, INTERNAL("previousNames"));
		add_book(step, annotations, books, INTERNAL("previousNamespaces"));
		add_book(step, annotations, books, INTERNAL("previousKinds"));
		if (!str_eq(before, after))
			break;
	}
	add_book(step, annotations, books, INTERNAL("prefixes"));
	add_book(step, annotations, books, INTERNAL("suffixes"));
}

/* The generator's annotations were set anew in byte order. NULL if a later step changed them. */
static struct node *upstream_annotations(struct step *step, const struct resource *resource)
{
	struct node *annotations = node_new(step->arena, NODE_MAP, NO_POS);
	struct node *holder = node_new(step->arena, NODE_MAP, NO_POS);
	const struct node *own = metadata_get(resource->root, ANNOTATIONS);
	struct str_list keys = {0};

	bookkeeping_expose(step, &resource->books, holder);

	struct node *books = metadata_get(holder, ANNOTATIONS);

	ARRAY_PUSH(step->arena, &keys, INTERNAL("generatorBehavior"));
	ARRAY_PUSH(step->arena, &keys, INTERNAL("needsHashSuffix"));
	FIELD_EACH(entry, own) {
		if (entry->value->source != resource->generator_output)
			return NULL;
		ARRAY_PUSH(step->arena, &keys, field_name(entry));
	}
	str_list_sort(&keys);
	ARRAY_EACH(key, &keys) {
		const struct node *value = node_get(own, *key);

		add_annotation(step->arena, annotations, *key,
			       value ? value : node_get(books, *key),
			       value ? value->style : STYLE_PLAIN);
	}
	add_history(step, annotations, books, resource->id.name);
	return annotations;
}

/* Setting them anew put the annotations behind the printed fields, and before any added later. */
static void place_annotations(struct step *step, const struct dump *dump, struct node *metadata,
			      struct node *annotations)
{
	struct node key = node_scalar(ANNOTATIONS, TAG_NONE, NO_POS);

	node_remove_field(step, metadata, ANNOTATIONS);
	node_add_field(step->arena, metadata, &key, annotations);
	for (struct field *field = &metadata->fields[metadata->len - 1];
	     field > metadata->fields && !is_as_printed(dump, &field[-1].key); field--) {
		field[0] = field[-1];
		field[-1] = (struct field){key, annotations};
	}
	node_reindex(metadata);
}

/* False for an item of a List, which kustomize may have passed through JSON. */
static bool find_document(struct step *step, struct dump *dump, const struct node *root)
{
	struct piece_list pieces = {0};
	struct pos start = {dump->output, 0};

	if (!yaml_split(step->arena, step->diag, dump->output, &pieces))
		return false;
	ARRAY_EACH(piece, &pieces)
		if (piece->start <= root->offset)
			start.offset = (uint32_t)piece->start;
	dump->lines_above = places_find(&dump->places, start).line - 1;
	return places_find(&dump->places, node_pos(root)).column == 1;
}

bool node_dump(struct step *step, const struct resource *resource, struct buf *json)
{
	if (!resource->generator_output || resource->root->source != resource->generator_output)
		return false;

	struct node *root = node_copy(step->arena, resource->root);
	struct node *metadata = node_get(root, STR("metadata"));
	struct node *annotations = upstream_annotations(step, resource);
	struct dump dump = {json, resource->generator_output, .metadata = metadata};
	bool known = annotations && find_document(step, &dump, root);

	if (known) {
		place_annotations(step, &dump, metadata, annotations);
		dump_node(&dump, root, false);
		json->len--;
	}
	places_release(&dump.places);
	return known && !dump.unknown;
}
