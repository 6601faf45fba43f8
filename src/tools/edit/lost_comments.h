/* Warnings for the comments that an edit removes. Some steer tools, as Flux's markers do. */
#ifndef KUSTC_TOOLS_EDIT_LOST_COMMENTS_H
#define KUSTC_TOOLS_EDIT_LOST_COMMENTS_H

#include "base/diag/diag.h"

#define LOST_COMMENT_RULE "lost-comment"

/* `source` is the old file in UTF-8, and the comment's `#` is at `offset`. */
void warn_of_lost_comment(struct diag *diag, const struct source *source, size_t offset);

/* Warns of each comment of `old` that is not in `printed`, which file_text_print made from it. */
void warn_of_comments_not_printed(struct diag *diag, const struct source *old, struct str printed);

#endif
