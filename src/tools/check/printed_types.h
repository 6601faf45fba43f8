/* Making a built resource look to the rules as its printed form would look to a server. */
#ifndef KUSTC_TOOLS_CHECK_PRINTED_TYPES_H
#define KUSTC_TOOLS_CHECK_PRINTED_TYPES_H

#include "base/diag/diag.h"
#include "yaml/tree/node.h"

/*
 * Gives each scalar the type and text that it has in the output. It reports the errors and warnings
 * that printing would, and allocates in the arena of `diag`.
 */
bool retype_as_printed(struct diag *diag, struct node *root);

#endif
