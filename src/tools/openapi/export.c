/*
 * kustomize reads one document, combines no definitions and infers nothing. So this walks each type
 * as kustc has resolved it, and writes an outline: the fields that can make a difference to a
 * patch.
 */
#include "tools/openapi/export.h"

#include "base/core/ascii.h"
#include "base/core/limits.h"
#include "base/text/sha256.h"
#include "kube/schema/compile.h"
#include "kube/schema/enumerate.h"

enum {
	LONGEST_INLINE = 240, /* bytes of JSON; a longer outline becomes a definition */
	DIGEST_BYTES = 6, /* in the name of a definition */
	LIMIT_EXPORTED_SCHEMAS = 5000000,
};

struct outline {
	const struct declared_schema *body; /* NULL until the walk has left it */
	const struct declared_schema *use; /* the body or a $ref to it; NULL if it is left out */
	struct str recursive_name; /* set if the walk met the schema again below itself */
};

struct exporter {
	struct arena *arena;
	struct diag *diag;
	const struct schemas *schemas;
	struct layer document;
	struct map outlines; /* by schema_key */
	struct map by_text; /* the definitions, by their JSON */
	struct schema_type_name type; /* the one being walked */
	bool is_whole_type; /* its schema lists every field, not only those that lead to lists */
	unsigned depth, recursive_count;
	bool is_past_limit;
};

static const struct declared_schema anything = {0};

/*
 * A name ends in a digest of `content`. So it does not change with the rest of the document, and
 * two exports that are layers of one stack agree on what it means.
 */
static struct str make_name(struct arena *arena, struct str field, struct str content)
{
	unsigned char digest[SHA256_BYTES];
	struct buf name = {0};

	for (size_t i = 0; i < field.len; i++)
		if (ascii_is_alphanumeric(field.ptr[i]))
			buf_add_char(&name, field.ptr[i]);
	buf_add_char(&name, '.');
	sha256(content, digest);
	for (size_t i = 0; i < DIGEST_BYTES; i++)
		buf_printf(&name, "%02x", digest[i]);
	return buf_finish(&name, arena);
}

static struct str text_of(struct arena *arena, const struct declared_schema *body)
{
	struct buf text = {0};

	declared_schema_print(&text, body);
	return buf_finish(&text, arena);
}

/* Equal bodies share one definition, which is named after the first field that has it. */
static struct definition *define(struct exporter *exporter, struct str field,
				 const struct declared_schema *body, struct str text)
{
	void **known = map_slot(exporter->arena, &exporter->by_text, text);

	if (!*known) {
		struct definition *definition = layer_add_definition(
			&exporter->document, make_name(exporter->arena, field, text));

		definition->declared = body;
		*known = definition;
	}
	return *known;
}

static const struct declared_schema *refer_to(struct arena *arena, struct str name)
{
	struct declared_schema *reference = ARENA_NEW(arena, struct declared_schema);

	reference->ref = str_concat(arena, STR(DEFINITIONS_POINTER), name);
	return reference;
}

static bool is_scalar(const struct schema *schema)
{
	struct schema_facts facts = schema_describe(schema);

	return facts.int_or_string || facts.quantity ||
	       (facts.type != SCHEMA_ANY && facts.type != SCHEMA_OBJECT &&
		facts.type != SCHEMA_ARRAY);
}

/*
 * A map that no schema describes is merged as the type that its own apiVersion and kind name. So
 * an object that can have those fields must stay described, even if nothing in it merges.
 */
static bool may_hold_resource(const struct exporter *exporter, const struct schema *schema)
{
	struct schema_facts facts = schema_describe(schema);

	if (is_scalar(schema) || facts.type == SCHEMA_ARRAY)
		return false;
	if (!(exporter->is_whole_type || facts.built_in) || facts.keeps_unknown_fields ||
	    facts.embedded_resource)
		return true;
	if (!schema_field_count(schema))
		return !facts.describes_other_fields;
	return schema_declares_field(schema, STR("apiVersion")) &&
	       schema_declares_field(schema, STR("kind"));
}

