#include "kube/secret/mask.h"

#include "kube/secret/secret.h"
#include "kube/secret/text.h"
#include "yaml/write/print.h"

/* A value or a key to be masked. */
struct hidden {
	uint64_t path_hash; /* of the path to it from the top of the resource */
	struct node **slot; /* for a value */
	struct node *map, *key; /* for a key */
	size_t key_number;
	struct text_ranges ranges; /* the parts of its text; none if it is masked whole */
	uint64_t content_hash; /* of what is masked */
};

struct hidden_list {
	struct arena *arena;
	const struct secret_values *values;
	ARRAY_MEMBERS(struct hidden);
	struct map by_path;
};

static uint64_t hash_content(struct arena *arena, const struct node *node,
			     const struct text_ranges *ranges)
{
	struct diag ignored = {.arena = arena};
	struct buf content = {0};

	if (!ranges->count)
		json_print(&content, &ignored, node);
	ARRAY_EACH(range, ranges) {
		buf_add(&content, str_slice(node_text(node), range->start, range->end));
		buf_add_char(&content, '\0');
	}

	uint64_t hash = str_hash(buf_str(&content), 0);

	buf_release(&content);
	return hash;
}

/* Completes and adds `hidden` if `node` is secret in whole or in part, and says whether it is. */
static bool add_if_secret(struct hidden_list *list, const struct node *node, struct hidden hidden)
{
	struct str text = node_text(node);

	if (!secret_has_mark(node)) {
		hidden.ranges = secret_find_in_text(list->arena, text, TEXT_OF_DATA, list->values);
		if (!hidden.ranges.count)
			return false;
		if (!str_trim(str_slice(text, 0, hidden.ranges.items->start)).len &&
		    !str_trim(str_skip(text, hidden.ranges.items->end)).len)
			hidden.ranges.count = 0;
	}
	hidden.content_hash = hash_content(list->arena, node, &hidden.ranges);
	ARRAY_PUSH(list->arena, list, hidden);
	return true;
}

static void collect(struct hidden_list *list, uint64_t path_hash, struct node *node);

static void collect_slot(struct hidden_list *list, uint64_t path_hash, struct node **slot)
{
	if (!add_if_secret(list, *slot, (struct hidden){.path_hash = path_hash, .slot = slot}))
		collect(list, path_hash, *slot);
}

static void collect(struct hidden_list *list, uint64_t path_hash, struct node *node)
{
	size_t hidden_keys = 0;

	ITEM_EACH(item, node)
		collect_slot(list, str_hash(STR("-"), path_hash + (uint64_t)(item - node->items)),
			     item);
	FIELD_EACH(field, node) {
		uint64_t inner = str_hash(field_name(field), path_hash);

		hidden_keys += add_if_secret(list, &field->key,
					     (struct hidden){.path_hash = str_hash(STR("?"), inner),
							     .map = node,
							     .key = &field->key,
							     .key_number = hidden_keys + 1});
		collect_slot(list, inner, &field->value);
	}
}

static struct str path_key(const struct hidden *hidden)
{
	return (struct str){(const char *)&hidden->path_hash, sizeof(hidden->path_hash)};
}

static struct hidden_list find_hidden(struct arena *arena, const struct secret_values *values,
				      struct node *root)
{
	struct hidden_list list = {arena, values};

	collect(&list, 0, root);
	ARRAY_EACH(hidden, &list)
		map_put(arena, &list.by_path, path_key(hidden), hidden);
	return list;
}

/* A value gets a new node, as a label may share the old one. */
static void replace(const struct hidden_list *list, const struct hidden *hidden, struct str mask)
{
	const struct node *old = hidden->key ? hidden->key : *hidden->slot;
	struct str text =
		hidden->ranges.count ? ranges_replace(&hidden->ranges, node_text(old), mask) : mask;

	if (hidden->key)
		text = str_format(list->arena, "%.*s %zu", STR_ARG(text), hidden->key_number);

	struct node *masked = node_new_quoted(list->arena, text, node_pos(old));

	masked->writer = old->writer;
	if (hidden->key)
		*hidden->key = *masked;
	else
		*hidden->slot = masked;
}

static void reindex_maps(const struct hidden_list *list)
{
	ARRAY_EACH(hidden, list)
		if (hidden->key_number == 1)
			node_reindex(hidden->map);
}

void secret_mask(struct arena *arena, const struct secret_values *values, struct node *root,
		 struct str mask)
{
	struct hidden_list list = find_hidden(arena, values, root);

	ARRAY_EACH(hidden, &list)
		replace(&list, hidden, mask);
	reindex_maps(&list);
}

/* The masks are those of `kubectl diff`. `others` is NULL if there is no other version. */
static void replace_all(const struct hidden_list *list, const struct hidden_list *others,
			struct str mask_if_changed)
{
	ARRAY_EACH(hidden, list) {
		const struct hidden *other =
			others ? map_get(&others->by_path, path_key(hidden)) : NULL;
		bool changed =
			other ? other->content_hash != hidden->content_hash : others && hidden->key;

		replace(list, hidden, changed ? mask_if_changed : STR("***"));
	}
	reindex_maps(list);
}

bool secret_mask_versions(struct arena *arena, const struct secret_values *values,
			  struct node *before, struct node *after)
{
	struct hidden_list earlier = find_hidden(arena, values, before);
	struct hidden_list later = find_hidden(arena, values, after);

	replace_all(&earlier, after ? &later : NULL, STR("*** (before)"));
	replace_all(&later, before ? &earlier : NULL, STR("*** (after)"));
	return earlier.count || later.count;
}
