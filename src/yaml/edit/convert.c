#include "yaml/edit/convert.h"

#include "base/core/limits.h"
#include "yaml/tree/scalar.h"
#include "yaml/write/decode.h"
#include "yaml/write/roundtrip.h"

/* The encoder whose output kustomize parses at the end of the round trip. */
enum encoder { BY_JSON, BY_YAML_V2, BY_YAML_V3 };

struct conversion {
	enum reprint reprint;
	enum encoder encoder;
	bool json_read_as_yaml;
};

struct converter {
	struct arena *arena;
	struct conversion how;
	unsigned depth;
	struct decoder decoder;
};

/* An integer of up to this many digits is spelled the same when it is formatted as a double. */
enum { POSITIONAL_DIGITS = 6 };

static void set_style(struct node *node, enum node_style style)
{
	node->style = style;
	node->tagged = false;
	node->ends_in_comment = false;
	node->schema_comment = false;
	node->converted = true;
}

static void set_text(struct converter *converter, struct node *node, struct str text)
{
	if ((text.ptr != node->text || text.len != node->len) && !str_eq(text, node_text(node))) {
		node->text = str_copy(converter->arena, text).ptr;
		node->len = (uint32_t)text.len;
	}
}

static void become_string(struct converter *converter, struct node *node, struct str text)
{
	enum encoder encoder = converter->how.encoder;
	enum node_style style = STYLE_DOUBLE;

	if (converter->how.json_read_as_yaml)
		text = roundtrip_json_as_yaml(&converter->decoder.scratch, text);
	if (encoder != BY_JSON && text_copy_if_word((char[SHORT_TEXT]){0}, text)) {
		style = STYLE_PLAIN;
	} else if (encoder != BY_JSON) {
		struct scanned scanned = text_scan(text);

		style = style_of_string(&scanned, encoder == BY_YAML_V2 ? DIALECT_V2 : DIALECT_V3);
	}
	set_text(converter, node, text);
	set_style(node, style);
	node->tag = style == STYLE_PLAIN ? scalar_resolve(text) : TAG_STR;
}

static struct str respell_number(char room[NUMBER_TEXT_SIZE], struct str json, enum encoder encoder)
{
	double real;

	if (encoder == BY_JSON || (json.len <= POSITIONAL_DIGITS && number_is_short_decimal(json)))
		return json;
	if (encoder == BY_YAML_V3 && scalar_to_float(json, &real))
		return number_format_float(room, real, FLOAT_GENERAL);
	return number_reformat(room, json);
}

static bool convert_scalar(struct converter *converter, struct node *node, bool in_flow)
{
	char room[NUMBER_TEXT_SIZE];
	struct value value;

	if (!decode_scalar(&converter->decoder, node, in_flow, &value))
		return false;
	if (value.tag == TAG_STR) {
		become_string(converter, node, value.text);
		return true;
	}
	if (value.tag == TAG_INT || value.tag == TAG_FLOAT)
		value.text = respell_number(room, value.text, converter->how.encoder);
	set_text(converter, node, value.text);
	set_style(node, STYLE_PLAIN);
	node->tag = scalar_resolve(value.text);
	return true;
}

static bool convert_node(struct converter *converter, struct node *node, bool in_flow);

static bool convert_child(struct converter *converter, struct node **child, bool in_flow)
{
	if ((*child)->shared)
		*child = node_copy(converter->arena, *child);
	return convert_node(converter, *child, in_flow);
}

static void reorder_fields(struct converter *converter, struct node *map,
			   const struct decoded_map *decoded)
{
	enum { USUAL_FIELDS = 16 };
	struct field few[USUAL_FIELDS];
	struct field *sorted = few;

	if (decoded->count > USUAL_FIELDS)
		sorted = arena_alloc(&converter->decoder.scratch, decoded->count * sizeof(*sorted));
	for (size_t i = 0; i < decoded->count; i++)
		sorted[i] = *decoded->entries[i].field;
	if (decoded->count == map->len)
		memcpy(map->fields, sorted, decoded->count * sizeof(*sorted));
	else
		node_fill_map(converter->arena, map, sorted, decoded->count);
}

static bool convert_map(struct converter *converter, struct node *map, bool in_flow)
{
	struct decoded_map decoded;

	if (!decode_map(&converter->decoder, map, in_flow, &decoded))
		return false;

	bool in_place = decoded.count == map->len;

	for (size_t i = 0; i < decoded.count; i++) {
		struct field *field = decoded.entries[i].field;

		become_string(converter, &field->key, decoded.entries[i].name);
		if (!convert_child(converter, &field->value, in_flow))
			return false;
		in_place = in_place && field == &map->fields[i];
	}
	if (!in_place)
		reorder_fields(converter, map, &decoded);
	node_reindex(map);
	decoded_map_release(&converter->decoder, &decoded);
	return true;
}

static bool convert_node(struct converter *converter, struct node *node, bool in_flow)
{
	if (node->kind == NODE_SCALAR)
		return convert_scalar(converter, node, in_flow);
	if (++converter->depth > LIMIT_NESTING)
		return error_at(converter->decoder.diag, node_pos(node),
				"this is nested deeper than the limit of %d levels", LIMIT_NESTING);
	in_flow = in_flow || node->style == STYLE_FLOW;
	if (node->kind == NODE_MAP && !convert_map(converter, node, in_flow))
		return false;
	ITEM_EACH(item, node)
		if (!convert_child(converter, item, in_flow))
			return false;
	set_style(node, converter->how.encoder == BY_JSON || !node->len ? STYLE_FLOW : STYLE_PLAIN);
	node->tag = TAG_NONE;
	converter->depth--;
	return true;
}

static bool convert(struct step *step, struct node *root, struct conversion how)
{
	static const enum key_order orders[] = {
		[BY_JSON] = ORDER_BYTES, [BY_YAML_V2] = ORDER_V2, [BY_YAML_V3] = ORDER_V3};
	struct converter converter;

	converter.arena = step->arena;
	converter.how = how;
	converter.depth = 0;
	decoder_init(&converter.decoder, step->diag, root, how.reprint, orders[how.encoder]);

	bool ok = convert_node(&converter, root, false);

	decoder_release(&converter.decoder);
	return ok;
}

bool yaml_convert_list(struct step *step, struct node *root)
{
	return convert(step, root,
		       (struct conversion){WITHOUT_REPRINT, BY_JSON, .json_read_as_yaml = true});
}

bool yaml_convert_printed(struct step *step, struct node *root)
{
	return convert(step, root,
		       (struct conversion){WITH_REPRINT, BY_YAML_V2, .json_read_as_yaml = true});
}

bool yaml_convert_to_json(struct step *step, struct node *root)
{
	return convert(step, root, (struct conversion){WITH_REPRINT, BY_JSON});
}

/* Settings have more ways to spell a bool than the decoder knows. */
static void respell_bools(struct node *node)
{
	bool value;

	if (node->tag == TAG_BOOL && scalar_to_bool(node_text(node), &value)) {
		node->text = value ? "true" : "false";
		node->len = (uint32_t)strlen(node->text);
	}
	ITEM_EACH(item, node)
		respell_bools(*item);
	FIELD_EACH(field, node)
		respell_bools(field->value);
}

bool yaml_convert_settings_to_json(struct step *step, struct node *root)
{
	respell_bools(root);
	return convert(step, root, (struct conversion){WITHOUT_REPRINT, BY_JSON});
}

bool yaml_convert_from_json(struct step *step, struct node *root)
{
	return convert(step, root, (struct conversion){WITHOUT_REPRINT, BY_YAML_V3});
}
