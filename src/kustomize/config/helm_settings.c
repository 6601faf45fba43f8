/* The field tables of the Helm settings. Upstream: api/types/helmchartargs.go. */
#include "kustomize/config/helm_settings.h"

#include "yaml/unmarshal/field_table.h"

static const struct member helm_globals_members[] = {
	{STRING_MEMBER("chartHome", struct helm_globals, chart_home)},
	{STRING_MEMBER("configHome", struct helm_globals, config_home)},
};

const struct field_table helm_globals_table = {
	STRUCT_TABLE(struct helm_globals, helm_globals_members)};

static const struct member helm_chart_members[] = {
	{STRING_MEMBER("name", struct helm_chart, name)},
	{STRING_MEMBER("version", struct helm_chart, version)},
	{STRING_MEMBER("repo", struct helm_chart, repo)},
	{STRING_MEMBER("releaseName", struct helm_chart, release_name)},
	{STRING_MEMBER("namespace", struct helm_chart, namespace)},
	{STRINGS_MEMBER("additionalValuesFiles", struct helm_chart, additional_values_files)},
	{STRING_MEMBER("valuesFile", struct helm_chart, values_file)},
	{VALUE_MEMBER("valuesInline", struct helm_chart, values_inline, as_tree)},
	{STRING_MEMBER("valuesMerge", struct helm_chart, values_merge)},
	{BOOL_MEMBER("includeCRDs", struct helm_chart, include_crds)},
	{BOOL_MEMBER("skipHooks", struct helm_chart, skip_hooks)},
	{STRINGS_MEMBER("apiVersions", struct helm_chart, api_versions)},
	{STRING_MEMBER("kubeVersion", struct helm_chart, kube_version)},
	{STRING_MEMBER("nameTemplate", struct helm_chart, name_template)},
	{BOOL_MEMBER("skipTests", struct helm_chart, skip_tests)},
	{BOOL_MEMBER("debug", struct helm_chart, debug)},
	{BOOL_MEMBER("devel", struct helm_chart, devel)},
};

static const struct mistaken_field helm_chart_mistakes[] = {
	{"values", "give a file as `valuesFile`, or a map as `valuesInline`"},
	{"valuesFiles", "give one `valuesFile`, and the rest as `additionalValuesFiles`"},
	{"repository", "did you mean `repo`?"},
	{"chart", "did you mean `name`?"},
	{"chartHome", "it belongs under `helmGlobals`"},
	{0},
};

const struct field_table helm_chart_table = {
	STRUCT_TABLE_WITH_POS(struct helm_chart, helm_chart_members),
	.mistaken_fields = helm_chart_mistakes};

static const struct member legacy_helm_chart_members[] = {
	{STRING_MEMBER("chartName", struct legacy_helm_chart, chart.name)},
	{STRING_MEMBER("chartVersion", struct legacy_helm_chart, chart.version)},
	{STRING_MEMBER("chartRepoUrl", struct legacy_helm_chart, chart.repo)},
	{STRING_MEMBER("chartHome", struct legacy_helm_chart, globals.chart_home)},
	{STRING_MEMBER("chartRepoName", struct legacy_helm_chart, repo_name)},
	{STRING_MEMBER("helmBin", struct legacy_helm_chart, helm_bin)},
	{STRING_MEMBER("helmHome", struct legacy_helm_chart, globals.config_home)},
	{STRING_MEMBER("values", struct legacy_helm_chart, chart.values_file)},
	{VALUE_MEMBER("valuesLocal", struct legacy_helm_chart, chart.values_inline, as_tree)},
	{STRING_MEMBER("valuesMerge", struct legacy_helm_chart, chart.values_merge)},
	{STRING_MEMBER("releaseName", struct legacy_helm_chart, chart.release_name)},
	{STRING_MEMBER("releaseNamespace", struct legacy_helm_chart, release_namespace)},
	{STRINGS_MEMBER("extraArgs", struct legacy_helm_chart, extra_args)},
};

const struct field_table legacy_helm_chart_table = {
	STRUCT_TABLE_WITH_POS(struct legacy_helm_chart, legacy_helm_chart_members)};
