/* RFC 6901 paths, followed as evanphx/json-patch follows them. */
#ifndef KUSTC_KUSTOMIZE_PATCH_JSON_POINTER_H
#define KUSTC_KUSTOMIZE_PATCH_JSON_POINTER_H

#include "yaml/edit/step.h"
#include "yaml/tree/node.h"

/* A location in a map or list. There need not be a value at it. */
struct json_pointer {
	struct located path; /* errors point here */
	struct node *parent;
	struct str parent_path;
	struct str name; /* the last segment, unescaped */
	unsigned depth; /* of `parent`; the root has 1 */
};

/* Finds the parent of what `path` names. Every function here reports an error if it fails. */
bool json_pointer_resolve(struct step *step, struct node *root, struct located path,
			  struct json_pointer *pointer);

/* A field that is absent gives NULL, but an index must be in range. */
bool json_pointer_get(struct step *step, const struct json_pointer *pointer, struct node **value);

/* In a list, `add` inserts and `replace` overwrites. In a map, both set the field. */
bool json_pointer_add(struct step *step, const struct json_pointer *pointer, struct node *value);
bool json_pointer_replace(struct step *step, const struct json_pointer *pointer,
			  struct node *value);

bool json_pointer_remove(struct step *step, const struct json_pointer *pointer,
			 struct node **removed);

#endif
