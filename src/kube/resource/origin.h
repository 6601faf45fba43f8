/*
 * The annotations that `buildMetadata` asks for: where a resource came from, and which
 * transformers ran. Upstream: api/resource/origin.go.
 */
#ifndef KUSTC_KUBE_RESOURCE_ORIGIN_H
#define KUSTC_KUBE_RESOURCE_ORIGIN_H

#include "kube/resource/set.h"

#define ORIGIN_ANNOTATION STR("config.kubernetes.io/origin")
#define TRANSFORMATIONS_ANNOTATION STR("alpha.config.kubernetes.io/transformations")

/* A file, or a generator or transformer and the file that configures it. Parts may be "". */
struct origin {
	struct str path, repo, ref;
	struct str configured_in;
	struct str api_version, kind, name, namespace;
};

/* Returns the value of the origin annotation, in `arena`. */
struct str origin_text(struct arena *arena, const struct origin *origin);

/* Derives a plugin's origin from the annotation on its `config`. Returns false if it has none. */
bool origin_of_plugin(struct arena *arena, const struct resource *config, struct origin *origin);

/* Sets the origin of a resource just read from a file. Its other annotations stay as they are. */
bool origin_set_on_read(struct step *step, struct resource *resource, struct str text);

/* Sets the origin annotation, and rebuilds the other annotations as strings. */
bool origin_set(struct step *step, struct resource *resource, struct str text);

/*
 * Adds a transformer to the transformations annotation of every resource, changed or not. A
 * resource that has no origin gets the transformer as its origin instead.
 */
bool origin_log_transformer(struct step *step, struct resource_set *set,
			    const struct origin *origin);

#endif
