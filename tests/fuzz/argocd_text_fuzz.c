/* The input is a text, a space and a path. The text is tried as a file pattern and for variables.
 */
#include "fuzz.h"

#include "tools/argocd/app_variables.h"
#include "tools/argocd/file_pattern.h"

static struct str with_dollars_doubled(struct arena *arena, struct str text)
{
	struct str_list parts = str_split(arena, text, STR("$"));

	return str_join(arena, &parts, STR("$$"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};
	struct diag diag = {&arena};
	struct argocd_application application = {.name.text = STR("shop")};
	struct argocd_source source = {0};
	struct argocd_request request = {&application, &source};
	struct str text, path;
	bool matched;

	str_cut(fuzz_source(&arena, data, size)->text, ' ', &text, &path);

	const struct regexp *pattern = file_pattern_compile(&arena, (struct located){text});

	if (pattern && !regexp_match(pattern, &diag, path, &matched))
		FUZZ_REQUIRE(diag_first_error(&diag));
	argocd_expand(&arena, &request, text);
	FUZZ_REQUIRE(
		str_eq(argocd_expand(&arena, &request, with_dollars_doubled(&arena, text)), text));
	arena_release(&arena);
	return 0;
}
