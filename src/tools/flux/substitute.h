/* Substituting Flux's variables in one resource, which keeps its positions. */
#ifndef KUSTC_TOOLS_FLUX_SUBSTITUTE_H
#define KUSTC_TOOLS_FLUX_SUBSTITUTE_H

#include "kube/resource/resource.h"
#include "tools/flux/envsubst.h"

/*
 * Gives the resource a new tree, or leaves it as it is after an error. A value that is one variable
 * and nothing else gets the position of that variable. What holds a secret variable is marked.
 */
bool substitute_in_resource(struct step *step, const struct variable_scope *scope,
			    struct resource *resource);

static inline bool node_has_dollar(const struct node *node)
{
	return str_has_char(node_text(node), '$');
}

/* Expands the text of one scalar, to learn which variables it uses. The text may be cut short. */
struct expansion expand_scalar(struct arena *arena, const struct variable_scope *scope,
			       const struct node *scalar, struct str *text);

/* The position of an offset in the text of a scalar. */
struct pos pos_within(struct arena *arena, const struct node *scalar, size_t offset);

#endif
