/* The methods of a string. Positions count characters, not bytes. */
#include "base/core/ascii.h"
#include "base/core/buf.h"
#include "base/core/utf8.h"
#include "kube/cel/functions.h"

#define OUT_OF_RANGE "a position is outside its string"

static size_t first_width(struct str text)
{
	uint32_t code;

	return utf8_decode_leniently(text, &code);
}

/* The offset of a character, or of the end just after the last. Else STR_NOT_FOUND. */
static size_t offset_of(struct str text, int64_t position)
{
	size_t offset = 0;

	for (; position > 0 && offset < text.len; position--)
		offset += first_width(str_skip(text, offset));
	return position ? STR_NOT_FOUND : offset;
}

static struct cel_value position_of(struct str text, size_t offset)
{
	return cel_int(offset == STR_NOT_FOUND ? -1
					       : (int64_t)utf8_count(str_slice(text, 0, offset)));
}

static struct cel_value contains(const struct cel_call *call)
{
	return cel_bool(str_contains(call->args[0].text, call->args[1].text));
}

static struct cel_value starts_with(const struct cel_call *call)
{
	return cel_bool(str_starts_with(call->args[0].text, call->args[1].text));
}

static struct cel_value ends_with(const struct cel_call *call)
{
	return cel_bool(str_ends_with(call->args[0].text, call->args[1].text));
}

static struct cel_value char_at(const struct cel_call *call)
{
	size_t offset = offset_of(call->args[0].text, call->args[1].integer);

	if (offset == STR_NOT_FOUND)
		return cel_error(OUT_OF_RANGE);

	struct str rest = str_skip(call->args[0].text, offset);

	return cel_string(str_slice(rest, 0, rest.len ? first_width(rest) : 0));
}

static struct cel_value substring(const struct cel_call *call)
{
	struct str text = call->args[0].text;
	size_t start = offset_of(text, call->args[1].integer);
	size_t end = call->count > 2 ? offset_of(text, call->args[2].integer) : text.len;

	return end == STR_NOT_FOUND || start > end ? cel_error(OUT_OF_RANGE)
						   : cel_string(str_slice(text, start, end));
}

static struct cel_value index_of(const struct cel_call *call)
{
	struct str text = call->args[0].text, wanted = call->args[1].text;
	int64_t from = call->count > 2 ? call->args[2].integer : 0;
	size_t start = offset_of(text, from);

	if (!wanted.len)
		return cel_int(from);
	if (from < 0)
		return cel_error(OUT_OF_RANGE);

	size_t found = start == STR_NOT_FOUND ? start : str_find(str_skip(text, start), wanted);

	return position_of(text, found == STR_NOT_FOUND ? found : start + found);
}

static struct cel_value last_index_of(const struct cel_call *call)
{
	struct str text = call->args[0].text, wanted = call->args[1].text;
	size_t offset = call->count > 2 ? offset_of(text, call->args[2].integer) : text.len;

	if (!wanted.len)
		return call->count > 2 ? call->args[2] : position_of(text, text.len);
	if (call->count > 2 && call->args[2].integer < 0)
		return cel_error(OUT_OF_RANGE);
	if (call->count > 2 && offset >= text.len)
		return cel_int(-1);
	while (!str_starts_with(str_skip(text, offset), wanted)) {
		if (!offset || !cel_spend(call->run, wanted.len / CEL_BYTES_PER_COST))
			return cel_int(-1);
		offset--;
	}
	return position_of(text, offset);
}

static struct cel_value lower_ascii(const struct cel_call *call)
{
	return cel_string(str_lower(call->run->arena, call->args[0].text));
}

static struct cel_value upper_ascii(const struct cel_call *call)
{
	struct str text = call->args[0].text;
	char *upper = arena_copy(call->run->arena, text.ptr, text.len);

	for (size_t i = 0; i < text.len; i++)
		if (ascii_is_letter(upper[i]))
			upper[i] = (char)(ascii_lower(upper[i]) - 'a' + 'A');
	return cel_string((struct str){upper, text.len});
}

static struct cel_value trim(const struct cel_call *call)
{
	return cel_string(str_trim(call->args[0].text));
}

/* The argument at `index` as a count, for which a negative number or none at all is no limit. */
static size_t limit_argument(const struct cel_call *call, size_t index)
{
	return index < call->count && call->args[index].integer >= 0
		       ? (size_t)call->args[index].integer
		       : SIZE_MAX;
}

static struct cel_value split(const struct cel_call *call)
{
	struct str rest = call->args[0].text, separator = call->args[1].text;
	size_t limit = limit_argument(call, 2);
	struct cel_values parts = {0};

	if (!limit || (!separator.len && !rest.len))
		return cel_list(&parts);
	while (parts.count + 1 < limit && cel_spend(call->run, 1)) {
		size_t end = separator.len ? str_find(rest, separator) : first_width(rest);

		if (end >= rest.len)
			break;
		ARRAY_PUSH(call->run->arena, &parts, cel_string(str_slice(rest, 0, end)));
		rest = str_skip(rest, end + separator.len);
	}
	ARRAY_PUSH(call->run->arena, &parts, cel_string(rest));
	return cel_list(&parts);
}

/* Appends, unless the budget is used up. */
static bool add_text(struct cel_run *run, struct buf *out, struct str text)
{
	if (!cel_spend(run, 1 + text.len / CEL_BYTES_PER_COST))
		return false;
	buf_add(out, text);
	return true;
}

