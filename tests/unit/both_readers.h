/* Reads a text with the scanner and with libyaml, and compares. For unit tests and fuzz targets. */
#ifndef KUSTC_TESTS_BOTH_READERS_H
#define KUSTC_TESTS_BOTH_READERS_H

#include "yaml/read/scanner.h"
#include "yaml/read/schema_comments.h"

enum agreement { READERS_DECLINED, READERS_AGREE, READERS_DIFFER };

static inline bool same_nodes(const struct node *a, const struct node *b)
{
	if (!a || !b)
		return a == b;
	if (a->kind != b->kind || a->tag != b->tag || a->style != b->style ||
	    a->tagged != b->tagged || a->shared != b->shared ||
	    a->ends_in_comment != b->ends_in_comment || a->schema_comment != b->schema_comment ||
	    a->converted != b->converted || a->room_log2 != b->room_log2 ||
	    a->layout_index != b->layout_index || a->len != b->len || a->offset != b->offset ||
	    a->writer != b->writer || a->source->text.ptr != b->source->text.ptr ||
	    !str_eq(node_text(a), node_text(b)))
		return false;
	for (uint32_t i = 0; a->kind == NODE_MAP && i < a->len; i++)
		if (!same_nodes(&a->fields[i].key, &b->fields[i].key) ||
		    !same_nodes(a->fields[i].value, b->fields[i].value))
			return false;
	for (uint32_t i = 0; a->kind == NODE_LIST && i < a->len; i++)
		if (!same_nodes(a->items[i], b->items[i]))
			return false;
	return true;
}

static inline bool same_diagnostics(const struct diagnostic *a, const struct diagnostic *b)
{
	for (; a && b; a = a->next, b = b->next)
		if (a->severity != b->severity || a->pos.offset != b->pos.offset ||
		    a->related.offset != b->related.offset || !str_eq(a->message, b->message) ||
		    !str_eq(a->hint, b->hint))
			return false;
	return !a && !b;
}

/* Compares what the two readers make of bytes [start, end) of `source`. */
static inline enum agreement read_both_ways(const struct source *source, size_t start, size_t end,
					    enum yaml_dialect dialect)
{
	struct arena arena = {0};
	struct diag scanned_diag = {&arena}, parsed_diag = {&arena};
	struct read_request request = {
		.arena = &arena,
		.diag = &scanned_diag,
		.dialect = dialect,
		.source = source_with_schema_comments(&arena, source),
		.start = start,
		.end = end,
		.finds_schema_comments = true,
	};
	struct document scanned, parsed;
	bool taken = document_scan(&request, &scanned);
	bool same = !scanned_diag.first;

	if (taken) {
		request.diag = &parsed_diag;
		request.source = source_with_schema_comments(&arena, source);
		same = document_parse(&request, &parsed) && scanned.end == parsed.end &&
		       scanned.closed == parsed.closed && same_nodes(scanned.root, parsed.root) &&
		       same_diagnostics(scanned_diag.first, parsed_diag.first);
	}
	arena_release(&arena);
	return !same ? READERS_DIFFER : taken ? READERS_AGREE : READERS_DECLINED;
}

#endif
