/*
 * Charts and plugins that a partial build does not run. Each function returns whether the call's
 * `leaves_out` covers this one. If so, it logs that, and the local files that a run would have
 * read.
 */
#ifndef KUSTC_KUSTOMIZE_PLUGIN_LEFT_OUT_H
#define KUSTC_KUSTOMIZE_PLUGIN_LEFT_OUT_H

#include "kustomize/plugin/plugin.h"

bool helm_leave_out(struct plugin_call *call, const struct helm_globals *globals,
		    const struct helm_chart *chart);
bool plugin_leave_out(struct plugin_call *call, const struct resource *config);

#endif
