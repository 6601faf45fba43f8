/*
 * Makes libyaml read what go-yaml reads. Where the two differ, a private copy of the text is
 * changed character for character, so that marks still hold for the original, and parsed again.
 * Characters that matter are replaced by stand-ins, which repair_restore turns back.
 */
#ifndef KUSTC_YAML_READ_REPAIR_H
#define KUSTC_YAML_READ_REPAIR_H

#include "base/core/buf.h"
#include "yaml/read/events.h"

/* Set the first two members and zero the rest. Release `copy` when done. */
struct repair {
	struct str text; /* what to parse next */
	unsigned *rounds; /* counts repairs to this text and to earlier documents of its piece */
	struct buf copy;
	struct char_cursor cursor;
	bool has_stand_ins;
};

/* The next three return whether they changed `text`. If so, a new parser must start over. */

/* Repairs what stopped `parser`. Set `comment_tabs` for v3, which allows tabs among comments. */
bool repair_problem(struct repair *repair, const yaml_parser_t *parser, bool comment_tabs);

/* Repairs a tag that libyaml ended at a comma, on the node that starts at character `index`. */
bool repair_tag_end(struct repair *repair, size_t index);

/* Hides byte order marks that start a line, if there is one within the first `length` bytes. */
bool repair_inner_boms(struct repair *repair, size_t length);

/* Returns a copy of a scalar's `value` with the stand-ins turned back. */
struct str repair_restore(struct arena *arena, struct str value, bool double_quoted);

#endif
