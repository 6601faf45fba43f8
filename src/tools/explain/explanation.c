#include "tools/explain/explanation.h"

#include "base/core/escape.h"
#include "base/core/utf8.h"

enum { COLUMN_GAP = 2, SOURCES_IN_MARGIN = 3 };

struct json explanation_json(const struct blame *blame)
{
	const struct resource_id *id = &blame->versions.items[blame->versions.count - 1].id;
	struct json document = json_new(blame->trace->arena);
	struct json resource = json_add_map(document, "resource");

	json_add_text(resource, "apiVersion", id->api_version);
	json_add_text(resource, "kind", id->gvk.kind);
	json_add_text(resource, "name", id->name);
	if (id->namespace.len)
		json_add_text(resource, "namespace", id->namespace);
	return document;
}

struct locations {
	ARRAY_MEMBERS(struct location);
};

/* Where the values were that a replacement or some vars copied, in the order of their use. */
static struct locations sources_of(struct line_index *line_index, const struct trace *trace,
				   struct write write)
{
	ARRAY_OF(struct pos) latest_first = {0};
	struct locations sources = {0};
	struct map seen = {0};

	for (uint32_t id = write.copy; id; id = trace_step(trace, id)->parent)
		ARRAY_PUSH(trace->arena, &latest_first, trace_step(trace, id)->source);
	while (latest_first.count) {
		struct pos pos = latest_first.items[--latest_first.count];
		struct location location = line_index_find(line_index, pos);

		if (location.file && location.file->path.len &&
		    map_add_key(trace->arena, &seen,
				str_format(trace->arena, "%u %.*s", location.offset,
					   STR_ARG(location.file->path))))
			ARRAY_PUSH(trace->arena, &sources, location);
	}
	return sources;
}

void explanation_add_write(struct json map, struct line_index *line_index,
			   const struct blame *blame, struct write write)
{
	struct locations sources = sources_of(line_index, blame->trace, write);

	json_add_text(map, "step", trace_step(blame->trace, write.step)->name);
	json_add_location(map, line_index_find(line_index, write.pos));
	if (!sources.count)
		return;

	struct json list = json_add_list(map, "sources");

	ARRAY_EACH(source, &sources)
		json_add_location(json_add_map(list, NULL), *source);
}

struct margin {
	struct str location, step;
};

static void add_line(struct buf *out, const struct location *location)
{
	buf_add_escaped(out, location->file->path);
	buf_printf(out, ":%u", location->line);
}

static struct margin margin_of(struct line_index *line_index, const struct trace *trace,
			       struct write write)
{
	struct location location = line_index_find(line_index, write.pos);
	struct locations sources = sources_of(line_index, trace, write);
	struct buf where = {0}, step = {0};

	if (location.file)
		add_line(&where, &location);
	if (write.step)
		buf_add_escaped(&step, trace_step(trace, write.step)->name);
	for (size_t i = 0; i < sources.count && i < SOURCES_IN_MARGIN; i++) {
		buf_add(&step, i ? STR(", ") : STR(" from "));
		add_line(&step, &sources.items[i]);
	}
	if (sources.count > SOURCES_IN_MARGIN)
		buf_printf(&step, " and %zu more", sources.count - SOURCES_IN_MARGIN);
	return (struct margin){buf_finish(&where, trace->arena), buf_finish(&step, trace->arena)};
}

static size_t widen(size_t width, struct str text)
{
	size_t needed = utf8_count(text);

	return needed > width ? needed : width;
}

static void add_cell(struct buf *out, struct str text, size_t width)
{
	buf_add(out, text);
	buf_add_repeated(out, ' ', width - utf8_count(text) + COLUMN_GAP);
}

void explanation_print(struct buf *out, const struct blame *blame, const struct rows *rows)
{
	struct margin *margins = ARENA_NEW_ARRAY(blame->trace->arena, struct margin, rows->count);
	struct line_index line_index = {0};
	size_t location_width = 0, step_width = 0;

	for (size_t i = 0; i < rows->count; i++) {
		margins[i] = margin_of(&line_index, blame->trace, rows->items[i].write);
		location_width = widen(location_width, margins[i].location);
		step_width = widen(step_width, margins[i].step);
	}
	for (size_t i = 0; i < rows->count; i++) {
		add_cell(out, margins[i].location, location_width);
		add_cell(out, margins[i].step, step_width);
		buf_add(out, rows->items[i].text.len ? STR("| ") : STR("|"));
		buf_add_escaped(out, rows->items[i].text);
		buf_add_char(out, '\n');
	}
	line_index_release(&line_index);
}
