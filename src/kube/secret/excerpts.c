#include "kube/secret/excerpts.h"

#include "base/core/lines.h"
#include "base/diag/diag_text.h"
#include "kube/secret/manifests.h"
#include "kube/secret/text.h"

enum { SEARCHED_OF_LINE = 1024 };

/* A part of a text that is searched by itself, so that one warning does not cost a whole file. */
struct section {
	struct text_range place;
	struct text_ranges
		secrets; /* from the start of the section; `arena` is NULL until it is searched */
};

struct sections {
	ARRAY_MEMBERS(struct section);
};

/* There is always a section, and the last one ends where the text does. */
static const struct sections *sections_of(struct excerpts *excerpts, struct str text)
{
	struct arena *scratch = &excerpts->line_index.arena;
	struct sections *sections = map_get_by_address(&excerpts->sections, text.ptr);
	struct text_range place = {0};

	if (sections && sections->items[sections->count - 1].place.end == text.len)
		return sections;
	sections = ARENA_NEW(scratch, struct sections);
	do {
		place = (struct text_range){place.end, manifests_next_document(text, place.end)};
		ARRAY_PUSH(scratch, sections, (struct section){place});
	} while (place.end < text.len);
	map_put_by_address(scratch, &excerpts->sections, text.ptr, sections);
	return sections;
}

static struct section *section_at(const struct sections *sections, size_t offset)
{
	size_t low = 0, high = sections->count - 1;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (sections->items[middle].place.end <= offset)
			low = middle + 1;
		else
			high = middle;
	}
	return &sections->items[low];
}

/* The line that holds `offset`, as far as `reach` bytes to each side. */
static struct text_range line_around(struct str text, size_t offset, size_t reach)
{
	offset = offset < text.len ? offset : text.len;

	struct text_range part = {offset, offset};

	while (part.start && offset - part.start < reach &&
	       !is_line_break(text.ptr[part.start - 1]))
		part.start--;
	while (part.end < text.len && part.end - offset < reach &&
	       !is_line_break(text.ptr[part.end]))
		part.end++;
	return part;
}

static bool is_near_secret(struct excerpts *excerpts, struct str text, size_t offset)
{
	struct section *section = section_at(sections_of(excerpts, text), offset);

	text = str_slice(text, section->place.start, section->place.end);
	if (!section->secrets.arena)
		section->secrets =
			secret_find_in_text(&excerpts->line_index.arena, text, TEXT_OF_FILE, NULL);
	return ranges_overlap(&section->secrets,
			      line_around(text, offset - section->place.start, DIAG_SHOWN_OF_LINE));
}

/* Returns where `pos` is in its file, without counting lines unless it is in an embedded text. */
static struct pos pos_in_file(struct excerpts *excerpts, struct pos pos)
{
	if (!pos.source->host.source)
		return pos;

	struct location location = line_index_find(&excerpts->line_index, pos);

	return (struct pos){location.file, location.offset};
}

bool excerpt_may_be_secret(struct excerpts *excerpts, struct pos pos)
{
	if (!pos.source)
		return false;
	if (pos.source->secret || pos.source->marks_secret ||
	    is_near_secret(excerpts, pos.source->text, pos.offset))
		return true;

	struct pos outer = pos_in_file(excerpts, pos);

	return outer.source->secret || is_near_secret(excerpts, outer.source->text, outer.offset);
}

/* All positions in one source get one concealed copy, so that its lines are counted only once. */
void excerpt_conceal(struct excerpts *excerpts, struct pos *pos)
{
	if (!pos->source)
		return;

	const struct source *copy = map_get_by_address(&excerpts->concealed, pos->source);

	if (!copy) {
		copy = source_concealed(excerpts->arena, pos->source);
		map_put_by_address(&excerpts->line_index.arena, &excerpts->concealed, pos->source,
				   (void *)copy);
	}
	pos->source = copy;
}

/* The search takes in more than is quoted, to find a value that the quotation would cut. */
bool excerpt_holds_value(struct excerpts *excerpts, const struct secret_values *values,
			 struct pos pos)
{
	if (!pos.source)
		return false;

	struct pos outer = pos_in_file(excerpts, pos);
	struct str text = outer.source->text;
	struct text_range part = line_around(text, outer.offset, SEARCHED_OF_LINE);
	struct text_ranges ranges = {values->arena};

	secret_values_find(values, &ranges, str_slice(text, part.start, part.end));
	return ranges.count > 0;
}

void excerpts_release(struct excerpts *excerpts)
{
	line_index_release(&excerpts->line_index);
}
