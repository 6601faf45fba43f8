/* Fuzzes the JSON reader, and compares it with the YAML reader where both should agree. */
#include "fuzz.h"

#include "base/core/utf8.h"
#include "yaml/read/read.h"

/* Tags are left out: 1e999 is a number only to JSON. */
static bool same_content(const struct node *a, const struct node *b)
{
	if (a->kind != b->kind || a->len != b->len || !str_eq(node_text(a), node_text(b)))
		return false;
	FIELD_EACH(field, a) {
		const struct field *other = b->fields + (field - a->fields);

		if (!same_content(&field->key, &other->key) ||
		    !same_content(field->value, other->value))
			return false;
	}
	ITEM_EACH(item, a)
		if (!same_content(*item, b->items[item - a->items]))
			return false;
	return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};
	struct diag diag = {&arena};
	const struct source *source = fuzz_source(&arena, data, size);
	struct yaml_documents documents;
	struct node *root;
	bool read = json_read(&arena, &diag, source, &root);

	FUZZ_REQUIRE(read == !diag_first_error(&diag));
	/* YAML takes some characters beyond ASCII for line breaks. */
	if (read && root->kind != NODE_SCALAR && root->len && ascii_length(source->text) == size) {
		FUZZ_REQUIRE(yaml_read_resources(&arena, &diag, NULL, source, &documents));
		FUZZ_REQUIRE(diag.first || same_content(root, documents.roots.items[0]));
	}
	arena_release(&arena);
	return 0;
}
