/* The subcommands of `kustc edit remove`. */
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

static bool remove_transformer(struct editor *editor, const struct invocation *invocation)
{
	return edit_remove_paths(editor, &editor->kustomization->transformers,
				 &invocation->arguments);
}

static bool remove_patch(struct editor *editor, const struct invocation *invocation)
{
	struct patch_settings patch;

	if (!patch_from_flags(editor, invocation->flags, &patch))
		return false;
	edit_remove_patch(editor, patch);
	return true;
}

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

static bool remove_annotation(struct editor *editor, const struct invocation *invocation)
{
	return remove_keys(editor, invocation, &editor->kustomization->common_annotations);
}

static const struct flag generator_flag_table[] = {
	{"namespace", 0, STRING_FLAG(struct generator_change, namespace), "NAME",
	 "the namespace of the entries"},
	{0},
};

static bool remove_generators(struct editor *editor, const struct invocation *invocation,
			      enum generator_kind kind)
{
	const struct generator_change *flags = invocation->flags;
	struct str_list names = comma_argument(invocation);

	return edit_remove_generators(editor, kind, &names, flags->namespace);
}

static bool remove_config_map(struct editor *editor, const struct invocation *invocation)
{
	return remove_generators(editor, invocation, GENERATOR_CONFIG_MAP);
}

static bool remove_secret(struct editor *editor, const struct invocation *invocation)
{
	return remove_generators(editor, invocation, GENERATOR_SECRET);
}

static bool remove_build_metadata(struct editor *editor, const struct invocation *invocation)
{
	return edit_build_metadata(editor, LIST_REMOVE, invocation->arguments.items[0]);
}

/* clang-format off */
static const struct command *const subcommands[] = {
	CHANGE_COMMAND(remove_resource,
		.name = "resource",
		.arguments = "PATTERN...",
		.summary = "Remove entries of resources",
		.min_arguments = 1,
		.max_arguments = ANY_NUMBER),
	CHANGE_COMMAND(remove_transformer,
		.name = "transformer",
		.arguments = "PATTERN...",
		.summary = "Remove entries of transformers",
		.min_arguments = 1,
		.max_arguments = ANY_NUMBER),
	CHANGE_COMMAND(remove_patch,
		.name = "patch",
		.summary = "Remove the entries of patches that have just these settings",
		.flag_groups = {{patch_flag_table}},
		.max_arguments = ANY_NUMBER),
	CHANGE_COMMAND(remove_label,
		.name = "label",
		.arguments = "KEY[,KEY...]",
		.summary = "Remove keys of commonLabels",
		.flag_groups = {{key_flag_table}},
		.min_arguments = 1,
		.max_arguments = 1),
	CHANGE_COMMAND(remove_annotation,
		.name = "annotation",
		.arguments = "KEY[,KEY...]",
		.summary = "Remove keys of commonAnnotations",
		.flag_groups = {{key_flag_table}},
		.min_arguments = 1,
		.max_arguments = 1),
	CHANGE_COMMAND(remove_config_map,
		.name = "configmap",
		.arguments = "NAME[,NAME...]",
		.summary = "Remove entries of configMapGenerator",
		.flag_groups = {{generator_flag_table}},
		.min_arguments = 1,
		.max_arguments = 1),
	CHANGE_COMMAND(remove_secret,
		.name = "secret",
		.arguments = "NAME[,NAME...]",
		.summary = "Remove entries of secretGenerator",
		.flag_groups = {{generator_flag_table}},
		.min_arguments = 1,
		.max_arguments = 1),
	BUILD_METADATA_COMMAND(remove_build_metadata, "Remove from buildMetadata"),
	NULL,
};
/* clang-format on */

const struct command edit_remove_command = {
	.name = "remove",
	.summary = "Remove something",
	.subcommands = subcommands,
};
