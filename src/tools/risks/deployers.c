#include "tools/risks/deployers.h"

#include "base/core/memory.h"
#include "kube/resource/metadata.h"

#define FLUX(name) STR_INIT("kustomize.toolkit.fluxcd.io/" name)
#define ARGO_CD(name) STR_INIT("argocd.argoproj.io/" name)

static const struct marker {
	enum fate fate;
	struct str key;
	struct str word; /* one of the value's parts between commas; "" for any */
	bool may_be_label;
} markers[] = {
	{FATE_FORCED, FLUX("force"), STR_INIT("enabled"), true},
	{FATE_FORCED, ARGO_CD("sync-options"), STR_INIT("Force=true")},
	{FATE_FORCED, ARGO_CD("hook")},
	{FATE_FORCED, STR_INIT("helm.sh/hook")},
	{FATE_SKIPPED, FLUX("ssa"), STR_INIT("IfNotPresent"), true},
	{FATE_SKIPPED, FLUX("ssa"), STR_INIT("Ignore"), true},
	{FATE_SKIPPED, FLUX("reconcile"), STR_INIT("disabled"), true},
	{FATE_SKIPPED, ARGO_CD("hook"), STR_INIT("Skip")},
	{FATE_ORPHANED, FLUX("prune"), STR_INIT("disabled"), true},
	{FATE_ORPHANED, FLUX("reconcile"), STR_INIT("disabled"), true},
	{FATE_ORPHANED, FLUX("ssa"), STR_INIT("Ignore"), true},
	{FATE_ORPHANED, ARGO_CD("sync-options"), STR_INIT("Prune=false")},
};

static bool has_word(const struct node *value, struct str word)
{
	for (struct str rest = node_value(value), part; rest.len;) {
		str_cut(rest, ',', &part, &rest);
		if (!word.len || str_eq_ignoring_case(str_trim(part), word))
			return true;
	}
	return false;
}

static bool is_marked(const struct resource *resource, enum fate fate)
{
	const struct node *annotations = metadata_get(resource->root, ANNOTATIONS);
	const struct node *labels = metadata_get(resource->root, LABELS);

	for (const struct marker *each = markers; each < markers + COUNT_OF(markers); each++)
		if (each->fate == fate &&
		    (has_word(node_get(annotations, each->key), each->word) ||
		     (each->may_be_label && has_word(node_get(labels, each->key), each->word))))
			return true;
	return false;
}

enum fate fate_of(const struct resource_change *change)
{
	const struct resource *before = change->before, *after = change->after;

	if (!before)
		return FATE_CREATED;
	if (!after)
		return change->is_not_pruned || is_marked(before, FATE_ORPHANED) ? FATE_ORPHANED
										 : FATE_DELETED;
	/* An object with only a `generateName` is new each time. */
	if (!after->id.name.len || !str_eq(before->id.name, after->id.name))
		return FATE_SUPERSEDED;
	if (is_marked(after, FATE_SKIPPED))
		return FATE_SKIPPED;
	return change->is_forced || is_marked(after, FATE_FORCED) ? FATE_FORCED : FATE_UPDATED;
}
