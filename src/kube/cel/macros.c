/* The methods that bind variables or skip arguments: comprehensions, and those of an optional. */
#include "base/core/memory.h"
#include "kube/cel/syntax.h"

/* With two expressions, the first is a filter. */
static const struct {
	struct str name;
	enum cel_macro kind;
	uint8_t variables, most_expressions;
} macros[] = {
	{STR_INIT("all"), MACRO_ALL, 1, 1},
	{STR_INIT("all"), MACRO_ALL, 2, 1},
	{STR_INIT("exists"), MACRO_EXISTS, 1, 1},
	{STR_INIT("exists"), MACRO_EXISTS, 2, 1},
	{STR_INIT("exists_one"), MACRO_EXISTS_ONE, 1, 1},
	{STR_INIT("exists_one"), MACRO_EXISTS_ONE, 2, 1},
	{STR_INIT("existsOne"), MACRO_EXISTS_ONE, 1, 1},
	{STR_INIT("existsOne"), MACRO_EXISTS_ONE, 2, 1},
	{STR_INIT("filter"), MACRO_FILTER, 1, 1},
	{STR_INIT("map"), MACRO_MAP, 1, 2},
	{STR_INIT("transformList"), MACRO_MAP, 2, 2},
	{STR_INIT("transformMap"), MACRO_TRANSFORM_MAP, 2, 2},
	{STR_INIT("transformMapEntry"), MACRO_TRANSFORM_MAP_ENTRY, 2, 2},
	{STR_INIT("sortBy"), MACRO_SORT_BY, 1, 1},
	{STR_INIT("optMap"), MACRO_OPTIONAL_MAP, 1, 1},
	{STR_INIT("optFlatMap"), MACRO_OPTIONAL_FLAT_MAP, 1, 1},
	{STR_INIT("or"), MACRO_OR, 0, 1},
	{STR_INIT("orValue"), MACRO_OR_VALUE, 0, 1},
};

bool cel_recognize_macro(struct cel_expr *call)
{
	size_t arguments = call->operands.count - 1;

	for (size_t i = 0; i < COUNT_OF(macros); i++) {
		size_t variables = macros[i].variables;

		if (!str_eq(call->name, macros[i].name) || arguments <= variables ||
		    arguments - variables > macros[i].most_expressions)
			continue;
		for (size_t j = 1; j <= variables; j++)
			if (call->operands.items[j]->kind != EXPR_VARIABLE)
				return false;
		call->kind = EXPR_MACRO;
		call->macro.kind = macros[i].kind;
		call->macro.variable_count = variables;
		return true;
	}
	return false;
}

struct loop {
	struct cel_run *run;
	const struct cel_expr *macro;
	struct cel_value range;
	struct cel_scope first, second;
	const struct cel_scope *scope; /* `first` or `second` */
};

/* One variable is an item or a key. Two are an index or a key, and the value that belongs to it. */
static void bind(struct loop *loop, size_t index)
{
	bool has_two = loop->scope == &loop->second;

	if (loop->range.kind == CEL_MAP)
		loop->first.value = cel_key(loop->run, loop->range, index);
	else
		loop->first.value =
			has_two ? cel_int((int64_t)index) : cel_item(loop->run, loop->range, index);
	if (has_two)
		loop->second.value = cel_item(loop->run, loop->range, index);
}

static const struct cel_expr *first_expression(const struct cel_expr *macro)
{
	return macro->operands.items[1 + macro->macro.variable_count];
}

static const struct cel_expr *last_expression(const struct cel_expr *macro)
{
	return macro->operands.items[macro->operands.count - 1];
}

/* Gives a bool or a fault. */
static struct cel_value test(struct loop *loop)
{
	struct cel_value value =
		cel_evaluate(loop->run, first_expression(loop->macro), loop->scope);

	return value.kind == CEL_BOOL || value.kind == CEL_ERROR ? value : cel_unknown();
}

/*
 * The item that decides the result is its cause. If none does, the cause is the whole collection,
 * or else the last item that a patch has touched.
 */
static struct cel_value quantify(struct loop *loop, bool decisive)
{
	struct cel_run *run = loop->run;
	struct cel_value result = cel_bool(!decisive);
	struct cel_reads before = run->reads, undecided = before;

	for (size_t i = 0; i < loop->range.collection.count && run->budget; i++) {
		run->reads = before;
		bind(loop, i);

		struct cel_value value = test(loop);

		if (cel_is(value, decisive))
			return value;
		if (result.kind == CEL_BOOL && value.kind == CEL_ERROR)
			undecided = run->reads;
		else if (result.kind == CEL_BOOL && run->reads.last_patched != before.last_patched)
			undecided.last_patched = run->reads.last_patched;
		result = cel_either(result, value, decisive);
	}
	run->reads = undecided;
	return result;
}

/* If there are too many matches, the cause is the second. */
static struct cel_value exists_one(struct loop *loop)
{
	struct cel_run *run = loop->run;
	struct cel_reads before = run->reads, cause = before;
	size_t matches = 0;

