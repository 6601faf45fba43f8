/*
 * Dotted paths, as replacements and vars write them: `spec.containers.[name=app].ports.0`.
 * Upstream: kyaml/utils/pathsplitter.go, PathGetter in kyaml/yaml/fns.go, kyaml/yaml/match.go.
 */
#ifndef KUSTC_KUBE_RESOURCE_FIELD_PATH_H
#define KUSTC_KUBE_RESOURCE_FIELD_PATH_H

#include "yaml/edit/edit.h"

/* Works like str_cut, but a separator after a backslash is part of the name. */
bool field_path_cut(struct arena *arena, struct str path, char separator, struct str *first,
		    struct str *rest);

/* Splits `path` at its dots, except for those in brackets: `[a.b/c]`, `[name=a.b]`. */
struct str_list field_path_split(struct arena *arena, struct str path);

/* Whether `part` is an index, `-`, `*` or `[key=value]`. */
bool path_part_needs_list(struct str part);

/* A path to look up. Errors in it are reported at the position of the step. */
struct path_request {
	struct str_list parts;
	bool creates; /* whether the lookup adds the nodes that are missing */
	enum node_kind create_kind; /* of the last part */
};

/* Finds one node, or NULL if it is absent. `[key=value]` is exact, and `-` is the last item. */
bool field_path_get(struct step *step, struct node *root, const struct path_request *request,
		    struct node **found);

/* Appends every match. `[key=value]` holds an unanchored pattern, and `*` is each item. */
bool field_path_match(struct step *step, struct node *root, const struct path_request *request,
		      struct node_list *found);

#endif
