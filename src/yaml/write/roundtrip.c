#include "yaml/write/roundtrip.h"

#include "base/core/buf.h"
#include "base/core/lines.h"
#include "base/core/utf8.h"

#define NEXT_LINE STR("\xC2\x85")

struct str roundtrip_folded(struct arena *arena, const struct scanned *scanned)
{
	struct str text = scanned->text;
	bool doubles_feeds = folded_doubles_feeds(text);
	size_t at = text_skip_breaks(text, 0);
	struct buf out = {0};

	buf_add(&out, str_slice(text, 0, at));
	while (at < text.len) {
		size_t stop = scanned_line_end(scanned, at);
		size_t next = text_skip_breaks(text, stop);
		struct str breaks = str_slice(text, stop, next);
		bool foldable = !is_blank(text.ptr[at]) && str_starts_with(breaks, STR("\n"));
		bool folded = foldable && next < text.len && !is_blank(text.ptr[next]);
		bool clipped = next == text.len && breaks.len == 1;

		buf_add(&out, str_slice(text, at, stop));
		if (foldable && doubles_feeds && !folded && !clipped)
			buf_add_char(&out, '\n');
		if (folded && !doubles_feeds)
			breaks = breaks.len == 1 ? STR(" ") : str_skip(breaks, 1);
		buf_add(&out, breaks);
		at = next;
	}
	return buf_finish(&out, arena);
}

struct str roundtrip_json_as_yaml(struct arena *arena, struct str text)
{
	struct buf out = {0};

	text = utf8_repair(arena, text);
	if (!str_contains(text, NEXT_LINE))
		return text;
	for (size_t found; (found = str_find(text, NEXT_LINE)) != STR_NOT_FOUND;) {
		struct str line = str_slice(text, 0, found);
		size_t count = 0;

		while (str_strip_suffix(&line, STR(" ")))
			continue;
		for (text = str_skip(text, found); str_strip_prefix(&text, NEXT_LINE); count++)
			while (str_strip_prefix(&text, STR(" ")))
				continue;
		buf_add(&out, line);
		buf_add_repeated(&out, count == 1 ? ' ' : '\n', count == 1 ? 1 : count - 1);
	}
	buf_add(&out, text);
	return buf_finish(&out, arena);
}
