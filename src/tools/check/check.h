/*
 * The rules of `check` that look at finished resources; a build runs its lints itself. A resource
 * whose root has no schema for it waits until the end, since another root may render its CRD.
 */
#ifndef KUSTC_TOOLS_CHECK_CHECK_H
#define KUSTC_TOOLS_CHECK_CHECK_H

#include "base/os/pool.h"
#include "kube/resource/set.h"
#include "tools/check/given_schemas.h"

/* What was seen, and what could not be checked. */
struct coverage {
	size_t resources;
	size_t skipped_rules; /* CEL rules that apply to a value, but were not evaluated */
	struct str_list
		unchecked; /* "Kind (apiVersion)" for each resource with no schema, sorted */
};

/* An item of `unchecked`. */
struct str coverage_type_name(struct arena *arena, struct str kind, struct str api_version);

struct check_options {
	struct str version; /* of the built-in schema; "" for the newest */
	struct given_schemas *given; /* borrowed */
	bool has_several_roots;
	bool names_subjects; /* each diagnostic of a checked root gets a `subject` */
};

/* One run of `check`. Findings and the coverage may point into it, so free it last. */
struct checker *checker_new(struct check_options options);
void checker_free(struct checker *checker);

struct rendered_root {
	struct str path; /* puts the roots in order wherever it matters */
	struct resource_set *resources; /* its scalars are given their printed types */
	bool is_base; /* other roots use this one, so it may leave fields for them to fill in */
	struct pool *pool; /* may be NULL */

	/* May be NULL. What else goes to its cluster, which references and CRDs resolve against. */
	struct resource_set *others;

	/*
	 * May be NULL. By the address of a resource, the `const struct resource *` that it updates,
	 * with its printed types and its secrets marked. CEL rules on `oldSelf` apply to those.
	 */
	const struct map *earlier;
	bool is_retyped; /* the caller has given `resources` their printed types */

	/*
	 * So many at the end of `resources` are as before, and so are the root's CRDs. Only their
	 * references are checked, unless they need the CRD of another root, which may have changed.
	 */
	size_t unchanged;
};

/*
 * Adds the findings to `diag`, apart from those that must wait. Fails if the resources cannot be
 * printed. Any thread may call this, and the checker borrows nothing from `root`.
 */
bool checker_check(struct checker *checker, struct diag *diag, const struct rendered_root *root);

/* Like checker_check, for a root that is not to be checked: only its CRDs are taken. */
void checker_take_crds(struct checker *checker, struct arena *scratch,
		       const struct rendered_root *root);

/* Whether a resource is waiting for a schema. Ask only while no root is being checked. */
bool checker_lacks_schemas(const struct checker *checker);

/* Checks the resources that have waited. Call this once, after all roots. */
struct coverage checker_finish(struct checker *checker, struct diag *diag, struct pool *pool);

#endif
