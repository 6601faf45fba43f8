/* The constraints that one value decides alone: enums, patterns, bounds, counts and duplicates. */
#include "base/core/utf8.h"
#include "base/diag/nearest.h"
#include "kube/schema/string_format.h"
#include "kube/secret/secret.h"
#include "tools/validate/formats.h"
#include "tools/validate/schema_walk.h"
#include "yaml/tree/scalar.h"
#include "yaml/write/print.h"

/* From here on, a double no longer holds every integer. */
#define EXACT_INTEGERS 9007199254740992.0

static bool holds_placeholder(const struct node *value)
{
	FIELD_EACH(field, value)
		if (holds_placeholder(field->value))
			return true;
	ITEM_EACH(item, value)
		if (holds_placeholder(*item))
			return true;
	return value_is_placeholder(value);
}

static struct str spelling_of(struct arena *arena, const struct node *value)
{
	struct buf json = {0};

	if (node_is_scalar(value))
		return node_text(value);
	json_print(&json, &(struct diag){.arena = arena}, value);
	return buf_finish(&json, arena);
}

static void report_not_allowed(struct schema_walk *walk, const struct route *route,
			       const struct node *allowed)
{
	const struct node *value = walk_value(walk, route);
	struct arena *arena = walk->diag->arena;
	struct str_list choices = {0};

	ITEM_EACH(item, allowed)
		if (!node_is_null(*item))
			ARRAY_PUSH(arena, &choices, spelling_of(arena, *item));
	walk_report(walk, route, NULL, "must be %.*s",
		    STR_ARG(str_or(quoted_list(arena, &choices, "or"), STR("null"))));
	if (walk->mode != WALK_TRIAL && node_is_string(value) && secret_may_quote(value))
		diag_suggest(walk->diag, nearest_name(node_text(value), &choices));
	walk->grave_faults++;
}

static void check_enum(struct schema_walk *walk, const struct route *route,
		       const struct constraints *constraints)
{
	const struct node *value = walk_value(walk, route);

	if (map_get(&constraints->allowed_keys, value_key(walk->diag->arena, value)))
		return;
	if (holds_placeholder(value))
		walk->is_in_doubt = true;
	else
		report_not_allowed(walk, route, constraints->allowed);
}

/* The member past the limit, unless a patch has added one. */
static const struct node *surplus_member(const struct schema_walk *walk, const struct route *route,
					 size_t most)
{
	const struct node *value = walk_value(walk, route);

	FIELD_EACH(field, value)
		if (walk_is_patched(walk, route, field->value))
			return field->value;
	ITEM_EACH(item, value)
		if (walk_is_patched(walk, route, *item))
			return *item;
	return node_is_list(value) ? value->items[most] : NULL;
}

static void check_count(struct schema_walk *walk, const struct route *route, size_t count,
			struct count_range range, const char *unit)
{
	if (count > range.most) {
		walk_report(walk, route, surplus_member(walk, route, range.most),
			    "must have at most %zu %s%s", range.most, unit,
			    range.most == 1 ? "" : "s");
		if (secret_may_quote(walk_value(walk, route)))
			diag_hint(walk->diag, "it has %zu; remove %zu", count, count - range.most);
		walk->grave_faults++;
	} else if (count < range.least && range.least == 1) {
		walk_report(walk, route, NULL, "must not be empty");
		diag_hint(walk->diag, "fill it in, or leave it out if it is optional");
	} else if (count < range.least) {
		walk_report(walk, route, NULL, "must have at least %zu %ss", range.least, unit);
		if (secret_may_quote(walk_value(walk, route)))
			diag_hint(walk->diag, "it has %zu; add %zu", count, range.least - count);
	}
}

static void check_string(struct schema_walk *walk, const struct route *route,
			 const struct constraints *constraints)
{
	const struct diagnostic *last = walk->diag->last;
	struct str text = node_text(route->node);
	struct diag ignored = diag_tentative(walk->diag);
	bool matches;

	check_count(walk, route, utf8_count(text), constraints->length, "character");
	if (!constraints->pattern.len || walk->diag->last != last)
		return;
	if (!constraints->regexp || !regexp_match(constraints->regexp, &ignored, text, &matches))
		walk->is_in_doubt = true;
	else if (!matches)
		walk_report(walk, route, NULL, "must match the pattern `%.*s`",
			    STR_ARG(abridged(walk->diag->arena, constraints->pattern)));
}

static double number_of(const struct node *node)
{
	double number = 0;

	scalar_to_float(node_text(node), &number);
	return number;
}

static double whole_part(double number)
{
	return number > -EXACT_INTEGERS && number < EXACT_INTEGERS ? (double)(int64_t)number
								   : number;
}

/* A server drops the fraction of a limit when the value is an integer, and so accepts more. */
static double limit_on_server(const struct node *value, const struct node *limit)
{
	return value->tag == TAG_INT ? whole_part(number_of(limit)) : number_of(limit);
}

static bool is_beyond(double value, double limit, int direction, bool is_exclusive)
{
	return value * direction > limit * direction || (is_exclusive && value == limit);
}

/* `direction` is 1 for a maximum and -1 for a minimum. */
static void check_bound(struct schema_walk *walk, const struct route *route,
			struct number_bound bound, int direction)
{
	static const char *const demands[2][2] = {{"at least", "greater than"},
						  {"at most", "less than"}};
	double value = number_of(route->node);

	if (bound.limit &&
	    is_beyond(value, number_of(bound.limit), direction, bound.is_exclusive) &&
	    is_beyond(value, limit_on_server(route->node, bound.limit), direction,
		      bound.is_exclusive))
		walk_report(walk, route, NULL, "must be %s %.*s",
			    demands[direction > 0][bound.is_exclusive],
			    STR_ARG(node_text(bound.limit)));
}

