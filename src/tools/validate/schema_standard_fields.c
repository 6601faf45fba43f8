/* The `apiVersion`, `kind` and `metadata` of a resource, and of one that is embedded in it. */
#include "base/text/dns_name.h"
#include "kube/validation/validation.h"
#include "tools/validate/formats.h"
#include "tools/validate/removed_apis.h"
#include "tools/validate/schema_walk.h"

/* Every resource, embedded or not, has the standard fields of a Pod, whatever its CRD says. */
static const struct schema *standard_field(const struct schema_walk *walk, struct str name)
{
	const struct schema *any_type =
		schemas_find_type(walk->schemas, walk->diag, STR("v1"), STR("Pod"));

	return schema_field(walk->schemas, walk->diag, any_type, name);
}

static void check_embedded_name(const struct schema_walk *walk, const struct route *route)
{
	struct str name = node_text(route->key), text = node_text(route->node);

	if (!node_is_string(route->node) || value_is_placeholder(route->node))
		return;
	if (str_is(name, "kind") && !is_dns1035_label(str_lower(walk->diag->arena, text)))
		walk_report(walk, route, NULL, "must be the name of a kind, such as ConfigMap");
	else if (str_is(name, "apiVersion") &&
		 (!text.len || str_find_char(text, '/') != str_find_last_char(text, '/')))
		walk_report(walk, route, NULL, "must be an API version, such as v1 or apps/v1");
}

/* The rules for metadata are the same in every release. */
static void check_embedded_metadata(const struct schema_walk *walk, const struct route *route)
{
	struct validation_options options = {release_of(STR("")), value_is_placeholder};
	struct violation_list violations = find_embedded_violations(
		walk->diag->arena, walk->resource, route->outer->node, options);

	ARRAY_EACH(violation, &violations) {
		finding_at(
			walk->diag, violation->is_missing_field ? "missing-field" : "invalid-value",
			violation->pos.source ? violation->pos : node_pos(walk_anchor(walk, route)),
			"%.*s", STR_ARG(violation->message));
		diag_hint(walk->diag, "%.*s", STR_ARG(violation->hint));
		walk_add_note(walk, route);
	}
}

/* What an embedded resource's schema says of its standard fields holds as well. */
void walk_check_standard_field(struct schema_walk *walk, const struct route *route,
			       const struct schema *object)
{
	struct str name = node_text(route->key);
	const struct diagnostic *last = walk->diag->last;

	walk_check(walk, route, standard_field(walk, name));
	if (!walk->applies_constraints || walk->diag->last != last)
		return;
	if (route->outer) {
		if (str_is(name, "metadata"))
			check_embedded_metadata(walk, route);
		else
			check_embedded_name(walk, route);
		walk_check_addition(walk, route,
				    schema_field(walk->schemas, walk->diag, object, name));
	} else if (str_is(name, "metadata")) {
		const struct constraints *constraints = schema_constraints(walk->schemas, object);

		walk_check_addition(walk, route, constraints ? constraints->metadata : NULL);
	}
}
