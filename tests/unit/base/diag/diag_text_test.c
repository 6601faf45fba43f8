#include "support.h"

#include "base/diag/diag_text.h"
#include "base/diag/line_index.h"

/* The position of the first `word` in `source`. */
static struct pos pos_of(const struct source *source, const char *word)
{
	size_t offset = str_find(source->text, str_from(word));

	assert_true(offset != STR_NOT_FOUND);
	return (struct pos){source, (uint32_t)offset};
}

static struct str render(struct fixture *f, struct diag_options options)
{
	struct buf out = {0};

	diag_render(&out, &f->diag, options);
	return buf_finish(&out, &f->arena);
}

static struct str line_and_column(struct fixture *f, struct pos pos)
{
	struct location location = pos_resolve(pos);

	return str_format(&f->arena, "%u:%u", location.line, location.column);
}

/* Where `word` is, in `inner` as held by the scalar that follows "p: " in `host`. */
static struct str embedded_place(struct fixture *f, const char *host, const char *inner,
				 const char *word)
{
	struct located string = {str_from(inner), pos_of(test_source(f, host), "p: ")};

	string.pos.offset += 3;
	return line_and_column(f, pos_of(source_embedded(&f->arena, string), word));
}

static struct pos overlay_entry(struct fixture *f)
{
	return pos_of(source_new(&f->arena, STR("overlay.yaml"), STR("- base")), "base");
}

/* The chain leaves out an entry in the very file that the message is about. */
static void shows_line_caret_hint_note_and_chain(void **state)
{
	struct fixture *f = *state;
	const struct source *source = test_source(f, "a: 1\n\té: oops\n");

	f->diag.chain =
		&(struct entry_chain){pos_of(source, "1"), &(struct entry_chain){overlay_entry(f)}};
	error_at(&f->diag, pos_of(source, "oops"), "bad \x1b[2J\n\xE2\x80\x8B\xFF");
	diag_hint(&f->diag, "one\ntwo");
	diag_related(&f->diag, pos_of(source, "a"), "see");
	assert_str(render(f, (struct diag_options){0}),
		   "test.yaml:2:5: error: bad \\x1b[2J\\n\\u200b\\xff\n"
		   "    2 | \\té: oops\n"
		   "      |      ^\n"
		   "  hint: one\n"
		   "        two\n"
		   "test.yaml:1:1: note: see\n"
		   "    1 | a: 1\n"
		   "      | ^\n"
		   "  from overlay.yaml:1:3\n");
	assert_true(str_contains(render(f, (struct diag_options){.colour = true}),
				 STR("\x1b[1;31merror")));
}

static void filters_by_severity_and_shows_repeats_once(void **state)
{
	struct fixture *f = *state;

	warning_at(&f->diag, "rule", ((struct pos){test_source(f, ""), 0}), "twice");
	warning_at(&f->diag, "rule", ((struct pos){test_source(f, ""), 0}), "twice");
	diag_add(&f->diag, SEVERITY_LINT, "intent", NO_POS, "odd");
	assert_str(render(f, (struct diag_options){0}), "test.yaml:1:1: warning: twice [rule]\n");
	assert_true(str_ends_with(render(f, (struct diag_options){.show_lint = true}),
				  STR("kustc: warning: odd [intent]\n")));
	error_at(&f->diag, NO_POS, "failed");
	assert_str(render(f, (struct diag_options){.quiet = true}), "kustc: error: failed\n");
}

static void shortens_long_lines_and_chains(void **state)
{
	struct fixture *f = *state;
	struct str line = str_format(&f->arena, "%*s%*s", 50000, "here", 50000, "end");
	struct pos pos = pos_of(test_source(f, line.ptr), "here");
	struct entry_chain *chain = ARENA_NEW_ARRAY(&f->arena, struct entry_chain, 100);

	for (size_t i = 0; i < 100; i++)
		chain[i] = (struct entry_chain){overlay_entry(f), i ? &chain[i - 1] : NULL};
	f->diag.chain = &chain[99];
	error_at(&f->diag, pos, "x");

	struct str text = render(f, (struct diag_options){0});
	struct str_list lines = str_split(&f->arena, text, STR("\n"));

	assert_true(text.len < 1000);
	assert_str(lines.items[0], "test.yaml:1:49997: error: x");
	assert_int_equal(str_find(lines.items[1], STR("here")), str_find_char(lines.items[2], '^'));
	assert_true(str_list_has(&lines, STR("  ... 88 more")));
}

static void counts_every_kind_of_line_ending(void **state)
{
	struct fixture *f = *state;
	const struct source *source = test_source(f, "a\rb\r\nc\né x\r\n");

	assert_str(line_and_column(f, pos_of(source, "x")), "4:3");
	assert_str(pos_resolve(pos_of(source, "x")).line_text, "é x");
	assert_null(pos_resolve(NO_POS).file);
}

static void follows_positions_into_the_host(void **state)
{
	struct fixture *f = *state;

	assert_str(embedded_place(f, "- p: |- # a\n\n    a: 1\n    b: X\n", "\na: 1\nb: X", "X"),
		   "4:8");
	assert_str(embedded_place(f, "p: &x >\n  a\n  b X\n", "a b X\n", "X"), "3:5");
	assert_str(embedded_place(f, "p: |\n  a:\n  \tb\n", "a:\n\tb\n", "\t"), "3:3");
	assert_str(embedded_place(f, "p: \"\\\"\\u00e9\\\":\\n\\x20 X\"", "\"é\":\n  X", "X"),
		   "1:23");
	assert_str(embedded_place(f, "p: '''a'':\n\n  X'", "'a':\nX", "X"), "3:3");
	assert_str(embedded_place(f, "p: other\n", "made X", "X"), "1:4");
}

static void finds_far_positions_in_any_order(void **state)
{
	enum { LINES = 3000 };
	struct fixture *f = *state;
	struct buf host = {0}, inner = {0};
	struct line_index line_index = {0};
	uint64_t seed = 1;

	buf_add(&host, STR("|\n"));
	for (size_t i = 0; i < LINES; i++) {
		buf_add(&host, STR("  - é x\n"));
		buf_add(&inner, STR("- é x\n"));
	}

	size_t width = inner.len / LINES;
	struct pos string = {test_source(f, buf_finish(&host, &f->arena).ptr), 0};
	const struct source *source =
		source_embedded(&f->arena, (struct located){buf_finish(&inner, &f->arena), string});

	for (size_t i = 0; i < 500; i++) {
		size_t line = test_random(&seed, LINES);
		struct location location = line_index_find(
			&line_index, (struct pos){source, (uint32_t)((line + 1) * width - 2)});

		assert_int_equal(location.line, line + 2);
		assert_int_equal(location.column, 7);
	}
	line_index_release(&line_index);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(shows_line_caret_hint_note_and_chain),
		FIXTURE_TEST(filters_by_severity_and_shows_repeats_once),
		FIXTURE_TEST(shortens_long_lines_and_chains),
		FIXTURE_TEST(counts_every_kind_of_line_ending),
		FIXTURE_TEST(follows_positions_into_the_host),
		FIXTURE_TEST(finds_far_positions_in_any_order),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
