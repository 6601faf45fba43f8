/* The rules for built-in kinds and for whole builds take any resources, and change none. */
#include "resources.h"

#include "kube/validation/validation.h"
#include "tools/check/printed_types.h"
#include "tools/mistakes/mistakes.h"
#include "tools/validate/formats.h"

static void validate(struct arena *arena, const struct resource *resource)
{
	struct validation_options options = {.release = 34, .is_placeholder = value_is_placeholder};
	const struct node *before = node_copy(arena, resource->root);
	struct violation_list violations = find_violations(arena, resource, options);

	ARRAY_EACH(violation, &violations)
		FUZZ_REQUIRE(violation->message.len && violation->hint.len);
	FUZZ_REQUIRE(node_equal(before, resource->root));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};
	struct diag diag = {&arena};
	struct step step = {&arena, &diag};
	struct resource_list resources = {0};
	struct resource_set set = {.schemas = fuzz_schemas()};

	if (resources_read(&step, NULL, set.schemas, fuzz_source(&arena, data, size), &resources))
		ARRAY_EACH(resource, &resources)
			if (retype_as_printed(&diag, (*resource)->root) &&
			    resource_set_append(&step, &set, *resource))
				validate(&arena, *resource);
	report_mistakes(&diag, &set, NULL, false);
	arena_release(&arena);
	return 0;
}
