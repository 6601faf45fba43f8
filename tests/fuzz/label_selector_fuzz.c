#include "fuzz.h"

#include "kube/resource/label_selector.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};
	struct diag diag = {.arena = &arena};
	struct source *source = fuzz_source(&arena, data, size);
	struct label_selector *selector =
		label_selector_parse(&arena, &diag, (struct located){source->text, {source, 0}});
	struct node *labels = node_new(&arena, NODE_MAP, NO_POS);
	struct node key = node_scalar(STR("a"), TAG_STR, NO_POS);

	FUZZ_REQUIRE(!selector == !!diag_first_error(&diag));
	if (selector) {
		node_add_field(&arena, labels, &key,
			       node_new_scalar(&arena, STR("1"), TAG_STR, NO_POS));

		bool sees_label = label_selector_matches(selector, labels) !=
				  label_selector_matches(selector, NULL);

		FUZZ_REQUIRE(!sees_label || str_has_char(source->text, 'a'));
	}
	arena_release(&arena);
	return 0;
}
