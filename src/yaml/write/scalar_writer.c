#include "yaml/write/scalar_writer.h"

#include "base/core/lines.h"
#include "base/core/utf8.h"

/* A line is broken at the first suitable space that has more characters than this before it. */
enum { LINE_WIDTH = 80 };

static size_t count_columns(struct str line)
{
	size_t ascii = ascii_length(line);

	return ascii + utf8_count(str_skip(line, ascii));
}

/* The offset that lies `count` characters after `at`, or the end. */
static size_t skip_characters(const struct scanned *scanned, size_t at, size_t count)
{
	struct str text = scanned->text;

	if (!(scanned->traits & TEXT_BEYOND_ASCII))
		return count < text.len - at ? at + count : text.len;
	for (; count && at < text.len; count--)
		while (++at < text.len && utf8_is_continuation(text.ptr[at]))
			continue;
	return at;
}

/* The first space from `at` on that a line break can stand for, or the length of the text. */
static size_t find_wrap(struct str text, size_t at, enum node_style style)
{
	for (at = at ? at : 1; at + 1 < text.len; at++)
		if (text.ptr[at] == ' ' && text.ptr[at - 1] != ' ' &&
		    (style == STYLE_DOUBLE || text.ptr[at + 1] != ' '))
			return at;
	return text.len;
}

/* The text is already escaped, and holds no line break. */
static void write_wrapped(struct scalar_writer *writer, const struct scanned *scanned,
			  const struct scalar_layout *layout)
{
	struct str text = scanned->text;
	struct str line = str_skip(buf_str(writer->out), writer->line_start);

	if (!layout->wraps || !(scanned->traits & TEXT_SPACE) ||
	    line.len + text.len <= LINE_WIDTH) {
		buf_add(writer->out, text);
		return;
	}
	for (size_t at = 0, column = count_columns(line);;) {
		size_t room = column > LINE_WIDTH ? 0 : LINE_WIDTH + 1 - column;
		size_t end = find_wrap(text, skip_characters(scanned, at, room), layout->style);

		buf_add(writer->out, str_slice(text, at, end));
		if (end == text.len)
			return;
		at = end + 1;
		writer_end_line(writer);
		writer_indent(writer, layout->indent);
		column = layout->indent;
		if (text.ptr[at] == ' ') {
			buf_add_char(writer->out, '\\');
			column++;
		}
	}
}

/* Copies the run of line breaks at `at`, and returns its end. */
static size_t write_breaks(struct scalar_writer *writer, struct str text, size_t at)
{
	while (at < text.len) {
		if (text.ptr[at] == '\n') {
			writer_end_line(writer);
			at++;
			continue;
		}

		size_t width = text.ptr[at] >= ' ' && text.ptr[at] <= '~'
				       ? 0
				       : text_break_width(str_skip(text, at));

		if (!width)
			break;
		buf_add(writer->out, str_slice(text, at, at + width));
		writer->line_start = writer->out->len;
		at += width;
	}
	return at;
}

static struct str double_apostrophes(struct buf *scratch, struct str text)
{
	struct str before;

	if (!str_has_char(text, '\''))
		return text;
	scratch->len = 0;
	while (str_cut(text, '\'', &before, &text)) {
		buf_add(scratch, before);
		buf_add(scratch, STR("''"));
	}
	buf_add(scratch, before);
	return buf_str(scratch);
}

static void write_single_quoted(struct scalar_writer *writer, const struct scanned *scanned,
				const struct scalar_layout *layout)
{
	struct scanned escaped = {double_apostrophes(&writer->scratch, scanned->text),
				  scanned->traits};
	struct str text = escaped.text;

	buf_add_char(writer->out, '\'');
	for (size_t at = 0; at < text.len;) {
		size_t end = scanned_line_end(&escaped, at);

		if (at)
			writer_indent(writer, layout->indent);
		write_wrapped(writer, &(struct scanned){str_slice(text, at, end), escaped.traits},
			      layout);
		if (end < text.len && text.ptr[end] == '\n')
			writer_end_line(writer);
		at = write_breaks(writer, text, end);
	}
	buf_add_char(writer->out, '\'');
}

