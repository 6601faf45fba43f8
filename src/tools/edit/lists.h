/* Editing the fields that are lists of paths or words. See tools/edit/editor.h. */
#ifndef KUSTC_TOOLS_EDIT_LISTS_H
#define KUSTC_TOOLS_EDIT_LISTS_H

#include "tools/edit/editor.h"

/* Appends what each pattern matches. One that matches nothing must be a git URL that resolves. */
bool expand_entries(struct editor *editor, const struct str_list *patterns, struct str_list *paths);

/* Appends what each pattern matches. One that matches nothing only gets a warning. */
bool expand_files(struct editor *editor, const struct str_list *patterns, struct str_list *paths);

/* Appends the paths that `list` lacks, and warns of the others. */
void edit_add_paths(struct editor *editor, struct located_list *list, const struct str_list *paths);

/* As edit_add_paths, but skips the kustomization file itself. For resources and components. */
void edit_add_entries(struct editor *editor, struct located_list *list,
		      const struct str_list *paths);

/* Appends to `resources`. Each path must exist and be new. */
bool edit_add_bases(struct editor *editor, const struct str_list *paths);

/* Removes the items that a pattern matches. */
bool edit_remove_paths(struct editor *editor, struct located_list *list,
		       const struct str_list *patterns);

enum list_action { LIST_ADD, LIST_SET, LIST_REMOVE };

/* `argument` holds options of `buildMetadata`, with commas between them. */
bool edit_build_metadata(struct editor *editor, enum list_action action, struct str argument);

/* Appends every text, whether or not `list` has it. */
void list_append(struct arena *arena, struct located_list *list, const struct str_list *texts);

#endif
