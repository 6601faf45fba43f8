#include "tools/mistakes/mistakes.h"

#include "tools/mistakes/rules.h"

static struct scan scan_all(struct arena *arena, const struct resource_set *resources, bool is_base)
{
	struct scan scan = {.arena = arena, .only_env_lists = is_base};

	ARRAY_EACH(resource, resources)
		scan_resource(&scan, *resource);
	return scan;
}

/* Their mistakes are not reported, but how a miss is judged depends on the objects that they use.
 */
static void add_others(struct inspection *inspection, struct cluster *cluster,
		       const struct resource_set *others)
{
	struct diag *diag = inspection->diag, ignored = diag_tentative(diag);
	struct scan scan = scan_all(inspection->arena, others, false);

	cluster_add(cluster, others, &scan);
	inspection->diag = &ignored;
	report_references(inspection, &scan);
	report_selectors(inspection, others);
	inspection->diag = diag;
}

void report_mistakes(struct diag *diag, const struct resource_set *resources,
		     const struct resource_set *others, bool is_base)
{
	struct arena arena = {0};
	struct scan scan = scan_all(&arena, resources, is_base);
	struct cluster cluster = {.arena = &arena};
	struct inspection inspection = {&arena, diag, &cluster, others ? "cluster" : "build"};

	report_duplicate_env(&inspection, &scan);
	if (!is_base) {
		cluster_add(&cluster, resources, &scan);
		if (others)
			add_others(&inspection, &cluster, others);
		report_references(&inspection, &scan);
		report_hosts(&inspection, &scan);
		report_selectors(&inspection, resources);
		report_pod_faults(&inspection, &scan);
		report_env_order(&inspection, &scan);
	}
	turn_to(&inspection, NULL);
	arena_release(&arena);
}
