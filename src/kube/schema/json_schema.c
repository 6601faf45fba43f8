/* The document is first rewritten into the dialect of a CRD, and then read like one. */
#include "kube/schema/json_schema.h"

#include "base/core/memory.h"
#include "kube/schema/builtin.h"
#include "kube/schema/constraint_text.h"
#include "kube/schema/crd.h"
#include "yaml/read/read.h"

static const struct str definition_keywords[] = {STR_INIT("definitions"), STR_INIT("$defs")};

struct rewriter {
	struct arena *arena;
	struct str root_name; /* also starts the name of each definition, to keep files apart */
};

static void set_keyword(const struct rewriter *rewriter, struct node *schema, struct str keyword,
			struct node *value)
{
	struct field *field = node_find(schema, keyword);
	struct node key = node_scalar(keyword, TAG_STR, NO_POS);

	if (field)
		field->value = value;
	else
		node_add_field(rewriter->arena, schema, &key, value);
}

static void set_true(const struct rewriter *rewriter, struct node *schema, struct str keyword)
{
	set_keyword(rewriter, schema, keyword,
		    node_new_scalar(rewriter->arena, STR("true"), TAG_BOOL, NO_POS));
}

static void set_string(const struct rewriter *rewriter, struct node *schema, struct str keyword,
		       struct str text)
{
	set_keyword(rewriter, schema, keyword, node_new_quoted(rewriter->arena, text, NO_POS));
}

static bool is_built_in(struct str definition)
{
	return builtin_find_definition(BUILTIN_NEWEST, definition) != NULL;
}

static struct str local_name(const struct rewriter *rewriter, struct str name)
{
	return str_format(rewriter->arena, "%.*s.%.*s", STR_ARG(rewriter->root_name),
			  STR_ARG(name));
}

/* Returns "" for a reference into another file, unless it names a built-in definition. */
static struct str rewrite_reference(const struct rewriter *rewriter, struct str ref)
{
	struct str file, pointer;

	str_cut(ref, '#', &file, &pointer);

	bool is_definition = str_strip_prefix(&pointer, STR("/definitions/")) ||
			     str_strip_prefix(&pointer, STR("/$defs/"));

	if (!is_definition || !is_built_in(pointer)) {
		if (file.len || (!is_definition && pointer.len && pointer.ptr[0] != '/'))
			return STR("");
		pointer = is_definition ? local_name(rewriter, pointer)
					: str_concat(rewriter->arena, rewriter->root_name, pointer);
	}
	return str_concat(rewriter->arena, STR(DEFINITIONS_POINTER), pointer);
}

/* A CRD has one type and `nullable`. Any other choice of types becomes an `anyOf`. */
static void rewrite_types(const struct rewriter *rewriter, struct node *schema)
{
	struct node *types = node_get(schema, STR("type"));
	struct node *choices = node_new(rewriter->arena, NODE_LIST, NO_POS);
	struct str last = STR("");

	if (str_is(node_text(types), "null")) {
		struct node *anything = node_new(rewriter->arena, NODE_MAP, NO_POS);

		/* A null is never validated, so this type fits no value that is. */
		set_keyword(rewriter, schema, STR("not"), anything);
	}
	if (!node_is_list(types))
		return;
	ITEM_EACH(type, types) {
		if (str_is(node_text(*type), "null")) {
			set_true(rewriter, schema, STR("nullable"));
			continue;
		}
		last = node_text(*type);
		node_add_item(rewriter->arena, choices,
			      node_new(rewriter->arena, NODE_MAP, NO_POS));
		set_string(rewriter, choices->items[choices->len - 1], STR("type"), last);
	}
	set_string(rewriter, schema, STR("type"), choices->len == 1 ? last : STR(""));
	if (choices->len > 1 && !node_get(schema, STR("anyOf")))
		set_keyword(rewriter, schema, STR("anyOf"), choices);
}

/* Since draft 6 an exclusive bound is a number of its own, not a flag. */
static void rewrite_bound(const struct rewriter *rewriter, struct node *schema, struct str bound,
			  struct str exclusive)
{
	struct node *limit = node_get(schema, exclusive);

	if (!node_is_number(limit))
		return;
	set_keyword(rewriter, schema, bound, limit);
	set_true(rewriter, schema, exclusive);
}

static bool is_closed(const struct node *schema)
{
	return str_is(node_text(node_get(schema, STR("additionalProperties"))), "false");
}

/* A branch does not refuse unknown fields, and a reference to another file is not followed. */
static bool is_partly_ignored(const struct node *schema)
{
	static const char *const ignored[] = {
		"contains",
		"dependencies",
		"dependentRequired",
		"dependentSchemas",
		"if",
		"patternProperties",
		"prefixItems",
		"propertyNames",
		"unevaluatedProperties",
	};
	const struct node *ref = node_get(schema, STR("$ref"));

	for (size_t i = 0; i < COUNT_OF(ignored); i++)
		if (node_get(schema, str_from(ignored[i])))
			return true;
	return is_closed(schema) || (ref && !ref->len) ||
	       node_is_list(node_get(schema, STR("items")));
}

