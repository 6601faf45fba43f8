#include "kube/rules/rule.h"

#include <inttypes.h>

#include "base/diag/nearest.h"
#include "kube/secret/secret.h"

#define KEEP_ONE "remove one of the two; a patch removes a field by setting it to null"

/* One row at work. */
struct row {
	struct validator *validator;
	const struct rule *rule;
	const struct route *map; /* where its paths start */
	const struct route *cause; /* the value that met its condition, if there is one */
};

static const char *hint_or(const struct row *row, const char *usual)
{
	const char *hint = row->rule->hint ? row->rule->hint : usual;

	if (!row->rule->gate)
		return hint;
	return format_text(row->validator,
			   "%s; only a server with the feature gate %s accepts this", hint,
			   row->rule->gate);
}

/* The end of a message, such as " when `type` is `NodePort`", or "" if the row always applies. */
static const char *condition_text(const struct row *row)
{
	const struct rule *rule = row->rule;
	struct str path, words;

	if (!rule->when && !rule->unless)
		return "";
	str_cut(str_from(rule->when ? rule->when : rule->unless), '=', &path, &words);
	return format_text(row->validator, " %s `%.*s` is %s", rule->when ? "when" : "unless",
			   STR_ARG(path),
			   words.len ? list_words(row->validator, words.ptr) : "set");
}

static void refuse_value(const struct row *row, const struct route *value, const char *hint,
			 const char *fault)
{
	refuse(row->validator, value, row->cause, hint_or(row, hint), "%s%s", fault,
	       condition_text(row));
}

static bool is_set(const struct row *row, const struct route *value)
{
	if (!route_is_set(value))
		return false;
	if (!row->rule->zero_is_absent)
		return true;
	return value->node->len &&
	       (node_is_string(value->node) || !is_among_words(route_text(value), "0 false"));
}

/* Decides whether the row applies, and notes the value that decided it. */
static bool meets_condition(struct row *row)
{
	const struct rule *rule = row->rule;
	struct validator *validator = row->validator;
	int release = validator->options.release;
	struct str path, words;

	if (release < rule->since || (rule->before && release >= rule->before))
		return false;
	if (!rule->when && !rule->unless)
		return true;
	str_cut(str_from(rule->when ? rule->when : rule->unless), '=', &path, &words);
	row->cause = select_one(validator, row->map, str_copy(validator->arena, path).ptr);

	bool holds = words.len ? is_among_words(route_text(row->cause), words.ptr)
			       : route_is_set(row->cause);

	return holds == (rule->when != NULL) && can_judge(validator, row->cause);
}

/* What the row would accept, as a hint, or `fallback` if it names no values. */
static const char *accepted_values(const struct row *row, const char *fallback)
{
	const struct rule *rule = row->rule;

	if (!rule->one_of)
		return fallback;
	return format_text(row->validator, "set it to %s",
			   list_words(row->validator, rule->one_of));
}

static void refuse_absent(const struct row *row, const struct route *absent)
{
	struct validator *validator = row->validator;
	struct str name = node_text(absent->key);
	const char *add = format_text(validator, "add `%.*s`", STR_ARG(name));
	const char *hint = hint_or(row, accepted_values(row, add));

	if (row->rule->when || row->rule->unless)
		refuse(validator, absent->outer, row->cause, hint, "needs `%.*s`%s", STR_ARG(name),
		       condition_text(row));
	else
		refuse_missing(validator, absent->outer, name, hint);
}

static void refuse_empty(const struct row *row, const struct route *value)
{
	const char *hint = row->rule->required ? "give it a value" : "fill it in, or remove it";

	refuse_value(row, value, accepted_values(row, hint), "must not be empty");
}

