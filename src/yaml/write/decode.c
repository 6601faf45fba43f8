#include "yaml/write/decode.h"

#include <math.h>

#include "base/core/utf8.h"
#include "base/text/base64.h"
#include "yaml/read/keys.h"
#include "yaml/tree/scalar.h"
#include "yaml/tree/timestamp.h"
#include "yaml/write/closing_comment.h"
#include "yaml/write/roundtrip.h"

void decoder_init(struct decoder *decoder, struct diag *diag, const struct node *root,
		  enum reprint reprint, enum key_order order)
{
	decoder->diag = diag;
	decoder->root = root;
	decoder->reprint = reprint;
	decoder->scratch = (struct arena){0};
	decoder->sorter = (struct key_sorter){&decoder->scratch, order};
	decoder->gains_line = reprint == WITH_REPRINT && root->ends_in_comment
				      ? scalar_before_closing_comment(&decoder->scratch, root)
				      : NULL;
	decoder->next_entry = decoder->first_block;
	decoder->free_entries = FIRST_ENTRY_BLOCK;
}

void decoder_release(struct decoder *decoder)
{
	arena_release(&decoder->scratch);
}

/* Whether the reprint quotes a text that is not a string, and so turns it into one. */
static bool cannot_stay_plain(struct str text, enum node_tag spelled, bool in_flow)
{
	return in_flow && (!text.len || (spelled == TAG_TIME && str_has_char(text, ':')));
}

/*
 * Returns the type that a scalar must decode as. `spelled` is the type that its bare text implies.
 * The reprint leaves out a tag that the text implies, so a quoted scalar then becomes a string.
 */
static enum node_tag demanded_tag(const struct decoder *decoder, const struct node *node,
				  enum node_tag spelled, bool in_flow)
{
	bool reprinted = decoder->reprint == WITH_REPRINT;

	if (node->tag != TAG_NONE && (!reprinted || node->tagged || node->tag != spelled))
		return node->tag;
	if (!node_has_plain_style(node) ||
	    (reprinted && cannot_stay_plain(node_text(node), spelled, in_flow)))
		return TAG_STR;
	return spelled;
}

/* Returns the text that a string outside any flow collection has after the reprint. */
static struct str reprinted_text(struct decoder *decoder, const struct node *node)
{
	struct str text = node_text(node);
	bool leading_tab = str_starts_with(text, STR("\t"));

	if (node->style != STYLE_FOLDED && node != decoder->gains_line && !leading_tab)
		return text;

	struct scanned scanned = text_scan(text);
	enum node_style style = style_of_node(node, &scanned, CONTEXT_BLOCK);

	if (style != STYLE_LITERAL && style != STYLE_FOLDED)
		return text;
	if (leading_tab) {
		warning_at(decoder->diag, "leading-tab", node_pos(node),
			   "kustomize refuses a block of text that starts with a tab");
		diag_hint(decoder->diag,
			  "start the text with something else, such as an empty line");
		return text;
	}
	if (style == STYLE_FOLDED)
		text = roundtrip_folded(&decoder->scratch, &scanned);
	if (node == decoder->gains_line && text_chomping(text) == CHOMP_KEEP)
		text = str_concat(&decoder->scratch, text, STR("\n"));
	return text;
}

/* The message leaves out the value, since it may be a Secret's. */
static bool mismatch(struct decoder *decoder, const struct node *node, enum node_tag tag)
{
	static const char *const names[] = {
		[TAG_NULL] = "null",	  [TAG_BOOL] = "true or false", [TAG_INT] = "an integer",
		[TAG_FLOAT] = "a number", [TAG_TIME] = "a date",	[TAG_BINARY] = "base64",
	};

	if (node->tagged)
		return error_at(decoder->diag, node_pos(node),
				"this value must be %s, as its tag says", names[tag]);
	error_at(decoder->diag, node_pos(node),
		 "this value must be %s, like the value that it replaced", names[tag]);
	return error_hint(decoder->diag, "to make the field a string, quote its original value");
}

