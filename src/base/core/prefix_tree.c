#include "base/core/prefix_tree.h"

/* A longer key is cut to this length, which bounds the depth of the tree. */
enum { LONGEST_KEY = 256 };

struct prefix_value {
	struct prefix_value *next;
	void *value;
};

/* Returns the child that `key` continues into, after adding or splitting one if need be. */
static struct prefix_tree *child_for(struct arena *arena, struct prefix_tree *tree, struct str key)
{
	size_t shared = tree->prefix.len;
	struct prefix_tree **link = &tree->child;

	while (*link && (*link)->prefix.ptr[shared] != key.ptr[shared])
		link = &(*link)->sibling;

	struct prefix_tree *old = *link;

	shared = old ? str_common_length(old->prefix, key) : key.len;
	if (old && shared == old->prefix.len)
		return old;
	*link = ARENA_NEW(arena, struct prefix_tree);
	**link = (struct prefix_tree){str_slice(key, 0, shared), old, old ? old->sibling : NULL};
	if (old)
		old->sibling = NULL;
	return *link;
}

void prefix_tree_add(struct arena *arena, struct prefix_tree *tree, struct str key, void *value)
{
	if (key.len > LONGEST_KEY)
		key.len = LONGEST_KEY;
	while (tree->prefix.len < key.len)
		tree = child_for(arena, tree, key);
	if (tree->values && tree->values->value == value)
		return;

	struct prefix_value added = {tree->values, value};

	tree->values = arena_copy(arena, &added, sizeof(added));
}

static bool take_step(struct prefix_search *search)
{
	return search->steps_left && search->steps_left--;
}

bool prefix_tree_search(struct arena *arena, const struct prefix_tree *tree,
			struct prefix_search *search)
{
	const struct prefix_value *values = tree->values;

	if (values && search->is_wanted && tree->prefix.len < LONGEST_KEY &&
	    !search->is_wanted(search->context, tree->prefix))
		values = NULL;
	for (const struct prefix_value *each = values; each; each = each->next) {
		if (!take_step(search))
			return false;
		ARRAY_PUSH(arena, &search->found, each->value);
	}
	for (const struct prefix_tree *child = tree->child; child; child = child->sibling)
		if (!take_step(search) ||
		    (search->test(search->context, child->prefix, tree->prefix.len) &&
		     !prefix_tree_search(arena, child, search)))
			return false;
	return true;
}
