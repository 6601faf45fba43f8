/* The CRDs that the roots of a run render, for the roots that have no CRD of their own. */
#ifndef KUSTC_TOOLS_CHECK_SHARED_CRDS_H
#define KUSTC_TOOLS_CHECK_SHARED_CRDS_H

#include <pthread.h>

#include "base/core/map.h"
#include "kube/resource/resource.h"

struct shared_crds {
	pthread_mutex_t lock;
	struct arena arena;
	struct map by_kind, by_spec;
};

#define SHARED_CRDS_INIT                          \
	{                                         \
		.lock = PTHREAD_MUTEX_INITIALIZER \
	}

static inline bool is_crd(const struct resource *resource)
{
	return str_is(resource->id.gvk.kind, "CustomResourceDefinition");
}

/* "GROUP/Kind" for a type, and for the kind that a CRD defines. */
struct str kind_key(struct arena *arena, const struct gvk *type);
struct str defined_kind_key(struct arena *arena, const struct resource *crd);

/* Keeps a CRD that has its printed types, unless one with its `spec` is there. For any thread. */
void shared_crds_add(struct shared_crds *crds, struct arena *scratch, struct str root,
		     const struct resource *crd);

struct schemas_list {
	ARRAY_MEMBERS(const struct schemas *);
};

/*
 * Roots may render different CRDs for a kind. For each that describes the type, this gives
 * `schemas` with that CRD added, in the order of the roots. No thread may be adding meanwhile.
 */
struct schemas_list shared_crds_find(struct shared_crds *crds, struct arena *arena,
				     const struct schemas *schemas, const struct resource_id *id);

void shared_crds_release(struct shared_crds *crds);

#endif
