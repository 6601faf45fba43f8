/* What the explanations of a field and of a resource share. Private to this folder. */
#ifndef KUSTC_TOOLS_EXPLAIN_EXPLANATION_H
#define KUSTC_TOOLS_EXPLAIN_EXPLANATION_H

#include "base/diag/line_index.h"
#include "tools/explain/explain.h"
#include "yaml/write/json_tree.h"

/* A copy of a version's tree, with the values of Secrets masked unless `options` shows them. */
struct node *explanation_tree(const struct blame *blame, const struct node *root,
			      struct explain_options options);

/* Starts the JSON document, with the member that names the resource. */
struct json explanation_json(const struct blame *blame);

/* Adds to `map` the name of the step, and the file, line and column of the write. */
void explanation_add_write(struct json map, struct line_index *line_index,
			   const struct blame *blame, struct write write);

/* A line of text, printed after the location and step of `write`. A zeroed write prints blanks. */
struct row {
	struct write write;
	struct str text;
};

struct rows {
	ARRAY_MEMBERS(struct row);
};

/* Appends the rows in aligned columns, escaped. */
void explanation_print(struct buf *out, const struct blame *blame, const struct rows *rows);

#endif
