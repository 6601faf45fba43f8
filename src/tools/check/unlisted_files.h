/* The note `unlisted-file`: manifests that lie beside a kustomization, and that no build reads. */
#ifndef KUSTC_TOOLS_CHECK_UNLISTED_FILES_H
#define KUSTC_TOOLS_CHECK_UNLISTED_FILES_H

#include <pthread.h>

#include "base/core/map.h"
#include "base/os/pool.h"
#include "kustomize/load/loader.h"

#define UNLISTED_FILE_RULE "unlisted-file"

/* Set `fs`, initialise `lock` and zero the rest. Paths are real, unless they are to be shown. */
struct unlisted_files {
	struct fs *fs;
	pthread_mutex_t lock;
	struct arena arena;
	struct map read;
	struct map uses; /* from the folder of a kustomization to its best `enum build_use` */
	struct str_list kustomizations; /* those that a checked root uses */
	ARRAY_OF(struct folder_search) searches;
};

/* What became of a build, from worst to best. */
enum build_use {
	BUILD_UNFINISHED, /* it might have read anything below its folders */
	BUILD_UNCHECKED,
	BUILD_CHECKED, /* only the folders of such a build are searched */
};

/* Records what a build read. Any thread may call this. */
void unlisted_files_record(struct unlisted_files *files, const struct load_log *log,
			   enum build_use use);

struct search_options {
	bool (*is_excluded)(const void *context, struct arena *scratch, struct str folder);
	const void *context;
	bool shows_absolute_paths; /* rather than paths from the working directory */
	struct pool *pool;
};

/*
 * Looks in and below the folder of each kustomization, but not in hidden folders, Helm charts or
 * the folders of other kustomizations. Returns whether it found a manifest that was not read.
 */
bool unlisted_files_search(struct unlisted_files *files, struct search_options options);

/* Adds a note for each manifest found that has still not been read. They point into `files`. */
void unlisted_files_report(const struct unlisted_files *files, struct diag *diag);

void unlisted_files_release(struct unlisted_files *files);

#endif
