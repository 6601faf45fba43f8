#include "tools/validate/formats.h"

#include "base/core/ascii.h"
#include "base/core/memory.h"
#include "base/text/base64.h"
#include "base/text/quantity.h"

const char *value_unmet_type(const struct node *value, const struct schema_facts *facts)
{
	bool is_string = node_is_string(value), is_integer = value->tag == TAG_INT;

	if (facts->quantity)
		return is_string || node_is_number(value) ? NULL : "a quantity";
	if (facts->int_or_string)
		return is_string || is_integer ? NULL : "an integer or a string";
	switch (facts->type) {
	case SCHEMA_OBJECT:
		return node_is_map(value) ? NULL : "a map";
	case SCHEMA_ARRAY:
		return node_is_list(value) ? NULL : "a list";
	case SCHEMA_STRING:
		return is_string ? NULL : "a string";
	case SCHEMA_INTEGER:
		return is_integer ? NULL : "an integer";
	case SCHEMA_NUMBER:
		return node_is_number(value) ? NULL : "a number";
	case SCHEMA_BOOLEAN:
		return value->tag == TAG_BOOL ? NULL : "a boolean";
	default:
		return NULL;
	}
}

const char *value_unmet_format(struct arena *arena, const struct node *value,
			       const struct schema_facts *facts)
{
	struct str text = node_text(value), bytes;
	struct quantity quantity;
	int64_t number;

	if (node_is_string(value) && facts->quantity && !quantity_parse(str_trim(text), &quantity))
		return "a quantity, such as 250m, 2 or 512Mi";
	if (node_is_string(value) && str_is(facts->format, "byte") &&
	    !base64_decode(arena, text, &bytes))
		return "in base64";
	if (value->tag == TAG_INT && str_is(facts->format, "int32") &&
	    !(str_to_int(text, &number) && number >= INT32_MIN && number <= INT32_MAX))
		return "an integer that fits in 32 bits";
	return NULL;
}

static bool is_capital(char c)
{
	return c >= 'A' && c <= 'Z';
}

/* envsubst's `$NAME`. A single letter or small ones would also match many a password. */
static bool has_bare_variable(struct str text)
{
	struct str before;

	while (str_cut(text, '$', &before, &text))
		if (text.len > 1 && is_capital(text.ptr[0]) &&
		    (is_capital(text.ptr[1]) || ascii_is_digit(text.ptr[1]) || text.ptr[1] == '_'))
			return true;
	return false;
}

bool value_is_placeholder(const struct node *value)
{
	static const struct {
		struct str start, end;
	} spellings[] = {
		{STR_INIT("${"), STR_INIT("}")}, /* Flux, envsubst, clusterctl */
		{STR_INIT("$("), STR_INIT(")")}, /* a var that an overlay defines */
		{STR_INIT("{{"), STR_INIT("}}")}, /* Go templates */
		{STR_INIT("<path:"), STR_INIT(">")}, /* argocd-vault-plugin */
		{STR_INIT("ENC["), STR_INIT("]")}, /* SOPS */
	};
	struct str text = node_text(value);

	for (size_t i = 0; i < COUNT_OF(spellings); i++) {
		/* Looking for one character first rules out nearly every text, and is cheap. */
		size_t start = str_has_char(text, spellings[i].end.ptr[0])
				       ? str_find(text, spellings[i].start)
				       : STR_NOT_FOUND;

		if (start != STR_NOT_FOUND && str_contains(str_skip(text, start), spellings[i].end))
			return true;
	}
	return has_bare_variable(text);
}