static bool decode_number(struct decoder *decoder, const struct node *node, enum node_tag tag,
			  struct value *value)
{
	char room[NUMBER_TEXT_SIZE];
	struct number number;

	value->tag = tag;
	if (number_is_short_decimal(value->text))
		return true;
	if (!number_parse(value->text, DIALECT_V3, &number))
		return mismatch(decoder, node, tag);
	if (tag == TAG_INT ? number.is_float : !number.negative && number.magnitude > INT64_MAX)
		return mismatch(decoder, node, tag);
	if (!isfinite(number.real)) {
		error_at(decoder->diag, node_pos(node),
			 "a resource cannot hold .inf or .nan, which JSON has no way to write");
		return error_hint(decoder->diag, "if this is meant as text, put it in quotes");
	}
	value->text = str_copy(&decoder->scratch,
			       tag == TAG_INT ? number_format_integer(room, &number)
					      : number_format_float(room, number.real, FLOAT_JSON));
	return true;
}

static bool decode_time(struct decoder *decoder, const struct node *node, struct value *value)
{
	char room[TIMESTAMP_TEXT_SIZE];
	struct timestamp time;

	if (!timestamp_parse(value->text, &time))
		return mismatch(decoder, node, TAG_TIME);
	value->text = str_copy(&decoder->scratch, timestamp_format(room, &time));
	return value->text.len || error_at(decoder->diag, node_pos(node),
					   "a time zone must be less than 24 hours from UTC");
}

static bool decode_binary(struct decoder *decoder, const struct node *node, struct value *value)
{
	struct str bytes;

	if (!base64_decode(&decoder->scratch, value->text, &bytes))
		return mismatch(decoder, node, TAG_BINARY);
	value->text = utf8_repair(&decoder->scratch, bytes);
	return true;
}

bool decode_any_scalar(struct decoder *decoder, const struct node *node, bool in_flow,
		       struct value *value)
{
	struct str text = node_text(node);
	enum node_tag spelled = node->tag == TAG_STR ? TAG_STR : scalar_resolve(text);
	enum node_tag tag = demanded_tag(decoder, node, spelled, in_flow);

	if (decoder->reprint == WITH_REPRINT && !in_flow)
		text = reprinted_text(decoder, node);
	*value = (struct value){TAG_STR, text};
	switch (tag) {
	case TAG_NULL:
		*value = (struct value){TAG_NULL, STR("null")};
		return spelled == tag || mismatch(decoder, node, tag);
	case TAG_BOOL:
		if (spelled != tag)
			return mismatch(decoder, node, tag);
		*value = (struct value){tag, ascii_lower(text.ptr[0]) == 't' ? STR("true")
									     : STR("false")};
		return true;
	case TAG_INT:
	case TAG_FLOAT:
		return decode_number(decoder, node, tag, value);
	case TAG_TIME:
		return decode_time(decoder, node, value);
	case TAG_BINARY:
		return decode_binary(decoder, node, value);
	default:
		return true;
	}
}

/* kustomize decodes the root into a map of strings, whose keys take the text of any scalar. */
static bool decode_key(struct decoder *decoder, const struct node *map, const struct node *key,
		       bool in_flow, struct str *name)
{
	struct diag *diag = decoder->diag;

	*name = node_text(key);
	if (key->kind != NODE_SCALAR)
		return error_at(diag, node_pos(key), "a key must be a string, not %s",
				node_kind_name(key));

	enum node_tag tag =
		demanded_tag(decoder, key, scalar_resolve(*name), in_flow || !name->len);

	if (tag == TAG_STR || tag == TAG_MERGE) {
		/* Only a key that is written after a `?` can be a block scalar. */
		if (decoder->reprint == WITH_REPRINT && !in_flow && str_has_char(*name, '\n'))
			*name = reprinted_text(decoder, key);
		return true;
	}
	if (tag != TAG_NULL && map == decoder->root)
		return tag != TAG_BINARY || base64_decode(&decoder->scratch, *name, name) ||
		       mismatch(decoder, key, tag);
	if (tag == TAG_NULL || tag == TAG_BINARY || tag == TAG_OTHER)
		return error_at(diag, node_pos(key), "a key must be a string, not %s",
				tag == TAG_NULL ? "null" : "a tagged value");
	warning_at(diag, "non-string-key", node_pos(key),
		   "kustomize refuses the key %.*s, which it does not read as a string",
		   STR_ARG(*name));
	if (key->tag == TAG_NONE)
		diag_hint(diag, "kustomize drops the quotes of this key, so add a letter to it");
	else
		diag_hint(diag, "write it as \"%.*s\"", STR_ARG(*name));
	return true;
}

