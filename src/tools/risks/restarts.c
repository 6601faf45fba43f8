/* The workloads whose pods are replaced, because their template changes. */
#include "tools/risks/parts.h"
#include "tools/risks/stored_form.h"

/* Other kinds use a template only for pods that they make later. */
static bool rolls_out(const struct resource *resource)
{
	struct str kind = resource->id.gvk.kind;

	return node_is_list(node_at(resource->root, "spec.template.spec.containers")) &&
	       !str_ends_with(kind, STR("Job")) && !str_ends_with(kind, STR("Template")) &&
	       !str_is(kind, "ReplicaSet") && !str_is(kind, "ReplicationController");
}

static bool differs(struct assessment *assessment, const struct resource_change *change,
		    const char *path)
{
	struct comparison comparison = {assessment->scratch, .reads_placeholders_as_text = true};
	struct twin root = {NULL, change->after->id.gvk.kind, change->before->root,
			    change->after->root};

	return first_difference(&comparison, twin_at(assessment->scratch, &root, path)) != NULL;
}

static bool has(const struct resource *resource, const char *path, const char *value)
{
	return str_is(node_text(node_at(resource->root, path)), value);
}

void assess_restart(struct assessment *assessment, const struct resource_change *change)
{
	const struct resource *resource = change->after;

	if (resource_is(resource, "", "Pod") && differs(assessment, change, "spec.containers"))
		add_risk(assessment, RISK_RESTART, resource, "will restart");
	if (!rolls_out(resource) || has(resource, "spec.replicas", "0") ||
	    has(change->before, "spec.replicas", "0") ||
	    !differs(assessment, change, "spec.template"))
		return;
	if (has(resource, "spec.updateStrategy.type", "OnDelete"))
		add_risk(assessment, RISK_RESTART, resource,
			 "will change its pods only as they are deleted");
	else if (has(resource, "spec.paused", "true"))
		add_risk(assessment, RISK_RESTART, resource,
			 "will restart once it is no longer paused");
	else
		add_risk(assessment, RISK_RESTART, resource, "will restart");
}
