#include "base/text/markdown.h"

enum { SHORTEST_FENCE = 3 };

/* The fence is longer than any run of backticks in `text`, so the text cannot close the block. */
void markdown_add_code_block(struct buf *out, const char *language, struct str text)
{
	size_t fence = SHORTEST_FENCE, run = 0;

	for (size_t i = 0; i < text.len; i++) {
		run = text.ptr[i] == '`' ? run + 1 : 0;
		if (run >= fence)
			fence = run + 1;
	}
	buf_add_repeated(out, '`', fence);
	buf_printf(out, "%s\n", language);
	buf_add(out, text);
	buf_add_repeated(out, '`', fence);
	buf_add(out, STR("\n\n"));
}