	for (size_t i = 0; i < loop->range.collection.count; i++) {
		run->reads = before;
		bind(loop, i);

		struct cel_reads at_item = run->reads;
		struct cel_value value = test(loop);

		if (cel_is_fault(value))
			return value;
		matches += value.truth;
		if (value.truth && matches == 2)
			cause = (struct cel_reads){at_item.last, run->reads.last_patched};
	}
	run->reads = cause;
	return cel_bool(matches == 1);
}

/* Returns `entries`, or a fault. */
static struct cel_value add_entries(struct cel_run *run, struct cel_values *pairs,
				    struct cel_value entries)
{
	if (entries.kind != CEL_MAP)
		return cel_unknown();
	for (size_t i = 0; i < entries.collection.count; i++) {
		struct cel_value key = cel_key(run, entries, i), value = cel_item(run, entries, i);
		struct cel_value earlier = cel_lookup(run, cel_map(pairs), key);

		if (cel_is_fault(earlier) || cel_is_fault(value))
			return cel_unknown();
		if (earlier.present)
			return cel_error("a map gets the same key twice");
		ARRAY_PUSH(run->arena, pairs, key);
		ARRAY_PUSH(run->arena, pairs, value);
	}
	return entries;
}

/* Adds what the bound item turns into. Returns any value on success, or a fault. */
static struct cel_value collect_item(struct loop *loop, struct cel_values *results)
{
	enum cel_macro kind = loop->macro->macro.kind;
	bool is_keyed = kind == MACRO_TRANSFORM_MAP || kind == MACRO_SORT_BY;
	struct cel_value value =
		kind == MACRO_FILTER
			? loop->first.value
			: cel_evaluate(loop->run, last_expression(loop->macro), loop->scope);

	if (cel_is_fault(value))
		return value;
	if (kind == MACRO_TRANSFORM_MAP_ENTRY)
		return add_entries(loop->run, results, value);
	if (is_keyed)
		ARRAY_PUSH(loop->run->arena, results, loop->first.value);
	ARRAY_PUSH(loop->run->arena, results, value);
	return is_keyed ? loop->first.value : value;
}

static struct cel_value collect(struct loop *loop)
{
	const struct cel_expr *macro = loop->macro;
	enum cel_macro kind = macro->macro.kind;
	bool has_filter = kind == MACRO_FILTER || first_expression(macro) != last_expression(macro);
	const struct node *cause = loop->run->reads.last;
	struct cel_values results = {0};

	for (size_t i = 0; i < loop->range.collection.count; i++) {
		bind(loop, i);

		struct cel_value step = has_filter ? test(loop) : cel_bool(true);

		if (cel_is(step, true))
			step = collect_item(loop, &results);
		if (cel_is_fault(step))
			return step;
	}
	loop->run->reads.last = cause;
	if (kind == MACRO_SORT_BY)
		return cel_sort_by_keys(loop->run, &results);
	return kind == MACRO_FILTER || kind == MACRO_MAP ? cel_list(&results) : cel_map(&results);
}

static struct cel_value evaluate_on_optional(struct cel_run *run, const struct cel_expr *macro,
					     struct cel_value optional,
					     const struct cel_scope *scope)
{
	enum cel_macro kind = macro->macro.kind;

	if (kind == MACRO_OR || kind == MACRO_OR_VALUE) {
		if (!optional.present)
			return cel_evaluate(run, last_expression(macro), scope);
		return kind == MACRO_OR ? optional : *optional.present;
	}
	if (!optional.present)
		return optional;

	struct cel_scope inner = {scope, macro->operands.items[1]->name, *optional.present};
	struct cel_value value = cel_evaluate(run, last_expression(macro), &inner);

	return kind == MACRO_OPTIONAL_MAP ? cel_some(run, value) : value;
}

struct cel_value cel_evaluate_macro(struct cel_run *run, const struct cel_expr *macro,
				    const struct cel_scope *scope)
{
	struct cel_expr *const *operands = macro->operands.items;
	struct loop loop = {run, macro, cel_evaluate(run, operands[0], scope)};
	enum cel_macro kind = macro->macro.kind;

	if (cel_is_fault(loop.range))
		return loop.range;
	if (kind >= MACRO_FIRST_OF_OPTIONALS)
		return loop.range.kind == CEL_OPTIONAL
			       ? evaluate_on_optional(run, macro, loop.range, scope)
			       : cel_unknown();
	if (loop.range.kind != CEL_LIST && loop.range.kind != CEL_MAP)
		return cel_unknown();
	loop.first = (struct cel_scope){scope, operands[1]->name};
	loop.second = (struct cel_scope){&loop.first, operands[2]->name};
	loop.scope = macro->macro.variable_count == 2 ? &loop.second : &loop.first;
	if (kind == MACRO_ALL || kind == MACRO_EXISTS)
		return quantify(&loop, kind == MACRO_EXISTS);
	return kind == MACRO_EXISTS_ONE ? exists_one(&loop) : collect(&loop);
}
