/* Fuzzes reading and writing back a document that is held in a string. */
#include "fuzz.h"

#include "base/core/utf8.h"
#include "yaml/layout/embedded.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};
	struct diag diag = {&arena};
	const struct source *source = fuzz_source(&arena, data, size);
	struct node host = node_scalar(source->text, TAG_STR, (struct pos){source, 0});
	struct embedded document;
	struct str text;

	if (utf8_is_valid(source->text) && embedded_read(&arena, &host, &document)) {
		bool written = embedded_write(&arena, &diag, &document, &text);

		FUZZ_REQUIRE(written ? utf8_is_valid(text) : diag_first_error(&diag) != NULL);
	}
	arena_release(&arena);
	return 0;
}
