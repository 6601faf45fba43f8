/* A build skips merging the default tables, which is sound only if that would change nothing. */
#include "kube/resource/spec_tables.h"
#include "support.h"

static struct field_specs copy_specs(struct arena *arena, const struct field_specs *specs)
{
	return (struct field_specs){
		arena_copy(arena, specs->items, specs->count * sizeof(*specs->items)), specs->count,
		0};
}

/* The copy shares no array with the defaults, so the merge cannot recognise it and skip work. */
static const struct spec_tables *copy_defaults(struct arena *arena)
{
	struct spec_tables *copy = ARENA_NEW(arena, struct spec_tables);

	for (int table = 0; table < SPEC_TABLE_COUNT; table++)
		copy->specs[table] = copy_specs(arena, &default_spec_tables.specs[table]);
	ARRAY_EACH(rule, &default_spec_tables.references)
		ARRAY_PUSH(
			arena, &copy->references,
			(struct reference_rule){rule->target, copy_specs(arena, &rule->referrers)});
	return copy;
}

static void assert_same_specs(const struct field_specs *actual, const struct field_specs *expected)
{
	assert_int_equal(actual->count, expected->count);
	for (size_t i = 0; i < actual->count; i++) {
		assert_true(gvk_eq(&actual->items[i].gvk, &expected->items[i].gvk));
		assert_true(str_eq(actual->items[i].path, expected->items[i].path));
		assert_int_equal(actual->items[i].create, expected->items[i].create);
	}
}

static void assert_defaults(const struct spec_tables *tables)
{
	const struct reference_rules *expected = &default_spec_tables.references;

	for (int table = 0; table < SPEC_TABLE_COUNT; table++)
		assert_same_specs(&tables->specs[table], &default_spec_tables.specs[table]);
	assert_int_equal(tables->references.count, expected->count);
	for (size_t i = 0; i < expected->count; i++) {
		const struct reference_rule *rule = &tables->references.items[i];

		assert_true(gvk_eq(&rule->target, &expected->items[i].target));
		assert_same_specs(&rule->referrers, &expected->items[i].referrers);
	}
}

static void merging_into_nothing_changes_nothing(void **state)
{
	struct fixture *f = *state;
	const struct spec_tables *sum = NULL;

	assert_true(spec_tables_merge(&f->arena, &f->diag, &sum, copy_defaults(&f->arena)));
	assert_defaults(sum);
}

static void merging_into_themselves_changes_nothing(void **state)
{
	struct fixture *f = *state;
	const struct spec_tables *sum = copy_defaults(&f->arena);

	assert_true(spec_tables_merge(&f->arena, &f->diag, &sum, copy_defaults(&f->arena)));
	assert_defaults(sum);
}

static void a_sum_leaves_its_parts_alone(void **state)
{
	struct fixture *f = *state;
	const struct spec_tables *part = copy_defaults(&f->arena), *sum = part;
	struct field_spec spec = {.gvk.kind = STR("Namespace"), .path = STR("spec/extra")};
	struct reference_rule rule = {part->references.items[0].target, {&spec, 1, 0}};
	struct spec_tables more = {.specs[SPECS_IMAGES] = {&spec, 1, 0},
				   .references = {&rule, 1, 0}};

	assert_true(spec_tables_merge(&f->arena, &f->diag, &sum, &more));
	assert_true(str_eq(sum->specs[SPECS_IMAGES].items[0].path, spec.path));
	assert_int_equal(sum->references.items[0].referrers.count,
			 part->references.items[0].referrers.count + 1);
	assert_defaults(part);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(merging_into_nothing_changes_nothing),
		FIXTURE_TEST(merging_into_themselves_changes_nothing),
		FIXTURE_TEST(a_sum_leaves_its_parts_alone),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
