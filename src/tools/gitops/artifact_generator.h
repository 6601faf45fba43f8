/* Where the files of an ExternalArtifact come from, if Flux's ArtifactGenerator makes it. */
#ifndef KUSTC_TOOLS_GITOPS_ARTIFACT_GENERATOR_H
#define KUSTC_TOOLS_GITOPS_ARTIFACT_GENERATOR_H

#include "kube/resource/resource.h"

struct artifact_origin {
	struct str kind, namespace, name; /* of the source; the namespace may be "" */
	struct str path;
};

/*
 * Finds `path` of the artifact in the source. Both paths are clean and start with a slash. This
 * fails unless the artifact is made of whole folders of one source that keep their places relative
 * to each other, since only then does a build in the source give the same result.
 */
bool artifact_origin_find(struct arena *arena, const struct resource *generator,
			  struct str artifact, struct str path, struct artifact_origin *origin);

#endif
