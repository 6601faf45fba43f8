/* Private to the plugins: KRM functions, which read and print a ResourceList. */
#ifndef KUSTC_KUSTOMIZE_PLUGIN_FUNCTION_H
#define KUSTC_KUSTOMIZE_PLUGIN_FUNCTION_H

#include "kustomize/plugin/plugin.h"

/*
 * Uses up `config` and `resources`, which are from kustomize/plugin/exchange.h. Returns the
 * resources that came back, as YAML documents, or NULL after an error. `*plain` is for
 * exchange_generate.
 */
const struct source *function_run(struct plugin_call *call, struct node *config,
				  struct node_list *resources, bool *plain);

#endif
