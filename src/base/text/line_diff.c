#include "base/text/line_diff.h"

#include "base/core/buf.h"
#include "base/core/map.h"
#include "base/text/line_match.h"

enum { CONTEXT_LINES = 3 };

struct numbering {
	struct arena *arena;
	struct map numbers; /* maps a line's text to its number, which equal lines share */
};

struct side {
	struct str_list lines;
	struct line_sequence sequence;
};

static struct side read_side(struct numbering *numbering, struct str text)
{
	struct arena *arena = numbering->arena;
	struct str_list lines = str_split(arena, text, STR("\n"));
	size_t count = --lines.count;
	uint32_t *numbers = ARENA_NEW_ARRAY(arena, uint32_t, count);

	for (size_t i = 0; i < count; i++) {
		void **first = map_slot(arena, &numbering->numbers, lines.items[i]);

		if (!*first) {
			numbers[i] = (uint32_t)numbering->numbers.count - 1;
			*first = &numbers[i];
		}
		numbers[i] = *(const uint32_t *)*first;
	}
	return (struct side){lines, {numbers, ARENA_NEW_ARRAY(arena, bool, count), count}};
}

static bool is_unmatched(const struct side *side, size_t line)
{
	return line < side->lines.count && !side->sequence.matched[line];
}

struct cursor {
	size_t before, after;
};

struct writer {
	struct side before, after;
	struct buf out;
	struct line_diff diff;
};

/* Moves past at most `most` lines that both sides have, and returns how many. */
static size_t skip_common(const struct writer *writer, struct cursor *at, size_t most)
{
	size_t skipped = 0;

	while (skipped < most && at->before < writer->before.lines.count &&
	       !is_unmatched(&writer->before, at->before) &&
	       !is_unmatched(&writer->after, at->after))
		at->before++, at->after++, skipped++;
	return skipped;
}

static bool is_at_change(const struct writer *writer, struct cursor at)
{
	return is_unmatched(&writer->before, at.before) || is_unmatched(&writer->after, at.after);
}

/* Returns the end of the hunk at `at`. Changes whose context lines would touch share a hunk. */
static struct cursor hunk_end(const struct writer *writer, struct cursor at)
{
	struct cursor ahead = at;

	while (is_at_change(writer, ahead)) {
		while (is_unmatched(&writer->before, ahead.before))
			ahead.before++;
		while (is_unmatched(&writer->after, ahead.after))
			ahead.after++;
		at = ahead;
		skip_common(writer, &ahead, (size_t)2 * CONTEXT_LINES);
	}
	skip_common(writer, &at, CONTEXT_LINES);
	return at;
}

static void write_line(struct buf *out, char mark, struct str line)
{
	buf_add_char(out, mark);
	buf_add(out, line);
	buf_add_char(out, '\n');
}

/* The unified format gives an empty range the number of the line before it. */
static void write_range(struct buf *out, char mark, size_t start, size_t end)
{
	buf_printf(out, " %c%zu,%zu", mark, start + (end > start), end - start);
}

static void write_hunk(struct writer *writer, struct cursor at, struct cursor end)
{
	struct buf *out = &writer->out;

	buf_add(out, STR("@@"));
	write_range(out, '-', at.before, end.before);
	write_range(out, '+', at.after, end.after);
	buf_add(out, STR(" @@\n"));
	while (at.before < end.before || at.after < end.after) {
		if (is_unmatched(&writer->before, at.before)) {
			write_line(out, '-', writer->before.lines.items[at.before++]);
			writer->diff.removed++;
		} else if (is_unmatched(&writer->after, at.after)) {
			write_line(out, '+', writer->after.lines.items[at.after++]);
			writer->diff.added++;
		} else {
			write_line(out, ' ', writer->before.lines.items[at.before++]);
			at.after++;
		}
	}
}

struct line_diff line_diff(struct arena *arena, struct str before, struct str after)
{
	struct arena scratch = {0};
	struct numbering numbering = {&scratch};
	struct writer writer = {0};
	struct cursor at = {0};

	writer.before = read_side(&numbering, before);
	writer.after = read_side(&numbering, after);
	lines_match(&scratch, writer.before.sequence, writer.after.sequence,
		    numbering.numbers.count);
	for (;;) {
		size_t common = skip_common(&writer, &at, SIZE_MAX);
		size_t lead = common < CONTEXT_LINES ? common : CONTEXT_LINES;

		if (!is_at_change(&writer, at))
			break;

		struct cursor start = {at.before - lead, at.after - lead};

		at = hunk_end(&writer, at);
		write_hunk(&writer, start, at);
	}
	arena_release(&scratch);
	writer.diff.hunks = buf_finish(&writer.out, arena);
	return writer.diff;
}
