/*
 * Editing `configMapGenerator` and `secretGenerator`. An entry is found by name and namespace; no
 * namespace means "default". A changed entry gets the kustomization's `generatorOptions`, and must
 * still generate without an error. See tools/edit/editor.h.
 */
#ifndef KUSTC_TOOLS_EDIT_GENERATORS_H
#define KUSTC_TOOLS_EDIT_GENERATORS_H

#include "tools/edit/editor.h"

enum generator_kind { GENERATOR_CONFIG_MAP, GENERATOR_SECRET };

/* An empty member leaves that part of the entry as it is. */
struct generator_change {
	struct str namespace;
	struct str_list literals; /* KEY=VALUE */

	/* Only for adding. */
	struct str_list files; /* [KEY=]PATTERN */
	struct str env_file, behavior, type;
	bool disable_name_suffix_hash;

	/* Only for setting. */
	struct str new_namespace;
};

/* Adds to the entry, which is created if need be. */
bool edit_add_generator(struct editor *editor, enum generator_kind kind, struct str name,
			const struct generator_change *change);

/* Changes the values of existing literals, or the namespace. */
bool edit_set_generator(struct editor *editor, enum generator_kind kind, struct str name,
			const struct generator_change *change);

/* Fails only if none of the names is there. */
bool edit_remove_generators(struct editor *editor, enum generator_kind kind,
			    const struct str_list *names, struct str namespace);

#endif
