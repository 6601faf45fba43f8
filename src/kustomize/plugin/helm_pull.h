/* Getting a chart from its repository, or from the run's remotes. Private to this folder. */
#ifndef KUSTC_KUSTOMIZE_PLUGIN_HELM_PULL_H
#define KUSTC_KUSTOMIZE_PLUGIN_HELM_PULL_H

#include "base/os/subprocess.h"
#include "kustomize/plugin/plugin.h"

struct chart_pull {
	struct plugin_call *call;
	const struct helm_chart *chart;
	struct str config_home; /* as `helmGlobals` gives it; it may hold credentials for helm */
	struct subprocess helm; /* `helm pull`, with no further argument */
	struct str into; /* gets a folder with the chart's name */
};

bool helm_pull(struct chart_pull *pull);

/* Lets a later helm_pull of the same chart do without the network. `into` is only a workplace. */
void helm_pull_ahead(struct chart_pull *pull);

#endif
