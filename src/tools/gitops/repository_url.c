#include "tools/gitops/repository_url.h"

static struct str without_scheme(struct str url, bool *had_scheme)
{
	size_t start = str_find(url, STR("://"));

	*had_scheme = start != STR_NOT_FOUND;
	return *had_scheme ? str_skip(url, start + strlen("://")) : url;
}

struct str repository_key(struct arena *arena, struct str url)
{
	struct str authority, path, host, after_host, query;
	bool had_scheme;

	str_cut(without_scheme(str_trim(url), &had_scheme), '?', &url, &query);
	str_cut(url, '/', &authority, &path);

	size_t at = str_find_last_char(authority, '@');

	str_cut(at == STR_NOT_FOUND ? authority : str_skip(authority, at + 1), ':', &host,
		&after_host);
	while (str_strip_suffix(&path, STR("/")))
		continue;

	/* After the colon comes a port, except in git@host:owner/name, where the path starts. */
	struct str owner = had_scheme ? STR("") : after_host;
	struct str key =
		str_lower(arena, str_format(arena, "%.*s/%.*s%s%.*s", STR_ARG(host), STR_ARG(owner),
					    owner.len && path.len ? "/" : "", STR_ARG(path)));

	str_strip_suffix(&key, STR(".git"));
	return key;
}
