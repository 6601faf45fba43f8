#include "tools/edit/lost_comments.h"

#include "base/core/map.h"
#include "yaml/read/encoding.h"
#include "yaml/splice/spans.h"
#include "yaml/splice/text_lines.h"

/* The message does not hold the comment, which may stand beside a password and describe it. */
void warn_of_lost_comment(struct diag *diag, const struct source *source, size_t offset)
{
	warning_at(diag, LOST_COMMENT_RULE, ((struct pos){source, (uint32_t)offset}),
		   "this comment is no longer in the file");
}

/* Maps each line that looks like a comment to how often it occurs. */
static struct map count_comment_lines(struct arena *arena, struct str text)
{
	struct map counts = {0};

	for (size_t line = 0; line < text.len; line = next_line_start(text, line)) {
		struct str rest =
			str_slice(text, skip_blanks(text, line), text_line_end(text, line));

		if (!str_starts_with(rest, STR("#")))
			continue;

		void **count = map_slot(arena, &counts, rest);

		if (!*count)
			*count = ARENA_NEW(arena, size_t);
		++*(size_t *)*count;
	}
	return counts;
}

void warn_of_comments_not_printed(struct diag *diag, const struct source *old, struct str printed)
{
	const struct source *source = source_decoded(diag->arena, diag, old);
	struct str text = source->text;
	struct spans spans;

	if (!str_has_char(text, '#') || !spans_read(diag->arena, text, &spans))
		return;

	struct map counts = count_comment_lines(diag->arena, printed);

	ARRAY_EACH(comment, &spans.comments) {
		size_t *left = map_get(&counts, str_slice(text, comment->start, comment->end));

		if (left && *left && starts_line(text, comment->start))
			--*left;
		else
			warn_of_lost_comment(diag, source, comment->start);
	}
}
