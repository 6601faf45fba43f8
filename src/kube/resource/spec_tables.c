#include "kube/resource/spec_tables.h"

#include "kube/resource/order.h"

bool field_specs_merge_one(struct arena *arena, struct diag *diag, struct field_specs *specs,
			   const struct field_spec *spec)
{
	ARRAY_EACH(present, specs) {
		if (!str_eq(present->path, spec->path) || !gvk_matches(&present->gvk, &spec->gvk))
			continue;
		if (present->create == spec->create)
			return true;

		const struct field_spec *reported = spec->pos.source ? spec : present;

		error_at(diag, reported->pos, "conflicting field specs for `%.*s`",
			 STR_ARG(spec->path));
		return error_hint(diag, "another spec for this path has `create: %s`",
				  reported->create ? "false" : "true");
	}
	ARRAY_PUSH(arena, specs, *spec);
	return true;
}

bool field_specs_merge(struct arena *arena, struct diag *diag, struct field_specs *specs,
		       const struct field_specs *more)
{
	ARRAY_EACH(spec, more)
		if (!field_specs_merge_one(arena, diag, specs, spec))
			return false;
	return true;
}

/* Shares the items of `specs`. The result has no spare capacity, so an addition copies them. */
static struct field_specs borrowed(const struct field_specs *specs)
{
	return (struct field_specs){specs->items, specs->count, 0};
}

bool reference_rules_merge_one(struct arena *arena, struct diag *diag,
			       struct reference_rules *rules, const struct reference_rule *rule)
{
	bool found = false;

	ARRAY_EACH(present, rules) {
		if (!gvk_eq(&present->target, &rule->target))
			continue;
		found = true;
		if (present->referrers.items != rule->referrers.items &&
		    !field_specs_merge(arena, diag, &present->referrers, &rule->referrers))
			return false;
	}
	if (!found)
		ARRAY_PUSH(arena, rules,
			   (struct reference_rule){rule->target, borrowed(&rule->referrers)});
	return true;
}

/* A stable insertion sort of items that begin with a gvk; the tables are nearly sorted. */
static void *sorted_by_type(struct arena *arena, const void *items, size_t count, size_t size)
{
	char *sorted = arena_alloc(arena, count * size);

	for (size_t done = 0; done < count; done++) {
		const void *item = (const char *)items + done * size;
		size_t at = done;

		while (at && gvk_compare_legacy(item, (void *)(sorted + (at - 1) * size)) < 0)
			at--;
		memmove(sorted + (at + 1) * size, sorted + at * size, (done - at) * size);
		memcpy(sorted + at * size, item, size);
	}
	return sorted;
}

static void sort_specs(struct arena *arena, struct field_specs *specs)
{
	/* Go's sort is stable up to this length. */
	enum { MOST_IN_KNOWN_ORDER = 12 };

	specs->items = sorted_by_type(arena, specs->items, specs->count, sizeof(*specs->items));
	specs->capacity = 0;
	for (size_t i = 1; specs->count > MOST_IN_KNOWN_ORDER && i < specs->count; i++)
		if (gvk_eq(&specs->items[i].gvk, &specs->items[i - 1].gvk))
			specs->items[i].order_unknown = specs->items[i - 1].order_unknown = true;
}

void spec_tables_sort(struct arena *arena, struct spec_tables *tables)
{
	struct reference_rules *rules = &tables->references;

	for (int table = 0; table < SPEC_TABLE_COUNT; table++)
		sort_specs(arena, &tables->specs[table]);
	rules->items =
		sorted_by_type(arena, rules->items, rules->count, sizeof(struct reference_rule));
	rules->capacity = 0;
}

static bool merge_table(struct arena *arena, struct diag *diag, struct field_specs *sum,
			const struct field_specs *more, const struct field_specs *defaults)
{
	if (more->items == defaults->items && (!sum->count || sum->items == defaults->items)) {
		*sum = borrowed(defaults);
		return true;
	}

	size_t before = sum->count;

	if (!field_specs_merge(arena, diag, sum, more))
		return false;
	if (sum->count > before)
		sort_specs(arena, sum);
	return true;
}

static bool merge_rules(struct arena *arena, struct diag *diag, struct reference_rules *sum,
			const struct reference_rules *more)
{
	struct reference_rules rules = {0};

	ARRAY_EACH(rule, sum)
		ARRAY_PUSH(arena, &rules,
			   (struct reference_rule){rule->target, borrowed(&rule->referrers)});
	ARRAY_EACH(rule, more)
		if (!reference_rules_merge_one(arena, diag, &rules, rule))
			return false;
	*sum = (struct reference_rules){
		sorted_by_type(arena, rules.items, rules.count, sizeof(struct reference_rule)),
		rules.count, 0};
	return true;
}

bool spec_tables_merge(struct arena *arena, struct diag *diag, const struct spec_tables **tables,
		       const struct spec_tables *more)
{
	if (!more)
		return true;
	if (more == &default_spec_tables && (!*tables || *tables == more)) {
		*tables = more;
		return true;
	}

	struct spec_tables *sum = ARENA_NEW(arena, struct spec_tables);

	if (*tables)
		*sum = **tables;
	*tables = sum;
	for (int table = 0; table < SPEC_TABLE_COUNT; table++)
		if (!merge_table(arena, diag, &sum->specs[table], &more->specs[table],
				 &default_spec_tables.specs[table]))
			return false;
	return merge_rules(arena, diag, &sum->references, &more->references);
}
