/* The other names that kubectl takes for a kind, such as `deploy` and `deployments`. */
#ifndef KUSTC_TOOLS_EXPLAIN_SHORT_NAMES_H
#define KUSTC_TOOLS_EXPLAIN_SHORT_NAMES_H

#include "yaml/tree/node.h"

/* Whether `word` is the plural of the kind, or its built-in short name. Case is ignored. */
bool is_other_name_of_kind(struct str word, struct str kind);

/* The kind that a CRD defines if `word` is one of the names that it gives it, or else "". */
struct str kind_named_by_crd(struct str word, const struct node *crd);

#endif