static struct list_traits *merging_traits(struct arena *arena, struct merge_rule rule)
{
	struct list_traits *traits = ARENA_NEW(arena, struct list_traits);

	traits->strategy = STR("merge");
	if (rule.key_count == 1 && rule.keys[0].len) {
		traits->merge_key = rule.keys[0];
	} else {
		for (size_t i = 0; i < rule.key_count; i++)
			ARRAY_PUSH(arena, &traits->map_keys, rule.keys[i]);
		traits->has_map_keys = rule.key_count > 0;
	}
	return traits;
}

/*
 * kustomize needs none of these. kustc does when it reads the export: lest the built-in schema
 * merge the list after all, or `list-replaced` be reported for a list that is atomic on purpose.
 */
static struct list_traits *replacing_traits(struct exporter *exporter, const struct schema *list)
{
	enum replace_reason reason = schema_replace_reason(list);
	struct list_traits traits = {0};

	if (reason != REPLACED_ON_REQUEST) {
		struct diag ignored = {.arena = exporter->arena};
		const struct schema *items = schema_items(exporter->schemas, &ignored, list);

		if (!items || is_scalar(items))
			return NULL;
	}
	if (reason == REPLACED_ATOMIC)
		traits.list_type = STR("atomic");
	else if (reason == REPLACED_ON_REQUEST || reason == REPLACED_BUILT_IN)
		traits.strategy = STR("replace");
	else
		return NULL;
	return arena_copy(exporter->arena, &traits, sizeof(traits));
}

static struct outline *outline_of(struct exporter *exporter, struct str field,
				  const struct schema *schema);

/* What to write for a field, or NULL to leave it out. `schema` may be NULL. */
static const struct declared_schema *use_of(struct exporter *exporter, struct str field,
					    const struct schema *schema)
{
	struct outline *outline = schema ? outline_of(exporter, field, schema) : NULL;

	if (!outline || outline->body)
		return outline ? outline->use : NULL;
	if (!outline->recursive_name.len)
		outline->recursive_name = make_name(exporter->arena, field,
						    str_format(exporter->arena, "%.*s %.*s %u",
							       STR_ARG(exporter->type.api_version),
							       STR_ARG(exporter->type.kind),
							       exporter->recursive_count++));
	return refer_to(exporter->arena, outline->recursive_name);
}

static void outline_fields(struct exporter *exporter, struct str field, const struct schema *schema,
			   struct declared_schema *body)
{
	const struct schemas *schemas = exporter->schemas;
	struct str_list names = schema_list_fields(exporter->arena, schema);
	ARRAY_OF(struct property) kept = {0};

	body->other_fields =
		use_of(exporter, field, schema_other_fields(schemas, exporter->diag, schema));
	ARRAY_EACH(name, &names) {
		const struct declared_schema *use = use_of(
			exporter, *name, schema_field(schemas, exporter->diag, schema, *name));

		/* A field that is left out would be taken for one of the other fields. */
		if (use || body->other_fields)
			ARRAY_PUSH(exporter->arena, &kept,
				   (struct property){*name, use ? use : &anything});
	}
	body->properties = kept.items;
	body->property_count = (uint32_t)kept.count;
}

static const struct declared_schema *body_of(struct exporter *exporter, struct str field,
					     const struct schema *schema)
{
	struct merge_rule rule = schema_merge_rule(schema);
	struct declared_schema body = {0};

	outline_fields(exporter, field, schema, &body);
	if (rule.merges) {
		body.type = SCHEMA_ARRAY;
		body.list = merging_traits(exporter->arena, rule);
		body.items = use_of(exporter, field,
				    schema_items(exporter->schemas, exporter->diag, schema));
	} else {
		body.list = replacing_traits(exporter, schema);
	}
	if (!body.list && !body.property_count && !body.other_fields)
		return &anything;
	return arena_copy(exporter->arena, &body, sizeof(body));
}

