#include "support.h"

#include <math.h>

#include "yaml/edit/quoting.h"
#include "yaml/tree/number.h"
#include "yaml/tree/scalar.h"

static void types_text_in_both_dialects(void **state)
{
	static const struct {
		const char *text;
		enum node_tag resource, setting;
	} rows[] = {
		{"", TAG_NULL, TAG_NULL},
		{"~", TAG_NULL, TAG_NULL},
		{"NULL", TAG_NULL, TAG_NULL},
		{"nULL", TAG_STR, TAG_STR},
		{"False", TAG_BOOL, TAG_BOOL},
		{"yes", TAG_STR, TAG_BOOL},
		{"N", TAG_STR, TAG_BOOL},
		{"oN", TAG_STR, TAG_STR},
		{"<<", TAG_MERGE, TAG_MERGE},
		{"0755", TAG_INT, TAG_INT},
		{"08", TAG_FLOAT, TAG_FLOAT},
		{"0X_1f", TAG_INT, TAG_INT},
		{"0x", TAG_STR, TAG_STR},
		{"0b-1", TAG_INT, TAG_INT},
		{"0o+7", TAG_INT, TAG_STR},
		{"_1", TAG_STR, TAG_STR},
		{"1_", TAG_INT, TAG_INT},
		{"-", TAG_STR, TAG_STR},
		{"18446744073709551615", TAG_INT, TAG_INT},
		{"18446744073709551616", TAG_FLOAT, TAG_FLOAT},
		{"+9223372036854775808", TAG_FLOAT, TAG_FLOAT},
		{"-9223372036854775808", TAG_INT, TAG_INT},
		{"1e3", TAG_FLOAT, TAG_FLOAT},
		{"1e999", TAG_STR, TAG_STR},
		{"1e", TAG_STR, TAG_STR},
		{".1_0", TAG_FLOAT, TAG_FLOAT},
		{"._1", TAG_STR, TAG_STR},
		{".", TAG_STR, TAG_STR},
		{"-.INF", TAG_FLOAT, TAG_FLOAT},
		{"-.nan", TAG_STR, TAG_STR},
		{"1.2.3", TAG_STR, TAG_STR},
		{"1:30", TAG_STR, TAG_STR},
		{"2024-2-29", TAG_TIME, TAG_STR},
		{"2023-2-29", TAG_STR, TAG_STR},
		{"2024-01-05  1:2:3,5", TAG_TIME, TAG_STR},
		{"2024-01-05T01:02:03", TAG_STR, TAG_STR},
		{"2024-01-05t01:02:03-08:00", TAG_TIME, TAG_STR},
		{"2024-01-05 01:02:03Z", TAG_STR, TAG_STR},
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(rows); i++) {
		struct str text = str_from(rows[i].text);

		if (scalar_resolve(text) != rows[i].resource ||
		    scalar_resolve_setting(text) != rows[i].setting)
			fail_msg("wrong type for %s", rows[i].text);
	}
}

static void reads_values(void **state)
{
	int64_t integer = 0;
	double real = 0;
	bool truth = false;

	(void)state;
	assert_true(scalar_to_int(STR("0755"), &integer) && integer == 493);
	assert_true(scalar_to_int(STR("-9223372036854775808"), &integer) && integer == INT64_MIN);
	assert_false(scalar_to_int(STR("9223372036854775808"), &integer));
	assert_false(scalar_to_int(STR("1.0"), &integer));
	assert_false(scalar_to_int(STR("1\0"), &integer));
	assert_true(scalar_to_float(STR("-1_0.5e-1"), &real) && real == -1.05);
	assert_true(scalar_to_float(STR("0x10"), &real) && real == 16);
	assert_true(scalar_to_bool(STR("On"), &truth) && truth);
	assert_true(scalar_to_bool(STR("FALSE"), &truth) && !truth);
	assert_false(scalar_to_bool(STR("1"), &truth));
}

static void a_distant_digit_breaks_a_tie(void **state)
{
	struct fixture *f = *state;
	double real = 0;

	assert_true(scalar_to_float(str_format(&f->arena, "9007199254740993.%0900d", 0), &real));
	assert_true(real == 9007199254740992.0);
	assert_true(scalar_to_float(str_format(&f->arena, "9007199254740993.%0900d", 1), &real));
	assert_true(real == 9007199254740994.0);
}

static void formats_floats_as_go_does(void **state)
{
	static const struct {
		double value;
		const char *general, *json;
	} rows[] = {
		{0.0, "0", "0"},
		{-0.0, "-0", "-0"},
		{100000, "100000", "100000"},
		{1234567.5, "1.2345675e+06", "1234567.5"},
		{0.0001, "0.0001", "0.0001"},
		{0.00001, "1e-05", "0.00001"},
		{1e-7, "1e-07", "1e-7"},
		{1e21, "1e+21", "1e+21"},
		{1e20, "1e+20", "100000000000000000000"},
		{5e-324, "5e-324", "5e-324"},
		{0x1p-44, "5.684341886080802e-14", "5.684341886080802e-14"},
	};
	struct fixture *f = *state;
	char room[NUMBER_TEXT_SIZE];

	for (size_t i = 0; i < COUNT_OF(rows); i++) {
		assert_str(float_format_general(&f->arena, rows[i].value), rows[i].general);
		assert_str(number_format_float(room, rows[i].value, FLOAT_JSON), rows[i].json);
	}
	assert_str(float_format_positional(&f->arena, 1.5e-7), "0.00000015");
	assert_int_equal(float_format_positional(&f->arena, -5e-324).len, strlen("-0.") + 324);
}

static void any_float_reads_back(void **state)
{
	struct fixture *f = *state;
	uint64_t seed = 1;

	for (int i = 0; i < 5000; i++) {
		double value;
		double read = 0;

		test_random(&seed, 2);
		memcpy(&value, &seed, sizeof(value));
		if (!isfinite(value))
			continue;
		assert_true(scalar_to_float(float_format_general(&f->arena, value), &read) &&
			    read == value);
		assert_true(scalar_to_float(float_format_positional(&f->arena, value), &read) &&
			    read == value);
	}
}

static void knows_what_needs_quotes(void **state)
{
	static const char *const typed[] = {"yes",    "12",  "1e3", "~",    " ",      "# c",
					    "a: b",   "a:",  "- a", "-",    "[1]",    "{\"a\": 1}",
					    "12 # c", " on", "---", "&a 1", "!!int 1"};
	static const char *const strings[] = {
		"",    "web", "a:b", "a b", "-a", "2024-01-05", "1:30", "<<",	  "a # c",
		"'1'", "1\n", "[1",  "*a",  "@a", "a: b: c",	"é",	"!!str 1"};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(typed); i++)
		if (!scalar_needs_quotes(str_from(typed[i])))
			fail_msg("%s needs quotes", typed[i]);
	for (size_t i = 0; i < COUNT_OF(strings); i++)
		if (scalar_needs_quotes(str_from(strings[i])))
			fail_msg("%s needs no quotes", strings[i]);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(types_text_in_both_dialects),
		cmocka_unit_test(reads_values),
		FIXTURE_TEST(a_distant_digit_breaks_a_tie),
		FIXTURE_TEST(formats_floats_as_go_does),
		FIXTURE_TEST(any_float_reads_back),
		cmocka_unit_test(knows_what_needs_quotes),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
