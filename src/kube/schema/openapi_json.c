#include "kube/schema/openapi_json.h"

#include "kube/schema/json_skim.h"
#include "yaml/read/read.h"

struct indexer {
	struct skim skim;
	struct layer *layer;
	struct arena *scratch;
};

/* Returns NULL if `text` is not valid JSON. */
static struct node *parse(struct arena *scratch, struct str text)
{
	struct diag ignored = {.arena = scratch};
	struct node *root;
	bool ok = json_read(scratch, &ignored, source_new(scratch, STR(""), text), &root);

	return ok ? root : NULL;
}

/* Consumes a small value and returns it as a tree, which is valid until the next call. */
static const struct node *take_value(struct indexer *indexer)
{
	arena_reset(indexer->scratch);

	const struct node *value = parse(indexer->scratch, skim_value(&indexer->skim));

	if (!value)
		skim_fail(&indexer->skim);
	return value;
}

static void check_string(struct skim *skim)
{
	if (skim_peek(skim) != '"')
		skim_fail(skim);
	skim_value(skim);
}

static void check_schema(struct skim *skim);

/*
 * This must accept nothing that declared_schema_read refuses: a definition is decoded only when a
 * lookup needs it, and then it is too late to report an error.
 */
static void check_keyword(struct skim *skim, struct str keyword)
{
	switch (keyword_value_of(keyword)) {
	case EXPECTS_STRING:
	case EXPECTS_STRING_OR_STRINGS:
		check_string(skim);
		break;
	case EXPECTS_STRINGS:
		for (bool more = skim_enter(skim, '['); more; more = skim_continue(skim, ']'))
			check_string(skim);
		break;
	case EXPECTS_NAMED_SCHEMAS:
		for (bool more = skim_enter(skim, '{'); more; more = skim_continue(skim, '}')) {
			skim_key(skim);
			check_schema(skim);
		}
		break;
	case EXPECTS_SCHEMA:
		if (skim_peek(skim) == '{')
			check_schema(skim);
		else
			skim_value(skim);
		break;
	case EXPECTS_ANYTHING:
		skim_value(skim);
		break;
	}
}

static void check_schema(struct skim *skim)
{
	for (bool more = skim_enter(skim, '{'); more; more = skim_continue(skim, '}'))
		check_keyword(skim, skim_key(skim));
}

static void index_definition(struct indexer *indexer, struct str name)
{
	struct skim *skim = &indexer->skim;
	struct layer *layer = indexer->layer;
	struct definition *definition = layer_add_definition(layer, name);

	skim_peek(skim);

	const char *start = skim->at;

	for (bool more = skim_enter(skim, '{'); more; more = skim_continue(skim, '}')) {
		struct str keyword = skim_key(skim);

		if (str_is(keyword, EXTENSION_TYPES))
			layer_bind_types(layer, definition, take_value(indexer));
		else if (str_is(keyword, "$ref") && skim_peek(skim) == '"')
			definition->alias = str_copy(layer->arena, node_text(take_value(indexer)));
		else
			check_keyword(skim, keyword);
	}
	definition->encoded = (struct str){start, (size_t)(skim->at - start)};
	definition->offset = (uint32_t)(start - layer->text.ptr);
}

static void index_get(struct indexer *indexer, struct str path)
{
	struct skim *skim = &indexer->skim;

	for (bool more = skim_enter(skim, '{'); more; more = skim_continue(skim, '}')) {
		if (str_is(skim_key(skim), EXTENSION_TYPES))
			layer_add_path(indexer->layer, path, take_value(indexer));
		else
			skim_value(skim);
	}
}

static void index_path(struct indexer *indexer, struct str path)
{
	struct skim *skim = &indexer->skim;

	for (bool more = skim_enter(skim, '{'); more; more = skim_continue(skim, '}')) {
		if (str_is(skim_key(skim), "get"))
			index_get(indexer, path);
		else
			skim_value(skim);
	}
}

static void index_members(struct indexer *indexer, void (*index)(struct indexer *, struct str name))
{
	struct skim *skim = &indexer->skim;

	for (bool more = skim_enter(skim, '{'); more; more = skim_continue(skim, '}'))
		index(indexer, skim_key(skim));
}

bool openapi_json_index(struct layer *layer, struct arena *scratch, struct str text)
{
	struct indexer indexer = {{text.ptr, text.ptr + text.len}, layer, scratch};
	struct skim *skim = &indexer.skim;
	bool has_definitions = false;

	layer->encoding = ENCODING_JSON;
	for (bool more = skim_enter(skim, '{'); more; more = skim_continue(skim, '}')) {
		struct str key = skim_key(skim);

		if (str_is(key, "definitions")) {
			has_definitions = true;
			index_members(&indexer, index_definition);
		} else if (str_is(key, "paths")) {
			index_members(&indexer, index_path);
		} else if (str_is(key, "info")) {
			layer_set_title(layer,
					node_text(node_get(take_value(&indexer), STR("title"))));
		} else {
			skim_value(skim);
		}
	}
	skim_peek(skim);
	return has_definitions && !skim->failed && skim->at == skim->end;
}

struct declared_schema *openapi_json_decode(struct schema_reader *reader, struct arena *scratch,
					    struct str encoded)
{
	const struct node *schema = parse(scratch, encoded);

	return node_is_empty(schema) ? NULL : declared_schema_read(reader, schema);
}