static void check_one_of(const struct row *row, const struct route *value)
{
	struct nearest nearest = {.wanted = route_text(value)};
	const char *hint;

	if (is_among_words(nearest.wanted, row->rule->one_of))
		return;
	for (struct str rest = str_from(row->rule->one_of), word; next_word(&rest, &word);)
		nearest_offer(&nearest, word);
	if (nearest.best.len && secret_may_quote(value->node))
		hint = did_you_mean(row->validator, nearest.best);
	else
		hint = accepted_values(row, "");
	refuse_value(
		row, value, hint,
		format_text(row->validator, "cannot be %s", quote(row->validator, value->node)));
}

static void check_range(const struct row *row, const struct route *value)
{
	struct arena *arena = row->validator->arena;
	struct bounds range = row->rule->range;
	struct str hint;
	int64_t number;

	if (!route_integer(value, &number) || (number >= range.min && number <= range.max))
		return;
	if (range.max == INT64_MAX)
		hint = str_format(arena, "use %" PRId64 " or more", range.min);
	else if (range.min == range.max)
		hint = str_format(arena, "use %" PRId64, range.min);
	else
		hint = str_format(arena, "use a number from %" PRId64 " to %" PRId64, range.min,
				  range.max);
	refuse_value(row, value, hint.ptr, number < range.min ? "is too small" : "is too large");
}

static void check_text(const struct row *row, const struct route *value)
{
	const struct rule *rule = row->rule;
	struct text_fault fault;

	if (rule->one_of)
		check_one_of(row, value);
	if (rule->format &&
	    find_text_fault(row->validator->arena, rule->format, route_text(value), &fault))
		refuse_value(row, value, fault.hint, fault.message);
}

static void check_keys(const struct row *row, const struct route *map)
{
	struct text_fault fault;

	FIELD_EACH(field, map->node)
		if (!node_is_null(field->value) &&
		    find_text_fault(row->validator->arena, row->rule->key_format, field_name(field),
				    &fault))
			refuse_key(row->validator, &(struct route){map, field->value, &field->key},
				   hint_or(row, fault.hint), "%s", fault.message);
}

static void check_choice(const struct row *row, const struct route *map, const char *fields)
{
	struct validator *validator = row->validator;
	struct route_list present = select_all(validator, map, fields);
	const struct route *first = NULL;

	ARRAY_EACH(field, &present) {
		if (!is_set(row, field))
			continue;
		if (first && !row->rule->at_least_one)
			refuse(validator, field, first, hint_or(row, KEEP_ONE),
			       "cannot be set together with %s", name_of(validator, first));
		first = first ? first : field;
	}
	if (!first && !row->rule->at_most_one)
		refuse_value(row, map, "add one of them",
			     format_text(validator, "needs %s", list_words(validator, fields)));
}

static void check_collection(const struct row *row, const struct route *value)
{
	const struct rule *rule = row->rule;
	const char *choice = rule->exactly_one ? rule->exactly_one : rule->at_most_one;

	if (rule->max_items && value->node->len > rule->max_items)
		refuse_value(row, value,
			     format_text(row->validator, "keep at most %u", rule->max_items),
			     "has too many items");
	if (rule->key_format)
		check_keys(row, value);
	if (node_is_map(value->node) && (choice || rule->at_least_one))
		check_choice(row, value, choice ? choice : rule->at_least_one);
}

static void check_value(const struct row *row, const struct route *value)
{
	const struct rule *rule = row->rule;
	const struct node *node = value->node;

	if (!node) {
		refuse_absent(row, value);
	} else if ((rule->not_empty && !node->len) || (rule->required && !is_set(row, value))) {
		refuse_empty(row, value);
	} else if (is_set(row, value) || !value->key) {
		if (rule->forbidden)
			refuse_value(row, value, "remove it", "is not allowed");
		if (rule->range.given)
			check_range(row, value);
		if (node_is_string(node))
			check_text(row, value);
		if (!node_is_scalar(node))
			check_collection(row, value);
		if (rule->rules)
			apply_rules(row->validator, value, rule->rules);
		if (rule->check)
			rule->check(row->validator, value);
	}
}

