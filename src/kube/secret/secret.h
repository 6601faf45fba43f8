/*
 * The one place that says what is secret. classify.h does so for a tree, text.h for a text, and
 * values.h finds known values again. mask.h and messages.h apply all three to what is printed.
 *
 * This file marks secret nodes, so that they stay secret where they are copied. The mark is kept in
 * a node's `source`, because that survives when a step remakes the node.
 */
#ifndef KUSTC_KUBE_SECRET_SECRET_H
#define KUSTC_KUBE_SECRET_SECRET_H

#include "kube/resource/set.h"
#include "kube/secret/values.h"
#include "yaml/read/read.h"

/* Marks `node` and all that is inside it. */
void secret_mark(struct arena *arena, struct node *node);

/*
 * Marks what is secret in `root`, and each alias of that. With `is_secret`, `root` counts as a
 * Secret whatever its kind.
 */
void secret_mark_tree(struct arena *arena, struct node *root, bool is_secret);

/* Does so for a resource, which is a Secret if it has ever been one. */
void secret_mark_resource(struct arena *arena, const struct resource *resource);

/* CRDs are most of the text of many builds, and hold only schemas, so searches skip them. */
static inline bool secret_may_be_in(const struct resource *resource)
{
	return !str_is(resource->id.gvk.kind, "CustomResourceDefinition");
}

/* Marks each resource of a finished build, and also each text that holds a Secret's credential. */
void secret_mark_resources(struct arena *arena, const struct resource_set *resources);

/* Marks each scalar that holds one of `values`, unless its text is a key of `except`. */
void secret_mark_values(const struct secret_values *values, const struct map *except,
			const struct resource_set *resources);

/* Call this on a file of resources: an alias in a List may carry a value out of a Secret. */
void secret_mark_aliases(struct arena *arena, const struct yaml_documents *documents);

/* Call this before `field`, found at the path `parts` of `holder`, is copied somewhere else. */
void secret_mark_source(struct arena *arena, const struct resource *holder,
			const struct str_list *parts, struct node *field);

/* Whether this very node is marked. */
static inline bool secret_has_mark(const struct node *node)
{
	return node && node->source && node->source->marks_secret;
}

/* Whether a setting was decoded from a marked node. */
static inline bool secret_marks_setting(struct located setting)
{
	return setting.pos.source && setting.pos.source->marks_secret;
}

/* The text of a setting for a message, or `***` if it is marked. */
static inline struct str secret_quote(struct located setting)
{
	return secret_marks_setting(setting) ? STR("***") : setting.text;
}

/* Whether `node` or anything inside it is marked. */
bool secret_is_marked(const struct node *node);

/*
 * Whether a message may quote `node` or any part of it. The node may be a value, a key or a whole
 * collection. NULL gives true. During a build this knows the copies of a Secret's values; it knows
 * the values in the Secret itself only once the resource is marked, as it is for `check`.
 */
bool secret_may_quote(const struct node *node);

#endif
