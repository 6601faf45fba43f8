#include "yaml/read/events.h"

#include "base/core/memory.h"
#include "base/core/utf8.h"

/* Text is taken in small steps, so that a short document in a long text costs little. */
enum { FED_BYTES = 4096, ASCII_LOOKAHEAD = 4096 };

size_t char_cursor_seek(struct char_cursor *cursor, size_t index)
{
	struct str text = cursor->text;
	size_t at = cursor->offset, reached = cursor->index;

	if (index > reached + cursor->ascii) {
		at += cursor->ascii;
		reached += cursor->ascii;
	}
	for (; reached > index; reached--)
		while (at && utf8_is_continuation(text.ptr[--at]))
			continue;
	for (;;) {
		size_t end = text.len - at > ASCII_LOOKAHEAD ? at + ASCII_LOOKAHEAD : text.len;
		size_t ascii = ascii_length(str_slice(text, at, end));

		if (index - reached <= ascii || at + ascii == text.len) {
			*cursor = (struct char_cursor){text, reached, at, ascii};
			return index - reached <= ascii ? at + (index - reached) : text.len;
		}
		reached += ascii + 1;
		at += ascii + 1;
		while (at < text.len && utf8_is_continuation(text.ptr[at]))
			at++;
	}
}

static int feed(void *context, unsigned char *buffer, size_t room, size_t *filled)
{
	struct str *unread = context;
	size_t most = room < FED_BYTES ? room : FED_BYTES;

	*filled = unread->len < most ? unread->len : most;
	if (*filled)
		memcpy(buffer, unread->ptr, *filled);
	*unread = str_skip(*unread, *filled);
	return 1;
}

void events_open(struct events *events, struct str input)
{
	if (!yaml_parser_initialize(&events->parser))
		out_of_memory();
	events->event.type = YAML_NO_EVENT;
	events->unread = input;
	yaml_parser_set_input(&events->parser, feed, &events->unread);
	yaml_parser_set_encoding(&events->parser, YAML_UTF8_ENCODING);
}

void events_close(struct events *events)
{
	yaml_event_delete(&events->event);
	yaml_parser_delete(&events->parser);
}

bool events_next(struct events *events)
{
	yaml_event_delete(&events->event);
	if (yaml_parser_parse(&events->parser, &events->event))
		return true;
	if (events->parser.error == YAML_MEMORY_ERROR)
		out_of_memory();
	return false;
}
