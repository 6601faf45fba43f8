/* Entries of `[]` and `{}`, which may share a line or have a line each. See reshape.h. */
#include "yaml/splice/reshape.h"
#include "yaml/splice/text_lines.h"

struct flow {
	struct reshaper *reshaper;
	struct str text;
	const struct span *span;
	const struct slot *last; /* the last that stays or is new; NULL if there is none */
	const struct span_entry *kept; /* the latest old entry that stays; NULL before the first */
	bool has_final_comma;
};

static size_t end_with_comma(const struct span_entry *entry)
{
	return entry->comma_end ? entry->comma_end : entry->end;
}

static bool needs_comma(const struct flow *flow, const struct slot *slot)
{
	return slot != flow->last || flow->has_final_comma;
}

static void keep_entry(struct flow *flow, const struct slot *slot)
{
	struct splicer *splicer = &flow->reshaper->splicer;
	const struct span_entry *entry = flow->kept = slot->entry;

	if (needs_comma(flow, slot) && !entry->comma_end)
		splice_replace(splicer, entry->end, entry->end, STR(","));
	else if (!needs_comma(flow, slot) && entry->comma_end)
		splice_replace(splicer, entry->comma_end - 1, entry->comma_end, STR(""));
}

/* The blanks on one side go too: those before it, unless it is the first on its line or in `[]`. */
static void remove_entry(const struct flow *flow, const struct span_entry *entry)
{
	struct splicer *splicer = &flow->reshaper->splicer;
	struct str text = flow->text;
	size_t start = entry->start, end = entry->end;
	bool comma_is_beside = entry->comma_end == skip_blanks(text, end) + 1;

	if (comma_is_beside)
		end = entry->comma_end;
	else if (entry->comma_end)
		splice_replace(splicer, entry->comma_end - 1, entry->comma_end, STR(""));
	if (starts_line(text, start) && ends_line(text, end)) {
		splice_remove_lines(splicer, start, end);
		return;
	}
	if (flow->kept && !starts_line(text, start))
		start = skip_blanks_backwards(text, start);
	else if (comma_is_beside && !ends_line(text, end))
		end = skip_blanks(text, end);
	splice_replace(splicer, start, end, STR(""));
}

/* A new entry imitates its neighbour: it gets a line of its own if that one starts a line. */
static void add_entry(const struct flow *flow, const struct slot *slot)
{
	const struct conventions *conventions = &flow->reshaper->conventions;
	const struct span_entry *neighbour = flow->kept ? flow->kept : flow->span->entries.items;
	struct str text = flow->text, blank = conventions->is_compact ? STR("") : STR(" ");
	bool gets_line = neighbour && starts_line(text, neighbour->start);
	struct str indent = gets_line ? line_before(text, neighbour->start) : STR("");
	size_t at = flow->span->content_start + 1;
	struct buf out = {0};

	if (neighbour)
		at = flow->kept ? end_with_comma(neighbour) : neighbour->start - indent.len;

	bool is_whole_line = gets_line && (!flow->kept || ends_line(text, at));

	if (flow->kept && is_whole_line)
		at = next_line_start(text, at);
	else if (flow->kept)
		buf_add(&out, gets_line ? STR("\n") : blank);
	buf_add(&out, indent);
	fragment_print_flow(&out, conventions, slot->added,
			    slot->added.style == STYLE_FLOW ? STR("") : indent);
	buf_add(&out, needs_comma(flow, slot) ? STR(",") : STR(""));
	if (is_whole_line)
		buf_add_char(&out, '\n');
	else if (!flow->kept && slot != flow->last)
		buf_add(&out, blank);
	splice_replace(&flow->reshaper->splicer, at, at,
		       buf_finish(&out, flow->reshaper->splicer.arena));
}

void reshape_flow(struct reshaper *reshaper, const struct span *span, const struct slots *slots)
{
	struct flow flow = {reshaper, reshaper->splicer.text, span};

	ARRAY_EACH(slot, slots) {
		if (!slot->is_removed)
			flow.last = slot;
		if (slot->entry)
			flow.has_final_comma = slot->entry->comma_end != 0;
	}
	ARRAY_EACH(slot, slots) {
		if (!slot->entry)
			add_entry(&flow, slot);
		else if (slot->is_removed)
			remove_entry(&flow, slot->entry);
		else
			keep_entry(&flow, slot);
	}
}
