#include "tools/check/unknown_kinds.h"

bool report_if_unknown_kind(struct diag *diag, const struct resource *resource)
{
	if (resource->id.api_version.len)
		return false;
	warning_at(diag, "unknown-kind", node_pos(node_get(resource->root, STR("kind"))),
		   "this %.*s has no `apiVersion`", STR_ARG(resource->id.gvk.kind));
	return true;
}
