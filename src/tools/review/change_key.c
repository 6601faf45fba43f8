#include "tools/review/change_key.h"

#include "base/core/ascii.h"
#include "base/core/buf.h"
#include "base/core/path.h"
#include "base/text/sha256.h"
#include "kube/secret/secret.h"

/* Overlays are often called after their namespace, so one word stands for both. */
static const struct str own_word = STR_INIT("<root>");

static void add_word(struct root_words *words, struct str word, struct str replacement)
{
	if (word.len)
		map_put(words->arena, &words->replacements, word,
			arena_copy(words->arena, &replacement, sizeof(replacement)));
}

void root_words_add_name(struct root_words *words, struct str root)
{
	add_word(words, path_base(root), own_word);
}

void root_words_add_resources(struct root_words *words, const struct resource_set *resources)
{
	ARRAY_EACH(each, resources) {
		const struct resource *resource = *each;

		add_word(words, resource->id.namespace, own_word);
		if (resource->first_name.len && !str_eq(resource->first_name, resource->id.name) &&
		    !str_is(resource->id.gvk.kind, "Namespace"))
			add_word(words, resource->id.name, resource->first_name);
	}
}

struct key_writer {
	const struct root_words *words;
	bool shows_secrets;
	struct buf out;
};

static bool is_in_name(char c)
{
	return ascii_is_alphanumeric(c) || c == '-';
}

static void write_word(struct key_writer *writer, struct str word)
{
	const struct str *replacement = map_get(&writer->words->replacements, word);

	buf_add(&writer->out, replacement ? *replacement : word);
}

static void write_text(struct key_writer *writer, struct str text)
{
	/* A name may have dots, which elsewhere part the names in an address. */
	if (map_get(&writer->words->replacements, text)) {
		write_word(writer, text);
		text.len = 0;
	}
	for (size_t start = 0, end = 0; start < text.len; start = end) {
		bool is_name = is_in_name(text.ptr[start]);

		while (end < text.len && is_in_name(text.ptr[end]) == is_name)
			end++;
		write_word(writer, str_slice(text, start, end));
	}
	buf_add_char(&writer->out, '\0');
}

static void write_tree(struct key_writer *writer, const struct node *node)
{
	/* Masked secrets look alike, whatever their values. */
	if (!node || (secret_has_mark(node) && !writer->shows_secrets)) {
		buf_add_char(&writer->out, node ? '*' : '-');
		return;
	}
	buf_add_char(&writer->out, '(');
	buf_add_char(&writer->out, (char)(node->kind << 4 | node->tag));
	if (node_is_scalar(node))
		write_text(writer, node_text(node));
	ITEM_EACH(item, node)
		write_tree(writer, *item);
	FIELD_EACH(field, node) {
		write_text(writer, field_name(field));
		write_tree(writer, field->value);
	}
	buf_add_char(&writer->out, ')');
}

static void write_difference(struct key_writer *writer, struct str label, const struct node *before,
			     const struct node *after);

static void write_maps(struct key_writer *writer, const struct node *before,
		       const struct node *after)
{
	FIELD_EACH(field, before)
		write_difference(writer, field_name(field), field->value,
				 node_get(after, field_name(field)));
	FIELD_EACH(field, after)
		if (!node_find(before, field_name(field)))
			write_difference(writer, field_name(field), NULL, field->value);
}

/* Overlays add items of their own, so no index is written, and the equal ends are left out. */
static void write_lists(struct key_writer *writer, const struct node *before,
			const struct node *after)
{
	size_t start = 0, earlier_end = before->len, later_end = after->len;

	while (start < earlier_end && start < later_end &&
	       node_equal(before->items[start], after->items[start]))
		start++;
	while (start < earlier_end && start < later_end &&
	       node_equal(before->items[earlier_end - 1], after->items[later_end - 1])) {
		earlier_end--;
		later_end--;
	}
	for (size_t i = start; i < earlier_end || i < later_end; i++) {
		const struct node *earlier = i < earlier_end ? before->items[i] : NULL;
		const struct node *later = i < later_end ? after->items[i] : NULL;

		write_difference(writer, node_value(node_get(later, STR("name"))), earlier, later);
	}
}

/* Writes nothing if they are equal. */
static void write_difference(struct key_writer *writer, struct str label, const struct node *before,
			     const struct node *after)
{
	size_t mark = writer->out.len;

	write_text(writer, label);

	size_t start = writer->out.len;

	if (node_is_map(before) && node_is_map(after)) {
		write_maps(writer, before, after);
	} else if (node_is_list(before) && node_is_list(after)) {
		write_lists(writer, before, after);
	} else if (!before || !after || !node_equal(before, after)) {
		write_tree(writer, before);
		write_tree(writer, after);
	}
	if (writer->out.len == start)
		writer->out.len = mark;
	else
		buf_add_char(&writer->out, '\1');
}

struct str change_key(struct arena *arena, const struct root_words *words,
		      struct resource_change change, bool shows_secrets)
{
	struct key_writer writer = {words, shows_secrets};
	uint8_t *digest = arena_alloc(arena, SHA256_BYTES);

	/* Nothing of a removed resource is shown but its name. */
	if (!change.after) {
		write_text(&writer, change.before->id.gvk.kind);
		write_text(&writer, change.before->id.name);
	} else {
		write_difference(&writer, STR(""), change.before ? change.before->root : NULL,
				 change.after->root);
	}
	sha256(buf_str(&writer.out), digest);
	buf_release(&writer.out);
	return (struct str){(const char *)digest, SHA256_BYTES};
}
