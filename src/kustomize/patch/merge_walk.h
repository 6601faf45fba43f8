/* What the merging of maps and of keyed lists share. Private to this folder. */
#ifndef KUSTC_KUSTOMIZE_PATCH_MERGE_WALK_H
#define KUSTC_KUSTOMIZE_PATCH_MERGE_WALK_H

#include "kustomize/patch/merge.h"

struct merge {
	struct step *step;
	const struct schemas *schemas;
	struct hash_layout *hash_layout; /* may be NULL */
};

/* One field or item in both trees. Its schema is looked up only if a list below needs it. */
struct merge_place {
	struct merge_place *parent;
	struct str name; /* of the field, or of the list for an item */
	bool is_item;
	struct node *target, *patch; /* either may be NULL, and they may be one node */
	const struct field *target_field, *patch_field; /* for the comments on their keys */

	struct str api_version, kind; /* of the target, before the patch changes them */
	const struct schema *schema;
	bool schema_known;
};

/* Sets `*merged` to the node for this place; NULL or a null removes it. */
bool merge_nodes(struct merge *merge, struct merge_place *place, struct node **merged);

/* For a list that merges by `rule`, once its own directive has been dealt with. */
bool merge_keyed_list(struct merge *merge, struct merge_place *place, struct merge_rule rule,
		      struct node **merged);

/* The same for items that lack keys, or hold different ones. */
bool merge_list_missing_keys(struct merge *merge, struct merge_place *place, struct merge_rule rule,
			     struct node **merged);

static inline size_t list_length(const struct node *list)
{
	return node_is_list(list) ? list->len : 0;
}

static inline bool merge_items(struct merge *merge, struct merge_place *list, struct node *target,
			       struct node *patch, struct node **merged)
{
	struct merge_place item = {.parent = list,
				   .name = list->name,
				   .is_item = true,
				   .target = target,
				   .patch = patch};

	if (!merge_nodes(merge, &item, merged))
		return false;
	/* Upstream takes a scalar for an item that lacks its key, and writes it anew. */
	if (merge->hash_layout && node_value(*merged).len) {
		node_renew(*merged);
		(*merged)->tag = TAG_NONE;
	}
	return true;
}

/* A merged item that leaves the list: none, null or {}. */
static inline bool merge_item_is_gone(const struct node *item)
{
	return node_is_null(item) || (node_is_map(item) && !item->len);
}

/* merge_intent.c: reports a list with no schema, if its patch seems written for a merge. */
void merge_lint_replaced_list(struct merge *merge, const struct merge_place *place);

#endif
