/* The comments `# kustc: ignore RULE, RULE reason` in a YAML text, and what each applies to. */
#ifndef KUSTC_TOOLS_SETTINGS_IGNORE_COMMENTS_H
#define KUSTC_TOOLS_SETTINGS_IGNORE_COMMENTS_H

#include "base/diag/source.h"

struct ignore_comment {
	struct pos pos; /* of the `#` */
	struct located_list rules; /* as written; may be empty, or name no rule */
	bool is_above; /* it is alone on its line, and so is for the next line that is no comment */

	/*
	 * It applies to the bytes [start, end). That is the line that it is for, with its line
	 * break, all of a string that starts there, and the first byte of a map or list that the
	 * line opens. At the end of the text, `end` is one past its length.
	 */
	size_t start, end;
	struct str line; /* the line that it is for, without blanks or a comment around it */
};

struct ignore_comments {
	ARRAY_MEMBERS(struct ignore_comment);
};

/*
 * Returns them in order. `file` is UTF-8, and need not be valid YAML. A `#` within a string is
 * data, unless the string is a `|` block under a key that takes YAML, such as `patch`. The result
 * lives in `arena` and borrows from `file`.
 */
struct ignore_comments ignore_comments_find(struct arena *arena, const struct source *file);

#endif
