#include "kube/schema/crd.h"

#include "base/core/buf.h"
#include "kube/schema/constraint_text.h"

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

struct str crd_definition_name(struct arena *arena, struct schema_type_name type)
{
	struct str group, version;
	struct buf name = {0};

	str_cut(type.api_version, '/', &group, &version);

	struct str_list labels = str_split(arena, group, STR("."));

	for (size_t i = labels.count; i > 0; i--)
		buf_printf(&name, "%.*s.", STR_ARG(labels.items[i - 1]));
	buf_printf(&name, "%.*s.%.*s", STR_ARG(version), STR_ARG(type.kind));
	return buf_finish(&name, arena);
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

/* Two things that limit a resource have no place in its schema once that has been read. */
static struct str root_constraints(const struct schema_reader *reader, const struct node *schema,
				   const struct node *subresources)
{
	struct constraint_values values = constraint_values_find(schema);
	const struct node *metadata =
		node_get(node_get(schema, STR("properties")), STR("metadata"));

	/* A CRD may limit these two fields and no others. */
	if (node_get(node_get(metadata, STR("properties")), STR("name")) ||
	    node_get(node_get(metadata, STR("properties")), STR("generateName")))
		values.of[KEYWORD_METADATA] = metadata;
	values.of[KEYWORD_REPLICAS_PATH] =
		node_get(node_get(subresources, STR("scale")), STR("specReplicasPath"));
	return constraint_text_write(reader, &values);
}

bool crd_read_root(struct layer *layer, struct schema_reader *reader, struct layer_type *type,
		   const struct node *schema, const struct node *subresources)
{
	struct declared_schema *root = declared_schema_read(reader, schema);

	if (!root)
		return false;
	add_standard_fields(layer->arena, root);
	root->marks |= 1U << MARK_WHOLE_TYPE;
	root->constraints = root_constraints(reader, schema, subresources);

	struct definition *definition =
		layer_add_definition(layer, crd_definition_name(layer->arena, type->name));

	definition->declared = root;
	definition->alias = root->ref;
	definition->offset = node_pos(schema).offset;
	layer_bind(layer, definition, type);
	return true;
}

/* `entry` is the item of `versions`, or NULL for the only version of a v1beta1 CRD. */
static bool read_version(const struct crd *crd, const struct node *name, const struct node *entry)
{
	struct arena *arena = crd->layer->arena;
	struct str api_version =
		str_format(arena, "%.*s/%.*s", STR_ARG(crd->group), STR_ARG(node_value(name)));
	struct layer_type *type =
		layer_add_type(crd->layer, (struct schema_type_name){api_version, crd->kind});
	const struct node *schema =
		node_get(node_get(entry, STR("schema")), STR("openAPIV3Schema"));
	struct schema_reader reader = {arena, crd->diag, .in_crd = true,
				       .keeps_unknown_fields = crd->keeps_unknown_fields};

	type->scope = crd->scope;
	if (node_is_null(schema))
		schema = crd->shared_schema;
	return node_is_null(schema) || crd_read_root(crd->layer, &reader, type, schema,
						     node_get(entry, STR("subresources")));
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
		if (!read_version(&crd, name, *version))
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
