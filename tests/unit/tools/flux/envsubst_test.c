#include "support.h"

#include "base/core/limits.h"
#include "tools/flux/envsubst.h"

static const struct flux_variable variables[] = {
	{{STR_INIT("A")}, {STR_INIT("a/b.tar.gz")}}, {{STR_INIT("WORD")}, {STR_INIT("été X")}},
	{{STR_INIT("EMPTY")}, {STR_INIT("")}},	     {{STR_INIT("MINUS")}, {STR_INIT("-2")}},
	{{STR_INIT("AGAIN")}, {STR_INIT("${A}")}},   {{STR_INIT("SEALED")}, .is_unknown = true},
};

/* Returns the result, or the problem. */
static struct str expand(struct fixture *f, struct variable_scope scope, struct str text)
{
	struct expansion expansion = {&f->arena, &scope};
	struct buf out = {0};

	for (size_t i = 0; i < COUNT_OF(variables); i++)
		map_put(&f->arena, &scope.by_name, variables[i].name.text,
			arena_copy(&f->arena, &variables[i], sizeof(variables[i])));

	bool ok = envsubst(&expansion, text, &out);
	struct str result = buf_finish(&out, &f->arena);

	assert_true(ok == !expansion.problem.len);
	return ok ? result : expansion.problem;
}

static void each_form_gives_what_flux_gives(void **state)
{
	static const char *const cases[][2] = {
		{"$A $(A) $$ $${A} $$$ \\${EMPTY}", "$A $(A) $ ${A} $$ \\"},
		{"${AGAIN}${UNSET}${1}${é}", "${A}"},
		{"${UNSET:-x}${EMPTY:=y}${EMPTY=z}${EMPTY:?q}${EMPTY:+p}${MINUS:+no}", "xyzqp-2"},
		{"${UNSET:-<${MINUS}> $$}${UNSET:-}", "<-2> $$"},
		{"${#WORD} ${WORD^} ${WORD^^} ${WORD,,} ${WORD,^}", "7 Été X ÉTÉ X été x été X"},
		{"${A:2} ${A:2:1} ${A:99} ${A:${MINUS}} ${MINUS: -1}", "b.tar.gz b  gz -2"},
		{"${A#*.} ${A##*.} ${A%.*} ${A%%.*} ${A#*}", "tar.gz gz a/b.tar a/b /b.tar.gz"},
		{"${A#[a-c]} ${A%[x-z]} ${MINUS#[}", "/b.tar.gz a/b.tar.gz -2"},
		{"${WORD#?} ${WORD##*t?}|${A##*} ${A#?*.*r}", "té X  X| .gz"},
		{"${A/./-} ${A//./} ${A/\\//$$}", "a/b-tar.gz a/btargz a$b.tar.gz"},
		{"${A/#a/x} ${A/%gz/xz} ${A/#a/}", "x/b.tar.gz a/b.tar.xz a/b.tar.gz"},
		{"${MINUS//${EMPTY}/.} ${MINUS/${EMPTY}/.}", ".-.2. .-2"},
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_str(expand(*state, (struct variable_scope){0}, str_from(cases[i][0])),
			   cases[i][1]);
}

static void other_forms_are_refused(void **state)
{
	static const char *const cases[] = {"${A-d}", "${A+d}",	    "${a.b}", "${A[0]}", "${!A}",
					    "${}",    "${ A }",	    "${A#}",  "${A:}",	 "${A::2}",
					    "${A:é}", "${A#x${A}}", "${A^^^}"};
	struct variable_scope scope = {0};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_str(expand(*state, scope, str_from(cases[i])),
			   "Flux does not know this form of `${...}`");
	assert_str(expand(*state, scope, STR("${A:-x")), "this `${` is never closed");
	assert_str(expand(*state, scope, STR("${A:1:${MINUS}}")),
		   "the length of a slice cannot be negative");
}

static void strictness_is_for_plain_uses_even_in_an_idle_default(void **state)
{
	struct variable_scope scope = {.is_strict = true};

	assert_str(expand(*state, scope, STR("${EMPTY}${UNSET^}${#UNSET}")), "0");
	assert_str(expand(*state, scope, STR("${A:-${UNSET}}")), "the variable `UNSET` is not set");
}

static void what_depends_on_an_unknown_value_stays_as_written(void **state)
{
	assert_str(expand(*state, (struct variable_scope){0},
			  STR("${SEALED:=x} ${A/a/${SEALED}} ${MINUS:-${SEALED}} ${UNSET}")),
		   "${SEALED:=x} ${A/a/${SEALED}} -2 ");
	assert_str(expand(*state, (struct variable_scope){.is_incomplete = true},
			  STR("${MINUS} ${OTHER:=x} $$")),
		   "-2 ${OTHER:=x} $");
}

static struct str nested(struct fixture *f, const char *opening, size_t depth)
{
	struct buf text = {0};

	for (size_t i = 0; i < depth; i++)
		buf_add(&text, str_from(opening));
	buf_add(&text, STR("aa"));
	buf_add_repeated(&text, '}', depth);
	return buf_finish(&text, &f->arena);
}

static void depth_and_growth_have_limits(void **state)
{
	struct fixture *f = *state;
	struct variable_scope scope = {0};

	assert_str(expand(f, scope, nested(f, "${X:-", LIMIT_NESTING)), "aa");
	assert_str(expand(f, scope, nested(f, "${X:-", LIMIT_NESTING + 1)),
		   "`${...}` is nested deeper than the limit of 1000 levels");
	assert_str(expand(f, scope, nested(f, "${A//${EMPTY}/", 20)),
		   "variables expand to more than the limit of 64 MB");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(each_form_gives_what_flux_gives),
		FIXTURE_TEST(other_forms_are_refused),
		FIXTURE_TEST(strictness_is_for_plain_uses_even_in_an_idle_default),
		FIXTURE_TEST(what_depends_on_an_unknown_value_stays_as_written),
		FIXTURE_TEST(depth_and_growth_have_limits),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
