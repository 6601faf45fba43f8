#include "io/git/clone.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/core/memory.h"
#include "base/core/path.h"
#include "base/os/raw_io.h"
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
	error_at(cloner->diag, NO_POS, "cannot fetch %s: %.*s", git_url_describe(arena, url).ptr,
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

/* `git submodule` is a slow script, and most repositories have no use for it. */
static bool has_submodules(const struct cloner *cloner)
{
	return access(path_join(cloner->arena, cloner->clone->root, STR(".gitmodules")).ptr,
		      F_OK) == 0;
}

static const char *ref_or_head(struct arena *arena, const struct git_url *url)
{
	return str_copy(arena, str_or(url->ref, STR("HEAD"))).ptr;
}

/* Unlike `git clone`, these steps can fetch one commit. Upstream: api/internal/git/cloner.go. */
const struct clone *clone_repository(struct arena *arena, struct diag *diag,
				     const struct clone_request *request, bool *unreachable)
{
	const struct git_url *url = &request->url;
	struct clone *clone = ARENA_NEW(arena, struct clone);
	struct cloner cloner = {arena, diag, fs_scratch(request->disk), url, clone};
	const char *remote = str_copy(arena, url->clone_spec).ptr, *ref = ref_or_head(arena, url);

	*unreachable = false;
	*clone = (struct clone){request->root, url_redacted(arena, url->clone_spec), request->disk};
	if (mkdir(clone->root.ptr, S_IRWXU) != 0) {
		error_at(diag, NO_POS, "cannot make the temporary folder %s: %s", clone->root.ptr,
			 strerror(errno));
		return NULL;
	}

	bool done = RUN_GIT(&cloner, "init") &&
		    RUN_GIT(&cloner, "remote", "add", "origin", remote) &&
		    RUN_GIT(&cloner, "fetch", "--depth=1", remote, ref) &&
		    RUN_GIT(&cloner, "checkout", "FETCH_HEAD");

	if (done && url->submodules && has_submodules(&cloner))
		done = RUN_GIT(&cloner, "submodule", "update", "--init", "--recursive");
	*unreachable = cloner.unreachable;
	return done ? clone : NULL;
}

struct str clone_fetched_id(struct arena *arena, const struct clone *clone)
{
	struct str text, id, rest;
	struct str path = path_join(arena, clone->root, STR(".git/FETCH_HEAD"));

	return read_whole_file(arena, path.ptr, &text) == 0 && str_cut(text, '\t', &id, &rest)
		       ? id
		       : STR("");
}

/* `git ls-remote` lists every ref that ends like `ref`. This picks the one that a fetch takes. */
static struct str choose_id(struct arena *arena, struct str listing, const char *ref)
{
	static const char *const prefixes[] = {"", "refs/", "refs/tags/", "refs/heads/",
					       "refs/remotes/"};

	for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
		struct str wanted = str_format(arena, "%s%s", prefixes[i], ref);
		struct str rest = listing, line, id, name;

		while (str_cut(rest, '\n', &line, &rest))
			if (str_cut(line, '\t', &id, &name) && str_eq(name, wanted))
				return id;
	}
	return STR("");
}

struct str clone_ask_for_id(struct arena *arena, const struct clone_request *request)
{
	const struct git_url *url = &request->url;
	const char *ref = ref_or_head(arena, url);
	struct str folder = path_parent(request->root);
	struct subprocess git = git_command(arena, fs_scratch(request->disk), folder, STR("git"));
	struct subprocess_result result;

	/* A clone does not see the settings of a repository that holds $TMPDIR, so nor may this. */
	ARRAY_PUSH(arena, &git.env,
		   str_concat(arena, STR("GIT_CEILING_DIRECTORIES="), path_parent(folder)));
	git.timeout_ms = url->timeout_ms;
	SUBPROCESS_ARGS(arena, &git, "ls-remote");

	/* Without these the server sends every ref, those of all pull requests included. */
	if (!strchr(ref, '/') && strcmp(ref, "HEAD") != 0)
		SUBPROCESS_ARGS(arena, &git, "--heads", "--tags");
	SUBPROCESS_ARGS(arena, &git, str_copy(arena, url->clone_spec).ptr, ref);
	return subprocess_run(arena, &(struct diag){.arena = arena}, &git, &result)
		       ? choose_id(arena, result.out, ref)
		       : STR("");
}
