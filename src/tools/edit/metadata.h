/* Editing labels and annotations, given as "KEY:VALUE" or "KEY". See tools/edit/editor.h. */
#ifndef KUSTC_TOOLS_EDIT_METADATA_H
#define KUSTC_TOOLS_EDIT_METADATA_H

#include "tools/edit/editor.h"

/* Without `overwrite`, a key that `pairs` has is an error. */
bool edit_add_pairs(struct editor *editor, struct pairs *pairs,
		    const struct located_list *arguments, bool overwrite);

/* Sets `commonAnnotations`. Unlike the other edits, it refuses keys that are not valid. */
bool edit_set_annotations(struct editor *editor, const struct located_list *arguments);

/* The pairs of the first entry of `labels` that leaves selectors alone, added if need be. */
struct pairs *edit_selectorless_labels(struct editor *editor, bool include_templates);

bool edit_remove_pairs(struct editor *editor, struct pairs *pairs, const struct str_list *keys,
		       bool may_be_missing);

#endif
