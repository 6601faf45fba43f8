#include "tools/check/subjects.h"

#include "base/core/buf.h"
#include "base/core/map.h"

/* A CRD has thousands of fields, so only the paths that a finding asks for are written out. */
struct linked_path {
	const struct linked_path *parent; /* NULL for the resource itself */
	struct str name;
	bool is_item;
};

struct field_index {
	struct arena arena;
	struct map by_resource; /* by address, to a map from place_of to a path */
};

/* Sources are copied to mark secrets, and the copies share their text. */
static struct str place_of(struct arena *arena, struct pos pos, bool is_key)
{
	uintptr_t place[] = {pos.source ? (uintptr_t)pos.source->text.ptr + pos.offset : 0, is_key};

	return (struct str){arena_copy(arena, place, sizeof(place)), sizeof(place)};
}

static void add_place(struct arena *arena, struct map *paths, struct str place,
		      struct linked_path *path)
{
	void **slot = map_slot(arena, paths, place);

	if (!*slot)
		*slot = path;
}

static struct linked_path *path_below(struct arena *arena, const struct linked_path *parent,
				      struct str name, bool is_item)
{
	return arena_copy(arena, &(struct linked_path){parent, name, is_item},
			  sizeof(struct linked_path));
}

/* An item is known by its name and never by its index, which changes when another is inserted. */
static void add_places(struct arena *arena, struct map *paths, const struct node *node,
		       const struct linked_path *path)
{
	if (!node)
		return;
	FIELD_EACH(field, node) {
		struct linked_path *inner = path_below(arena, path, field_name(field), false);

		add_place(arena, paths, place_of(arena, node_pos(&field->key), true), inner);
		add_place(arena, paths, place_of(arena, node_pos(field->value), false), inner);
		add_places(arena, paths, field->value, inner);
	}
	ITEM_EACH(item, node) {
		struct linked_path *inner =
			path_below(arena, path, node_value(node_get(*item, STR("name"))), true);

		add_place(arena, paths, place_of(arena, node_pos(*item), false), inner);
		add_places(arena, paths, *item, inner);
	}
}

static void write_path(struct buf *text, const struct linked_path *path)
{
	if (!path || !path->parent)
		return;
	write_path(text, path->parent);
	buf_printf(text, path->is_item ? "[%.*s]" : ".%.*s", STR_ARG(path->name));
}

static const struct linked_path *field_of(struct field_index *index,
					  const struct diagnostic *finding)
{
	const struct resource *resource = finding->about;
	struct arena *arena = &index->arena;
	struct map *paths = map_get_by_address(&index->by_resource, resource);

	if (!paths) {
		struct linked_path *top = ARENA_NEW(arena, struct linked_path);

		paths = ARENA_NEW(arena, struct map);
		add_place(arena, paths, place_of(arena, node_pos(resource->root), false), top);
		add_places(arena, paths, resource->root, top);
		map_put_by_address(arena, &index->by_resource, resource, paths);
	}

	/* A map starts where its first key does, so the rule has to tell which of them is meant. */
	bool means_key = str_is(str_from(finding->rule), "unknown-field");
	const struct linked_path *path = map_get(paths, place_of(arena, finding->pos, means_key));

	return path ? path : map_get(paths, place_of(arena, finding->pos, !means_key));
}

struct str subject_origin(struct arena *arena, const struct resource *resource)
{
	return str_format(arena, "%.*s %.*s", STR_ARG(resource->id.gvk.kind),
			  STR_ARG(str_or(resource->first_name, resource_unhashed_name(resource))));
}

static void name_resource(struct arena *arena, struct diag_subject *subject,
			  const struct resource *resource)
{
	const struct resource_id *id = &resource->id;

	subject->resource =
		str_format(arena, "%.*s %.*s/%.*s", STR_ARG(id->gvk.kind), STR_ARG(id->namespace),
			   STR_ARG(resource_unhashed_name(resource)));
	subject->origin = subject_origin(arena, resource);
}

static const struct entry_chain *chain_to(struct arena *arena, const struct resource *resource)
{
	struct entry_chain chain = {resource->brought_by};

	return chain.entry.source ? arena_copy(arena, &chain, sizeof(chain)) : NULL;
}

void subjects_name(struct diag *diag, const struct diagnostic *earlier, struct str root)
{
	struct field_index index = {0};

	for (struct diagnostic *each = earlier ? earlier->next : diag->first; each;
	     each = each->next) {
		if (each->subject)
			continue;

		struct diag_subject *subject = ARENA_NEW(diag->arena, struct diag_subject);

		subject->root = root;
		if (each->about) {
			struct buf field = {0};

			name_resource(diag->arena, subject, each->about);
			write_path(&field, field_of(&index, each));
			subject->field = buf_finish(&field, diag->arena);
		}
		if (each->about && !each->chain)
			each->chain = chain_to(diag->arena, each->about);
		each->subject = subject;
	}
	arena_release(&index.arena);
}
