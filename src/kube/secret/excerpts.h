/* Whether the line that a message would quote may hold a secret. Private to this folder. */
#ifndef KUSTC_KUBE_SECRET_EXCERPTS_H
#define KUSTC_KUBE_SECRET_EXCERPTS_H

#include "base/diag/line_index.h"
#include "kube/secret/values.h"

/* Caches the searches. Set `arena`, which owns the concealed sources, and zero the rest. */
struct excerpts {
	struct arena *arena;
	struct line_index line_index; /* its arena also holds the two maps */
	struct map sections; /* by the address of a text, which the copies of a source share */
	struct map concealed; /* by the address of a source */
};

/* All three accept NO_POS. */
bool excerpt_may_be_secret(struct excerpts *excerpts, struct pos pos);
bool excerpt_holds_value(struct excerpts *excerpts, const struct secret_values *values,
			 struct pos pos);

/* Moves `pos` into a copy of its source that no message quotes. */
void excerpt_conceal(struct excerpts *excerpts, struct pos *pos);

void excerpts_release(struct excerpts *excerpts);

#endif
