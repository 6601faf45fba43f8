/* What the operators of `${...}` do to a value. Private to envsubst.c. */
#ifndef KUSTC_TOOLS_FLUX_ENVSUBST_OPERATORS_H
#define KUSTC_TOOLS_FLUX_ENVSUBST_OPERATORS_H

#include "base/core/str.h"

/* Each takes the operator as it is written. A result borrows from `value` or lives in `arena`. */

/* `^`, `^^`, `,` or `,,`. A mixed pair changes nothing. */
struct str operator_change_case(struct arena *arena, struct str op, struct str value);

/* `#`, `##`, `%` or `%%`. */
struct str operator_trim(struct arena *arena, struct str op, struct str value, struct str pattern);

/* `:`, for which `length` may be NULL. Fails if that is negative. */
bool operator_slice(struct str *value, struct str offset, const struct str *length);

/*
 * `/`, `//`, `/#` or `/%`. `replacement` is NULL if none is written. The result is cut off once it
 * is longer than `limit`.
 */
struct str operator_replace(struct arena *arena, struct str op, struct str value, struct str old,
			    const struct str *replacement, size_t limit);

#endif
