#include "base/diag/line_index.h"

#include "base/core/ascii.h"
#include "base/core/lines.h"
#include "base/core/utf8.h"

enum { CHECKPOINT_SPACING = 1024, LONGEST_LINE_TAIL = 512 };

/* The state of a scan through a file. */
struct line_scan {
	uint32_t line, column, line_start;
};

/* A pair of matching offsets: in an embedded text, and in the file whose scalar holds it. */
struct host_walk {
	size_t inner, host;
	bool lost; /* the scalar does not match the embedded text */
};

struct source_index {
	ARRAY_OF(struct line_scan) lines; /* a checkpoint for every CHECKPOINT_SPACING bytes */
	ARRAY_OF(struct host_walk) walks; /* checkpoints too, for an embedded text */
	char quote; /* that opens the scalar which holds an embedded text, or 0 */
};

/* The copies of a file's source, such as concealed ones, share its text and so its index. */
static struct source_index *index_of(struct line_index *line_index, const struct source *source)
{
	const void *key = source->host.source ? (const void *)source : source->text.ptr;
	struct source_index *index = map_get_by_address(&line_index->by_source, key);

	if (!index) {
		index = ARENA_NEW(&line_index->arena, struct source_index);
		map_put_by_address(&line_index->arena, &line_index->by_source, key, index);
	}
	return index;
}

static struct line_scan scan_lines(struct str text, struct line_scan scan, size_t from, size_t to)
{
	for (size_t i = from; i < to; i++) {
		char c = text.ptr[i];

		if (c == '\n' || (c == '\r' && (i + 1 == text.len || text.ptr[i + 1] != '\n')))
			scan = (struct line_scan){scan.line + 1, 1, (uint32_t)i + 1};
		else
			scan.column += !utf8_is_continuation(c);
	}
	return scan;
}

static struct location locate_in_file(struct line_index *line_index, struct pos pos)
{
	struct source_index *index = index_of(line_index, pos.source);
	struct str text = pos.source->text;
	size_t offset = pos.offset < text.len ? pos.offset : text.len;
	size_t wanted = offset / CHECKPOINT_SPACING;

	if (!index->lines.count)
		ARRAY_PUSH(&line_index->arena, &index->lines, (struct line_scan){1, 1, 0});
	for (size_t last = index->lines.count - 1; last < wanted; last++)
		ARRAY_PUSH(&line_index->arena, &index->lines,
			   scan_lines(text, index->lines.items[last], last * CHECKPOINT_SPACING,
				      (last + 1) * CHECKPOINT_SPACING));

	struct line_scan scan =
		scan_lines(text, index->lines.items[wanted], wanted * CHECKPOINT_SPACING, offset);

	if (text.len - offset > LONGEST_LINE_TAIL)
		text.len = offset + LONGEST_LINE_TAIL;
	return (struct location){pos.source, (uint32_t)offset, scan.line, scan.column,
				 str_slice(text, scan.line_start, text_line_end(text, offset))};
}

static bool is_white(char c)
{
	return is_blank(c) || is_line_break(c);
}

/* Where the content of the scalar at `at` begins: past its tag, anchor and quote or header. */
static size_t content_start(struct str host, size_t at, char *quote)
{
	while (at < host.len && (host.ptr[at] == '!' || host.ptr[at] == '&')) {
		while (at < host.len && !is_white(host.ptr[at]))
			at++;
		at = skip_comments(host, at);
	}
	if (at >= host.len)
		return host.len;
	if (host.ptr[at] == '|' || host.ptr[at] == '>')
		return text_line_end(host, at);
	if (host.ptr[at] == '"' || host.ptr[at] == '\'')
		*quote = host.ptr[at++];
	return at;
}

