/* The tokens of CEL. */
#ifndef KUSTC_KUBE_CEL_LEXER_H
#define KUSTC_KUBE_CEL_LEXER_H

#include "kube/cel/value.h"

struct cel_token {
	enum { TOKEN_END, TOKEN_INVALID, TOKEN_NAME, TOKEN_SYMBOL, TOKEN_LITERAL } kind;
	struct str text; /* of a name or a symbol; `in` is a symbol */
	struct cel_value value; /* of a literal; 2^63 is INT64_MIN, which needs a minus before it */
};

/* Takes the next token off `*rest`. A string with escapes is decoded into `arena`. */
struct cel_token cel_next_token(struct arena *arena, struct str *rest);

#endif
