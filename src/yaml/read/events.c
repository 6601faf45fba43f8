#include "yaml/read/events.h"

#include "base/core/memory.h"
#include "base/core/utf8.h"

/* Text is taken in small steps, so that a short document in a long text costs little. */
enum { PASSED_BYTES = 4000, DECODED_BYTES = 16, ASCII_LOOKAHEAD = 4096, SCAN_BLOCK = 64 };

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

/* This has no branches, so that a loop over it can be vectorised. */
static inline unsigned char needs_decoding(unsigned char c)
{
	return ((unsigned char)(c - ' ') > '~' - ' ') & (c != '\n') & (c != '\t') & (c != '\r');
}

static size_t printable_length(struct str text)
{
	const unsigned char *bytes = (const unsigned char *)text.ptr;
	size_t length = 0;

	for (; length + SCAN_BLOCK <= text.len; length += SCAN_BLOCK) {
		unsigned char found = 0;

		for (size_t i = 0; i < SCAN_BLOCK; i++)
			found |= needs_decoding(bytes[length + i]);
		if (found)
			break;
	}
	while (length < text.len && !needs_decoding(bytes[length]))
		length++;
	return length;
}

static struct str take(struct str *text, size_t most)
{
	struct str taken = str_slice(*text, 0, most < text->len ? most : text->len);

	*text = str_skip(*text, taken.len);
	return taken;
}

/*
 * libyaml spends a quarter of its time decoding and re-encoding its input a byte at a time, which
 * leaves printable ASCII as it is. So such text goes straight into its buffer of decoded text.
 * yaml.h calls these members internal, but their layout is part of the library's ABI.
 */
static void pass_printable(struct events *events)
{
	yaml_parser_t *parser = &events->parser;
	struct str ahead = events->unread;

	if (parser->raw_buffer.pointer != parser->raw_buffer.last ||
	    parser->buffer.end - parser->buffer.last <= (ptrdiff_t)2 * PASSED_BYTES)
		return;

	struct str run = take(&events->unread, printable_length(take(&ahead, PASSED_BYTES)));

	if (run.len)
		memcpy(parser->buffer.last, run.ptr, run.len);
	parser->buffer.last += run.len;
	parser->unread += run.len;
	parser->offset += run.len;
}

static int feed(void *context, unsigned char *buffer, size_t room, size_t *filled)
{
	struct events *events = context;

	pass_printable(events);

	struct str rest = take(&events->unread, room < DECODED_BYTES ? room : DECODED_BYTES);

	if (rest.len)
		memcpy(buffer, rest.ptr, rest.len);
	*filled = rest.len;
	return 1;
}

void events_open(struct events *events, struct str input)
{
	if (!yaml_parser_initialize(&events->parser))
		out_of_memory();
	events->event.type = YAML_NO_EVENT;
	events->unread = input;
	yaml_parser_set_input(&events->parser, feed, events);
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
