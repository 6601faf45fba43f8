#include "kube/schema/kustomize_view.h"

#include "kube/schema/store.h"

/* A view is a copy of a stack, with which it shares the results of lookups. */
static const struct schemas *view_of(struct arena *arena, const struct schemas *stack,
				     struct schema_needs *needs)
{
	struct schemas *view = arena_copy(arena, stack, sizeof(*stack));

	*needs = (struct schema_needs){0};
	view->needs = needs;
	return view;
}

const struct schemas *kustomize_view_start(struct arena *arena, const struct schemas *schemas,
					   struct schema_needs *needs)
{
	return view_of(arena, schemas_default(schemas->store), needs);
}

/* A merge loads the built-in schema at once. A scope only has it loaded later, after the file. */
static enum precedence precedence_after(const struct schema_needs *needs)
{
	if (needs->by_merge)
		return FILE_OVER_BUILT_IN;
	return needs->by_scope ? BUILT_IN_OVER_FILE : FILE_ALONE;
}

const struct schemas *kustomize_view_choose(const struct schemas *view, struct diag *diag,
					    const struct source *file, enum file_view *outcome)
{
	const struct schemas *with_file =
		schemas_add_file(schemas_default(view->store), diag, file);

	if (!with_file)
		return NULL;

	struct stack_id id = with_file->id;
	const struct layer *layer = id.lowest->layer;

	id.precedence = precedence_after(view->needs);
	*outcome = id.precedence == FILE_ALONE ? FILE_INSTEAD_OF_BUILT_IN : FILE_WITH_BUILT_IN;
	if (layer->is_manifests || layer->encoding == ENCODING_PROTOBUF) {
		*outcome = layer->is_manifests ? FILE_WITHOUT_DEFINITIONS : FILE_UNREADABLE;
		id.lowest = NULL;
	}
	pthread_mutex_lock(&view->store->lock);

	const struct schemas *stack = store_intern_stack(view->store, id);

	pthread_mutex_unlock(&view->store->lock);
	return view_of(diag->arena, stack, view->needs);
}

void kustomize_view_note_merge(const struct schemas *schemas)
{
	if (schemas->needs)
		schemas->needs->by_merge = true;
}
