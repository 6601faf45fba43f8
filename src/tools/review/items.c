#include "tools/review/items.h"

#include "base/diag/diag_text.h"
#include "base/diag/line_index.h"
#include "base/diag/summary.h"

enum { LINE_WIDTH = 100, ROOTS_OF_FINDING = 5, PLACES_SHOWN = 5, DELETIONS_SHOWN = 100 };

const struct section_words section_words[SECTION_COUNT] = {
	[SECTION_FINDINGS] = {"New findings", "finding"},
	[SECTION_NOTES] = {"New notes", "note"},
	[SECTION_EXCEPTIONS] = {"New exceptions", "exception"},
	[SECTION_RISKS] = {"Risks", "risk"},
	[SECTION_IMAGES] = {"Images", "image"},
	[SECTION_CHANGES] = {"Changes", "change"},
	[SECTION_GAPS] = {"Not looked at", "gap"},
};

void add_name_list(struct buf *out, const struct str_list *names, size_t most)
{
	size_t line_start = str_find_last_char(buf_str(out), '\n') + 1;

	for (size_t i = 0; i < names->count && i < most; i++) {
		if (i && out->len - line_start + names->items[i].len > LINE_WIDTH) {
			buf_add(out, STR(",\n"));
			line_start = out->len;
			buf_add(out, STR("    "));
		} else if (i) {
			buf_add(out, STR(", "));
		}
		buf_add_escaped(out, names->items[i]);
	}
	if (names->count > most)
		buf_printf(out, " and %zu more", names->count - most);
	buf_add_char(out, '\n');
}

static struct item describe_finding(struct arena *arena, const struct review *review,
				    struct line_index *lines, const struct diagnostic *finding,
				    bool colour)
{
	const struct str_list *roots = map_get_by_address(&review->roots_of_added, finding);
	struct item item = {finding->severity == SEVERITY_NOTE ? SECTION_NOTES : SECTION_FINDINGS};
	struct diag alone = {.arena = arena};
	struct buf text = {0};
	struct str rest;

	diag_add_copy(&alone, finding);
	diag_render_with(&text, &alone, (struct diag_options){.colour = colour, .show_lint = true},
			 lines);
	if (roots) {
		buf_add(&text, STR("  found in "));
		add_name_list(&text, roots, ROOTS_OF_FINDING);
	}
	item.text = buf_finish(&text, arena);
	str_cut(item.text, '\n', &item.brief, &rest);
	item.brief.len++;
	return item;
}

static void add_broken_roots(struct arena *arena, struct items *items, const struct review *review)
{
	struct str_list names = {0};
	struct buf text = {0};

	ARRAY_EACH(root, &review->roots)
		if (root->state == STATE_BROKEN)
			ARRAY_PUSH(arena, &names, root->name);
	if (!names.count)
		return;
	buf_add(&text, STR("does not build: "));
	add_name_list(&text, &names, DELETIONS_SHOWN);
	ARRAY_PUSH(arena, items, (struct item){SECTION_FINDINGS, .text = buf_finish(&text, arena)});
}

static void add_findings(struct arena *arena, struct items *items, const struct review *review,
			 bool colour)
{
	const struct diagnostic *first = review->added.first;
	struct line_index lines = {0};

	add_broken_roots(arena, items, review);
	for (const struct diagnostic *each = first; each; each = each->next)
		if (each->severity == SEVERITY_ERROR)
			ARRAY_PUSH(arena, items,
				   describe_finding(arena, review, &lines, each, colour));
	for (const struct diagnostic *each = first; each; each = each->next)
		if (each->severity != SEVERITY_ERROR && each->severity != SEVERITY_NOTE)
			ARRAY_PUSH(arena, items,
				   describe_finding(arena, review, &lines, each, colour));
	for (const struct diagnostic *each = first; each; each = each->next)
		if (each->severity == SEVERITY_NOTE)
			ARRAY_PUSH(arena, items,
				   describe_finding(arena, review, &lines, each, colour));
	line_index_release(&lines);
}

static void add_exceptions(struct arena *arena, struct items *items, const struct review *review)
{
	struct line_index line_index = {0};

	ARRAY_EACH(exception, &review->exceptions) {
		struct location location = line_index_find(&line_index, exception->pos);
		struct buf text = {0};

		if (location.file) {
			buf_add_escaped(&text, location.file->path);
			buf_printf(&text, ":%u: ", location.line);
		}
		buf_add_escaped(&text, exception->text);
		buf_add_char(&text, '\n');
		ARRAY_PUSH(arena, items,
			   (struct item){SECTION_EXCEPTIONS, .text = buf_finish(&text, arena)});
	}
	line_index_release(&line_index);
}

/* A line for each resource, with the roots that have it. */
static void add_places(struct arena *arena, struct buf *out, const struct places *places,
		       size_t most)
{
	struct str_list resources = {0};
	struct map roots_of = {0};

	ARRAY_EACH(place, places) {
		struct str_list **roots =
			(struct str_list **)map_slot(arena, &roots_of, place->resource);

		if (!*roots) {
			*roots = ARENA_NEW(arena, struct str_list);
			ARRAY_PUSH(arena, &resources, place->resource);
		}
		ARRAY_PUSH(arena, *roots, place->root);
	}

	size_t shown = resources.count > most ? most - 1 : resources.count;

	for (size_t i = 0; i < shown; i++) {
		buf_add(out, STR("  "));
		buf_add_escaped(out, resources.items[i]);
		buf_add(out, STR(" in "));
		add_name_list(out, map_get(&roots_of, resources.items[i]), PLACES_SHOWN);
	}
	if (resources.count > shown)
		buf_printf(out, "  and %zu more\n", resources.count - shown);
}

static struct item describe_places(struct arena *arena, enum section section, struct str title,
				   const struct places *places, size_t most)
{
	struct buf text = {0};

	buf_add_escaped(&text, title);
	buf_add(&text, STR(":\n"));
	add_places(arena, &text, places, most);
	return (struct item){section, .text = buf_finish(&text, arena)};
}

static struct str describe_image(struct arena *arena, const struct image_group *image)
{
	if (image->before.len && image->after.len)
		return str_format(arena, "%.*s -> %.*s", STR_ARG(image->before),
				  STR_ARG(image->after));
	return str_format(arena, "%s %.*s", image->after.len ? "added" : "removed",
			  STR_ARG(str_or(image->after, image->before)));
}

struct items review_items(struct arena *arena, const struct review *review, bool colour)
{
	struct items items = {0};

	add_findings(arena, &items, review, colour);
	add_exceptions(arena, &items, review);
	ARRAY_EACH(risk, &review->risks)
		ARRAY_PUSH(arena, &items,
			   describe_places(arena, SECTION_RISKS, risk->effect, &risk->places,
					   risk->kind == RISK_DELETION ? DELETIONS_SHOWN
								       : PLACES_SHOWN));
	ARRAY_EACH(image, &review->images)
		ARRAY_PUSH(arena, &items,
			   describe_places(arena, SECTION_IMAGES, describe_image(arena, image),
					   &image->places, PLACES_SHOWN));
	items_add_changes(arena, &items, review, colour);
	items_add_gaps(arena, &items, review);
	return items;
}
