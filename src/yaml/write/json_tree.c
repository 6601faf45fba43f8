#include "yaml/write/json_tree.h"

#include "base/core/escape.h"
#include "yaml/write/print.h"

struct json json_new(struct arena *arena)
{
	return (struct json){arena, node_new(arena, NODE_MAP, NO_POS)};
}

void json_add_node(struct json parent, const char *key, struct node *value)
{
	if (key)
		node_add_field(parent.arena, parent.node,
			       node_new_quoted(parent.arena, str_from(key), NO_POS), value);
	else
		node_add_item(parent.arena, parent.node, value);
}

static struct json add_collection(struct json parent, const char *key, enum node_kind kind)
{
	struct json child = {parent.arena, node_new(parent.arena, kind, NO_POS)};

	json_add_node(parent, key, child.node);
	return child;
}

struct json json_add_map(struct json parent, const char *key)
{
	return add_collection(parent, key, NODE_MAP);
}

struct json json_add_list(struct json parent, const char *key)
{
	return add_collection(parent, key, NODE_LIST);
}

void json_add_text(struct json parent, const char *key, struct str text)
{
	json_add_node(parent, key, node_new_quoted(parent.arena, text, NO_POS));
}

void json_add_count(struct json parent, const char *key, size_t count)
{
	struct str digits = str_format(parent.arena, "%zu", count);

	json_add_node(parent, key, node_new_scalar(parent.arena, digits, TAG_INT, NO_POS));
}

void json_add_bool(struct json parent, const char *key, bool value)
{
	struct str word = value ? STR("true") : STR("false");

	json_add_node(parent, key, node_new_scalar(parent.arena, word, TAG_BOOL, NO_POS));
}

void json_add_escaped(struct json parent, const char *key, struct str text)
{
	json_add_text(parent, key, str_escaped(parent.arena, text));
}

void json_add_escaped_list(struct json parent, const char *key, const struct str_list *texts)
{
	struct json list = json_add_list(parent, key);

	ARRAY_EACH(text, texts)
		json_add_escaped(list, NULL, *text);
}

void json_add_location(struct json map, struct location location)
{
	if (!location.file)
		return;
	json_add_text(map, "file", location.file->path);
	json_add_count(map, "line", location.line);
	json_add_count(map, "column", location.column);
}

/* Printing cannot fail: only a resource's nodes could, and callers have printed those before. */
void json_write(struct buf *out, struct json root)
{
	struct diag ignored = {.arena = root.arena};

	json_print_indented(out, &ignored, root.node);
	buf_add_char(out, '\n');
}
