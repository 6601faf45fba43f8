#include "support.h"

#include "base/diag/known_names.h"

static struct str random_name(struct fixture *f, uint64_t *seed)
{
	static const char letters[] = "abcAq1-";
	char name[12];
	size_t length = test_random(seed, sizeof(name));

	for (size_t i = 0; i < length; i++)
		name[i] = letters[test_random(seed, strlen(letters))];
	return str_copy(&f->arena, (struct str){name, length});
}

static bool has_no_dash(const void *context, struct str name)
{
	(void)context;
	return !str_has_char(name, '-');
}

/* The list grows through the lengths at which it is searched in different ways. */
static void gives_what_a_plain_search_gives(void **state)
{
	enum { NAMES = 1500 };
	struct fixture *f = *state;
	struct known_names known = {0};
	struct str_list allowed = {0};
	uint64_t seed = 1;
	size_t found = 0;

	for (size_t i = 0; i < NAMES; i++) {
		struct str name = random_name(f, &seed), wanted = random_name(f, &seed);

		known_names_add(&f->arena, &known, name);
		known.effort = 0;
		if (has_no_dash(NULL, name))
			ARRAY_PUSH(&f->arena, &allowed, name);

		struct str nearest = nearest_name(wanted, &allowed);

		assert_str(known_names_nearest(&f->arena, &known, wanted, has_no_dash, NULL),
			   nearest.len ? nearest.ptr : "");
		found += nearest.len > 0;
	}
	assert_true(found > NAMES / 4);
}

static void finds_only_single_edits_after_much_effort(void **state)
{
	enum { NAMES = 2000 };
	struct fixture *f = *state;
	struct arena *arena = &f->arena;
	struct known_names known = {0};
	size_t far_found = 0;

	for (size_t i = 0; i < NAMES; i++)
		known_names_add(arena, &known, str_format(arena, "service%zu", i));
	for (size_t i = 0; i < NAMES; i++)
		far_found += known_names_nearest(arena, &known, str_format(arena, "srvce%zu", i),
						 has_no_dash, NULL)
				     .len > 0;
	assert_in_range(far_found, 100, NAMES - 1);
	assert_str(known_names_nearest(arena, &known, STR("servcie77"), has_no_dash, NULL),
		   "service77");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(gives_what_a_plain_search_gives),
		FIXTURE_TEST(finds_only_single_edits_after_much_effort),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
