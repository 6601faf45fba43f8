/* Makes the values file that helm is given for a chart. Private to this folder. */
#ifndef KUSTC_KUSTOMIZE_PLUGIN_HELM_VALUES_H
#define KUSTC_KUSTOMIZE_PLUGIN_HELM_VALUES_H

#include "kustomize/plugin/plugin.h"

/* Fails unless `valuesMerge` is absent or one of its three words. */
bool helm_values_check(struct diag *diag, const struct helm_chart *chart);

/* False if `valuesInline` replaces the values file, which then need not exist. */
bool helm_values_need_file(const struct helm_chart *chart);

/* Sets `*text` to `file` combined with `valuesInline`. `file` is NULL if it is not needed. */
bool helm_values_text(struct plugin_call *call, const struct helm_chart *chart,
		      const struct source *file, struct str *text);

#endif
