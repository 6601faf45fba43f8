/* Whether one value is what a schema asks for. Nodes must have their printed types. */
#ifndef KUSTC_TOOLS_VALIDATE_FORMATS_H
#define KUSTC_TOOLS_VALIDATE_FORMATS_H

#include "kube/schema/describe.h"

/* Each returns what the value should have been, such as "an integer", or NULL if it is valid. */
const char *value_unmet_type(const struct node *value, const struct schema_facts *facts);
const char *value_unmet_format(struct arena *arena, const struct node *value,
			       const struct schema_facts *facts);

/* Whether a tool that runs after the build is meant to fill it in, as with `${REPLICAS}`. */
bool value_is_placeholder(const struct node *value);

#endif
