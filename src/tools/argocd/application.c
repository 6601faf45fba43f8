/* Upstream: pkg/apis/application/v1alpha1/types.go of Argo CD. */
#include "tools/argocd/application.h"

#include "yaml/edit/convert.h"
#include "yaml/unmarshal/unmarshal.h"

static const struct member source_members[] = {
	{STRING_MEMBER("repoURL", struct argocd_source, repo_url)},
	{STRING_MEMBER("path", struct argocd_source, path)},
	{STRING_MEMBER("targetRevision", struct argocd_source, target_revision)},
	{STRING_MEMBER("chart", struct argocd_source, chart)},
	{STRING_MEMBER("ref", struct argocd_source, ref)},
};

static const struct field_table source_table = {
	STRUCT_TABLE_WITH_POS(struct argocd_source, source_members)};

static const struct member destination_members[] = {
	{STRING_MEMBER("server", struct argocd_destination, server)},
	{STRING_MEMBER("name", struct argocd_destination, name)},
	{STRING_MEMBER("namespace", struct argocd_destination, namespace)},
};

static const struct field_table destination_table = {
	STRUCT_TABLE(struct argocd_destination, destination_members)};

static const struct member spec_members[] = {
	{STRING_MEMBER("project", struct argocd_application, project)},
	{VALUE_MEMBER("destination", struct argocd_application, destination, destination_table)},
};

static const struct field_table spec_table = {
	STRUCT_TABLE(struct argocd_application, spec_members)};

static bool add_source(const struct unmarshaler *unmarshaler, const struct node *tree,
		       struct argocd_application *application)
{
	struct argocd_source source = {.tree = tree};

	if (node_is_null(tree))
		return true;
	if (!unmarshal(unmarshaler, STR("a source"), &source_table, tree, &source))
		return false;
	ARRAY_PUSH(unmarshaler->arena, &application->sources, source);
	return true;
}

static bool add_sources(const struct unmarshaler *unmarshaler, const struct node *spec,
			struct argocd_application *application)
{
	const struct node *dry = node_get(node_get(spec, STR("sourceHydrator")), STR("drySource"));
	const struct node *sources = node_get(spec, STR("sources"));

	if (!node_is_null(dry))
		return add_source(unmarshaler, dry, application);
	if (node_is_empty(sources))
		return add_source(unmarshaler, node_get(spec, STR("source")), application);
	if (!node_expect(unmarshaler->diag, sources, NODE_LIST, STR("sources")))
		return false;
	ITEM_EACH(source, sources)
		if (!add_source(unmarshaler, *source, application))
			return false;
	return true;
}

struct argocd_application *argocd_application_decode(struct arena *arena, struct diag *diag,
						     const struct resource *resource)
{
	struct unmarshaler unmarshaler = {arena, diag, .ignores_unknown_fields = true};
	struct argocd_application *application = ARENA_NEW(arena, struct argocd_application);
	struct node *root = node_copy(arena, resource->root);

	if (!yaml_convert_to_json(&(struct step){arena, diag}, root))
		return NULL;

	const struct node *metadata = node_get(root, STR("metadata"));
	const struct node *spec = node_get(root, STR("spec"));

	application->spec = spec;
	application->pos = resource_pos(resource);
	application->name = node_located(node_get(metadata, STR("name")));
	application->namespace = node_located(node_get(metadata, STR("namespace")));
	if (!unmarshal(&unmarshaler, STR("spec"), &spec_table, spec, application) ||
	    !add_sources(&unmarshaler, spec, application))
		return NULL;
	return application;
}

struct str argocd_instance_name(struct arena *arena, const struct argocd_application *application)
{
	struct str own = application->namespace.text, argo = application->settings.namespace;

	if (!own.len || !argo.len || str_eq(own, argo))
		return application->name.text;
	return str_format(arena, "%.*s_%.*s", STR_ARG(own), STR_ARG(application->name.text));
}
