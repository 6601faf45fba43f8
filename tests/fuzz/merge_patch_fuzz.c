/* Strategic merge: each later document of the input is a patch to the first. */
#include "kustomize/patch/merge.h"
#include "resources.h"
#include "yaml/read/read.h"

static void merge_all(struct step *step, const struct node_list *roots)
{
	struct node *target = roots->items[0];
	bool deleted = false;

	for (size_t i = 1; i < roots->count && !deleted && node_is_map(target); i++) {
		bool merged =
			merge_patch(step, fuzz_schemas(), NULL, target, roots->items[i], &deleted);

		FUZZ_REQUIRE(merged == !diag_first_error(step->diag));
		if (!merged)
			return;
		FUZZ_REQUIRE(node_is_map(target));
		fuzz_print(step->arena, target);
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};
	struct diag diag = {&arena};
	struct yaml_documents documents = {0};

	if (yaml_read_resources(&arena, &diag, NULL, fuzz_source(&arena, data, size), &documents) &&
	    documents.roots.count)
		merge_all(&(struct step){&arena, &diag, .id = 1, .lints = true}, &documents.roots);
	arena_release(&arena);
	return 0;
}
