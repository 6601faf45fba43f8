#include "support.h"

#include "base/core/buf.h"
#include "tools/settings/ignore_comments.h"

/* Each comment as its rules, and the first and last line that it reaches. */
static struct str describe(struct fixture *f, const char *text)
{
	const struct source *file = test_source(f, text);
	struct ignore_comments comments = ignore_comments_find(&f->arena, file);
	struct buf out = {0};

	ARRAY_EACH(comment, &comments) {
		ARRAY_EACH(rule, &comment->rules)
			buf_printf(&out, "%.*s ", STR_ARG(rule->text));
		buf_printf(&out, "%u-%u;",
			   pos_resolve((struct pos){file, (uint32_t)comment->start}).line,
			   pos_resolve((struct pos){file, (uint32_t)comment->end - 1}).line);
	}
	return buf_finish(&out, &f->arena);
}

static void rules_end_where_the_reason_starts(void **state)
{
	struct fixture *f = *state;

	assert_str(describe(f, "a: 1 # kustc: ignore x,y , z as we said, twice"), "x y z 1-1;");
	assert_str(describe(f, "a: 1 #kustc:ignore\tx: why"), "x 1-1;");
	assert_str(describe(f, "a: 1 # {\"$imagepolicy\": \"b\"} # kustc: ignore x"), "x 1-1;");
	assert_str(describe(f, "a: 1 # kustc: ignore"), "1-1;");
	assert_str(describe(f, "a: 1 # kustc: ignores x"), "");
	assert_str(describe(f, "# a: 1 # kustc: ignore x\nb: 1"), "");
}

static void a_comment_reaches_one_line_and_its_string(void **state)
{
	struct fixture *f = *state;

	assert_str(describe(f, "# kustc: ignore x\r\n# c\r# kustc: ignore y\né: 1\nb: 1"),
		   "x 4-4;y 4-4;");
	assert_str(describe(f, "# kustc: ignore x\n\na: 1"), "x 2-2;");
	assert_str(describe(f, "a: &b > # kustc: ignore x\n  c\n  d\ne: 1"), "x 1-3;");
	assert_str(describe(f, "# kustc: ignore x\na: b\n  c\nd: 1"), "x 2-3;");
	assert_str(describe(f, "a: # kustc: ignore x\n  b: 1\n  c: 1"), "x 1-2;");
	assert_str(describe(f, "a: # kustc: ignore x\nb: 1"), "x 1-1;");
	assert_str(describe(f, "a: [\n  b, # kustc: ignore x\n  c]"), "x 2-2;");
}

static void a_string_has_no_comments_unless_it_is_a_patch(void **state)
{
	struct fixture *f = *state;

	assert_str(describe(f, "a: b# kustc: ignore x\nc: 'd\n  # kustc: ignore x\n  e'"), "");
	assert_str(describe(f, "a: |\n  # kustc: ignore x\n  b\n# kustc: ignore y\nc: 1"),
		   "y 5-5;");
	assert_str(describe(f, "patch: |\n  a: 1 # kustc: ignore x\n  b: ' # kustc: ignore y'"),
		   "x 2-2;");
	assert_str(describe(f, "patchesStrategicMerge:\n- a.yaml\n- |\n  a: 1\n  ---\n  b: 1\n"
			       "  c: 1 # kustc: ignore x\n"),
		   "x 7-7;");
}

static void the_scan_goes_on_after_what_libyaml_refuses(void **state)
{
	struct fixture *f = *state;

	assert_str(describe(f, "a: b: c\n\t# kustc: ignore x\nd: 1\ne: ' # kustc: ignore y'"),
		   "x 3-3;");
	assert_str(describe(f, "a: \"\x7f\"\nb: 1 # kustc: ignore x\n"), "x 2-2;");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(rules_end_where_the_reason_starts),
		FIXTURE_TEST(a_comment_reaches_one_line_and_its_string),
		FIXTURE_TEST(a_string_has_no_comments_unless_it_is_a_patch),
		FIXTURE_TEST(the_scan_goes_on_after_what_libyaml_refuses),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
