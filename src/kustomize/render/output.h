/* Finished resources as text. */
#ifndef KUSTC_KUSTOMIZE_RENDER_OUTPUT_H
#define KUSTC_KUSTOMIZE_RENDER_OUTPUT_H

#include "base/core/buf.h"
#include "base/os/pool.h"
#include "kube/resource/set.h"

/* Appends what `kustomize build` prints. After an error `out` holds a part of it. */
bool render_stream(struct buf *out, struct diag *diag, const struct resource_set *resources);

/* The same text in pieces, printed in parallel. `pool` may be NULL; `arena` owns the pieces. */
bool render_pieces(struct arena *arena, struct diag *diag, struct pool *pool,
		   const struct resource_set *resources, struct str_list *pieces);

struct rendered_file {
	struct str name; /* one path component */
	struct str text;
};

struct rendered_files {
	ARRAY_MEMBERS(struct rendered_file);
};

/* One file for each resource, as `build -o DIR` names them. Fails if two names clash. */
bool render_files(struct arena *arena, struct diag *diag, const struct resource_set *resources,
		  struct rendered_files *files);

#endif
