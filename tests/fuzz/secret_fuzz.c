/* Finding secrets in any text, and masking them in any tree. */
#include "fuzz.h"

#include "kube/secret/mask.h"
#include "kube/secret/secret.h"
#include "kube/secret/text.h"
#include "kube/secret/urls.h"
#include "yaml/write/print.h"

static void require_ordered_ranges(struct arena *arena, struct str text, enum text_use use)
{
	struct text_ranges ranges = secret_find_in_text(arena, text, use, NULL);

	ARRAY_EACH(range, &ranges) {
		FUZZ_REQUIRE(range->start < range->end && range->end <= text.len);
		FUZZ_REQUIRE(range == ranges.items || range[-1].end < range->start);
	}
}

static void mask_document(struct arena *arena, struct node *root)
{
	struct diag ignored = {.arena = arena};
	struct secret_values values = {arena};
	struct buf printed = {0};

	secret_values_add_credentials(&values, root);
	secret_mark_tree(arena, root, false);
	secret_mask(arena, &values, root, STR("***"));
	yaml_print(&printed, &ignored, root);
	buf_release(&printed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};
	struct diag ignored = {.arena = &arena};
	const struct source *source = fuzz_source(&arena, data, size);
	struct yaml_documents documents = {0};

	require_ordered_ranges(&arena, source->text, TEXT_OF_DATA);
	require_ordered_ranges(&arena, source->text, TEXT_OF_FILE);
	url_without_credentials(&arena, source->text);
	if (yaml_read_resources(&arena, &ignored, NULL, source, &documents))
		ARRAY_EACH(root, &documents.roots)
			mask_document(&arena, *root);
	arena_release(&arena);
	return 0;
}
