#include "tools/gitops/cluster_objects.h"

#include "base/core/memory.h"
#include "tools/argocd/argocd_settings.h"
#include "tools/gitops/declaration.h"

struct str object_key_name(struct arena *arena, struct object_key key)
{
	struct str parts[] = {key.kind, namespace_or_default(key.namespace), key.name};

	return str_join(arena, &(struct str_list){parts, COUNT_OF(parts)}, STR("/"));
}

static struct str text_of(struct arena *arena, struct object_key key)
{
	return str_concat(arena, str_concat(arena, key.cluster, STR("\0")),
			  object_key_name(arena, key));
}

static void put(struct cluster_objects *objects, struct object_key key, struct resource *resource)
{
	map_put(objects->arena, &objects->current, text_of(objects->arena, key), resource);
}

static bool is_needed(const struct gvk *type)
{
	if (!type->group.len)
		return str_is(type->kind, "ConfigMap") || str_is(type->kind, "Secret");
	return str_is(type->group, "source.toolkit.fluxcd.io") &&
	       !str_is(type->kind, EXTERNAL_ARTIFACT);
}

static void add_object(struct cluster_objects *objects, struct str cluster, struct resource *object)
{
	const struct resource_id *id = &object->id;

	if (is_needed(&id->gvk))
		put(objects, (struct object_key){cluster, id->gvk.kind, id->namespace, id->name},
		    object);
	if (argocd_is_settings(object))
		put(objects, (struct object_key){cluster}, object);
	if (!str_is(id->gvk.kind, "ArtifactGenerator"))
		return;

	const struct node *artifacts = object_spec(object, STR("artifacts"));

	ITEM_EACH(artifact, artifacts)
		put(objects,
		    (struct object_key){cluster, STR(EXTERNAL_ARTIFACT), id->namespace,
					node_value(node_get(*artifact, STR("name")))},
		    object);
}

void cluster_objects_add(struct cluster_objects *objects, struct str cluster,
			 const struct resource_set *resources)
{
	ARRAY_EACH(resource, resources)
		add_object(objects, cluster, *resource);
}

void cluster_objects_begin_pass(struct cluster_objects *objects)
{
	objects->previous = objects->current;
	objects->current = (struct map){0};
}

const struct resource *cluster_objects_find(const struct cluster_objects *objects,
					    struct object_key key)
{
	struct str text = text_of(objects->arena, key);
	const struct resource *found = map_get(&objects->current, text);

	return found ? found : map_get(&objects->previous, text);
}

const struct resource *cluster_objects_argocd_settings(const struct cluster_objects *objects,
						       struct str cluster)
{
	return cluster_objects_find(objects, (struct object_key){cluster});
}
