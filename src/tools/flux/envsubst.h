/*
 * Flux's `${...}` syntax, applied to a text. It looks like the shell's and differs in many details,
 * which docs/flux.md lists. Upstream: envsubst in fluxcd/pkg.
 */
#ifndef KUSTC_TOOLS_FLUX_ENVSUBST_H
#define KUSTC_TOOLS_FLUX_ENVSUBST_H

#include "base/core/buf.h"
#include "base/core/map.h"
#include "tools/flux/variables.h"

struct variable_scope {
	struct map by_name; /* to `const struct flux_variable` */
	bool is_incomplete; /* a name that it lacks is unknown, rather than unset */
	bool is_strict; /* a plain `${NAME}` that is unset is an error */
	struct map withheld; /* a set of names that count as unknown, whatever their values */
};

/* One `${...}` expression. */
struct variable_use {
	struct str name;
	size_t start, end; /* in the text; `end` is 0 if the expression failed */
	const struct flux_variable *variable; /* NULL if the scope lacks it */
	bool is_plain; /* it has no operator */
	bool is_unknown; /* it stayed as written */
};

/* Set `arena`, which owns the results, and `scope`. Zero the rest. */
struct expansion {
	struct arena *arena;
	const struct variable_scope *scope;
	ARRAY_OF(struct variable_use) uses; /* outer first; none from a default that is not taken */

	/* After a failure. The message quotes nothing of the text but the name of a variable. */
	struct str problem;
	size_t problem_offset;
};

/* Appends `text` with its expressions replaced. After a failure `out` holds a part of it. */
bool envsubst(struct expansion *expansion, struct str text, struct buf *out);

#endif
