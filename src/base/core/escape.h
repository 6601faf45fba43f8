/* Escapes text for places where some bytes have a meaning: a terminal, a URL or a shell. */
#ifndef KUSTC_BASE_CORE_ESCAPE_H
#define KUSTC_BASE_CORE_ESCAPE_H

#include "base/core/buf.h"

/*
 * Appends `text` so that it is safe on a terminal and stays on one line: controls, invisible
 * characters and invalid UTF-8 become escapes such as \n, \x1b and \u202e. Returns the columns
 * that it takes.
 */
size_t buf_add_escaped(struct buf *out, struct str text);

/* Returns the same in `arena`. */
struct str str_escaped(struct arena *arena, struct str text);

/* Appends `text` with %XX for each byte that `is_plain` refuses. */
void buf_add_percent_encoded(struct buf *out, struct str text, bool (*is_plain)(char c));

/* Appends `text` as one word of a POSIX shell, in quotes if it needs them. */
void buf_add_shell_word(struct buf *out, struct str text);

#endif
