/*
 * The file .kustc.yaml at the top of a repository; docs/settings.md specifies it. It comes from
 * whoever opened the pull request, so its paths are used only through settings_paths.h.
 */
#ifndef KUSTC_TOOLS_SETTINGS_REPO_SETTINGS_H
#define KUSTC_TOOLS_SETTINGS_REPO_SETTINGS_H

#include "kustomize/load/loader.h"
#include "yaml/unmarshal/pairs.h"

#define SETTINGS_FILE ".kustc.yaml"

struct ignore_entry {
	struct pos pos;
	struct located_list rules; /* never empty; whether they exist is not checked here */
	struct located_list paths; /* globs; none stands for everywhere */
	struct str reason;
};

/* Paths and globs are clean, relative to `top`, and followed by a NUL. Zeroed, it sets nothing. */
struct repo_settings {
	struct str top; /* a real folder */
	struct pos pos; /* the start of the file; nowhere if there is no file */
	struct load_log log; /* what was read, or looked for, to get it */

	int64_t version;
	struct located_list exclude, openapi, schema;
	struct located openapi_version, load_restrictor;
	struct pairs local_sources, variables;
	ARRAY_OF(struct ignore_entry) ignore;
};

/*
 * The folder whose settings apply to the real `folder`: the top of its git work tree, or without
 * git the nearest folder at or above it that has the file. "" if there is neither.
 */
struct str repo_settings_find_top(struct fs *disk, struct arena *arena, struct str folder);

/* Reads the file in `top`, which need not exist. The result lives in the arena of `diag`. */
bool repo_settings_read(struct repo_settings *settings, struct diag *diag, struct fs *fs,
			struct str top);

/* The part of repo_settings_read that needs no fs. It leaves `top` and `log` as they are. */
bool repo_settings_parse(struct repo_settings *settings, struct diag *diag,
			 const struct source *file);

static inline bool repo_settings_lift_restriction(const struct repo_settings *settings)
{
	return str_is(settings->load_restrictor.text, "LoadRestrictionsNone");
}

#endif
