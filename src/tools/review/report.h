/* A review as text, Markdown or JSON. docs/review.md specifies each. `arena` is scratch space. */
#ifndef KUSTC_TOOLS_REVIEW_REPORT_H
#define KUSTC_TOOLS_REVIEW_REPORT_H

#include "base/core/buf.h"
#include "tools/review/review.h"

void review_text(struct buf *out, struct arena *arena, const struct review *review, bool colour);

/* Takes at most `max_size` bytes, unless that is 0. */
void review_markdown(struct buf *out, struct arena *arena, const struct review *review,
		     size_t max_size);

void review_json(struct buf *out, struct arena *arena, const struct review *review);

/* The first line of the text, without its line feed. It quotes nothing from the repository. */
struct str review_verdict_line(struct arena *arena, const struct review *review);

#endif
