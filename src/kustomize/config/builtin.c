/* Upstream: the structs of api/internal/builtins. */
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

static const struct field_table config_map_generator_table = {
	STRUCT_TABLE(struct configuration, config_map_generator_members)};

static const struct member secret_generator_members[] = {
	{VALUE_MEMBER("metadata", struct configuration, metadata, metadata_table)},
	{EMBEDDED_MEMBER(offsetof(struct configuration, builtin.generator), secret_table)},
};

static const struct field_table secret_generator_table = {
	STRUCT_TABLE(struct configuration, secret_generator_members)};

static const struct member helm_members[] = {
	{EMBEDDED_MEMBER(offsetof(struct configuration, builtin.helm.globals), helm_globals_table)},
	{EMBEDDED_MEMBER(offsetof(struct configuration, builtin.helm.chart), helm_chart_table)},
};

static const struct field_table helm_table = {STRUCT_TABLE(struct configuration, helm_members)};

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

static const struct field_table iam_policy_table = {
	STRUCT_TABLE(struct configuration, iam_policy_members)};

static const struct member annotations_members[] = {
	{PAIRS_MEMBER("annotations", struct configuration, builtin.pairs)},
	{LIST_MEMBER("fieldSpecs", struct configuration, builtin.field_specs, field_spec_table)},
};

static const struct field_table annotations_table = {
	STRUCT_TABLE(struct configuration, annotations_members)};

static const struct field_table hash_table = {VALUE_STRUCT, sizeof(struct configuration)};

static const struct member image_tag_members[] = {
	{VALUE_MEMBER("imageTag", struct configuration, builtin.image, image_table)},
	{LIST_MEMBER("fieldSpecs", struct configuration, builtin.field_specs, field_spec_table)},
};

static const struct field_table image_tag_table = {
	STRUCT_TABLE(struct configuration, image_tag_members)};

static const struct member labels_members[] = {
	{PAIRS_MEMBER("labels", struct configuration, builtin.pairs)},
	{LIST_MEMBER("fieldSpecs", struct configuration, builtin.field_specs, field_spec_table)},
};

static const struct field_table labels_table = {STRUCT_TABLE(struct configuration, labels_members)};

static const struct member namespace_members[] = {
	{VALUE_MEMBER("metadata", struct configuration, metadata, metadata_table)},
	{BOOL_MEMBER("unsetOnly", struct configuration, builtin.namespace.unset_only)},
	{STRING_MEMBER("setRoleBindingSubjects", struct configuration,
		       builtin.namespace.set_role_binding_subjects)},
	{LIST_MEMBER("fieldSpecs", struct configuration, builtin.field_specs, field_spec_table)},
};

static const struct field_table namespace_table = {
	STRUCT_TABLE(struct configuration, namespace_members)};

static const struct member any_patch_members[] = {
	{STRING_MEMBER("path", struct configuration, builtin.patch.path)},
	{STRING_MEMBER("patch", struct configuration, builtin.patch.patch)},
	{POINTER_MEMBER("target", struct configuration, builtin.patch.target, selector_table)},
	{POINTER_MEMBER("options", struct configuration, builtin.patch.options,
			patch_options_table)},
};

static const struct field_table any_patch_table = {
	STRUCT_TABLE(struct configuration, any_patch_members)};

static const struct member json_patch_members[] = {
	{POINTER_MEMBER("target", struct configuration, builtin.patch.target, selector_table)},
	{STRING_MEMBER("path", struct configuration, builtin.patch.path)},
	{STRING_MEMBER("jsonOp", struct configuration, builtin.patch.patch)},
};

static const struct field_table json_patch_table = {
	STRUCT_TABLE(struct configuration, json_patch_members)};

static const struct member strategic_merge_members[] = {
	{STRINGS_MEMBER("paths", struct configuration, builtin.strategic_merge.paths)},
	{STRING_MEMBER("patches", struct configuration, builtin.strategic_merge.patches)},
};

static const struct field_table strategic_merge_table = {
	STRUCT_TABLE(struct configuration, strategic_merge_members)};

static const struct member prefix_members[] = {
	{STRING_MEMBER("prefix", struct configuration, builtin.affix.prefix)},
	{LIST_MEMBER("fieldSpecs", struct configuration, builtin.field_specs, field_spec_table)},
};

