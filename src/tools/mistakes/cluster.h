/*
 * The objects that references are resolved against: those of one build, or of several builds that
 * go to one cluster. Nothing changes it after the last cluster_add, so threads may share it.
 *
 * An empty namespace is decided only when the manifests are applied, so it matches any other.
 */
#ifndef KUSTC_TOOLS_MISTAKES_CLUSTER_H
#define KUSTC_TOOLS_MISTAKES_CLUSTER_H

#include "base/core/map.h"
#include "kube/resource/label_index.h"
#include "kube/resource/set.h"
#include "tools/mistakes/scan.h"

struct object {
	const struct resource *resource; /* the object itself, or the one that has it made */
	struct str kind, name, namespace;
	const struct history *history; /* NULL unless its name is that of `resource` */
	bool is_made_later; /* by a controller, so its keys and ports are unknown */
	bool has_namesake; /* a later object has its kind and name, in another namespace */
};

static inline bool object_is_hashed(const struct object *object)
{
	return object->resource->state.flags & RESOURCE_NEEDS_HASH;
}

/* Whether an object that was found for `namespace` is the only one that fits. */
static inline bool is_surely_meant(const struct object *object, struct str namespace)
{
	return namespace.len || !object->namespace.len || !object->has_namesake;
}

struct object_list {
	ARRAY_MEMBERS(const struct object *);
};

/* Set `arena` and zero the rest. It borrows the resources and the scans. */
struct cluster {
	struct arena *arena;
	struct map by_name, by_former_name, by_former_namespace, by_kind;
	struct object_list made_later;
	struct label_index pods; /* each owner is a struct pod */
	struct label_index services; /* each owner is a struct resource */
	bool has_changed_service; /* some Service was renamed or moved */
};

/* `scan` is that of `resources`. */
void cluster_add(struct cluster *cluster, const struct resource_set *resources,
		 const struct scan *scan);

struct object_name {
	struct str kind, namespace, name;
};

static inline struct object_name reference_name(const struct reference *reference)
{
	return (struct object_name){reference->kind, reference->namespace, reference->name};
}

/* Whether every cluster has it, or every one with Flux. */
bool is_standard_object(struct object_name object);

/* Each returns the first object that fits, or NULL. */
const struct object *cluster_find(const struct cluster *cluster, struct object_name name);

/* Finds an object that is in that namespace, and had that name before it was renamed. */
const struct object *cluster_find_renamed(const struct cluster *cluster, struct object_name name);

/* Finds an object that was in that namespace before it was moved, and has or had that name. */
const struct object *cluster_find_moved(const struct cluster *cluster, struct object_name name);

struct object_list cluster_list(const struct cluster *cluster, struct str kind);

#endif
