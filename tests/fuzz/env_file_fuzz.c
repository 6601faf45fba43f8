/* Env files, in any encoding. */
#include "base/core/utf8.h"
#include "fuzz.h"
#include "kustomize/generate/key_values.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};
	struct diag diag = {&arena};
	struct key_values pairs = {0};
	bool read = env_file_read(&arena, &diag, fuzz_source(&arena, data, size), &pairs);

	FUZZ_REQUIRE(read == !diag_first_error(&diag));
	ARRAY_EACH(pair, &pairs) {
		FUZZ_REQUIRE(pair->key.text.len && !str_has_char(pair->key.text, '='));
		FUZZ_REQUIRE(utf8_is_valid(pair->key.text) && utf8_is_valid(pair->value.text));
		FUZZ_REQUIRE(!str_has_char(pair->value.text, '\n'));
		FUZZ_REQUIRE(pair->key.pos.offset < pair->key.pos.source->text.len);
	}
	arena_release(&arena);
	return 0;
}
