/* What a change adds that can keep a finding from being reported. */
#ifndef KUSTC_TOOLS_SETTINGS_ADDED_EXCEPTIONS_H
#define KUSTC_TOOLS_SETTINGS_ADDED_EXCEPTIONS_H

#include "base/diag/source.h"
#include "io/fs/fs.h"

/*
 * Compares the repository at the real `top` in two fs. `changed` has the real paths of the files
 * that differ, as git_revision_list_changes gives them. Returns the changes to the settings and
 * then the new comments, in `arena`. Each text is a phrase such as "ignores `wrong-type`", which
 * holds raw input but no variable's value. A position is in `later`, or nowhere if the settings
 * file is gone. Print only its file and line, since the line may hold a secret.
 */
struct located_list exceptions_added(struct arena *arena, struct fs *earlier, struct fs *later,
				     struct str top, const struct str_list *changed);

#endif
