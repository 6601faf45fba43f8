/* Accidents that befall files: pasted text, half-done merges, templates. For the readers. */
#ifndef KUSTC_YAML_READ_SYNTAX_HINTS_H
#define KUSTC_YAML_READ_SYNTAX_HINTS_H

#include "yaml/read/syntax_error.h"

struct syntax_hint {
	struct pos pos;
	const char *message, *hint;
};

/* Looks for one around the place where a parser gave up. */
bool syntax_hint_for(const struct syntax_problem *problem, struct syntax_hint *found_hint);

/* Some parse, but not as was meant, and the error that follows would not say why. */

/* For the text of a plain scalar with a no-break space or byte order mark in place of syntax. */
void warn_of_invisible_character(struct diag *diag, struct str text, struct pos pos);

/* For a key at `pos` that is a map, as the inner braces of `{{ name }}` are. */
void warn_of_template(struct diag *diag, struct pos pos);

/* For what stands before the `=` on a line of an env file, where any text passes for a key. */
void warn_of_env_key(struct diag *diag, struct str key, struct pos pos);

/* For the double-quoted scalar in bytes [start, end), if it has JSON's escape for a slash. */
void warn_of_escaped_slash(struct diag *diag, const struct source *source, size_t start,
			   size_t end);

#endif
