#include "tools/check/check.h"

#include "base/core/map.h"
#include "kube/schema/describe.h"
#include "tools/check/removed_apis.h"
#include "tools/check/validate.h"
#include "yaml/edit/convert.h"
#include "yaml/write/print.h"

/*
 * Gives each scalar the type that it has in the output. Printing comes first for its errors and
 * warnings; the conversion would only repeat them, so its own are dropped.
 */
static bool retype_as_printed(struct diag *diag, const struct resource_set *resources)
{
	struct diag ignored = diag_tentative(diag);
	struct step step = {.arena = diag->arena, .diag = &ignored};
	struct buf text = {0};
	bool ok = true;

	for (size_t i = 0; ok && i < resources->count; i++) {
		struct node *root = resources->items[i]->root;

		text.len = 0;
		ok = yaml_print(&text, diag, root);
		if (ok)
			yaml_convert_to_json(&step, root);
	}
	buf_release(&text);
	return ok;
}

/* The kind that a CRD defines, or "" for any other resource. */
static struct str defined_kind(const struct resource *resource)
{
	const struct node *names = node_get(node_get(resource->root, STR("spec")), STR("names"));

	return str_is(resource->id.gvk.kind, "CustomResourceDefinition")
		       ? node_text(node_get(names, STR("kind")))
		       : STR("");
}

static const struct schemas *schemas_of(struct diag *diag, const struct resource_set *resources,
					struct str version)
{
	const struct schemas *schemas =
		schemas_for_validation(resources->schemas, diag, (struct located){version});
	struct node_list crds = {0};
	struct map kinds = {0};

	/* Most CRDs have no resource in their own build, and reading one is not cheap. */
	ARRAY_EACH(resource, resources)
		map_put(diag->arena, &kinds, (*resource)->id.gvk.kind, *resource);
	ARRAY_EACH(resource, resources)
		if (map_get(&kinds, defined_kind(*resource)))
			ARRAY_PUSH(diag->arena, &crds, (*resource)->root);
	return schemas ? schemas_add_crds(schemas, diag, &crds) : NULL;
}

bool check_resources(struct diag *diag, const struct resource_set *resources,
		     struct check_options options, struct arena *lasting, struct coverage *coverage)
{
	if (!retype_as_printed(diag, resources))
		return false;

	const struct schemas *schemas = schemas_of(diag, resources, options.version);

	if (!schemas)
		return false;
	coverage->resources += resources->count;
	ARRAY_EACH(each, resources) {
		const struct resource_id *id = &(*each)->id;

		if (!validate_resource(diag, schemas, *each, options.is_base) &&
		    !report_if_removed(diag, *each, options.version))
			ARRAY_PUSH(lasting, &coverage->unchecked,
				   str_format(lasting, "%.*s (%.*s)", STR_ARG(id->gvk.kind),
					      STR_ARG(id->api_version)));
	}
	return true;
}
