#include "kube/schema/crd.h"

#include "base/core/buf.h"

#define OBJECT_META DEFINITIONS_POINTER "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"

/* What the versions of one CRD have in common. */
struct crd {
	struct layer *layer;
	struct diag *diag;
	struct str group, kind;
	enum scope scope;
	const struct node *shared_schema; /* v1beta1 only */
	bool keeps_unknown_fields;
};

static struct str definition_name(const struct crd *crd, struct str version)
{
	struct str_list labels = str_split(crd->layer->arena, crd->group, STR("."));
	struct buf name = {0};

	for (size_t i = labels.count; i > 0; i--)
		buf_printf(&name, "%.*s.", STR_ARG(labels.items[i - 1]));
	buf_printf(&name, "%.*s.%.*s", STR_ARG(version), STR_ARG(crd->kind));
	return buf_finish(&name, crd->layer->arena);
}

/* An API server gives every custom resource these fields, whatever its CRD says. */
static void add_standard_fields(struct arena *arena, struct declared_schema *root)
{
	enum { STANDARD_FIELDS = 3 };
	struct declared_schema *text = ARENA_NEW(arena, struct declared_schema);
	struct declared_schema *metadata = ARENA_NEW(arena, struct declared_schema);
	struct property *all =
		ARENA_NEW_ARRAY(arena, struct property, root->property_count + STANDARD_FIELDS);
	size_t count = 0;

	/* A root that lists no fields allows any field, and must still do so afterwards. */
	if (!root->property_count && !root->other_fields)
		root->marks |= 1U << MARK_KEEPS_UNKNOWN_FIELDS;
	text->type = SCHEMA_STRING;
	metadata->ref = STR(OBJECT_META);
	for (; count < root->property_count; count++)
		all[count] = root->properties[count];
	all[count++] = (struct property){STR("apiVersion"), text};
	all[count++] = (struct property){STR("kind"), text};
	all[count++] = (struct property){STR("metadata"), metadata};
	root->properties = all;
	root->property_count = (uint32_t)properties_sort(all, count);
}

static bool read_version(const struct crd *crd, const struct node *name,
			 const struct node *own_schema)
{
	struct arena *arena = crd->layer->arena;
	struct str version = node_value(name);
	struct str api_version =
		str_format(arena, "%.*s/%.*s", STR_ARG(crd->group), STR_ARG(version));
	struct layer_type *type =
		layer_add_type(crd->layer, (struct schema_type_name){api_version, crd->kind});
	const struct node *schema = node_get(own_schema, STR("openAPIV3Schema"));
	struct schema_reader reader = {arena, crd->diag, .in_crd = true,
				       .keeps_unknown_fields = crd->keeps_unknown_fields};

	type->scope = crd->scope;
	if (node_is_null(schema))
		schema = crd->shared_schema;
	if (node_is_null(schema))
		return true;

	struct declared_schema *root = declared_schema_read(&reader, schema);

	if (!root)
		return false;
	add_standard_fields(arena, root);

	struct definition *definition =
		layer_add_definition(crd->layer, definition_name(crd, version));

	definition->declared = root;
	definition->alias = root->ref;
	definition->offset = node_pos(schema).offset;
	layer_bind(crd->layer, definition, type);
	return true;
}

static bool read_scope(struct diag *diag, const struct node *value, enum scope *scope)
{
	struct str name = node_value(value);

	*scope = str_is(name, "Cluster") ? SCOPE_CLUSTER : SCOPE_NAMESPACED;
	if (*scope == SCOPE_CLUSTER || !name.len || str_is(name, "Namespaced"))
		return true;
	return error_at(diag, node_pos(value), "the scope of a CRD must be Namespaced or Cluster");
}

/* preserveUnknownFields is true by default in v1beta1 of the CRD API, and false in v1. */
static bool keeps_unknown_fields(const struct node *manifest)
{
	const struct node *setting =
		node_get(node_get(manifest, STR("spec")), STR("preserveUnknownFields"));

	if (node_is_null(setting))
		return str_ends_with(node_text(node_get(manifest, STR("apiVersion"))),
				     STR("/v1beta1"));
	return str_is(node_text(setting), "true");
}

static bool read_crd(struct layer *layer, struct diag *diag, const struct node *manifest)
{
	const struct node *spec = node_get(manifest, STR("spec"));
	const struct node *versions = node_get(spec, STR("versions"));
	const struct node *only_version = node_get(spec, STR("version"));
	struct crd crd = {
		.layer = layer,
		.diag = diag,
		.group = node_value(node_get(spec, STR("group"))),
		.kind = node_value(node_get(node_get(spec, STR("names")), STR("kind"))),
		.shared_schema =
			node_get(node_get(spec, STR("validation")), STR("openAPIV3Schema")),
		.keeps_unknown_fields = keeps_unknown_fields(manifest),
	};
	bool lists_versions = node_is_list(versions) && versions->len;

	if (!crd.group.len || !crd.kind.len || (!lists_versions && !node_value(only_version).len))
		return error_at(diag, node_pos(spec ? spec : manifest),
				"a CRD needs spec.group, spec.names.kind and spec.versions");
	if (!read_scope(diag, node_get(spec, STR("scope")), &crd.scope))
		return false;
	if (!lists_versions)
		return read_version(&crd, only_version, NULL);
	ITEM_EACH(version, versions) {
		const struct node *name = node_get(*version, STR("name"));

		if (!node_value(name).len)
			return error_at(diag, node_pos(*version),
					"a version of a CRD needs a name");
		if (!read_version(&crd, name, node_get(*version, STR("schema"))))
			return false;
	}
	return true;
}

bool crd_read(struct layer *layer, struct diag *diag, const struct node *manifest, size_t *found)
{
	struct str kind = node_value(node_get(manifest, STR("kind")));
	/* An API server leaves `kind` out of the items of a typed list. */
	bool all_crds = str_is(kind, "CustomResourceDefinitionList");
	const struct node *items = node_get(manifest, STR("items"));

	if (str_is(kind, "CustomResourceDefinition")) {
		(*found)++;
		return read_crd(layer, diag, manifest);
	}
	if (!str_ends_with(kind, STR("List")))
		return true;
	ITEM_EACH(item, items) {
		*found += all_crds;
		if (all_crds ? !read_crd(layer, diag, *item) : !crd_read(layer, diag, *item, found))
			return false;
	}
	return true;
}