/* A fraction such as 0.1 is not exact, so a server allows a small error. */
static bool is_multiple(const struct node *value, double factor)
{
	const double tolerance = 1e-9;
	int64_t integer;

	if (factor <= 0 || factor >= EXACT_INTEGERS)
		return true;
	if (factor == whole_part(factor) && scalar_to_int(node_text(value), &integer))
		return integer % (int64_t)factor == 0;

	double quotient = __builtin_fabs(number_of(value) / factor);

	return __builtin_fabs(quotient - whole_part(quotient + 0.5)) <= 2 * tolerance * quotient;
}

static void check_number(struct schema_walk *walk, const struct route *route,
			 const struct constraints *constraints)
{
	const struct node *factor = constraints->multiple_of;

	check_bound(walk, route, constraints->minimum, -1);
	check_bound(walk, route, constraints->maximum, 1);
	if (factor && !is_multiple(route->node, number_of(factor)) &&
	    !is_multiple(route->node, limit_on_server(route->node, factor)))
		walk_report(walk, route, NULL, "must be a multiple of %.*s",
			    STR_ARG(node_text(factor)));
}

/* Follows a path such as `spec.replicas`. */
static void check_replicas(struct schema_walk *walk, const struct route *route, struct str path)
{
	struct str name;
	bool has_more = str_cut(path, '.', &name, &path);
	const struct field *field = node_find(walk_value(walk, route), name);

	if (!field)
		return;

	struct route inner = {route, field->value, &field->key};

	if (has_more)
		check_replicas(walk, &inner, path);
	else if (field->value->tag == TAG_INT &&
		 (number_of(field->value) < 0 || number_of(field->value) > INT32_MAX))
		walk_report(walk, &inner, NULL, "must be from 0 to %d, as it counts replicas",
			    INT32_MAX);
}

void walk_check_limits(struct schema_walk *walk, const struct route *route,
		       const struct constraints *constraints)
{
	const struct node *value = walk_value(walk, route);
	const struct diagnostic *last = walk->diag->last;
	struct count_range field_count = constraints->field_count;

	if (constraints->allowed)
		check_enum(walk, route, constraints);
	if (walk->diag->last != last)
		return;
	if (constraints->omits_defaults && !walk->is_whole_type)
		field_count.least = 0;
	if (!route || node_is_map(value))
		check_count(walk, route, value->len, field_count, "field");
	else if (node_is_list(value))
		check_count(walk, route, value->len, constraints->item_count, "item");
	else if (node_is_string(value))
		check_string(walk, route, constraints);
	else if (node_is_number(value))
		check_number(walk, route, constraints);
	if (constraints->unique_items && node_is_list(value))
		walk_check_duplicates(walk, route, NULL);
	if (constraints->replicas_path.len)
		check_replicas(walk, route, str_skip(constraints->replicas_path, 1));
}

void walk_check_format(struct schema_walk *walk, const struct route *route, struct str format)
{
	const struct node *value = walk_value(walk, route);
	const struct string_format *known =
		node_is_string(value) ? string_format_find(format) : NULL;

	/* A type that is written in Go takes any base64 that decodes, which `wrong-format` checks.
	 */
	if (str_is(format, "byte") && !walk->is_whole_type)
		return;
	if (!known || known->accepts(node_text(value)))
		return;
	walk_report(walk, route, NULL, "must be %s", known->description);
	walk->grave_faults++;
}

/* Returns "" for an item that cannot be compared yet. */
static struct str identity_of(struct arena *arena, const struct node *item,
			      const struct str_list *keys)
{
	struct node *parts = node_new(arena, NODE_MAP, NO_POS);

	if (keys) {
		if (!node_is_map(item))
			return STR("");
		ARRAY_EACH(key, keys) {
			const struct field *field = node_find(item, *key);

			if (field)
				node_add_field(arena, parts, &field->key, field->value);
		}
		item = parts;
	}
	return holds_placeholder(item) ? STR("") : value_key(arena, item);
}

static void report_duplicate(struct schema_walk *walk, const struct route *route,
			     const struct str_list *keys, const struct node *first,
			     const struct node *second)
{
	const struct node *at =
		walk_is_patched(walk, route, first) && !walk_is_patched(walk, route, second)
			? first
			: second;

	if (!keys) {
		walk_report(walk, route, at, "has the same item twice");
		diag_hint(walk->diag, "remove one of them");
		return;
	}
	/* A patch may have changed just the key of one item. */
	ARRAY_EACH(key, keys) {
		if (walk_is_patched(walk, route, node_get(first, *key)))
			at = node_get(first, *key);
		if (walk_is_patched(walk, route, node_get(second, *key)))
			at = node_get(second, *key);
	}
	walk_report(walk, route, at, "has two items with the same %.*s",
		    STR_ARG(quoted_list(walk->diag->arena, keys, "and")));
	diag_hint(walk->diag, "merge the two, or change one");
}

void walk_check_duplicates(struct schema_walk *walk, const struct route *route,
			   const struct str_list *keys)
{
	const struct node *list = walk_value(walk, route);
	struct arena scratch = {0};
	struct map seen = {0};

	if (list->len < 2)
		return;
	ITEM_EACH(item, list) {
		struct str identity = identity_of(&scratch, *item, keys);
		const struct node *first = map_get(&seen, identity);

		if (!identity.len)
			walk->is_in_doubt = true;
		else if (first)
			report_duplicate(walk, route, keys, first, *item);
		else
			map_put(&scratch, &seen, identity, *item);
	}
	arena_release(&scratch);
}
