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

/* The annotation's value, in `arena`. */
struct str origin_text(struct arena *arena, const struct origin *origin);

/* The origin of a plugin, from the annotation on its configuration. False if it has none. */
bool origin_of_plugin(struct arena *arena, const struct resource *config, struct origin *origin);

/* Marks a resource just read from a file. Its other annotations stay as they are. */
bool origin_mark(struct step *step, struct resource *resource, struct str text);

/* Sets the annotation, and rebuilds the others as strings. */
bool origin_set(struct step *step, struct resource *resource, struct str text);

/* Logs a transformer on every resource, touched or not. One with no origin takes it as that. */
bool origin_log_transformer(struct step *step, struct resource_set *set,
			    const struct origin *origin);

#endif