static bool is_merge_key(const struct decoder *decoder, const struct node *key)
{
	if (!key_looks_like_merge(key))
		return false;
	if (decoder->reprint == WITH_REPRINT && key->tag == TAG_STR)
		return node_has_plain_style(key) && !key->tagged;
	return key->tag == TAG_MERGE || (key->tag == TAG_NONE && node_has_plain_style(key));
}

/* Adds to `merged` the fields that `source` has and it lacks. */
static bool merge_fields(struct decoder *decoder, struct node *merged, const struct node *source)
{
	const struct node *inherited = NULL;

	if (!node_is_map(source))
		return error_at(decoder->diag, node_pos(source),
				"the value of << must be a map or a list of maps");
	FIELD_EACH(field, source) {
		if (is_merge_key(decoder, &field->key))
			inherited = field->value;
		else if (!node_find(merged, field_name(field)))
			node_add_field(&decoder->scratch, merged, &field->key, field->value);
	}
	if (!inherited)
		return true;
	if (!node_is_list(inherited))
		return merge_fields(decoder, merged, inherited);
	ITEM_EACH(item, inherited)
		if (!merge_fields(decoder, merged, *item))
			return false;
	return true;
}

/* Reading expands merge keys, but a patch or a generator can add another. */
static bool decode_merged(struct decoder *decoder, const struct node *map, bool in_flow,
			  struct decoded_map *decoded)
{
	struct node *merged = node_new(&decoder->scratch, NODE_MAP, node_pos(map));

	return merge_fields(decoder, merged, map) && decode_map(decoder, merged, in_flow, decoded);
}

static bool duplicate_key(struct decoder *decoder, const struct key_entry *pair)
{
	error_at(decoder->diag, node_pos(&pair[1].field->key), "duplicate key `%.*s`",
		 STR_ARG(pair->name));
	return error_related(decoder->diag, node_pos(&pair[0].field->key), "first defined here");
}

/* Takes `count` entries, and leaves as many free after them as scratch space for keys_sort. */
static struct key_entry *take_entries(struct decoder *decoder, size_t count)
{
	if (decoder->free_entries < 2 * count) {
		decoder->free_entries = 2 * count + FIRST_ENTRY_BLOCK;
		decoder->next_entry = arena_alloc(&decoder->scratch,
						  decoder->free_entries * sizeof(struct key_entry));
	}
	decoder->next_entry += count;
	decoder->free_entries -= count;
	return decoder->next_entry - count;
}

bool decode_map(struct decoder *decoder, const struct node *map, bool in_flow,
		struct decoded_map *decoded)
{
	size_t count = map->len;
	struct key_entry *entries = take_entries(decoder, count);

	*decoded = (struct decoded_map){entries, count};
	for (size_t i = 0; i < count; i++) {
		struct field *field = &map->fields[i];
		const struct node *key = &field->key;

		entries[i].name = (struct str){key->text, key->len};
		entries[i].field = field;
		if (key_looks_like_merge(key) && is_merge_key(decoder, key))
			return decode_merged(decoder, map, in_flow, decoded);
		if ((key->kind != NODE_SCALAR || key->tag != TAG_STR ||
		     key->style == STYLE_FOLDED) &&
		    !decode_key(decoder, map, key, in_flow, &entries[i].name))
			return false;
	}

	const struct key_entry *twice =
		count > 1 ? keys_sort(&decoder->sorter, entries, count, entries + count) : NULL;

	return !twice || duplicate_key(decoder, twice);
}