static const struct declared_schema *choose_use(struct exporter *exporter, struct str field,
						const struct schema *schema,
						const struct outline *outline)
{
	const struct declared_schema *body = outline->body;

	if (outline->recursive_name.len) {
		layer_add_definition(&exporter->document, outline->recursive_name)->declared = body;
		return refer_to(exporter->arena, outline->recursive_name);
	}
	if (body == &anything)
		return may_hold_resource(exporter, schema) ? body : NULL;

	struct str text = text_of(exporter->arena, body);

	if (text.len <= LONGEST_INLINE)
		return body;
	return refer_to(exporter->arena, define(exporter, field, body, text)->name);
}

/* Returns NULL past a limit. The outline has no body yet if the walk is still inside it. */
static struct outline *outline_of(struct exporter *exporter, struct str field,
				  const struct schema *schema)
{
	struct arena *arena = exporter->arena;
	struct str key = str_concat(arena, schema_key(arena, schema),
				    exporter->is_whole_type ? STR("whole") : STR(""));
	struct outline *outline = map_get(&exporter->outlines, key);

	if (outline)
		return outline;
	exporter->is_past_limit |= exporter->depth >= LIMIT_NESTING ||
				   exporter->outlines.count >= LIMIT_EXPORTED_SCHEMAS;
	if (exporter->is_past_limit)
		return NULL;
	outline = ARENA_NEW(arena, struct outline);
	map_put(arena, &exporter->outlines, key, outline);
	exporter->depth++;
	outline->body = body_of(exporter, field, schema);
	exporter->depth--;
	outline->use = choose_use(exporter, field, schema, outline);
	return outline;
}

/* kustomize takes a type of unknown scope for namespaced, so only the others need a path. */
static void export_type(struct exporter *exporter, struct schema_type_name name)
{
	const struct schemas *schemas = exporter->schemas;
	const struct schema *schema =
		schemas_find_type(schemas, exporter->diag, name.api_version, name.kind);
	struct layer_type *type = layer_add_type(&exporter->document, name);

	if (schemas_is_cluster_scoped(schemas, name.api_version, name.kind))
		type->scope = SCOPE_CLUSTER;
	exporter->type = name;
	exporter->is_whole_type = schemas_know_scope(schemas, name.api_version, name.kind);

	const struct outline *outline = schema ? outline_of(exporter, name.kind, schema) : NULL;

	/* The body itself is bound, since kustomize follows no $ref at the top of a type. */
	if (outline && outline->body != &anything)
		layer_bind(&exporter->document,
			   define(exporter, name.kind, outline->body,
				  text_of(exporter->arena, outline->body)),
			   type);
}

/* Upstream: initSchema in kyaml/openapi/openapi.go reads kyaml/openapi/kustomizationapi last. */
static bool is_fixed_in_kustomize(struct schema_type_name name)
{
	return str_is(name.api_version, "kustomize.config.k8s.io/v1beta1") &&
	       str_is(name.kind, "Kustomization");
}

bool openapi_export(struct diag *diag, const struct schemas *schemas, struct str *json)
{
	struct arena *arena = diag->arena;
	struct exporter exporter = {arena, diag, schemas, .document.arena = arena};
	struct type_names types = schemas_list_types(arena, schemas);
	struct layer *document = &exporter.document;

	ARRAY_EACH(type, &types) {
		if (is_fixed_in_kustomize(*type))
			warning_at(
				diag, "not-exported", NO_POS,
				"the schema of %.*s (%.*s) is left out, because kustomize always "
				"uses its own",
				STR_ARG(type->kind), STR_ARG(type->api_version));
		else
			export_type(&exporter, *type);
		if (exporter.is_past_limit)
			return error_at(
				diag, NO_POS,
				"at %.*s, the schemas pass the limit of %d levels or %d fields",
				STR_ARG(type->kind), LIMIT_NESTING, LIMIT_EXPORTED_SCHEMAS);
	}
	*json = compile_layers_json(arena, &(struct layer_list){&document, 1}, EXPORT_TITLE, "1");
	return true;
}
