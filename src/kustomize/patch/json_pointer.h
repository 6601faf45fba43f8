/* RFC 6901 paths, followed as evanphx/json-patch follows them. */
#ifndef KUSTC_KUSTOMIZE_PATCH_JSON_POINTER_H
#define KUSTC_KUSTOMIZE_PATCH_JSON_POINTER_H

#include "yaml/edit/step.h"
#include "yaml/tree/node.h"

/* A place in a map or list, which need not be occupied. */
struct json_pointer {
	struct located path; /* errors point here */
	struct node *parent;
	struct str parent_path;
	struct str name; /* the last segment, unescaped */
	unsigned depth; /* of `parent`; the root has 1 */
};

/* Finds the parent of what `path` names. This and the rest give an error with false. */
bool json_pointer_resolve(struct step *step, struct node *root, struct located path,
			  struct json_pointer *pointer);

/* A field that is absent gives NULL, but an index must be in range. */
bool json_pointer_get(struct step *step, const struct json_pointer *pointer, struct node **value);

/* In a list, the first inserts and the second overwrites. In a map either does both. */
bool json_pointer_add(struct step *step, const struct json_pointer *pointer, struct node *value);
bool json_pointer_replace(struct step *step, const struct json_pointer *pointer,
			  struct node *value);

bool json_pointer_remove(struct step *step, const struct json_pointer *pointer,
			 struct node **removed);

#endif
