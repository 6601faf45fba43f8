/* The input as the path of a replacement's source and target, and of a field spec. */
#include "kube/resource/field_path.h"
#include "kube/resource/spec_walk.h"
#include "resources.h"

static const char widget[] = "kind: Widget\n"
			     "metadata: {name: a, labels: null}\n"
			     "list: [{name: a, ports: [1, 2]}, {name: 'b.c'}, null, text, []]\n"
			     "json: '{\"a\": [{\"b\": 1}]}'\n"
			     "yaml: 'a: &x {b: c}'\n";

static bool accept_any(struct spec_walk *walk, struct node *node)
{
	(void)walk;
	return node != NULL;
}

enum use { USE_SOURCE, USE_TARGET, USE_SPEC, USE_COUNT };

static bool follow(struct step *step, struct resource *resource, struct str path, enum use use,
		   bool creates)
{
	struct path_request request = {field_path_split(step->arena, path), creates, NODE_SCALAR};
	struct spec_walk walk = {
		.step = step, .visit = accept_any, .creates = creates, .create_kind = NODE_MAP};
	struct node_list matches = {0};
	struct node *found;

	if (use == USE_SOURCE)
		return field_path_get(step, resource->root, &request, &found);
	if (use == USE_TARGET)
		return field_path_match(step, resource->root, &request, &matches);
	return spec_walk_path(&walk, resource, &(struct field_spec){.path = path, .create = true});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};

	for (int run = 0; run < USE_COUNT * 2; run++) {
		struct diag diag = {&arena};
		struct step step = {&arena, &diag, .id = 1};
		struct resource *resource = fuzz_resources(&step, widget).items[0];
		bool followed = follow(&step, resource, (struct str){(const char *)data, size},
				       (enum use)(run / 2), run % 2);

		FUZZ_REQUIRE(followed == !diag_first_error(&diag));
		fuzz_print(&arena, resource->root);
	}
	arena_release(&arena);
	return 0;
}
