/* Fuzzes the printers and the conversions, which must agree on what a tree means. */
#include "fuzz.h"

#include "yaml/edit/convert.h"
#include "yaml/layout/emit.h"
#include "yaml/read/read.h"
#include "yaml/write/print.h"

static void check_document(struct step *step, struct node *root)
{
	struct buf out = {0};
	bool printed = yaml_print(&out, step->diag, root);
	struct str text = buf_finish(&out, step->arena);
	struct node *copy = node_copy(step->arena, root);

	FUZZ_REQUIRE(printed || diag_first_error(step->diag));
	yaml_emit(&out, root);
	yaml_print_decoded(&out, step->diag, root);
	FUZZ_REQUIRE(json_print(&out, step->diag, root) || !printed);
	buf_release(&out);
	if (!printed)
		return;
	FUZZ_REQUIRE(yaml_convert_to_json(step, copy) && yaml_convert_from_json(step, copy));
	FUZZ_REQUIRE(yaml_convert_printed(step, root));

	/* A key `<<` is printed plain, and so reads back as a merge. */
	if (node_is_map(root) && root->len && !str_contains(text, STR("<<"))) {
		struct yaml_documents read = {0};

		FUZZ_REQUIRE(yaml_read_resources(step->arena, step->diag, NULL,
						 source_new(step->arena, STR("output"), text),
						 &read));
		FUZZ_REQUIRE(read.roots.count == 1 && node_equal(read.roots.items[0], root));
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};
	struct diag diag = {&arena};
	struct yaml_documents documents = {0};

	if (yaml_read_resources(&arena, &diag, NULL, fuzz_source(&arena, data, size), &documents))
		ARRAY_EACH(root, &documents.roots)
			check_document(&(struct step){&arena, &diag}, *root);
	arena_release(&arena);
	return 0;
}
