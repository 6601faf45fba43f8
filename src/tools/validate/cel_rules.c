/* The rule `cel-rule`: the x-kubernetes-validations of a schema. */
#include "kube/cel/cel.h"
#include "kube/secret/secret.h"
#include "tools/validate/formats.h"
#include "tools/validate/schema_walk.h"

/* Either is NULL if there is no such expression or it does not compile. */
struct compiled_rule {
	const struct cel_program *test, *message;
};

static void *compile_rule(struct arena *arena, const void *context)
{
	const struct cel_rule *rule = context;
	struct compiled_rule compiled = {cel_compile(arena, rule->expression),
					 cel_compile(arena, rule->message_expression)};

	return arena_copy(arena, &compiled, sizeof(compiled));
}

/* One rule on one value. */
struct evaluation {
	struct schema_walk *walk;
	const struct route *route;
	const struct cel_rule *rule;
	const struct compiled_rule *compiled;
	struct cel_input input;
	struct arena *scratch;
	struct cel_result result;
};

static bool compares_with_old(const struct evaluation *evaluation)
{
	return evaluation->input.old_self &&
	       str_contains(evaluation->rule->expression, STR("oldSelf"));
}

/* An object that exists has a status, which its manifest does not show. */
static bool can_evaluate(const struct evaluation *evaluation)
{
	return evaluation->compiled->test &&
	       (evaluation->route || !compares_with_old(evaluation) ||
		!str_contains(evaluation->rule->expression, STR("status")));
}

/* A computed message may hold any part of the value. A server refuses one of several lines. */
static struct str message_of(const struct evaluation *evaluation)
{
	const struct cel_program *program = evaluation->compiled->message;
	struct str text =
		program && secret_may_quote(evaluation->input.self) &&
				!evaluation->walk->old_holds_secret
			? str_trim(cel_text(evaluation->scratch, program, &evaluation->input,
					    &evaluation->walk->totals->cel_budget))
			: STR("");

	return text.len && !str_has_char(text, '\n') ? text : evaluation->rule->message;
}

/* Takes `.name` or `['name']` off a `fieldPath`. Returns "" at its end. */
static struct str take_path_step(struct str *path)
{
	struct str name = STR("");

	if (str_strip_prefix(path, STR("['"))) {
		str_cut(*path, '\'', &name, path);
		str_strip_prefix(path, STR("]"));
	} else if (str_strip_prefix(path, STR("."))) {
		name = str_slice(*path, 0, 0);
		while (name.len < path->len && !str_has_char(STR(".["), path->ptr[name.len]))
			name.len++;
		*path = str_skip(*path, name.len);
	}
	return name;
}

/* Returns the route to as much of the rule's `fieldPath` as the value has. */
static const struct route *follow_field_path(const struct evaluation *evaluation)
{
	const struct route *route = evaluation->route;
	struct str path = evaluation->rule->field_path;

	for (struct str name; (name = take_path_step(&path)).len;) {
		const struct field *field = node_find(walk_value(evaluation->walk, route), name);

		if (!field || node_is_default(field->value))
			break;
		route = arena_copy(evaluation->scratch,
				   &(struct route){route, field->value, &field->key},
				   sizeof(struct route));
	}
	return route;
}

/* What a patch has written comes first, then the rule's own word, then what it read last. */
static struct pos place_of(const struct evaluation *evaluation, const struct route *field)
{
	const struct schema_walk *walk = evaluation->walk;
	const struct node *cause = evaluation->result.cause;
	const struct node *named = walk_anchor(walk, field);

	if (!cause ||
	    (field != evaluation->route && walk_is_patched(walk, evaluation->route, named)))
		return node_pos(named);
	return node_pos(field == evaluation->route ||
					walk_is_patched(walk, evaluation->route, cause)
				? cause
				: named);
}

static void report(const struct evaluation *evaluation)
{
	struct schema_walk *walk = evaluation->walk;
	struct diag *diag = walk->diag;
	const struct route *field = follow_field_path(evaluation);
	struct pos pos = place_of(evaluation, field);
	struct str name = walk_name(walk, evaluation->route);
	struct str expression = abridged(evaluation->scratch, evaluation->rule->expression);
	struct str message = abridged(evaluation->scratch, message_of(evaluation));

	if (message.len) {
		finding_at(diag, "cel-rule", pos, "%.*s breaks a rule of its schema: %.*s",
			   STR_ARG(name), STR_ARG(message));
	} else {
		finding_at(diag, "cel-rule", pos, "%.*s breaks the rule `%.*s`", STR_ARG(name),
			   STR_ARG(expression));
	}
	if (evaluation->result.verdict == CEL_FAILS)
		diag_hint(diag, "the rule `%.*s` stops because %.*s", STR_ARG(expression),
			  STR_ARG(evaluation->result.error));
	else if (compares_with_old(evaluation))
		diag_hint(
			diag,
			"a server refuses this update unless `%.*s` holds; undo it, or delete the object and create it again",
			STR_ARG(expression));
	else if (message.len)
		diag_hint(diag, "change it so that `%.*s` holds", STR_ARG(expression));
	else
		diag_hint(diag, "change it so that the rule holds, with `self` as %.*s",
			  STR_ARG(name));
	walk_add_note(walk, field);
}

void walk_check_cel_rules(struct schema_walk *walk, const struct route *route,
			  const struct schema *schema, const struct constraints *constraints)
{
	struct arena scratch = {0};
	struct evaluation evaluation = {walk, route, .scratch = &scratch};

	/* Whether a server drops the status depends on the CRD's subresources. */
	evaluation.input = (struct cel_input){
		.schemas = walk->schemas,
		.schema = schema,
		.self = walk_value(walk, route),
		.old_self = walk->old_value,
		.is_placeholder = value_is_placeholder,
		.uncertain = node_get(walk->root, STR("status")),
		.omits_defaults = constraints->omits_defaults && !walk->is_whole_type,
	};
	ARRAY_EACH(rule, &constraints->rules) {
		evaluation.rule = rule;
		evaluation.compiled =
			schemas_memoize(walk->schemas, &rule->compiled, compile_rule, rule);
		evaluation.input.optional_old_self = rule->optional_old_self;
		evaluation.result = can_evaluate(&evaluation)
					    ? cel_test(&scratch, evaluation.compiled->test,
						       &evaluation.input, &walk->totals->cel_budget)
					    : (struct cel_result){CEL_UNDECIDED};
		if (evaluation.result.verdict == CEL_UNDECIDED)
			walk->totals->skipped_rules++;
		else if (evaluation.result.verdict != CEL_HOLDS)
			report(&evaluation);
		arena_reset(&scratch);
	}
	arena_release(&scratch);
}
