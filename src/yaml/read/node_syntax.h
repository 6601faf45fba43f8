/* What go-yaml v3 keeps about a node and `struct node` does not, in a tree of the same shape. */
#ifndef KUSTC_YAML_READ_NODE_SYNTAX_H
#define KUSTC_YAML_READ_NODE_SYNTAX_H

#include "yaml/tree/node.h"

/* Each holds whole comments from their `#` on, with a line feed between lines. */
struct comments {
	struct str head; /* above */
	struct str line; /* at the end of the line */
	struct str foot; /* below */
};

struct node_syntax {
	struct comments comments;
	struct str anchor;
	struct str alias; /* the node is then an empty list, which a write replaces whole */
	struct str tag; /* as written */
	size_t offset; /* in the text, of its first token */
	/* As read. A collection that no longer agrees with these has been replaced. */
	enum node_kind kind;
	struct pos pos;
	/* For each item, or each key and then its value. Members added later have none. */
	ARRAY_OF(struct node_syntax *) members;
};

struct syntax_document {
	struct node *root; /* NULL if the text holds no document */
	struct node_syntax *syntax;
	struct comments comments; /* of the document itself */
	bool has_aliases;
};

/*
 * Reads the first document of `text` into `arena`, giving every node the position `pos`. Aliases
 * and merge keys stay as they are. False if it does not parse.
 */
bool syntax_document_read(struct arena *arena, struct str text, struct pos pos,
			  struct syntax_document *document);

/* The same for a text of which libyaml can read only the copy `parsed`; see yaml/read/repair.h. */
bool syntax_document_read_repaired(struct arena *arena, struct str text, struct str parsed,
				   struct pos pos, struct syntax_document *document);

#endif
