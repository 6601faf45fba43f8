/* The rendered objects that deployments depend on: sources, variables and settings. */
#ifndef KUSTC_TOOLS_GITOPS_CLUSTER_OBJECTS_H
#define KUSTC_TOOLS_GITOPS_CLUSTER_OBJECTS_H

#include "base/core/map.h"
#include "kube/resource/set.h"

/* The kind under which an ArtifactGenerator is found, by the name of each artifact that it makes.
 */
#define EXTERNAL_ARTIFACT "ExternalArtifact"

/* Set `arena` and zero the rest. It borrows the resources. */
struct cluster_objects {
	struct arena *arena;

	/* An object may be rendered after its user, so those of the previous pass count too. */
	struct map current, previous;
};

struct object_key {
	struct str cluster, kind, namespace, name;
};

/* "Kind/namespace/name", as --local-sources takes it. */
struct str object_key_name(struct arena *arena, struct object_key key);

/* Of two objects with one key, the later is found. */
void cluster_objects_add(struct cluster_objects *objects, struct str cluster,
			 const struct resource_set *resources);
void cluster_objects_begin_pass(struct cluster_objects *objects);

/* Both return NULL if there is none. */
const struct resource *cluster_objects_find(const struct cluster_objects *objects,
					    struct object_key key);
const struct resource *cluster_objects_argocd_settings(const struct cluster_objects *objects,
						       struct str cluster);

#endif
