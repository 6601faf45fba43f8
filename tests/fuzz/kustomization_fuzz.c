/* Any text is decoded or refused with an error, and what `edit` prints can be read again. */
#include "fuzz.h"
#include "kustomize/config/builtin.h"
#include "tools/edit/encode.h"
#include "tools/edit/file_text.h"
#include "yaml/read/read.h"

static struct str printed(struct diag *diag, const struct kustomization *kustomization)
{
	struct buf out = {0};
	bool succeeded = print_kustomization(&out, diag, kustomization);
	struct str text = buf_finish(&out, diag->arena);

	return succeeded ? text : STR("");
}

static void check_kustomization(struct arena *arena, const struct source *source)
{
	struct diag diag = {.arena = arena};
	const struct kustomization *kustomization = kustomization_read(arena, &diag, source);
	struct buf out = {0};

	FUZZ_REQUIRE(!kustomization == (diag_first_error(&diag) != NULL));
	if (!kustomization)
		return;
	file_text_print(&out, &diag, kustomization);
	buf_release(&out);

	struct str text = printed(&diag, kustomization);

	FUZZ_REQUIRE(kustomization_decode(arena, &diag, source_new(arena, STR("printed"), text)));
}

static void check_other_settings(struct arena *arena, const struct source *source)
{
	struct diag diag = {.arena = arena};
	struct replacements replacements = {0};
	struct value_add_targets targets = {0};
	struct yaml_documents documents;
	struct spec_tables tables;
	struct builtin builtin;

	spec_tables_read(arena, &diag, source, &tables);
	replacements_read(arena, &diag, source, &replacements);
	value_add_targets_read(arena, &diag, source, &targets);
	if (!yaml_read_resources(arena, &diag, NULL, source, &documents))
		return;
	ARRAY_EACH(root, &documents.roots) {
		struct diag own = {.arena = arena};

		FUZZ_REQUIRE(builtin_decode(arena, &own, *root, &builtin) ==
			     !diag_first_error(&own));
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};
	const struct source *source = fuzz_source(&arena, data, size);

	check_kustomization(&arena, source);
	check_other_settings(&arena, source);
	arena_release(&arena);
	return 0;
}
