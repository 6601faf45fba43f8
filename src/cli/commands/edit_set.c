/* The subcommands of `kustc edit set`. */
#include "cli/commands/commands.h"
#include "cli/commands/edit.h"
#include "tools/edit/generators.h"
#include "tools/edit/lists.h"
#include "tools/edit/metadata.h"
#include "tools/edit/overrides.h"

static bool set_image(struct editor *editor, const struct invocation *invocation)
{
	return edit_set_images(editor, without_positions(editor, &invocation->arguments));
}

static bool set_replicas(struct editor *editor, const struct invocation *invocation)
{
	return edit_set_replicas(editor, without_positions(editor, &invocation->arguments));
}

static bool set_namespace(struct editor *editor, const struct invocation *invocation)
{
	editor->kustomization->namespace = without_pos(invocation->arguments.items[0]);
	return true;
}

static bool set_name_prefix(struct editor *editor, const struct invocation *invocation)
{
	editor->kustomization->name_prefix = without_pos(invocation->arguments.items[0]);
	return true;
}

static bool set_name_suffix(struct editor *editor, const struct invocation *invocation)
{
	editor->kustomization->name_suffix = without_pos(invocation->arguments.items[0]);
	return true;
}

static bool set_label(struct editor *editor, const struct invocation *invocation)
{
	return edit_add_pairs(editor, &editor->kustomization->common_labels,
			      without_positions(editor, &invocation->arguments), true);
}

static bool set_annotation(struct editor *editor, const struct invocation *invocation)
{
	return edit_set_annotations(editor, without_positions(editor, &invocation->arguments));
}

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

static bool set_secret(struct editor *editor, const struct invocation *invocation)
{
	return edit_set_generator(editor, GENERATOR_SECRET, invocation->arguments.items[0],
				  invocation->flags);
}

static bool set_build_metadata(struct editor *editor, const struct invocation *invocation)
{
	return edit_build_metadata(editor, LIST_SET, invocation->arguments.items[0]);
}

/* clang-format off */
static const struct command *const subcommands[] = {
	CHANGE_COMMAND(set_image,
		.name = "image",
		.arguments = "[NAME=]IMAGE[:TAG][@DIGEST]...",
		.summary = "Set entries of images",
		.description =
			"Each argument replaces the whole entry for its name. A * in place of the image,\n"
			"tag or digest keeps that part of the old entry.\n",
		.examples = "kustc edit set image nginx:1.27\n"
			    "kustc edit set image controller=example.com/controller:v2\n"
			    "kustc edit set image 'controller=*:v3'\n",
		.min_arguments = 1,
		.max_arguments = ANY_NUMBER),
	CHANGE_COMMAND(set_replicas,
		.name = "replicas",
		.arguments = "NAME=COUNT...",
		.summary = "Set entries of replicas",
		.min_arguments = 1,
		.max_arguments = ANY_NUMBER),
	CHANGE_COMMAND(set_namespace,
		.name = "namespace",
		.arguments = "NAME",
		.summary = "Set namespace",
		.min_arguments = 1,
		.max_arguments = 1),
	CHANGE_COMMAND(set_name_prefix,
		.name = "nameprefix",
		.arguments = "PREFIX",
		.summary = "Set namePrefix",
		.min_arguments = 1,
		.max_arguments = 1),
	CHANGE_COMMAND(set_name_suffix,
		.name = "namesuffix",
		.arguments = "SUFFIX",
		.summary = "Set nameSuffix",
		.examples = "kustc edit set namesuffix -- -v2\n",
		.min_arguments = 1,
		.max_arguments = 1),
	CHANGE_COMMAND(set_label,
		.name = "label",
		.arguments = "KEY:VALUE...",
		.summary = "Set keys of commonLabels",
		.min_arguments = 1,
		.max_arguments = ANY_NUMBER),
	CHANGE_COMMAND(set_annotation,
		.name = "annotation",
		.arguments = "KEY:VALUE...",
		.summary = "Set keys of commonAnnotations",
		.min_arguments = 1,
		.max_arguments = ANY_NUMBER),
	CHANGE_COMMAND(set_config_map,
		.name = "configmap",
		.arguments = "NAME",
		.summary = "Change an entry of configMapGenerator",
		.flag_groups = {{generator_flag_table}},
		.min_arguments = 1,
		.max_arguments = 1),
	CHANGE_COMMAND(set_secret,
		.name = "secret",
		.arguments = "NAME",
		.summary = "Change an entry of secretGenerator",
		.flag_groups = {{generator_flag_table}},
		.min_arguments = 1,
		.max_arguments = 1),
	BUILD_METADATA_COMMAND(set_build_metadata, "Set buildMetadata"),
	NULL,
};
/* clang-format on */

const struct command edit_set_command = {
	.name = "set",
	.summary = "Set a field",
	.subcommands = subcommands,
};
