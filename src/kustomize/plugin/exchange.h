/*
 * Prepares the resources that a plugin is given, and reads those that it prints. Private to this
 * folder. Upstream: api/internal/plugins/utils/utils.go.
 */
#ifndef KUSTC_KUSTOMIZE_PLUGIN_EXCHANGE_H
#define KUSTC_KUSTOMIZE_PLUGIN_EXCHANGE_H

#include "kustomize/plugin/plugin.h"

#define HASH_ANNOTATION STR("kustomize.config.k8s.io/needs-hash")

/* Copies a resource or configuration, with its build state in annotations. NULL after an error. */
struct node *exchange_copy(struct step *step, const struct resource *resource);

/* Appends such a copy of each resource, which also has its id in an annotation. */
bool exchange_send(struct step *step, struct resource_set *set, struct node_list *copies);

/* Makes a source, which messages can point into, of the `text` that the program `name` printed. */
const struct source *exchange_output(struct plugin_call *call, struct str name, struct str text);

/* Fails if two of `resources`, which were read from `output`, have one id. */
bool exchange_check_unique(struct plugin_call *call, const struct source *output,
			   const struct resource_list *resources);

/* Sets `resources` to those of `output`, and checks them so. */
bool exchange_read(struct plugin_call *call, const struct source *output,
		   struct resource_list *resources);

/*
 * Appends a generator's resources, with the behavior and name hash that each asks for. `verbatim`
 * says that kustomize would have read the very same text, so that its hash layout can be trusted.
 */
bool exchange_generate(struct plugin_call *call, const struct source *output, bool verbatim,
		       struct resource_list *generated);

/*
 * Replaces the contents of `set` with a transformer's output. Resources are matched by current id
 * alone: one that comes back keeps its position, and a new or renamed one goes last.
 */
bool exchange_update(struct plugin_call *call, const struct source *output,
		     struct resource_set *set);

#endif
