/* The group, version and kind of a type. In a filter, an empty part matches anything. */
#ifndef KUSTC_KUBE_RESOURCE_GVK_H
#define KUSTC_KUBE_RESOURCE_GVK_H

#include "base/core/str.h"

struct gvk {
	struct str group, version, kind;
};

static inline struct gvk gvk_from(struct str api_version, struct str kind)
{
	struct str before, after;

	return str_cut(api_version, '/', &before, &after) ? (struct gvk){before, after, kind}
							  : (struct gvk){STR(""), before, kind};
}

static inline bool gvk_eq(const struct gvk *a, const struct gvk *b)
{
	return str_eq(a->kind, b->kind) && str_eq(a->version, b->version) &&
	       str_eq(a->group, b->group);
}

static inline bool gvk_matches(const struct gvk *type, const struct gvk *filter)
{
	return (!filter->kind.len || str_eq(filter->kind, type->kind)) &&
	       (!filter->group.len || str_eq(filter->group, type->group)) &&
	       (!filter->version.len || str_eq(filter->version, type->version));
}

#endif
