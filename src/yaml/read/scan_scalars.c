#include "yaml/read/scan_scalars.h"

#include "base/core/ascii.h"
#include "base/core/lines.h"
#include "base/core/utf8.h"

enum { LAST_CODE_POINT = 0x10FFFF };

static struct str between(const char *start, const char *end)
{
	return (struct str){start, (size_t)(end - start)};
}

static struct buf *start_text(struct scalar_space *space)
{
	space->buffer.len = 0;
	return &space->buffer;
}

static struct str finish_text(struct scalar_space *space)
{
	return str_copy(space->arena, buf_str(&space->buffer));
}

static inline void add_line_feeds(struct buf *out, size_t count)
{
	while (count--)
		buf_add_char(out, '\n');
}

/* Joins two lines of a folded text: by a space, or by the empty lines that stand between them. */
static inline void add_fold(struct buf *out, size_t empty_lines)
{
	if (!empty_lines)
		buf_add_char(out, ' ');
	add_line_feeds(out, empty_lines);
}

size_t scan_plain_continues(struct scan_cursor *cursor, const char *at, bool in_flow)
{
	if (*at == '#')
		return at[-1] != ' ';

	/* libyaml and go-yaml disagree on `[a:]`. The callers decline what follows this colon. */
	if (*at == ':')
		return !in_flow || !str_has_char(STR(",?[]{}"), at[1]);
	return *at & 0x80 ? scan_wide_character(cursor, at) : 0;
}

/* The next line that holds more than spaces. */
struct next_text {
	const char *line, *text;
	size_t empty_lines; /* before it */
};

static inline struct next_text find_next_text(const struct scan_cursor *cursor, const char *feed)
{
	for (struct next_text next = {0};; next.empty_lines++) {
		next.line = feed + 1;
		next.text = feed = scan_past_spaces(cursor, next.line);
		if (next.text == cursor->end || *next.text != '\n')
			return next;
	}
}

void scan_plain_rest(struct scan_cursor *cursor, struct scalar_space *space,
		     ptrdiff_t parent_column, struct str *text)
{
	struct buf *out = start_text(space);

	buf_add(out, *text);
	while (cursor->at < cursor->end && *cursor->at == '\n') {
		struct next_text next = find_next_text(cursor, cursor->at);

		if (next.text == cursor->end || next.text - next.line <= parent_column ||
		    *next.text == '#')
			break;
		add_fold(out, next.empty_lines);
		cursor->at = next.text;
		buf_add(out, scan_plain_line(cursor, false));
	}
	*text = finish_text(space);
}

/* Moves from a line feed in a quoted scalar to its next text, and counts the empty lines passed. */
static bool skip_quoted_break(struct scan_cursor *cursor, size_t *empty_lines)
{
	if (cursor->at == cursor->end)
		return false;

	struct next_text next = find_next_text(cursor, cursor->at);

	*empty_lines = next.empty_lines;
	cursor->at = next.text;
	cursor->line = next.line;
	return scan_peek(cursor) != '\t' && !scan_at_marker(cursor, next.line);
}

static bool add_hex_escape(struct scan_cursor *cursor, struct buf *out, size_t digits)
{
	uint32_t code = 0;

	for (; digits; digits--, cursor->at++) {
		int digit = ascii_hex_value(scan_peek(cursor));

		if (digit < 0)
			return false;
		code = code << 4 | (uint32_t)digit;
	}
	if (code > LAST_CODE_POINT || utf16_is_surrogate(code))
		return false;
	out->len += utf8_encode(code, buf_reserve(out, UTF8_MAX_WIDTH));
	return true;
}

/* The cursor is after the backslash. Rare escapes, and `\/` with its warning, are declined. */
static bool add_escape(struct scan_cursor *cursor, struct buf *out)
{
	static const char meanings[256] = {
		['a'] = '\a', ['b'] = '\b', ['t'] = '\t', ['n'] = '\n', ['v'] = '\v',  ['f'] = '\f',
		['r'] = '\r', ['e'] = 0x1B, [' '] = ' ',  ['"'] = '"',	['\\'] = '\\',
	};
	char letter = scan_peek(cursor);
	size_t empty_lines;

	if (letter == '\n') {
		if (!skip_quoted_break(cursor, &empty_lines))
			return false;
		add_line_feeds(out, empty_lines);
		return true;
	}
	cursor->at++;
	if (letter == 'x' || letter == 'u' || letter == 'U')
		return add_hex_escape(cursor, out, letter == 'x' ? 2 : letter == 'u' ? 4 : 8);
	buf_add_char(out, meanings[(unsigned char)letter]);
	return meanings[(unsigned char)letter];
}

