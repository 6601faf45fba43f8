/* The settings of a Helm chart. See kustomize/config/settings.h for the conventions. */
#ifndef KUSTC_KUSTOMIZE_CONFIG_HELM_SETTINGS_H
#define KUSTC_KUSTOMIZE_CONFIG_HELM_SETTINGS_H

#include "yaml/tree/node.h"

struct helm_globals {
	struct located chart_home, config_home;
};

struct helm_chart {
	struct pos pos;
	struct located name, version, repo, release_name, namespace, name_template, kube_version;
	struct located values_file, values_merge;
	struct located_list additional_values_files, api_versions;
	const struct node *values_inline;
	bool include_crds, skip_hooks, skip_tests, debug, devel;
};

/* An entry of `helmChartInflationGenerator`. */
struct legacy_helm_chart {
	struct pos pos;
	struct helm_chart chart;
	struct helm_globals globals;
	struct located repo_name, helm_bin, release_namespace; /* accepted but never used */
	struct located_list extra_args; /* accepted but never used */
};

extern const struct field_table helm_globals_table, helm_chart_table, legacy_helm_chart_table;

#endif
