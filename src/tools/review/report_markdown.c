/*
 * The report as Markdown. Whatever comes from the repository stands in a code block, where it can
 * form no link, mention or markup.
 */
#include <stdlib.h>

#include "base/core/memory.h"
#include "base/diag/summary.h"
#include "base/text/markdown.h"
#include "tools/review/items.h"

enum detail { DETAIL_WHOLE, DETAIL_BRIEF, DETAIL_NONE };

/* One way to make the report shorter. */
struct cut {
	size_t item;
	enum detail leaves;
	size_t saved; /* bytes, for putting the cuts of one stage in order */
};

struct page {
	struct arena *arena;
	const struct review *review;
	struct items items;
	ARRAY_OF(struct cut) cuts; /* the least important first */
	size_t max_size;
};

/* The stages of cutting, the least important first. */
static const struct stage {
	enum section section;
	enum detail leaves;
	bool only_additions;
} stages[] = {
	{SECTION_CHANGES, DETAIL_BRIEF, true}, {SECTION_CHANGES, DETAIL_BRIEF},
	{SECTION_CHANGES, DETAIL_NONE, true},  {SECTION_NOTES, DETAIL_BRIEF},
	{SECTION_CHANGES, DETAIL_NONE},	       {SECTION_FINDINGS, DETAIL_BRIEF},
	{SECTION_NOTES, DETAIL_NONE},	       {SECTION_IMAGES, DETAIL_NONE},
	{SECTION_RISKS, DETAIL_NONE},	       {SECTION_GAPS, DETAIL_NONE},
	{SECTION_EXCEPTIONS, DETAIL_NONE},     {SECTION_FINDINGS, DETAIL_NONE},
};

static int compare_cuts(const void *left, const void *right)
{
	const struct cut *a = left, *b = right;

	if (a->saved != b->saved)
		return a->saved > b->saved ? -1 : 1;
	return (a->item < b->item) - (a->item > b->item);
}

/* Within a stage the longest item is shortened first, and the last is dropped first. */
static void add_cuts(struct page *page, const struct stage *stage)
{
	size_t first = page->cuts.count;

	ARRAY_EACH(item, &page->items) {
		struct cut cut = {(size_t)(item - page->items.items), stage->leaves};

		if (item->section != stage->section ||
		    (stage->only_additions && !item->is_addition))
			continue;
		if (stage->leaves == DETAIL_BRIEF &&
		    (!item->brief.len || item->brief.len >= item->text.len))
			continue;
		if (stage->leaves == DETAIL_BRIEF)
			cut.saved = item->text.len - item->brief.len;
		ARRAY_PUSH(page->arena, &page->cuts, cut);
	}
	if (page->cuts.count > first)
		qsort(page->cuts.items + first, page->cuts.count - first, sizeof(struct cut),
		      compare_cuts);
}

static void add_section(struct buf *out, const struct page *page, enum section section,
			const enum detail *details)
{
	struct buf lines = {0};
	struct str heading = {0};

	for (size_t i = 0; i < page->items.count; i++) {
		const struct item *item = &page->items.items[i];

		if (item->section != section || details[i] == DETAIL_NONE)
			continue;
		if (!str_eq(heading, item->heading))
			buf_add(&lines, heading = item->heading);
		buf_add(&lines, details[i] == DETAIL_WHOLE ? item->text : item->brief);
	}
	if (lines.len) {
		buf_printf(out, "#### %s\n\n", section_words[section].title);
		markdown_add_code_block(out, section == SECTION_CHANGES ? "diff" : "text",
					buf_str(&lines));
	}
	buf_release(&lines);
}

static void add_what_was_cut(struct buf *out, const struct page *page, const enum detail *details)
{
	size_t counts[SECTION_COUNT][DETAIL_NONE + 1] = {0};
	const char *separator = ": ";

	for (size_t i = 0; i < page->items.count; i++)
		counts[page->items.items[i].section][details[i]]++;
	buf_printf(out, "Dropped to fit %zu characters", page->max_size);
	for (size_t section = 0; section < SECTION_COUNT; section++) {
		for (enum detail detail = DETAIL_NONE; detail > DETAIL_WHOLE; detail--) {
			if (!counts[section][detail])
				continue;
			buf_printf(out, "%s%s", separator,
				   detail == DETAIL_BRIEF ? "the details of " : "");
			summary_add_count(out, counts[section][detail],
					  section_words[section].noun);
			separator = ", ";
		}
	}
	buf_add(out, STR(". `kustc review` shows them.\n"));
}

static void write_page(struct buf *out, const struct page *page, size_t cuts)
{
	enum detail *details = must_calloc(page->items.count + 1, sizeof(*details));

	ARRAY_EACH(cut, &page->cuts)
		if (cut < page->cuts.items + cuts && cut->leaves > details[cut->item])
			details[cut->item] = cut->leaves;
	out->len = 0;
	buf_printf(out, "### %.*s\n\n", STR_ARG(review_verdict_line(page->arena, page->review)));
	for (enum section section = 0; section < SECTION_COUNT; section++)
		add_section(out, page, section, details);
	if (cuts)
		add_what_was_cut(out, page, details);
	free(details);
}

/* Searches for the fewest cuts with which the page fits. */
static void write_fitted(struct buf *text, struct page *page)
{
	for (size_t i = 0; i < COUNT_OF(stages); i++)
		add_cuts(page, &stages[i]);

	size_t too_few = 0, enough = page->cuts.count;

	while (enough - too_few > 1) {
		size_t middle = too_few + (enough - too_few) / 2;

		write_page(text, page, middle);
		*(text->len <= page->max_size ? &enough : &too_few) = middle;
	}
	write_page(text, page, enough);

	/* What is left holds only our own words, which are ASCII. */
	if (text->len > page->max_size)
		text->len = page->max_size;
}

void review_markdown(struct buf *out, struct arena *arena, const struct review *review,
		     size_t max_size)
{
	struct page page = {arena, review, review_items(arena, review, false),
			    .max_size = max_size};
	struct buf text = {0};

	write_page(&text, &page, 0);
	if (max_size && text.len > max_size)
		write_fitted(&text, &page);
	buf_add(out, buf_str(&text));
	buf_release(&text);
}