/* An empty string is found before each character, and at the end. */
static struct cel_value replace(const struct cel_call *call)
{
	struct str rest = call->args[0].text, old = call->args[1].text;
	size_t limit = limit_argument(call, 3);
	struct buf out = {0};

	for (size_t done = 0; done < limit && (rest.len || !done); done++) {
		size_t end = old.len ? str_find(rest, old) : done ? first_width(rest) : 0;

		if (end == STR_NOT_FOUND)
			break;
		buf_add(&out, str_slice(rest, 0, end));
		rest = str_skip(rest, end + old.len);
		if (!add_text(call->run, &out, call->args[2].text))
			break;
	}
	buf_add(&out, rest);
	return cel_string(buf_finish(&out, call->run->arena));
}

static struct cel_value join(const struct cel_call *call)
{
	struct buf out = {0};
	bool ok = true;

	for (size_t i = 0; ok && i < call->args[0].collection.count; i++) {
		struct cel_value item = cel_item(call->run, call->args[0], i);

		if (i && call->count > 1)
			add_text(call->run, &out, call->args[1].text);
		ok = item.kind == CEL_STRING && add_text(call->run, &out, item.text);
	}

	struct str text = buf_finish(&out, call->run->arena);

	return ok ? cel_string(text) : cel_unknown();
}

static struct str quoted(struct arena *arena, struct str text)
{
	struct buf out = {0};

	buf_add_char(&out, '"');
	for (size_t i = 0; i < text.len; i++) {
		size_t special = str_find_char(STR("\a\b\f\n\r\t\v\\\""), text.ptr[i]);

		if (special == STR_NOT_FOUND)
			buf_add_char(&out, text.ptr[i]);
		else
			buf_printf(&out, "\\%c", "abfnrtv\\\""[special]);
	}
	buf_add_char(&out, '"');
	return buf_finish(&out, arena);
}

static struct cel_value quote(const struct cel_call *call)
{
	return cel_string(quoted(call->run->arena, call->args[0].text));
}

/* Within a list, `%s` writes values as literals. Only the plainest kinds are known here. */
static bool add_formatted_list(struct cel_run *run, struct buf *out, struct cel_value list)
{
	buf_add_char(out, '[');
	for (size_t i = 0; i < list.collection.count; i++) {
		struct cel_value item = cel_item(run, list, i);

		if (item.kind == CEL_STRING)
			item.text = quoted(run->arena, item.text);
		else if (item.kind != CEL_INT && item.kind != CEL_BOOL)
			return false;
		buf_add(out, i ? STR(", ") : STR(""));
		if (!add_text(run, out, cel_to_string(run, item).text))
			return false;
	}
	buf_add_char(out, ']');
	return true;
}

/* Knows `%s` and `%d`. The other verbs depend on a server's locale data. */
static bool add_formatted(struct cel_run *run, struct buf *out, char verb, struct cel_value value)
{
	if (verb == 's' && value.kind == CEL_LIST)
		return add_formatted_list(run, out, value);
	if (verb != 's' && (verb != 'd' || (value.kind != CEL_INT && value.kind != CEL_UINT)))
		return false;
	value = cel_to_string(run, value);
	return value.kind == CEL_STRING && add_text(run, out, value.text);
}

static struct cel_value format(const struct cel_call *call)
{
	struct str rest = call->args[0].text, plain;
	struct buf out = {0};
	size_t used = 0;
	bool ok = true;

	while (ok && str_cut(rest, '%', &plain, &rest)) {
		buf_add(&out, plain);
		if (str_starts_with(rest, STR("%")))
			buf_add_char(&out, '%');
		else
			ok = rest.len && used < call->args[1].collection.count &&
			     add_formatted(call->run, &out, rest.ptr[0],
					   cel_item(call->run, call->args[1], used++));
		rest = str_skip(rest, ok);
	}
	buf_add(&out, plain);

	struct str text = buf_finish(&out, call->run->arena);

	return ok ? cel_string(text) : cel_unknown();
}

const struct cel_function cel_string_functions[] = {
	{STR_INIT("contains"), ".ss", contains},
	{STR_INIT("startsWith"), ".ss", starts_with},
	{STR_INIT("endsWith"), ".ss", ends_with},
	{STR_INIT("charAt"), ".si", char_at},
	{STR_INIT("substring"), ".si", substring},
	{STR_INIT("substring"), ".sii", substring},
	{STR_INIT("indexOf"), ".ss", index_of},
	{STR_INIT("indexOf"), ".ssi", index_of},
	{STR_INIT("lastIndexOf"), ".ss", last_index_of},
	{STR_INIT("lastIndexOf"), ".ssi", last_index_of},
	{STR_INIT("lowerAscii"), ".s", lower_ascii},
	{STR_INIT("upperAscii"), ".s", upper_ascii},
	{STR_INIT("trim"), ".s", trim},
	{STR_INIT("split"), ".ss", split},
	{STR_INIT("split"), ".ssi", split},
	{STR_INIT("replace"), ".sss", replace},
	{STR_INIT("replace"), ".sssi", replace},
	{STR_INIT("join"), ".l", join},
	{STR_INIT("join"), ".ls", join},
	{STR_INIT("strings.quote"), "s", quote},
	{STR_INIT("format"), ".sl", format},
	{.call = NULL},
};
