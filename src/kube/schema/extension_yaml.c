#include "kube/schema/extension_yaml.h"

#include "base/core/ascii.h"
#include "yaml/read/read.h"
#include "yaml/tree/scalar.h"

static bool is_word(struct str text)
{
	for (size_t i = 1; i < text.len; i++) {
		char c = text.ptr[i];

		if (!ascii_is_alphanumeric(c) && c != '.' && c != '-' && c != ',')
			return false;
	}
	return text.len && ascii_is_letter(text.ptr[0]);
}

/* The next three functions return NULL for a form that they leave to the full YAML reader. */

static struct node *read_word(struct arena *arena, struct str text)
{
	if (str_is(text, "\"\""))
		return node_new_scalar(arena, STR(""), TAG_STR, NO_POS);
	if (!is_word(text) || str_eq_ignoring_case(text, STR("null")))
		return NULL;
	return node_new_scalar(arena, text, TAG_STR, NO_POS);
}

/* Takes a word, or `word: word` lines, off `*yaml`. Lines after the first start with `indent`. */
static struct node *read_flat(struct arena *arena, struct str *yaml, struct str indent)
{
	struct node *map = NULL;

	do {
		struct str line, name, text;

		str_cut(*yaml, '\n', &line, yaml);
		if (!str_cut(line, ':', &name, &text))
			return map ? NULL : read_word(arena, line);

		struct node key = node_scalar(name, TAG_STR, NO_POS);
		struct node *value =
			str_strip_prefix(&text, STR(" ")) ? read_word(arena, text) : NULL;

		if (!value || !is_word(name))
			return NULL;
		if (!map)
			map = node_new(arena, NODE_MAP, NO_POS);
		node_add_field(arena, map, &key, value);
	} while (yaml->len && str_strip_prefix(yaml, indent));
	return map;
}

/* A fast path for the few forms that API servers write. A cluster's schema has some 700 values. */
static struct node *read_usual_form(struct arena *arena, struct str yaml)
{
	struct node *root;

	if (str_starts_with(yaml, STR("- "))) {
		root = node_new(arena, NODE_LIST, NO_POS);
		while (str_strip_prefix(&yaml, STR("- "))) {
			struct node *item = read_flat(arena, &yaml, STR("  "));

			if (!item)
				return NULL;
			node_add_item(arena, root, item);
		}
	} else {
		root = read_flat(arena, &yaml, STR(""));
	}
	return yaml.len ? NULL : root;
}

const struct node *extension_yaml_read(struct arena *arena, struct str yaml)
{
	struct node *root = read_usual_form(arena, yaml);
	struct diag ignored = {.arena = arena};

	if (root || yaml_read_settings(arena, &ignored, source_new(arena, STR(""), yaml), &root))
		return root;
	return NULL;
}

const struct node *extension_yaml_read_typed(struct arena *arena, struct str yaml)
{
	struct str word = str_trim(yaml);
	struct diag ignored = {.arena = arena};
	struct yaml_documents documents = {0};

	if (is_word(word))
		return node_new_scalar(arena, word, scalar_resolve(word), NO_POS);
	if (!yaml_read_resources(arena, &ignored, NULL, source_new(arena, STR(""), yaml),
				 &documents))
		return NULL;
	return documents.roots.count ? documents.roots.items[0] : NULL;
}

void extension_yaml_add_string(struct buf *yaml, struct str text)
{
	enum { DELETE = 0x7f };

	if (is_word(text) && scalar_resolve_setting(text) == TAG_STR) {
		buf_printf(yaml, "%.*s\n", STR_ARG(text));
		return;
	}
	buf_add_char(yaml, '"');
	for (size_t i = 0; i < text.len; i++) {
		unsigned char byte = (unsigned char)text.ptr[i];

		if (byte < ' ' || byte == DELETE || byte == '"' || byte == '\\')
			buf_printf(yaml, "\\x%02x", byte);
		else
			buf_add_char(yaml, text.ptr[i]);
	}
	buf_add(yaml, STR("\"\n"));
}
