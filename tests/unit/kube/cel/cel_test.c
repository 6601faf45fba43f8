/* What testdata/fuzz/cel.txt cannot show: old values, unknown values, causes and limits. */
#include "yaml_support.h"

#include "kube/cel/cel.h"

static bool is_marked_unknown(const struct node *scalar)
{
	return str_is(node_text(scalar), "UNKNOWN");
}

static struct cel_input input_of(struct fixture *f, const char *yaml)
{
	return (struct cel_input){.self = test_document(f, yaml),
				  .is_placeholder = is_marked_unknown};
}

static struct cel_result run(struct fixture *f, const struct cel_input *input, const char *text)
{
	const struct cel_program *program = cel_compile(&f->arena, str_from(text));

	assert_non_null(program);
	return cel_test(&f->arena, program, input, &(size_t){LIMIT_CEL_RESOURCE_COST});
}

#define assert_verdict(input, text, expected) \
	assert_int_equal(run(f, (input), (text)).verdict, (expected))

static void an_old_value_can_be_supplied(void **state)
{
	struct fixture *f = *state;
	struct cel_input input = input_of(f, "{size: 2}");

	assert_verdict(&input, "self.size >= oldSelf.size", CEL_UNDECIDED);
	input.old_self = test_document(f, "{size: 3}");
	assert_verdict(&input, "self.size >= oldSelf.size", CEL_BROKEN);
	input.optional_old_self = true;
	assert_verdict(&input, "oldSelf.value().size == 3", CEL_HOLDS);
	input.old_self = NULL;
	assert_verdict(&input, "oldSelf.hasValue()", CEL_BROKEN);
}

static void what_is_unknown_decides_nothing(void **state)
{
	static const char *const undecided[] = {
		"self.a == 'x'",
		"self.a.b == 'x'",
		"size(self.a) > 0",
		"'x' in self.list",
		"self.list.all(s, s != '')",
		"self.list == ['y', 'x']",
		"self.list.join() == ''",
		"self.?a.orValue('') == ''",
		"self.a == '' || self.none",
		"self.n.unheardOf()",
		"unheardOf == 1",
		"self.list.unheardOf(s, self.none)",
		"self.n",
		"self.n + 'a' == 1",
		"self.list.sort()[0] == 'y'",
	};
	struct fixture *f = *state;
	struct cel_input input = input_of(f, "{a: UNKNOWN, n: 1, list: [y, UNKNOWN]}");

	for (size_t i = 0; i < COUNT_OF(undecided); i++)
		assert_verdict(&input, undecided[i], CEL_UNDECIDED);
	assert_verdict(&input, "has(self.a) && self.?a.hasValue() && 'y' in self.list", CEL_HOLDS);
	assert_verdict(&input, "self.n.unheardOf() || self.n == 1", CEL_HOLDS);
	assert_verdict(&input, "self.a == 'x' && self.list.all(s, s != 'y')", CEL_BROKEN);
	input.omits_defaults = true;
	assert_verdict(&input, "has(self.none)", CEL_UNDECIDED);
}

static void the_cause_is_what_decided(void **state)
{
	static const struct {
		const char *rule, *cause;
	} rows[] = {
		{"self.a > 9 && self.b > 0", "1"},
		{"self.a > 0 && self.b > 9", "2"},
		{"self.a == 1 ? has(self.none) : true", "1"},
		{"self.list.all(n, n != 4)", "4"},
		{"!self.list.exists(n, n == 3)", "3"},
		{"self.list.exists(n, n == 9)", "list"},
		{"self.list.exists_one(n, n > 3)", "5"},
	};
	struct fixture *f = *state;
	struct cel_input input = input_of(f, "{a: 1, b: 2, list: [3, 4, 5, 6]}");

	for (size_t i = 0; i < COUNT_OF(rows); i++)
		assert_str(node_text(run(f, &input, rows[i].rule).cause), rows[i].cause);
}

static void malformed_text_does_not_compile(void **state)
{
	static const char *const texts[] = {
		"",
		"1 +",
		"(1",
		"[1 2]",
		"{1}",
		"a.",
		"a ? b",
		"'a",
		"'a\n'",
		"'\\q'",
		"'\\u12'",
		"'\\ud800'",
		"0x",
		"a = b",
		"a & b",
		"f(1,)",
		"has(a)",
		"a.?f()",
		"9223372036854775808",
		"18446744073709551616u",
	};
	struct fixture *f = *state;

	for (size_t i = 0; i < COUNT_OF(texts); i++)
		assert_null(cel_compile(&f->arena, str_from(texts[i])));
}

static const char *repeated(struct fixture *f, const char *before, const char *middle,
			    const char *after, size_t count)
{
	struct buf text = {0};

	for (size_t i = 0; i < count; i++)
		buf_add(&text, str_from(before));
	buf_add(&text, str_from(middle));
	for (size_t i = 0; i < count; i++)
		buf_add(&text, str_from(after));
	return buf_finish(&text, &f->arena).ptr;
}

static void depth_is_limited(void **state)
{
	static const char *const shapes[][2] = {{"(", ")"},    {"!", ""},  {"", " == true"},
						{"dyn(", ")"}, {"", ".a"}, {"false ? 1 : ", ""},
						{"[", "]"}};
	struct fixture *f = *state;
	struct cel_input input = input_of(f, "{n: 1}");

	for (size_t i = 0; i < COUNT_OF(shapes); i++) {
		const char *deep =
			repeated(f, shapes[i][0], "true", shapes[i][1], LIMIT_CEL_DEPTH + 1);

		assert_null(cel_compile(&f->arena, str_from(deep)));
		run(f, &input,
		    repeated(f, shapes[i][0], "true", shapes[i][1], LIMIT_CEL_DEPTH - 1));
	}
	assert_verdict(&input, repeated(f, "false || ", "true", "", 5000), CEL_HOLDS);
}

static void cost_is_limited(void **state)
{
	struct fixture *f = *state;
	struct cel_input input = input_of(f, "{n: 1}");
	const char *const costly[] = {
		repeated(f, "[0, 1, 2, 3].all(n, ", "true", ")", 30),
		str_format(&f->arena, "%s.size() == 1",
			   repeated(f, "", "['ab']", ".map(s, s + s)", 60))
			.ptr,
		str_format(&f->arena, "%s.all(l, l == l)",
			   repeated(f, "", "[1]", ".map(l, [l, l])", 60))
			.ptr,
		str_format(&f->arena, "%s != ''",
			   repeated(f, "", "'a'", ".replace('a', 'aaaaaaaa')", 30))
			.ptr,
		"lists.range(9000000000).size() > 0 || true",
	};
	size_t budget = 10;

	for (size_t i = 0; i < COUNT_OF(costly); i++)
		assert_verdict(&input, costly[i], CEL_UNDECIDED);

	const struct cel_program *cheap = cel_compile(&f->arena, STR("1 + 2 + 3 == 6"));

	assert_int_equal(cel_test(&f->arena, cheap, &input, &budget).verdict, CEL_HOLDS);
	assert_int_equal(cel_test(&f->arena, cheap, &input, &budget).verdict, CEL_UNDECIDED);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(an_old_value_can_be_supplied),
		FIXTURE_TEST(what_is_unknown_decides_nothing),
		FIXTURE_TEST(the_cause_is_what_decided),
		FIXTURE_TEST(malformed_text_does_not_compile),
		FIXTURE_TEST(depth_is_limited),
		FIXTURE_TEST(cost_is_limited),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
