/* libyaml's parser, with its marks turned into byte offsets. */
#ifndef KUSTC_YAML_READ_EVENTS_H
#define KUSTC_YAML_READ_EVENTS_H

#include <yaml.h>

#include "yaml/tree/node.h"

/* Turns libyaml's character indexes into byte offsets. Moving forward is cheap. */
struct char_cursor {
	struct str text;
	size_t index, offset; /* a character and its first byte */
	size_t ascii; /* this many bytes from there on are known to be ASCII */
};

size_t char_cursor_seek(struct char_cursor *cursor, size_t index);

/* The offset of character `index`, or the length of the text if it has fewer. */
static inline size_t char_cursor_offset(struct char_cursor *cursor, size_t index)
{
	size_t ahead = index - cursor->index;

	return ahead <= cursor->ascii ? cursor->offset + ahead : char_cursor_seek(cursor, index);
}

struct events {
	yaml_parser_t parser;
	yaml_event_t event; /* the current one */
	struct str unread;
};

/* Borrows `input`, which is UTF-8. `events` must not move until it is closed. */
void events_open(struct events *events, struct str input);
void events_close(struct events *events);

/* Replaces the current event. On false, `parser` describes the problem. */
bool events_next(struct events *events);

static inline enum node_style style_from_libyaml(yaml_scalar_style_t style)
{
	static const unsigned char styles[] = {
		[YAML_PLAIN_SCALAR_STYLE] = STYLE_PLAIN,
		[YAML_SINGLE_QUOTED_SCALAR_STYLE] = STYLE_SINGLE,
		[YAML_DOUBLE_QUOTED_SCALAR_STYLE] = STYLE_DOUBLE,
		[YAML_LITERAL_SCALAR_STYLE] = STYLE_LITERAL,
		[YAML_FOLDED_SCALAR_STYLE] = STYLE_FOLDED,
	};

	return styles[style];
}

#endif
