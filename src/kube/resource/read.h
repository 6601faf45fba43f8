/* Resources from the text of a file, a patch or a plugin's output. */
#ifndef KUSTC_KUBE_RESOURCE_READ_H
#define KUSTC_KUBE_RESOURCE_READ_H

#include "kube/resource/resource.h"
#include "yaml/read/read.h"

/*
 * Appends the resources of `source` to `resources`, with each List replaced by its items. Each must
 * have a kind and a name. `pool` may be NULL. Upstream: api/resource/factory.go.
 */
bool resources_read(struct step *step, struct pool *pool, const struct schemas *schemas,
		    const struct source *source, struct resource_list *resources);

/* Works like resources_read, for text that is already parsed. The resources take over its trees. */
bool resources_from_documents(struct step *step, const struct schemas *schemas,
			      const struct yaml_documents *documents,
			      struct resource_list *resources);

/* Fails unless `root` is a map with a kind and, if it is no List, a name. */
bool resource_validate(struct diag *diag, const struct node *root);

#endif
