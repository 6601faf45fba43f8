/* Prints new values in the manner of the file that they go into. Lines end in a line feed. */
#ifndef KUSTC_YAML_SPLICE_FRAGMENT_H
#define KUSTC_YAML_SPLICE_FRAGMENT_H

#include "base/core/buf.h"
#include "yaml/splice/splice.h"

/* How a file is written, judged by the first example of each thing in it. */
struct conventions {
	size_t map_indent; /* from a key to the keys under it */
	size_t list_indent; /* from a key to the dashes under it */
	size_t dash_width; /* from a dash to its item */
	bool is_json;
	bool is_compact; /* JSON with no blank after a colon */
	struct str json_indent; /* of one level; "" if the JSON is not indented */
};

struct conventions conventions_of(struct str text, const struct span *root);

/* What to print. A field has a key and an item has none. */
struct fragment {
	const struct node *key, *value;
	enum node_style style; /* quotes are used if they can be, and STYLE_FLOW in a block list */
};

/* Prints whole lines for an entry of a block collection. Returns the scalar that ends them. */
struct scalar_end fragment_print_block(struct buf *out, const struct conventions *conventions,
				       struct fragment fragment, size_t column);

/* Likewise for all the entries of `value`, which belongs to a key in `column`. */
struct scalar_end fragment_print_nested(struct buf *out, const struct conventions *conventions,
					const struct node *value, size_t column);

/*
 * Prints an entry of a flow collection. If it starts a line, `indent` is that line's indentation,
 * and JSON is spread over several lines. Otherwise `indent` is "".
 */
void fragment_print_flow(struct buf *out, const struct conventions *conventions,
			 struct fragment fragment, struct str indent);

/* Prints a scalar on one line, for a block collection. */
void fragment_print_scalar(struct buf *out, const struct node *scalar, enum node_style style);

#endif
