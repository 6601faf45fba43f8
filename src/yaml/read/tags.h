/* Tags that are written out, as in `!!str 1`. */
#ifndef KUSTC_YAML_READ_TAGS_H
#define KUSTC_YAML_READ_TAGS_H

#include "base/diag/diag.h"
#include "yaml/tree/node.h"
#include "yaml/tree/number.h"

/* What `!!` stands for. */
#define CORE_TAG_PREFIX "tag:yaml.org,2002:"

/* From "int" to TAG_INT, and from that to "!!int". TAG_OTHER decodes as a string, so is "!!str". */
enum node_tag tag_of_core_name(struct str name);
struct str tag_core_spelling(enum node_tag tag);

/*
 * Retypes a scalar by `tag`, as libyaml spells it. In settings a text that does not fit is
 * refused at once; in a resource that waits until it is printed.
 */
bool tag_apply(struct arena *arena, struct diag *diag, enum yaml_dialect dialect,
	       struct node *scalar, const char *tag);

#endif
