/* Upstream: FixKustomizationPreMarshalling in api/types/kustomization.go. */
#include "tools/edit/fix.h"

static void move_patches(struct editor *editor, struct kustomization *kustomization)
{
	struct str text;

	ARRAY_EACH(patch, &kustomization->patches_json6902)
		ARRAY_PUSH(editor->arena, &kustomization->patches, *patch);
	ARRAY_CLEAR(&kustomization->patches_json6902);
	ARRAY_EACH(entry, &kustomization->patches_strategic_merge) {
		struct patch_settings patch = {.pos = entry->pos};

		if (editor_try_read(editor, entry->text, &text))
			patch.path = *entry;
		else
			patch.patch = *entry;
		ARRAY_PUSH(editor->arena, &kustomization->patches, patch);
	}
	ARRAY_CLEAR(&kustomization->patches_strategic_merge);
}

static bool move_common_labels(struct editor *editor, struct kustomization *kustomization)
{
	struct pairs common = kustomization->common_labels;

	ARRAY_EACH(entry, &kustomization->labels) {
		ARRAY_EACH(pair, &entry->pairs) {
			const struct pair *duplicate = pairs_find(&common, pair->key.text);

			if (!duplicate)
				continue;
			error_at(editor->diag, pair->key.pos,
				 "label `%.*s` is in both labels and commonLabels",
				 STR_ARG(pair->key.text));
			return error_related(editor->diag, duplicate->key.pos, "the other is here");
		}
	}
	if (common.count)
		ARRAY_PUSH(editor->arena, &kustomization->labels,
			   (struct label_settings){.pairs = common, .include_selectors = true});
	ARRAY_CLEAR(&kustomization->common_labels);
	return true;
}

bool edit_fix_fields(struct editor *editor)
{
	move_patches(editor, editor->kustomization);
	return move_common_labels(editor, editor->kustomization);
}
