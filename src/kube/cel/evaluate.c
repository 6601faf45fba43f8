#include "base/core/memory.h"
#include "kube/cel/syntax.h"

static struct cel_value operand(struct cel_run *run, const struct cel_expr *expr, size_t index,
				const struct cel_scope *scope)
{
	return cel_evaluate(run, expr->operands.items[index], scope);
}

static struct cel_value evaluate_variable(struct str name, const struct cel_scope *scope)
{
	static const struct {
		const char *name;
		enum cel_kind kind;
	} types[] = {
		{"bool", CEL_BOOL},	 {"bytes", CEL_BYTES},	 {"double", CEL_DOUBLE},
		{"int", CEL_INT},	 {"list", CEL_LIST},	 {"map", CEL_MAP},
		{"null_type", CEL_NULL}, {"string", CEL_STRING}, {"optional_type", CEL_OPTIONAL},
		{"type", CEL_TYPE},	 {"uint", CEL_UINT},
	};

	for (; scope; scope = scope->outer)
		if (str_eq(scope->name, name))
			return scope->value;
	for (size_t i = 0; i < COUNT_OF(types); i++)
		if (str_is(name, types[i].name))
			return (struct cel_value){CEL_TYPE, .type = types[i].kind};
	return cel_unknown();
}

/* Gives an optional or a fault. What is looked up in an empty optional is empty too. */
static struct cel_value find_member(struct cel_run *run, struct cel_value container,
				    struct cel_value key)
{
	if (container.kind == CEL_OPTIONAL) {
		if (!container.present)
			return container;
		container = *container.present;
	}
	if (cel_is_fault(container) || cel_is_fault(key))
		return cel_is_fault(container) ? container : key;
	if (container.kind == CEL_MAP)
		return cel_lookup(run, container, key);
	if (container.kind != CEL_LIST || (key.kind != CEL_INT && key.kind != CEL_UINT))
		return cel_unknown();
	return key.natural < container.collection.count
		       ? cel_some(run, cel_item(run, container, key.natural))
		       : cel_none();
}

static struct cel_value missing_member(struct cel_run *run, const struct cel_expr *expr,
				       struct cel_value container)
{
	struct str name = expr->name;

	if (container.kind == CEL_LIST)
		return cel_error("an index is past the end of its list");
	if (expr->kind == EXPR_INDEX) {
		const struct cel_expr *key = expr->operands.items[1];

		if (key->kind != EXPR_LITERAL || key->value.kind != CEL_STRING)
			return cel_error("a map lacks a key");
		name = key->value.text;
	}
	cel_spend(run, name.len / CEL_BYTES_PER_COST);
	return cel_error(str_format(run->arena, "`%.*s` is not set", STR_ARG(name)).ptr);
}

static struct cel_value evaluate_member(struct cel_run *run, const struct cel_expr *expr,
					const struct cel_scope *scope)
{
	struct cel_value container = operand(run, expr, 0, scope);
	struct cel_value found = find_member(run, container,
					     expr->kind == EXPR_INDEX ? operand(run, expr, 1, scope)
								      : cel_string(expr->name));

	if (cel_is_fault(found))
		return found;
	if (expr->kind == EXPR_HAS)
		return cel_bool(found.present != NULL);
	if (expr->is_optional || container.kind == CEL_OPTIONAL)
		return found;
	return found.present ? *found.present : missing_member(run, expr, container);
}

static struct cel_value evaluate_collection(struct cel_run *run, const struct cel_expr *expr,
					    const struct cel_scope *scope)
{
	struct cel_values items = {0};

	ARRAY_EACH(each, &expr->operands) {
		struct cel_value value = cel_evaluate(run, *each, scope);

		if ((*each)->is_optional_entry && !cel_is_fault(value)) {
			if (value.kind != CEL_OPTIONAL)
				return cel_unknown();
			if (!value.present) {
				items.count -= expr->kind == EXPR_MAP; /* its key */
				continue;
			}
			value = *value.present;
		}
		if (cel_is_fault(value))
			return value;
		ARRAY_PUSH(run->arena, &items, value);
	}
	return expr->kind == EXPR_MAP ? cel_map(&items) : cel_list(&items);
}

