/* Finds the pods, or other things with labels, that a selector selects, without a scan of all. */
#ifndef KUSTC_KUBE_RESOURCE_LABEL_INDEX_H
#define KUSTC_KUBE_RESOURCE_LABEL_INDEX_H

#include "base/core/map.h"
#include "yaml/tree/node.h"

struct labelled {
	const void *owner;
	const struct node *labels; /* a map, or NULL */
	struct str namespace; /* "" matches any */
};

struct labelled_list {
	ARRAY_MEMBERS(const struct labelled *);
};

/* A zeroed index is empty. It borrows the labels. */
struct label_index {
	struct labelled_list all;
	struct map by_label;
};

/* One label that a selector requires. */
struct label {
	struct str key, value;
};

struct label_list {
	ARRAY_MEMBERS(struct label);
};

/* A search stops at either limit, so that its cost does not grow with the index. */
enum { LABEL_MATCH_LIMIT = 64, LABEL_SEARCH_LIMIT = 256 };

struct label_matches {
	ARRAY_MEMBERS(const struct labelled *);
	bool is_partial; /* the search stopped at a limit, so there may be more */
};

void label_index_add(struct arena *arena, struct label_index *index, struct labelled labelled);

/* The entries that have all the `labels` and are in `namespace`, which may be "" for any. */
struct label_matches label_index_find(struct arena *arena, const struct label_index *index,
				      struct str namespace, const struct label_list *labels);

#endif
