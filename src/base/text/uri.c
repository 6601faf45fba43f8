#include "base/text/uri.h"

#include "base/core/ascii.h"

enum { DELETE = 0x7f, ESCAPE_BYTES = 3 };

#define SUB_DELIMITERS "!$&'()*+,;="

/* Returns the byte that the escape at the start of `text` stands for, or -1. */
static int escaped_byte(struct str text)
{
	if (text.len < ESCAPE_BYTES || ascii_hex_value(text.ptr[1]) < 0 ||
	    ascii_hex_value(text.ptr[2]) < 0)
		return -1;
	return ascii_hex_value(text.ptr[1]) * 16 + ascii_hex_value(text.ptr[2]);
}

static bool has_valid_escapes(struct str text)
{
	for (size_t i = 0; i < text.len; i++)
		if (text.ptr[i] == '%' && escaped_byte(str_skip(text, i)) < 0)
			return false;
	return true;
}

bool uri_decode(struct arena *arena, struct str text, struct str *decoded)
{
	if (!has_valid_escapes(text))
		return false;

	char *plain = arena_alloc(arena, text.len + 1);
	size_t len = 0;

	for (size_t i = 0; i < text.len; i += text.ptr[i] == '%' ? ESCAPE_BYTES : 1)
		plain[len++] =
			(char)(text.ptr[i] == '%' ? escaped_byte(str_skip(text, i)) : text.ptr[i]);
	*decoded = (struct str){plain, len};
	return true;
}

static struct str take_scheme(struct str *text)
{
	for (size_t i = 0; i < text->len; i++) {
		char c = text->ptr[i];

		if (c == ':' && i) {
			struct str scheme = str_slice(*text, 0, i);

			*text = str_skip(*text, i + 1);
			return scheme;
		}
		if (!ascii_is_letter(c) &&
		    !(i && (ascii_is_digit(c) || str_has_char(STR("+-."), c))))
			break;
	}
	return STR("");
}

/* Takes `//user@host` off the start of the path, and returns the user's part. */
static struct str take_authority(struct uri *uri)
{
	if (!str_strip_prefix(&uri->path, STR("//")))
		return STR("");

	size_t slash = str_find_char(uri->path, '/');
	struct str authority =
		str_slice(uri->path, 0, slash == STR_NOT_FOUND ? uri->path.len : slash);
	size_t at = str_find_last_char(authority, '@');
	size_t host_start = at == STR_NOT_FOUND ? 0 : at + 1;

	uri->path = str_skip(uri->path, authority.len);
	uri->host = str_skip(authority, host_start);

	size_t colon = str_find_last_char(uri->host, ':');
	bool is_in_brackets =
		str_starts_with(uri->host, STR("[")) && str_ends_with(uri->host, STR("]"));

	if (colon != STR_NOT_FOUND && !is_in_brackets)
		uri->port = str_skip(uri->host, colon + 1);
	return str_slice(authority, 0, host_start);
}

static bool is_made_of(struct str text, bool (*is_plain)(char c), struct str others)
{
	for (size_t i = 0; i < text.len; i++)
		if (!is_plain(text.ptr[i]) && !str_has_char(others, text.ptr[i]))
			return false;
	return true;
}

static bool is_host_letter(char c)
{
	return ascii_is_alphanumeric(c) || (unsigned char)c > DELETE;
}

static bool is_no_control(char c)
{
	return (unsigned char)c >= ' ' && c != DELETE;
}

static bool is_valid_host(const struct uri *uri)
{
	return is_made_of(uri->host, is_host_letter, STR(SUB_DELIMITERS "-._~:[]<>\"%")) &&
	       has_valid_escapes(uri->host) && is_made_of(uri->port, ascii_is_digit, STR("")) &&
	       (!str_starts_with(uri->host, STR("[")) || str_has_char(uri->host, ']'));
}

/* A request has no fragment, so here a `#` is a character like any other. */
bool uri_is_valid(struct str text)
{
	struct uri uri = {0};

	if (!is_made_of(text, is_no_control, STR("")))
		return false;
	if (str_is(text, "*"))
		return true;
	uri.scheme = take_scheme(&text);
	str_cut(text, '?', &uri.path, &uri.query);
	if (!str_starts_with(uri.path, STR("/")))
		return uri.scheme.len > 0;

	struct str user = uri.scheme.len ? take_authority(&uri) : STR("");

	return is_made_of(user, ascii_is_alphanumeric, STR(SUB_DELIMITERS "-._~:%@")) &&
	       has_valid_escapes(user) && is_valid_host(&uri) && has_valid_escapes(uri.path);
}

struct uri uri_split(struct str text)
{
	struct uri uri = {0};
	struct str fragment;

	str_cut(text, '#', &text, &fragment);
	uri.scheme = take_scheme(&text);
	str_cut(text, '?', &uri.path, &uri.query);
	if (uri.scheme.len && !str_starts_with(uri.path, STR("/")))
		uri.path = STR("");
	if (uri.scheme.len || !str_starts_with(uri.path, STR("///")))
		take_authority(&uri);
	return uri;
}
