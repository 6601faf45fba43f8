/* Any file must be refused, or give a layer that can be walked and compiled and read again. */
#include "fuzz.h"
#include "kube/schema/constraints.h"
#include "kube/schema/layer.h"

enum { WALK_DEPTH = 4, WALK_STEPS = 2000 };

struct walk {
	const struct schemas *schemas;
	struct diag *diag;
	unsigned steps;
};

static void visit(struct walk *walk, const struct schema *schema, unsigned depth)
{
	if (!schema || depth > WALK_DEPTH || walk->steps++ > WALK_STEPS)
		return;

	struct merge_rule rule = schema_merge_rule(schema);

	FUZZ_REQUIRE(rule.merges || !rule.key_count);
	FUZZ_REQUIRE(schema_describe(schema).type <= SCHEMA_BOOLEAN);

	const struct constraints *constraints = schema_constraints(walk->schemas, schema);

	if (constraints) {
		FUZZ_REQUIRE(!constraints->allowed || constraints->allowed->len);
		visit(walk, constraints->excluded, depth + 1);
		ARRAY_EACH(branch, &constraints->one_of)
			visit(walk, *branch, depth + 1);
	}
	visit(walk, schema_items(walk->schemas, walk->diag, schema), depth + 1);
	visit(walk, schema_field(walk->schemas, walk->diag, schema, STR("env")), depth + 1);
	for (size_t i = 0; i < schema_field_count(schema); i++)
		visit(walk,
		      schema_field(walk->schemas, walk->diag, schema, schema_field_name(schema, i)),
		      depth + 1);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};
	struct diag diag = {.arena = &arena};
	struct schema_store *store = schema_store_new();
	struct walk walk = {
		schemas_add_file(schemas_default(store), &diag, fuzz_source(&arena, data, size)),
		&diag};

	FUZZ_REQUIRE(!walk.schemas == (diag_first_error(&diag) != NULL));
	if (walk.schemas) {
		struct source compiled = {STR("compiled"), schemas_compile(walk.schemas, &arena)};
		struct layer layer = {.arena = &arena};

		FUZZ_REQUIRE(layer_read(&layer, &diag, &compiled));
		ARRAY_EACH(type, &layer.types)
			visit(&walk,
			      schemas_find_type(walk.schemas, &diag, (*type)->name.api_version,
						(*type)->name.kind),
			      0);
	}
	schema_store_free(store);
	arena_release(&arena);
	return 0;
}
