/* The comments, anchors and tags that go-yaml v3 keeps and nodes lack, in a parallel tree. */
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
	struct str alias; /* if this is set, the node is an empty list in place of the alias */
	struct str tag; /* as written */
	size_t offset; /* in the text, of its first token */
	/* The kind and position as read. A collection that now has others has been replaced. */
	enum node_kind kind;
	struct pos pos;
	/* There is one for each item, or for each key and value. Members added later have none. */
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

/* Like syntax_document_read, but libyaml parses the repaired copy `parsed`; see repair.h. */
bool syntax_document_read_repaired(struct arena *arena, struct str text, struct str parsed,
				   struct pos pos, struct syntax_document *document);

#endif
