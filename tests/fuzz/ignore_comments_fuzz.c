/* The comments that silence findings come in order, and each reaches a part of the text. */
#include "fuzz.h"

#include "tools/settings/ignore_comments.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};
	struct ignore_comments comments =
		ignore_comments_find(&arena, fuzz_source(&arena, data, size));

	ARRAY_EACH(comment, &comments) {
		FUZZ_REQUIRE(data[comment->pos.offset] == '#');
		FUZZ_REQUIRE(comment->start < comment->end && comment->end <= size + 1);
		FUZZ_REQUIRE(comment == comments.items || comment[-1].start <= comment->start);
		ARRAY_EACH(rule, &comment->rules)
			FUZZ_REQUIRE(rule->text.len && rule->pos.offset + rule->text.len <= size);
	}
	arena_release(&arena);
	return 0;
}
