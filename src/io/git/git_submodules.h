/* Which submodules differ from a commit, and where the objects of a submodule's commit are. */
#ifndef KUSTC_IO_GIT_GIT_SUBMODULES_H
#define KUSTC_IO_GIT_GIT_SUBMODULES_H

#include "io/git/git_repository.h"

/* A submodule that the index has added, removed or set to another commit. */
struct submodule_change {
	struct str path; /* absolute */
	struct str earlier; /* its commit in hexadecimal, or "" if it is added */
	bool is_removed;
	bool is_unknown; /* one of its two versions cannot be read */
};

struct submodule_changes {
	ARRAY_MEMBERS(struct submodule_change);
};

/* Also looks within those that are checked out. The result lives in the arena of `diag`. */
bool git_submodules_compare(struct submodule_changes *changes, struct diag *diag,
			    const struct git_repository *repository, struct str commit);

/* NULL if there is none at `path`. */
const struct submodule_change *git_submodule_change_at(const struct submodule_changes *changes,
						       struct str path);

bool git_submodule_is_checked_out(struct arena *scratch, struct str path);

/*
 * Finds a repository that has the `earlier` commit of a submodule of `outer`: the one at its path,
 * one of `others`, or one that git has kept. The result lives in `arena`.
 */
bool git_submodule_find(struct git_repository *found, struct arena *arena,
			const struct git_repository *outer, const struct submodule_change *wanted,
			const struct submodule_changes *others);

/* Reports why a change `is_unknown`, with the command that mends it. Returns false. */
bool git_submodule_refuse(struct diag *diag, struct str top, const struct submodule_change *change);

/*
 * Whether the real `folder` is a submodule that is not checked out, as far as the files of `fs`
 * tell. It runs no program.
 */
bool git_submodule_is_absent(struct fs *fs, struct arena *scratch, struct str folder);

#endif
