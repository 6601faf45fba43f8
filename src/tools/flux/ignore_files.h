/*
 * What Flux ignores in and below one folder: its built-in patterns, then each `.sourceignore`, then
 * the patterns that a caller gives. A file is read when a path below it is first asked about. One
 * thread may use this at a time. Upstream: sourceignore/sourceignore.go in fluxcd/pkg.
 */
#ifndef KUSTC_TOOLS_FLUX_IGNORE_FILES_H
#define KUSTC_TOOLS_FLUX_IGNORE_FILES_H

#include "base/core/map.h"
#include "base/diag/diag.h"
#include "io/fs/fs.h"
#include "tools/flux/ignore_patterns.h"

/* Set the first five members and zero the rest. All paths here are real. */
struct ignore_files {
	struct diag *diag; /* its arena owns all; it hears of each file that is of no use */
	struct fs *fs;
	struct str top;
	struct str readable; /* a `.sourceignore` that is a link is followed only within this */
	struct ignore_patterns given;

	struct map by_folder;
	bool has_searched, has_found_pattern;
	struct str_list search_inputs; /* the paths on which ignore_files_has_patterns depends */
};

enum ignore_reason {
	NOT_IGNORED,
	IGNORED_BY_USER,
	IGNORED_AS_VERSION_CONTROL,
	IGNORED_BY_DEFAULT, /* which Flux, in some places, does only if no user has a pattern */
};

struct ignore_verdict {
	enum ignore_reason reason;
	struct str pattern, origin; /* "" if none matches */
};

/* Nothing outside `top` is ignored. */
struct ignore_verdict ignore_files_judge(struct ignore_files *files, struct str path,
					 bool is_folder);

/* Whether there is any pattern besides the built-in ones. The first call may list every folder. */
bool ignore_files_has_patterns(struct ignore_files *files);

/* Appends copies of the paths that decide the patterns of `folder` itself, which it reads. */
void ignore_files_add_inputs(struct ignore_files *files, struct str folder, struct arena *arena,
			     struct str_list *inputs);

#endif
