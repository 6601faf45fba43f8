/* Putting any text into Markdown, so that it stays text. */
#ifndef KUSTC_BASE_TEXT_MARKDOWN_H
#define KUSTC_BASE_TEXT_MARKDOWN_H

#include "base/core/buf.h"

/* `text` ends in a line feed. A blank line follows the block. */
void markdown_add_code_block(struct buf *out, const char *language, struct str text);

#endif
