/* Changes to a YAML text, collected in any order and applied at once. They must not overlap. */
#ifndef KUSTC_YAML_SPLICE_SPLICE_H
#define KUSTC_YAML_SPLICE_SPLICE_H

#include "yaml/splice/spans.h"

/* A block scalar that has just ended. What a change puts below it must not become part of it. */
struct scalar_end {
	size_t indent; /* of its lines; 0 if no scalar ends here */
	size_t owner_column; /* of its key or dash, where a comment is safe */
	bool keeps_empty_lines;
};

struct splice {
	size_t start, end;
	struct str text; /* its line feeds become the line breaks of the text around it */
	struct scalar_end after; /* at the end of `text` */
	size_t order; /* private */
};

/* Set the first three members and zero the rest. `text` ends in a line break, or is empty. */
struct splicer {
	struct arena *arena;
	struct str text;
	const struct spans *spans;
	ARRAY_OF(struct splice) splices;
};

/* Insertions at one offset keep their order, and precede a deletion that starts there. */
void splice_add(struct splicer *splicer, struct splice splice);

static inline void splice_replace(struct splicer *splicer, size_t start, size_t end,
				  struct str text)
{
	splice_add(splicer, (struct splice){start, end, text});
}

/* Removes the lines from that of `start` to that of `end`, except lines of comment. */
void splice_remove_lines(struct splicer *splicer, size_t start, size_t end);

/* Returns the changed text, in the arena. */
struct str splice_apply(struct splicer *splicer);

/* After splice_apply: whether a change removed the byte at `offset`. */
bool splice_removed(const struct splicer *splicer, size_t offset);

#endif
