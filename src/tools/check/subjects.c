#include "tools/check/subjects.h"

#include "base/core/map.h"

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

static void add_place(struct arena *arena, struct map *paths, struct str place, struct str path)
{
	void **slot = map_slot(arena, paths, place);

	if (!*slot)
		*slot = arena_copy(arena, &path, sizeof(path));
}

/* An item is known by its name and never by its index, which changes when another is inserted. */
static void add_places(struct arena *arena, struct map *paths, const struct node *node,
		       struct str path)
{
	if (!node)
		return;
	FIELD_EACH(field, node) {
		struct str inner =
			str_format(arena, "%.*s.%.*s", STR_ARG(path), STR_ARG(field_name(field)));

		add_place(arena, paths, place_of(arena, node_pos(&field->key), true), inner);
		add_place(arena, paths, place_of(arena, node_pos(field->value), false), inner);
		add_places(arena, paths, field->value, inner);
	}
	ITEM_EACH(item, node) {
		struct str inner = str_format(arena, "%.*s[%.*s]", STR_ARG(path),
					      STR_ARG(node_value(node_get(*item, STR("name")))));

		add_place(arena, paths, place_of(arena, node_pos(*item), false), inner);
		add_places(arena, paths, *item, inner);
	}
}

static struct str field_of(struct field_index *index, const struct diagnostic *finding)
{
	const struct resource *resource = finding->about;
	struct arena *arena = &index->arena;
	struct map *paths = map_get_by_address(&index->by_resource, resource);

	if (!paths) {
		paths = ARENA_NEW(arena, struct map);
		add_place(arena, paths, place_of(arena, node_pos(resource->root), false), STR(""));
		add_places(arena, paths, resource->root, STR(""));
		map_put_by_address(arena, &index->by_resource, resource, paths);
	}

	/* A map starts where its first key does, so the rule has to tell which of them is meant. */
	bool means_key = str_is(str_from(finding->rule), "unknown-field");
	const struct str *path = map_get(paths, place_of(arena, finding->pos, means_key));

	if (!path)
		path = map_get(paths, place_of(arena, finding->pos, !means_key));
	return path ? *path : STR("");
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
			name_resource(diag->arena, subject, each->about);
			subject->field = str_copy(diag->arena, field_of(&index, each));
		}
		if (each->about && !each->chain)
			each->chain = chain_to(diag->arena, each->about);
		each->subject = subject;
	}
	arena_release(&index.arena);
}