static char escape_letter(uint32_t code)
{
	static const char ascii[] = {
		[0] = '0',    ['\a'] = 'a', ['\b'] = 'b', ['\t'] = 't', ['\n'] = 'n',  ['\v'] = 'v',
		['\f'] = 'f', ['\r'] = 'r', [0x1B] = 'e', ['"'] = '"',	['\\'] = '\\',
	};

	switch (code) {
	case UNICODE_NEXT_LINE:
		return 'N';
	case UNICODE_NO_BREAK_SPACE:
		return '_';
	case UNICODE_LINE_SEPARATOR:
		return 'L';
	case UNICODE_PARAGRAPH_SEPARATOR:
		return 'P';
	default:
		return (char)(code < sizeof(ascii) ? ascii[code] : 0);
	}
}

static void add_escape(struct buf *out, uint32_t code)
{
	char letter = escape_letter(code);

	if (letter)
		buf_add(out, (struct str){(char[]){'\\', letter}, 2});
	else if (code <= 0xFF)
		buf_printf(out, "\\x%02X", code);
	else if (code <= 0xFFFF)
		buf_printf(out, "\\u%04X", code);
	else
		buf_printf(out, "\\U%08X", code);
}

static bool needs_escape(uint32_t code)
{
	return code == '"' || code == '\\' || !unicode_is_printable(code) ||
	       code == UNICODE_LINE_SEPARATOR || code == UNICODE_PARAGRAPH_SEPARATOR;
}

static struct str escape(struct buf *scratch, struct str text)
{
	/* go-yaml tests the first character where it means the current one (is_bom). */
	bool everything = str_starts_with(text, STR(UTF8_BOM));
	size_t copied = 0;

	scratch->len = 0;
	for (size_t at = 0, width; at < text.len; at += width) {
		uint32_t code = (unsigned char)text.ptr[at];

		width = 1;
		if (code >= ' ' && code <= '~' && code != '"' && code != '\\' && !everything)
			continue;
		width = utf8_decode_leniently(str_skip(text, at), &code);
		if (everything || width == 1 || needs_escape(code)) {
			buf_add(scratch, str_slice(text, copied, at));
			add_escape(scratch, code);
			copied = at + width;
		}
	}
	if (!copied)
		return text;
	buf_add(scratch, str_skip(text, copied));
	return buf_str(scratch);
}

static void write_double_quoted(struct scalar_writer *writer, const struct scanned *scanned,
				const struct scalar_layout *layout)
{
	struct scanned escaped = {escape(&writer->scratch, scanned->text), scanned->traits};

	buf_add_char(writer->out, '"');
	write_wrapped(writer, &escaped, layout);
	buf_add_char(writer->out, '"');
}

static void write_block_header(struct scalar_writer *writer, struct str text,
			       const struct scalar_layout *layout)
{
	enum chomping chomping = text_chomping(text);

	buf_add_char(writer->out, layout->style == STYLE_FOLDED ? '>' : '|');
	if (text.ptr[0] == ' ' || text_break_width(text))
		buf_add_char(writer->out, '2');
	if (chomping != CHOMP_CLIP)
		buf_add_char(writer->out, chomping == CHOMP_KEEP ? '+' : '-');
	if (layout->header_comment.len) {
		buf_add_char(writer->out, ' ');
		buf_add(writer->out, layout->header_comment);
	}
	writer_end_line(writer);
}

static void write_block(struct scalar_writer *writer, const struct scanned *scanned,
			const struct scalar_layout *layout)
{
	struct str text = scanned->text;
	bool doubles_feeds = layout->style == STYLE_FOLDED && folded_doubles_feeds(text);

	write_block_header(writer, text, layout);
	for (size_t at = write_breaks(writer, text, 0); at < text.len;) {
		size_t end = scanned_line_end(scanned, at);

		writer_indent(writer, layout->indent);
		buf_add(writer->out, str_slice(text, at, end));
		if (doubles_feeds && !is_blank(text.ptr[at]) && end < text.len &&
		    text.ptr[end] == '\n')
			writer_end_line(writer);
		at = write_breaks(writer, text, end);
	}
}

void scalar_write(struct scalar_writer *writer, const struct scanned *scanned,
		  const struct scalar_layout *layout)
{
	switch (layout->style) {
	case STYLE_SINGLE:
		write_single_quoted(writer, scanned, layout);
		break;
	case STYLE_DOUBLE:
		write_double_quoted(writer, scanned, layout);
		break;
	case STYLE_LITERAL:
	case STYLE_FOLDED:
		write_block(writer, scanned, layout);
		break;
	default:
		write_wrapped(writer, scanned, layout);
	}
}
