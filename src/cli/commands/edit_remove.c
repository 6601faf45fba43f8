#include "cli/commands/commands.h"
#include "cli/commands/edit.h"
#include "tools/edit/generators.h"
#include "tools/edit/lists.h"
#include "tools/edit/metadata.h"
#include "tools/edit/patches.h"

static bool remove_resource(struct editor *editor, const struct invocation *invocation)
{
	return edit_remove_paths(editor, &editor->kustomization->resources, &invocation->arguments);
}

static const struct change_command resource_command = {
	{.name = "resource",
	 .arguments = "PATTERN...",
	 .summary = "Remove entries of resources",
	 .min_arguments = 1,
	 .max_arguments = ANY_NUMBER,
	 .run = run_change},
	remove_resource,
};

static bool remove_transformer(struct editor *editor, const struct invocation *invocation)
{
	return edit_remove_paths(editor, &editor->kustomization->transformers,
				 &invocation->arguments);
}

static const struct change_command transformer_command = {
	{.name = "transformer",
	 .arguments = "PATTERN...",
	 .summary = "Remove entries of transformers",
	 .min_arguments = 1,
	 .max_arguments = ANY_NUMBER,
	 .run = run_change},
	remove_transformer,
};

static bool remove_patch(struct editor *editor, const struct invocation *invocation)
{
	struct patch_settings patch;

	if (!patch_from_flags(editor, invocation->flags, &patch))
		return false;
	edit_remove_patch(editor, patch);
	return true;
}

static const struct change_command patch_command = {
	{.name = "patch",
	 .summary = "Remove the entries of patches that have just these settings",
	 .flag_groups = {{patch_flag_table}},
	 .flags_size = sizeof(struct patch_flags),
	 .max_arguments = ANY_NUMBER,
	 .run = run_change},
	remove_patch,
};

struct key_flags {
	bool may_be_missing;
};

static const struct flag key_flag_table[] = {
	{"ignore-non-existence", 'i', BOOL_FLAG(struct key_flags, may_be_missing), NULL,
	 "allow keys that are not set"},
	{0},
};

static bool remove_keys(struct editor *editor, const struct invocation *invocation,
			struct pairs *pairs)
{
	const struct key_flags *flags = invocation->flags;
	struct str_list keys = comma_argument(invocation);

	return edit_remove_pairs(editor, pairs, &keys, flags->may_be_missing);
}

static bool remove_label(struct editor *editor, const struct invocation *invocation)
{
	return remove_keys(editor, invocation, &editor->kustomization->common_labels);
}

static const struct change_command label_command = {
	{.name = "label",
	 .arguments = "KEY[,KEY...]",
	 .summary = "Remove keys of commonLabels",
	 .flag_groups = {{key_flag_table}},
	 .flags_size = sizeof(struct key_flags),
	 .min_arguments = 1,
	 .max_arguments = 1,
	 .run = run_change},
	remove_label,
};

static bool remove_annotation(struct editor *editor, const struct invocation *invocation)
{
	return remove_keys(editor, invocation, &editor->kustomization->common_annotations);
}

static const struct change_command annotation_command = {
	{.name = "annotation",
	 .arguments = "KEY[,KEY...]",
	 .summary = "Remove keys of commonAnnotations",
	 .flag_groups = {{key_flag_table}},
	 .flags_size = sizeof(struct key_flags),
	 .min_arguments = 1,
	 .max_arguments = 1,
	 .run = run_change},
	remove_annotation,
};

struct generator_flags {
	struct str namespace;
};

static const struct flag generator_flag_table[] = {
	{"namespace", 0, STRING_FLAG(struct generator_flags, namespace), "NAME",
	 "the namespace of the entries"},
	{0},
};

static bool remove_generators(struct editor *editor, const struct invocation *invocation,
			      enum generator_kind kind)
{
	const struct generator_flags *flags = invocation->flags;
	struct str_list names = comma_argument(invocation);

	return edit_remove_generators(editor, kind, &names, flags->namespace);
}

static bool remove_config_map(struct editor *editor, const struct invocation *invocation)
{
	return remove_generators(editor, invocation, GENERATOR_CONFIG_MAP);
}

static const struct change_command config_map_command = {
	{.name = "configmap",
	 .arguments = "NAME[,NAME...]",
	 .summary = "Remove entries of configMapGenerator",
	 .flag_groups = {{generator_flag_table}},
	 .flags_size = sizeof(struct generator_flags),
	 .min_arguments = 1,
	 .max_arguments = 1,
	 .run = run_change},
	remove_config_map,
};

static bool remove_secret(struct editor *editor, const struct invocation *invocation)
{
	return remove_generators(editor, invocation, GENERATOR_SECRET);
}

static const struct change_command secret_command = {
	{.name = "secret",
	 .arguments = "NAME[,NAME...]",
	 .summary = "Remove entries of secretGenerator",
	 .flag_groups = {{generator_flag_table}},
	 .flags_size = sizeof(struct generator_flags),
	 .min_arguments = 1,
	 .max_arguments = 1,
	 .run = run_change},
	remove_secret,
};

static bool remove_build_metadata(struct editor *editor, const struct invocation *invocation)
{
	struct str_list options = comma_argument(invocation);

	return edit_remove_build_metadata(editor, &options);
}

static const struct change_command build_metadata_command = {
	{.name = "buildmetadata",
	 .arguments = "OPTION[,OPTION...]",
	 .summary = "Remove from buildMetadata",
	 .description = BUILD_METADATA_HELP,
	 .min_arguments = 1,
	 .max_arguments = 1,
	 .run = run_change},
	remove_build_metadata,
};

/* clang-format off */
static const struct command *const subcommands[] = {
	&resource_command.command,
	&transformer_command.command,
	&patch_command.command,
	&label_command.command,
	&annotation_command.command,
	&config_map_command.command,
	&secret_command.command,
	&build_metadata_command.command,
	NULL,
};
/* clang-format on */

const struct command edit_remove_command = {
	.name = "remove",
	.summary = "Remove something",
	.subcommands = subcommands,
};
