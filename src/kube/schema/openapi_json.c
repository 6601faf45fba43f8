#include "kube/schema/openapi_json.h"

#include "kube/schema/json_skim.h"
#include "yaml/read/read.h"

struct indexer {
	struct skim skim;
	struct layer *layer;
	struct arena *scratch;
};

/* NULL if it does not parse. */
static struct node *parse(struct arena *scratch, struct str text)
{
	struct diag unheard = {.arena = scratch};
	struct node *root = NULL;

	return json_read(scratch, &unheard, source_new(scratch, STR(""), text), &root) ? root
										       : NULL;
}

/* Passes a small value and returns it as a tree, valid until the next call. */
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

/* Passes no more than shape_read accepts, so that a fault is never found only by a merge. */
static void check_keyword(struct skim *skim, struct str keyword)
{
	switch (shape_keyword_value(keyword)) {
	case HOLDS_STRING:
	case HOLDS_STRING_OR_STRINGS:
		check_string(skim);
		break;
	case HOLDS_STRINGS:
		for (bool more = skim_enter(skim, '['); more; more = skim_continue(skim, ']'))
			check_string(skim);
		break;
	case HOLDS_NAMED_SCHEMAS:
		for (bool more = skim_enter(skim, '{'); more; more = skim_continue(skim, '}')) {
			skim_key(skim);
			check_schema(skim);
		}
		break;
	case HOLDS_SCHEMA:
		if (skim_peek(skim) == '{')
			check_schema(skim);
		else
			skim_value(skim);
		break;
	case HOLDS_ANYTHING:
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
		} else {
			skim_value(skim);
		}
	}
	skim_peek(skim);
	return has_definitions && !skim->failed && skim->at == skim->end;
}

struct schema_shape *openapi_json_decode(struct shape_reader *reader, struct arena *scratch,
					 struct str encoded)
{
	const struct node *schema = parse(scratch, encoded);

	return schema ? shape_read(reader, schema) : NULL;
}
