/*
 * Judging only what a change does. Both sides are rendered once, the roots that the change affects
 * are checked on both, and what they share is left out. docs/review.md has the user's view.
 */
#ifndef KUSTC_TOOLS_REVIEW_REVIEW_H
#define KUSTC_TOOLS_REVIEW_REVIEW_H

#include "tools/check/check.h"
#include "tools/diff/comparison.h"
#include "tools/diff/resource_diff.h"
#include "tools/gitops/gaps.h"
#include "tools/risks/risks.h"

enum root_state {
	STATE_SAME,
	STATE_CHANGED,
	STATE_ADDED,
	STATE_REMOVED,
	STATE_BROKEN, /* it does not build now, and did before or is new */
	STATE_REPAIRED, /* it could not be rendered before, so there is nothing to compare with */
	STATE_STILL_BROKEN,
	STATE_UNRENDERED, /* it needs the network, Helm or a plugin */
};

struct reviewed_root {
	struct str name;
	struct str earlier_name; /* "" unless it has moved */
	enum root_state state;
	bool is_affected; /* by a file that it reads or names, or by its object or variables */
	bool is_reordered;
	unsigned needs; /* as in `struct load_log`; if it was rendered, what was left out */
	size_t resources; /* now, or before if it is removed; only for an affected root */
	struct str error; /* the first, for a root that is broken or not rendered */
};

static inline bool root_has_changed(const struct reviewed_root *root)
{
	return root->state != STATE_SAME && root->state != STATE_STILL_BROKEN &&
	       root->state != STATE_UNRENDERED;
}

struct reviewed_roots {
	ARRAY_MEMBERS(struct reviewed_root);
};

/* A resource, or a container in one, in a root or a cluster. */
struct place {
	struct str root, resource;
};

struct places {
	ARRAY_MEMBERS(struct place);
};

/* One change to a resource, wherever it is made. */
struct change_group {
	struct resource_diff example; /* from the first place */
	struct str_list summary; /* for a CRD, in place of the example's lines */
	struct places places;
	struct str_list others; /* the resources that are not merely the example in another root */
};

struct risk_group {
	enum risk_kind kind;
	struct str effect;
	struct places places;
};

struct image_group {
	struct str before, after;
	struct places places;
};

/* From the best to the worst outcome. */
enum verdict { VERDICT_PASS, VERDICT_UNKNOWN, VERDICT_FAIL };

/* Every list is in the order of the report. */
struct review {
	enum verdict verdict;
	struct str base, base_description; /* the commit's id, and how it was chosen or "" */
	struct reviewed_roots roots; /* all of them */

	struct diag added; /* errors, findings and notes, each once and safe to print */
	struct map roots_of_added; /* by the address of a diagnostic, to a `struct str_list` */
	size_t old_findings, mended_findings; /* in the affected roots */
	struct located_list exceptions; /* those that the change adds */

	ARRAY_OF(struct risk_group) risks;
	ARRAY_OF(struct image_group) images;
	ARRAY_OF(struct change_group) changes;

	struct str_list unread_files; /* changed manifests that no root reads */
	ARRAY_OF(struct skipped_source) newly_skipped; /* the base rendered these deployments */

	/* Of the roots that were checked. Its `unchecked` has only the kinds that have changed. */
	struct coverage coverage;
	struct deployment_gaps gaps;
};

/* Removes from `diag` what is not to be reported, as findings_filter does. Its files are in `fs`.
 */
typedef void finding_filter(const void *context, struct fs *fs, struct diag *diag);

struct review_request {
	struct comparison *comparison; /* with the deployments of both sides */
	struct builder *outline_builder; /* of the work tree; it leaves out all that needs a flag */
	unsigned leaves_out; /* of the other builders */
	const struct root_selectors *selectors;
	const struct str_list *changed_files; /* see git_revision_list_changes */
	struct checker *earlier_checker, *later_checker; /* both name subjects */
	finding_filter *filter;
	const void *filter_context;
	bool fails_on_notes;
	struct pool *pool, *roots_pool;
};

/*
 * Fills in all but the base and the exceptions. The result lives in the arena of `diag`, and
 * borrows from the checkers. It fails only if the roots cannot be listed, or git lacks a file.
 */
bool review_run(struct review *review, const struct review_request *request, struct diag *diag);

/* Whether any root renders something else than before. */
bool review_has_changes(const struct review *review);

#endif
