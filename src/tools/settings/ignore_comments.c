#include "tools/settings/ignore_comments.h"

#include "base/core/ascii.h"
#include "base/core/limits.h"
#include "base/core/lines.h"
#include "base/core/map.h"
#include "base/core/memory.h"
#include "yaml/read/events.h"

#define MARKER STR("kustc:")

enum { MAX_INLINE_DEPTH = 3 }; /* a patch may set the patches of a Flux Kustomization */

struct finder {
	struct arena *arena;
	const struct source *file;
	struct ignore_comments comments;
	struct map ends; /* by the address of a line: the end of a value that runs on from it */
	struct map comment_starts; /* by the address of a line: its `#`, if there is text before */
};

/* One run of libyaml's scanner, which tells where the strings are. */
struct token_scan {
	struct finder *finder;
	unsigned depth;
	size_t done; /* the comments before this offset have been read */
	struct str scalar, key; /* the latest of each */
	const char *indicator; /* the `:` or `-` that was the latest token, or NULL */
};

static void scan_part(struct finder *finder, size_t start, size_t end, unsigned depth);

static bool is_in_name(char c)
{
	return ascii_is_alphanumeric(c) || c == '-' || c == '_';
}

/* The names end with the first that no comma follows. What comes after it is the reason. */
static struct located_list read_rules(const struct finder *finder, struct str line, size_t at)
{
	struct located_list rules = {0};

	do {
		size_t start = at = skip_blanks(line, at);

		while (at < line.len && is_in_name(line.ptr[at]))
			at++;
		if (at > start)
			ARRAY_PUSH(finder->arena, &rules,
				   (struct located){str_slice(line, start, at),
						    {finder->file, (uint32_t)start}});
		at = skip_blanks(line, at);
	} while (at < line.len && line.ptr[at++] == ',');
	return rules;
}

static bool skip_word(struct str line, size_t *at, struct str word)
{
	*at = skip_blanks(line, *at);
	if (!str_starts_with(str_skip(line, *at), word))
		return false;
	*at += word.len;
	return true;
}

/* The offset after `# kustc: ignore` if that stands at `at`, or else 0. */
static size_t skip_directive(struct str line, size_t at)
{
	bool found = skip_word(line, &at, STR("#")) && skip_word(line, &at, MARKER) &&
		     skip_word(line, &at, STR("ignore"));

	return found && (at == line.len || is_blank(line.ptr[at])) ? at : 0;
}

/* The directive may follow another tool's comment on its line, such as Flux's `$imagepolicy`. */
static void read_comment(struct finder *finder, size_t start, size_t end)
{
	struct str line = str_slice(finder->file->text, 0, end);
	size_t line_start = text_line_start(line, start);
	bool is_above = skip_blanks(line, line_start) == start;

	if (!is_above)
		map_put_by_address(finder->arena, &finder->comment_starts, line.ptr + line_start,
				   (void *)(line.ptr + start));
	for (size_t at = start; at < end; at++) {
		size_t rules = line.ptr[at] == '#' ? skip_directive(line, at) : 0;

		if (rules)
			ARRAY_PUSH(finder->arena, &finder->comments,
				   (struct ignore_comment){{finder->file, (uint32_t)at},
							   read_rules(finder, line, rules),
							   is_above,
							   line_start});
		/* On a line that is commented out, the directive is commented out with it. */
		if (rules || is_above)
			return;
	}
}

/* Reads the comments up to `end`, where no string starts. */
static void read_gap(struct token_scan *scan, size_t end)
{
	struct str text = str_slice(scan->finder->file->text, 0, end);

	for (; scan->done < end; scan->done++) {
		size_t at = scan->done;

		if (text.ptr[at] == '#' &&
		    (!at || is_blank(text.ptr[at - 1]) || is_line_break(text.ptr[at - 1]))) {
			scan->done = text_line_end(text, at) - 1;
			read_comment(scan->finder, at, scan->done + 1);
		}
	}
}

/* Records that a value starts on the line of `start` and runs to `end`, if that is further down. */
static void record_value(struct finder *finder, size_t start, size_t end)
{
	struct str text = str_slice(finder->file->text, 0, end);

	if (text_line_end(text, start) < end)
		map_put_by_address(finder->arena, &finder->ends,
				   text.ptr + text_line_start(text, start),
				   (void *)(text.ptr + end));
}

static bool takes_yaml(struct str key)
{
	static const char *const keys[] = {"patch",	 "patches",	 "patchesStrategicMerge",
					   "generators", "transformers", "validators"};

	for (size_t i = 0; i < COUNT_OF(keys); i++)
		if (str_is(key, keys[i]))
			return true;
	return false;
}

