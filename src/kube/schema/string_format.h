/* The values of `format` that an API server enforces on the strings of a custom resource. */
#ifndef KUSTC_KUBE_SCHEMA_STRING_FORMAT_H
#define KUSTC_KUBE_SCHEMA_STRING_FORMAT_H

#include "base/core/str.h"

struct string_format {
	const char *name;
	bool (*accepts)(struct str text);
	const char *description; /* completes "must be" */
};

/* Returns NULL for a format that a server ignores. Dashes in `name` do not count. */
const struct string_format *string_format_find(struct str name);

#endif
