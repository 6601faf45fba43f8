#include "kustomize/config/crd_specs.h"

#include "base/core/limits.h"
#include "kube/resource/spec_tables.h"
#include "yaml/edit/edit.h"
#include "yaml/read/read.h"

/* References between definitions can make the number of paths grow exponentially. */
enum { MAX_PATHS = 100000 };

struct derivation {
	struct arena *arena;
	struct diag *diag;
	const struct node *definitions;
	struct spec_tables *tables;
	struct str kind;
	size_t paths;
};

/* The definitions being expanded, innermost first. */
struct expansion {
	const struct node *definition;
	const struct expansion *outer;
};

static const struct node *get_any_case(const struct node *map, struct str name)
{
	FIELD_EACH(field, map)
		if (str_eq_ignoring_case(field_name(field), name))
			return field->value;
	return NULL;
}

static const struct node *properties_of(const struct node *definition)
{
	return node_get(get_any_case(definition, STR("schema")), STR("properties"));
}

static const struct node *extension(const struct node *property, struct str name)
{
	const struct node *value = node_get(property, name);

	return node_is_string(value) ? value : NULL;
}

static bool add_if_marked(struct derivation *derivation, const struct node *property,
			  struct str mark, enum spec_table table, const struct field_spec *spec)
{
	return !extension(property, mark) ||
	       field_specs_merge_one(derivation->arena, derivation->diag,
				     &derivation->tables->specs[table], spec);
}

static bool add_reference(struct derivation *derivation, const struct node *property,
			  struct field_spec spec)
{
	const struct node *version =
		extension(property, STR("x-kubernetes-object-ref-api-version"));
	const struct node *kind = extension(property, STR("x-kubernetes-object-ref-kind"));
	const struct node *key = extension(property, STR("x-kubernetes-object-ref-name-key"));
	struct str name = key ? node_text(key) : STR("name");

	if (!version || !kind)
		return true;
	spec.path = str_format(derivation->arena, "%.*s/%.*s", STR_ARG(spec.path), STR_ARG(name));

	struct reference_rule rule = {{.version = node_text(version), .kind = node_text(kind)},
				      {arena_copy(derivation->arena, &spec, sizeof(spec)), 1, 0}};

	return reference_rules_merge_one(derivation->arena, derivation->diag,
					 &derivation->tables->references, &rule);
}

static bool check_expansion(struct derivation *derivation, const struct expansion *expansion)
{
	size_t depth = 0;

	for (const struct expansion *outer = expansion->outer; outer; outer = outer->outer, depth++)
		if (outer->definition == expansion->definition)
			return error_at(
				derivation->diag, node_pos(expansion->definition),
				"this definition refers to itself, so its paths have no end");
	if (depth < LIMIT_NESTING && derivation->paths < MAX_PATHS)
		return true;
	return error_at(derivation->diag, node_pos(expansion->definition),
			"these definitions pass the limit of %d paths or %d levels", MAX_PATHS,
			LIMIT_NESTING);
}

static bool expand(struct derivation *derivation, const struct expansion *expansion,
		   struct str prefix)
{
	const struct node *properties = properties_of(expansion->definition);

	if (!check_expansion(derivation, expansion))
		return false;
	FIELD_EACH(field, properties) {
		const struct node *property = field->value;
		struct field_spec spec = {
			.gvk.kind = derivation->kind,
			.path = str_concat(derivation->arena, prefix, field_name(field)),
			.pos = node_pos(&field->key)};
		struct expansion inner = {node_get(derivation->definitions,
						   node_text(node_get(property, STR("$ref")))),
					  expansion};

		derivation->paths++;
		if (!add_if_marked(derivation, property, STR("x-kubernetes-annotation"),
				   SPECS_COMMON_ANNOTATIONS, &spec) ||
		    !add_if_marked(derivation, property, STR("x-kubernetes-label-selector"),
				   SPECS_COMMON_LABELS, &spec) ||
		    !add_if_marked(derivation, property, STR("x-kubernetes-identity"),
				   SPECS_NAME_PREFIX, &spec) ||
		    !add_reference(derivation, property, spec))
			return false;
		if (inner.definition &&
		    !expand(derivation, &inner, str_concat(derivation->arena, spec.path, STR("/"))))
			return false;
	}
	return true;
}

static bool refuse_definitions(struct diag *diag, const struct node *found)
{
	error_at(diag, node_pos(found),
		 "`crds` takes OpenAPI definitions by type name, but this is %s",
		 node_kind_name(found));
	return error_hint(diag, "a CustomResourceDefinition goes under `resources` or `openapi`");
}

static bool check_definition(struct diag *diag, const struct node *definition)
{
	const struct node *properties = properties_of(definition);

	if (!node_is_null(definition) && !node_is_map(definition))
		return refuse_definitions(diag, definition);
	FIELD_EACH(field, properties)
		if (!node_expect(diag, field->value, NODE_MAP, field_name(field)))
			return false;
	return node_expect(diag, get_any_case(definition, STR("schema")), NODE_MAP,
			   STR("Schema")) &&
	       node_expect(diag, properties, NODE_MAP, STR("properties")) &&
	       node_expect(diag, get_any_case(definition, STR("dependencies")), NODE_LIST,
			   STR("Dependencies"));
}

bool crd_specs_read(struct arena *arena, struct diag *diag, const struct source *source,
		    struct spec_tables *tables)
{
	struct node *root;

	if (!(str_starts_with(source->text, STR("{")) ? json_read : yaml_read_settings)(
		    arena, diag, source, &root))
		return false;
	if (!node_is_null(root) && !node_is_map(root))
		return refuse_definitions(diag, root);

	struct derivation derivation = {arena, diag, root, tables};

	FIELD_EACH(entry, root) {
		const struct node *properties = properties_of(entry->value);
		struct str name = field_name(entry);

		if (!check_definition(diag, entry->value))
			return false;
		if (!node_get(properties, STR("kind")) ||
		    !node_get(properties, STR("apiVersion")) ||
		    !node_get(properties, STR("metadata")))
			continue;
		/* The kind follows the last dot. Without a dot, STR_NOT_FOUND + 1 is 0. */
		derivation.kind = str_skip(name, str_find_last_char(name, '.') + 1);
		if (!expand(&derivation, &(struct expansion){entry->value, NULL}, STR("")))
			return false;
	}
	return true;
}
