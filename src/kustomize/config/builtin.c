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
	{VALUE_MEMBER("metadata", struct configuration, metadata, metadata_shape)},
	{EMBEDDED_MEMBER(offsetof(struct configuration, builtin.generator), config_map_shape)},
};

static const struct shape config_map_generator_shape = {
	STRUCT_SHAPE(struct configuration, config_map_generator_members)};

static const struct member secret_generator_members[] = {
	{VALUE_MEMBER("metadata", struct configuration, metadata, metadata_shape)},
	{EMBEDDED_MEMBER(offsetof(struct configuration, builtin.generator), secret_shape)},
};

static const struct shape secret_generator_shape = {
	STRUCT_SHAPE(struct configuration, secret_generator_members)};

static const struct member helm_members[] = {
	{EMBEDDED_MEMBER(offsetof(struct configuration, builtin.helm.globals), helm_globals_shape)},
	{EMBEDDED_MEMBER(offsetof(struct configuration, builtin.helm.chart), helm_chart_shape)},
};

static const struct shape helm_shape = {STRUCT_SHAPE(struct configuration, helm_members)};

static const struct member kubernetes_service_members[] = {
	{STRING_MEMBER("name", struct iam_policy_settings, service_name)},
	{STRING_MEMBER("namespace", struct iam_policy_settings, service_namespace)},
};

static const struct shape kubernetes_service_shape = {
	STRUCT_SHAPE(struct iam_policy_settings, kubernetes_service_members)};

static const struct member service_account_members[] = {
	{STRING_MEMBER("name", struct iam_policy_settings, account_name)},
	{STRING_MEMBER("projectId", struct iam_policy_settings, project_id)},
};

static const struct shape service_account_shape = {
	STRUCT_SHAPE(struct iam_policy_settings, service_account_members)};

static const struct member iam_policy_members[] = {
	{STRING_MEMBER("cloud", struct configuration, builtin.iam_policy.cloud), MEMBER_PROMOTED},
	{VALUE_MEMBER("kubernetesService", struct configuration, builtin.iam_policy,
		      kubernetes_service_shape),
	 MEMBER_PROMOTED},
	{VALUE_MEMBER("serviceAccount", struct configuration, builtin.iam_policy,
		      service_account_shape),
	 MEMBER_PROMOTED},
};

static const struct shape iam_policy_shape = {
	STRUCT_SHAPE(struct configuration, iam_policy_members)};

static const struct member annotations_members[] = {
	{PAIRS_MEMBER("annotations", struct configuration, builtin.pairs)},
	{LIST_MEMBER("fieldSpecs", struct configuration, builtin.field_specs, field_spec_shape)},
};

static const struct shape annotations_shape = {
	STRUCT_SHAPE(struct configuration, annotations_members)};

static const struct shape hash_shape = {SHAPE_STRUCT, sizeof(struct configuration)};

static const struct member image_tag_members[] = {
	{VALUE_MEMBER("imageTag", struct configuration, builtin.image, image_shape)},
	{LIST_MEMBER("fieldSpecs", struct configuration, builtin.field_specs, field_spec_shape)},
};

static const struct shape image_tag_shape = {STRUCT_SHAPE(struct configuration, image_tag_members)};

static const struct member labels_members[] = {
	{PAIRS_MEMBER("labels", struct configuration, builtin.pairs)},
	{LIST_MEMBER("fieldSpecs", struct configuration, builtin.field_specs, field_spec_shape)},
};

static const struct shape labels_shape = {STRUCT_SHAPE(struct configuration, labels_members)};

static const struct member namespace_members[] = {
	{VALUE_MEMBER("metadata", struct configuration, metadata, metadata_shape)},
	{BOOL_MEMBER("unsetOnly", struct configuration, builtin.namespace.unset_only)},
	{STRING_MEMBER("setRoleBindingSubjects", struct configuration,
		       builtin.namespace.set_role_binding_subjects)},
	{LIST_MEMBER("fieldSpecs", struct configuration, builtin.field_specs, field_spec_shape)},
};

static const struct shape namespace_shape = {STRUCT_SHAPE(struct configuration, namespace_members)};

static const struct member any_patch_members[] = {
	{STRING_MEMBER("path", struct configuration, builtin.patch.path)},
	{STRING_MEMBER("patch", struct configuration, builtin.patch.patch)},
	{POINTER_MEMBER("target", struct configuration, builtin.patch.target, selector_shape)},
	{POINTER_MEMBER("options", struct configuration, builtin.patch.options,
			patch_options_shape)},
};

static const struct shape any_patch_shape = {STRUCT_SHAPE(struct configuration, any_patch_members)};

static const struct member json_patch_members[] = {
	{POINTER_MEMBER("target", struct configuration, builtin.patch.target, selector_shape)},
	{STRING_MEMBER("path", struct configuration, builtin.patch.path)},
	{STRING_MEMBER("jsonOp", struct configuration, builtin.patch.patch)},
};

static const struct shape json_patch_shape = {
	STRUCT_SHAPE(struct configuration, json_patch_members)};

static const struct member strategic_merge_members[] = {
	{STRINGS_MEMBER("paths", struct configuration, builtin.strategic_merge.paths)},
	{STRING_MEMBER("patches", struct configuration, builtin.strategic_merge.patches)},
};

static const struct shape strategic_merge_shape = {
	STRUCT_SHAPE(struct configuration, strategic_merge_members)};

