/*
 * Finds the renamed resource (the referent) that a name in a field of another (the referrer) stands
 * for. Private to this folder. Upstream: api/filters/nameref/nameref.go.
 */
#ifndef KUSTC_KUSTOMIZE_TRANSFORM_REFERENT_H
#define KUSTC_KUSTOMIZE_TRANSFORM_REFERENT_H

#include "kube/resource/set.h"

/* Indexes over the resources of a set. Set `step` and `set`, and zero the rest. */
struct referents {
	struct step *step;
	const struct resource_set *set;
	struct resource_index by_past_name, by_first_namespace;
	struct resource_index by_name_and_namespace; /* past name; first or effective namespace */
	bool namespaces_indexed;
	struct resource_list candidates;
};

struct referrer {
	struct resource *resource;
	struct str_list namespaces; /* where it may refer to, as written; empty means anywhere */
};

struct reference {
	const struct referrer *referrer;
	const struct node *name;
	const struct node *namespace; /* NULL unless the field is a map that has one */
	bool is_map;
	const struct gvk *type;
	const struct gvk *role_type; /* for `roleRef/name`, or NULL */
};

/* Call this before referent_find. */
void referents_index_names(struct referents *referents);

/* Fills in the `namespaces` of `referrer->resource`. Fails on a malformed RoleBinding. */
bool referrer_prepare(struct step *step, struct referrer *referrer);

/* Sets `*referent`, to NULL if there is none. Fails if several would give different names. */
bool referent_find(struct referents *referents, const struct reference *reference,
		   struct resource **referent);

#endif
