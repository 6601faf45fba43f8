#include "tools/check/subjects.h"

#include "base/core/map.h"
#include "kube/resource/resource.h"

struct field_index {
	struct arena arena;
	struct map by_resource; /* by address, to a map from place_of to a path */
};

/* Sources are copied to mark secrets, and the copies share their text. */
static struct str place_of(struct arena *arena, struct pos pos)
{
	const char *place = pos.source ? pos.source->text.ptr + pos.offset : NULL;

	return (struct str){arena_copy(arena, &place, sizeof(place)), sizeof(place)};
}

static void add_place(struct arena *arena, struct map *paths, struct pos pos, struct str path)
{
	void **slot = map_slot(arena, paths, place_of(arena, pos));

	/* A map starts where its first key does, and stands for that key too. */
	if (!*slot)
		*slot = arena_copy(arena, &path, sizeof(path));
}

/* An item is known by its name and never by its index, which changes when another is inserted. */
static void add_places(struct arena *arena, struct map *paths, const struct node *node,
		       struct str path)
{
	FIELD_EACH(field, node) {
		struct str inner =
			str_format(arena, "%.*s.%.*s", STR_ARG(path), STR_ARG(field_name(field)));

		add_place(arena, paths, node_pos(&field->key), inner);
		add_place(arena, paths, node_pos(field->value), inner);
		add_places(arena, paths, field->value, inner);
	}
	ITEM_EACH(item, node) {
		struct str inner = str_format(arena, "%.*s[%.*s]", STR_ARG(path),
					      STR_ARG(node_value(node_get(*item, STR("name")))));

		add_place(arena, paths, node_pos(*item), inner);
		add_places(arena, paths, *item, inner);
	}
}

static struct str field_at(struct field_index *index, const struct resource *resource,
			   struct pos pos)
{
	struct map *paths = map_get_by_address(&index->by_resource, resource);

	if (!paths) {
		paths = ARENA_NEW(&index->arena, struct map);
		add_places(&index->arena, paths, resource->root, STR(""));
		map_put_by_address(&index->arena, &index->by_resource, resource, paths);
	}

	const struct str *path = map_get(paths, place_of(&index->arena, pos));

	return path ? *path : STR("");
}

static void name_resource(struct arena *arena, struct diag_subject *subject,
			  const struct resource *resource)
{
	const struct resource_id *id = &resource->id;
	struct str name = resource_unhashed_name(resource);

	subject->resource = str_format(arena, "%.*s %.*s/%.*s", STR_ARG(id->gvk.kind),
				       STR_ARG(id->namespace), STR_ARG(name));
	subject->origin = str_format(arena, "%.*s %.*s", STR_ARG(id->gvk.kind),
				     STR_ARG(str_or(resource->first_name, name)));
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
			name_resource(diag->arena, subject, each->about);
			subject->field =
				str_copy(diag->arena, field_at(&index, each->about, each->pos));
		}
		if (each->about && !each->chain)
			each->chain = chain_to(diag->arena, each->about);
		each->subject = subject;
	}
	arena_release(&index.arena);
}
