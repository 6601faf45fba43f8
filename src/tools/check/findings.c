#include "tools/check/findings.h"

#include "base/core/memory.h"
#include "base/diag/line_index.h"

struct filter {
	struct line_index line_index;
	struct map matched, seen;
};

/* Only a position in an embedded text needs the index, which costs a pass over the whole file. */
static struct pos place_in_file(struct filter *filter, struct pos pos)
{
	if (!pos.source || !pos.source->host.source)
		return pos;

	struct location location = line_index_find(&filter->line_index, pos);

	return (struct pos){location.file, location.offset};
}

/* The key holds the file's path, not its source, since a file used twice may be read twice. */
static struct str key_of(struct filter *filter, const struct diagnostic *diagnostic,
			 struct str detail)
{
	struct pos place = place_in_file(filter, diagnostic->pos);
	struct str parts[] = {
		{(const char *)&place.offset, sizeof(place.offset)},
		str_from(diagnostic->rule),
		place.source ? place.source->path : STR(""),
		detail,
	};

	return str_join(&filter->line_index.arena, &(struct str_list){parts, COUNT_OF(parts), 0},
			STR("\0"));
}

static bool should_keep(struct filter *filter, const struct diagnostic *diagnostic,
			const struct str_list *ignored)
{
	enum severity severity = diagnostic->severity;

	if (severity == SEVERITY_DEPRECATION || severity == SEVERITY_MATCH)
		return false;
	if (severity != SEVERITY_ERROR && str_list_has(ignored, str_from(diagnostic->rule)))
		return false;
	if (severity != SEVERITY_ERROR &&
	    map_get(&filter->matched, key_of(filter, diagnostic, STR(""))))
		return false;
	return map_add_key(&filter->line_index.arena, &filter->seen,
			   key_of(filter, diagnostic, diagnostic->message));
}

size_t findings_filter(struct diag *diag, const struct str_list *ignored, struct silencer *silencer,
		       bool keeps_notes)
{
	struct diagnostic *rest = diag->first;
	struct filter filter = {0};
	size_t notes = 0;

	for (struct diagnostic *each = rest; each; each = each->next)
		if (each->severity == SEVERITY_MATCH)
			map_put(&filter.line_index.arena, &filter.matched,
				key_of(&filter, each, STR("")), each);
	diag->first = diag->last = NULL;
	while (rest) {
		struct diagnostic *each = rest;

		rest = each->next;
		each->next = NULL;
		if (!should_keep(&filter, each, ignored))
			continue;

		struct diag mistakes = {.arena = diag->arena};

		if (silencer && silencer_covers(silencer, each, &mistakes))
			continue;

		/* They come next, and are filtered like any other. */
		if (mistakes.first) {
			mistakes.last->next = rest;
			rest = mistakes.first;
		}
		notes += each->severity == SEVERITY_NOTE;
		if (each->severity != SEVERITY_NOTE || keeps_notes)
			diag_take(diag, &(struct diag){.first = each, .last = each});
	}
	line_index_release(&filter.line_index);
	return notes;
}
