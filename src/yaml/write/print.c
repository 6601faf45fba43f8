/* kustomize's output is JSON that go-yaml v2 parses and emits. This prints that in one pass. */
#include "yaml/write/print.h"

#include "base/core/utf8.h"
#include "yaml/write/decode.h"
#include "yaml/write/roundtrip.h"
#include "yaml/write/scalar_writer.h"

enum {
	INDENT = 2,
	LONGEST_JSON_KEY = 1024, /* in characters with the quotes: a YAML parser looks no further */
	LONGEST_JSON_ESCAPE = sizeof("\\u0000") - 1,
	PART_BYTES = 32 << 10, /* a buffer of this size stays in the processor's cache */
};

struct printer {
	struct scalar_writer writer;
	struct printed_parts *parts; /* NULL unless the writer appends to its `rest` */
	struct decoder decoder;
};

/* What is on the line when a node is printed. */
enum lead {
	AFTER_KEY, /* `key:` */
	AFTER_INDICATOR, /* `- `, `? ` or `: `, where a collection starts on the same line */
};

static inline bool print_node(struct printer *printer, const struct node *node, size_t indent,
			      enum lead lead, bool in_flow);

/* Scans a string as it would be after being written as JSON and read as YAML. */
static inline struct scanned scan_string(struct printer *printer, const struct node *node,
					 struct str text)
{
	struct scanned scanned = text_scan(text);

	if (!(scanned.traits & TEXT_UNPRINTABLE))
		return scanned;
	if (scanned.traits & TEXT_UNREADABLE)
		warning_at(printer->decoder.diag, "control-character", node_pos(node),
			   "kustomize refuses text that holds U+007F to U+009F, U+FFFE or U+FFFF");
	return text_scan(roundtrip_json_as_yaml(&printer->decoder.scratch, text));
}

static inline void write_string(struct scalar_writer *writer, const struct scanned *scanned,
				size_t indent, bool wraps)
{
	enum node_style style = style_of_string(scanned, DIALECT_V2);

	if (style == STYLE_PLAIN && !scanned->traits)
		buf_add(writer->out, scanned->text);
	else
		scalar_write(writer, scanned, &(struct scalar_layout){style, indent, wraps});
}

/* Writes a short plain word and `after`, or returns false. Most keys and values are such words. */
static inline bool write_word(struct buf *out, struct str text, char after)
{
	char *room = buf_reserve(out, SHORT_TEXT + 1);

	if (!text_copy_if_word(room, text))
		return false;
	room[text.len] = after;
	out->len += text.len + 1;
	return true;
}

static void finish_line(struct scalar_writer *writer)
{
	if (!writer_at_line_start(writer))
		writer_end_line(writer);
}

static bool print_scalar(struct printer *printer, const struct node *node, size_t indent,
			 bool in_flow)
{
	struct value value;

	if (!decode_scalar(&printer->decoder, node, in_flow, &value))
		return false;
	if (value.tag == TAG_STR && write_word(printer->writer.out, value.text, '\n')) {
		printer->writer.line_start = printer->writer.out->len;
	} else if (value.tag == TAG_STR) {
		struct scanned scanned = scan_string(printer, node, value.text);

		write_string(&printer->writer, &scanned, indent, true);
	} else if (value.tag == TAG_FLOAT) {
		char room[NUMBER_TEXT_SIZE];

		buf_add(printer->writer.out, number_reformat(room, value.text));
	} else {
		buf_add(printer->writer.out, value.text);
	}
	finish_line(&printer->writer);
	return true;
}

static bool check_key_length(struct printer *printer, const struct key_entry *entry)
{
	if (entry->name.len * LONGEST_JSON_ESCAPE < LONGEST_JSON_KEY)
		return true;

	struct buf *json = &printer->writer.scratch;

	json->len = 0;
	json_print_string(json, entry->name);
	return utf8_count(buf_str(json)) <= LONGEST_JSON_KEY ||
	       error_at(printer->decoder.diag, node_pos(&entry->field->key),
			"a key may have at most %d characters", LONGEST_JSON_KEY - 2);
}

/* Writes the key and its colon. Changes `lead` if the key needs the `? key` form. */
static bool print_key(struct printer *printer, const struct key_entry *entry, size_t indent,
		      enum lead *lead)
{
	struct scalar_writer *writer = &printer->writer;
	struct scanned key = scan_string(printer, &entry->field->key, entry->name);

