/* The field tables of the built-in plugins. Upstream: the structs of api/internal/builtins. */
#include "kustomize/config/builtin.h"

#include "base/diag/nearest.h"
#include "yaml/edit/convert.h"
#include "yaml/unmarshal/unmarshal.h"

struct configuration {
	struct builtin builtin;
	struct object_metadata metadata;
};

static const struct member config_map_generator_members[] = {
	{VALUE_MEMBER("metadata", struct configuration, metadata, metadata_table)},
	{EMBEDDED_MEMBER(offsetof(struct configuration, builtin.generator), config_map_table)},
};

static const struct member secret_generator_members[] = {
	{VALUE_MEMBER("metadata", struct configuration, metadata, metadata_table)},
	{EMBEDDED_MEMBER(offsetof(struct configuration, builtin.generator), secret_table)},
};

static const struct member helm_members[] = {
	{EMBEDDED_MEMBER(offsetof(struct configuration, builtin.helm.globals), helm_globals_table)},
	{EMBEDDED_MEMBER(offsetof(struct configuration, builtin.helm.chart), helm_chart_table)},
};

static const struct member kubernetes_service_members[] = {
	{STRING_MEMBER("name", struct iam_policy_settings, service_name)},
	{STRING_MEMBER("namespace", struct iam_policy_settings, service_namespace)},
};

static const struct field_table kubernetes_service_table = {
	STRUCT_TABLE(struct iam_policy_settings, kubernetes_service_members)};

static const struct member service_account_members[] = {
	{STRING_MEMBER("name", struct iam_policy_settings, account_name)},
	{STRING_MEMBER("projectId", struct iam_policy_settings, project_id)},
};

static const struct field_table service_account_table = {
	STRUCT_TABLE(struct iam_policy_settings, service_account_members)};

static const struct member iam_policy_members[] = {
	{STRING_MEMBER("cloud", struct configuration, builtin.iam_policy.cloud), MEMBER_PROMOTED},
	{VALUE_MEMBER("kubernetesService", struct configuration, builtin.iam_policy,
		      kubernetes_service_table),
	 MEMBER_PROMOTED},
	{VALUE_MEMBER("serviceAccount", struct configuration, builtin.iam_policy,
		      service_account_table),
	 MEMBER_PROMOTED},
};

static const struct member annotations_members[] = {
	{PAIRS_MEMBER("annotations", struct configuration, builtin.pairs)},
	{LIST_MEMBER("fieldSpecs", struct configuration, builtin.field_specs, field_spec_table)},
};

static const struct member image_tag_members[] = {
	{VALUE_MEMBER("imageTag", struct configuration, builtin.image, image_table)},
	{LIST_MEMBER("fieldSpecs", struct configuration, builtin.field_specs, field_spec_table)},
};

static const struct member labels_members[] = {
	{PAIRS_MEMBER("labels", struct configuration, builtin.pairs)},
	{LIST_MEMBER("fieldSpecs", struct configuration, builtin.field_specs, field_spec_table)},
};

static const struct member namespace_members[] = {
	{VALUE_MEMBER("metadata", struct configuration, metadata, metadata_table)},
	{BOOL_MEMBER("unsetOnly", struct configuration, builtin.namespace.unset_only)},
	{STRING_MEMBER("setRoleBindingSubjects", struct configuration,
		       builtin.namespace.set_role_binding_subjects)},
	{LIST_MEMBER("fieldSpecs", struct configuration, builtin.field_specs, field_spec_table)},
};

static const struct member any_patch_members[] = {
	{STRING_MEMBER("path", struct configuration, builtin.patch.path)},
	{STRING_MEMBER("patch", struct configuration, builtin.patch.patch)},
	{POINTER_MEMBER("target", struct configuration, builtin.patch.target, selector_table)},
	{POINTER_MEMBER("options", struct configuration, builtin.patch.options,
			patch_options_table)},
};

static const struct member json_patch_members[] = {
	{POINTER_MEMBER("target", struct configuration, builtin.patch.target, selector_table)},
	{STRING_MEMBER("path", struct configuration, builtin.patch.path)},
	{STRING_MEMBER("jsonOp", struct configuration, builtin.patch.patch)},
};

static const struct member strategic_merge_members[] = {
	{STRINGS_MEMBER("paths", struct configuration, builtin.strategic_merge.paths)},
	{STRING_MEMBER("patches", struct configuration, builtin.strategic_merge.patches)},
};

static const struct member prefix_members[] = {
	{STRING_MEMBER("prefix", struct configuration, builtin.affix.prefix)},
	{LIST_MEMBER("fieldSpecs", struct configuration, builtin.field_specs, field_spec_table)},
};

static const struct member suffix_members[] = {
	{STRING_MEMBER("suffix", struct configuration, builtin.affix.suffix)},
	{LIST_MEMBER("fieldSpecs", struct configuration, builtin.field_specs, field_spec_table)},
};

static const struct member prefix_suffix_members[] = {
	{STRING_MEMBER("prefix", struct configuration, builtin.affix.prefix)},
	{STRING_MEMBER("suffix", struct configuration, builtin.affix.suffix)},
	{LIST_MEMBER("fieldSpecs", struct configuration, builtin.field_specs, field_spec_table)},
};

static const struct member replacements_members[] = {
	{LIST_MEMBER("replacements", struct configuration, builtin.replacements,
		     replacement_entry_table)},
};

static const struct member replica_count_members[] = {
	{VALUE_MEMBER("replica", struct configuration, builtin.replicas, replica_table)},
	{LIST_MEMBER("fieldSpecs", struct configuration, builtin.field_specs, field_spec_table)},
};

