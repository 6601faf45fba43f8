/*
 * A tree as go-yaml v3 decodes it and encoding/json then sees it: typed scalars, and maps of
 * unique, sorted string keys. The printers and converters call these functions for each node.
 *
 * kustomize usually writes a resource out and parses it again before decoding it. That step, called
 * the reprint here, lets a node's style override its tag, and changes some texts.
 */
#ifndef KUSTC_YAML_WRITE_DECODE_H
#define KUSTC_YAML_WRITE_DECODE_H

#include "base/diag/diag.h"
#include "yaml/write/key_order.h"

enum reprint { WITHOUT_REPRINT, WITH_REPRINT };

enum { FIRST_ENTRY_BLOCK = 128 };

struct decoder {
	struct diag *diag;
	const struct node *root;
	enum reprint reprint;
	const struct node *gains_line; /* may be NULL; see closing_comment.h */
	struct arena scratch; /* owns the texts that decoding makes */
	struct key_sorter sorter;
	struct key_entry *next_entry; /* the top of a stack of the entries of open maps */
	size_t free_entries;
	struct key_entry first_block[FIRST_ENTRY_BLOCK];
};

/* A decoder must not be moved. */
void decoder_init(struct decoder *decoder, struct diag *diag, const struct node *root,
		  enum reprint reprint, enum key_order order);
void decoder_release(struct decoder *decoder);

struct value {
	enum node_tag tag; /* TAG_STR, TAG_NULL, TAG_BOOL, TAG_INT or TAG_FLOAT */
	struct str text; /* a string's bytes, and for the others their JSON */
};

/* The general case of decode_scalar. */
bool decode_any_scalar(struct decoder *decoder, const struct node *node, bool in_flow,
		       struct value *value);

/* `in_flow` says that some collection around the node has STYLE_FLOW. */
static inline bool decode_scalar(struct decoder *decoder, const struct node *node, bool in_flow,
				 struct value *value)
{
	*value = (struct value){TAG_STR, {node->text, node->len}};
	if (node->tag == TAG_STR && node->style <= STYLE_DOUBLE && node != decoder->gains_line &&
	    (!node->len || *node->text != '\t'))
		return true;
	return decode_any_scalar(decoder, node, in_flow, value);
}

struct decoded_map {
	struct key_entry *entries;
	size_t count;
};

/* Set `in_flow` if the map itself is in flow style too. Entries last until decoded_map_release. */
bool decode_map(struct decoder *decoder, const struct node *map, bool in_flow,
		struct decoded_map *decoded);

static inline void decoded_map_release(struct decoder *decoder, const struct decoded_map *decoded)
{
	if (decoder->next_entry == decoded->entries + decoded->count) {
		decoder->next_entry -= decoded->count;
		decoder->free_entries += decoded->count;
	}
}

#endif
