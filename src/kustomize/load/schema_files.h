/* Reading the user's schema files, and adding them as layers over the current schemas. */
#ifndef KUSTC_KUSTOMIZE_LOAD_SCHEMA_FILES_H
#define KUSTC_KUSTOMIZE_LOAD_SCHEMA_FILES_H

#include "kube/schema/schemas.h"
#include "kustomize/load/loader.h"

/* `path` is a file or a folder, as a kustomization names it. NULL after an error. */
const struct schemas *schema_files_add(struct load_context *context, const struct loader *loader,
				       const struct schemas *schemas, struct located path);

/* As schema_files_add, for paths from the command line. On a conflict the first path wins. */
const struct schemas *schema_files_add_given(struct load_context *context, struct storage storage,
					     const struct schemas *schemas,
					     const struct str_list *paths);

#endif
