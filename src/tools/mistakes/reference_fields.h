/* The fields and annotations that name other objects, in Kubernetes and in well-known operators. */
#ifndef KUSTC_TOOLS_MISTAKES_REFERENCE_FIELDS_H
#define KUSTC_TOOLS_MISTAKES_REFERENCE_FIELDS_H

#include "base/core/str.h"

enum field_flag {
	FIELD_SUFFIX = 1 << 0, /* longer names count too: `tlsSecretRef` for `secretRef` */
	FIELD_SCALAR = 1 << 1, /* the value may be the name itself */
	FIELD_MAP = 1 << 2, /* the value may be a map with `name`, and perhaps `kind` */
	FIELD_CERTAIN = 1 << 3, /* it is a reference in any custom resource that has it */
	FIELD_QUIET = 1 << 4, /* what it names usually comes with the cluster */
	FIELD_OWN_KIND = 1 << 5, /* it names an object of the referrer's kind */
	FIELD_OPAQUE = 1 << 6, /* no reference: it holds the user's own keys, or a schema */
	FIELD_FOREIGN = 1 << 7, /* no reference: it holds settings for some other program */
};

/* The value may also be a list of what the flags allow. */
struct reference_field {
	struct str name;
	const char *kind; /* NULL if the value has to give it */
	unsigned flags;
	const char *referrers[2]; /* the only kinds in which it counts; none for all */
};

struct field_index;

const struct field_index *field_index_new(struct arena *arena);

/* A field that is not known is a reference if its value has both a `kind` and a `name`. */
const struct reference_field *reference_field_named(const struct field_index *index,
						    struct str name, struct str referrer_kind);

/* Returns NULL for an annotation that names nothing. */
const struct reference_field *reference_annotation_named(struct str name);

/* The kind behind an entry of `resources` in a Role, or "" if it is not among the usual ones. */
struct str kind_of_plural(struct str plural);

#endif
