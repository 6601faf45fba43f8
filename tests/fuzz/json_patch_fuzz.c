/* JSON patches, applied to one resource. */
#include "fuzz.h"

#include "kustomize/patch/json_patch.h"
#include "yaml/read/read.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};
	struct diag diag = {&arena};
	struct source target = {
		.text = STR("{\"l\": [1, null, {\"a\": []}], \"m\": {\"a/b\": \"x\"}}")};
	struct json_patch patch;
	struct node *root;

	FUZZ_REQUIRE(json_read(&arena, &diag, &target, &root));

	bool applied = json_patch_read(&arena, &diag, fuzz_source(&arena, data, size), &patch) &&
		       json_patch_apply(&(struct step){&arena, &diag, .id = 1}, &patch, &root);

	FUZZ_REQUIRE(applied == !diag_first_error(&diag));
	FUZZ_REQUIRE(!applied || node_is_map(root));
	arena_release(&arena);
	return 0;
}
