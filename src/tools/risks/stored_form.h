/* Whether two values of a built-in kind differ once a server has read them and set its defaults. */
#ifndef KUSTC_TOOLS_RISKS_STORED_FORM_H
#define KUSTC_TOOLS_RISKS_STORED_FORM_H

#include "kube/resource/field_name.h"

/* One place in both versions of an object. */
struct twin {
	const struct twin *outer; /* NULL at the root */
	struct str name; /* of the field; an item has that of its list */
	const struct node *before, *after; /* NULL where it is absent */
	size_t index; /* of an item */
};

/* Follows a path with dots. The result lives in `arena`, and has defaults for absent fields. */
const struct twin *twin_at(struct arena *arena, const struct twin *root, const char *path);

struct comparison {
	struct arena *arena;
	const char *const *ignored; /* "parent.field" for each one to pass over; ends in NULL */
	bool reads_placeholders_as_text; /* otherwise only a certain difference counts */
};

/* Returns the first place within `twin` that differs, or NULL. */
const struct twin *first_difference(const struct comparison *comparison, const struct twin *twin);

/* The rest is in server_defaults.c. `parent` is the name of the field's map, or else the kind. */

/* What a server gives a field that `map` lacks, or NULL if it stays absent. */
const struct node *server_default(struct arena *arena, struct str parent, const struct node *map,
				  struct str name);

/* That holds for NULL and null, for most empty values, and for some zeros. */
bool server_reads_as_absent(struct str parent, struct str name, const struct node *value);

/* Whether a field that is dropped comes back, from a synonym that the server had filled in. */
bool server_restores(const struct node *earlier_map, struct str name);

#endif
