/* A patch's target. The input is its kind, name, namespace and two selectors, between `;`. */
#include "base/core/memory.h"
#include "kube/resource/match.h"
#include "resources.h"

static const char resources_text[] =
	"{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: [a, b]}}\n"
	"---\n"
	"{apiVersion: apps/v1, kind: Deployment,\n"
	" metadata: {name: web, namespace: shop, labels: {tier: 1}, annotations: {a: null}}}\n";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};
	struct diag diag = {&arena};
	struct step step = {&arena, &diag};
	struct resource_set set = {.schemas = fuzz_schemas()};
	struct resource_list resources = fuzz_resources(&step, resources_text), selected;
	struct selector selector = {0};
	struct located *parts[] = {&selector.kind, &selector.name, &selector.namespace,
				   &selector.label_selector, &selector.annotation_selector};
	struct str rest = {(const char *)data, size};

	for (size_t i = 0; i < COUNT_OF(parts); i++)
		str_cut(rest, ';', &parts[i]->text, &rest);
	ARRAY_EACH(resource, &resources)
		FUZZ_REQUIRE(resource_push_history(&step, *resource) &&
			     resource_set_append(&step, &set, *resource));

	bool ok = resources_select(&step, &set, &selector, &selected);

	FUZZ_REQUIRE(ok == !diag_first_error(&diag));
	FUZZ_REQUIRE(selected.count <= set.count);
	arena_release(&arena);
	return 0;
}
