/* Tags that are written out, as in `!!str 1`. Private to the readers. */
#ifndef KUSTC_YAML_TAGS_H
#define KUSTC_YAML_TAGS_H

#include "yaml/tree.h"

/*
 * Retypes a scalar by `tag`, as libyaml spells it. In settings a text that does not fit is
 * refused at once; in a resource that waits until it is printed.
 */
bool tag_apply(struct arena *arena, struct diag *diag, enum dialect dialect, struct node *scalar,
	       const char *tag);

#endif
