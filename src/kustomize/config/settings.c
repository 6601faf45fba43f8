/* The field tables that kustomizations and built-in plugins share. Upstream: api/types. */
#include "kustomize/config/settings.h"

#include "yaml/unmarshal/field_table.h"

static const struct member gvk_members[] = {
	{VALUE_MEMBER("group", struct gvk, group, as_text)},
	{VALUE_MEMBER("version", struct gvk, version, as_text)},
	{VALUE_MEMBER("kind", struct gvk, kind, as_text)},
};

static const struct field_table gvk_table = {STRUCT_TABLE(struct gvk, gvk_members)};

static const struct member field_spec_members[] = {
	{EMBEDDED_MEMBER(offsetof(struct field_spec, gvk), gvk_table)},
	{VALUE_MEMBER("path", struct field_spec, path, as_text)},
	{BOOL_MEMBER("create", struct field_spec, create)},
};

static const struct mistaken_field gvk_mistakes[] = {
	{"apiVersion", "give `group` and `version` apart"},
	{0},
};

const struct field_table field_spec_table = {
	STRUCT_TABLE_WITH_POS(struct field_spec, field_spec_members),
	.mistaken_fields = gvk_mistakes};

static const struct member reference_rule_members[] = {
	{EMBEDDED_MEMBER(offsetof(struct reference_rule, target), gvk_table)},
	{LIST_MEMBER("fieldSpecs", struct reference_rule, referrers, field_spec_table)},
};

const struct field_table reference_rule_table = {
	STRUCT_TABLE(struct reference_rule, reference_rule_members)};

static const struct member selector_members[] = {
	{STRING_MEMBER("group", struct selector, group), MEMBER_PROMOTED},
	{STRING_MEMBER("version", struct selector, version), MEMBER_PROMOTED},
	{STRING_MEMBER("kind", struct selector, kind), MEMBER_PROMOTED},
	{STRING_MEMBER("name", struct selector, name), MEMBER_PROMOTED},
	{STRING_MEMBER("namespace", struct selector, namespace), MEMBER_PROMOTED},
	{STRING_MEMBER("annotationSelector", struct selector, annotation_selector)},
	{STRING_MEMBER("labelSelector", struct selector, label_selector)},
};

static const struct mistaken_field selector_mistakes[] = {
	{"apiVersion", "give `group` and `version` apart"},
	{"labels", "select by label with `labelSelector: key=value`"},
	{"annotations", "select by annotation with `annotationSelector: key=value`"},
	{0},
};

const struct field_table selector_table = {STRUCT_TABLE_WITH_POS(struct selector, selector_members),
					   .mistaken_fields = selector_mistakes};

static const struct member metadata_members[] = {
	{STRING_MEMBER("name", struct object_metadata, name)},
	{STRING_MEMBER("namespace", struct object_metadata, namespace)},
	{PAIRS_MEMBER("labels", struct object_metadata, labels)},
	{PAIRS_MEMBER("annotations", struct object_metadata, annotations)},
};

const struct field_table metadata_table = {STRUCT_TABLE(struct object_metadata, metadata_members)};

static const struct member generator_options_members[] = {
	{PAIRS_MEMBER("labels", struct generator_options, labels)},
	{PAIRS_MEMBER("annotations", struct generator_options, annotations)},
	{BOOL_MEMBER("disableNameSuffixHash", struct generator_options, disable_name_suffix_hash)},
	{BOOL_MEMBER("immutable", struct generator_options, immutable)},
};

const struct field_table generator_options_table = {
	STRUCT_TABLE(struct generator_options, generator_options_members)};

static const struct member config_map_members[] = {
	{STRING_MEMBER("name", struct generator_settings, name)},
	{STRING_MEMBER("namespace", struct generator_settings, namespace)},
	{STRING_MEMBER("behavior", struct generator_settings, behavior)},
	{STRINGS_MEMBER("literals", struct generator_settings, literals)},
	{STRINGS_MEMBER("files", struct generator_settings, files)},
	{STRINGS_MEMBER("envs", struct generator_settings, envs)},
	{STRING_MEMBER("env", struct generator_settings, env)},
	{POINTER_MEMBER("options", struct generator_settings, options, generator_options_table)},
};

static const struct mistaken_field config_map_mistakes[] = {
	{"data", "give values under `literals`, each as KEY=VALUE"},
	{"stringData", "give values under `literals`, each as KEY=VALUE"},
	{"generatorOptions", "in one generator this is called `options`"},
	{"type", "only a secretGenerator has a type"},
	{0},
};

