/* Runs the program in the plugin home that a configuration's type names. Private to this folder. */
#ifndef KUSTC_KUSTOMIZE_PLUGIN_EXEC_PLUGIN_H
#define KUSTC_KUSTOMIZE_PLUGIN_EXEC_PLUGIN_H

#include "kustomize/plugin/plugin.h"

/* The trees come from exchange.h, and `config` is consumed. Returns NULL after an error. */
const struct source *exec_plugin_run(struct plugin_call *call, const struct resource_id *type,
				     struct node *config, const struct node_list *resources);

#endif
