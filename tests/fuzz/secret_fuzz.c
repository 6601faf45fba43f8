/* Finding secrets in any text, and masking them in any tree. */
#include "fuzz.h"

#include "kube/secret/mask.h"
#include "kube/secret/secret.h"
#include "kube/secret/text.h"
#include "kube/secret/urls.h"
#include "yaml/write/print.h"

static void require_ordered_spans(struct arena *arena, struct str text, enum text_use use)
{
	struct spans spans = secret_find_in_text(arena, text, use, NULL);

	ARRAY_EACH(span, &spans) {
		FUZZ_REQUIRE(span->start < span->end && span->end <= text.len);
		FUZZ_REQUIRE(span == spans.items || span[-1].end < span->start);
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

	require_ordered_spans(&arena, source->text, TEXT_OF_DATA);
	require_ordered_spans(&arena, source->text, TEXT_OF_FILE);
	url_without_credentials(&arena, source->text);
	if (yaml_read_resources(&arena, &ignored, NULL, source, &documents))
		ARRAY_EACH(root, &documents.roots)
			mask_document(&arena, *root);
	arena_release(&arena);
	return 0;
}
