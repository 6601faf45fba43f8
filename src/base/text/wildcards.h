/*
 * The regular expressions that nearly all kustomizations keep to, matched without an engine:
 * literal text, `.`, `.*` and `.+`, with `^` and `$` at the ends and `|` between alternatives.
 */
#ifndef KUSTC_BASE_TEXT_WILDCARDS_H
#define KUSTC_BASE_TEXT_WILDCARDS_H

#include "base/core/str.h"

struct wildcards {
	ARRAY_MEMBERS(struct wildcard_choice);
};

/*
 * False if `pattern`, which is valid UTF-8, needs more than the above. With `whole` each
 * alternative is anchored at both ends. The result borrows from `pattern`.
 */
bool wildcards_parse(struct arena *arena, struct str pattern, bool whole, struct wildcards *parsed);

bool wildcards_match(const struct wildcards *wildcards, struct str text);

/* Whether every character of `pattern` stands for itself. */
bool wildcards_is_literal(struct str pattern);

#endif
