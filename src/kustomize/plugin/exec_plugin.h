/* Private to the plugins: programs in the plugin home, found by the type of their configuration. */
#ifndef KUSTC_KUSTOMIZE_PLUGIN_EXEC_PLUGIN_H
#define KUSTC_KUSTOMIZE_PLUGIN_EXEC_PLUGIN_H

#include "kustomize/plugin/plugin.h"

/* Uses up `config`. The trees are from kustomize/plugin/exchange.h. Returns the output, or NULL. */
const struct source *exec_plugin_run(struct plugin_call *call, const struct resource_id *type,
				     struct node *config, const struct node_list *resources);

#endif
