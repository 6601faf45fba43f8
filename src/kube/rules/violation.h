/* What the rules of kube/validation find, and what they need to be told. */
#ifndef KUSTC_KUBE_RULES_VIOLATION_H
#define KUSTC_KUBE_RULES_VIOLATION_H

#include "yaml/tree/node.h"

struct violation {
	struct pos pos;
	struct str message, hint;
	struct str path; /* of the field, as route_format writes it; "" for the whole resource */
	bool is_missing_field; /* a field that is always required is absent or null */
};

struct violation_list {
	ARRAY_MEMBERS(struct violation);
};

struct validation_options {
	int release; /* the x of Kubernetes 1.x */
	bool (*is_placeholder)(const struct node *value); /* such a value is never judged */
};

#endif
