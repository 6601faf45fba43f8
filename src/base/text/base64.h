/* Standard base64 with padding (RFC 4648). Results live in `arena` and are followed by a NUL. */
#ifndef KUSTC_BASE_TEXT_BASE64_H
#define KUSTC_BASE_TEXT_BASE64_H

#include "base/core/str.h"

/* The result is one line, however long. */
struct str base64_encode(struct arena *arena, struct str bytes);

/* As go-yaml writes it: from 70 characters on, in lines of 70 that each end in a line feed. */
struct str base64_encode_lines(struct arena *arena, struct str bytes);

/* Accepts what Go's base64.StdEncoding does: CR and LF are skipped, and padding is required. */
bool base64_decode(struct arena *arena, struct str text, struct str *bytes);

#endif
