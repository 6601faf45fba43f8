/*
 * libyaml's tokens for one document, with the comments that it skips. go-yaml v3 assigns a comment
 * by the tokens around it, so events would not do.
 */
#ifndef KUSTC_YAML_READ_TOKENS_H
#define KUSTC_YAML_READ_TOKENS_H

#include <yaml.h>

#include "yaml/read/node_syntax.h"

struct token {
	yaml_token_type_t type;
	size_t start, end; /* in bytes; the end of a block stands where its comments begin */
	struct str text; /* of a scalar, an anchor, an alias or a tag */
	enum node_style style;
};

struct token_comment {
	struct comments text; /* one of the three is set */
	size_t due; /* it is handed to the parser with the first token at or after this offset */
};

struct tokens {
	ARRAY_OF(struct token) list; /* the last one ends the document */
	ARRAY_OF(struct token_comment) comments;
};

/*
 * Scans `parsed`, which is `text` or its repaired copy, and takes the comments from `text`. Returns
 * false on a syntax error or on nesting beyond the limits. The result lives in `arena`.
 */
bool tokens_scan(struct arena *arena, struct str text, struct str parsed, struct tokens *tokens);

#endif
