/* `allOf`, `anyOf`, `oneOf` and `not`. A branch that cannot be judged never causes a finding. */
#include "tools/validate/schema_walk.h"

/* A branch may refer to the schema that it is part of. */
enum { LIMIT_BRANCH_DEPTH = 64, MOST_REASONS = 4 };

/* Returns the walk as it is after the branch, whose findings have gone to `diag`. */
static struct schema_walk walk_branch(const struct schema_walk *walk, struct diag *diag,
				      enum walk_mode mode, const struct route *route,
				      const struct schema *schema)
{
	struct schema_walk branch = *walk;

	branch.diag = diag;
	branch.mode = walk->mode == WALK_TRIAL ? WALK_TRIAL : mode;
	branch.is_in_doubt = ++branch.branch_depth > LIMIT_BRANCH_DEPTH;
	if (!branch.is_in_doubt)
		walk_check(&branch, route, schema);
	return branch;
}

void walk_check_addition(struct schema_walk *walk, const struct route *route,
			 const struct schema *schema)
{
	struct schema_walk after = walk_branch(walk, walk->diag, WALK_ADDITION, route, schema);

	walk->is_in_doubt |= after.is_in_doubt;
	walk->grave_faults = after.grave_faults;
}

/* How a value has fared against some branches. The owner releases `arena`. */
struct trials {
	struct arena arena;
	struct schema_list fitting;
	ARRAY_OF(const struct diagnostic *) objections; /* the first of each branch that has any */
	bool is_in_doubt;
};

static void try_branch(struct trials *trials, const struct schema_walk *walk,
		       const struct route *route, const struct schema *schema)
{
	struct diag diag = {.arena = &trials->arena};
	bool is_in_doubt = walk_branch(walk, &diag, WALK_TRIAL, route, schema).is_in_doubt;

	if (diag.first)
		ARRAY_PUSH(&trials->arena, &trials->objections, diag.first);
	else if (is_in_doubt)
		trials->is_in_doubt = true;
	else
		ARRAY_PUSH(&trials->arena, &trials->fitting, schema);
}

static void add_required(struct arena *arena, struct str_list *names, const struct schema *branch)
{
	struct schema_facts facts = schema_describe(branch);

	for (size_t i = 0; i < facts.required_count; i++)
		if (!str_list_has(names, facts.required[i]))
			ARRAY_PUSH(arena, names, facts.required[i]);
}

/* Returns one name for each branch, or none unless each requires just one field that is absent. */
static struct str_list alternative_fields(struct arena *arena, const struct node *value,
					  const struct schema_list *branches)
{
	struct str_list names = {0};

	ARRAY_EACH(branch, branches) {
		struct schema_facts facts = schema_describe(*branch);

		if (facts.required_count != 1 || node_get(value, facts.required[0]))
			return (struct str_list){0};
		ARRAY_PUSH(arena, &names, facts.required[0]);
	}
	return names;
}

/* Within a trial the reasons are the whole message, so that an outer finding can quote them. */
static void report_none_fits(struct schema_walk *walk, const struct route *route,
			     const struct schema_list *branches, struct trials *trials)
{
	struct str_list fields =
		alternative_fields(&trials->arena, walk_value(walk, route), branches);
	struct str_list reasons = {0};
	struct node patched = {0};

	if (fields.count) {
		walk_report(walk, route, NULL, "must have %.*s",
			    STR_ARG(quoted_list(&trials->arena, &fields, "or")));
		return;
	}
	ARRAY_EACH(each, &trials->objections) {
		struct node place = node_scalar(STR(""), TAG_STR, (*each)->pos);

		if (reasons.count < MOST_REASONS && !str_list_has(&reasons, (*each)->message))
			ARRAY_PUSH(&trials->arena, &reasons, (*each)->message);
		if (!patched.source && walk_is_patched(walk, route, &place))
			patched = place;
	}

	struct str either = str_join(&trials->arena, &reasons, STR(", or "));

	walk_report(walk, route, &patched, "has none of the forms that its schema allows");
	if (walk->mode == WALK_TRIAL)
		walk->diag->last->message = abridged(walk->diag->arena, either);
	else
		diag_hint(walk->diag, "%s%.*s", reasons.count > 1 ? "either " : "",
			  STR_ARG(either));
}

