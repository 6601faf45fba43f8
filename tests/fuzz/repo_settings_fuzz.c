/* A .kustc.yaml is refused with an error, or none of its paths leads outside by its text. */
#include "fuzz.h"

#include "base/core/path.h"
#include "tools/settings/repo_settings.h"

static void require_inside(struct str path)
{
	FUZZ_REQUIRE(path.len && !path_is_absolute(path) && !path_climbs(path));
	FUZZ_REQUIRE(!str_contains(path, STR("://")));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};
	struct diag diag = {.arena = &arena};
	struct repo_settings settings = {0};

	if (repo_settings_parse(&settings, &diag, fuzz_source(&arena, data, size))) {
		ARRAY_EACH(path, &settings.openapi)
			require_inside(path->text);
		ARRAY_EACH(path, &settings.schema)
			require_inside(path->text);
		ARRAY_EACH(source, &settings.local_sources)
			require_inside(source->value.text);
	} else {
		FUZZ_REQUIRE(diag_first_error(&diag) != NULL);
	}
	arena_release(&arena);
	return 0;
}
