#include "tools/mistakes/mistakes.h"

#include "tools/mistakes/rules.h"

void report_mistakes(struct diag *diag, const struct resource_set *resources, bool is_base)
{
	struct arena arena = {0};
	struct scan scan = {.arena = &arena, .only_env_lists = is_base};
	struct cluster cluster = {.arena = &arena};
	struct inspection inspection = {.arena = &arena, .diag = diag, .cluster = &cluster};

	ARRAY_EACH(resource, resources)
		scan_resource(&scan, *resource);
	report_duplicate_env(&inspection, &scan);
	if (!is_base) {
		cluster_add(&cluster, resources, &scan);
		report_references(&inspection, &scan);
		report_hosts(&inspection, &scan);
		report_selectors(&inspection, resources);
		report_pod_faults(&inspection, &scan);
		report_env_order(&inspection, &scan);
	}
	arena_release(&arena);
}
