/* Builds the JSON that `check` and `explain` print. */
#ifndef KUSTC_YAML_WRITE_JSON_TREE_H
#define KUSTC_YAML_WRITE_JSON_TREE_H

#include "base/core/buf.h"
#include "yaml/tree/node.h"

/* A map or list being filled. Keys and texts are borrowed, and keys are printed in byte order. */
struct json {
	struct arena *arena;
	struct node *node;
};

struct json json_new(struct arena *arena);

/* Each adds a field to a map or, with a NULL `key`, an item to a list. */
struct json json_add_map(struct json parent, const char *key);
struct json json_add_list(struct json parent, const char *key);
void json_add_text(struct json parent, const char *key, struct str text);
void json_add_count(struct json parent, const char *key, size_t count);
void json_add_bool(struct json parent, const char *key, bool value);
void json_add_node(struct json parent, const char *key, struct node *value);

/* Other tools show a report's texts to people, so these escape them as for a terminal. */
void json_add_escaped(struct json parent, const char *key, struct str text);
void json_add_escaped_list(struct json parent, const char *key, const struct str_list *texts);

/* Adds `file`, `line` and `column`, unless the location has no file. */
void json_add_location(struct json map, struct location location);

/* Appends the document and a line feed. */
void json_write(struct buf *out, struct json root);

#endif
