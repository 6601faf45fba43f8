/* How the resources of two builds differ. */
#ifndef KUSTC_TOOLS_DIFF_RESOURCE_DIFF_H
#define KUSTC_TOOLS_DIFF_RESOURCE_DIFF_H

#include "base/text/line_diff.h"
#include "kube/resource/set.h"

struct printed {
	struct resource *resource;
	struct str text;
	struct printed *counterpart; /* the same resource in the other build, or NULL */
};

/* The resources of a build, each with its printed text. A zeroed list is empty. */
struct printed_list {
	ARRAY_MEMBERS(struct printed);
};

/* Sets the text of one. */
bool printed_fill(struct arena *arena, struct diag *diag, struct printed *printed);

bool printed_list_fill(struct arena *arena, struct diag *diag, const struct resource_set *resources,
		       struct printed_list *list);

enum diff_status { RESOURCE_ADDED, RESOURCE_REMOVED, RESOURCE_CHANGED };

/* The names are those in the later build, unless the resource was removed. */
struct resource_diff {
	enum diff_status change;
	struct str api_version, kind, namespace, name;
	struct str earlier_name; /* differs from `name` only by a name hash */
	struct line_diff lines;
};

/* The added and changed resources in the order of the later build, then the removed ones. */
struct resource_diffs {
	ARRAY_MEMBERS(struct resource_diff);
	bool reordered; /* the resources that both builds have are not in the same order */
};

/*
 * Sets each `counterpart`, by group, kind, namespace and name, with or without the name's hash. It
 * needs no texts. Returns whether the resources that both have are in another order.
 */
bool resources_pair(struct arena *scratch, const struct printed_list *before,
		    const struct printed_list *after);

/* Makes diffs within two builds. Set all but `credentials`. */
struct resource_differ {
	struct arena *lasting, *scratch;
	const struct printed_list *before, *after;
	bool show_secrets;
	struct secret_values *credentials; /* NULL until something is masked */
};

/*
 * Either version may be NULL; the others have their texts. The result lives in `lasting` and
 * borrows nothing. Masking Secrets changes the resources' trees.
 */
struct resource_diff resource_diff_make(struct resource_differ *differ, struct printed *earlier,
					struct printed *later);

/* Pairs the resources, and makes a diff for each that differs. */
struct resource_diffs resources_compare(struct arena *lasting, struct arena *scratch,
					const struct printed_list *before,
					const struct printed_list *after, bool show_secrets);

#endif
