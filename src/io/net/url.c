#include "io/net/url.h"

#include "base/core/ascii.h"
#include "kube/secret/urls.h"

static size_t find_any(struct str text, const char *wanted)
{
	size_t i = 0;

	while (i < text.len && !str_has_char(str_from(wanted), text.ptr[i]))
		i++;
	return i;
}

static void split_host_and_port(struct url *url)
{
	struct str both = url->host_and_port;
	size_t colon = str_find_last_char(both, ':');

	url->host = both;
	if (colon != STR_NOT_FOUND && !str_ends_with(both, STR("]"))) {
		url->host = str_slice(both, 0, colon);
		url->port = str_skip(both, colon + 1);
	}
	if (!url->port.len && str_eq_ignoring_case(url->scheme, STR("http")))
		url->port = STR("80");
	else if (!url->port.len && str_eq_ignoring_case(url->scheme, STR("https")))
		url->port = STR("443");
}

struct url url_split(struct str text)
{
	struct url url = {0};
	size_t scheme_end = find_any(text, ":/?#");
	struct str after_scheme = str_skip(text, scheme_end);

	if (str_strip_prefix(&after_scheme, STR("://"))) {
		url.scheme = str_slice(text, 0, scheme_end);
		text = after_scheme;
	}

	struct str authority = str_slice(text, 0, find_any(text, "/?#"));
	size_t at = str_find_last_char(authority, '@');

	url.rest = str_skip(text, authority.len);
	url.host_and_port = authority;
	if (at != STR_NOT_FOUND) {
		url.userinfo = str_slice(authority, 0, at);
		url.host_and_port = str_skip(authority, at + 1);
	}
	split_host_and_port(&url);
	return url;
}

bool url_is_http(struct str text)
{
	if (!text.len || ascii_lower(text.ptr[0]) != 'h')
		return false;

	struct str scheme = url_split(text).scheme;

	return str_eq_ignoring_case(scheme, STR("http")) ||
	       str_eq_ignoring_case(scheme, STR("https"));
}

struct str url_bare_host(const struct url *url)
{
	struct str host = url->host;

	if (str_strip_prefix(&host, STR("[")))
		str_strip_suffix(&host, STR("]"));
	return host;
}

struct str url_redacted(struct arena *arena, struct str text)
{
	return url_without_credentials(arena, text);
}

static bool decode_query_text(struct arena *arena, struct str text, struct str *decoded)
{
	char *bytes = arena_zalloc(arena, text.len + 1);
	size_t len = 0;

	for (size_t i = 0; i < text.len; i++) {
		char c = text.ptr[i];

		if (c == '+') {
			c = ' ';
		} else if (c == '%') {
			if (text.len - i < strlen("%00"))
				return false;

			int high = ascii_hex_value(text.ptr[++i]);
			int low = ascii_hex_value(text.ptr[++i]);

			if (high < 0 || low < 0)
				return false;
			c = (char)(high << 4 | low);
		}
		bytes[len++] = c;
	}
	*decoded = (struct str){bytes, len};
	return true;
}

struct str url_query_value(struct arena *arena, struct str query, const char *name)
{
	struct str first = {0}, pair, key, value;

	if (str_has_char(query, ';'))
		return STR("");
	while (query.len) {
		str_cut(query, '&', &pair, &query);
		str_cut(pair, '=', &key, &value);
		if (!decode_query_text(arena, key, &key) ||
		    !decode_query_text(arena, value, &value))
			return STR("");
		if (!first.ptr && str_is(key, name))
			first = value;
	}
	return first.ptr ? first : STR("");
}
