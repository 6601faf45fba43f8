/* Flux's ignore patterns. The input is a path, then `|`, then the text of a `.sourceignore`. */
#include "base/core/path.h"
#include "fuzz.h"
#include "tools/flux/ignore_patterns.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};
	struct str path, text;

	str_cut((struct str){(const char *)data, size}, '|', &path, &text);
	path = path_clean(&arena, path);

	struct ignore_patterns patterns = ignore_patterns_read(&arena, STR("input"), text);
	struct str inside = str_concat(&arena, path, STR("/file"));
	const struct ignore_pattern *as_file = ignore_patterns_match(&patterns, path, false);
	const struct ignore_pattern *as_folder = ignore_patterns_match(&patterns, path, true);
	const struct ignore_pattern *within = ignore_patterns_match(&patterns, inside, false);

	/* What matches a file matches a folder of that name, and so all that is inside it. */
	FUZZ_REQUIRE(!as_file || (as_folder && as_folder >= as_file));
	FUZZ_REQUIRE(!as_folder || (within && within >= as_folder));
	arena_release(&arena);
	return 0;
}