const struct field_table config_map_table = {
	STRUCT_TABLE_WITH_POS(struct generator_settings, config_map_members),
	.mistaken_fields = config_map_mistakes};

static const struct member secret_members[] = {
	{EMBEDDED_MEMBER(0, config_map_table)},
	{STRING_MEMBER("type", struct generator_settings, type)},
};

const struct field_table secret_table = {
	STRUCT_TABLE_WITH_POS(struct generator_settings, secret_members),
	.mistaken_fields = config_map_mistakes};

static const struct member label_members[] = {
	{PAIRS_MEMBER("pairs", struct label_settings, pairs)},
	{BOOL_MEMBER("includeSelectors", struct label_settings, include_selectors)},
	{BOOL_MEMBER("includeTemplates", struct label_settings, include_templates)},
	{LIST_MEMBER("fields", struct label_settings, fields, field_spec_table)},
};

static const struct mistaken_field label_mistakes[] = {
	{"labels", "the labels go under `pairs`"},
	{0},
};

const struct field_table label_table = {STRUCT_TABLE_WITH_POS(struct label_settings, label_members),
					.mistaken_fields = label_mistakes};

static const struct member patch_options_members[] = {
	{BOOL_MEMBER("allowNameChange", struct patch_options, allow_name_change)},
	{BOOL_MEMBER("allowKindChange", struct patch_options, allow_kind_change)},
};

const struct field_table patch_options_table = {
	STRUCT_TABLE(struct patch_options, patch_options_members)};

static const struct member patch_members[] = {
	{STRING_MEMBER("path", struct patch_settings, path)},
	{STRING_MEMBER("patch", struct patch_settings, patch)},
	{POINTER_MEMBER("target", struct patch_settings, target, selector_table)},
	{POINTER_MEMBER("options", struct patch_settings, options, patch_options_table)},
};

static const struct mistaken_field patch_mistakes[] = {
	{"file", "name the file with `path`"},
	{"op", "operations go in a string under `patch: |-`, or in a file"},
	{0},
};

const struct field_table patch_table = {STRUCT_TABLE_WITH_POS(struct patch_settings, patch_members),
					.mistaken_fields = patch_mistakes};

static const struct member image_members[] = {
	{STRING_MEMBER("name", struct image_settings, name)},
	{STRING_MEMBER("newName", struct image_settings, new_name)},
	{STRING_MEMBER("newTag", struct image_settings, new_tag)},
	{STRING_MEMBER("tagSuffix", struct image_settings, tag_suffix)},
	{STRING_MEMBER("digest", struct image_settings, digest)},
};

static const struct mistaken_field image_mistakes[] = {
	{"tag", "did you mean `newTag`?"},
	{"version", "did you mean `newTag`?"},
	{"image", "`name` is the image to find and `newName` its replacement"},
	{"repository", "`name` is the image to find and `newName` its replacement"},
	{"newDigest", "did you mean `digest`?"},
	{0},
};

const struct field_table image_table = {STRUCT_TABLE_WITH_POS(struct image_settings, image_members),
					.mistaken_fields = image_mistakes};

static const struct member replica_members[] = {
	{STRING_MEMBER("name", struct replica_settings, name)},
	{VALUE_MEMBER("count", struct replica_settings, count, as_int), MEMBER_ALWAYS_WRITTEN},
};

static const struct mistaken_field replica_mistakes[] = {
	{"replicas", "did you mean `count`?"},
	{0},
};

const struct field_table replica_table = {
	STRUCT_TABLE_WITH_POS(struct replica_settings, replica_members),
	.mistaken_fields = replica_mistakes};

static const struct member field_options_members[] = {
	{STRING_MEMBER("delimiter", struct field_options, delimiter)},
	{VALUE_MEMBER("index", struct field_options, index, as_int)},
	{STRING_MEMBER("encoding", struct field_options, encoding)},
	{BOOL_MEMBER("create", struct field_options, create)},
};

static const struct field_table field_options_table = {
	STRUCT_TABLE(struct field_options, field_options_members)};

static const struct member source_members[] = {
	{STRING_MEMBER("group", struct replacement_source, group), MEMBER_PROMOTED},
	{STRING_MEMBER("version", struct replacement_source, version), MEMBER_PROMOTED},
	{STRING_MEMBER("kind", struct replacement_source, kind), MEMBER_PROMOTED},
	{STRING_MEMBER("name", struct replacement_source, name), MEMBER_PROMOTED},
	{STRING_MEMBER("namespace", struct replacement_source, namespace), MEMBER_PROMOTED},
	{STRING_MEMBER("fieldPath", struct replacement_source, field_path)},
	{POINTER_MEMBER("options", struct replacement_source, options, field_options_table)},
};

