/* The input is a pattern, a space and a text. */
#include "fuzz.h"

#include "base/text/regexp.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};
	struct diag diag = {.arena = &arena};
	struct located pattern = {0};
	struct str text;
	bool in_whole = false, in_part = false;

	str_cut(fuzz_source(&arena, data, size)->text, ' ', &pattern.text, &text);

	struct regexp *whole = regexp_compile(&arena, &diag, pattern, REGEXP_WHOLE);
	struct regexp *part = regexp_compile(&arena, &diag, pattern, REGEXP_ANYWHERE);

	if (whole && part && regexp_match(whole, &diag, text, &in_whole) &&
	    regexp_match(part, &diag, text, &in_part))
		FUZZ_REQUIRE(in_part || !in_whole);
	else
		FUZZ_REQUIRE(diag_first_error(&diag));
	arena_release(&arena);
	return 0;
}
