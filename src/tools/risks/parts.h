/* The parts of risks.h, one to a file, and what they share. Private to this folder. */
#ifndef KUSTC_TOOLS_RISKS_PARTS_H
#define KUSTC_TOOLS_RISKS_PARTS_H

#include "base/core/map.h"
#include "tools/risks/deployers.h"

/* Set the first three members. */
struct assessment {
	struct arena *arena; /* for the results */
	struct arena *scratch;
	const struct change *change;
	struct risks risks;
	struct map aggregated; /* see access.c */
	bool has_aggregated;
};

void report_immutable_fields(struct diag *diag, struct arena *scratch,
			     const struct schemas *schemas, const struct resource_change *change);
void report_removals(struct diag *diag, struct arena *scratch, const struct change *change);

void assess_access(struct assessment *assessment, const struct resource_change *change);
void assess_restart(struct assessment *assessment, const struct resource_change *change);

void add_risk(struct assessment *assessment, enum risk_kind kind, const struct resource *resource,
	      const char *format, ...) PRINTF_LIKE(4);

/* "Kind namespace/name", in `arena`. */
struct str resource_label(struct arena *arena, const struct resource *resource);

/* The value of a scalar, or "..." if that is secret. */
struct str shown(const struct node *node);

/* The first few of `items` with commas, and then how many more there are. */
struct str first_few(struct arena *arena, const struct str_list *items);

/* The node at a path with dots, or NULL. */
const struct node *node_at(const struct node *node, const char *path);

static inline bool resource_is(const struct resource *resource, const char *group, const char *kind)
{
	return str_is(resource->id.gvk.kind, kind) && str_is(resource->id.gvk.group, group);
}

#define CRD_TYPE "apiextensions.k8s.io", "CustomResourceDefinition"

#endif
