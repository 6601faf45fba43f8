/* Recognises common mistakes in files: pasted text, merge conflicts and unrendered templates. */
#ifndef KUSTC_YAML_READ_SYNTAX_HINTS_H
#define KUSTC_YAML_READ_SYNTAX_HINTS_H

#include "yaml/read/syntax_error.h"

/* Reports an error if there is such a mistake near `problem`, and says whether there is. */
bool report_likely_cause(struct diag *diag, const struct syntax_problem *problem);

/* Some mistakes parse, and a later error would not name the cause. The rest warn of those. */

/* Checks a plain scalar for a no-break space or byte order mark where syntax was meant. */
void warn_of_invisible_character(struct diag *diag, struct str text, struct pos pos);

/* Checks whether a key at `pos` that is a map is the inner braces of `{{ name }}`. */
void warn_of_template(struct diag *diag, struct pos pos);

/* Checks the text before the `=` on a line of an env file, where any text passes for a key. */
void warn_of_env_key(struct diag *diag, struct str key, struct pos pos);

/* Checks the double-quoted scalar in bytes [start, end) for JSON's escape of a slash. */
void warn_of_escaped_slash(struct diag *diag, const struct source *source, size_t start,
			   size_t end);

#endif
