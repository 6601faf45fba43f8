#include "kube/secret/urls.h"

#include "base/core/ascii.h"
#include "kube/secret/names.h"

struct url_scan {
	struct text_ranges *ranges;
	struct str text;
	bool when_in_doubt;
	bool is_one_url;
};

/* An apostrophe is not among these, as a password may hold one. */
static bool ends_url(const struct url_scan *scan, size_t at)
{
	if (at >= scan->text.len)
		return true;

	char c = scan->text.ptr[at];

	return !scan->is_one_url && ((unsigned char)c <= ' ' || c == '"' || c == '`');
}

static bool starts_with_at(const struct url_scan *scan, size_t at, struct str prefix)
{
	return str_starts_with(str_skip(scan->text, at), prefix);
}

/* Each search for user info stops at the next URL, so that no byte is read by many searches. */
static bool starts_next_url(const struct url_scan *scan, size_t at)
{
	return starts_with_at(scan, at, STR("://")) || starts_with_at(scan, at, STR("http:/")) ||
	       starts_with_at(scan, at, STR("https:/"));
}

/* Tells the port in `host:80/a@b` from the password in `user:a/b@host`. */
static bool is_port(const struct url_scan *scan, size_t start)
{
	size_t end = start;

	while (end < scan->text.len && ascii_is_digit(scan->text.ptr[end]))
		end++;
	return end > start &&
	       (ends_url(scan, end) || str_has_char(STR("/?,;'"), scan->text.ptr[end]));
}

/*
 * Returns the offset of the `@` that ends the user info at `start`, or 0 if there is none. People
 * forget to escape the `/`, `?`, `#` and `@` of a password, so those may be part of it.
 */
static size_t find_userinfo_end(const struct url_scan *scan, size_t start)
{
	bool in_password = false;
	size_t end = 0;

	for (size_t at = start; !ends_url(scan, at) && !starts_next_url(scan, at); at++) {
		char c = scan->text.ptr[at];

		if (c == '@' && !starts_with_at(scan, at, STR("@sha256:")))
			end = at;
		else if (in_password ? end && str_has_char(STR("/?,'"), c)
				     : str_has_char(STR("/?#,'["), c))
			break;
		else if (c == ':' && !in_password && !is_port(scan, at + 1))
			in_password = true;
	}
	return end;
}

/* Where the text is one URL, user info that is well formed needs no guessing. */
static size_t find_last_at_sign(const struct url_scan *scan, size_t start)
{
	size_t last = 0;

	for (size_t at = start;
	     !ends_url(scan, at) && !str_has_char(STR("/?#"), scan->text.ptr[at]); at++)
		last = scan->text.ptr[at] == '@' ? at : last;
	return last;
}

/* A user name alone is a token over HTTP. With other schemes it is an account, as in ssh://git@. */
static void find_userinfo(const struct url_scan *scan, struct str before, size_t start)
{
	size_t end = find_userinfo_end(scan, start);
	size_t well_formed = scan->is_one_url ? find_last_at_sign(scan, start) : 0;
	struct str user, password;

	end = well_formed > end ? well_formed : end;
	if (!end)
		return;

	bool has_password = str_cut(str_slice(scan->text, start, end), ':', &user, &password);
	size_t scheme = before.len;

	while (scheme && ascii_is_letter(before.ptr[scheme - 1]))
		scheme--;
	before = str_skip(before, scheme);
	if (!scan->when_in_doubt && text_is_placeholder(has_password ? password : user))
		return;
	if (has_password || word_looks_random(user) ||
	    word_is_among(before, (const char *const[]){"http", "https", "oci", "nats", NULL}))
		ranges_add(scan->ranges, start, end);
}

static bool is_secret_parameter(const struct url_scan *scan, struct str name, struct str value)
{
	static const char *const harmless[] = {
		"ref", "ref_type", "version", "timeout", "submodules",
		"raw", "inline",   "path",    NULL,
	};

	if (word_is_among(name, harmless))
		return false;
	if (scan->when_in_doubt)
		return true;
	return !text_is_placeholder(value) &&
	       (name_may_be_credential(name) || word_looks_random(value));
}

static bool is_name_character(char c)
{
	return ascii_is_alphanumeric(c) || str_has_char(STR("-._[]%"), c);
}

/* Reads `name=value` at `start`, and returns where it ends. */
static size_t find_parameter(const struct url_scan *scan, size_t start)
{
	struct str text = scan->text;
	size_t equals = start;

	while (equals < text.len && is_name_character(text.ptr[equals]))
		equals++;
	if (equals == start || !starts_with_at(scan, equals, STR("=")))
		return equals;

	size_t end = equals + 1;

	while (!ends_url(scan, end) && text.ptr[end] != '&' && text.ptr[end] != ';' &&
	       text.ptr[end] != '?')
		end++;

	/* Punctuation at the end belongs to the sentence around the URL. */
	size_t last = end;

	while (!scan->is_one_url && str_has_char(STR("':,\\"), text.ptr[last - 1]))
		last--;
	if (is_secret_parameter(scan, str_slice(text, start, equals),
				str_slice(text, equals + 1, last)))
		ranges_add(scan->ranges, equals + 1, last);
	return end;
}

/* An origin annotation holds a URL that was cleaned like a path, which leaves it one slash. */
static void find_userinfos(const struct url_scan *scan)
{
	for (size_t at = 0, found;
	     (found = str_find(str_skip(scan->text, at), STR(":/"))) != STR_NOT_FOUND;) {
		struct str before = str_slice(scan->text, at, at + found);

		at += found + strlen(":/");
		if (starts_with_at(scan, at, STR("/")))
			find_userinfo(scan, before, ++at);
		else if (str_ends_with(before, STR("http")) || str_ends_with(before, STR("https")))
			find_userinfo(scan, before, at);
	}
}

/* A query needs no scheme before it: kustomize takes `github.com/org/repo?ref=v1`. */
static void find_parameters(const struct url_scan *scan)
{
	bool in_url = false;

	for (size_t at = 0; at < scan->text.len;) {
		char c = scan->text.ptr[at];

		in_url = !ends_url(scan, at) &&
			 (in_url || c == '?' || (c == ':' && starts_with_at(scan, at, STR("://"))));
		at++;
		if (in_url && (c == '?' || c == '&' || c == ';' || c == '#'))
			at = find_parameter(scan, at);
	}
}

void urls_find_credentials(struct text_ranges *ranges, struct str text, bool when_in_doubt)
{
	struct url_scan scan = {ranges, text, when_in_doubt};

	find_userinfos(&scan);
	find_parameters(&scan);
}

struct str url_without_credentials(struct arena *arena, struct str url)
{
	struct text_ranges ranges = {arena};
	struct url_scan scan = {&ranges, url, .when_in_doubt = true, .is_one_url = true};
	struct str authority, path;

	str_cut(url, '/', &authority, &path);
	if (str_has_char(authority, '@'))
		find_userinfo(&scan, STR(""),
			      str_starts_with(url, STR("git::")) ? strlen("git::") : 0);
	find_userinfos(&scan);
	find_parameters(&scan);
	ranges_merge(&ranges);
	return str_copy(arena, ranges_replace(&ranges, url, STR("***")));
}
