#include "base/diag/secret_spans.h"

#include "base/core/ascii.h"
#include "base/core/lines.h"

enum { LONGEST_CREDENTIALS = 2048 };

/* A run of lines that is hidden as a whole, or not at all. */
struct region {
	bool open, secret;
	size_t start, indent;
};

struct finder {
	struct arena *arena;
	struct span_list spans;
	struct region document, item, generator;
	bool follows_secret; /* the last line with content was hidden */
	bool starts_document;
};

static struct str skip_punctuation(struct str text)
{
	while (text.len && (str_has_char(STR(" \t\"'\\:"), text.ptr[0]) || text.ptr[0] & 0x80))
		text = str_skip(text, 1);
	return text;
}

/* Whether `text` starts with `key: value`, in any case and with any quotes or none. */
static bool starts_with_field(struct str text, struct str key, struct str value)
{
	if (!str_strip_prefix_ignoring_case(&text, key))
		return false;
	text = skip_punctuation(text);
	return str_strip_prefix_ignoring_case(&text, value);
}

static bool names_secret(struct str line)
{
	for (; line.len; line = str_skip(line, 1))
		if (starts_with_field(line, STR("kind"), STR("Secret")) ||
		    starts_with_field(line, STR("path"), STR("/data")) ||
		    starts_with_field(line, STR("path"), STR("data/")) ||
		    starts_with_field(line, STR("stringData"), STR("")))
			return true;
	return false;
}

static bool names_generator(struct str line)
{
	for (; line.len; line = str_skip(line, 1))
		if (starts_with_field(line, STR("secret"), STR("Generator")) ||
		    starts_with_field(line, STR("secrets"), STR("Generator")))
			return true;
	return false;
}

/* Tells a line such as `name:` from part of a value that has lost its indentation. */
static bool starts_with_key(struct str content)
{
	size_t at = content.ptr[0] == '"';

	while (at < content.len && ascii_is_letter(content.ptr[at]))
		at++;
	at += at < content.len && content.ptr[at] == '"';
	return at < content.len && content.ptr[at] == ':';
}

static void close_region(struct finder *finder, struct region *region, size_t last)
{
	struct span_list *spans = &finder->spans;
	struct span span = {region->start, last};

	if (region->open && region->secret) {
		while (spans->count && spans->items[spans->count - 1].last >= span.first) {
			spans->count--;
			if (spans->items[spans->count].first < span.first)
				span.first = spans->items[spans->count].first;
		}
		ARRAY_PUSH(finder->arena, spans, span);
	}
	*region = (struct region){0};
}

static void close_document(struct finder *finder, size_t last)
{
	close_region(finder, &finder->item, last);
	close_region(finder, &finder->generator, last);
	close_region(finder, &finder->document, last);
}

static void scan_line(struct finder *finder, struct str line, size_t start)
{
	size_t indent = skip_blanks(line, 0);
	struct str content = str_skip(line, indent);

	if (start && str_starts_with(line, STR("---")) && skip_comments(line, 3) == line.len) {
		close_document(finder, start - 1);
		finder->document = (struct region){.open = true, .start = start};
		finder->starts_document = true;
		return;
	}
	if (!content.len || content.ptr[0] == '#')
		return;

	bool is_key = starts_with_key(content);
	bool is_item = str_is(content, "-") || str_starts_with(content, STR("- "));

	/*
	 * A `---` inside a secret value that was not indented looks like a new document. If what
	 * follows does not look like the start of one, it is taken for the rest of the value and is
	 * hidden too.
	 */
	if (finder->starts_document && finder->follows_secret &&
	    (indent || !(is_key || is_item || content.ptr[0] == '{')))
		finder->document.secret = true;
	if (is_key && indent <= finder->generator.indent &&
	    !str_starts_with(content, STR("literals")))
		close_region(finder, &finder->generator, start - 1);
	if ((is_key || is_item) && indent <= finder->item.indent)
		close_region(finder, &finder->item, start - 1);
	if (is_item && !finder->item.open)
		finder->item = (struct region){.open = true, .start = start, .indent = indent};
	if (!finder->generator.open && names_generator(content))
		finder->generator = (struct region){true, true, start, indent};
	if (names_secret(content))
		(finder->item.open ? &finder->item : &finder->document)->secret = true;
	finder->starts_document = false;
	finder->follows_secret =
		finder->document.secret || finder->item.secret || finder->generator.secret;
}

struct span_list secrets_find(struct arena *arena, struct str text)
{
	struct finder finder = {arena, .document.open = true};

	for (size_t start = 0, end; start < text.len; start = end + 1) {
		end = text_line_end(text, start);
		scan_line(&finder, str_slice(text, start, end), start);
	}
	close_document(&finder, SIZE_MAX);
	return finder.spans;
}

bool spans_contain(const struct span_list *spans, size_t offset)
{
	size_t low = 0, high = spans->count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (spans->items[middle].last < offset)
			low = middle + 1;
		else
			high = middle;
	}
	return low < spans->count && spans->items[low].first <= offset;
}

/* `rest` follows "://". A password may hold a bare slash, and a user name may be a token. */
static bool starts_with_credentials(struct str rest, bool may_be_token)
{
	bool has_password = false;

	for (size_t at = 0; at < rest.len && (unsigned char)rest.ptr[at] > ' '; at++) {
		if (rest.ptr[at] == '@')
			return has_password || may_be_token;
		if (rest.ptr[at] == '/' && !has_password)
			return false;
		has_password |= rest.ptr[at] == ':';
	}
	return false;
}

bool shows_url_credentials(struct str text, struct span shown)
{
	size_t start = shown.first > LONGEST_CREDENTIALS ? shown.first - LONGEST_CREDENTIALS : 0;

	for (size_t at = shown.last; at > start && !is_line_break(text.ptr[at]); at--) {
		struct str before = str_slice(text, 0, at), rest = str_skip(text, at);

		if (!str_strip_prefix(&rest, STR("://")))
			continue;
		if (rest.len > LONGEST_CREDENTIALS)
			rest.len = LONGEST_CREDENTIALS;
		if (starts_with_credentials(rest, !str_ends_with(before, STR("ssh"))))
			return true;
	}
	return false;
}