static const struct member prefix_members[] = {
	{STRING_MEMBER("prefix", struct configuration, builtin.affix.prefix)},
	{LIST_MEMBER("fieldSpecs", struct configuration, builtin.field_specs, field_spec_shape)},
};

static const struct shape prefix_shape = {STRUCT_SHAPE(struct configuration, prefix_members)};

static const struct member suffix_members[] = {
	{STRING_MEMBER("suffix", struct configuration, builtin.affix.suffix)},
	{LIST_MEMBER("fieldSpecs", struct configuration, builtin.field_specs, field_spec_shape)},
};

static const struct shape suffix_shape = {STRUCT_SHAPE(struct configuration, suffix_members)};

static const struct member prefix_suffix_members[] = {
	{STRING_MEMBER("prefix", struct configuration, builtin.affix.prefix)},
	{STRING_MEMBER("suffix", struct configuration, builtin.affix.suffix)},
	{LIST_MEMBER("fieldSpecs", struct configuration, builtin.field_specs, field_spec_shape)},
};

static const struct shape prefix_suffix_shape = {
	STRUCT_SHAPE(struct configuration, prefix_suffix_members)};

static const struct member replacements_members[] = {
	{LIST_MEMBER("replacements", struct configuration, builtin.replacements,
		     replacement_entry_shape)},
};

static const struct shape replacements_shape = {
	STRUCT_SHAPE(struct configuration, replacements_members)};

static const struct member replica_count_members[] = {
	{VALUE_MEMBER("replica", struct configuration, builtin.replicas, replica_shape)},
	{LIST_MEMBER("fieldSpecs", struct configuration, builtin.field_specs, field_spec_shape)},
};

static const struct shape replica_count_shape = {
	STRUCT_SHAPE(struct configuration, replica_count_members)};

static const struct member value_add_members[] = {
	{STRING_MEMBER("value", struct configuration, builtin.value_add.value)},
	{LIST_MEMBER("targets", struct configuration, builtin.value_add.targets,
		     value_add_target_shape)},
	{STRING_MEMBER("targetFilePath", struct configuration, builtin.value_add.target_file_path)},
};

static const struct shape value_add_shape = {STRUCT_SHAPE(struct configuration, value_add_members)};

static const struct {
	struct str name;
	const struct shape *shape;
} plugins[] = {
	[BUILTIN_CONFIG_MAP] = {STR_INIT("ConfigMapGenerator"), &config_map_generator_shape},
	[BUILTIN_SECRET] = {STR_INIT("SecretGenerator"), &secret_generator_shape},
	[BUILTIN_HELM] = {STR_INIT("HelmChartInflationGenerator"), &helm_shape},
	[BUILTIN_IAM_POLICY] = {STR_INIT("IAMPolicyGenerator"), &iam_policy_shape},
	[BUILTIN_ANNOTATIONS] = {STR_INIT("AnnotationsTransformer"), &annotations_shape},
	[BUILTIN_HASH] = {STR_INIT("HashTransformer"), &hash_shape},
	[BUILTIN_IMAGE] = {STR_INIT("ImageTagTransformer"), &image_tag_shape},
	[BUILTIN_LABELS] = {STR_INIT("LabelTransformer"), &labels_shape},
	[BUILTIN_NAMESPACE] = {STR_INIT("NamespaceTransformer"), &namespace_shape},
	[BUILTIN_PATCH] = {STR_INIT("PatchTransformer"), &any_patch_shape},
	[BUILTIN_PATCH_JSON6902] = {STR_INIT("PatchJson6902Transformer"), &json_patch_shape},
	[BUILTIN_PATCH_STRATEGIC_MERGE] = {STR_INIT("PatchStrategicMergeTransformer"),
					   &strategic_merge_shape},
	[BUILTIN_PREFIX] = {STR_INIT("PrefixTransformer"), &prefix_shape},
	[BUILTIN_PREFIX_SUFFIX] = {STR_INIT("PrefixSuffixTransformer"), &prefix_suffix_shape},
	[BUILTIN_REPLACEMENT] = {STR_INIT("ReplacementTransformer"), &replacements_shape},
	[BUILTIN_REPLICAS] = {STR_INIT("ReplicaCountTransformer"), &replica_count_shape},
	[BUILTIN_SUFFIX] = {STR_INIT("SuffixTransformer"), &suffix_shape},
	[BUILTIN_VALUE_ADD] = {STR_INIT("ValueAddTransformer"), &value_add_shape},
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
	struct settings_decoder decoder = {arena, diag, RULES_YAML_AS_JSON,
					   .ignores_unknown_fields = true};
	struct node *printed = node_copy(arena, root);
	struct configuration configuration;
	enum builtin_kind kind;

	if (!find_kind(diag, root, &kind))
		return false;
	if (kind == BUILTIN_PREFIX || kind == BUILTIN_SUFFIX || kind == BUILTIN_PREFIX_SUFFIX)
		decoder.rules = RULES_YAML;

	/* An initialiser would clear only the first member of the union. */
	memset(&configuration, 0, sizeof(configuration));
	configuration.builtin.kind = kind;
	configuration.builtin.pos = node_pos(printed);
	if (!yaml_convert_printed(&(struct step){arena, diag, node_pos(printed)}, printed) ||
	    !decode(&decoder, plugins[kind].name, plugins[kind].shape, printed, &configuration))
		return false;
	*builtin = configuration.builtin;
	complete(builtin, &configuration.metadata);
	return true;
}
