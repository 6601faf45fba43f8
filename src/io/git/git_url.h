/*
 * The ways a kustomization names a folder in a git repository. Upstream:
 * api/internal/git/repospec.go.
 */
#ifndef KUSTC_IO_GIT_GIT_URL_H
#define KUSTC_IO_GIT_GIT_URL_H

#include "base/diag/diag.h"

/* The strings live in the arena or borrow from the text. */
struct git_url {
	struct str host; /* with its scheme, user and final "/" or ":"; for a file, "file://" */
	struct str repo_path;
	struct str clone_spec; /* `host` + `repo_path`: given to git, and `repo` in an origin */
	struct str path; /* the folder within the repository, as written; "" for its top */
	struct str ref; /* "" for the default branch */
	int64_t timeout_ms; /* for each git command */
	bool submodules;
	bool forced_git; /* it had the deprecated prefix "git::" */
};

/* Returns false if the text is not a git URL, which makes it a local path. */
bool git_url_parse(struct arena *arena, struct str text, struct git_url *url);

/* Whether the ref is a full commit id, whose files can never change. */
bool git_url_is_pinned(const struct git_url *url);

/* No part of a URL may become an option of git or ssh, or be cut short by a NUL in an argument. */
bool git_url_check(struct diag *diag, const struct git_url *url);

/* "REPOSITORY at REF", without credentials. */
struct str git_url_describe(struct arena *arena, const struct git_url *url);

#endif
