/* What `flux build kustomization --dry-run` prints. */
#ifndef KUSTC_TOOLS_FLUX_FLUX_BUILD_H
#define KUSTC_TOOLS_FLUX_FLUX_BUILD_H

#include "base/core/map.h"
#include "tools/flux/flux_root.h"

struct flux_build {
	struct storage storage;
	struct builder *builder; /* of that storage, with flux_build_options */
	struct pool *pool; /* may be NULL */
	struct flux_cli_options options;

	bool recursive; /* the Kustomizations among the resources are built too */
	struct map local_sources; /* "Kind/namespace/name" to its folder, as a `struct str *` */
};

/* Sets `pieces` to the text for `object`, whose files are in `folder`. The arena is `diag`'s. */
bool flux_build(const struct flux_build *build, const struct flux_kustomization *object,
		struct str folder, struct diag *diag, struct str_list *pieces);

#endif
