/* No message here quotes a value, so none can give away a Secret. */
#include "tools/check/validate.h"

#include "base/core/memory.h"
#include "base/diag/nearest.h"
#include "kube/resource/field_name.h"
#include "tools/check/formats.h"
#include "yaml/tree/scalar.h"

struct validation {
	struct diag *diag;
	const struct schemas *schemas;
	const struct resource *resource;
	struct pos resource_pos;
	bool allows_incomplete;
	bool schema_is_whole; /* false if it only describes the paths to a few lists */
};

/* The built-in schema requires these fields, but a server defaults them or accepts zero values. */
static const struct {
	const char *parent, *field; /* the parent is a field's name or a kind */
} optional_on_server[] = {
	{"CSIDriver", "spec"},
	{"ControllerRevision", "revision"},
	{"EndpointSlice", "endpoints"},
	{"PriorityClass", "value"},
	{"httpHeaders", "value"},
	{"preferredDuringSchedulingIgnoredDuringExecution", "preference"},
	{"projected", "sources"},
	{"roleRef", "apiGroup"},
	{"sleep", "seconds"},
	{"spec", "limits"},
	{"spec", "podSelector"},
	{"spec", "serviceName"},
	{"sysctls", "value"},
	{"tokenRequests", "audience"},
};

/* The key of the innermost field of the route. For a list item, that is the list's key. */
static const struct node *nearest_key(const struct route *route)
{
	while (route && !route->key)
		route = route->outer;
	return route ? route->key : NULL;
}

/* Names a value without its full path, so a mistake that resources share has one message. */
static struct str name_of(const struct validation *validation, const struct route *route)
{
	if (!route)
		return str_format(validation->diag->arena, "this %.*s",
				  STR_ARG(validation->resource->id.gvk.kind));
	return str_format(validation->diag->arena, "%s`%.*s`", route->key ? "" : "an item of ",
			  STR_ARG(node_text(nearest_key(route))));
}

static void add_resource_note(const struct validation *validation, const struct route *route)
{
	struct arena *arena = validation->diag->arena;

	diag_related(validation->diag, validation->resource_pos, "in %.*s%s%.*s",
		     STR_ARG(id_describe(arena, &validation->resource->id)), route ? ", at " : "",
		     STR_ARG(route_format(arena, route)));
}

/* The hint for a wrong type, or "" if adding or removing quotes would not help. */
static const char *advice_on_quotes(const struct node *value, const struct schema_facts *facts)
{
	if (!node_is_scalar(value))
		return "";
	if (facts->type == SCHEMA_STRING && !facts->int_or_string)
		return "put it in quotes";

	struct node unquoted =
		node_scalar(node_text(value), scalar_resolve(node_text(value)), NO_POS);

	if (!value_unmet_type(&unquoted, facts))
		return "write it without quotes";
	unquoted.tag = scalar_resolve_setting(node_text(value));
	return value_unmet_type(&unquoted, facts) ? "" : "write `true` or `false`";
}

/* Returns whether the value has the right type. */
static bool check_value(const struct validation *validation, const struct route *route,
			const struct schema_facts *facts)
{
	struct diag *diag = validation->diag;
	const struct node *value = route->node;
	const char *type = value_unmet_type(value, facts);
	const char *format = type || validation->allows_incomplete
				     ? NULL
				     : value_unmet_format(diag->arena, value, facts);

	if ((!type && !format) || value_is_placeholder(value))
		return !type;

	struct str name = name_of(validation, route);

	if (type) {
		warning_at(diag, "wrong-type", node_pos(value), "%.*s must be %s, not %s",
			   STR_ARG(name), type,
			   value->tag == TAG_FLOAT ? "a fraction" : node_kind_name(value));
		diag_hint(diag, "%s", advice_on_quotes(value, facts));
	} else {
		warning_at(diag, "wrong-format", node_pos(value), "%.*s must be %s", STR_ARG(name),
			   format);
	}
	add_resource_note(validation, route);
	return !type;
}

/* A server ignores a `status` that it is sent, both of a resource and of a claim template. */
static bool is_within_status(const struct route *route)
{
	for (; route; route = route->outer)
		if (str_is(node_text(route->key), "status") &&
		    (!route->outer || node_get(route->outer->node, STR("spec"))))
			return true;
	return false;
}

static bool is_optional_on_server(const struct validation *validation, const struct route *route,
				  const struct schema *object, struct str name)
{
	const struct schema *field =
		schema_field(validation->schemas, validation->diag, object, name);
	struct str parent =
		route ? node_text(nearest_key(route)) : validation->resource->id.gvk.kind;

	if (field && schema_describe(field).type == SCHEMA_BOOLEAN)
		return true;
	for (size_t i = 0; i < COUNT_OF(optional_on_server); i++)
		if (str_is(parent, optional_on_server[i].parent) &&
		    str_is(name, optional_on_server[i].field))
			return true;
	return false;
}

/* A null counts as absent, unless the schema says that the field is nullable. */
static bool is_given(const struct validation *validation, const struct node *map,
		     const struct schema *object, struct str name)
{
	const struct node *value = node_get(map, name);

	if (!value || !node_is_null(value))
		return value != NULL;

	const struct schema *field =
		schema_field(validation->schemas, validation->diag, object, name);

	return !field || schema_describe(field).nullable;
}

