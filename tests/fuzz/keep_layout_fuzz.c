/* Edits of any kustomization, with its layout kept and without. No file is opened. */
#include "fuzz.h"

#include "tools/edit/keep_layout.h"
#include "tools/edit/lost_comments.h"
#include "tools/edit/metadata.h"
#include "tools/edit/overrides.h"

/* Each bit of `choice` adds to, changes or empties one field. */
static void change(struct editor *editor, size_t choice)
{
	struct kustomization *edited = editor->kustomization;
	struct located texts[] = {{STR("a:1")}, {STR("web:v2")}};
	struct located_list arguments = {texts, 2};

	if (choice & 1)
		ARRAY_PUSH(editor->arena, &edited->resources, without_pos(STR("a\nb")));
	else
		edited->resources.count /= 2;
	if (choice & 2)
		edit_set_images(editor, &arguments);
	if (choice & 4)
		edit_add_pairs(editor, &edited->common_labels, &arguments, true);
	else
		edited->common_labels.count /= 2;
	if (choice & 8)
		edited->namespace = without_pos(STR("1"));
	edited->patches.count /= 2;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};
	struct diag diag = {&arena};
	const struct source *source = fuzz_source(&arena, data, size);
	struct editor editor = {&arena, &diag, .keeps_layout = true};
	struct str text;

	editor.kustomization = kustomization_decode(&arena, &diag, source);
	if (editor.kustomization) {
		kustomization_complete(&arena, editor.kustomization);
		if (keep_layout_print(&diag, editor.kustomization, &text))
			FUZZ_REQUIRE(str_eq(text, source->text));
		change(&editor, size);
		keep_layout_print(&diag, editor.kustomization, &text);
		warn_of_comments_not_printed(&diag, source, source->text);
	}
	arena_release(&arena);
	return 0;
}
