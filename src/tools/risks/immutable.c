/* The rule `immutable-field`. */
#include "kube/schema/describe.h"
#include "kube/secret/secret.h"
#include "tools/risks/parts.h"
#include "tools/risks/refusals.h"
#include "tools/validate/invalid_values.h"
#include "tools/validate/validate.h"

enum { LONGEST_QUOTE = 100 };

static const char *const demands[] = {
	[FIXED] = "cannot be changed",
	[FIXED_ONCE_SET] = "cannot be changed",
	[FIXED_WHILE_WRITTEN] = "cannot be changed",
	[FIXED_IN_ANY_ORDER] = "cannot be changed",
	[GROWS_ONLY] = "cannot be lowered",
	[SHRINKS_ONLY] = "can only be lowered",
	[KEEPS_ITEMS] = "cannot lose or change an item",
	[GAINS_NO_ITEMS] = "cannot gain an item",
	[KEEPS_STORED_VERSION] = "cannot lose the version in which objects are stored",
	[FIXED_SECRET_DATA] = "cannot be changed",
};

static bool is_item(const struct twin *twin)
{
	return twin->outer &&
	       (node_is_list(twin->outer->before) || node_is_list(twin->outer->after));
}

/* The changed value, or else the nearest field that is still written. */
static struct pos pos_of(const struct twin *twin, const struct resource *resource)
{
	for (; twin->outer; twin = twin->outer) {
		const struct field *field = node_find(twin->outer->after, twin->name);
		const struct node *value = field ? field->value : twin->after;

		if (field && !node_is_scalar(value) && node_shares_text(&field->key, value))
			return node_pos(&field->key);
		if (value && value->source)
			return node_pos(value);
	}
	return resource_pos(resource);
}

static const struct route *route_to(struct arena *arena, const struct twin *twin)
{
	if (!twin->outer)
		return NULL;

	const struct field *field = node_find(twin->outer->after, twin->name);
	struct route route = {route_to(arena, twin->outer),
			      twin->after ? twin->after : twin->before, .index = twin->index};

	if (!field)
		field = node_find(twin->outer->before, twin->name);
	if (!is_item(twin))
		route.key = node_new_scalar(arena, field ? shown(&field->key) : twin->name, TAG_STR,
					    NO_POS);
	else if (!twin->after || !secret_may_quote(node_get(route.node, STR("name"))))
		route.node = NULL;
	return arena_copy(arena, &route, sizeof(route));
}

static bool is_quotable(const struct node *node)
{
	return node_is_scalar(node) && node->len <= LONGEST_QUOTE &&
	       !str_has_char(node_text(node), '\n') && secret_may_quote(node);
}

/* If the later value is secret, the one that it replaces probably is too. */
static struct str what_happened(struct arena *arena, const struct twin *place)
{
	if (!place->before || !place->after)
		return place->before ? STR("is removed") : STR("is added");
	if (!is_quotable(place->before) || !is_quotable(place->after))
		return STR("is changed");
	return str_format(arena, "was `%.*s`", STR_ARG(node_text(place->before)));
}

static const char *advice(const struct immutable_field *field, bool is_in_doubt)
{
	if (is_in_doubt)
		return "the earlier version was invalid, so this matters only if a cluster has it";
	if (field->immutability == KEEPS_STORED_VERSION)
		return "keep it with `storage: false`, until the objects are migrated and `status.storedVersions` is trimmed";
	if (str_is(str_from(field->kind), "Job"))
		return "give the Job a new name, or have it replaced, as with `kustomize.toolkit.fluxcd.io/force: enabled` or an Argo CD hook";
	return "undo it, give the object a new name, or delete it before this is applied";
}

static size_t count_faults(struct arena *scratch, const struct schemas *of_build,
			   const struct resource *resource)
{
	struct diag faults = {.arena = scratch};
	const struct schemas *schemas =
		schemas_for_validation(of_build, &faults, (struct located){0});
	size_t count = 0;

	if (schemas)
		validate_against_schema(&faults, schemas, resource, NULL, false, &(size_t){0});
	report_invalid_values(&faults, resource, STR(""), false);
	for (const struct diagnostic *each = faults.first; each; each = each->next)
		count += each->severity != SEVERITY_NOTE;
	return count;
}

/* A server has probably never taken the earlier version then, so there is nothing to update. */
static bool mends_a_fault(struct arena *scratch, const struct schemas *schemas,
			  const struct resource_change *change)
{
	size_t before = count_faults(scratch, schemas, change->before);

	return before && count_faults(scratch, schemas, change->after) < before;
}

void report_immutable_fields(struct diag *diag, struct arena *scratch,
			     const struct schemas *schemas, const struct resource_change *change)
{
	const struct resource *resource = change->after;
	struct refusals refusals = find_refusals(scratch, change);
	bool is_in_doubt = refusals.count && mends_a_fault(scratch, schemas, change);

	diag->about = resource;
	ARRAY_EACH(refusal, &refusals) {
		const struct immutable_field *field = refusal->field;

		diag_add(diag, is_in_doubt ? SEVERITY_NOTE : SEVERITY_FINDING, "immutable-field",
			 pos_of(refusal->place, resource), "`%s` of %s %s %s", field->path,
			 field->applies == was_immutable ? "an immutable" : "an existing",
			 field->kind, demands[field->immutability]);
		diag_hint(diag, "%s", advice(field, is_in_doubt));
		diag_related(diag, resource_pos(resource), "in %.*s, %.*s %.*s",
			     STR_ARG(id_describe(scratch, &resource->id)),
			     STR_ARG(route_format(scratch, route_to(scratch, refusal->place))),
			     STR_ARG(what_happened(scratch, refusal->place)));
	}
}
