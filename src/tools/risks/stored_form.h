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

/*
 * What a server gives a field that `map` lacks, or NULL if it stays absent. `parent` is the name
 * of `map`, or the kind at the root. It is in server_defaults.c, with the next function.
 */
const struct node *server_default(struct arena *arena, struct str parent, const struct node *map,
				  struct str name);

/* Whether a field that is written as `{}` or "" is then not the same as an absent one. */
bool server_keeps_empty(struct str parent, struct str name);

#endif
