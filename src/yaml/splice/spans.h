/* Where each value and comment of a settings file stands in its text. Offsets are in bytes. */
#ifndef KUSTC_YAML_SPLICE_SPANS_H
#define KUSTC_YAML_SPLICE_SPANS_H

#include "yaml/tree/node.h"

enum span_kind { SPAN_EMPTY, SPAN_SCALAR, SPAN_ALIAS, SPAN_MAP, SPAN_LIST };

/* A field of a map, or an item of a list. */
struct span_entry {
	struct span *key; /* NULL in a list */
	struct span *value;
	size_t start, end; /* with its dash, and without its comma */
	size_t indicator_end; /* after its colon or dash; 0 if it has neither */
	size_t comma_end; /* 0 if no comma follows */
};

struct span {
	enum span_kind kind;
	enum node_style style;
	size_t start, end; /* with its anchor and tag; a block scalar ends before a line break */
	size_t content_start; /* after the anchor and tag */
	struct str text; /* the value of a scalar */
	const struct span *target; /* of an alias */
	ARRAY_OF(struct span_entry) entries;
	bool is_bare_pair; /* a map without braces in a flow list, as in `[path: a]` */
	bool is_stale; /* for the user of the tree: an alias can no longer stand for this value */

	/* Of a block scalar. */
	size_t header_end; /* after the `|` and its indicators */
	size_t indent;
};

struct comment {
	size_t start, end;
};

struct spans {
	struct span *root; /* SPAN_EMPTY if the document has no value */
	size_t end; /* of the document */
	ARRAY_OF(struct comment) comments; /* in order */
};

/*
 * Reads the first document of `text`, which is UTF-8 without a byte order mark, and which
 * yaml_read_settings has accepted. The result lives in `arena`. False if libyaml refuses it.
 */
bool spans_read(struct arena *arena, struct str text, struct spans *spans);

/* The index of the first comment that starts at or after `offset`, or their count. */
size_t spans_find_comment(const struct spans *spans, size_t offset);

static inline bool span_is_block_scalar(const struct span *span)
{
	return span->style == STYLE_LITERAL || span->style == STYLE_FOLDED;
}

static inline bool span_is_block_collection(const struct span *span)
{
	return (span->kind == SPAN_MAP || span->kind == SPAN_LIST) && span->style != STYLE_FLOW;
}

#endif
