/* Reading what `helm template` prints. Private to this folder. */
#ifndef KUSTC_KUSTOMIZE_PLUGIN_HELM_OUTPUT_H
#define KUSTC_KUSTOMIZE_PLUGIN_HELM_OUTPUT_H

#include "kustomize/plugin/plugin.h"

/* Sets `resources` to those of `output`, which comes from exchange_output. */
bool helm_output_read(struct plugin_call *call, const struct source *output,
		      struct resource_list *resources);

#endif
