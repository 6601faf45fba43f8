#include "tools/flux/envsubst.h"

#include "base/core/ascii.h"
#include "base/core/limits.h"
#include "base/core/utf8.h"
#include "base/text/unicode.h"
#include "tools/flux/envsubst_operators.h"

/* Expressions are evaluated as they are read. */
struct reader {
	struct expansion *expansion;
	struct str text, rest;
	size_t start; /* of the innermost open expression */
	unsigned depth;
	size_t room; /* how many more bytes the expressions may yield */
};

/* What an expression or an argument comes to. */
struct operand {
	struct str text;
	bool is_unknown;
};

/* Where the text of an argument ends, besides at `${`. */
struct argument_form {
	const char *stops;
	bool has_escapes; /* `$$`, `\/` and `\\` */
};

static const struct argument_form to_brace = {"}"}, slice_offset = {":}"},
				  replaced_text = {"/", true}, replacement_text = {"}", true};

static bool read_expression(struct reader *reader, struct operand *result);

static size_t offset_of(const struct reader *reader)
{
	return reader->text.len - reader->rest.len;
}

static bool fail(struct reader *reader, struct str problem)
{
	reader->expansion->problem = problem;
	reader->expansion->problem_offset = reader->start;
	return false;
}

static bool fail_syntax(struct reader *reader)
{
	return fail(reader, reader->rest.len ? STR("Flux does not know this form of `${...}`")
					     : STR("this `${` is never closed"));
}

static bool next_is_among(const struct reader *reader, const char *characters)
{
	return reader->rest.len && str_has_char(str_from(characters), reader->rest.ptr[0]);
}

/* Takes up to `most` of the characters, and returns them. */
static struct str take(struct reader *reader, const char *characters, size_t most)
{
	struct str taken = {reader->rest.ptr, 0};

	for (; taken.len < most && next_is_among(reader, characters); taken.len++)
		reader->rest = str_skip(reader->rest, 1);
	return taken;
}

static bool at_expression(const struct reader *reader)
{
	return str_starts_with(reader->rest, STR("${"));
}

static struct str take_name(struct reader *reader)
{
	struct str name = {reader->rest.ptr, 0};

	while (reader->rest.len) {
		uint32_t code;
		size_t width = utf8_decode_leniently(reader->rest, &code);
		char first = reader->rest.ptr[0];

		if (width == 1 ? !ascii_is_alphanumeric(first) && first != '_'
			       : !unicode_is_alphanumeric(code))
			break;
		name.len += width;
		reader->rest = str_skip(reader->rest, width);
	}
	return name;
}

static bool at_escape(const struct reader *reader)
{
	return str_starts_with(reader->rest, STR("$$")) ||
	       str_starts_with(reader->rest, STR("\\/")) ||
	       str_starts_with(reader->rest, STR("\\\\"));
}

/* An argument is one expression, or text that is not empty. */
static bool read_argument(struct reader *reader, struct argument_form form, struct operand *result)
{
	struct buf text = {0};

	if (at_expression(reader))
		return read_expression(reader, result);
	while (reader->rest.len && !at_expression(reader) && !next_is_among(reader, form.stops)) {
		size_t escape = form.has_escapes && at_escape(reader);

		buf_add_char(&text, reader->rest.ptr[escape]);
		reader->rest = str_skip(reader->rest, escape + 1);
	}
	*result = (struct operand){buf_finish(&text, reader->expansion->arena)};
	return result->text.len || fail_syntax(reader);
}

/* A default is any number of arguments. It is evaluated even if it is not taken. */
static bool read_default(struct reader *reader, struct operand *value)
{
	struct expansion *expansion = reader->expansion;
	size_t uses_before = expansion->uses.count;
	struct str_list parts = {0};
	bool is_unknown = false;

	while (!next_is_among(reader, "}")) {
		struct operand part;

		if (!read_argument(reader, to_brace, &part))
			return false;
		ARRAY_PUSH(expansion->arena, &parts, part.text);
		is_unknown |= part.is_unknown;
	}
	if (value->text.len || value->is_unknown)
		expansion->uses.count = uses_before;
	else
		*value = (struct operand){str_join(expansion->arena, &parts, STR("")), is_unknown};
	return true;
}

static bool read_slice(struct reader *reader, struct operand *value)
{
	struct operand offset, length = {0};

	/* Flux's scanner loses its place if a character of several bytes follows the colon. */
	if (!ascii_length(str_slice(reader->rest, 0, reader->rest.len > 0)))
		return fail_syntax(reader);
	if (!read_argument(reader, slice_offset, &offset))
		return false;

	bool has_length = take(reader, ":", SIZE_MAX).len;

	if (has_length && !read_argument(reader, to_brace, &length))
		return false;
	value->is_unknown |= offset.is_unknown || length.is_unknown;
	return value->is_unknown ||
	       operator_slice(&value->text, offset.text, has_length ? &length.text : NULL) ||
	       fail(reader, STR("the length of a slice cannot be negative"));
}

