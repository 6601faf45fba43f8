/* The input is a JSON Schema, and its `example` is a resource. Checking must not change that. */
#include "fuzz.h"

#include "kube/schema/describe.h"
#include "tools/validate/validate.h"
#include "yaml/read/read.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};
	struct diag diag = {.arena = &arena};
	struct schema_store *store = schema_store_new();
	const struct source *file = fuzz_source(&arena, data, size);
	struct schema_type_name type = {STR("example.com/v1"), STR("Thing")};
	const struct schemas *schemas =
		schemas_add_json_schema(schemas_default(store), &diag, file, type);
	struct node *root = NULL;

	FUZZ_REQUIRE(!schemas == (diag_first_error(&diag) != NULL));
	if (schemas && json_read(&arena, &diag, file, &root) &&
	    node_is_map(node_get(root, STR("example")))) {
		struct resource resource = {
			.root = node_get(root, STR("example")),
			.id = {.api_version = type.api_version, .gvk = {.kind = type.kind}},
		};
		const struct node *before = node_copy(&arena, resource.root);

		validate_against_schema(&diag, schemas, &resource, resource.root, false,
					&(size_t){0});
		FUZZ_REQUIRE(node_equal(before, resource.root));
	}
	schema_store_free(store);
	arena_release(&arena);
	return 0;
}
