/*
 * The schemas of `check --schema`, which validate but take no part in a build. A folder gives the
 * schema files directly in it, and is also a catalogue of GROUP/KIND_VERSION.json files.
 */
#ifndef KUSTC_TOOLS_CHECK_GIVEN_SCHEMAS_H
#define KUSTC_TOOLS_CHECK_GIVEN_SCHEMAS_H

#include <pthread.h>

#include "base/core/map.h"
#include "kube/resource/resource.h"
#include "kustomize/load/loader.h"

struct given_schemas {
	pthread_mutex_t lock; /* guards `arena` and `stacks` while roots are built */
	struct arena arena;
	struct load_log log;
	const struct loader *loader;
	struct source_list files;
	struct str_list catalogues; /* the folders, as they were given */
	struct str_list passed_over; /* the files in those folders that are no schema */
	struct map stacks; /* from a stack to the same with `files` added */
};

/*
 * Reads `paths`, but none of a catalogue's files. `schemas` is any stack of the store in use.
 * Messages point into `given`. Close it afterwards, whether this succeeds or not.
 */
bool given_schemas_open(struct given_schemas *given, struct diag *diag, struct storage storage,
			const struct schemas *schemas, const struct str_list *paths);
void given_schemas_close(struct given_schemas *given);

/* Returns `schemas` with the given files added, or NULL after an error. For any thread. */
const struct schemas *given_schemas_add(struct given_schemas *given, struct diag *diag,
					const struct schemas *schemas);

/*
 * Returns `schemas` with the type's schema from the first catalogue that has one, or else
 * unchanged. Each call reads the file. Only one thread may be using `given`.
 */
const struct schemas *given_schemas_look_up(struct given_schemas *given,
					    const struct schemas *schemas,
					    const struct resource_id *id);

/* Whether the type has a schema, and not only the few fields that its patches need. */
bool schemas_have_whole_type(const struct schemas *schemas, struct arena *scratch,
			     const struct resource_id *id);

#endif
