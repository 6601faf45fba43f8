#include "tools/risks/risks.h"

#include "base/core/memory.h"
#include "tools/risks/parts.h"
#include "tools/risks/refusals.h"

static const struct {
	const char *group, *kind, *effect;
} deletions[] = {
	{"", "Namespace", "is deleted, with everything in it"},
	{CRD_TYPE, "is deleted, with every object of its kind"},
	{"", "PersistentVolumeClaim", "is deleted, and its data too unless the volume is retained"},
	{"", "PersistentVolume", "is deleted"},
	{"apps", "StatefulSet", "is deleted, with its pods"},
};

void risks_report_findings(struct diag *diag, const struct change *change)
{
	const void *about = diag->about;
	struct arena scratch = {0};

	ARRAY_EACH(each, change) {
		if (fate_of(each) == FATE_UPDATED)
			report_immutable_fields(diag, &scratch, change->after->schemas, each);
		arena_reset(&scratch);
	}
	report_removals(diag, &scratch, change);
	diag->about = about;
	arena_release(&scratch);
}

static const char *effect_of_deletion(const struct resource *resource)
{
	const struct node *claims =
		node_at(resource->root, "spec.persistentVolumeClaimRetentionPolicy.whenDeleted");

	if (resource_is(resource, "apps", "StatefulSet") && str_is(node_text(claims), "Delete"))
		return "is deleted, with its pods and their claims";
	for (size_t i = 0; i < COUNT_OF(deletions); i++)
		if (resource_is(resource, deletions[i].group, deletions[i].kind))
			return deletions[i].effect;
	return NULL;
}

static void assess_deletion(struct assessment *assessment, const struct resource_change *change)
{
	const char *effect = effect_of_deletion(change->before);

	if (effect)
		add_risk(assessment, RISK_DELETION, change->before, "%s",
			 fate_of(change) == FATE_ORPHANED
				 ? "is no longer deployed, but is not pruned"
				 : effect);
}

/* Returns whether the object is replaced. */
static bool assess_replacement(struct assessment *assessment, const struct resource_change *change)
{
	struct refusals refusals = find_refusals(assessment->scratch, change);

	if (refusals.count)
		add_risk(assessment, RISK_DELETION, change->after,
			 "is deleted and created again, since `%s` cannot be changed",
			 refusals.items[0].field->path);
	return refusals.count > 0;
}

static void assess(struct assessment *assessment, const struct resource_change *change)
{
	enum fate fate = fate_of(change);

	if (fate == FATE_DELETED || fate == FATE_ORPHANED || fate == FATE_SUPERSEDED)
		assess_deletion(assessment, change);
	if (change->after && fate != FATE_SKIPPED)
		assess_access(assessment, change);
	if (fate == FATE_UPDATED ||
	    (fate == FATE_FORCED && !assess_replacement(assessment, change)))
		assess_restart(assessment, change);
}

struct risks risks_list(struct arena *arena, const struct change *change)
{
	struct arena scratch = {0};
	struct assessment assessment = {arena, &scratch, change};

	ARRAY_EACH(each, change)
		assess(&assessment, each);
	arena_release(&scratch);
	return assessment.risks;
}
