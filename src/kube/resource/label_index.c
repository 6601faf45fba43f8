#include "kube/resource/label_index.h"

/* No namespace can be called this. Each entry is indexed under it as well as under its own. */
#define ANY_NAMESPACE STR("*")

/* Every entry counts as having this label, so that an empty selector has a list to look up. */
static const struct label no_label;

/* Lists are found by a hash alone. A collision only adds entries, which the search verifies. */
static uint64_t hash_of(struct str namespace, struct label label)
{
	return str_hash(label.value, str_hash(label.key, str_hash(namespace, 0)));
}

static void add_under(struct arena *arena, struct label_index *index, uint64_t hash,
		      const struct labelled *entry)
{
	struct str key = {arena_copy(arena, &hash, sizeof(hash)), sizeof(hash)};
	void **slot = map_slot(arena, &index->by_label, key);

	if (!*slot)
		*slot = ARENA_NEW(arena, struct labelled_list);

	struct labelled_list *list = *slot;

	ARRAY_PUSH(arena, list, entry);
}

static void add_label(struct arena *arena, struct label_index *index, struct label label,
		      const struct labelled *entry)
{
	add_under(arena, index, hash_of(entry->namespace, label), entry);
	add_under(arena, index, hash_of(ANY_NAMESPACE, label), entry);
}

void label_index_add(struct arena *arena, struct label_index *index, struct labelled labelled)
{
	const struct labelled *entry = arena_copy(arena, &labelled, sizeof(labelled));

	ARRAY_PUSH(arena, &index->all, entry);
	add_label(arena, index, no_label, entry);
	FIELD_EACH(field, entry->labels)
		add_label(arena, index, (struct label){field_name(field), node_value(field->value)},
			  entry);
}

static struct labelled_list having(const struct label_index *index, struct str namespace,
				   struct label label)
{
	uint64_t hash = hash_of(namespace, label);
	const struct labelled_list *list =
		map_get(&index->by_label, (struct str){(const char *)&hash, sizeof(hash)});

	return list ? *list : (struct labelled_list){0};
}

static bool has_all(const struct labelled *entry, const struct label_list *labels)
{
	ARRAY_EACH(label, labels) {
		const struct node *value = node_get(entry->labels, label->key);

		if (!value || !str_eq(node_value(value), label->value))
			return false;
	}
	return true;
}

/* Only the entries that have the rarest of the labels are looked at. */
static void add_matches(struct arena *arena, const struct label_index *index, struct str namespace,
			const struct label_list *labels, struct label_matches *found)
{
	struct labelled_list rarest = having(index, namespace, no_label);

	ARRAY_EACH(label, labels) {
		struct labelled_list list = having(index, namespace, *label);

		if (list.count < rarest.count)
			rarest = list;
	}
	for (size_t i = 0; i < rarest.count && !found->is_partial; i++)
		if (i == LABEL_SEARCH_LIMIT || found->count == LABEL_MATCH_LIMIT)
			found->is_partial = true;
		else if (has_all(rarest.items[i], labels))
			ARRAY_PUSH(arena, found, rarest.items[i]);
}

struct label_matches label_index_find(struct arena *arena, const struct label_index *index,
				      struct str namespace, const struct label_list *labels)
{
	struct label_matches found = {0};

	add_matches(arena, index, str_or(namespace, ANY_NAMESPACE), labels, &found);
	if (namespace.len)
		add_matches(arena, index, STR(""), labels, &found);
	return found;
}
