#include "tools/validate/served_versions.h"

#include "tools/validate/formats.h"

static bool may_be(const struct node *name, struct str version)
{
	return str_eq(node_text(name), version) || value_is_placeholder(name);
}

bool report_if_not_served(struct diag *diag, const struct resource *resource,
			  const struct resource *crd)
{
	const struct node *written = node_get(resource->root, STR("apiVersion"));
	const struct node *spec = node_get(crd->root, STR("spec"));
	const struct node *versions = node_get(spec, STR("versions")), *successor = NULL;
	const struct gvk *type = &resource->id.gvk;

	ITEM_EACH(version, versions) {
		const struct node *name = node_get(*version, STR("name"));

		if (!name || str_is(node_text(node_get(*version, STR("served"))), "false"))
			continue;
		if (may_be(name, type->version))
			return false;
		if (!successor || str_is(node_text(node_get(*version, STR("storage"))), "true"))
			successor = name;
	}
	if (!successor || value_is_placeholder(written))
		return false;
	finding_at(diag, "unknown-kind", node_pos(written),
		   "the CRD of %.*s in this build does not serve `%.*s`", STR_ARG(type->kind),
		   STR_ARG(type->version));
	diag_hint(diag, "use %.*s/%.*s", STR_ARG(type->group), STR_ARG(node_text(successor)));
	diag_related(diag, node_pos(successor), "the CRD serves this version");
	return true;
}
