#include "support.h"

#include "base/core/buf.h"
#include "base/text/line_diff.h"

enum { ROUNDS = 2000, SHORT_TEXT = 30, LONG_TEXT = 50000 };

static unsigned next_random(uint64_t *seed, unsigned below)
{
	*seed = *seed * 6364136223846793005U + 1442695040888963407U;
	return (unsigned)(*seed >> 33) % below;
}

/* Each line is a number below `variety`. */
static struct str random_text(struct arena *arena, uint64_t *seed, size_t lines, unsigned variety)
{
	struct buf text = {0};

	while (lines--)
		buf_printf(&text, "%u\n", next_random(seed, variety));
	return buf_finish(&text, arena);
}

static struct str_list lines_of(struct arena *arena, struct str text)
{
	struct str_list lines = str_split(arena, text, STR("\n"));

	lines.count--;
	return lines;
}

/* How many lines of the earlier text lie before the hunk that `header` starts. */
static size_t hunk_start(struct str header)
{
	char *end;
	size_t first = strtoul(header.ptr + strlen("@@ -"), &end, 10);

	return strtoul(end + 1, NULL, 10) ? first - 1 : first;
}

/* Checks that the hunks turn `before` into `after`, as patch would apply them. */
static struct line_diff checked_diff(struct arena *arena, struct str before, struct str after)
{
	struct line_diff diff = line_diff(arena, before, after);
	struct str_list old = lines_of(arena, before), hunks = lines_of(arena, diff.hunks);
	struct buf patched = {0};
	size_t next = 0;

	ARRAY_EACH(line, &hunks) {
		char mark = line->ptr[0];

		for (; mark == '@' && next < hunk_start(*line); next++)
			buf_printf(&patched, "%.*s\n", STR_ARG(old.items[next]));
		if (mark == ' ' || mark == '-')
			assert_true(next < old.count &&
				    str_eq(old.items[next++], str_skip(*line, 1)));
		if (mark == ' ' || mark == '+')
			buf_printf(&patched, "%.*s\n", STR_ARG(str_skip(*line, 1)));
	}
	for (; next < old.count; next++)
		buf_printf(&patched, "%.*s\n", STR_ARG(old.items[next]));
	assert_true(str_eq(buf_finish(&patched, arena), after));
	return diff;
}

static size_t fewest_edits(struct str_list a, struct str_list b)
{
	size_t common[SHORT_TEXT + 1][SHORT_TEXT + 1] = {0};

	for (size_t i = 0; i < a.count; i++) {
		for (size_t j = 0; j < b.count; j++) {
			size_t up = common[i][j + 1], left = common[i + 1][j];
			size_t skipping = up > left ? up : left;

			common[i + 1][j + 1] =
				str_eq(a.items[i], b.items[j]) ? common[i][j] + 1 : skipping;
		}
	}
	return a.count + b.count - 2 * common[a.count][b.count];
}

static void splits_hunks_where_contexts_part(void **state)
{
	struct fixture *f = *state;

	assert_str(line_diff(&f->arena, STR("a\n"), STR("a\n")).hunks, "");
	assert_str(line_diff(&f->arena, STR("a\n"), STR("")).hunks, "@@ -1,1 +0,0 @@\n-a\n");
	assert_str(line_diff(&f->arena, STR("a\n1\n2\n3\n4\n5\n6\n"), STR("1\n2\n3\n4\n5\n6\nb\n"))
			   .hunks,
		   "@@ -1,7 +1,7 @@\n-a\n 1\n 2\n 3\n 4\n 5\n 6\n+b\n");
	assert_str(line_diff(&f->arena, STR("a\n1\n2\n3\n4\n5\n6\n7\n"),
			     STR("1\n2\n3\n4\n5\n6\n7\nb\n"))
			   .hunks,
		   "@@ -1,4 +1,3 @@\n-a\n 1\n 2\n 3\n@@ -6,3 +5,4 @@\n 5\n 6\n 7\n+b\n");
}

static void short_texts_get_the_fewest_edits(void **state)
{
	struct arena *arena = &((struct fixture *)*state)->arena;
	uint64_t seed = 1;

	for (unsigned round = 0; round < ROUNDS; round++) {
		unsigned variety = 1 + round % 8;
		struct str a = random_text(arena, &seed, next_random(&seed, SHORT_TEXT), variety);
		struct str b = random_text(arena, &seed, next_random(&seed, SHORT_TEXT), variety);
		struct line_diff diff = checked_diff(arena, a, b);

		assert_int_equal(diff.added + diff.removed,
				 fewest_edits(lines_of(arena, a), lines_of(arena, b)));
		arena_reset(arena);
	}
}

static void long_unrelated_texts_still_patch(void **state)
{
	static const unsigned varieties[] = {2, 100, LONG_TEXT, UINT32_MAX};
	struct arena *arena = &((struct fixture *)*state)->arena;
	uint64_t seed = 2;

	for (size_t i = 0; i < COUNT_OF(varieties); i++) {
		struct str a = random_text(arena, &seed, LONG_TEXT, varieties[i]);

		checked_diff(arena, a, random_text(arena, &seed, LONG_TEXT / 4, varieties[i]));
	}
}

static void long_insertions_leave_the_rest_matched(void **state)
{
	struct arena *arena = &((struct fixture *)*state)->arena;
	uint64_t seed = 3;
	struct str kept = random_text(arena, &seed, LONG_TEXT, LONG_TEXT);
	struct str block = random_text(arena, &seed, 1000, UINT32_MAX);
	struct line_diff diff =
		checked_diff(arena, kept, str_concat(arena, block, str_concat(arena, kept, block)));

	assert_int_equal(diff.added, 2000);
	assert_int_equal(diff.removed, 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(splits_hunks_where_contexts_part),
		FIXTURE_TEST(short_texts_get_the_fewest_edits),
		FIXTURE_TEST(long_unrelated_texts_still_patch),
		FIXTURE_TEST(long_insertions_leave_the_rest_matched),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