static void read_scalar(struct token_scan *scan, size_t start, size_t end, enum node_style style)
{
	struct str text = str_slice(scan->finder->file->text, 0, end);
	bool is_block = style == STYLE_LITERAL || style == STYLE_FOLDED;

	/* The first line of a block holds only its header, and perhaps a comment. */
	read_gap(scan, is_block ? text_line_end(text, start) : start);

	/* To libyaml, the lines of an env file are one plain scalar. */
	if (style != STYLE_PLAIN)
		record_value(scan->finder, start, end);
	if (style == STYLE_LITERAL && takes_yaml(scan->key) && scan->depth < MAX_INLINE_DEPTH)
		scan_part(scan->finder, scan->done, end, scan->depth + 1);
	scan->scalar = str_skip(text, start);
	scan->done = end;
}

static void read_token(struct token_scan *scan, const yaml_token_t *token, size_t start, size_t end)
{
	const char *text = scan->finder->file->text.ptr;
	yaml_token_type_t type = token->type;

	/* After an empty value comes the next key, or the end of a block. */
	if (scan->indicator && type != YAML_KEY_TOKEN && type != YAML_BLOCK_END_TOKEN &&
	    type != YAML_STREAM_END_TOKEN)
		record_value(scan->finder, (size_t)(scan->indicator - text),
			     end > start ? end : start + 1);
	scan->indicator =
		type == YAML_VALUE_TOKEN || type == YAML_BLOCK_ENTRY_TOKEN ? text + start : NULL;
	if (type == YAML_VALUE_TOKEN)
		scan->key = scan->scalar;
	if (type == YAML_SCALAR_TOKEN)
		read_scalar(scan, start, end, style_from_libyaml(token->data.scalar.style));
}

/* Reads tokens from `scan->done` on. Returns `end`, or the end of the line where that fails. */
static size_t scan_tokens(struct token_scan *scan, size_t end)
{
	struct str text = str_slice(scan->finder->file->text, 0, end);
	size_t base = scan->done, reached = end;
	struct char_cursor cursor = {str_skip(text, base)};
	struct events events;
	yaml_token_t token = {0};

	events_open(&events, cursor.text);
	while (token.type != YAML_STREAM_END_TOKEN) {
		yaml_token_delete(&token);
		if (events.parser.flow_level > LIMIT_FLOW_NESTING ||
		    !yaml_parser_scan(&events.parser, &token)) {
			reached = base + char_cursor_offset(&cursor, events.parser.mark.index);
			break;
		}

		size_t start = base + char_cursor_offset(&cursor, token.start_mark.index);

		read_token(scan, &token, start,
			   base + char_cursor_offset(&cursor, token.end_mark.index));
	}
	events_close(&events);
	return text_line_end(text, reached);
}

/* kustc reads some YAML that libyaml refuses, and env files, so the scan goes on after an error. */
static void scan_part(struct finder *finder, size_t start, size_t end, unsigned depth)
{
	while (start < end) {
		struct token_scan scan = {finder, depth, start};
		size_t reached = scan_tokens(&scan, end);

		read_gap(&scan, reached);
		start = reached + 1;
	}
}

/* The start of the first line at or after the one at `start` that is no comment. */
static size_t skip_comment_lines(struct str text, size_t start)
{
	for (size_t at; (at = skip_blanks(text, start)) < text.len && text.ptr[at] == '#';) {
		start = text_line_end(text, at);
		start += str_starts_with(str_skip(text, start), STR("\r\n")) ? 2 : start < text.len;
	}
	return start;
}

/* On entry, `start` is that of the comment's own line. */
static void find_reach(const struct finder *finder, struct ignore_comment *comment)
{
	struct str text = finder->file->text;
	size_t start = skip_comment_lines(text, comment->start);
	size_t line_end = text_line_end(text, start);
	const char *value_end = map_get_by_address(&finder->ends, text.ptr + start);
	const char *hash = map_get_by_address(&finder->comment_starts, text.ptr + start);

	comment->start = start;
	comment->end = value_end ? (size_t)(value_end - text.ptr) : line_end + 1;
	comment->line =
		str_trim(str_slice(text, start, hash ? (size_t)(hash - text.ptr) : line_end));
}

struct ignore_comments ignore_comments_find(struct arena *arena, const struct source *file)
{
	struct finder finder = {arena, file};
	const struct ignore_comment *latest = NULL;

	if (str_contains(file->text, MARKER))
		scan_part(&finder, 0, file->text.len, 0);
	ARRAY_EACH(comment, &finder.comments) {
		/* Stacked comments are for one line, which is looked for only once. */
		if (latest && comment->start <= latest->start)
			*comment = (struct ignore_comment){comment->pos,      comment->rules,
							   comment->is_above, latest->start,
							   latest->end,	      latest->line};
		else
			find_reach(&finder, comment);
		latest = comment;
	}
	return finder.comments;
}
