/* The files of settings that a kustomization or a built-in plugin can name. */
#include "kustomize/config/builtin.h"
#include "yaml/read/read.h"
#include "yaml/unmarshal/unmarshal.h"

static const struct member spec_tables_members[] = {
	{LIST_MEMBER("namePrefix", struct spec_tables, specs[SPECS_NAME_PREFIX], field_spec_table)},
	{LIST_MEMBER("nameSuffix", struct spec_tables, specs[SPECS_NAME_SUFFIX], field_spec_table)},
	{LIST_MEMBER("namespace", struct spec_tables, specs[SPECS_NAMESPACE], field_spec_table)},
	{LIST_MEMBER("commonLabels", struct spec_tables, specs[SPECS_COMMON_LABELS],
		     field_spec_table)},
	{LIST_MEMBER("labels", struct spec_tables, specs[SPECS_LABELS], field_spec_table)},
	{LIST_MEMBER("templateLabels", struct spec_tables, specs[SPECS_TEMPLATE_LABELS],
		     field_spec_table)},
	{LIST_MEMBER("commonAnnotations", struct spec_tables, specs[SPECS_COMMON_ANNOTATIONS],
		     field_spec_table)},
	{LIST_MEMBER("varReference", struct spec_tables, specs[SPECS_VAR_REFERENCE],
		     field_spec_table)},
	{LIST_MEMBER("images", struct spec_tables, specs[SPECS_IMAGES], field_spec_table)},
	{LIST_MEMBER("replicas", struct spec_tables, specs[SPECS_REPLICAS], field_spec_table)},
	{LIST_MEMBER("nameReference", struct spec_tables, references, reference_rule_table)},
};

static const struct field_table configurations_table = {
	STRUCT_TABLE(struct spec_tables, spec_tables_members)};

struct target_file {
	struct value_add_targets targets;
};

static const struct member target_file_members[] = {
	{LIST_MEMBER("targets", struct target_file, targets, value_add_target_table)},
};

static const struct field_table target_file_table = {
	STRUCT_TABLE(struct target_file, target_file_members)};

/* kustomize reads these files with UnmarshalStrict, so a repeated key is an error. */
static bool read_without_repeats(struct arena *arena, struct diag *diag,
				 const struct source *source, struct node **root)
{
	struct diag reading = diag_tentative(diag);
	bool read = yaml_read_settings(arena, &reading, source, root);

	for (struct diagnostic *each = reading.first; each; each = each->next) {
		if (str_is(str_from(each->rule), "duplicate-key")) {
			each->severity = SEVERITY_ERROR;
			each->rule = NULL;
			read = false;
		}
	}
	diag_take(diag, &reading);
	return read;
}

bool spec_tables_read(struct arena *arena, struct diag *diag, const struct source *source,
		      struct spec_tables *tables)
{
	struct unmarshaler unmarshaler = {arena, diag, RULES_YAML_AS_JSON};
	struct node *root;

	*tables = (struct spec_tables){0};
	return read_without_repeats(arena, diag, source, &root) &&
	       unmarshal(&unmarshaler, STR("a configurations file"), &configurations_table, root,
			 tables);
}

static struct unmarshaler lenient_unmarshaler(struct arena *arena, struct diag *diag)
{
	return (struct unmarshaler){arena, diag, RULES_YAML_AS_JSON,
				    .ignores_unknown_fields = true};
}

static bool add_replacement(const struct unmarshaler *unmarshaler, const struct node *node,
			    struct replacements *replacements)
{
	struct replacement replacement = {0};

	if (!unmarshal(unmarshaler, STR("a replacement"), &replacement_table, node, &replacement))
		return false;
	ARRAY_PUSH(unmarshaler->arena, replacements, replacement);
	return true;
}

bool replacements_read(struct arena *arena, struct diag *diag, const struct source *source,
		       struct replacements *replacements)
{
	struct unmarshaler unmarshaler = lenient_unmarshaler(arena, diag);
	struct node *root;

	if (!yaml_read_settings(arena, diag, source, &root))
		return false;
	if (node_is_null(root))
		return error_at(diag, (struct pos){source}, "the file of replacements is empty");
	if (!node_is_list(root))
		return add_replacement(&unmarshaler, root, replacements);
	ITEM_EACH(item, root)
		if (!add_replacement(&unmarshaler, *item, replacements))
			return false;
	return true;
}

bool value_add_targets_read(struct arena *arena, struct diag *diag, const struct source *source,
			    struct value_add_targets *targets)
{
	struct unmarshaler unmarshaler = lenient_unmarshaler(arena, diag);
	struct target_file file = {0};
	struct node *root;

	if (!yaml_read_settings(arena, diag, source, &root) ||
	    !unmarshal(&unmarshaler, STR("a file of targets"), &target_file_table, root, &file))
		return false;
	ARRAY_EACH(target, &file.targets)
		ARRAY_PUSH(arena, targets, *target);
	return true;
}
