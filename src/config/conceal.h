/* Keeps the input of a secret generator out of messages, which would otherwise quote its line. */
#ifndef KUSTC_CONFIG_CONCEAL_H
#define KUSTC_CONFIG_CONCEAL_H

#include "util/diag.h"
#include "yaml/node.h"

/* Moves the positions of `node` and everything under it to a secret copy of their source. */
void conceal_tree(struct arena *arena, struct node *node);

/* The same for the positions in every diagnostic. */
void conceal_diagnostics(struct diag *diag);

#endif
