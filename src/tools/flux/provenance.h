/* Carrying positions, writers and secret marks over to a tree that was substituted and reread. */
#ifndef KUSTC_TOOLS_FLUX_PROVENANCE_H
#define KUSTC_TOOLS_FLUX_PROVENANCE_H

#include "tools/flux/envsubst.h"
#include "yaml/edit/edit.h"

struct provenance {
	struct step *step;
	const struct variable_scope *scope;
	bool is_in_secret; /* so no value may point at a variable, whose line could be quoted */
	bool uses_secret; /* somewhere in the resource */
};

/* `node` is what substitution made of `old`. Afterwards none of its nodes points into that text. */
void provenance_restore(const struct provenance *provenance, struct node *node,
			const struct node *old);

bool uses_secret(const struct expansion *expansion);
bool uses_unknown(const struct expansion *expansion);

#endif
