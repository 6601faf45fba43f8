/* The export of any schema, and its field specs, must be files that kustc reads again. */
#include "fuzz.h"
#include "kube/schema/compile.h"
#include "kustomize/config/builtin.h"
#include "tools/openapi/configurations.h"
#include "tools/openapi/export.h"

static void convert(struct diag *diag, const struct schemas *schemas)
{
	struct arena *arena = diag->arena;
	struct spec_tables tables = configurations_derive(diag, schemas);
	struct source file = {STR("made"), configurations_print(arena, &tables)};

	FUZZ_REQUIRE(!file.text.len || spec_tables_read(arena, diag, &file, &tables));
	if (openapi_export(diag, schemas, &file.text))
		FUZZ_REQUIRE(layer_read(&(struct layer){.arena = arena}, diag, &file));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};
	struct diag diag = {.arena = &arena};
	struct schema_store *store = schema_store_new();
	const struct schemas *schemas =
		schemas_add_file(schemas_default(store), &diag, fuzz_source(&arena, data, size));

	if (schemas)
		convert(&diag, schemas);
	schema_store_free(store);
	arena_release(&arena);
	return 0;
}
