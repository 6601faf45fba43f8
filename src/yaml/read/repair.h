/*
 * Makes libyaml read what go-yaml reads. Where the two differ, a private copy of the text is
 * changed character for character, so that marks still hold for the original, and parsed again.
 * Characters that matter are replaced by stand-ins, which repair_restore turns back.
 */
#ifndef KUSTC_YAML_READ_REPAIR_H
#define KUSTC_YAML_READ_REPAIR_H

#include "base/core/buf.h"
#include "yaml/read/events.h"

/* Set the first two members and zero the rest. */
struct repair {
	struct str text; /* what to parse next */
	unsigned *rounds; /* made so far, on this text and the documents before it in its piece */
	struct buf copy;
	struct char_cursor cursor;

	bool has_stand_ins;
};

/* Each says whether it changed `text`, which ends the use of the parser that was reading it. */

/* For the problem at which `parser` stopped. Only go-yaml v3 takes tabs among comments. */
bool repair_problem(struct repair *repair, const yaml_parser_t *parser, bool comment_tabs);

/* For a tag that libyaml ended at a comma, on the node that starts at character `index`. */
bool repair_tag_end(struct repair *repair, size_t index);

/* For byte order marks that start a line within the first `length` bytes. */
bool repair_marks(struct repair *repair, size_t length);

/* A copy of a scalar's `value` without stand-ins. */
struct str repair_restore(struct arena *arena, struct str value, bool double_quoted);

void repair_release(struct repair *repair);

#endif
