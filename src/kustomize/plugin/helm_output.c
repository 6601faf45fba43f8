/* Upstream: Generate in api/internal/builtins/HelmChartInflationGenerator.go. */
#include "kustomize/plugin/helm_output.h"

#include "kube/resource/build_state.h"
#include "kube/resource/metadata.h"
#include "kube/resource/read.h"
#include "kube/secret/secret.h"
#include "kustomize/plugin/exchange.h"

static bool add_unless_local(struct plugin_call *call, struct node *root,
			     struct resource_list *resources)
{
	struct step *step = call->step;

	if (node_is_empty(root))
		return true;
	if (!resource_validate(step->diag, root))
		return false;

	const struct node *local = annotation_get(root, STR("config.kubernetes.io/local-config"));

	if (local && !str_is(node_value(local), "false"))
		return true;

	struct resource *resource = resource_new(step->arena, call->schemas, root);

	ARRAY_PUSH(step->arena, resources, resource);
	return build_state_absorb(step, resource);
}

/* Returns the items of a List that is the only document, or NULL. */
static const struct node *items_of_lone_list(const struct yaml_documents *documents)
{
	if (!documents->has_no_separator || documents->roots.count != 1)
		return NULL;

	const struct node *root = documents->roots.items[0];
	struct str kind = node_value(node_get(root, STR("kind")));

	return str_is(kind, "List") || str_is(kind, "ResourceList") ? node_get(root, STR("items"))
								    : NULL;
}

/* Takes each document for one resource, even a List, and drops local configuration at once. */
static bool read_document_by_document(struct plugin_call *call, const struct source *output,
				      struct resource_list *resources)
{
	struct step *step = call->step;
	struct yaml_documents documents = {0};

	if (!yaml_read_resources(step->arena, step->diag, NULL, output, &documents))
		return false;
	secret_mark_aliases(step->arena, &documents);

	const struct node *items = items_of_lone_list(&documents);
	struct node_list roots = documents.roots;

	if (node_is_list(items))
		roots = (struct node_list){items->items, items->len};
	ARRAY_EACH(root, &roots)
		if (!add_unless_local(call, *root, resources))
			return false;
	return exchange_check_unique(call, output, resources);
}

/*
 * If the output does not read as a file of resources does, kustomize tries a second way. That gets
 * past a bad item in a List, and past a duplicate that is in a List or is local configuration.
 */
bool helm_output_read(struct plugin_call *call, const struct source *output,
		      struct resource_list *resources)
{
	struct diag *diag = call->step->diag;
	struct diag first = diag_tentative(diag), second = first;
	struct step step = *call->step;
	struct plugin_call attempt = *call;

	attempt.step = &step;
	step.diag = &first;
	if (exchange_read(&attempt, output, resources)) {
		diag_take(diag, &first);
		return true;
	}
	ARRAY_CLEAR(resources);
	step.diag = &second;

	bool ok = read_document_by_document(&attempt, output, resources);

	diag_take(diag, ok ? &second : &first);
	return ok;
}
