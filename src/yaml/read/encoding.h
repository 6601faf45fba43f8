/* The encodings and line endings that editors save files with. */
#ifndef KUSTC_YAML_READ_ENCODING_H
#define KUSTC_YAML_READ_ENCODING_H

#include "base/diag/diag.h"

/* Whether `text` starts with a UTF-16 byte order mark. */
bool text_is_utf16(struct str text);

/* Like source_as_utf8, but the result is not checked to be valid UTF-8. */
const struct source *source_decoded(struct arena *arena, struct diag *diag,
				    const struct source *source);

/* Returns `source`, or a copy in which each CRLF is an LF. */
const struct source *source_without_crlf(struct arena *arena, const struct source *source);

/* Reports the byte at `pos`, which is NUL or no part of valid UTF-8. Returns false. */
bool encoding_error(struct diag *diag, struct pos pos);

#endif
