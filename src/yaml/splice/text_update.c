/*
 * The text is walked in order, so an anchor is met before its aliases. If its value changes or
 * goes, it is marked stale, and each alias is then replaced by the value that it stood for.
 */
#include "yaml/splice/text_update.h"

#include "base/core/map.h"
#include "yaml/splice/item_match.h"
#include "yaml/splice/reshape.h"
#include "yaml/splice/text_lines.h"
#include "yaml/tree/scalar.h"

struct update {
	struct arena *arena;
	struct str text;
	struct reshaper reshaper;
	const struct span *unterminated; /* a block scalar that ends a file with no final break */
};

static void update_value(struct update *update, const struct span *parent,
			 const struct span_entry *entry, const struct node *old,
			 const struct node *new);

static void mark_stale(struct span *span)
{
	if (!span)
		return;
	span->is_stale = true;
	ARRAY_EACH(entry, &span->entries) {
		mark_stale(entry->key);
		mark_stale(entry->value);
	}
}

static bool has_stale_alias(const struct span *span)
{
	ARRAY_EACH(entry, &span->entries)
		if (has_stale_alias(entry->value))
			return true;
	return span->target && span->target->is_stale;
}

static void add_old_slot(struct update *update, struct slots *slots, const struct span_entry *entry,
			 bool is_removed)
{
	if (is_removed) {
		mark_stale(entry->key);
		mark_stale(entry->value);
	}
	ARRAY_PUSH(update->arena, slots, (struct slot){entry, is_removed});
}

static bool is_merge(const struct span_entry *entry)
{
	return entry->key->style == STYLE_PLAIN && str_is(entry->key->text, "<<");
}

/* The name by which the trees know a key: `on` is `true`, and a setting's letter case is free. */
static struct str tree_name(const struct span_entry *entry, const struct node *old,
			    const struct node *new)
{
	struct str written = entry->key->text;
	bool truth;

	if (entry->key->style == STYLE_PLAIN && scalar_resolve_setting(written) == TAG_BOOL &&
	    scalar_to_bool(written, &truth))
		return truth ? STR("true") : STR("false");
	if (node_find(old, written))
		return written;
	FIELD_EACH(field, old)
		if (str_eq_ignoring_case(field_name(field), written))
			return field_name(field);
	FIELD_EACH(field, new)
		if (str_eq_ignoring_case(field_name(field), written))
			return field_name(field);
	return written;
}

/* A merge key could bring a removed field back, so then its fields are written out instead. */
static bool must_expand_merges(const struct span *map, const struct node *old,
			       const struct node *new)
{
	bool has_merge = false;

	ARRAY_EACH(entry, &map->entries) {
		if (is_merge(entry) && has_stale_alias(entry->value))
			return true;
		has_merge |= is_merge(entry);
	}
	FIELD_EACH(field, old)
		if (has_merge && !node_find(new, field_name(field)))
			return true;
	return false;
}

static struct slots update_fields(struct update *update, const struct span *map,
				  const struct node *old, const struct node *new)
{
	bool expands_merges = must_expand_merges(map, old, new);
	struct map last_by_name = {0};
	struct slots slots = {0};

	ARRAY_EACH(entry, &map->entries)
		map_put(update->arena, &last_by_name, tree_name(entry, old, new), entry);
	ARRAY_EACH(entry, &map->entries) {
		struct str name = tree_name(entry, old, new);
		const struct node *before = node_get(old, name), *after = node_get(new, name);
		bool counts = after && map_get(&last_by_name, name) == entry;

		if (counts)
			update_value(update, map, entry, before, after);
		add_old_slot(update, &slots, entry,
			     !counts && ((before && !after) || has_stale_alias(entry->value) ||
					 (expands_merges && is_merge(entry))));
	}
	FIELD_EACH(field, new) {
		const struct node *before = node_get(old, field_name(field));

		if (!map_get(&last_by_name, field_name(field)) &&
		    (expands_merges || !before || !node_equal(before, field->value)))
			ARRAY_PUSH(update->arena, &slots,
				   (struct slot){.added = {&field->key, field->value}});
	}
	return slots;
}

/* A new item takes the quotes of the one before it, or its `{}` on one line. */
static enum node_style style_of_neighbour(struct str text, const struct span *list, size_t index)
{
	if (!list->entries.count)
		return STYLE_PLAIN;

	const struct span *item = list->entries.items[index ? index - 1 : 0].value;

	if (item->style == STYLE_FLOW &&
	    str_has_char(str_slice(text, item->start, item->end), '\n'))
		return STYLE_PLAIN;
	return item->style;
}

