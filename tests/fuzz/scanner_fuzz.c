/* Whatever the scanner takes, libyaml reads as the same tree, in both dialects. */
#include "fuzz.h"

#include "../unit/both_readers.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};
	const struct source *source = fuzz_source(&arena, data, size);

	FUZZ_REQUIRE(read_both_ways(source, 0, size, DIALECT_V3) != READERS_DIFFER);
	FUZZ_REQUIRE(read_both_ways(source, 0, size, DIALECT_V2) != READERS_DIFFER);
	arena_release(&arena);
	return 0;
}
