#include "tools/check/shared_crds.h"

#include <stdlib.h>

#include "tools/check/given_schemas.h"
#include "yaml/tree/digest.h"
#include "yaml/write/print.h"

/* A CRD is kept as text, which is compact. Most are never needed, and so are never read again. */
struct crd_text {
	struct str root; /* the first in byte order of those that render it */
	struct str text;
	struct str key; /* the digest of its `spec`: overlays often change the metadata */
};

struct crd_texts {
	ARRAY_MEMBERS(struct crd_text *);
};

struct str kind_key(struct arena *arena, const struct gvk *type)
{
	return str_concat(arena, str_concat(arena, type->group, STR("/")), type->kind);
}

struct str defined_kind_key(struct arena *arena, const struct resource *crd)
{
	const struct node *spec = node_get(crd->root, STR("spec"));
	struct gvk defined = {
		.group = node_text(node_get(spec, STR("group"))),
		.kind = node_text(node_get(node_get(spec, STR("names")), STR("kind"))),
	};

	return kind_key(arena, &defined);
}

/* The caller holds the lock. */
static struct crd_text *add_entry(struct shared_crds *crds, struct str key, struct str defined_kind)
{
	struct arena *arena = &crds->arena;
	struct crd_text *entry = ARENA_NEW(arena, struct crd_text);
	struct crd_texts *of_kind = map_get(&crds->by_kind, defined_kind);

	if (!of_kind) {
		of_kind = ARENA_NEW(arena, struct crd_texts);
		map_put(arena, &crds->by_kind, str_copy(arena, defined_kind), of_kind);
	}
	entry->key = str_copy(arena, key);
	ARRAY_PUSH(arena, of_kind, entry);
	map_put(arena, &crds->by_spec, entry->key, entry);
	return entry;
}

/* Only the thread that made the entry calls this, and it prints without holding the lock. */
static void fill_entry(struct shared_crds *crds, struct arena *scratch, struct crd_text *entry,
		       const struct resource *crd)
{
	struct diag ignored = {.arena = scratch};
	struct buf text = {0};

	yaml_print(&text, &ignored, crd->root);
	pthread_mutex_lock(&crds->lock);
	entry->text = buf_finish(&text, &crds->arena);
	pthread_mutex_unlock(&crds->lock);
}

void shared_crds_add(struct shared_crds *crds, struct arena *scratch, struct str root,
		     const struct resource *crd)
{
	struct digest digest = tree_digest(node_get(crd->root, STR("spec")));
	struct str key = {(const char *)&digest, sizeof(digest)};

	pthread_mutex_lock(&crds->lock);

	struct crd_text *entry = map_get(&crds->by_spec, key);
	bool is_new = !entry;

	if (is_new)
		entry = add_entry(crds, key, defined_kind_key(scratch, crd));
	if (is_new || str_compare(root, entry->root) < 0)
		entry->root = str_copy(&crds->arena, root);
	pthread_mutex_unlock(&crds->lock);
	if (is_new)
		fill_entry(crds, scratch, entry, crd);
}

static int compare_texts(const void *left, const void *right)
{
	const struct crd_text *a = *(struct crd_text *const *)left;
	const struct crd_text *b = *(struct crd_text *const *)right;
	int by_root = str_compare(a->root, b->root);

	return by_root ? by_root : str_compare(a->key, b->key);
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