static const struct member value_add_members[] = {
	{STRING_MEMBER("value", struct configuration, builtin.value_add.value)},
	{LIST_MEMBER("targets", struct configuration, builtin.value_add.targets,
		     value_add_target_table)},
	{STRING_MEMBER("targetFilePath", struct configuration, builtin.value_add.target_file_path)},
};

#define PLUGIN(name, members) STR_INIT(name), .table = {STRUCT_TABLE(struct configuration, members)}

static const struct {
	struct str name;
	struct field_table table;
} plugins[] = {
	[BUILTIN_CONFIG_MAP] = {PLUGIN("ConfigMapGenerator", config_map_generator_members)},
	[BUILTIN_SECRET] = {PLUGIN("SecretGenerator", secret_generator_members)},
	[BUILTIN_HELM] = {PLUGIN("HelmChartInflationGenerator", helm_members)},
	[BUILTIN_IAM_POLICY] = {PLUGIN("IAMPolicyGenerator", iam_policy_members)},
	[BUILTIN_ANNOTATIONS] = {PLUGIN("AnnotationsTransformer", annotations_members)},
	[BUILTIN_HASH] = {STR_INIT("HashTransformer"),
			  {VALUE_STRUCT, sizeof(struct configuration)}},
	[BUILTIN_IMAGE] = {PLUGIN("ImageTagTransformer", image_tag_members)},
	[BUILTIN_LABELS] = {PLUGIN("LabelTransformer", labels_members)},
	[BUILTIN_NAMESPACE] = {PLUGIN("NamespaceTransformer", namespace_members)},
	[BUILTIN_PATCH] = {PLUGIN("PatchTransformer", any_patch_members)},
	[BUILTIN_PATCH_JSON6902] = {PLUGIN("PatchJson6902Transformer", json_patch_members)},
	[BUILTIN_PATCH_STRATEGIC_MERGE] = {PLUGIN("PatchStrategicMergeTransformer",
						  strategic_merge_members)},
	[BUILTIN_PREFIX] = {PLUGIN("PrefixTransformer", prefix_members)},
	[BUILTIN_PREFIX_SUFFIX] = {PLUGIN("PrefixSuffixTransformer", prefix_suffix_members)},
	[BUILTIN_REPLACEMENT] = {PLUGIN("ReplacementTransformer", replacements_members)},
	[BUILTIN_REPLICAS] = {PLUGIN("ReplicaCountTransformer", replica_count_members)},
	[BUILTIN_SUFFIX] = {PLUGIN("SuffixTransformer", suffix_members)},
	[BUILTIN_VALUE_ADD] = {PLUGIN("ValueAddTransformer", value_add_members)},
};

struct str builtin_kind_name(enum builtin_kind kind)
{
	return plugins[kind].name;
}

static bool find_kind(struct diag *diag, const struct node *root, enum builtin_kind *kind)
{
	struct located name = node_located(node_get(root, STR("kind")));
	struct nearest nearest = {.wanted = name.text};

	for (size_t i = 0; i < COUNT_OF(plugins); i++) {
		*kind = (enum builtin_kind)i;
		if (str_eq(name.text, plugins[i].name))
			return true;
	}
	for (size_t i = 0; i < COUNT_OF(plugins); i++)
		nearest_offer(&nearest, plugins[i].name);
	error_at(diag, name.pos, "there is no built-in plugin `%.*s`", STR_ARG(name.text));
	diag_suggest(diag, nearest.best);
	return false;
}

/* Fills in what the plugins take from `metadata`, and the positions of embedded settings. */
static void complete(struct builtin *builtin, const struct object_metadata *metadata)
{
	switch (builtin->kind) {
	case BUILTIN_CONFIG_MAP:
	case BUILTIN_SECRET:
		builtin->generator.pos = builtin->pos;
		if (!builtin->generator.name.text.len)
			builtin->generator.name = metadata->name;
		if (!builtin->generator.namespace.text.len)
			builtin->generator.namespace = metadata->namespace;
		break;
	case BUILTIN_NAMESPACE:
		builtin->namespace.namespace = metadata->namespace;
		break;
	case BUILTIN_HELM:
		builtin->helm.chart.pos = builtin->pos;
		break;
	case BUILTIN_PATCH:
	case BUILTIN_PATCH_JSON6902:
		builtin->patch.pos = builtin->pos;
		break;
	default:
		break;
	}
}

bool builtin_decode(struct arena *arena, struct diag *diag, const struct node *root,
		    struct builtin *builtin)
{
	struct unmarshaler unmarshaler = {arena, diag, RULES_YAML_AS_JSON,
					  .ignores_unknown_fields = true};
	struct node *printed = node_copy(arena, root);
	struct configuration configuration;
	enum builtin_kind kind;

	if (!find_kind(diag, root, &kind))
		return false;
	if (kind == BUILTIN_PREFIX || kind == BUILTIN_SUFFIX || kind == BUILTIN_PREFIX_SUFFIX)
		unmarshaler.rules = RULES_YAML;

	/* An initialiser would clear only the first member of the union. */
	memset(&configuration, 0, sizeof(configuration));
	configuration.builtin.kind = kind;
	configuration.builtin.pos = node_pos(printed);
	if (!yaml_convert_printed(&(struct step){arena, diag, node_pos(printed)}, printed) ||
	    !unmarshal(&unmarshaler, plugins[kind].name, &plugins[kind].table, printed,
		       &configuration))
		return false;
	*builtin = configuration.builtin;
	complete(builtin, &configuration.metadata);
	return true;
}
