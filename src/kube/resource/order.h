/* Kustomize's legacy order of types and resources. Upstream: SortOrderTransformer.go. */
#ifndef KUSTC_KUBE_RESOURCE_ORDER_H
#define KUSTC_KUBE_RESOURCE_ORDER_H

#include "kube/resource/set.h"

/* Kinds that come before and after all others. */
struct kind_order {
	struct located_list first, last;
};

/* Compares as strcmp does: by the default order of kinds, then by group, version and kind. */
int gvk_compare_legacy(const struct gvk *a, const struct gvk *b);

/* Sorts by type, namespace and name. A NULL `order` is the default one. */
void resource_set_sort(struct arena *arena, struct resource_set *set,
		       const struct kind_order *order);

#endif
