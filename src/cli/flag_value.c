#include "cli/flag_value.h"

#include <limits.h>

#include "base/core/buf.h"

bool is_choice(const char *const *choices, struct str text)
{
	for (; *choices; choices++)
		if (str_is(text, *choices))
			return true;
	return false;
}

static bool bad_value(struct diag *diag, const struct flag *flag, struct str text,
		      const char *expected)
{
	return error_at(diag, NO_POS, "--%s takes %s, not `%.*s`", flag->name, expected,
			STR_ARG(text));
}

static bool check_choice(struct diag *diag, const struct flag *flag, struct str text)
{
	if (!flag->choices || is_choice(flag->choices, text))
		return true;

	struct str choices = choices_join(diag->arena, flag->choices, ", ");

	return bad_value(diag, flag, text, str_concat(diag->arena, STR("one of "), choices).ptr);
}

static bool store_count(struct diag *diag, const struct flag *flag, struct str text,
			unsigned *value)
{
	int64_t number;

	if (!str_to_int(text, &number) || number < 0 || number > INT_MAX)
		return bad_value(diag, flag, text, "a whole number");
	*value = (unsigned)number;
	return true;
}

/* Takes a field off the front of a line of CSV, leaving the comma that follows it. */
static bool take_csv_field(struct arena *arena, struct str *line, struct str *field)
{
	struct buf text = {0};
	struct str part;
	bool closed;

	if (!str_strip_prefix(line, STR("\""))) {
		size_t end = str_find_char(*line, ',');

		*field = str_copy(arena, end == STR_NOT_FOUND ? *line : str_slice(*line, 0, end));
		*line = str_skip(*line, field->len);
		return !str_has_char(*field, '"');
	}
	while ((closed = str_cut(*line, '"', &part, line))) {
		buf_add(&text, part);
		if (!str_strip_prefix(line, STR("\"")))
			break;
		buf_add_char(&text, '"');
	}
	*field = buf_finish(&text, arena);
	return closed && (!line->len || line->ptr[0] == ',');
}

static bool store_comma_list(struct diag *diag, const struct flag *flag, struct str text,
			     struct str_list *list)
{
	struct str rest = text, field;

	if (!text.len)
		return true;
	do {
		if (!take_csv_field(diag->arena, &rest, &field))
			return bad_value(diag, flag, text, "a list with quotes around whole items");
		if (!check_choice(diag, flag, field))
			return false;
		ARRAY_PUSH(diag->arena, list, field);
	} while (str_strip_prefix(&rest, STR(",")));
	return true;
}

bool flag_store(struct diag *diag, const struct flag *flag, struct str text, void *value)
{
	switch (flag->type) {
	case FLAG_BOOL:
		return str_to_bool(text, value) || bad_value(diag, flag, text, "true or false");
	case FLAG_COUNT:
		return store_count(diag, flag, text, value);
	case FLAG_COMMA_LIST:
		return store_comma_list(diag, flag, text, value);
	case FLAG_REPEATED:
		ARRAY_PUSH(diag->arena, (struct str_list *)value, text);
		break;
	case FLAG_STRING:
		/* An empty value, as from an unset shell variable, means the default. */
		if (flag->choices && !text.len) {
			*(struct str *)value = str_from(flag->default_value);
			return true;
		}
		*(struct str *)value = text;
		break;
	}
	return check_choice(diag, flag, text);
}
