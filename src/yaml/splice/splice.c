#include "yaml/splice/splice.h"

#include <stdlib.h>

#include "base/core/buf.h"
#include "yaml/splice/text_lines.h"

void splice_add(struct splicer *splicer, struct splice splice)
{
	splice.order = splicer->splices.count;
	ARRAY_PUSH(splicer->arena, &splicer->splices, splice);
}

void splice_remove_lines(struct splicer *splicer, size_t start, size_t end)
{
	const struct spans *spans = splicer->spans;
	struct str text = splicer->text;

	start = text_line_start(text, start);
	for (size_t i = spans_find_comment(spans, start);
	     i < spans->comments.count && spans->comments.items[i].start < end; i++) {
		size_t comment = spans->comments.items[i].start;

		if (!starts_line(text, comment))
			continue;
		splice_replace(splicer, start, text_line_start(text, comment), STR(""));
		start = next_line_start(text, comment);
	}
	splice_replace(splicer, start, next_line_start(text, end), STR(""));
}

static int compare_sizes(size_t a, size_t b)
{
	return (a > b) - (a < b);
}

static int compare_splices(const void *left, const void *right)
{
	const struct splice *a = left, *b = right;

	if (a->start != b->start)
		return compare_sizes(a->start, b->start);
	return a->end != b->end ? compare_sizes(a->end, b->end) : compare_sizes(a->order, b->order);
}

/* Adds old text. Below a block scalar, blank lines and the first comment may need adjusting. */
static void add_kept(struct buf *out, struct str text, struct scalar_end *above)
{
	while (above->indent && text.len) {
		size_t blanks = skip_blanks(text, 0), next = next_line_start(text, 0);

		if (blanks < text.len && is_line_break(text.ptr[blanks])) {
			if (!above->keeps_empty_lines)
				buf_add(out,
					str_slice(text, blanks > above->indent ? blanks : 0, next));
			text = str_skip(text, next);
			continue;
		}
		if (blanks >= above->indent && blanks < text.len && text.ptr[blanks] == '#') {
			buf_add_repeated(out, ' ', above->owner_column);
			text = str_skip(text, blanks);
		}
		above->indent = 0;
	}
	buf_add(out, text);
}

/* A file may mix its line breaks, so the line that ends at `offset` decides, if one does. */
static struct str line_break_near(struct str text, size_t offset, struct str usual)
{
	struct str before = str_slice(text, 0, offset);

	if (str_ends_with(before, STR("\r\n")))
		return STR("\r\n");
	return str_ends_with(before, STR("\n")) ? STR("\n") : usual;
}

static void add_new(struct buf *out, struct str text, struct str line_break)
{
	struct str line;

	while (str_cut(text, '\n', &line, &text)) {
		buf_add(out, line);
		buf_add(out, line_break);
	}
	buf_add(out, line);
}

struct str splice_apply(struct splicer *splicer)
{
	struct str text = splicer->text, usual = str_or(line_break_after(text, 0), STR("\n"));
	struct scalar_end above = {0};
	struct buf out = {0};
	size_t done = 0;

	if (splicer->splices.count)
		qsort(splicer->splices.items, splicer->splices.count, sizeof(struct splice),
		      compare_splices);
	ARRAY_EACH(splice, &splicer->splices) {
		if (splice->start > done)
			add_kept(&out, str_slice(text, done, splice->start), &above);
		add_new(&out, splice->text, line_break_near(text, splice->start, usual));
		if (splice->text.len || splice->after.indent)
			above = splice->after;
		if (splice->end > done)
			done = splice->end;
	}
	add_kept(&out, str_skip(text, done), &above);
	return buf_finish(&out, splicer->arena);
}

bool splice_removed(const struct splicer *splicer, size_t offset)
{
	size_t low = 0, high = splicer->splices.count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (splicer->splices.items[middle].start <= offset)
			low = middle + 1;
		else
			high = middle;
	}
	return low && offset < splicer->splices.items[low - 1].end;
}
