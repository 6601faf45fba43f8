/* ResourceQuotas and LimitRanges. */
#include "base/core/memory.h"
#include "kube/rules/quantities.h"
#include "kube/validation/tables.h"

#define POD_SCOPES "Terminating NotTerminating BestEffort NotBestEffort CrossNamespacePodAffinity"
#define SCOPES POD_SCOPES " PriorityClass VolumeAttributesClass"

/* A scope limits which of the standard resources a quota can count. */
static bool scope_counts(struct str scope, struct str resource)
{
	if (str_has_char(resource, '/'))
		return true;
	if (str_is(scope, "VolumeAttributesClass"))
		return is_among_words(resource, "persistentvolumeclaims requests.storage");
	return str_is(resource, "pods") ||
	       (!str_is(scope, "BestEffort") &&
		is_among_words(resource, "cpu memory requests.cpu requests.memory limits.cpu "
					 "limits.memory"));
}

static void check_scopes_count(struct validator *validator, const struct route *spec)
{
	struct route_list amounts = select_all(validator, spec, "hard.*");
	struct route_list scopes =
		select_all(validator, spec, "scopes[] scopeSelector.matchExpressions[].scopeName");
	struct map seen = {0};

	ARRAY_EACH(scope, &scopes) {
		if (!is_among_words(route_text(scope), SCOPES) ||
		    !map_add_key(validator->arena, &seen, route_text(scope)))
			continue;
		ARRAY_EACH(amount, &amounts)
			if (!scope_counts(route_text(scope), node_text(amount->key)))
				refuse(validator, amount, scope,
				       "move it to a quota without that scope",
				       "cannot be counted in the scope %s",
				       quote(validator, scope->node));
	}
}

static void check_opposites(struct validator *validator, const struct route *from,
			    const char *paths)
{
	static const char *const opposites[][2] = {
		{"BestEffort", "NotBestEffort"},
		{"Terminating", "NotTerminating"},
	};

	for (size_t i = 0; i < COUNT_OF(opposites); i++) {
		const struct route *one = select_item(validator, from, paths, opposites[i][0]);
		const struct route *other = select_item(validator, from, paths, opposites[i][1]);

		if (one && other)
			refuse(validator, other, one, "remove one of the two",
			       "is `%s`, which contradicts `%s`", opposites[i][1], opposites[i][0]);
	}
}

static void check_scopes(struct validator *validator, const struct route *spec)
{
	check_opposites(validator, spec, "scopes[]");
	check_opposites(validator, spec, "scopeSelector.matchExpressions[].scopeName");
	check_scopes_count(validator, spec);
}

static const struct rule scope_requirement[] = {
	{"scopeName", REQUIRED, ONE_OF(SCOPES)},
	{"operator", REQUIRED, ONE_OF("In NotIn Exists DoesNotExist")},
	{"operator", WHEN("scopeName=" POD_SCOPES), ONE_OF("Exists")},
	{"values", WHEN("operator=In NotIn"), REQUIRED},
	{"values", WHEN("operator=Exists DoesNotExist"), FORBIDDEN},
	{0},
};

const struct rule resource_quota_rules[] = {
	{"spec.hard", KEYS(any_resource_name)},
	{"spec.hard.storage", FORBIDDEN, HINT("use `requests.storage`")},
	{"spec.hard.*", CHECK(check_resource_amount)},
	{"spec.scopes[]", ONE_OF(SCOPES)},
	{"spec.scopeSelector.matchExpressions[]", RULES(scope_requirement)},
	{"spec", CHECK(check_scopes)},
	{0},
};

static bool is_limit_type(struct str text)
{
	return is_among_words(text, "Container Pod PersistentVolumeClaim") ||
	       (str_has_char(text, '/') && qualified_name.matches(text));
}

static const struct text_format limit_type = {
	"a type of limit",
	"use `Container`, `Pod` or `PersistentVolumeClaim`",
	is_limit_type,
};

/* For each resource, no amount may be above one in a later list. */
static void check_limit_order(struct validator *validator, const struct route *limit)
{
	static const char *const lists[] = {"min", "defaultRequest", "default", "max"};

	for (size_t low = 0; low < COUNT_OF(lists); low++) {
		struct route_list amounts =
			select_all(validator, select_one(validator, limit, lists[low]), "*");

		for (size_t high = low + 1; high < COUNT_OF(lists); high++) {
			const struct route *bounds = select_one(validator, limit, lists[high]);

			ARRAY_EACH(amount, &amounts) {
				const struct route *bound =
					select_field(validator, bounds, node_text(amount->key));

				if (quantity_exceeds(amount, bound))
					refuse(validator, amount, bound,
					       "keep the order `min`, `defaultRequest`, `default`, `max`",
					       "is larger in `%s` than in `%s`", lists[low],
					       lists[high]);
			}
		}
	}
}

static void check_default_request(struct validator *validator, const struct route *request)
{
	struct str name = node_text(request->key);
	const struct route *limit = select_field(
		validator, select_one(validator, request->outer->outer, "default"), name);

	if (!can_overcommit(name) && quantity_exceeds(limit, request))
		refuse(validator, request, limit, "make it equal to its `default`",
		       "cannot be overcommitted, but its default request and limit differ");
}

static double approximate(struct quantity quantity)
{
	return (double)quantity.units + (double)quantity.nanos / NANOS_PER_UNIT;
}

static void check_ratio(struct validator *validator, const struct route *ratio)
{
	const struct route *limit = ratio->outer->outer;
	struct str name = node_text(ratio->key);
	const struct route *min =
		select_field(validator, select_one(validator, limit, "min"), name);
	const struct route *max =
		select_field(validator, select_one(validator, limit, "max"), name);
	struct quantity given, least, most;
	const double rounding = 1.000001;

	if (!route_quantity(ratio, &given))
		return;
	if (given.units < 1)
		refuse(validator, ratio, NULL, "use 1 or more", "is too small for a ratio");
	else if (route_quantity(min, &least) && route_quantity(max, &most) &&
		 approximate(given) * approximate(least) > approximate(most) * rounding)
		refuse(validator, ratio, NULL, "lower it, or widen the range",
		       "has a ratio above that of `max` to `min`");
}

#define LIMIT_LISTS "min max default defaultRequest maxLimitRequestRatio"

static const struct rule limit_range_item[] = {
	{"type", REQUIRED, IS(limit_type)},
	{LIMIT_LISTS, WHEN("type=Container Pod"), KEYS(container_resource_name)},
	{LIMIT_LISTS, UNLESS("type=Container Pod"), KEYS(any_resource_name)},
	{"default defaultRequest", WHEN("type=Pod"), FORBIDDEN, ZERO_IS_ABSENT},
	{SELF, WHEN("type=PersistentVolumeClaim"), AT_LEAST_ONE("min.storage max.storage")},
	{SELF, CHECK(check_limit_order)},
	{"defaultRequest.*", CHECK(check_default_request)},
	{"maxLimitRequestRatio.*", CHECK(check_ratio)},
	{0},
};

const struct rule limit_range_rules[] = {
	{"spec.limits[]", RULES(limit_range_item), UNIQUE_BY("type")},
	{0},
};
