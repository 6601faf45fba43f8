/* The files that a child program reads, and how it is started. Private to this folder. */
#ifndef KUSTC_KUSTOMIZE_PLUGIN_WORKSPACE_H
#define KUSTC_KUSTOMIZE_PLUGIN_WORKSPACE_H

#include "base/os/subprocess.h"
#include "io/fs/fs.h"
#include "kustomize/plugin/plugin.h"

/* A private temporary folder for one run. After a fatal signal, base/os/scratch.h removes it. */
struct workspace {
	struct plugin_call *call;
	struct str folder;
};

bool workspace_open(struct workspace *workspace, struct plugin_call *call);
void workspace_close(const struct workspace *workspace);

/* Writes the file `name` in the workspace, and sets `*path` to it. */
bool workspace_write(const struct workspace *workspace, struct str name, struct str text,
		     struct str *path);

/*
 * Copies the folder `from`, a real path in the loader's fs, to `name`, following links. An fs does
 * not report file modes, so every file is made executable.
 */
bool workspace_copy(const struct workspace *workspace, struct str from, struct str name);

/* Whether a child sees the loader's files. It does not in a revision, or outside a sparse checkout.
 */
bool child_sees_loader_files(const struct plugin_call *call);

/* Unpacks a repository that is read from the cache, so that a child gets a copy of its own. */
bool child_prepare_folder(struct plugin_call *call);

/* Finds what a child will read at the absolute `path`, and logs that the build depends on it. */
struct fs_found child_input_find(struct plugin_call *call, struct str path);

/* Logs every file in and below a real folder as read, and the folders below it as listed. */
void child_input_log_folder(struct plugin_call *call, struct str folder);

/* Prepares a run of `program`. Its errors point at the step, and a signal that ends us stops it. */
struct subprocess child_new(struct plugin_call *call, struct str program);

/* Fails if the setting `name` starts with a dash, since `program` would take it for an option. */
bool child_refuse_option(struct plugin_call *call, const char *program, const char *name,
			 struct located value);

#endif
