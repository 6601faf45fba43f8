/* The `metadata` of a resource's tree, handled as kyaml handles it. */
#ifndef KUSTC_KUBE_RESOURCE_METADATA_H
#define KUSTC_KUBE_RESOURCE_METADATA_H

#include "yaml/edit/edit.h"

#define LABELS STR("labels")
#define ANNOTATIONS STR("annotations")

struct node *metadata_get(const struct node *root, struct str name);

static inline struct node *annotation_get(const struct node *root, struct str key)
{
	return node_get(metadata_get(root, ANNOTATIONS), key);
}

/* Returns the metadata map, which is added if absent. NULL, with an error, if it is no map. */
struct node *metadata_ensure(struct step *step, struct node *root);

/*
 * Returns the annotations map. A new one is added if there is none, or in place of a scalar or [].
 * Any other list gives NULL, with an error.
 */
struct node *metadata_ensure_annotations(struct step *step, struct node *root);

/* Sets `metadata.FIELD` to a scalar with no tag, in the style of the old value. */
bool metadata_set_text(struct step *step, struct node *root, struct str field,
		       struct located value);

/* Sets `metadata.namespace` as metadata_set_text does, except that "" removes it. */
bool metadata_set_namespace(struct step *step, struct node *root, struct located namespace);

/*
 * Makes LABELS or ANNOTATIONS a new map of strings, as reading and setting them does upstream:
 * each value is its source text in a node of its own, and the last duplicate wins. An empty map
 * is removed. Upstream: setMapInMetadata in kyaml/yaml/rnode.go.
 */
bool metadata_rebuild(struct step *step, struct node *root, struct str field);

/* Rebuilds LABELS or ANNOTATIONS, then sets one entry. */
bool metadata_put(struct step *step, struct node *root, struct str field, struct str key,
		  struct located value);

/* Rebuilds LABELS or ANNOTATIONS, then adds the entries of `other_root` that they lack. */
bool metadata_inherit(struct step *step, struct node *root, struct str field,
		      const struct node *other_root);

#endif