static const struct field_table prefix_table = {STRUCT_TABLE(struct configuration, prefix_members)};

static const struct member suffix_members[] = {
	{STRING_MEMBER("suffix", struct configuration, builtin.affix.suffix)},
	{LIST_MEMBER("fieldSpecs", struct configuration, builtin.field_specs, field_spec_table)},
};

static const struct field_table suffix_table = {STRUCT_TABLE(struct configuration, suffix_members)};

static const struct member prefix_suffix_members[] = {
	{STRING_MEMBER("prefix", struct configuration, builtin.affix.prefix)},
	{STRING_MEMBER("suffix", struct configuration, builtin.affix.suffix)},
	{LIST_MEMBER("fieldSpecs", struct configuration, builtin.field_specs, field_spec_table)},
};

static const struct field_table prefix_suffix_table = {
	STRUCT_TABLE(struct configuration, prefix_suffix_members)};

static const struct member replacements_members[] = {
	{LIST_MEMBER("replacements", struct configuration, builtin.replacements,
		     replacement_entry_table)},
};

static const struct field_table replacements_table = {
	STRUCT_TABLE(struct configuration, replacements_members)};

static const struct member replica_count_members[] = {
	{VALUE_MEMBER("replica", struct configuration, builtin.replicas, replica_table)},
	{LIST_MEMBER("fieldSpecs", struct configuration, builtin.field_specs, field_spec_table)},
};

static const struct field_table replica_count_table = {
	STRUCT_TABLE(struct configuration, replica_count_members)};

static const struct member value_add_members[] = {
	{STRING_MEMBER("value", struct configuration, builtin.value_add.value)},
	{LIST_MEMBER("targets", struct configuration, builtin.value_add.targets,
		     value_add_target_table)},
	{STRING_MEMBER("targetFilePath", struct configuration, builtin.value_add.target_file_path)},
};

static const struct field_table value_add_table = {
	STRUCT_TABLE(struct configuration, value_add_members)};

static const struct {
	struct str name;
	const struct field_table *table;
} plugins[] = {
	[BUILTIN_CONFIG_MAP] = {STR_INIT("ConfigMapGenerator"), &config_map_generator_table},
	[BUILTIN_SECRET] = {STR_INIT("SecretGenerator"), &secret_generator_table},
	[BUILTIN_HELM] = {STR_INIT("HelmChartInflationGenerator"), &helm_table},
	[BUILTIN_IAM_POLICY] = {STR_INIT("IAMPolicyGenerator"), &iam_policy_table},
	[BUILTIN_ANNOTATIONS] = {STR_INIT("AnnotationsTransformer"), &annotations_table},
	[BUILTIN_HASH] = {STR_INIT("HashTransformer"), &hash_table},
	[BUILTIN_IMAGE] = {STR_INIT("ImageTagTransformer"), &image_tag_table},
	[BUILTIN_LABELS] = {STR_INIT("LabelTransformer"), &labels_table},
	[BUILTIN_NAMESPACE] = {STR_INIT("NamespaceTransformer"), &namespace_table},
	[BUILTIN_PATCH] = {STR_INIT("PatchTransformer"), &any_patch_table},
	[BUILTIN_PATCH_JSON6902] = {STR_INIT("PatchJson6902Transformer"), &json_patch_table},
	[BUILTIN_PATCH_STRATEGIC_MERGE] = {STR_INIT("PatchStrategicMergeTransformer"),
					   &strategic_merge_table},
	[BUILTIN_PREFIX] = {STR_INIT("PrefixTransformer"), &prefix_table},
	[BUILTIN_PREFIX_SUFFIX] = {STR_INIT("PrefixSuffixTransformer"), &prefix_suffix_table},
	[BUILTIN_REPLACEMENT] = {STR_INIT("ReplacementTransformer"), &replacements_table},
	[BUILTIN_REPLICAS] = {STR_INIT("ReplicaCountTransformer"), &replica_count_table},
	[BUILTIN_SUFFIX] = {STR_INIT("SuffixTransformer"), &suffix_table},
	[BUILTIN_VALUE_ADD] = {STR_INIT("ValueAddTransformer"), &value_add_table},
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
	    !unmarshal(&unmarshaler, plugins[kind].name, plugins[kind].table, printed,
		       &configuration))
		return false;
	*builtin = configuration.builtin;
	complete(builtin, &configuration.metadata);
	return true;
}
