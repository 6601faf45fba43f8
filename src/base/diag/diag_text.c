#include "base/diag/diag_text.h"

#include "base/core/escape.h"
#include "base/core/utf8.h"

#define BOLD "\x1b[1m"
#define RED "\x1b[1;31m"
#define GREEN "\x1b[1;32m"
#define MAGENTA "\x1b[1;35m"
#define CYAN "\x1b[1;36m"
#define RESET "\x1b[0m"

enum {
	SHOWN_BEFORE_CARET = 80, /* bytes of a long line */
	LONGEST_MESSAGE = 8192,
	CHAIN_ENDS = 6, /* entries shown at each end of a long chain */
};

struct renderer {
	struct buf *out;
	bool colour, hide_source, show_lint;
	struct line_index *line_index;
};

/*
 * Moves `offset` back to the start of a character. Unlike utf8_character_start, this moves three
 * bytes at most, so that invalid UTF-8 cannot push a cut far back.
 */
static size_t cut_point(struct str text, size_t offset)
{
	for (int i = 1; i < UTF8_MAX_WIDTH && offset && offset < text.len; i++)
		offset -= utf8_is_continuation(text.ptr[offset]);
	return offset;
}

/* A long message loses its middle, since its end often says what is wrong with a quoted name. */
static void add_message(struct buf *out, struct str message)
{
	if (message.len > LONGEST_MESSAGE) {
		buf_add_escaped(out,
				str_slice(message, 0, cut_point(message, LONGEST_MESSAGE / 2)));
		buf_add(out, STR(" ... "));
		message = str_skip(message, cut_point(message, message.len - LONGEST_MESSAGE / 2));
	}
	buf_add_escaped(out, message);
}

static void set_colour(struct renderer *renderer, const char *colour)
{
	if (renderer->colour)
		buf_add(renderer->out, str_from(colour));
}

static void add_coloured(struct renderer *renderer, const char *colour, const char *text)
{
	set_colour(renderer, colour);
	buf_add(renderer->out, str_from(text));
	set_colour(renderer, RESET);
}

static void add_location(struct buf *out, const struct location *location)
{
	buf_add_escaped(out, location->file->path);
	buf_printf(out, ":%u:%u", location->line, location->column);
}

static void add_source_line(struct renderer *renderer, const struct location *location)
{
	struct buf *out = renderer->out;
	struct str line = location->line_text;

	if (!line.len)
		return;

	size_t caret = location->offset - (size_t)(line.ptr - location->file->text.ptr);
	size_t start = 0, end = line.len, margin = out->len;

	if (line.len > DIAG_SHOWN_OF_LINE && caret > SHOWN_BEFORE_CARET)
		start = cut_point(line, caret - SHOWN_BEFORE_CARET);
	if (end - start > DIAG_SHOWN_OF_LINE)
		end = cut_point(line, start + DIAG_SHOWN_OF_LINE);
	buf_printf(out, "%5u", location->line);
	margin = out->len - margin;
	buf_add(out, STR(" | "));

	size_t columns = buf_add_escaped(out, start ? STR("...") : STR(""));

	columns += buf_add_escaped(out, str_slice(line, start, caret));
	buf_add_escaped(out, str_slice(line, caret, end));
	buf_add(out, end < line.len ? STR("...\n") : STR("\n"));
	buf_add_repeated(out, ' ', margin);
	buf_add(out, STR(" | "));
	buf_add_repeated(out, ' ', columns);
	add_coloured(renderer, GREEN, "^");
	buf_add_char(out, '\n');
}

/* The line that starts an error, a warning or a note. The source line is quoted below it. */
struct heading {
	struct pos pos;
	const char *colour, *label;
	struct str message;
	const char *rule;
};

static void add_heading(struct renderer *renderer, const struct heading *heading)
{
	struct buf *out = renderer->out;
	struct location location = line_index_find(renderer->line_index, heading->pos);

	set_colour(renderer, BOLD);
	if (location.file)
		add_location(out, &location);
	else
		buf_add(out, STR("kustc"));
	buf_add(out, STR(": "));
	add_coloured(renderer, heading->colour, heading->label);
	add_message(out, heading->message);
	if (heading->rule)
		buf_printf(out, " [%s]", heading->rule);
	buf_add_char(out, '\n');
	if (location.file && !renderer->hide_source && !heading->pos.source->secret &&
	    !location.file->secret)
		add_source_line(renderer, &location);
}

