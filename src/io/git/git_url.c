#include "io/git/git_url.h"

#include "base/core/ascii.h"
#include "base/core/memory.h"
#include "base/core/path.h"
#include "io/net/timeout.h"
#include "io/net/url.h"

enum {
	DEFAULT_TIMEOUT_MS = 27000,
	SHA1_DIGITS = 40,
	SHA256_DIGITS = 64,
};

#define FILE_SCHEME "file://"
#define SSH_SCHEME "ssh://"

/* `prefix` is in lower case. */
static struct str take_scheme(struct str *text)
{
	const struct str schemes[] = {STR(SSH_SCHEME), STR("https://"), STR("http://"),
				      STR(FILE_SCHEME)};

	for (size_t i = 0; i < COUNT_OF(schemes); i++)
		if (str_strip_prefix_ignoring_case(text, schemes[i]))
			return schemes[i];
	return STR("");
}

/* Takes "git@" or the like. Any other user name, or one with a password, stays part of the host. */
static struct str take_user(struct str *text)
{
	size_t at = str_find_char(*text, '@');

	if (at == STR_NOT_FOUND || !ascii_is_letter(text->ptr[0]))
		return STR("");
	for (size_t i = 1; i < at; i++)
		if (!ascii_is_alphanumeric(text->ptr[i]) && text->ptr[i] != '-')
			return STR("");

	struct str user = str_slice(*text, 0, at + 1);

	*text = str_skip(*text, user.len);
	return user;
}

static bool starts_with_github(struct str text)
{
	return str_strip_prefix_ignoring_case(&text, STR("github.com/")) ||
	       str_strip_prefix_ignoring_case(&text, STR("github.com:"));
}

/* Takes the host name and the slash after it, or the colon in scp's `host:path` style. */
static struct str take_host_name(struct str *text, bool scp_style)
{
	size_t end = str_find_char(*text, '/');
	size_t colon = scp_style ? str_find_char(*text, ':') : STR_NOT_FOUND;

	if (colon < end && (colon > 0 || end == STR_NOT_FOUND))
		end = colon;

	struct str name = str_slice(*text, 0, end == STR_NOT_FOUND ? text->len : end + 1);

	*text = str_skip(*text, name.len);
	return name;
}

static bool take_host(struct arena *arena, struct str *text, struct str *host)
{
	struct str scheme = take_scheme(text);

	if (str_is(scheme, FILE_SCHEME)) {
		*host = scheme;
		return true;
	}

	struct str user = take_user(text);
	bool github = starts_with_github(*text);

	if (!scheme.len && !user.len && !github)
		return false;

	struct str name = take_host_name(text, !scheme.len);

	if (!github)
		*host = str_concat(arena, str_concat(arena, scheme, user), name);
	else if (user.len || str_is(scheme, SSH_SCHEME))
		*host = str_concat(arena, user, STR("github.com:"));
	else
		*host = STR("https://github.com/");
	return name.len > 0;
}

/* The offset of the next slash at or after `start`, or the end. */
static size_t segment_end(struct str text, size_t start)
{
	size_t slash = str_find_char(str_skip(text, start), '/');

	return slash == STR_NOT_FOUND ? text.len : start + slash;
}

static void split_at(struct git_url *url, struct str text, size_t end, struct str separator)
{
	url->repo_path = str_slice(text, 0, end);
	url->path = str_skip(text, end);
	str_strip_prefix(&url->path, separator);
}

/* The repository ends after "_git/NAME", at "//", after ".git", or else after "owner/name". */
static void split_repository(struct git_url *url, struct str text)
{
	size_t azure = str_find(text, STR("_git/"));
	size_t slashes = str_find(text, STR("//"));
	size_t suffix = str_find(text, STR(".git"));

	if (azure != STR_NOT_FOUND)
		split_at(url, text, segment_end(text, azure + strlen("_git/")), STR("/"));
	else if (slashes != STR_NOT_FOUND)
		split_at(url, text, slashes, STR("//"));
	else if (suffix != STR_NOT_FOUND)
		split_at(url, text, suffix + strlen(".git"), STR(""));
	else if (str_is(url->host, FILE_SCHEME))
		split_at(url, text, text.len, STR(""));
	else if (str_has_char(text, '/'))
		split_at(url, text, segment_end(text, segment_end(text, 0) + 1), STR("/"));
	str_strip_prefix(&url->path, STR("/"));
}

/* A value that cannot be read leaves the default, as in kustomize. */
static void read_query(struct arena *arena, struct git_url *url, struct str query)
{
	url->ref = url_query_value(arena, query, "ref");
	if (!url->ref.len)
		url->ref = url_query_value(arena, query, "version");
	if (!timeout_parse(url_query_value(arena, query, "timeout"), &url->timeout_ms) ||
	    !url->timeout_ms)
		url->timeout_ms = DEFAULT_TIMEOUT_MS;
	if (!str_to_bool(url_query_value(arena, query, "submodules"), &url->submodules))
		url->submodules = true;
}

bool git_url_parse(struct arena *arena, struct str text, struct git_url *url)
{
	struct str query;

	*url = (struct git_url){0};
	str_cut(text, '?', &text, &query);
	url->forced_git = str_strip_prefix_ignoring_case(&text, STR("git::"));
	if (!take_host(arena, &text, &url->host))
		return false;
	split_repository(url, text);
	if (!url->repo_path.len || path_climbs(path_clean(arena, url->path)))
		return false;
	url->clone_spec = str_concat(arena, url->host, url->repo_path);
	read_query(arena, url, query);
	return true;
}

bool git_url_is_pinned(const struct git_url *url)
{
	if (url->ref.len != SHA1_DIGITS && url->ref.len != SHA256_DIGITS)
		return false;
	for (size_t i = 0; i < url->ref.len; i++)
		if (ascii_hex_value(url->ref.ptr[i]) < 0)
			return false;
	return true;
}

bool git_url_check(struct diag *diag, const struct git_url *url)
{
	if (str_has_char(url->clone_spec, '\0') || str_has_char(url->ref, '\0'))
		return error_at(diag, NO_POS, "a git URL cannot hold a NUL character");
	if (str_starts_with(url->ref, STR("-")))
		return error_at(diag, NO_POS, "a git ref cannot start with a dash: `%.*s`",
				STR_ARG(url->ref));
	if (str_starts_with(url_split(url->host).host, STR("-")))
		return error_at(diag, NO_POS, "the host of a git URL cannot start with a dash");
	return true;
}

struct str git_url_describe(struct arena *arena, const struct git_url *url)
{
	return str_format(arena, "%s%s%.*s", url_redacted(arena, url->clone_spec).ptr,
			  url->ref.len ? " at " : "", STR_ARG(url->ref));
}
