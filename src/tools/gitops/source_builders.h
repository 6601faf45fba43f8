/* A builder for each way in which deployments see the files. Each is confined to its sources. */
#ifndef KUSTC_TOOLS_GITOPS_SOURCE_BUILDERS_H
#define KUSTC_TOOLS_GITOPS_SOURCE_BUILDERS_H

#include "tools/gitops/plan.h"

struct source_builder {
	struct storage storage;
	struct build_options options;
	struct builder *builder; /* NULL if `diag` says why the source cannot be opened */
	struct partial_builder {
		struct build_options options;
		struct builder *builder;
	} partial[NEEDS_ALL + 1]; /* by what each leaves out in addition; the first is unused */
	struct flux_artifact *artifact; /* NULL if `storage.fs` is a plain view */
	struct diag diag;
	struct load_log log; /* what each of its builds depends on */
};

/* Set the first three members and zero the rest. For one thread. */
struct source_builders {
	struct arena *arena;
	const struct repository *repository;
	const struct gitops_options *options;
	struct map by_key;
	ARRAY_OF(struct source_builder *) all;
};

/* Some source of the plan must have a `top`. The result lasts until the builders are closed. */
const struct source_builder *source_builders_get(struct source_builders *builders,
						 const struct plan *plan);
void source_builders_close(struct source_builders *builders);

#endif
