/* Declarations that the files of the strategic merge share. Private to this folder. */
#ifndef KUSTC_KUSTOMIZE_PATCH_MERGE_WALK_H
#define KUSTC_KUSTOMIZE_PATCH_MERGE_WALK_H

#include "kustomize/patch/merge.h"

struct merge {
	struct step *step;
	const struct schemas *schemas;
	struct hash_layout *hash_layout; /* may be NULL */
};

/* A field or item in the target and the patch. Its schema is looked up only if a list needs it. */
struct merge_pair {
	struct merge_pair *parent;
	struct str name; /* of the field, or of the list for an item */
	bool is_item;
	struct node *target, *patch; /* either may be NULL, and they may be one node */
	const struct field *target_field, *patch_field; /* for the comments on their keys */

	struct str api_version, kind; /* of the target, before the patch changes them */
	const struct schema *schema;
	bool schema_known;
};

/* Sets `*merged` to the result for this pair. NULL or a null means that it is removed. */
bool merge_nodes(struct merge *merge, struct merge_pair *pair, struct node **merged);

/* Merges a list by the keys of `rule`. The caller has handled the list's own directive. */
bool merge_keyed_list(struct merge *merge, struct merge_pair *pair, struct merge_rule rule,
		      struct node **merged);

/* Does the work of merge_keyed_list when the items do not all have the same keys. */
bool merge_list_missing_keys(struct merge *merge, struct merge_pair *pair, struct merge_rule rule,
			     struct node **merged);

static inline size_t list_length(const struct node *list)
{
	return node_is_list(list) ? list->len : 0;
}

static inline bool merge_items(struct merge *merge, struct merge_pair *list, struct node *target,
			       struct node *patch, struct node **merged)
{
	struct merge_pair item = {.parent = list,
				  .name = list->name,
				  .is_item = true,
				  .target = target,
				  .patch = patch};

	if (!merge_nodes(merge, &item, merged))
		return false;
	/* Upstream treats a scalar as an item that lacks its key, and makes a new node for it. */
	if (merge->hash_layout && node_value(*merged).len) {
		node_clear_layout(*merged);
		(*merged)->tag = TAG_NONE;
	}
	return true;
}

/* Whether a merged item is dropped from its list, which it is if absent, null or {}. */
static inline bool merge_item_is_deleted(const struct node *item)
{
	return node_is_null(item) || (node_is_map(item) && !item->len);
}

/* Reports a list that the patch replaces, if it seems to expect a merge. `schema` may be NULL. */
void merge_lint_replaced_list(struct merge *merge, const struct merge_pair *pair,
			      const struct schema *schema);

/* An item that a merge leaves out, because it takes it and another for one. */
struct dropped_item {
	const struct node *node, *kept;
	struct str key; /* the first of the keys that they share */
	struct str lacked_key; /* a key that one of them lacks, or "" */
	bool was_patched; /* it comes from the patch, or the patch was merged into it */
};

void merge_report_dropped_item(struct merge *merge, const struct merge_pair *list,
			       const struct dropped_item *item);

/* Reports the null of `pair`, which is in the target alone or in the patch alone. */
void merge_lint_dropped_null(struct merge *merge, const struct merge_pair *pair);

#endif