static void check_required(const struct validation *validation, const struct node *map,
			   const struct route *route, const struct schema *object)
{
	struct schema_facts facts = schema_describe(object);

	for (const struct str *name = facts.required;
	     name && name < facts.required + facts.required_count; name++) {
		if (is_given(validation, map, object, *name) || is_within_status(route) ||
		    (facts.built_in && is_optional_on_server(validation, route, object, *name)))
			continue;

		/* If a patch replaced the map, the key is still the base's: point at the map. */
		const struct node *key = route ? route->key : NULL;
		bool at_key = key && key->source == map->source;

		warning_at(validation->diag, "missing-field", node_pos(at_key ? key : map),
			   "%.*s lacks the required field `%.*s`",
			   STR_ARG(name_of(validation, route)), STR_ARG(*name));
		add_resource_note(validation, route);
	}
}

static bool refuses_other_fields(const struct validation *validation, const struct schema *object,
				 const struct schema_facts *facts)
{
	if (facts->keeps_unknown_fields)
		return false;
	/* An object with no fields takes any JSON if it is built in, but nothing in a CRD. */
	if (facts->built_in)
		return schema_field_count(object) > 0;
	return validation->schema_is_whole &&
	       (facts->type == SCHEMA_OBJECT || schema_field_count(object));
}

/* kubectl drops a null, decryption drops `sops`, and a patch directive has its own warning. */
static bool may_be_unknown(const struct validation *validation, const struct route *route)
{
	struct str name = node_text(route->key);

	return node_is_null(route->node) || (!route->outer && str_is(name, "sops")) ||
	       (validation->resource->may_hold_directive && str_starts_with(name, STR("$")));
}

static void report_unknown(const struct validation *validation, const struct route *route,
			   const struct schema *object)
{
	struct nearest nearest = {.wanted = node_text(route->key)};

	warning_at(validation->diag, "unknown-field", node_pos(route->key),
		   "unknown field `%.*s` in %.*s", STR_ARG(nearest.wanted),
		   STR_ARG(name_of(validation, route->outer)));
	for (size_t i = 0; i < schema_field_count(object); i++)
		nearest_offer(&nearest, schema_field_name(object, i));
	diag_suggest(validation->diag, nearest.best);
	add_resource_note(validation, route);
}

static bool is_standard_field(struct str name)
{
	return str_is(name, "apiVersion") || str_is(name, "kind") || str_is(name, "metadata");
}

/* Every resource, embedded or not, has the standard fields of a Pod, whatever its CRD says. */
static const struct schema *standard_field(const struct validation *validation, struct str name)
{
	const struct schema *any_type =
		schemas_find_type(validation->schemas, validation->diag, STR("v1"), STR("Pod"));

	return schema_field(validation->schemas, validation->diag, any_type, name);
}

static void check_node(const struct validation *validation, const struct route *route,
		       const struct schema *schema);

static void check_map(const struct validation *validation, const struct node *map,
		      const struct route *route, const struct schema *object)
{
	struct schema_facts facts = schema_describe(object);

	FIELD_EACH(field, map) {
		struct route inner = {route, field->value, &field->key};
		struct str name = field_name(field);

		if ((facts.embedded_resource || !route) && is_standard_field(name))
			check_node(validation, &inner, standard_field(validation, name));
		else if (schema_declares_field(object, name) || facts.describes_other_fields)
			check_node(
				validation, &inner,
				schema_field(validation->schemas, validation->diag, object, name));
		else if (refuses_other_fields(validation, object, &facts) &&
			 !may_be_unknown(validation, &inner))
			report_unknown(validation, &inner, object);
	}
	if (!validation->allows_incomplete)
		check_required(validation, map, route, object);
}

static void check_node(const struct validation *validation, const struct route *route,
		       const struct schema *schema)
{
	const struct node *node = route->node;

	if (!schema || node_is_null(node))
		return;

	struct schema_facts facts = schema_describe(schema);

	if (!check_value(validation, route, &facts))
		return;
	if (node_is_map(node))
		check_map(validation, node, route, schema);
	for (uint32_t i = 0; node_is_list(node) && i < node->len; i++)
		check_node(validation, &(struct route){route, node->items[i], NULL, i},
			   schema_items(validation->schemas, validation->diag, schema));
}

bool validate_resource(struct diag *diag, const struct schemas *schemas,
		       const struct resource *resource, bool allows_incomplete)
{
	const struct resource_id *id = &resource->id;
	const struct schema *schema =
		schemas_find_type(schemas, diag, id->api_version, id->gvk.kind);

	if (!schema)
		return false;

	bool is_whole = schemas_know_scope(schemas, id->api_version, id->gvk.kind);
	struct validation validation = {
		diag, schemas, resource, resource_pos(resource), allows_incomplete, is_whole};

	/* A finding is shown without source lines if its note points into a concealed source. */
	if (str_is(id->gvk.kind, "Secret"))
		validation.resource_pos.source =
			source_concealed(diag->arena, validation.resource_pos.source);
	check_map(&validation, resource->root, NULL, schema);
	return true;
}
