/* The JSON half of print.h, written as Go's encoding/json writes it. */
#include "base/core/utf8.h"
#include "yaml/write/decode.h"
#include "yaml/write/print.h"

enum { INDENT = 2 };

struct json_printer {
	struct buf *out;
	bool indents;
	size_t depth;
	struct decoder decoder;
};

static bool stands_for_itself(char c)
{
	return (signed char)c >= ' ' && c != '"' && c != '\\' && c != '<' && c != '>' && c != '&';
}

static void add_escape(struct buf *out, uint32_t code)
{
	static const char letters[] = {['\b'] = 'b', ['\t'] = 't', ['\n'] = 'n', ['\f'] = 'f',
				       ['\r'] = 'r', ['"'] = '"',  ['\\'] = '\\'};

	if (code < sizeof(letters) && letters[code])
		buf_add(out, (struct str){(char[]){'\\', letters[code]}, 2});
	else
		buf_printf(out, "\\u%04x", code);
}

void json_print_string(struct buf *out, struct str text)
{
	size_t copied = 0;

	buf_add_char(out, '"');
	for (size_t at = 0, width; at < text.len; at += width) {
		uint32_t code;

		width = 1;
		if (stands_for_itself(text.ptr[at]))
			continue;
		width = utf8_decode_leniently(str_skip(text, at), &code);
		if (width == 1 || code == UNICODE_LINE_SEPARATOR ||
		    code == UNICODE_PARAGRAPH_SEPARATOR) {
			buf_add(out, str_slice(text, copied, at));
			add_escape(out, code);
			copied = at + width;
		}
	}
	buf_add(out, str_skip(text, copied));
	buf_add_char(out, '"');
}

void json_print_member(struct buf *out, const char *name, struct str value)
{
	buf_printf(out, "\"%s\":", name);
	json_print_string(out, value);
	buf_add_char(out, ',');
}

static void start_line(struct json_printer *printer)
{
	if (printer->indents) {
		buf_add_char(printer->out, '\n');
		buf_add_repeated(printer->out, ' ', printer->depth * INDENT);
	}
}

static bool print_node(struct json_printer *printer, const struct node *node, bool in_flow);

static bool print_collection(struct json_printer *printer, const struct node *node, bool in_flow)
{
	bool is_map = node->kind == NODE_MAP;
	struct decoded_map map = {0};

	if (is_map && !decode_map(&printer->decoder, node, in_flow, &map))
		return false;

	size_t count = is_map ? map.count : node->len;

	buf_add_char(printer->out, is_map ? '{' : '[');
	printer->depth++;
	for (size_t i = 0; i < count; i++) {
		if (i)
			buf_add_char(printer->out, ',');
		start_line(printer);
		if (is_map) {
			json_print_string(printer->out, map.entries[i].name);
			buf_add(printer->out, printer->indents ? STR(": ") : STR(":"));
		}
		if (!print_node(printer, is_map ? map.entries[i].field->value : node->items[i],
				in_flow))
			return false;
	}
	printer->depth--;
	if (count)
		start_line(printer);
	buf_add_char(printer->out, is_map ? '}' : ']');
	if (is_map)
		decoded_map_release(&printer->decoder, &map);
	return true;
}

static bool print_node(struct json_printer *printer, const struct node *node, bool in_flow)
{
	struct value value;

	if (node->kind != NODE_SCALAR)
		return print_collection(printer, node, in_flow || node->style == STYLE_FLOW);
	if (!decode_scalar(&printer->decoder, node, in_flow, &value))
		return false;
	if (value.tag == TAG_STR)
		json_print_string(printer->out, value.text);
	else
		buf_add(printer->out, value.text);
	return true;
}

static bool print_document(struct buf *out, struct diag *diag, const struct node *root,
			   bool indents)
{
	struct json_printer printer;

	printer.out = out;
	printer.indents = indents;
	printer.depth = 0;
	decoder_init(&printer.decoder, diag, root, WITH_REPRINT, ORDER_BYTES);

	bool ok = print_node(&printer, root, false);

	decoder_release(&printer.decoder);
	return ok;
}

bool json_print(struct buf *out, struct diag *diag, const struct node *root)
{
	return print_document(out, diag, root, false);
}

bool json_print_indented(struct buf *out, struct diag *diag, const struct node *root)
{
	return print_document(out, diag, root, true);
}
