/* For the loader and its like: looking up one local path, and reporting why it cannot be used. */
#ifndef KUSTC_KUSTOMIZE_LOAD_LOOKUP_H
#define KUSTC_KUSTOMIZE_LOAD_LOOKUP_H

#include "io/fs/fs.h"
#include "kustomize/load/loader.h"

struct lookup {
	struct load_context *context;
	const struct loader *loader;
	struct located path; /* as written */
	struct fs_found found;
};

enum lookup_mode {
	LOOKUP_KIND, /* only learn whether it is a file, a folder or missing */
	LOOKUP_TEXT, /* also read a file, if the load restriction allows it */
};

/* Records in the context's log the paths that the result depends on. */
struct lookup lookup_path(struct load_context *context, const struct loader *loader,
			  struct located path, enum lookup_mode mode);

/* The file that was read. If there is none, reports why, with the likely fix, and gives NULL. */
const struct source *lookup_source(const struct lookup *lookup);

/*
 * Whether the path leads to a submodule that is not checked out. Like a remote, that takes the
 * network, so it is logged as such a need. The second also reports it as an error.
 */
bool lookup_needs_submodule(const struct lookup *lookup);
bool lookup_report_submodule(const struct lookup *lookup);

/* A copy of the loader, moved to the folder that was found. NULL after an error. */
struct loader *lookup_folder(const struct lookup *lookup);

#endif
