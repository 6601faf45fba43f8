#include "cli/commands/commands.h"
#include "cli/commands/edit.h"
#include "tools/edit/generators.h"
#include "tools/edit/lists.h"
#include "tools/edit/metadata.h"
#include "tools/edit/overrides.h"

static bool set_image(struct editor *editor, const struct invocation *invocation)
{
	return edit_set_images(editor, &invocation->arguments);
}

static const struct change_command image_command = {
	{.name = "image",
	 .arguments = "[NAME=]IMAGE[:TAG][@DIGEST]...",
	 .summary = "Set entries of images",
	 .description =
		 "Each argument replaces the whole entry for its name. A * in place of the image,\n"
		 "tag or digest keeps that part of the old entry.\n",
	 .examples = "kustc edit set image nginx:1.27\n"
		     "kustc edit set image controller=example.com/controller:v2\n"
		     "kustc edit set image 'controller=*:v3'\n",
	 .min_arguments = 1,
	 .max_arguments = ANY_NUMBER,
	 .run = run_change},
	set_image,
};

static bool set_replicas(struct editor *editor, const struct invocation *invocation)
{
	return edit_set_replicas(editor, &invocation->arguments);
}

static const struct change_command replicas_command = {
	{.name = "replicas",
	 .arguments = "NAME=COUNT...",
	 .summary = "Set entries of replicas",
	 .min_arguments = 1,
	 .max_arguments = ANY_NUMBER,
	 .run = run_change},
	set_replicas,
};

static bool set_namespace(struct editor *editor, const struct invocation *invocation)
{
	editor->kustomization->namespace = unplaced(invocation->arguments.items[0]);
	return true;
}

static const struct change_command namespace_command = {
	{.name = "namespace",
	 .arguments = "NAME",
	 .summary = "Set namespace",
	 .min_arguments = 1,
	 .max_arguments = 1,
	 .run = run_change},
	set_namespace,
};

static bool set_name_prefix(struct editor *editor, const struct invocation *invocation)
{
	editor->kustomization->name_prefix = unplaced(invocation->arguments.items[0]);
	return true;
}

static const struct change_command name_prefix_command = {
	{.name = "nameprefix",
	 .arguments = "PREFIX",
	 .summary = "Set namePrefix",
	 .min_arguments = 1,
	 .max_arguments = 1,
	 .run = run_change},
	set_name_prefix,
};

static bool set_name_suffix(struct editor *editor, const struct invocation *invocation)
{
	editor->kustomization->name_suffix = unplaced(invocation->arguments.items[0]);
	return true;
}

static const struct change_command name_suffix_command = {
	{.name = "namesuffix",
	 .arguments = "SUFFIX",
	 .summary = "Set nameSuffix",
	 .examples = "kustc edit set namesuffix -- -v2\n",
	 .min_arguments = 1,
	 .max_arguments = 1,
	 .run = run_change},
	set_name_suffix,
};

static bool set_label(struct editor *editor, const struct invocation *invocation)
{
	return edit_add_pairs(editor, &editor->kustomization->common_labels, &invocation->arguments,
			      true);
}

static const struct change_command label_command = {
	{.name = "label",
	 .arguments = "KEY:VALUE...",
	 .summary = "Set keys of commonLabels",
	 .min_arguments = 1,
	 .max_arguments = ANY_NUMBER,
	 .run = run_change},
	set_label,
};

static bool set_annotation(struct editor *editor, const struct invocation *invocation)
{
	return edit_set_annotations(editor, &invocation->arguments);
}

static const struct change_command annotation_command = {
	{.name = "annotation",
	 .arguments = "KEY:VALUE...",
	 .summary = "Set keys of commonAnnotations",
	 .min_arguments = 1,
	 .max_arguments = ANY_NUMBER,
	 .run = run_change},
	set_annotation,
};

static const struct flag generator_flag_table[] = {
	{"from-literal", 0, REPEATED_FLAG(struct generator_change, literals), "KEY=VALUE",
	 "the new value of an existing literal"},
	{"namespace", 0, STRING_FLAG(struct generator_change, namespace), "NAME",
	 "the namespace that the entry has"},
	{"new-namespace", 0, STRING_FLAG(struct generator_change, new_namespace), "NAME",
	 "the namespace to give it"},
	{0},
};

static bool set_config_map(struct editor *editor, const struct invocation *invocation)
{
	return edit_set_generator(editor, GENERATOR_CONFIG_MAP, invocation->arguments.items[0],
				  invocation->flags);
}

static const struct change_command config_map_command = {
	{.name = "configmap",
	 .arguments = "NAME",
	 .summary = "Change an entry of configMapGenerator",
	 .flag_groups = {{generator_flag_table}},
	 .flags_size = sizeof(struct generator_change),
	 .min_arguments = 1,
	 .max_arguments = 1,
	 .run = run_change},
	set_config_map,
};

static bool set_secret(struct editor *editor, const struct invocation *invocation)
{
	return edit_set_generator(editor, GENERATOR_SECRET, invocation->arguments.items[0],
				  invocation->flags);
}

static const struct change_command secret_command = {
	{.name = "secret",
	 .arguments = "NAME",
	 .summary = "Change an entry of secretGenerator",
	 .flag_groups = {{generator_flag_table}},
	 .flags_size = sizeof(struct generator_change),
	 .min_arguments = 1,
	 .max_arguments = 1,
	 .run = run_change},
	set_secret,
};

static bool set_build_metadata(struct editor *editor, const struct invocation *invocation)
{
	struct str_list options = comma_argument(invocation);

	return edit_set_build_metadata(editor, &options);
}

static const struct change_command build_metadata_command = {
	{.name = "buildmetadata",
	 .arguments = "OPTION[,OPTION...]",
	 .summary = "Set buildMetadata",
	 .description = BUILD_METADATA_HELP,
	 .min_arguments = 1,
	 .max_arguments = 1,
	 .run = run_change},
	set_build_metadata,
};

/* clang-format off */
static const struct command *const subcommands[] = {
	&image_command.command,
	&replicas_command.command,
	&namespace_command.command,
	&name_prefix_command.command,
	&name_suffix_command.command,
	&label_command.command,
	&annotation_command.command,
	&config_map_command.command,
	&secret_command.command,
	&build_metadata_command.command,
	NULL,
};
/* clang-format on */

const struct command edit_set_command = {
	.name = "set",
	.summary = "Set a field",
	.subcommands = subcommands,
};
