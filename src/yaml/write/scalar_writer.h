/* Writing one scalar in a given style, as both of go-yaml's emitters do. */
#ifndef KUSTC_YAML_WRITE_SCALAR_WRITER_H
#define KUSTC_YAML_WRITE_SCALAR_WRITER_H

#include "base/core/buf.h"
#include "yaml/write/style.h"

/* Set `out` and zero the rest. Release `scratch` when done. */
struct scalar_writer {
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

/* Leaves the last line open, except that a block scalar writes the line breaks that end it. */
void scalar_write(struct scalar_writer *writer, const struct scanned *scanned,
		  const struct scalar_layout *layout);

static inline void writer_end_line(struct scalar_writer *writer)
{
	buf_add_char(writer->out, '\n');
	writer->line_start = writer->out->len;
}

static inline bool writer_at_line_start(const struct scalar_writer *writer)
{
	return writer->out->len == writer->line_start;
}

static inline void writer_indent(struct scalar_writer *writer, size_t indent)
{
	enum { USUAL_INDENT = 48 }; /* a fixed size is filled without a call */

	if (indent > USUAL_INDENT) {
		buf_add_repeated(writer->out, ' ', indent);
		return;
	}
	memset(buf_reserve(writer->out, USUAL_INDENT), ' ', USUAL_INDENT);
	writer->out->len += indent;
}

#endif