/* The last of these fields that the value has, or one that a patch has added. */
static const struct node *latest_field(const struct schema_walk *walk, const struct route *route,
				       const struct str_list *names)
{
	const struct node *latest = NULL;

	ARRAY_EACH(name, names) {
		const struct field *field = node_find(walk_value(walk, route), *name);

		if (!field || node_is_default(field->value))
			continue;

		const struct node *anchor =
			walk_anchor(walk, &(struct route){route, field->value, &field->key});

		if (walk_is_patched(walk, route, anchor))
			return anchor;
		if (!latest || anchor->offset > latest->offset)
			latest = anchor;
	}
	return latest;
}

static void report_several_fit(struct schema_walk *walk, const struct route *route,
			       struct trials *trials)
{
	struct str_list fields = {0};

	ARRAY_EACH(branch, &trials->fitting)
		add_required(&trials->arena, &fields, *branch);
	if (fields.count < 2) {
		walk_report(walk, route, NULL,
			    "must have just one of the forms that its schema allows, but has %zu",
			    trials->fitting.count);
		return;
	}
	walk_report(walk, route, latest_field(walk, route, &fields), "must not have %.*s together",
		    STR_ARG(quoted_list(&trials->arena, &fields, "and")));
	diag_hint(walk->diag, "keep one; a patch removes a field by setting it to null");
}

static void check_alternatives(struct schema_walk *walk, const struct route *route,
			       const struct schema_list *branches, bool allows_several)
{
	struct trials trials = {0};

	for (size_t i = 0; i < branches->count && !(allows_several && trials.fitting.count); i++)
		try_branch(&trials, walk, route, branches->items[i]);
	if (trials.objections.count == branches->count)
		report_none_fits(walk, route, branches, &trials);
	else if (trials.fitting.count > 1)
		report_several_fit(walk, route, &trials);
	walk->is_in_doubt |= trials.is_in_doubt;
	arena_release(&trials.arena);
}

static void report_excluded(struct schema_walk *walk, const struct route *route,
			    const struct schema *excluded)
{
	struct arena *arena = walk->diag->arena;
	const struct constraints *constraints = schema_constraints(walk->schemas, excluded);
	struct str_list names = {0};

	add_required(arena, &names, excluded);
	if (names.count && !schema_field_count(excluded) && !constraints) {
		walk_report(walk, route, latest_field(walk, route, &names), "must not have %.*s%s",
			    STR_ARG(quoted_list(arena, &names, "and")),
			    names.count > 1 ? " together" : "");
	} else if (constraints && constraints->allowed && node_is_scalar(walk_value(walk, route))) {
		ITEM_EACH(item, constraints->allowed)
			ARRAY_PUSH(arena, &names, node_text(*item));
		walk_report(walk, route, NULL, "must not be %.*s",
			    STR_ARG(quoted_list(arena, &names, "or")));
	} else if (constraints && constraints->pattern.len) {
		walk_report(walk, route, NULL, "must not match the pattern `%.*s`",
			    STR_ARG(abridged(arena, constraints->pattern)));
	} else {
		walk_report(walk, route, NULL, "has a form that its schema forbids");
		diag_hint(walk->diag, "see the `not` in the schema of this field");
	}
}

void walk_check_branches(struct schema_walk *walk, const struct route *route,
			 const struct constraints *constraints)
{
	ARRAY_EACH(branch, &constraints->all_of)
		walk_check_addition(walk, route, *branch);
	if (constraints->any_of.count)
		check_alternatives(walk, route, &constraints->any_of, true);
	if (constraints->one_of.count)
		check_alternatives(walk, route, &constraints->one_of, false);
	if (!constraints->excluded)
		return;

	struct trials trials = {0};

	try_branch(&trials, walk, route, constraints->excluded);
	if (trials.fitting.count)
		report_excluded(walk, route, constraints->excluded);
	walk->is_in_doubt |= trials.is_in_doubt;
	arena_release(&trials.arena);
}
