/* Opening the git revision that `diff` and `review` compare the work tree with. */
#ifndef KUSTC_CLI_COMPARISON_SETUP_H
#define KUSTC_CLI_COMPARISON_SETUP_H

#include "cli/root_flags.h"
#include "tools/diff/comparison.h"

/*
 * Close the comparison even if this fails, and before the selection, which it borrows. If `changed`
 * is given, the revision is opened as by git_revision_open_by_index.
 */
bool comparison_open(struct comparison *comparison, const struct root_selection *selection,
		     const struct build_flags *flags, struct str ref, struct str_list *changed,
		     struct diag *diag);
void comparison_close(struct comparison *comparison);

#endif