/* A hint may run over several lines, to show an example or what a program printed. */
static void add_hint(struct renderer *renderer, struct str hint)
{
	struct str line;

	add_coloured(renderer, CYAN, "  hint: ");
	for (bool first = true; hint.len; first = false) {
		str_cut(hint, '\n', &line, &hint);
		if (!first)
			buf_add_repeated(renderer->out, ' ', strlen("  hint: "));
		add_message(renderer->out, line);
		buf_add_char(renderer->out, '\n');
	}
}

static void add_chain(struct renderer *renderer, const struct entry_chain *chain)
{
	size_t count = 0, index = 0;

	for (const struct entry_chain *step = chain; step; step = step->outer)
		count++;

	size_t elided = count > 2 * CHAIN_ENDS + 1 ? count - (size_t)2 * CHAIN_ENDS : 0;

	for (; chain; chain = chain->outer, index++) {
		if (elided && index == CHAIN_ENDS)
			buf_printf(renderer->out, "  ... %zu more\n", elided);
		if (!chain->entry.source || (index >= CHAIN_ENDS && index < CHAIN_ENDS + elided))
			continue;

		struct location location = line_index_find(renderer->line_index, chain->entry);

		buf_add(renderer->out, STR("  from "));
		add_location(renderer->out, &location);
		buf_add_char(renderer->out, '\n');
	}
}

/* Skips the first entry if it is in the file that the message is about, as it adds nothing. */
static const struct entry_chain *chain_to_show(const struct diagnostic *diagnostic)
{
	const struct entry_chain *chain = diagnostic->chain;
	const struct source *own = diagnostic->pos.source;

	if (chain && own && chain->entry.source && str_eq(chain->entry.source->path, own->path))
		return chain->outer;
	return chain;
}

/* A notice fails `check` like any finding, so there it is labelled like one. */
static struct heading heading_for(const struct renderer *renderer, enum severity severity)
{
	if (severity == SEVERITY_ERROR)
		return (struct heading){.colour = RED, .label = "error: "};
	if (severity == SEVERITY_NOTE)
		return (struct heading){.colour = CYAN, .label = "note: "};
	if (severity == SEVERITY_NOTICE && !renderer->show_lint)
		return (struct heading){.colour = MAGENTA, .label = "notice: "};
	return (struct heading){.colour = MAGENTA, .label = "warning: "};
}

static void add_diagnostic(struct renderer *renderer, const struct diagnostic *diagnostic)
{
	struct heading heading = heading_for(renderer, diagnostic->severity);

	heading.pos = diagnostic->pos;
	heading.message = diagnostic->message;
	heading.rule = diagnostic->rule;
	add_heading(renderer, &heading);
	if (diagnostic->hint.len)
		add_hint(renderer, diagnostic->hint);
	if (diagnostic->related_message.len)
		add_heading(renderer, &(struct heading){diagnostic->related, CYAN,
							"note: ", diagnostic->related_message});
	add_chain(renderer, chain_to_show(diagnostic));
}

bool diag_is_shown(enum severity severity, struct diag_options options)
{
	switch (severity) {
	case SEVERITY_ERROR:
		return true;
	case SEVERITY_MATCH:
		return false;
	case SEVERITY_LINT:
	case SEVERITY_FINDING:
	case SEVERITY_NOTE:
		return options.show_lint && !options.quiet;
	default:
		return !options.quiet;
	}
}

/* Compares paths and not sources, since a base that is used twice may be read twice. */
static bool is_new(struct line_index *line_index, struct map *seen,
		   const struct diagnostic *diagnostic)
{
	struct location location = line_index_find(line_index, diagnostic->pos);
	struct str path = location.file ? location.file->path : STR("");
	struct str head = str_format(&line_index->arena, "%d:%u:%zu:%.*s", diagnostic->severity,
				     location.offset, path.len, STR_ARG(path));

	return map_add_key(&line_index->arena, seen,
			   str_concat(&line_index->arena, head, diagnostic->message));
}

void diag_render_with(struct buf *out, const struct diag *diag, struct diag_options options,
		      struct line_index *line_index)
{
	struct renderer renderer = {out, options.colour, options.hide_source, options.show_lint,
				    .line_index = line_index};
	struct map seen = {0};

	for (const struct diagnostic *each = diag->first; each; each = each->next)
		if (diag_is_shown(each->severity, options) && is_new(line_index, &seen, each))
			add_diagnostic(&renderer, each);
}

void diag_render(struct buf *out, const struct diag *diag, struct diag_options options)
{
	struct line_index line_index = {0};

	diag_render_with(out, diag, options, &line_index);
	line_index_release(&line_index);
}
