#include "io/git/clone.h"

#include <unistd.h>

#include "base/core/memory.h"
#include "base/core/path.h"
#include "base/os/subprocess.h"
#include "io/git/git_repository.h"
#include "io/net/url.h"

struct cloner {
	struct arena *arena;
	struct diag *diag;
	struct scratch *scratch;
	const struct git_url *url;
	struct clone *clone;
	bool unreachable;
};

/* Git's messages can repeat the URL, so its user name and password are masked in them. */
static struct str without_credentials(const struct cloner *cloner, struct str message)
{
	struct str userinfo = url_split(cloner->url->clone_spec).userinfo;

	if (str_eq(cloner->clone->shown, cloner->url->clone_spec))
		return message;

	struct str_list parts = str_split(cloner->arena, message, userinfo);

	return str_join(cloner->arena, &parts, STR("***"));
}

/* Git has one exit status for all failures, and many more ways to say that it cannot connect. */
static bool says_missing(struct str message)
{
	static const char *const phrases[] = {
		"couldn't find remote ref",  "not our ref",
		"unadvertised object",	     "' not found",
		"Repository not found",	     "does not appear to be a git repository",
		"is this a git repository?", "invalid refspec",
	};

	for (size_t i = 0; i < COUNT_OF(phrases); i++)
		if (str_contains(message, str_from(phrases[i])))
			return true;
	return false;
}

static bool run_git(struct cloner *cloner, const char *const *args)
{
	struct arena *arena = cloner->arena;
	const struct git_url *url = cloner->url;
	struct diag tentative = diag_tentative(cloner->diag);
	struct subprocess_result result;
	struct subprocess git = git_command(arena, cloner->scratch, cloner->clone->root,
					    str_format(arena, "git %s", args[0]));

	ARRAY_PUSH(arena, &git.env, STR("LANGUAGE=en")); /* for says_missing */
	git.timeout_ms = url->timeout_ms;
	subprocess_add_args(arena, &git, args);
	if (subprocess_run(arena, &tentative, &git, &result))
		return true;

	cloner->unreachable = !says_missing(result.err);
	error_at(cloner->diag, NO_POS, "cannot fetch %s%s%.*s: %.*s", cloner->clone->shown.ptr,
		 url->ref.len ? " at " : "", STR_ARG(url->ref),
		 STR_ARG(without_credentials(cloner, tentative.first->message)));
	if (result.timed_out)
		diag_hint(cloner->diag, "allow more time in the URL's query, as in ?timeout=120s");
	else if (result.not_found)
		diag_hint(cloner->diag, "remote bases need git; install it");
	else if (tentative.first->hint.len)
		diag_hint(cloner->diag, "%.*s",
			  STR_ARG(without_credentials(cloner, tentative.first->hint)));
	return false;
}

#define RUN_GIT(cloner, ...) run_git((cloner), (const char *const[]){__VA_ARGS__, NULL})

/* No part of a URL may become an option of git or ssh, or be cut short by a NUL in an argument. */
static bool check_url(struct diag *diag, const struct git_url *url)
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

/* `git submodule` is a slow script, and most repositories have no use for it. */
static bool has_submodules(const struct cloner *cloner)
{
	return access(path_join(cloner->arena, cloner->clone->root, STR(".gitmodules")).ptr,
		      F_OK) == 0;
}

/* Unlike `git clone`, these steps can fetch one commit. Upstream: api/internal/git/cloner.go. */
const struct clone *clone_repository(struct arena *arena, struct diag *diag,
				     struct scratch *scratch, const struct git_url *url,
				     bool *unreachable)
{
	struct clone *clone = ARENA_NEW(arena, struct clone);
	struct cloner cloner = {arena, diag, scratch, url, clone};
	const char *remote = str_copy(arena, url->clone_spec).ptr;
	const char *ref = url->ref.len ? str_copy(arena, url->ref).ptr : "HEAD";

	*unreachable = false;
	clone->shown = url_redacted(arena, url->clone_spec);
	if (!check_url(diag, url) || !scratch_folder(scratch, arena, diag, NO_POS, &clone->root))
		return NULL;

	bool done = RUN_GIT(&cloner, "init") &&
		    RUN_GIT(&cloner, "remote", "add", "origin", remote) &&
		    RUN_GIT(&cloner, "fetch", "--depth=1", remote, ref) &&
		    RUN_GIT(&cloner, "checkout", "FETCH_HEAD");

	if (done && url->submodules && has_submodules(&cloner))
		done = RUN_GIT(&cloner, "submodule", "update", "--init", "--recursive");
	*unreachable = cloner.unreachable;
	return done ? clone : NULL;
}
