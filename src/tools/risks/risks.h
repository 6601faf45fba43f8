/* What applying a change does to the objects that a cluster has already. */
#ifndef KUSTC_TOOLS_RISKS_RISKS_H
#define KUSTC_TOOLS_RISKS_RISKS_H

#include "kube/resource/set.h"

/* Two versions of an object. Their names may differ by a hash, and then it is a new object. */
struct resource_change {
	const struct resource *before, *after; /* NULL if it is added, or removed */
	bool is_forced; /* its Flux Kustomization has `force: true`, or the like for Argo CD */
	bool is_not_pruned; /* what deployed it leaves it in the cluster once it is removed */
};

/*
 * The change to one root or one cluster. Every scalar has its printed type, secrets are marked but
 * not masked, and nothing here changes a resource. Results live in the arena and borrow nothing.
 */
struct change {
	ARRAY_MEMBERS(struct resource_change); /* the objects that differ */
	const struct resource_set *before, *after; /* all objects, those included */
};

/* Adds `immutable-field`, and `dangling-reference` for what is removed and still referred to. */
void risks_report_findings(struct diag *diag, const struct change *change);

/* From the most to the least important. */
enum risk_kind { RISK_DELETION, RISK_ACCESS, RISK_RESTART };

/* Worth a reviewer's look, but no mistake. */
struct risk {
	enum risk_kind kind;
	struct str resource; /* "Kind namespace/name" */

	/* Follows the resource, and leaves out its name, so that many can share one line. */
	struct str effect; /* such as "is deleted, with everything in it" */
};

struct risks {
	ARRAY_MEMBERS(struct risk);
};

struct risks risks_list(struct arena *arena, const struct change *change);

struct image_change {
	struct str before, after; /* "" if it is added, or removed */
	struct str resource, container; /* the second may be "" */
};

struct image_changes {
	ARRAY_MEMBERS(struct image_change);
};

struct image_changes images_compare(struct arena *arena, const struct change *change);

/* A few lines in place of the diff of a CRD that is added or changed. There is at least one. */
struct str_list crd_summarize(struct arena *arena, struct resource_change crd);

#endif
