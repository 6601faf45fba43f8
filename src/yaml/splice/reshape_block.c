/* Entries of block collections, and values wherever they stand. See reshape.h. */
#include "yaml/splice/reshape.h"
#include "yaml/splice/text_lines.h"

/* The column of the comment that has the line at `line` to itself, or STR_NOT_FOUND. */
static size_t comment_column(struct str text, size_t line)
{
	size_t first = skip_blanks(text, line);

	return first < text.len && text.ptr[first] == '#' ? first - line : STR_NOT_FOUND;
}

/* The comments right above the first entry are taken to be about it, and so stay next to it. */
static size_t line_before_entry(struct str text, const struct span_entry *entry)
{
	size_t line = text_line_start(text, entry->start);

	while (line) {
		size_t above = (size_t)(line_above(text, line).ptr - text.ptr);

		if (comment_column(text, above) == STR_NOT_FOUND)
			break;
		line = above;
	}
	return line;
}

/* So do the comments below an entry that are indented further than it. */
static size_t line_after_entry(struct str text, const struct span_entry *entry, size_t column)
{
	size_t line = next_line_start(text, entry->end);

	while (comment_column(text, line) != STR_NOT_FOUND && comment_column(text, line) > column)
		line = next_line_start(text, line);
	return line;
}

static void insert_entry(struct reshaper *reshaper, size_t line, struct fragment fragment,
			 struct str prefix, size_t column)
{
	struct buf out = {0};
	struct scalar_end end =
		fragment_print_block(&out, &reshaper->conventions, fragment, column);

	if (prefix.len)
		memcpy(out.ptr, prefix.ptr, prefix.len);
	splice_add(&reshaper->splicer,
		   (struct splice){line, line, buf_finish(&out, reshaper->splicer.arena), end});
}

void reshape_block(struct reshaper *reshaper, const struct span *span, const struct slots *slots)
{
	struct splicer *splicer = &reshaper->splicer;
	struct str text = splicer->text;
	const struct span_entry *first = span->entries.items;
	size_t column = line_before(text, first->start).len, line = line_before_entry(text, first);

	/* If an item's dash is removed along with its first key, the next line gets it. */
	struct str dash = {0};

	ARRAY_EACH(slot, slots) {
		const struct span_entry *entry = slot->entry;

		if (!entry) {
			insert_entry(reshaper, line, slot->added, dash, column);
			dash = STR("");
			continue;
		}
		line = line_after_entry(text, entry, column);
		if (slot->is_removed) {
			splice_remove_lines(splicer, entry->start, entry->end);
			if (!starts_line(text, entry->start))
				dash = line_before(text, entry->start);
		} else if (dash.len) {
			splice_replace(splicer, entry->start - column, entry->start, dash);
			dash = STR("");
		}
	}
}

/* Takes away the value of `entry`, and as little else as it can. */
static void remove_value(struct splicer *splicer, const struct span_entry *entry)
{
	const struct span *old = entry->value;
	struct str text = splicer->text;
	size_t first_line_end = text_line_end(text, entry->indicator_end);

	if (old->start > first_line_end) {
		splice_remove_lines(splicer, old->start, old->end);
	} else if (span_is_block_scalar(old) && old->header_end <= first_line_end) {
		splice_replace(splicer, entry->indicator_end, old->header_end, STR(""));
		splice_replace(splicer, first_line_end, old->end, STR(""));
	} else {
		splice_replace(splicer, entry->indicator_end, old->end, STR(""));
	}
}

/* A collection in place of `key:`, `key: []` or an alias gets lines of its own. */
static void nest_under_key(struct reshaper *reshaper, const struct span_entry *entry,
			   const struct node *value)
{
	struct splicer *splicer = &reshaper->splicer;
	size_t line = next_line_start(splicer->text, entry->end);
	struct buf out = {0};
	struct scalar_end end = fragment_print_nested(&out, &reshaper->conventions, value,
						      line_before(splicer->text, entry->start).len);

	remove_value(splicer, entry);
	splice_add(splicer, (struct splice){line, line, buf_finish(&out, splicer->arena), end});
}

void reshape_value(struct reshaper *reshaper, const struct span *parent,
		   const struct span_entry *entry, const struct node *value)
{
	struct splicer *splicer = &reshaper->splicer;
	const struct span *old = entry->value;
	bool in_block = parent->style != STYLE_FLOW;
	bool moves_up = span_is_block_scalar(old) || span_is_block_collection(old);
	bool is_spread = !in_block && starts_line(splicer->text, entry->start);
	struct buf out = {0};

	if (in_block && entry->key && !node_is_scalar(value) && value->len) {
		nest_under_key(reshaper, entry, value);
		return;
	}
	if (moves_up || old->start == old->end)
		buf_add(&out, entry->indicator_end ? STR(" ") : STR(": "));
	if (in_block && node_is_scalar(value))
		fragment_print_scalar(&out, value, old->style);
	else
		fragment_print_flow(&out, &reshaper->conventions,
				    (struct fragment){NULL, value, old->style},
				    is_spread ? line_before(splicer->text, entry->start) : STR(""));

	struct str printed = buf_finish(&out, splicer->arena);

	if (moves_up) {
		splice_replace(splicer, entry->indicator_end, entry->indicator_end, printed);
		remove_value(splicer, entry);
	} else {
		splice_replace(splicer, old->start, old->end, printed);
	}
}
