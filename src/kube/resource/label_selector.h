/* Kubernetes' selectors, as in `app=web,tier in (a,b),!canary`, for labels and annotations. */
#ifndef KUSTC_KUBE_RESOURCE_LABEL_SELECTOR_H
#define KUSTC_KUBE_RESOURCE_LABEL_SELECTOR_H

#include "base/diag/diag.h"
#include "yaml/tree/node.h"

struct label_selector;

/* The result borrows `text`. An empty text selects everything. NULL after an error. */
struct label_selector *label_selector_parse(struct arena *arena, struct diag *diag,
					    struct located text);

/* `map` may be NULL. Values count as written, and the last of two equal keys wins. */
bool label_selector_matches(const struct label_selector *selector, const struct node *map);

/* A key that every selected map has, with one of `values` unless that list is empty. */
struct required_label {
	struct str key;
	struct str_list values;
};

struct required_labels {
	ARRAY_MEMBERS(struct required_label);
};

struct required_labels label_selector_required(struct arena *arena,
					       const struct label_selector *selector);

/* Whether Kubernetes allows `key` as the key of a label or annotation. */
bool label_key_is_valid(struct str key);

#endif