static bool read_trim(struct reader *reader, struct operand *value)
{
	struct str op = take(reader, next_is_among(reader, "#") ? "#" : "%", 2);
	struct operand pattern;

	if (!read_argument(reader, to_brace, &pattern))
		return false;
	value->is_unknown |= pattern.is_unknown;
	value->text = operator_trim(reader->expansion->arena, op, value->text, pattern.text);
	return true;
}

static bool read_replacement(struct reader *reader, struct operand *value)
{
	struct str op = take(reader, "/", 1);
	struct operand old, replacement = {0};

	op.len += take(reader, "/#%", 1).len;
	if (!read_argument(reader, replaced_text, &old))
		return false;
	if (!take(reader, "/", SIZE_MAX).len)
		return fail_syntax(reader);

	bool has_replacement = !next_is_among(reader, "}");

	if (has_replacement && !read_argument(reader, replacement_text, &replacement))
		return false;
	value->is_unknown |= old.is_unknown || replacement.is_unknown;
	value->text = operator_replace(reader->expansion->arena, op, value->text, old.text,
				       has_replacement ? &replacement.text : NULL, reader->room);
	return true;
}

/* Reads what follows the name, up to the closing brace, and applies it to `value`. */
static bool read_operator(struct reader *reader, struct operand *value)
{
	if (take(reader, ":", 1).len)
		return take(reader, "=-?+", 1).len ? read_default(reader, value)
						   : read_slice(reader, value);
	if (take(reader, "=", 1).len)
		return read_default(reader, value);
	if (next_is_among(reader, "#%"))
		return read_trim(reader, value);
	if (next_is_among(reader, "/"))
		return read_replacement(reader, value);
	if (next_is_among(reader, ",^"))
		value->text = operator_change_case(reader->expansion->arena, take(reader, ",^", 2),
						   value->text);
	return true;
}

/* Reads from the name on, and adds the expression's entry to `uses`. */
static bool read_body(struct reader *reader, struct operand *value)
{
	struct expansion *expansion = reader->expansion;
	const struct variable_scope *scope = expansion->scope;
	bool is_length = take(reader, "#", 1).len;
	struct variable_use use = {take_name(reader), reader->start};

	use.variable = map_get(&scope->by_name, use.name);
	use.is_plain = !is_length && next_is_among(reader, "}");
	use.is_unknown = (use.variable ? use.variable->is_unknown : scope->is_incomplete) ||
			 map_get(&scope->withheld, use.name);
	ARRAY_PUSH(expansion->arena, &expansion->uses, use);
	*value =
		(struct operand){use.variable ? use.variable->value.text : STR(""), use.is_unknown};
	if (!use.name.len)
		return fail_syntax(reader);
	if (scope->is_strict && use.is_plain && !use.variable && !use.is_unknown)
		return fail(reader, str_format(expansion->arena, "the variable `%.*s` is not set",
					       STR_ARG(use.name)));
	if (is_length)
		value->text = str_format(expansion->arena, "%zu", value->text.len);
	else if (!read_operator(reader, value))
		return false;
	return take(reader, "}", 1).len || fail_syntax(reader);
}

static bool read_expression(struct reader *reader, struct operand *result)
{
	struct expansion *expansion = reader->expansion;
	size_t outer_start = reader->start, index = expansion->uses.count;

	reader->start = offset_of(reader);
	reader->rest = str_skip(reader->rest, strlen("${"));
	if (++reader->depth > LIMIT_NESTING)
		return fail(reader,
			    str_format(expansion->arena,
				       "`${...}` is nested deeper than the limit of %d levels",
				       LIMIT_NESTING));
	if (!read_body(reader, result))
		return false;
	expansion->uses.items[index].end = offset_of(reader);
	if (result->is_unknown)
		result->text = str_slice(reader->text, reader->start, offset_of(reader));
	if (result->text.len > reader->room)
		return fail(reader, str_format(expansion->arena,
					       "variables expand to more than the limit of %d MB",
					       LIMIT_SUBSTITUTED_BYTES / MEGABYTE));
	reader->room -= result->text.len;
	reader->depth--;
	reader->start = outer_start;
	return true;
}

bool envsubst(struct expansion *expansion, struct str text, struct buf *out)
{
	struct reader reader = {expansion, text, text, .room = LIMIT_SUBSTITUTED_BYTES};

	for (size_t dollar; (dollar = str_find_char(reader.rest, '$')) != STR_NOT_FOUND;) {
		struct operand value = {STR("$")};

		buf_add(out, str_slice(reader.rest, 0, dollar));
		reader.rest = str_skip(reader.rest, dollar);
		if (!at_expression(&reader))
			take(&reader, "$", 2);
		else if (!read_expression(&reader, &value))
			return false;
		buf_add(out, value.text);
	}
	buf_add(out, reader.rest);
	return true;
}
