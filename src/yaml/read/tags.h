/* Tags that are written out, as in `!!str 1`. */
#ifndef KUSTC_YAML_READ_TAGS_H
#define KUSTC_YAML_READ_TAGS_H

#include "base/diag/diag.h"
#include "yaml/tree/node.h"
#include "yaml/tree/number.h"

/* What `!!` stands for. */
#define CORE_TAG_PREFIX "tag:yaml.org,2002:"

/* These map "int" to TAG_INT and TAG_INT to "!!int". TAG_OTHER is spelled "!!str". */
enum node_tag tag_of_core_name(struct str name);
struct str tag_core_spelling(enum node_tag tag);

/*
 * Retypes a scalar by a tag in libyaml's `spelling`. In settings, a text that does not fit its tag
 * is refused at once. In a resource, it is refused only when it is printed.
 */
bool tag_apply(struct arena *arena, struct diag *diag, enum yaml_dialect dialect,
	       struct node *scalar, const char *spelling);

#endif
