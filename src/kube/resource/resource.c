#include "kube/resource/resource.h"

#include "kube/resource/build_state.h"
#include "kube/resource/metadata.h"

struct resource *resource_new(struct arena *arena, const struct schemas *schemas, struct node *root)
{
	struct resource *resource = ARENA_NEW(arena, struct resource);

	resource->root = root;
	resource_read_id(resource, schemas);
	resource->first_name = resource->id.name;
	return resource;
}

struct resource *resource_clone(struct arena *arena, const struct resource *resource)
{
	struct resource *copy = arena_copy(arena, resource, sizeof(*resource));

	copy->root = node_clone(arena, resource->root);
	if (resource->hash_layout) {
		copy->hash_layout =
			arena_copy(arena, resource->hash_layout, sizeof(*resource->hash_layout));
		copy->hash_layout->capacity = 0; /* so that a push copies the table */
	}
	return copy;
}

void resource_track_layout(struct arena *arena, struct resource *resource, bool always)
{
	if (!(always || (resource->state.flags & RESOURCE_NEEDS_HASH)) ||
	    !resource_is_hashed_whole(resource))
		return;
	resource->hash_layout = ARENA_NEW(arena, struct hash_layout);

	struct node *root =
		hash_layout_read(arena, resource->hash_layout, node_pos(resource->root));

	if (root)
		resource->root = root;
}

struct node *resource_copy_patch(struct step *step, struct resource *target,
				 const struct node *patch)
{
	struct node *tracked =
		has_hash_layout(target->root)
			? hash_layout_read(step->arena, target->hash_layout, node_pos(patch))
			: NULL;

	if (!tracked) {
		node_mark_layout_unknown(target->root);
		return node_make_copy(step, patch);
	}
	node_stamp(step, tracked);
	return tracked;
}

void resource_take_tree(struct resource *resource, const struct resource *other)
{
	resource->root = other->root;
	node_mark_layout_unknown(resource->root); /* its layout indexes are those of `other` */
}

/* A resource and its metadata have few fields, and their id is read after every step. */
__attribute__((always_inline)) static inline const struct node *id_part(const struct node *map,
									struct str name)
{
	const struct field *field = node_scan_fields(map, name);

	return field ? field->value : NULL;
}

void resource_read_id(struct resource *resource, const struct schemas *schemas)
{
	struct resource_id *id = &resource->id;
	const struct node *metadata = id_part(resource->root, STR("metadata"));
	struct str api_version = node_text(id_part(resource->root, STR("apiVersion")));
	struct str kind = node_text(id_part(resource->root, STR("kind")));

	id->name = node_value(id_part(metadata, STR("name")));
	id->namespace = node_value(id_part(metadata, STR("namespace")));
	if (str_eq(kind, id->gvk.kind) && str_eq(api_version, id->api_version))
		return;
	id->api_version = api_version;
	id->gvk = gvk_from(api_version, kind);
	id->cluster_scoped = schemas_is_cluster_scoped(schemas, api_version, kind);
}

struct str resource_unhashed_name(const struct resource *resource)
{
	struct str name = resource->id.name;
	size_t dash = str_find_last_char(name, '-');

	return resource->state.flags & RESOURCE_NEEDS_HASH && dash != STR_NOT_FOUND
		       ? str_slice(name, 0, dash)
		       : name;
}

struct pos resource_pos(const struct resource *resource)
{
	const struct node *name = metadata_get(resource->root, STR("name"));

	return node_pos(name && name->source && !node_is_substituted(name) ? name : resource->root);
}

struct str id_describe(struct arena *arena, const struct resource_id *id)
{
	bool typed = id->api_version.len > 0;

	return str_format(arena, "%.*s %.*s%s%.*s%s%.*s%s", STR_ARG(id->gvk.kind),
			  STR_ARG(id->namespace), id->namespace.len ? "/" : "", STR_ARG(id->name),
			  typed ? " (" : "", STR_ARG(id->api_version), typed ? ")" : "");
}

bool id_eq(const struct resource_id *a, const struct resource_id *b)
{
	return str_eq(a->name, b->name) && gvk_eq(&a->gvk, &b->gvk) &&
	       str_eq(id_effective_namespace(a), id_effective_namespace(b));
}

struct resource_id resource_past_id(const struct resource *resource, const struct history *entry)
{
	struct resource_id id = resource->id;

	id.gvk.kind = entry->kind;
	id.name = entry->name;
	id.namespace = entry->namespace;
	id.cluster_scoped = false; /* the namespace is NO_NAMESPACE already */
	return id;
}

struct resource_id resource_original_id(const struct resource *resource)
{
	const struct history *history = resource->state.history;

	return history ? resource_past_id(resource, history->oldest) : resource->id;
}

bool resource_push_history(struct step *step, struct resource *resource)
{
	const struct resource_id *id = &resource->id;

	/* Kustomize keeps the history in annotations, so later steps find that map present. */
	if (!metadata_ensure_annotations(step, resource->root))
		return false;
	if (!id->name.len && resource->state.history)
		return error_at(step->diag, resource_pos(resource),
				"this %.*s has lost its `metadata.name`", STR_ARG(id->gvk.kind));
	if (str_has_char(id->name, ','))
		warning_at(
			step->diag, "comma-in-name", resource_pos(resource),
			"kustomize crashes when it moves or renames a resource with a comma in its name");
	if (id->name.len)
		resource->state.history =
			history_push(step->arena, resource->state.history, id->gvk.kind, id->name,
				     id_effective_namespace(id));
	return build_state_mirror(step, &resource->state, resource->root);
}

const struct history *history_push(struct arena *arena, const struct history *older,
				   struct str kind, struct str name, struct str namespace)
{
	struct history *entry = ARENA_NEW(arena, struct history);

	*entry = (struct history){older, older ? older->oldest : entry, kind, name, namespace};
	return entry;
}

const struct name_chain *name_chain_push(struct arena *arena, const struct name_chain *older,
					 struct str name)
{
	struct name_chain link = {older, name};

	return arena_copy(arena, &link, sizeof(link));
}

struct str behavior_name(enum behavior behavior)
{
	static const char *const names[] = {[BEHAVIOR_CREATE] = "create",
					    [BEHAVIOR_REPLACE] = "replace",
					    [BEHAVIOR_MERGE] = "merge"};

	return str_or(str_from(names[behavior]), STR("unspecified"));
}

enum behavior behavior_from(struct str word)
{
	for (enum behavior known = BEHAVIOR_CREATE; known <= BEHAVIOR_MERGE; known++)
		if (str_eq(word, behavior_name(known)))
			return known;
	return BEHAVIOR_UNSPECIFIED;
}
