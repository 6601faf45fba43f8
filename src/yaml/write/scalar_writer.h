/* Writing one scalar in a given style, as both of go-yaml's emitters do. */
#ifndef KUSTC_YAML_WRITE_SCALAR_WRITER_H
#define KUSTC_YAML_WRITE_SCALAR_WRITER_H

#include "base/core/buf.h"
#include "yaml/write/style.h"

/* Set `out` and zero the rest. Release `scratch` when done. */
struct pen {
	struct buf *out;
	size_t line_start; /* in `out`; whoever ends a line sets this */
	struct buf scratch;
};

struct scalar_layout {
	enum node_style style; /* one that fits the text */
	size_t indent; /* of the lines after the first */
	bool wraps; /* long lines are broken at spaces */
	struct str header_comment; /* for the first line of a block scalar */
};

/* Only a block scalar can end its own last line. */
void pen_write_scalar(struct pen *pen, const struct scanned *scanned,
		      const struct scalar_layout *layout);

static inline void pen_end_line(struct pen *pen)
{
	buf_add_char(pen->out, '\n');
	pen->line_start = pen->out->len;
}

static inline bool pen_at_line_start(const struct pen *pen)
{
	return pen->out->len == pen->line_start;
}

static inline void pen_indent(struct pen *pen, size_t indent)
{
	enum { USUAL_INDENT = 48 }; /* a fixed size is filled without a call */

	if (indent > USUAL_INDENT) {
		buf_add_repeated(pen->out, ' ', indent);
		return;
	}
	memset(buf_reserve(pen->out, USUAL_INDENT), ' ', USUAL_INDENT);
	pen->out->len += indent;
}

#endif
