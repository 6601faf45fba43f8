/* Input texts and places in them. A source never changes, and outlives what points into it. */
#ifndef KUSTC_BASE_DIAG_SOURCE_H
#define KUSTC_BASE_DIAG_SOURCE_H

#include "base/core/str.h"

/* A zeroed position is nowhere. */
struct pos {
	const struct source *source;
	uint32_t offset; /* in bytes */
};

#define NO_POS ((struct pos){0})

struct source {
	struct str path; /* as messages show it */
	struct str text;
	struct pos host; /* the string that holds an embedded text, such as an inline patch */
	struct map *schema_comments; /* may be NULL; see yaml/read/schema_comments.h */
	bool secret; /* no message may quote it */
	bool marks_secret; /* a node with this source is secret; see kube/secret/secret.h */
	bool marks_substituted; /* a node with this source is what Flux made of a `${...}` */
	bool marks_unresolved; /* a node with this source holds a `${...}` whose value kustc does
				  not know */
};

/* A value from a settings file, with the position that errors about it point to. */
struct located {
	struct str text;
	struct pos pos;
};

struct located_list {
	ARRAY_MEMBERS(struct located);
};

bool located_list_has(const struct located_list *list, struct str text);

/* A position as people read it. */
struct location {
	const struct source *file; /* never an embedded text; NULL for nowhere */
	uint32_t offset; /* in `file` */
	unsigned line, column; /* from 1; the column counts characters */
	struct str line_text; /* a very long line is cut off some hundred bytes after `offset` */
};

/* Both borrow their strings. An embedded source is the content of a string in another source. */
struct source *source_new(struct arena *arena, struct str path, struct str text);
struct source *source_embedded(struct arena *arena, struct located string);

/* Returns a version of `source` that no message may quote. NULL stays NULL. */
const struct source *source_concealed(struct arena *arena, const struct source *source);

#endif