static struct slots update_items(struct update *update, const struct span *list,
				 const struct node *old, const struct node *new)
{
	struct item_match match = match_items(update->arena, old, new);
	struct slots slots = {0};

	for (size_t from = 0, to = 0; from < old->len || to < new->len;) {
		if (from < old->len && !match.old[from]) {
			add_old_slot(update, &slots, &list->entries.items[from++], true);
		} else if (!match.new[to]) {
			struct fragment item = {NULL, new->items[to++],
						style_of_neighbour(update->text, list, from)};

			ARRAY_PUSH(update->arena, &slots, (struct slot){.added = item});
		} else {
			const struct span_entry *entry = &list->entries.items[from];

			update_value(update, list, entry, old->items[from++], new->items[to++]);
			add_old_slot(update, &slots, entry, false);
		}
	}
	return slots;
}

static void update_entries(struct update *update, const struct span *span, const struct node *old,
			   const struct node *new)
{
	if (!old)
		old = node_new(update->arena, new->kind, NO_POS);

	struct slots slots = span->kind == SPAN_MAP ? update_fields(update, span, old, new)
						    : update_items(update, span, old, new);

	if (span->style == STYLE_FLOW)
		reshape_flow(&update->reshaper, span, &slots);
	else
		reshape_block(&update->reshaper, span, &slots);
}

static bool has_comment(const struct spans *spans, const struct span *span)
{
	return spans_find_comment(spans, span->start) < spans_find_comment(spans, span->end);
}

/* Whether the entries of `span` can be changed one by one. Otherwise it is printed afresh. */
static bool can_keep_entries(const struct update *update, const struct span *span,
			     const struct node *old, const struct node *new)
{
	if (span->kind != (node_is_map(new) ? SPAN_MAP : SPAN_LIST) || node_is_scalar(new))
		return false;
	if (!span->entries.count)
		return has_comment(update->reshaper.splicer.spans, span);
	if (span->kind == SPAN_LIST)
		return new->len &&old && old->len == span->entries.count;
	if (span->is_bare_pair)
		return new->len == 1 && node_find(new, span->entries.items->key->text);
	return new->len > 0;
}

static void note_block_scalar(struct update *update, const struct span_entry *entry,
			      const struct node *value)
{
	const struct span *scalar = entry->value;
	struct str header = str_slice(update->text, scalar->content_start, scalar->header_end);
	size_t below = next_line_start(update->text, scalar->end);
	size_t column = line_before(update->text, entry->start).len;
	struct scalar_end end = {scalar->indent ? scalar->indent : column + 1, column,
				 str_has_char(header, '+')};

	splice_add(&update->reshaper.splicer, (struct splice){below, below, .after = end});
	if (str_ends_with(scalar->text, STR("\n")) && !str_ends_with(node_text(value), STR("\n")))
		update->unterminated = scalar;
}

static void update_value(struct update *update, const struct span *parent,
			 const struct span_entry *entry, const struct node *old,
			 const struct node *new)
{
	struct span *span = entry->value;
	bool is_same = old && node_equal(old, new);

	if (can_keep_entries(update, span, old, new)) {
		span->is_stale = !is_same;
		update_entries(update, span, old, new);
	} else if (!is_same || has_stale_alias(span)) {
		mark_stale(span);
		reshape_value(&update->reshaper, parent, entry, new);
	} else if (span_is_block_scalar(span)) {
		note_block_scalar(update, entry, new);
	}
}

/* Lines added below such a scalar would give its value a final line feed, unless it is `|-`. */
static void strip_unterminated(struct update *update)
{
	struct splicer *splicer = &update->reshaper.splicer;
	const struct span *scalar = update->unterminated;
	bool is_followed = false;

	ARRAY_EACH(splice, &splicer->splices)
		is_followed |= scalar && splice->start > scalar->end && splice->text.len;
	if (!is_followed)
		return;

	size_t start = scalar->content_start;
	size_t plus = str_find_char(str_slice(update->text, start, scalar->header_end), '+');

	if (plus == STR_NOT_FOUND)
		splice_replace(splicer, scalar->header_end, scalar->header_end, STR("-"));
	else
		splice_replace(splicer, start + plus, start + plus + 1, STR("-"));
}

/* The file holds nothing yet but comments, or a null. */
static void fill_document(struct update *update, const struct node *new)
{
	struct splicer *splicer = &update->reshaper.splicer;
	const struct spans *spans = splicer->spans;
	struct buf out = {0};

	FIELD_EACH(field, new)
		fragment_print_block(&out, &update->reshaper.conventions,
				     (struct fragment){&field->key, field->value}, 0);
	if (out.len)
		splice_replace(splicer, spans->root->start, spans->root->end, STR(""));
	splice_replace(splicer, spans->end, spans->end, buf_finish(&out, update->arena));
}

void text_update(struct splicer *splicer, const struct node *old, const struct node *new)
{
	const struct span *root = splicer->spans->root;
	struct update update = {
		splicer->arena, splicer->text, {*splicer, conventions_of(splicer->text, root)}};

	if (root->kind == SPAN_MAP)
		update_entries(&update, root, old, new);
	else
		fill_document(&update, new);
	strip_unterminated(&update);
	*splicer = update.reshaper.splicer;
}
