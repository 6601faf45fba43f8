/* The `primaryLocationLineHash` of SARIF, by which GitHub follows an alert from commit to commit.
 */
#ifndef KUSTC_TOOLS_CHECK_LINE_HASHES_H
#define KUSTC_TOOLS_CHECK_LINE_HASHES_H

#include "base/core/str.h"

struct line_hash {
	uint64_t value; /* of the line and the text that follows it */
	size_t occurrence; /* of that value in the file, from 1 */
};

struct line_hashes {
	ARRAY_MEMBERS(struct line_hash);
};

/*
 * One for each line, counting what follows the last line break. They are those that GitHub's
 * upload-sarif computes, since it warns of each that differs.
 */
struct line_hashes line_hashes_of(struct arena *arena, struct str text);

#endif