/* The text by which a value is told from the others. It is "" if the first field is not set. */
static struct str identity_of(const struct row *row, const struct route *value)
{
	struct str identity = {0}, name, fallback;

	if (!row->rule->unique_by)
		return route_text(value);
	for (struct str rest = str_from(row->rule->unique_by), word; next_word(&rest, &word);) {
		str_cut(word, '=', &name, &fallback);

		const struct route *field = select_field(row->validator, value, name);
		struct str text = str_or(route_text(field), fallback);

		if (!can_judge(row->validator, field) || (!identity.len && !is_set(row, field)))
			return STR("");
		identity = str_format(row->validator->arena, "%.*s%.*s\n", STR_ARG(identity),
				      STR_ARG(text));
	}
	return identity;
}

static void refuse_repeat(const struct row *row, const struct route *value,
			  const struct route *earlier)
{
	struct validator *validator = row->validator;
	struct str fields = str_from(row->rule->unique_by), first;

	if (next_word(&fields, &first)) {
		value = select_field(validator, value, first);
		earlier = select_field(validator, earlier, first);
	}
	refuse(validator, value, earlier, hint_or(row, "change or remove one of the two"),
	       "repeats %s, which must be unique", quote(validator, value->node));
}

static void check_unique(const struct row *row, const struct route_list *values)
{
	struct map seen = {0};

	ARRAY_EACH(value, values) {
		struct str identity = identity_of(row, value);
		void **earlier = map_slot(row->validator->arena, &seen, identity);

		if (*earlier && identity.len)
			refuse_repeat(row, value, *earlier);
		else
			*earlier = value;
	}
}

/* The one of `names` that `value` is a slip for, or NULL. */
static const struct route *find_nearest(const struct route *value, const struct route_list *names)
{
	/* Each refusal searches anew, so without a limit the cost would be quadratic. */
	enum { MOST_CANDIDATES = 200 };
	struct nearest nearest = {.wanted = route_text(value)};
	const struct route *best = NULL;

	for (size_t i = 0; i < names->count && i < MOST_CANDIDATES; i++) {
		const struct route *name = &names->items[i];

		nearest_offer(&nearest, route_text(name));
		if (nearest.best.len && str_eq(nearest.best, route_text(name)))
			best = name;
	}
	return best && secret_may_quote(value->node) && secret_may_quote(best->node) ? best : NULL;
}

/* The innermost list that holds a value, or NULL. A patch that replaced it may have lost a name. */
static const struct route *list_around(const struct route *value)
{
	while (value && !node_is_list(value->node))
		value = value->outer;
	return value;
}

static void check_among(const struct row *row, const struct route_list *values)
{
	struct validator *validator = row->validator;
	struct name_index names = index_names(validator, row->map, row->rule->among);

	ARRAY_EACH(value, values) {
		if (!route_text(value).len || !index_lacks(&names, route_text(value)))
			continue;

		const struct route *meant = find_nearest(value, &names.routes);

		refuse(validator, value, meant ? meant : list_around(names.routes.items),
		       meant ? did_you_mean(validator, route_text(meant))
			     : hint_or(row, "add one with that name, or correct this one"),
		       "is %s, but no %s has that name", quote(validator, value->node),
		       row->rule->among_noun);
	}
}

static void apply_row(struct row *row)
{
	const struct rule *rule = row->rule;
	struct route_list values =
		rule->required ? select_with_absent(row->validator, row->map, rule->paths)
			       : select_all(row->validator, row->map, rule->paths);

	if (!values.count || !meets_condition(row))
		return;
	ARRAY_EACH(value, &values)
		check_value(row, value);
	if ((rule->unique || rule->unique_by) && values.count > 1)
		check_unique(row, &values);
	if (rule->among)
		check_among(row, &values);
}

void apply_rules(struct validator *validator, const struct route *map, const struct rule *table)
{
	for (const struct rule *rule = table; map && rule->paths; rule++)
		apply_row(&(struct row){validator, rule, map});
}
