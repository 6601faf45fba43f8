/*
 * The kustomization file of the working directory, open for changes. The edit functions change the
 * decoded settings, and nothing is written before editor_save, which by default writes the same
 * bytes as kustomize. They borrow their arguments, and return false after reporting an error.
 */
#ifndef KUSTC_TOOLS_EDIT_EDITOR_H
#define KUSTC_TOOLS_EDIT_EDITOR_H

#include "io/fs/fs.h"
#include "kustomize/config/kustomization.h"
#include "kustomize/load/loader.h"

/* New contents for a file other than the kustomization. */
struct rewrite {
	struct str path, text;
};

/* Set the first four members and zero the rest. */
struct editor {
	struct arena *arena;
	struct diag *diag;
	struct storage storage;
	bool keeps_layout; /* editor_save changes only the lines that it must */
	const struct loader *loader; /* of the working directory */
	struct str file_name;
	struct kustomization *kustomization;
	ARRAY_OF(struct rewrite) rewrites;
	bool untouched; /* nothing changed, so editor_save does not even reformat the file */
};

bool editor_open(struct editor *editor);

/* Starts an empty kustomization.yaml, unless the folder has a kustomization already. */
bool editor_create(struct editor *editor);

/* Writes the kustomization and the files in `rewrites`: all of them, or on failure none. */
bool editor_save(struct editor *editor);

/* Looks up a path from the command line. */
struct fs_found editor_find(const struct editor *editor, struct str path);

/* The path of the first kustomization file in `folder`, or "" if it has none. */
struct str editor_find_kustomization(const struct editor *editor, struct str folder);

/* The contents of a regular file, wherever it is. False, with no error, if it cannot be read. */
bool editor_try_read(const struct editor *editor, struct str path, struct str *text);

/* Warns that a command had no effect on something that it named. */
#define warn_no_effect(editor, ...) warning_at((editor)->diag, "no-effect", NO_POS, __VA_ARGS__)

/* A setting that has no position in a file, such as one from the command line. */
static inline struct located without_pos(struct str text)
{
	return (struct located){text, NO_POS};
}

/* The same for a list. The result lives in the editor's arena. */
const struct located_list *without_positions(const struct editor *editor,
					     const struct str_list *texts);

#endif