static bool add_quoted_line(struct scan_cursor *cursor, struct buf *out, struct str line)
{
	size_t empty_lines;

	while (line.len && is_blank(line.ptr[line.len - 1]))
		line.len--;
	buf_add(out, line);
	if (!skip_quoted_break(cursor, &empty_lines))
		return false;
	add_fold(out, empty_lines);
	return true;
}

bool scan_quoted(struct scan_cursor *cursor, struct scalar_space *space, struct str *text)
{
	const char *first = ++cursor->at;
	char quote = first[-1], escape = quote == '"' ? '\\' : '\'';
	struct buf *out = start_text(space);

	for (;;) {
		const char *stop = scan_find(cursor, cursor->at, quote, escape);
		struct str run = between(cursor->at, stop);
		char c = scan_byte(cursor, stop);

		cursor->at = stop;
		if (c == '\n') {
			if (!add_quoted_line(cursor, out, run))
				return false;
			continue;
		}
		cursor->at++;

		bool closes = c == quote && (quote == '"' || scan_peek(cursor) != quote);

		if (closes && run.ptr == first) {
			*text = run;
			return true;
		}
		buf_add(out, run);
		if (closes) {
			*text = finish_text(space);
			return true;
		}
		if (c != escape)
			return false;
		if (quote == '\'')
			buf_add_char(out, *cursor->at++);
		else if (!add_escape(cursor, out))
			return false;
	}
}

struct block_header {
	bool folds, strips, keeps;
	ptrdiff_t indent; /* 0 until it is known */
};

static bool read_block_header(struct scan_cursor *cursor, ptrdiff_t parent_column,
			      struct block_header *header)
{
	*header = (struct block_header){.folds = *cursor->at++ == '>'};
	for (;; cursor->at++) {
		char c = scan_peek(cursor);

		if ((c == '-' || c == '+') && !header->strips && !header->keeps)
			*(c == '-' ? &header->strips : &header->keeps) = true;
		else if (c >= '1' && c <= '9' && !header->indent)
			header->indent = parent_column + (c - '0');
		else
			return scan_finish_line(cursor);
	}
}

/* The indentation is that of the first line with text, or of an empty line before it if deeper. */
static bool detect_indent(const struct scan_cursor *cursor, ptrdiff_t parent_column,
			  ptrdiff_t *indent)
{
	*indent = parent_column + 1;
	for (const char *line = cursor->at;;) {
		const char *text = scan_past_spaces(cursor, line);

		if (text - line > *indent)
			*indent = text - line;
		if (text == cursor->end || *text != '\n')
			return scan_byte(cursor, text) != '\t';
		line = text + 1;
	}
}

/* Passes the lines that are empty but for at most `indent` spaces. Says whether text follows. */
static inline bool skip_empty_lines(struct scan_cursor *cursor, ptrdiff_t indent, size_t *count)
{
	for (*count = 0;; ++*count) {
		const char *text = scan_past_spaces(cursor, cursor->at);
		ptrdiff_t spaces = text - cursor->at;

		if (spaces > indent || text == cursor->end || *text != '\n')
			return spaces > indent || (spaces == indent && text < cursor->end);
		cursor->at = text + 1;
	}
}

bool scan_block_scalar(struct scan_cursor *cursor, struct scalar_space *space,
		       ptrdiff_t parent_column, struct str *text)
{
	struct block_header header;
	struct buf *out = start_text(space);
	struct str line = {0};
	bool line_ended = false;
	size_t empty_lines;

	if (parent_column == NO_COLUMN || !read_block_header(cursor, parent_column, &header) ||
	    (!header.indent && !detect_indent(cursor, parent_column, &header.indent)))
		return false;
	while (skip_empty_lines(cursor, header.indent, &empty_lines)) {
		const char *start = cursor->at + header.indent;
		const char *end = scan_find_line_end(cursor, start);

		if (scan_byte(cursor, end) != '\n')
			return false;
		if (header.folds && line_ended && !is_blank(line.ptr[0]) && !is_blank(*start))
			add_fold(out, empty_lines);
		else
			add_line_feeds(out, line_ended + empty_lines);
		line = between(start, end);
		buf_add(out, line);
		line_ended = end < cursor->end;
		cursor->at = end + line_ended;
	}
	add_line_feeds(out, (header.strips ? 0 : line_ended) + (header.keeps ? empty_lines : 0));

	/* A single line can be borrowed, with its line feed if it keeps that. */
	struct str written = {line.ptr, line.len + (line_ended && !header.strips)};

	*text = line.len && out->len == written.len ? written : finish_text(space);
	return true;
}
