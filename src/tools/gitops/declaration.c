#include "tools/gitops/declaration.h"

#include "tools/gitops/repository_url.h"

struct declarations declarations_in(struct arena *arena, const struct resource_set *resources)
{
	struct declarations found = {0};

	ARRAY_EACH(resource, resources) {
		struct declaration each = {*resource, .diag.arena = arena};

		if (flux_is_kustomization(*resource))
			each.flux = flux_kustomization_decode(arena, &each.diag, *resource);
		else if (argocd_is_application(*resource))
			each.argocd = argocd_application_decode(arena, &each.diag, *resource);
		else
			continue;
		each.spec = tree_digest(each.argocd ? each.argocd->spec
						    : node_get((*resource)->root, STR("spec")));
		ARRAY_PUSH(arena, &found, each);
	}
	return found;
}

bool declaration_is_namesake(const struct declaration *a, const struct declaration *b)
{
	const struct resource_id *first = &a->object->id, *second = &b->object->id;

	return str_eq(first->gvk.kind, second->gvk.kind) && str_eq(first->name, second->name) &&
	       str_eq(namespace_or_default(first->namespace),
		      namespace_or_default(second->namespace));
}

static struct str argocd_destination(struct arena *arena, const struct argocd_destination *to)
{
	struct str server = repository_key(arena, to->server.text);

	str_strip_suffix(&server, STR("/"));
	if (str_is(to->name.text, "in-cluster") ||
	    str_starts_with(server, STR("kubernetes.default.svc")))
		return STR("");
	return str_or(to->name.text, server);
}

struct str declaration_destination(struct arena *arena, const struct declaration *declaration)
{
	const struct node *config = object_spec(declaration->object, STR("kubeConfig"));

	if (declaration->argocd)
		return argocd_destination(arena, &declaration->argocd->destination);
	FIELD_EACH(reference, config)
		return str_format(arena, "%.*s.%.*s",
				  STR_ARG(node_value(node_get(reference->value, STR("name")))),
				  STR_ARG(namespace_or_default(declaration->object->id.namespace)));
	return STR("");
}

static bool has_sync_option(const struct declaration *declaration, const char *option)
{
	const struct node *options =
		node_get(object_spec(declaration->object, STR("syncPolicy")), STR("syncOptions"));

	ITEM_EACH(item, options)
		if (str_is(node_text(*item), option))
			return true;
	return false;
}

static bool is_set_to(const struct declaration *declaration, struct str field, bool wanted)
{
	bool value;

	return str_to_bool(node_text(object_spec(declaration->object, field)), &value) &&
	       value == wanted;
}

bool declaration_forces(const struct declaration *declaration)
{
	return is_set_to(declaration, STR("force"), true) ||
	       has_sync_option(declaration, "Force=true");
}

bool declaration_never_prunes(const struct declaration *declaration)
{
	return is_set_to(declaration, STR("prune"), false) ||
	       has_sync_option(declaration, "Prune=false");
}
