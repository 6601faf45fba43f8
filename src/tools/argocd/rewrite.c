#include "tools/argocd/rewrite.h"

#include "tools/edit/encode.h"
#include "tools/edit/file_text.h"

static void take_text(struct arena *arena, struct kustomization *kustomization, struct buf *text)
{
	kustomization->source =
		source_new(arena, kustomization->source->path, buf_finish(text, arena));
}

bool rewrite_as_edit(struct diag *diag, struct kustomization *kustomization, struct pos cause)
{
	struct buf text = {0};
	bool printed = file_text_print(&text, diag, kustomization);

	take_text(diag->arena, kustomization, &text);
	if (!printed || file_text_means(diag, kustomization->source, kustomization))
		return printed;
	warning_at(
		diag, "comment-in-value", cause,
		"when Argo CD sets this, a comment or blank line of %.*s becomes part of the value above it",
		STR_ARG(kustomization->source->path));
	diag_hint(diag, "remove the comments after that file's multi-line strings");

	const struct kustomization *read =
		kustomization_decode(diag->arena, diag, kustomization->source);

	if (!read)
		return false;
	*kustomization = *read;
	kustomization_complete(diag->arena, kustomization);
	return true;
}

bool rewrite_sorted(struct diag *diag, struct kustomization *kustomization)
{
	struct buf text = {0};
	bool printed = print_kustomization(&text, diag, kustomization);

	take_text(diag->arena, kustomization, &text);
	return printed;
}
