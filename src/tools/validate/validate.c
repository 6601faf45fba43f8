/* The walk, and the rules on fields and types. No message here quotes a value. */
#include "tools/validate/validate.h"

#include "base/core/memory.h"
#include "base/diag/nearest.h"
#include "kube/cel/cel.h"
#include "kube/schema/defaults.h"
#include "kube/secret/secret.h"
#include "tools/validate/formats.h"
#include "tools/validate/schema_walk.h"
#include "yaml/tree/scalar.h"

/* How many values the branches of `anyOf` and the like may visit in one resource. */
enum { LIMIT_BRANCH_VISITS = 1000000 };

/* The built-in schema requires these fields, but a server defaults them or accepts zero values. */
static const struct {
	const char *parent, *field; /* the parent is a field's name or a kind */
} optional_on_server[] = {
	{"CSIDriver", "spec"},
	{"ControllerRevision", "revision"},
	{"DeviceClass", "spec"},
	{"EndpointSlice", "endpoints"},
	{"PriorityClass", "value"},
	{"ResourceClaim", "spec"},
	{"ResourceClaimTemplate", "spec"},
	{"dataSource", "kind"},
	{"dataSource", "name"},
	{"forZones", "name"},
	{"httpHeaders", "value"},
	{"iscsi", "lun"},
	{"onPodConditions", "status"},
	{"podFailurePolicy", "rules"},
	{"preferredDuringSchedulingIgnoredDuringExecution", "preference"},
	{"projected", "sources"},
	{"roleRef", "apiGroup"},
	{"sleep", "seconds"},
	{"spec", "limits"},
	{"spec", "podSelector"},
	{"spec", "serviceName"},
	{"spec", "spec"},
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

#define FLUX_QUOTES_HINT \
	"Flux drops the quotes around a variable, so put them inside its value or default: '\"80\"'"

/* The hint for a wrong type, or "" if adding or removing quotes would not help. */
static const char *advice_on_quotes(const struct node *value, const struct schema_facts *facts)
{
	if (!node_is_scalar(value))
		return "";
	if (facts->type == SCHEMA_STRING && !facts->int_or_string)
		return node_is_substituted(value) ? FLUX_QUOTES_HINT : "put it in quotes";

	struct node unquoted =
		node_scalar(node_text(value), scalar_resolve(node_text(value)), NO_POS);

	if (!value_unmet_type(&unquoted, facts))
		return "write it without quotes";
	unquoted.tag = scalar_resolve_setting(node_text(value));
	return value_unmet_type(&unquoted, facts) ? "" : "write `true` or `false`";
}

/* Returns false after a finding. */
static bool check_value(struct schema_walk *walk, const struct route *route,
			const struct schema_facts *facts)
{
	struct diag *diag = walk->diag;
	const struct node *value = route->node;
	const char *type = value_unmet_type(value, facts);
	const char *format = type || walk->allows_incomplete
				     ? NULL
				     : value_unmet_format(diag->arena, value, facts);

	if ((!type && !format) || value_is_placeholder(value))
		return true;

	struct str name = walk_name(walk, route);

	if (type) {
		warning_at(diag, "wrong-type", node_pos(value), "%.*s must be %s, not %s",
			   STR_ARG(name), type,
			   value->tag == TAG_FLOAT ? "a fraction" : node_kind_name(value));
		diag_hint(diag, "%s", advice_on_quotes(value, facts));
	} else {
		warning_at(diag, "wrong-format", node_pos(value), "%.*s must be %s", STR_ARG(name),
			   format);
	}
	walk_add_note(walk, route);
	walk->grave_faults++;
	return false;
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

static bool is_optional_on_server(const struct schema_walk *walk, const struct route *route,
				  const struct schema *object, struct str name)
{
	const struct schema *field = schema_field(walk->schemas, walk->diag, object, name);
	struct str parent = route ? node_text(nearest_key(route)) : walk->resource->id.gvk.kind;

	if (field && schema_describe(field).type == SCHEMA_BOOLEAN)
		return true;
	for (size_t i = 0; i < COUNT_OF(optional_on_server); i++)
		if (str_is(parent, optional_on_server[i].parent) &&
		    str_is(name, optional_on_server[i].field))
			return true;
	return false;
}

/*
 * A null counts as absent, unless the schema says that the field is nullable. So does a default of
 * "" or {}, which a schema that is generated from Go types gives even to a required field.
 */
static bool is_given(const struct schema_walk *walk, const struct node *value,
		     const struct schema *object, struct str name)
{
	if (!value || walk->mode != WALK_SCHEMA)
		return value != NULL;
	if (!node_is_null(value))
		return !node_is_default(value) || value->len;

	const struct schema *field = schema_field(walk->schemas, walk->diag, object, name);

	return !field || schema_describe(field).nullable;
}

static void require_field(struct schema_walk *walk, const struct route *route,
			  const struct schema *object, struct str name)
{
	if (is_given(walk, node_get(walk_value(walk, route), name), object, name) ||
	    (walk->mode != WALK_TRIAL && is_within_status(route)))
		return;
	warning_at(walk->diag, "missing-field", node_pos(walk_anchor(walk, route)),
		   "%.*s lacks the required field `%.*s`", STR_ARG(walk_name(walk, route)),
		   STR_ARG(name));
	walk_add_note(walk, route);
	walk->grave_faults++;
}

static bool refuses_other_fields(const struct schema_walk *walk, const struct schema *object,
				 const struct schema_facts *facts)
{
	if (facts->keeps_unknown_fields || walk->mode != WALK_SCHEMA)
		return false;
	/* An object with no fields takes any JSON if it is built in, but nothing in a CRD. */
	if (facts->built_in)
		return schema_field_count(object) > 0;
	return walk->lists_all_fields &&
	       (facts->type == SCHEMA_OBJECT || schema_field_count(object));
}

/* kubectl drops a null, decryption drops `sops`, and a patch directive has its own warning. */
static bool may_be_unknown(const struct schema_walk *walk, const struct route *route)
{
	struct str name = node_text(route->key);

	return node_is_null(route->node) || (!route->outer && str_is(name, "sops")) ||
	       (walk->resource->may_hold_directive && str_starts_with(name, STR("$")));
}

static void report_unknown(struct schema_walk *walk, const struct route *route,
			   const struct schema *object)
{
	struct nearest nearest = {.wanted = node_text(route->key)};

	warning_at(walk->diag, "unknown-field", node_pos(route->key),
		   "unknown field `%.*s` in %.*s", STR_ARG(nearest.wanted),
		   STR_ARG(walk_name(walk, route->outer)));
	for (size_t i = 0; i < schema_field_count(object); i++)
		nearest_offer(&nearest, schema_field_name(object, i));
	diag_suggest(walk->diag, nearest.best);
	walk_add_note(walk, route);
	walk->grave_faults++;
}

static bool is_standard_field(struct str name)
{
	return str_is(name, "apiVersion") || str_is(name, "kind") || str_is(name, "metadata");
}

/* A server may ignore the status, so only its fields and types are checked. */
static void check_field(struct schema_walk *walk, const struct route *route,
			const struct schema *object)
{
	struct str name = node_text(route->key);
	const struct schema *schema = schema_field(walk->schemas, walk->diag, object, name);

	if (route->outer || !str_is(name, "status")) {
		walk_check(walk, route, schema);
	} else if (walk->mode == WALK_SCHEMA) {
		struct schema_walk lenient = *walk;

		lenient.applies_constraints = false;
		walk_check(&lenient, route, schema);
	} else {
		walk->is_in_doubt = true;
	}
}

static void check_map(struct schema_walk *walk, const struct route *route,
		      const struct schema *object, const struct schema_facts *facts)
{
	static const struct str type_fields[] = {STR_INIT("apiVersion"), STR_INIT("kind")};
	bool is_resource = walk->mode == WALK_SCHEMA && (facts->embedded_resource || !route);
	const struct node *old_map = walk->old_value;

	FIELD_EACH(field, walk_value(walk, route)) {
		struct route inner = {route, field->value, &field->key};
		struct str name = field_name(field);

		walk->old_value = old_map ? old_field(old_map, name) : NULL;
		if (is_resource && is_standard_field(name))
			walk_check_standard_field(walk, &inner, object);
		else if (schema_declares_field(object, name) || facts->describes_other_fields)
			check_field(walk, &inner, object);
		else if (refuses_other_fields(walk, object, facts) && !may_be_unknown(walk, &inner))
			report_unknown(walk, &inner, object);
	}
	walk->old_value = old_map;
	if (walk->allows_incomplete)
		return;
	for (size_t i = 0; i < facts->required_count; i++)
		if (!facts->built_in ||
		    !is_optional_on_server(walk, route, object, facts->required[i]))
			require_field(walk, route, object, facts->required[i]);
	for (size_t i = 0; is_resource && route && i < COUNT_OF(type_fields); i++)
		require_field(walk, route, object, type_fields[i]);
}

/* A schema that is written only for patches may give a list keys that a server does not know. */
static bool server_keeps_unique(const struct schema_walk *walk, const struct schema *list,
				const struct schema_facts *facts)
{
	return walk->applies_constraints && !facts->built_in &&
	       (walk->lists_all_fields || !schema_merge_rule(list).merges);
}

static void check_list(struct schema_walk *walk, const struct route *route,
		       const struct schema *schema, const struct schema_facts *facts)
{
	const struct node *list = route->node;
	const struct schema *items = schema_items(walk->schemas, walk->diag, schema);
	const struct node *old_list = walk->old_value;
	const struct node **old =
		old_list ? old_items(walk->diag->arena, list, old_list, facts) : NULL;

	for (uint32_t i = 0; i < list->len; i++) {
		walk->old_value = old ? old[i] : NULL;
		walk_check(walk, &(struct route){route, list->items[i], NULL, i}, items);
	}
	walk->old_value = old_list;
	if (!server_keeps_unique(walk, schema, facts))
		return;
	if (str_is(facts->list_type, "set"))
		walk_check_duplicates(walk, route, NULL);
	else if (str_is(facts->list_type, "map") && facts->list_keys->count)
		walk_check_duplicates(walk, route, facts->list_keys);
}

/* `grave_faults` is the count from before the value was checked. */
static void check_constraints(struct schema_walk *walk, const struct route *route,
			      const struct schema *schema, size_t grave_faults)
{
	const struct constraints *constraints = schema_constraints(walk->schemas, schema);

	if (!constraints)
		return;
	walk->is_in_doubt |= constraints->is_partial || constraints->rules.count;
	walk_check_limits(walk, route, constraints);
	walk_check_branches(walk, route, constraints);
	if (walk->mode == WALK_TRIAL || !constraints->rules.count)
		return;
	if (walk->grave_faults == grave_faults)
		walk_check_cel_rules(walk, route, schema, constraints);
	else
		walk->totals->skipped_rules += constraints->rules.count;
}

static void skip_placeholder(struct schema_walk *walk, const struct schema *schema)
{
	const struct constraints *constraints = schema_constraints(walk->schemas, schema);

	walk->is_in_doubt = true;
	if (constraints && walk->mode != WALK_TRIAL)
		walk->totals->skipped_rules += constraints->rules.count;
}

/* A server drops a null field, but refuses a null item that a CRD gives no default. */
static bool is_harmless_null(const struct schema_walk *walk, const struct route *route,
			     const struct schema_facts *facts)
{
	return route && node_is_null(route->node) &&
	       (route->key || facts->nullable || facts->built_in || !walk->applies_constraints ||
		!walk->is_whole_type || walk->mode != WALK_SCHEMA || facts->type == SCHEMA_ANY);
}

static bool take_branch_visit(struct schema_walk *walk)
{
	walk->is_in_doubt |= !walk->totals->branch_budget;
	return walk->totals->branch_budget && walk->totals->branch_budget--;
}

/* A server has validated each default along with the CRD, but not as an update of a value. */
static bool is_valid_default(const struct schema_walk *walk, const struct node *value)
{
	return node_is_default(value) && walk->mode != WALK_TRIAL &&
	       (!walk->old_value || node_is_default(walk->old_value));
}

void walk_check(struct schema_walk *walk, const struct route *route, const struct schema *schema)
{
	const struct node *value = walk_value(walk, route);

	if (!schema || is_valid_default(walk, value) ||
	    (walk->mode != WALK_SCHEMA && !take_branch_visit(walk)))
		return;

	struct schema_facts facts = schema_describe(schema);
	size_t grave_faults = walk->grave_faults;

	if (is_harmless_null(walk, route, &facts) || (route && !check_value(walk, route, &facts)))
		return;
	if (node_is_map(value))
		check_map(walk, route, schema, &facts);
	else if (route && node_is_list(value))
		check_list(walk, route, schema, &facts);
	if (!walk->applies_constraints || schema_is_built_in_only(schema))
		return;
	if (value_is_placeholder(value)) {
		skip_placeholder(walk, schema);
		return;
	}
	if (!facts.built_in)
		walk_check_format(walk, route, facts.format);
	check_constraints(walk, route, schema, grave_faults);
}

bool validate_against_schema(struct diag *diag, const struct schemas *schemas,
			     const struct resource *resource, const struct node *earlier,
			     bool allows_incomplete, size_t *skipped_rules)
{
	const struct resource_id *id = &resource->id;
	const struct schema *schema =
		schemas_find_type(schemas, diag, id->api_version, id->gvk.kind);

	if (!schema)
		return false;

	bool is_whole_type = schema_describe(schema).whole_type;
	struct walk_totals totals = {0, LIMIT_CEL_RESOURCE_COST, LIMIT_BRANCH_VISITS};
	struct schema_walk walk = {
		.diag = diag,
		.schemas = schemas,
		.resource = resource,
		.root = resource->root,
		.totals = &totals,
		.allows_incomplete = allows_incomplete,
		.lists_all_fields =
			is_whole_type || schemas_know_scope(schemas, id->api_version, id->gvk.kind),
		.is_whole_type = is_whole_type,
		.applies_constraints = !allows_incomplete && !schema_is_built_in_only(schema),
	};

	if (walk.applies_constraints)
		walk.root = schema_apply_defaults(schemas, diag, schema, walk.root);
	if (walk.applies_constraints && earlier) {
		walk.old_value = old_root(&walk, schema, earlier);
		walk.old_holds_secret = !secret_may_quote(earlier);
	}
	walk_check(&walk, NULL, schema);
	*skipped_rules += totals.skipped_rules;
	return true;
}
