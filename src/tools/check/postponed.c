#include "tools/check/postponed.h"

#include <stdlib.h>

/* Makes a copied tree independent of the texts and sources that it borrows. */
static void detach(struct arena *arena, struct pos_copier *copier, struct node *node)
{
	node->source = diag_store_copy_pos(copier, node_pos(node)).source;
	if (node_is_scalar(node))
		node->text = str_copy(arena, node_text(node)).ptr;
	ITEM_EACH(item, node)
		detach(arena, copier, *item);
	FIELD_EACH(field, node) {
		detach(arena, copier, &field->key);
		detach(arena, copier, field->value);
	}
}

static struct node *copy_tree(struct arena *arena, struct pos_copier *copier,
			      const struct node *tree)
{
	struct node *copy = node_copy(arena, tree);

	detach(arena, copier, copy);
	return copy;
}

static struct subject copy_subject(struct arena *arena, struct pos_copier *copier,
				   struct subject subject)
{
	const struct resource *original = subject.resource;
	struct resource *copy =
		resource_new(arena, subject.schemas, copy_tree(arena, copier, original->root));

	copy->position = original->position;
	copy->first_name = str_copy(arena, original->first_name);
	copy->brought_by = diag_store_copy_pos(copier, original->brought_by);
	copy->state.flags = original->state.flags;
	copy->may_hold_directive = original->may_hold_directive;
	subject.resource = copy;
	subject.root = str_copy(arena, subject.root);
	if (subject.earlier)
		subject.earlier = copy_tree(arena, copier, subject.earlier);
	return subject;
}

void postponed_add(struct postponed *postponed, const struct subjects *subjects)
{
	struct diag_store *store = &postponed->store;
	struct arena arena = {0}, scratch = {0};
	struct pos_copier copier = {store, &scratch};
	struct subjects copies = {0};

	if (!subjects->count)
		return;
	ARRAY_EACH(subject, subjects)
		ARRAY_PUSH(&scratch, &copies, copy_subject(&arena, &copier, *subject));
	pthread_mutex_lock(&store->lock);
	arena_adopt(&store->arena, &arena);
	ARRAY_EACH(copy, &copies)
		ARRAY_PUSH(&store->arena, &postponed->subjects, *copy);
	pthread_mutex_unlock(&store->lock);
	arena_release(&scratch);
}

static int compare_subjects(const void *left, const void *right)
{
	const struct subject *a = left, *b = right;
	uint32_t first = a->resource->position, second = b->resource->position;
	int by_root = str_compare(a->root, b->root);

	return by_root ? by_root : (first > second) - (first < second);
}

void postponed_sort(struct postponed *postponed)
{
	struct subjects *subjects = &postponed->subjects;

	if (subjects->count > 1)
		qsort(subjects->items, subjects->count, sizeof(*subjects->items), compare_subjects);
}

void postponed_release(struct postponed *postponed)
{
	arena_release(&postponed->store.arena);
}
