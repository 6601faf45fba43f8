#include "kube/cel/lexer.h"

#include "base/core/ascii.h"
#include "base/core/buf.h"
#include "base/core/memory.h"
#include "base/core/utf8.h"
#include "yaml/tree/scalar.h"

enum { LAST_CODE_POINT = 0x10FFFF };

static const struct cel_token invalid = {TOKEN_INVALID};

static struct cel_token literal(struct cel_value value)
{
	return (struct cel_token){TOKEN_LITERAL, .value = value};
}

static char char_at(struct str text, size_t at)
{
	return (char)(at < text.len ? text.ptr[at] : '\0');
}

static void skip_blanks_and_comments(struct str *rest)
{
	struct str comment;

	*rest = str_trim_start(*rest);
	while (str_starts_with(*rest, STR("//"))) {
		str_cut(*rest, '\n', &comment, rest);
		*rest = str_trim_start(*rest);
	}
}

/* Takes up to `most` digits. Returns how many there were, or 0 if the number is too large. */
static size_t take_digits(struct str *rest, int base, size_t most, uint64_t *value)
{
	size_t count = 0;

	*value = 0;
	for (int digit;
	     count < most && (digit = ascii_hex_value(char_at(*rest, count))) >= 0 && digit < base;
	     count++)
		if (__builtin_mul_overflow(*value, base, value) ||
		    __builtin_add_overflow(*value, digit, value))
			return 0;
	*rest = str_skip(*rest, count);
	return count;
}

static size_t end_of_digits(struct str text, size_t at)
{
	while (ascii_is_digit(char_at(text, at)))
		at++;
	return at;
}

/* The length of the floating-point number that `text` starts with, or 0 if it is an integer. */
static size_t double_length(struct str text)
{
	size_t whole = end_of_digits(text, 0), end = whole;

	if (char_at(text, end) == '.' && ascii_is_digit(char_at(text, end + 1)))
		end = end_of_digits(text, end + 1);
	if (ascii_lower(char_at(text, end)) == 'e') {
		size_t exponent = end + 1 + str_has_char(STR("+-"), char_at(text, end + 1));

		if (ascii_is_digit(char_at(text, exponent)))
			end = end_of_digits(text, exponent);
	}
	return end > whole ? end : 0;
}

static struct cel_token take_number(struct str *rest)
{
	struct str digits = str_slice(*rest, 0, double_length(*rest));
	uint64_t natural;
	double real;

	if (digits.len) {
		*rest = str_skip(*rest, digits.len);
		return scalar_to_float(digits, &real) ? literal(cel_double(real)) : invalid;
	}
	if (!take_digits(rest, str_strip_prefix(rest, STR("0x")) ? 16 : 10, SIZE_MAX, &natural))
		return invalid;
	if (str_strip_prefix_ignoring_case(rest, STR("u")))
		return literal(cel_uint(natural));
	return natural <= (uint64_t)INT64_MAX + 1 ? literal(cel_int((int64_t)natural)) : invalid;
}

/* Takes what follows a backslash. In bytes an escape is one byte; in a string, a character. */
static bool take_escape(struct str *rest, struct buf *text, bool is_bytes)
{
	size_t simple = str_find_char(STR("abfnrtv\\?\"'`"), char_at(*rest, 0));
	size_t digits = 3;
	uint64_t code;

	if (simple != STR_NOT_FOUND) {
		buf_add_char(text, "\a\b\f\n\r\t\v\\?\"'`"[simple]);
		*rest = str_skip(*rest, 1);
		return true;
	}
	if (str_strip_prefix_ignoring_case(rest, STR("x")))
		digits = 2;
	else if (!is_bytes && str_strip_prefix(rest, STR("u")))
		digits = 4;
	else if (!is_bytes && str_strip_prefix(rest, STR("U")))
		digits = 8;
	if (take_digits(rest, digits == 3 ? 8 : 16, digits, &code) != digits ||
	    code > (digits == 3 ? UINT8_MAX : LAST_CODE_POINT) ||
	    utf16_is_surrogate((uint32_t)code))
		return false;
	if (is_bytes)
		buf_add_char(text, (char)code);
	else
		text->len += utf8_encode((uint32_t)code, buf_reserve(text, UTF8_MAX_WIDTH));
	return true;
}

static bool is_quote(char c)
{
	return c == '"' || c == '\'';
}

static struct cel_token take_string(struct arena *arena, struct str *rest)
{
	bool is_bytes = str_strip_prefix_ignoring_case(rest, STR("b"));
	bool is_raw = str_strip_prefix_ignoring_case(rest, STR("r"));
	bool is_tripled = char_at(*rest, 1) == rest->ptr[0] && char_at(*rest, 2) == rest->ptr[0];
	struct str quotes = str_slice(*rest, 0, is_tripled ? 3 : 1);
	struct buf text = {0};

	*rest = str_skip(*rest, quotes.len);
	while (!str_strip_prefix(rest, quotes)) {
		char c = char_at(*rest, 0);
		bool ok = rest->len && (is_tripled || (c != '\n' && c != '\r'));

		*rest = str_skip(*rest, ok);
		if (c == '\\' && !is_raw)
			ok = take_escape(rest, &text, is_bytes);
		else
			buf_add_char(&text, c);
		if (!ok) {
			buf_release(&text);
			return invalid;
		}
	}
	return literal((struct cel_value){is_bytes ? CEL_BYTES : CEL_STRING,
					  .text = buf_finish(&text, arena)});
}

static bool starts_string(struct str text)
{
	str_strip_prefix_ignoring_case(&text, STR("b"));
	str_strip_prefix_ignoring_case(&text, STR("r"));
	return is_quote(char_at(text, 0));
}

static struct cel_token take_word(struct str *rest)
{
	struct str word = str_slice(*rest, 0, 0);

	while (ascii_is_alphanumeric(char_at(*rest, word.len)) || char_at(*rest, word.len) == '_')
		word.len++;
	*rest = str_skip(*rest, word.len);
	if (str_is(word, "true") || str_is(word, "false"))
		return literal(cel_bool(word.ptr[0] == 't'));
	if (str_is(word, "null"))
		return literal((struct cel_value){CEL_NULL});
	return (struct cel_token){str_is(word, "in") ? TOKEN_SYMBOL : TOKEN_NAME, word};
}

struct cel_token cel_next_token(struct arena *arena, struct str *rest)
{
	static const char symbols[][3] = {"&&", "||", "==", "!=", "<=", ">=", "<", ">",
					  "(",	")",  "[",  "]",  "{",	"}",  ".", ",",
					  "?",	":",  "+",  "-",  "*",	"/",  "%", "!"};

	skip_blanks_and_comments(rest);
	if (!rest->len)
		return (struct cel_token){TOKEN_END};

	char first = rest->ptr[0];

	if (ascii_is_digit(first) || (first == '.' && ascii_is_digit(char_at(*rest, 1))))
		return take_number(rest);
	if (starts_string(*rest))
		return take_string(arena, rest);
	if (ascii_is_letter(first) || first == '_')
		return take_word(rest);
	for (size_t i = 0; i < COUNT_OF(symbols); i++)
		if (symbols[i][0] == first && str_strip_prefix(rest, str_from(symbols[i])))
			return (struct cel_token){TOKEN_SYMBOL, str_from(symbols[i])};
	return invalid;
}