static const struct field_table source_table = {
	STRUCT_TABLE_WITH_POS(struct replacement_source, source_members),
	.mistaken_fields = gvk_mistakes};

static const struct member target_members[] = {
	{POINTER_MEMBER("select", struct replacement_target, select, selector_table),
	 MEMBER_ALWAYS_WRITTEN},
	{LIST_MEMBER("reject", struct replacement_target, reject, selector_table),
	 MEMBER_NO_NULL_ITEMS},
	{STRINGS_MEMBER("fieldPaths", struct replacement_target, field_paths)},
	{POINTER_MEMBER("options", struct replacement_target, options, field_options_table)},
};

static const struct field_table target_table = {
	STRUCT_TABLE_WITH_POS(struct replacement_target, target_members)};

static const struct member replacement_members[] = {
	{POINTER_MEMBER("source", struct replacement, source, source_table)},
	{LIST_MEMBER("targets", struct replacement, targets, target_table), MEMBER_NO_NULL_ITEMS},
	{POINTER_MEMBER("sourceValue", struct replacement, source_value, as_string)},
};

const struct field_table replacement_table = {
	STRUCT_TABLE_WITH_POS(struct replacement, replacement_members)};

static const struct member replacement_entry_members[] = {
	{EMBEDDED_MEMBER(0, replacement_table)},
	{STRING_MEMBER("path", struct replacement, path)},
};

const struct field_table replacement_entry_table = {
	STRUCT_TABLE_WITH_POS(struct replacement, replacement_entry_members)};

static const struct member var_object_members[] = {
	{STRING_MEMBER("apiVersion", struct var_object, api_version)},
	{STRING_MEMBER("group", struct var_object, group)},
	{STRING_MEMBER("version", struct var_object, version)},
	{STRING_MEMBER("kind", struct var_object, kind)},
	{STRING_MEMBER("name", struct var_object, name), MEMBER_ALWAYS_WRITTEN},
	{STRING_MEMBER("namespace", struct var_object, namespace)},
};

static const struct field_table var_object_table = {
	STRUCT_TABLE(struct var_object, var_object_members)};

static const struct member var_field_members[] = {
	{STRING_MEMBER("fieldPath", struct var_field, field_path)},
};

static const struct field_table var_field_table = {
	STRUCT_TABLE(struct var_field, var_field_members)};

static const struct member var_members[] = {
	{STRING_MEMBER("name", struct var_settings, name), MEMBER_ALWAYS_WRITTEN},
	{VALUE_MEMBER("objref", struct var_settings, object, var_object_table),
	 MEMBER_ALWAYS_WRITTEN},
	{VALUE_MEMBER("fieldref", struct var_settings, field, var_field_table),
	 MEMBER_ALWAYS_WRITTEN},
};

const struct field_table var_table = {STRUCT_TABLE_WITH_POS(struct var_settings, var_members)};

static const struct member legacy_sort_members[] = {
	{STRINGS_MEMBER("orderFirst", struct legacy_sort_options, order_first),
	 MEMBER_ALWAYS_WRITTEN},
	{STRINGS_MEMBER("orderLast", struct legacy_sort_options, order_last),
	 MEMBER_ALWAYS_WRITTEN},
};

static const struct field_table legacy_sort_table = {
	STRUCT_TABLE(struct legacy_sort_options, legacy_sort_members)};

static const struct member sort_options_members[] = {
	{STRING_MEMBER("order", struct sort_options, order)},
	{POINTER_MEMBER("legacySortOptions", struct sort_options, legacy, legacy_sort_table)},
};

const struct field_table sort_options_table = {
	STRUCT_TABLE_WITH_POS(struct sort_options, sort_options_members)};

static const struct member value_add_target_members[] = {
	{POINTER_MEMBER("selector", struct value_add_target, selector, selector_table)},
	{STRING_MEMBER("fieldPath", struct value_add_target, field_path)},
	{VALUE_MEMBER("filePathPosition", struct value_add_target, file_path_position, as_int)},
};

const struct field_table value_add_target_table = {
	STRUCT_TABLE_WITH_POS(struct value_add_target, value_add_target_members)};
