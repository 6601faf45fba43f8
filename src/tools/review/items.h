/* The report for people, as the items that text and Markdown both show. */
#ifndef KUSTC_TOOLS_REVIEW_ITEMS_H
#define KUSTC_TOOLS_REVIEW_ITEMS_H

#include "tools/review/report.h"

/* In the order of the report. */
enum section {
	SECTION_FINDINGS,
	SECTION_NOTES,
	SECTION_EXCEPTIONS,
	SECTION_RISKS,
	SECTION_IMAGES,
	SECTION_CHANGES,
	SECTION_GAPS,
	SECTION_COUNT,
};

struct section_words {
	const char *title;
	const char *noun; /* for one of its items */
};

extern const struct section_words section_words[SECTION_COUNT];

/* Its texts are whole lines, and escaped as for a terminal. */
struct item {
	enum section section;
	struct str heading; /* shown once above the neighbours that share it; may be "" */
	struct str text;
	struct str brief; /* the same with less detail, or "" */
	bool is_addition; /* the whole of a new resource, which matters less than a changed line */
};

struct items {
	ARRAY_MEMBERS(struct item);
};

/* They are in the order of their sections. */
struct items review_items(struct arena *arena, const struct review *review, bool colour);

/* The parts of review_items. */
void items_add_changes(struct arena *arena, struct items *items, const struct review *review,
		       bool colour);
void items_add_gaps(struct arena *arena, struct items *items, const struct review *review);

/* Appends the names, parted by commas and wrapped, and a line feed. It counts those past `most`. */
void add_name_list(struct buf *out, const struct str_list *names, size_t most);

#endif