	if (text_is_simple_key(&key)) {
		write_string(writer, &key, indent + INDENT, false);
		buf_add_char(writer->out, ':');
		return true;
	}
	buf_add(writer->out, STR("? "));
	write_string(writer, &key, indent + INDENT, true);
	finish_line(writer);
	writer_indent(writer, indent);
	buf_add(writer->out, STR(": "));
	*lead = AFTER_INDICATOR;
	return check_key_length(printer, entry);
}

static bool print_entry(struct printer *printer, const struct key_entry *entry, size_t indent,
			bool in_flow)
{
	enum lead lead = AFTER_KEY;

	return (write_word(printer->writer.out, entry->name, ':') ||
		print_key(printer, entry, indent, &lead)) &&
	       print_node(printer, entry->field->value, indent + INDENT, lead, in_flow);
}

/* The writer is at the start of a line. */
static void end_part(struct printer *printer)
{
	struct printed_parts *out = printer->parts;

	ARRAY_PUSH(out->arena, &out->parts, str_copy(out->arena, buf_str(&out->rest)));
	out->rest.len = printer->writer.line_start = 0;
}

static bool print_map(struct printer *printer, const struct node *map, size_t indent,
		      enum lead lead, bool in_flow)
{
	struct decoded_map decoded;

	if (!decode_map(&printer->decoder, map, in_flow, &decoded))
		return false;
	if (!decoded.count)
		buf_add(printer->writer.out, lead == AFTER_KEY ? STR(" {}") : STR("{}"));
	if (!decoded.count || lead == AFTER_KEY)
		writer_end_line(&printer->writer);
	for (size_t i = 0; i < decoded.count; i++) {
		if (i || lead == AFTER_KEY)
			writer_indent(&printer->writer, indent);
		if (!print_entry(printer, &decoded.entries[i], indent, in_flow))
			return false;
	}
	decoded_map_release(&printer->decoder, &decoded);
	if (printer->parts && printer->parts->rest.len >= PART_BYTES)
		end_part(printer);
	return true;
}

static bool print_list(struct printer *printer, const struct node *list, size_t indent,
		       enum lead lead, bool in_flow)
{
	size_t dash_indent = lead == AFTER_KEY ? indent - INDENT : indent;

	if (!list->len)
		buf_add(printer->writer.out, lead == AFTER_KEY ? STR(" []") : STR("[]"));
	if (!list->len || lead == AFTER_KEY)
		writer_end_line(&printer->writer);
	for (size_t i = 0; i < list->len; i++) {
		if (i || lead == AFTER_KEY)
			writer_indent(&printer->writer, dash_indent);
		buf_add(printer->writer.out, STR("- "));
		if (!print_node(printer, list->items[i], dash_indent + INDENT, AFTER_INDICATOR,
				in_flow))
			return false;
	}
	return true;
}

/* Prints a node and ends its line. `indent` is that of a map's keys or a scalar's later lines. */
static inline bool print_node(struct printer *printer, const struct node *node, size_t indent,
			      enum lead lead, bool in_flow)
{
	if (node->kind == NODE_SCALAR) {
		if (lead == AFTER_KEY)
			buf_add_char(printer->writer.out, ' ');
		return print_scalar(printer, node, indent ? indent : INDENT, in_flow);
	}
	in_flow = in_flow || node->style == STYLE_FLOW;
	if (node->kind == NODE_MAP)
		return print_map(printer, node, indent, lead, in_flow);
	return print_list(printer, node, indent, lead, in_flow);
}

static bool print_document(struct buf *out, struct diag *diag, const struct node *root,
			   enum reprint reprint, struct printed_parts *parts)
{
	struct printer printer;

	printer.writer = (struct scalar_writer){out, out->len};
	printer.parts = parts;
	decoder_init(&printer.decoder, diag, root, reprint, ORDER_V2);

	bool ok = print_node(&printer, root, 0, AFTER_INDICATOR, false);

	decoder_release(&printer.decoder);
	buf_release(&printer.writer.scratch);
	return ok;
}

bool yaml_print(struct buf *out, struct diag *diag, const struct node *root)
{
	return print_document(out, diag, root, WITH_REPRINT, NULL);
}

bool yaml_print_in_parts(struct printed_parts *out, struct diag *diag, const struct node *root)
{
	if (!out->rest.ptr)
		buf_grow(&out->rest, (size_t)2 * PART_BYTES);
	return print_document(&out->rest, diag, root, WITH_REPRINT, out);
}

void printed_parts_finish(struct printed_parts *out)
{
	ARRAY_PUSH(out->arena, &out->parts, buf_finish(&out->rest, out->arena));
}

bool yaml_print_decoded(struct buf *out, struct diag *diag, const struct node *root)
{
	return print_document(out, diag, root, WITHOUT_REPRINT, NULL);
}