/* If one operand decides the result, what the others have read has no bearing on it. */
static struct cel_value evaluate_logic(struct cel_run *run, const struct cel_expr *expr,
				       const struct cel_scope *scope)
{
	bool decisive = expr->kind == EXPR_OR;
	struct cel_value result = cel_bool(!decisive);
	struct cel_reads before = run->reads, all = before;

	ARRAY_EACH(each, &expr->operands) {
		run->reads = before;
		result = cel_either(result, cel_evaluate(run, *each, scope), decisive);
		if (cel_is(result, decisive))
			return result;
		if (run->reads.last != before.last)
			all.last = run->reads.last;
		if (run->reads.last_patched != before.last_patched)
			all.last_patched = run->reads.last_patched;
	}
	run->reads = all;
	return result;
}

static struct cel_value evaluate_condition(struct cel_run *run, const struct cel_expr *expr,
					   const struct cel_scope *scope)
{
	struct cel_value test = operand(run, expr, 0, scope);

	if (test.kind != CEL_BOOL)
		return test.kind == CEL_ERROR ? test : cel_unknown();
	return operand(run, expr, test.truth ? 1 : 2, scope);
}

static struct cel_value evaluate_call(struct cel_run *run, const struct cel_expr *expr,
				      const struct cel_scope *scope)
{
	struct cel_value args[CEL_MOST_ARGUMENTS] = {0};

	/* A macro that kustc lacks looks like a call, and might not evaluate its arguments. */
	if (!expr->call.overloads.count)
		return cel_unknown();
	for (size_t i = 0; i < expr->operands.count; i++) {
		args[i] = operand(run, expr, i, scope);
		if (cel_is_fault(args[i]))
			return args[i];
	}
	run->literal_pattern = expr->call.literal_pattern;
	return cel_call(run, &expr->call.overloads, args);
}

struct cel_value cel_evaluate(struct cel_run *run, const struct cel_expr *expr,
			      const struct cel_scope *scope)
{
	if (!cel_spend(run, 1))
		return cel_unknown();
	switch (expr->kind) {
	case EXPR_LITERAL:
		return expr->value;
	case EXPR_VARIABLE:
		return evaluate_variable(expr->name, scope);
	case EXPR_SELECT:
	case EXPR_HAS:
	case EXPR_INDEX:
		return evaluate_member(run, expr, scope);
	case EXPR_LIST:
	case EXPR_MAP:
		return evaluate_collection(run, expr, scope);
	case EXPR_AND:
	case EXPR_OR:
		return evaluate_logic(run, expr, scope);
	case EXPR_CONDITION:
		return evaluate_condition(run, expr, scope);
	case EXPR_CALL:
		return evaluate_call(run, expr, scope);
	default:
		return cel_evaluate_macro(run, expr, scope);
	}
}

static struct cel_value old_self_value(struct cel_run *run)
{
	const struct cel_input *input = run->input;

	if (!input->old_self)
		return cel_none();

	struct cel_value old = cel_from_node(run, input->old_self, input->schema);

	return input->optional_old_self ? cel_some(run, old) : old;
}

static struct cel_value run_program(struct cel_run *run, const struct cel_program *program,
				    size_t *budget)
{
	const struct cel_input *input = run->input;
	size_t allowed = *budget < LIMIT_CEL_RULE_COST ? *budget : LIMIT_CEL_RULE_COST;

	/* A server does not run such a rule at all when it creates a resource. */
	if (program->uses_old_self && !input->old_self && !input->optional_old_self)
		return cel_unknown();
	run->budget = allowed;

	struct cel_scope old_self = {NULL, STR("oldSelf"), old_self_value(run)};
	struct cel_scope self = {&old_self, STR("self"),
				 cel_from_node(run, input->self, input->schema)};
	struct cel_value result = cel_evaluate(run, program->root, &self);

	*budget -= allowed - run->budget;
	return run->budget ? result : cel_unknown();
}

struct cel_result cel_test(struct arena *arena, const struct cel_program *program,
			   const struct cel_input *input, size_t *budget)
{
	struct cel_run run = {arena, input};
	struct cel_value value = run_program(&run, program, budget);
	const struct node *cause = run.reads.last_patched ? run.reads.last_patched : run.reads.last;

	if (value.kind == CEL_ERROR)
		return (struct cel_result){CEL_FAILS, value.text, cause};
	if (value.kind != CEL_BOOL)
		return (struct cel_result){CEL_UNDECIDED};
	return (struct cel_result){value.truth ? CEL_HOLDS : CEL_BROKEN, .cause = cause};
}

struct str cel_text(struct arena *arena, const struct cel_program *program,
		    const struct cel_input *input, size_t *budget)
{
	struct cel_value value = run_program(&(struct cel_run){arena, input}, program, budget);

	return value.kind == CEL_STRING ? value.text : STR("");
}
