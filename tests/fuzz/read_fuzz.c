/* Fuzzes the readers of both YAML dialects, and the rendering of their diagnostics. */
#include "fuzz.h"

#include "base/core/utf8.h"
#include "base/diag/diag_text.h"
#include "yaml/read/read.h"

static void check_tree(const struct node *node, bool settings)
{
	FUZZ_REQUIRE(node->offset <= node->source->text.len);
	FUZZ_REQUIRE(settings || utf8_is_valid(node_text(node)));
	FUZZ_REQUIRE(!node->schema_comment || node_schema_comment(node).len);
	FIELD_EACH(field, node) {
		FUZZ_REQUIRE(!settings || node_find(node, field_name(field)) == field);
		FUZZ_REQUIRE(!settings || field->key.tag == TAG_STR);
		check_tree(&field->key, settings);
		check_tree(field->value, settings);
	}
	ITEM_EACH(item, node)
		check_tree(*item, settings);
}

/* Reads each top-level string as an inline patch, to exercise the positions of its errors. */
static void read_inline(struct arena *arena, struct diag *diag, const struct node *root)
{
	struct node *inner;

	FIELD_EACH(field, root)
		if (node_is_string(field->value))
			yaml_read_settings(arena, diag,
					   source_embedded(arena, node_located(field->value)),
					   &inner);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};
	struct diag diag = {&arena};
	const struct source *source = fuzz_source(&arena, data, size);
	struct yaml_documents documents;
	struct node *root;
	struct buf text = {0};
	bool read = yaml_read_resources(&arena, &diag, NULL, source, &documents);

	FUZZ_REQUIRE(read == !diag_first_error(&diag));
	ARRAY_EACH(each, &documents.roots)
		check_tree(*each, false);
	if (yaml_read_settings(&arena, &diag, source, &root) && root) {
		check_tree(root, true);
		read_inline(&arena, &diag, root);
	}
	diag_render(&text, &diag, (struct diag_options){0});
	FUZZ_REQUIRE(utf8_is_valid(buf_str(&text)) && !str_has_char(buf_str(&text), '\x1b'));
	buf_release(&text);
	arena_release(&arena);
	return 0;
}