static void rewrite_keywords(const struct rewriter *rewriter, struct node *schema)
{
	struct node *only_value = node_get(schema, STR("const"));
	struct str ref = node_value(node_get(schema, STR("$ref")));

	if (ref.len)
		set_string(rewriter, schema, STR("$ref"), rewrite_reference(rewriter, ref));
	if (only_value) {
		struct node *list = node_new(rewriter->arena, NODE_LIST, NO_POS);

		node_add_item(rewriter->arena, list, only_value);
		set_keyword(rewriter, schema, STR("enum"), list);
	}
	rewrite_bound(rewriter, schema, STR("minimum"), STR("exclusiveMinimum"));
	rewrite_bound(rewriter, schema, STR("maximum"), STR("exclusiveMaximum"));
	if (is_partly_ignored(schema))
		set_true(rewriter, schema, constraint_keyword_names[KEYWORD_PARTIAL]);
	/* In JSON Schema an object takes any other field unless it says otherwise. */
	if (node_get(schema, STR("patternProperties")) ||
	    !node_get(schema, STR("additionalProperties")))
		set_true(rewriter, schema, STR("additionalProperties"));
}

static void rewrite(const struct rewriter *rewriter, struct node *schema)
{
	/* `true` and `false` are schemas too. Both are taken to allow anything. */
	if (schema->tag == TAG_BOOL) {
		*schema = *node_new(rewriter->arena, NODE_MAP, node_pos(schema));
		set_true(rewriter, schema, constraint_keyword_names[KEYWORD_PARTIAL]);
	}
	if (!node_is_map(schema))
		return;
	FIELD_EACH(field, schema) {
		struct str keyword = field_name(field);

		if (str_is(keyword, "properties")) {
			FIELD_EACH(property, field->value)
				rewrite(rewriter, property->value);
		} else if (str_is(keyword, "allOf") || str_is(keyword, "anyOf") ||
			   str_is(keyword, "oneOf")) {
			ITEM_EACH(branch, field->value)
				rewrite(rewriter, *branch);
		} else if (node_is_map(field->value) &&
			   (keyword_value_of(keyword) == EXPECTS_SCHEMA ||
			    str_is(keyword, "not"))) {
			rewrite(rewriter, field->value);
		}
	}
	rewrite_types(rewriter, schema);
	rewrite_keywords(rewriter, schema);
}

/* The usual converter closes every object of a CRD but the root, which a server closes as well. */
static void close_root(const struct rewriter *rewriter, struct node *root)
{
	FIELD_EACH(property, node_get(root, STR("properties")))
		if (is_closed(property->value) && !node_get(root, STR("additionalProperties")))
			set_keyword(rewriter, root, STR("additionalProperties"),
				    node_get(property->value, STR("additionalProperties")));
}

static bool read_definitions(struct layer *layer, struct schema_reader *reader,
			     const struct rewriter *rewriter, const struct node *definitions)
{
	FIELD_EACH(field, definitions) {
		if (is_built_in(field_name(field)))
			continue;

		struct definition *definition =
			layer_add_definition(layer, local_name(rewriter, field_name(field)));

		rewrite(rewriter, field->value);
		definition->declared = declared_schema_read(reader, field->value);
		if (!definition->declared)
			return false;
	}
	return true;
}

static bool is_json_schema(const struct node *root)
{
	return node_is_map(node_get(root, STR("properties"))) || node_get(root, STR("$ref")) ||
	       node_get(root, STR("allOf")) ||
	       str_is(node_text(node_get(root, STR("type"))), "object");
}

bool json_schema_read(struct layer *layer, struct diag *diag, const struct source *file,
		      struct schema_type_name type)
{
	struct rewriter rewriter = {layer->arena, crd_definition_name(layer->arena, type)};
	struct schema_reader reader = {layer->arena, diag, .in_crd = true};
	struct node *root;

	file = source_as_utf8(layer->arena, diag, file);
	if (!file || !json_read(layer->arena, diag, file, &root))
		return false;
	if (!is_json_schema(root))
		return error_at(diag, node_pos(root), "this file is not a JSON Schema") ||
		       error_hint(diag, "expected an object with `properties`");
	close_root(&rewriter, root);
	rewrite(&rewriter, root);
	for (size_t i = 0; i < COUNT_OF(definition_keywords); i++)
		if (!read_definitions(layer, &reader, &rewriter,
				      node_get(root, definition_keywords[i])))
			return false;
	return crd_read_root(layer, &reader, layer_add_type(layer, type), root, NULL);
}
