/* Private to the loader: looking up one local path, and saying why it would not do. */
#ifndef KUSTC_LOAD_LOOKUP_H
#define KUSTC_LOAD_LOOKUP_H

#include "load/fs.h"
#include "load/loader.h"

struct lookup {
	struct load_context *context;
	const struct loader *loader;
	struct located path; /* as written */
	struct fs_found found;
};

enum lookup_mode {
	LOOKUP_KIND,
	LOOKUP_TEXT, /* also read a file, if the load restriction allows it */
};

/* Notes in the context's log what the result depends on. */
struct lookup lookup_path(struct load_context *context, const struct loader *loader,
			  struct located path, enum lookup_mode mode);

/* The file that was read, or NULL. */
const struct source *lookup_source(const struct lookup *lookup);

/* Whether the load restriction allows what was found. */
bool lookup_is_allowed(const struct lookup *lookup);

/* Each reports an error, with the likely fix. */
void lookup_report_no_file(const struct lookup *lookup);
void lookup_report_no_folder(const struct lookup *lookup);

/* Offers the nearest existing name for a missing path, if there is one. */
void lookup_suggest(const struct lookup *lookup);

#endif
