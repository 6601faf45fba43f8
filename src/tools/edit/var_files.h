/* The files in which `edit fix --vars` looks for uses of a var. */
#ifndef KUSTC_TOOLS_EDIT_VAR_FILES_H
#define KUSTC_TOOLS_EDIT_VAR_FILES_H

#include "tools/edit/editor.h"

struct var_file {
	struct str path; /* as first named */
	struct str text; /* with the placeholders of the vars converted so far */
	bool changed;
	const struct patch_settings *patch; /* the last patch that names the file, or NULL */
};

struct var_files {
	ARRAY_OF(struct var_file *) mentions; /* in order; a file named twice is here twice */
	ARRAY_OF(struct var_file *) distinct;
};

/* Reads the resource and patch files of the kustomization and its bases; skips unreadable ones. */
bool var_files_find(struct editor *editor, struct var_files *files);

#endif