/* Returns the width of the escape at the start of `text`, and whether it means white space. */
static size_t escape_width(struct str text, bool *white)
{
	char letter = text.ptr[1];
	size_t digits = letter == 'x' ? 2 : letter == 'u' ? 4 : letter == 'U' ? 8 : 0;
	size_t width = 2;
	uint32_t code = 0;

	for (; width < 2 + digits && width < text.len; width++)
		code = code << 4 | (uint32_t)ascii_hex_value(text.ptr[width]);
	*white = is_white(letter) || letter == 'n' || letter == 'r' || letter == 't' ||
		 (code <= ' ' && is_white((char)code));
	return width;
}

static bool is_escape(struct str host, size_t at, char quote)
{
	return quote == '"' && at + 1 < host.len && host.ptr[at] == '\\';
}

static size_t skip_host_white(struct str host, size_t at, char quote)
{
	while (at < host.len) {
		bool white = is_white(host.ptr[at]);
		size_t width =
			is_escape(host, at, quote) ? escape_width(str_skip(host, at), &white) : 1;

		if (!white)
			break;
		at += width;
	}
	return at;
}

/* Indentation and folding change only white space, so the other characters pair up in order. */
static struct host_walk walk_to(const struct source *embedded, char quote, struct host_walk walk,
				size_t offset)
{
	struct str inner = embedded->text, host = embedded->host.source->text;
	bool white;

	while (walk.inner < offset && !walk.lost) {
		char c = inner.ptr[walk.inner++];

		if (is_white(c))
			continue;
		walk.host = skip_host_white(host, walk.host, quote);
		if (is_escape(host, walk.host, quote)) {
			walk.host += escape_width(str_skip(host, walk.host), &white);
			while (walk.inner < inner.len &&
			       utf8_is_continuation(inner.ptr[walk.inner]))
				walk.inner++;
		} else if (walk.host < host.len && host.ptr[walk.host] == c) {
			walk.host += c == '\'' && quote == '\'' ? 2 : 1;
		} else {
			walk.lost = true;
		}
	}
	return walk;
}

/*
 * Maps a position in an embedded text to the text around it. Where the two do not match, the result
 * is the start of the scalar that holds the embedded text.
 */
static struct pos pos_in_host(struct line_index *line_index, struct pos pos)
{
	const struct source *embedded = pos.source;
	struct source_index *index = index_of(line_index, embedded);
	struct str inner = embedded->text, host = embedded->host.source->text;
	size_t offset = pos.offset < inner.len ? pos.offset : inner.len;
	size_t wanted = offset / CHECKPOINT_SPACING;

	if (!index->walks.count)
		ARRAY_PUSH(&line_index->arena, &index->walks,
			   (struct host_walk){.host = content_start(host, embedded->host.offset,
								    &index->quote)});
	for (size_t last = index->walks.count - 1; last < wanted; last++)
		ARRAY_PUSH(&line_index->arena, &index->walks,
			   walk_to(embedded, index->quote, index->walks.items[last],
				   (last + 1) * CHECKPOINT_SPACING));

	struct host_walk walk = walk_to(embedded, index->quote, index->walks.items[wanted], offset);
	size_t token = skip_blanks(inner, offset), found = walk.host;

	if (walk.lost || walk.host > host.len)
		return embedded->host;
	if (token < inner.len && !is_line_break(inner.ptr[token])) {
		found = skip_host_white(host, walk.host, index->quote);
		if (found == host.len ||
		    (host.ptr[found] != inner.ptr[token] && !is_escape(host, found, index->quote)))
			return embedded->host;
		for (; token > offset && found && host.ptr[found - 1] == inner.ptr[token - 1];
		     token--)
			found--;
	}
	return (struct pos){embedded->host.source, (uint32_t)found};
}

struct location line_index_find(struct line_index *line_index, struct pos pos)
{
	if (!pos.source)
		return (struct location){0};
	while (pos.source->host.source)
		pos = pos_in_host(line_index, pos);
	return locate_in_file(line_index, pos);
}

void line_index_release(struct line_index *line_index)
{
	arena_release(&line_index->arena);
	*line_index = (struct line_index){0};
}
