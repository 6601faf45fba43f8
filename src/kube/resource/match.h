/* Finds the resources that a selector matches. */
#ifndef KUSTC_KUBE_RESOURCE_MATCH_H
#define KUSTC_KUBE_RESOURCE_MATCH_H

#include "kube/resource/selector.h"
#include "kube/resource/set.h"

/* A compiled selector, in the step's arena. An error during a match sets `failed`. */
struct matcher {
	const struct selector *selector;
	struct step *step;
	struct regexp *group, *version, *kind, *name, *namespace; /* NULL matches anything */
	struct label_selector *labels, *annotations; /* parsed on first use, as upstream */
	bool failed;
};

bool matcher_compile(struct step *step, const struct selector *selector, struct matcher *matcher);

/* Whether the current id or any past one matches in all five parts. */
bool matcher_accepts_any_id(struct matcher *matcher, const struct resource *resource);

/* Whether the label and annotation selectors both match. */
bool matcher_accepts_metadata(struct matcher *matcher, const struct resource *resource);

/*
 * Finds the targets of a patch, in order. The name and the namespace may each match either their
 * original or their current value. Upstream: resWrangler.Select in api/resmap/reswrangler.go.
 */
bool resources_select(struct step *step, struct resource_set *set, const struct selector *selector,
		      struct resource_list *selected);

/* For messages: "kind `Deployment`, name `web`". */
struct str selector_describe(struct arena *arena, const struct selector *selector);

#endif
