/* The paths in a repository's settings, none of which may lead outside its real folder `top`. */
#ifndef KUSTC_TOOLS_SETTINGS_SETTINGS_PATHS_H
#define KUSTC_TOOLS_SETTINGS_SETTINGS_PATHS_H

#include "kustomize/load/loader.h"

/* Cleans a path or glob. Fails if its text alone leads outside: by a URL, a first slash or "..". */
bool settings_path_clean(struct diag *diag, struct located *path);

/* An absolute path as messages name it, which is from the working directory. */
struct str settings_path_show(struct arena *arena, const struct fs *fs, struct str path);

/* Reads a file. NULL after an error. */
const struct source *settings_path_read(struct load_context *context, struct fs *fs, struct str top,
					struct str path);

/* The real path of a folder, or "" after an error. */
struct str settings_path_find_folder(struct diag *diag, struct fs *fs, struct str top,
				     struct located path);

/*
 * Returns `path` as an argument for --openapi or --schema, or "" after an error. It must exist, and
 * all that they could read through it must be inside. The context's log gets that in `probed`.
 */
struct str settings_path_find_schemas(struct load_context *context, struct fs *fs, struct str top,
				      struct located path);

#endif
