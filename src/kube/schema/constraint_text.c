#include "kube/schema/constraint_text.h"

#include "yaml/write/print.h"

const struct str constraint_keyword_names[KEYWORD_COUNT] = {
	[KEYWORD_DEFAULT] = STR_INIT("default"),
	[KEYWORD_ENUM] = STR_INIT("enum"),
	[KEYWORD_PATTERN] = STR_INIT("pattern"),
	[KEYWORD_MINIMUM] = STR_INIT("minimum"),
	[KEYWORD_EXCLUSIVE_MINIMUM] = STR_INIT("exclusiveMinimum"),
	[KEYWORD_MAXIMUM] = STR_INIT("maximum"),
	[KEYWORD_EXCLUSIVE_MAXIMUM] = STR_INIT("exclusiveMaximum"),
	[KEYWORD_MULTIPLE_OF] = STR_INIT("multipleOf"),
	[KEYWORD_MIN_LENGTH] = STR_INIT("minLength"),
	[KEYWORD_MAX_LENGTH] = STR_INIT("maxLength"),
	[KEYWORD_MIN_ITEMS] = STR_INIT("minItems"),
	[KEYWORD_MAX_ITEMS] = STR_INIT("maxItems"),
	[KEYWORD_UNIQUE_ITEMS] = STR_INIT("uniqueItems"),
	[KEYWORD_MIN_PROPERTIES] = STR_INIT("minProperties"),
	[KEYWORD_MAX_PROPERTIES] = STR_INIT("maxProperties"),
	[KEYWORD_ALL_OF] = STR_INIT("allOf"),
	[KEYWORD_ANY_OF] = STR_INIT("anyOf"),
	[KEYWORD_ONE_OF] = STR_INIT("oneOf"),
	[KEYWORD_NOT] = STR_INIT("not"),
	[KEYWORD_VALIDATIONS] = STR_INIT(EXTENSION_VALIDATIONS),
	[KEYWORD_METADATA] = STR_INIT("x-kustc-metadata"),
	[KEYWORD_REPLICAS_PATH] = STR_INIT("x-kustc-replicas-path"),
	[KEYWORD_PARTIAL] = STR_INIT("x-kustc-partial"),
	[KEYWORD_DEFAULTS_OMITTED] = STR_INIT("x-kustc-defaults-omitted"),
};

/* Nearly every schema has these, and would be compared with the whole table for each. */
static bool is_structural(struct str keyword)
{
	return str_is(keyword, "type") || str_is(keyword, "description") ||
	       str_is(keyword, "properties");
}

struct constraint_values constraint_values_find(const struct node *schema)
{
	struct constraint_values values = {0};

	FIELD_EACH(field, schema) {
		if (is_structural(field_name(field)) || node_is_null(field->value))
			continue;
		for (size_t i = 0; i < KEYWORD_COUNT; i++)
			if (str_eq(field_name(field), constraint_keyword_names[i]))
				values.of[i] = field->value;
	}
	return values;
}

/* A value that JSON cannot hold, such as `.inf`, is left out. */
static void add_member(struct buf *text, enum constraint_keyword keyword, const struct node *value)
{
	struct arena scratch = {0};
	size_t start = text->len;

	buf_add(text, start ? STR(",\"") : STR("{\""));
	buf_add(text, constraint_keyword_names[keyword]);
	buf_add(text, STR("\":"));
	if (!json_print(text, &(struct diag){.arena = &scratch}, value))
		text->len = start;
	arena_release(&scratch);
}

struct str constraint_text_write(const struct schema_reader *reader,
				 const struct constraint_values *values)
{
	struct buf text = {0};

	for (enum constraint_keyword keyword = 0; keyword < KEYWORD_COUNT; keyword++)
		if (values->of[keyword])
			add_member(&text, keyword, values->of[keyword]);
	if (!text.len) {
		buf_release(&text);
		return STR("");
	}
	if (reader->omits_defaults)
		buf_printf(&text, ",\"%s\":true",
			   constraint_keyword_names[KEYWORD_DEFAULTS_OMITTED].ptr);
	buf_add_char(&text, '}');
	return buf_finish(&text, reader->arena);
}

struct str constraint_text_of(const struct schema_reader *reader, const struct node *schema)
{
	FIELD_EACH(field, schema) {
		if (!is_structural(field_name(field))) {
			struct constraint_values values = constraint_values_find(schema);

			return constraint_text_write(reader, &values);
		}
	}
	return STR("");
}

bool constraint_text_has_default(struct str text)
{
	return str_starts_with(text, STR("{\"default\":"));
}
