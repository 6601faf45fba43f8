/*
 * The Common Expression Language, as the rules of a CRD use it. docs/custom-resources.md lists the
 * functions. There is no type checker: a server has checked each rule of a CRD that it accepted, so
 * a call that fits no function here is one that kustc lacks, and leaves the rule undecided.
 */
#ifndef KUSTC_KUBE_CEL_CEL_H
#define KUSTC_KUBE_CEL_CEL_H

#include "kube/schema/describe.h"

enum {
	LIMIT_CEL_DEPTH = 250,
	LIMIT_CEL_BYTES = 100000,
	/* About one for each operation, item or 16 bytes of text. A server has the same limits. */
	LIMIT_CEL_RULE_COST = 1000000,
	LIMIT_CEL_RESOURCE_COST = 10000000,
};

struct cel_program;

/*
 * The result lives in `arena`, borrows `text` and never changes, so threads may share it. Returns
 * NULL if the text is malformed or past a limit.
 */
const struct cel_program *cel_compile(struct arena *arena, struct str text);

/* What a program runs on. The nodes must have their printed types and their defaults. */
struct cel_input {
	const struct schemas *schemas;
	const struct schema *schema; /* types both values; where it is NULL, a node types itself */
	const struct node *self;
	const struct node *old_self; /* the value that `self` replaces; NULL if there is none */
	bool optional_old_self; /* `oldSelf` is an optional, which is empty without an old value */

	/* A result that depends on any of these is undecided. */
	bool (*is_placeholder)(const struct node *scalar); /* may be NULL */
	const struct node *uncertain; /* a field's value that a server may drop; may be NULL */
	bool omits_defaults; /* any declared field that is absent may have a default */
};

enum cel_verdict {
	CEL_HOLDS,
	CEL_BROKEN,
	CEL_FAILS, /* it stops with an error, which a server also takes as a refusal */
	CEL_UNDECIDED, /* it needs an old value, an unknown function or value, or too much work */
};

struct cel_result {
	enum cel_verdict verdict;
	struct str error; /* for CEL_FAILS; it quotes the program but never the input */
	/* The key or value within `self` that most likely decided the result, or NULL. */
	const struct node *cause;
};

/* Both allocate in `arena`, and take their cost from `*budget`. */
struct cel_result cel_test(struct arena *arena, const struct cel_program *program,
			   const struct cel_input *input, size_t *budget);

/* Returns "" unless the program gives a string. */
struct str cel_text(struct arena *arena, const struct cel_program *program,
		    const struct cel_input *input, size_t *budget);

#endif
