/* Manifest files and standard input, which `check` takes as they are, without a build. */
#ifndef KUSTC_TOOLS_CHECK_MANIFESTS_H
#define KUSTC_TOOLS_CHECK_MANIFESTS_H

#include "base/os/pool.h"
#include "kube/resource/set.h"
#include "kustomize/load/loader.h"

/* The argument that stands for standard input. */
#define STANDARD_INPUT "-"

/* Resources that would be applied together. */
struct manifest_set {
	struct str path; /* of its first file */
	struct resource_set resources;
};

struct manifests {
	ARRAY_OF(struct manifest_set) sets;
	struct source_list files; /* those that were read */
	struct str_list failed; /* the paths of the others */
};

/*
 * Reads the files into one set, as `kubectl apply` would apply them together. If two files have the
 * same resource they are alternatives, and then each file is a set. The arena of `diag` owns all.
 */
struct manifests manifests_read(struct diag *diag, struct pool *pool, const struct schemas *schemas,
				const struct str_list *paths);

/* Removes the warnings about what kustomize would refuse or lose, but kubectl reads well. */
void manifests_drop_kustomize_warnings(struct diag *diag);

/* Adds to each message about the output of `helm template` the template that it came from. */
void manifests_name_templates(const struct manifests *manifests, struct diag *diag);

#endif
