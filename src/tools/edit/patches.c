#include "tools/edit/patches.h"

static bool selectors_equal(const struct selector *a, const struct selector *b)
{
	if (!a || !b)
		return a == b;
	return str_eq(a->group.text, b->group.text) && str_eq(a->version.text, b->version.text) &&
	       str_eq(a->kind.text, b->kind.text) && str_eq(a->name.text, b->name.text) &&
	       str_eq(a->namespace.text, b->namespace.text) &&
	       str_eq(a->label_selector.text, b->label_selector.text) &&
	       str_eq(a->annotation_selector.text, b->annotation_selector.text);
}

/* The command line cannot give options, so it never names a patch that has some. */
static bool is_same_patch(const struct patch_settings *listed, const struct patch_settings *given)
{
	return str_eq(listed->path.text, given->path.text) &&
	       str_eq(listed->patch.text, given->patch.text) &&
	       selectors_equal(listed->target, given->target) && !listed->options;
}

static void drop_empty_target(struct patch_settings *patch)
{
	if (selectors_equal(patch->target, &(struct selector){0}))
		patch->target = NULL;
}

void edit_add_patch(struct editor *editor, struct patch_settings patch)
{
	drop_empty_target(&patch);
	ARRAY_EACH(listed, &editor->kustomization->patches)
		editor->untouched |= is_same_patch(listed, &patch);
	if (editor->untouched)
		warn_no_effect(editor, "that patch is listed already");
	else
		ARRAY_PUSH(editor->arena, &editor->kustomization->patches, patch);
}

void edit_remove_patch(struct editor *editor, struct patch_settings patch)
{
	struct kustomization *kustomization = editor->kustomization;
	size_t kept = 0;

	drop_empty_target(&patch);
	ARRAY_EACH(listed, &kustomization->patches)
		if (!is_same_patch(listed, &patch))
			kustomization->patches.items[kept++] = *listed;
	editor->untouched = kept == kustomization->patches.count;
	kustomization->patches.count = kept;
	if (editor->untouched)
		warn_no_effect(editor, "no patch has exactly that text or path, and that target");
}
