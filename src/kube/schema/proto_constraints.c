#include "kube/schema/proto_constraints.h"

#include "kube/schema/constraint_text.h"
#include "kube/schema/extension_yaml.h"
#include "kube/schema/wire.h"
#include "yaml/tree/scalar.h"

enum { SCHEMA_DESCRIPTION = 4 };

static const struct node *number_node(struct arena *arena, bool is_set, double value)
{
	struct str text = is_set ? float_format_positional(arena, value) : STR("");

	return is_set ? node_new_scalar(arena, text, scalar_resolve(text), NO_POS) : NULL;
}

static const struct node *flag_node(struct arena *arena, bool is_set)
{
	return is_set ? node_new_scalar(arena, STR("true"), TAG_BOOL, NO_POS) : NULL;
}

/* A value that is null or malformed is left out. Returns NULL if no value is left. */
static const struct node *list_node(struct arena *arena, Openapi__ExtensionValue *const *values,
				    size_t count)
{
	struct node *list = node_new(arena, NODE_LIST, NO_POS);

	for (size_t i = 0; i < count; i++) {
		const struct node *item =
			extension_yaml_read_typed(arena, str_from(values[i]->yaml));

		if (item)
			node_add_item(arena, list, (struct node *)item);
	}
	return list->len ? list : NULL;
}

static void convert_limits(struct arena *arena, const Openapi__Limits *limits,
			   const struct node **of)
{
	const struct node *defaults =
		list_node(arena, limits->default_value, limits->n_default_value);

#define NUMBER(name) number_node(arena, limits->has_##name, (double)limits->name)
	of[KEYWORD_MINIMUM] = NUMBER(minimum);
	of[KEYWORD_MAXIMUM] = NUMBER(maximum);
	of[KEYWORD_MULTIPLE_OF] = NUMBER(multiple_of);
	of[KEYWORD_MIN_LENGTH] = NUMBER(min_length);
	of[KEYWORD_MAX_LENGTH] = NUMBER(max_length);
	of[KEYWORD_MIN_ITEMS] = NUMBER(min_items);
	of[KEYWORD_MAX_ITEMS] = NUMBER(max_items);
	of[KEYWORD_MIN_PROPERTIES] = NUMBER(min_properties);
	of[KEYWORD_MAX_PROPERTIES] = NUMBER(max_properties);
#undef NUMBER
	of[KEYWORD_EXCLUSIVE_MINIMUM] = flag_node(arena, limits->exclusive_minimum);
	of[KEYWORD_EXCLUSIVE_MAXIMUM] = flag_node(arena, limits->exclusive_maximum);
	of[KEYWORD_UNIQUE_ITEMS] = flag_node(arena, limits->unique_items);
	of[KEYWORD_DEFAULT] = defaults ? defaults->items[0] : NULL;
	of[KEYWORD_ENUM] = list_node(arena, limits->allowed, limits->n_allowed);
	if (limits->pattern)
		of[KEYWORD_PATTERN] = node_new_quoted(arena, str_from(limits->pattern), NO_POS);
}

/* protobuf-c has kept the fields that Schema does not list. Returns NULL if they hold no limit. */
static const Openapi__Limits *unpack_limits(struct arena *arena, const ProtobufCMessage *schema)
{
	Openapi__Schema rest = OPENAPI__SCHEMA__INIT;

	if (!schema->n_unknown_fields ||
	    (schema->n_unknown_fields == 1 && schema->unknown_fields->tag == SCHEMA_DESCRIPTION))
		return NULL;
	rest.base.unknown_fields = schema->unknown_fields;
	rest.base.n_unknown_fields = schema->n_unknown_fields;
	return wire_unpack(arena, &openapi__limits__descriptor, wire_pack(arena, &rest.base));
}

struct str proto_constraints_read(const struct schema_reader *reader, struct arena *scratch,
				  const Openapi__Schema *schema)
{
	struct str rules = STR("");

	for (size_t i = 0; i < schema->n_extensions; i++) {
		const Openapi__Extension *extension = schema->extensions[i];

		if (extension->value && str_is(str_from(extension->name), EXTENSION_VALIDATIONS))
			rules = str_from(extension->value->yaml);
	}

	const Openapi__Limits *limits = unpack_limits(scratch, &schema->base);

	if (!limits && !rules.len)
		return STR("");

	struct constraint_values values = {0};

	if (limits)
		convert_limits(scratch, limits, values.of);
	if (rules.len)
		values.of[KEYWORD_VALIDATIONS] = extension_yaml_read_typed(scratch, rules);
	return constraint_text_write(reader, &values);
}
