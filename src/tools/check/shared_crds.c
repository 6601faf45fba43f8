#include "tools/check/shared_crds.h"

#include <stdlib.h>

#include "tools/check/given_schemas.h"

/* A CRD is kept as text, which is compact. Most are never needed, and so are never read again. */
struct crd_text {
	struct str root; /* the first in byte order of those that render it */
	struct str text, spec;
};

struct crd_texts {
	ARRAY_MEMBERS(struct crd_text *);
};

struct str kind_key(struct arena *arena, const struct gvk *type)
{
	return str_concat(arena, str_concat(arena, type->group, STR("/")), type->kind);
}

struct str defined_kind_key(struct arena *arena, const struct resource *resource)
{
	if (!str_is(resource->id.gvk.kind, "CustomResourceDefinition"))
		return STR("");

	const struct node *spec = node_get(resource->root, STR("spec"));
	struct gvk defined = {
		.group = node_text(node_get(spec, STR("group"))),
		.kind = node_text(node_get(node_get(spec, STR("names")), STR("kind"))),
	};

	return kind_key(arena, &defined);
}

/* Keys are printed in order, so this leaves out the metadata, which overlays often change. */
static struct str spec_of(struct str printed)
{
	size_t start = str_find(printed, STR("\nspec:\n"));

	return start == STR_NOT_FOUND ? printed : str_skip(printed, start);
}

static struct crd_text *keep_text(struct shared_crds *crds, struct str defined_kind,
				  struct str printed)
{
	struct arena *arena = &crds->arena;
	struct crd_text *crd = ARENA_NEW(arena, struct crd_text);
	struct crd_texts *of_kind = map_get(&crds->by_kind, defined_kind);

	if (!of_kind) {
		of_kind = ARENA_NEW(arena, struct crd_texts);
		map_put(arena, &crds->by_kind, str_copy(arena, defined_kind), of_kind);
	}
	crd->text = str_copy(arena, printed);
	crd->spec = spec_of(crd->text);
	ARRAY_PUSH(arena, of_kind, crd);
	map_put(arena, &crds->by_spec, crd->spec, crd);
	return crd;
}

void shared_crds_add(struct shared_crds *crds, struct str root, struct str defined_kind,
		     struct str printed)
{
	pthread_mutex_lock(&crds->lock);

	struct crd_text *crd = map_get(&crds->by_spec, spec_of(printed));

	if (!crd)
		crd = keep_text(crds, defined_kind, printed);
	if (!crd->root.ptr || str_compare(root, crd->root) < 0)
		crd->root = str_copy(&crds->arena, root);
	pthread_mutex_unlock(&crds->lock);
}

static int compare_texts(const void *left, const void *right)
{
	const struct crd_text *a = *(struct crd_text *const *)left;
	const struct crd_text *b = *(struct crd_text *const *)right;
	int by_root = str_compare(a->root, b->root);

	return by_root ? by_root : str_compare(a->spec, b->spec);
}

struct schemas_list shared_crds_find(struct shared_crds *crds, struct arena *arena,
				     const struct schemas *schemas, const struct resource_id *id)
{
	struct crd_texts *of_kind = map_get(&crds->by_kind, kind_key(arena, &id->gvk));
	struct schemas_list found = {0};

	if (!of_kind)
		return found;
	qsort(of_kind->items, of_kind->count, sizeof(struct crd_text *), compare_texts);
	ARRAY_EACH(crd, of_kind) {
		/* The faults of a malformed CRD are reported with the root that renders it. */
		struct diag ignored = {.arena = arena};
		struct source file = {.path = STR("the CRD of another root"), .text = (*crd)->text};
		const struct schemas *with_crd = schemas_add_file(schemas, &ignored, &file);

		if (with_crd && schemas_have_whole_type(with_crd, arena, id))
			ARRAY_PUSH(arena, &found, with_crd);
	}
	return found;
}

void shared_crds_release(struct shared_crds *crds)
{
	arena_release(&crds->arena);
}
