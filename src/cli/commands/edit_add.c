/* The subcommands of `kustc edit add`. */
#include "cli/commands/commands.h"
#include "cli/commands/edit.h"
#include "tools/edit/generators.h"
#include "tools/edit/lists.h"
#include "tools/edit/metadata.h"
#include "tools/edit/patches.h"

static const struct flag resource_flag_table[] = {
	{"no-verify", 0, BOOL_FLAG(struct resource_flags, no_verify), NULL,
	 "add each argument as it is, without looking for it"},
	{0},
};

static bool add_resource(struct editor *editor, const struct invocation *invocation)
{
	const struct resource_flags *flags = invocation->flags;
	struct str_list paths = {0};

	if (flags->no_verify)
		paths = invocation->arguments;
	else if (!expand_entries(editor, &invocation->arguments, &paths))
		return false;
	edit_add_entries(editor, &editor->kustomization->resources, &paths);
	return true;
}

static bool add_base(struct editor *editor, const struct invocation *invocation)
{
	struct str_list paths = comma_argument(invocation);

	return edit_add_bases(editor, &paths);
}

static bool add_component(struct editor *editor, const struct invocation *invocation)
{
	struct str_list paths = {0};

	if (!expand_entries(editor, &invocation->arguments, &paths))
		return false;
	edit_add_entries(editor, &editor->kustomization->components, &paths);
	return true;
}

static bool add_plugins(struct editor *editor, struct located_list *list,
			const struct str_list *patterns)
{
	struct str_list paths = {0};

	if (!expand_files(editor, patterns, &paths))
		return false;
	edit_add_paths(editor, list, &paths);
	editor->untouched = !paths.count;
	return true;
}

static bool add_generator(struct editor *editor, const struct invocation *invocation)
{
	return add_plugins(editor, &editor->kustomization->generators, &invocation->arguments);
}

static bool add_transformer(struct editor *editor, const struct invocation *invocation)
{
	return add_plugins(editor, &editor->kustomization->transformers, &invocation->arguments);
}

static bool add_patch(struct editor *editor, const struct invocation *invocation)
{
	struct patch_settings patch;

	if (!patch_from_flags(editor, invocation->flags, &patch))
		return false;
	if (!patch.path.text.len && !patch.patch.text.len)
		return error_at(editor->diag, NO_POS, "give the patch with --path or --patch");
	edit_add_patch(editor, patch);
	return true;
}

static const struct flag force_flag_table[] = {
	{"force", 'f', BOOL_FLAG(struct pair_flags, force), NULL,
	 "replace the value of a key that is set already"},
	{0},
};

static const struct flag label_flag_table[] = {
	{"without-selector", 0, BOOL_FLAG(struct pair_flags, without_selector), NULL,
	 "add to labels, which leaves selectors alone"},
	{"include-templates", 0, BOOL_FLAG(struct pair_flags, include_templates), NULL,
	 "with --without-selector, label pod templates too"},
	{0},
};

static bool add_label(struct editor *editor, const struct invocation *invocation)
{
	const struct pair_flags *flags = invocation->flags;
	struct pairs *pairs = &editor->kustomization->common_labels;

	if (flags->without_selector)
		pairs = edit_selectorless_labels(editor, flags->include_templates);
	else if (flags->include_templates)
		return error_at(editor->diag, NO_POS,
				"--include-templates needs --without-selector");
	return edit_add_pairs(editor, pairs, without_positions(editor, &invocation->arguments),
			      flags->force);
}

static bool add_annotation(struct editor *editor, const struct invocation *invocation)
{
	const struct pair_flags *flags = invocation->flags;

	return edit_add_pairs(editor, &editor->kustomization->common_annotations,
			      without_positions(editor, &invocation->arguments), flags->force);
}

static const struct flag source_flag_table[] = {
	{"from-literal", 0, REPEATED_FLAG(struct generator_change, literals), "KEY=VALUE",
	 "a value"},
	{"from-file", 0, COMMA_LIST_FLAG(struct generator_change, files), "[KEY=]FILE",
	 "files, each under its own name unless a key is given"},
	{"from-env-file", 0, STRING_FLAG(struct generator_change, env_file), "FILE",
	 "a file of KEY=VALUE lines, in place of the other two"},
	{"namespace", 0, STRING_FLAG(struct generator_change, namespace), "NAME",
	 "the namespace of the entry"},
	{"disableNameSuffixHash", 0, BOOL_FLAG(struct generator_change, disable_name_suffix_hash),
	 NULL, "put no hash after the name"},
	{0},
};

static const char *const behaviors[] = {"create", "merge", "replace", NULL};

static const struct flag config_map_flag_table[] = {
	{"behavior", 0, STRING_FLAG(struct generator_change, behavior), "WORD",
	 "what to do about the ConfigMap of a base", .choices = behaviors},
	{0},
};

static const struct flag secret_flag_table[] = {
	{"type", 0, STRING_FLAG(struct generator_change, type), "TYPE", "the type of a new Secret",
	 "Opaque"},
	{0},
};

static bool add_config_map(struct editor *editor, const struct invocation *invocation)
{
	return edit_add_generator(editor, GENERATOR_CONFIG_MAP, invocation->arguments.items[0],
				  invocation->flags);
}

static bool add_secret(struct editor *editor, const struct invocation *invocation)
{
	return edit_add_generator(editor, GENERATOR_SECRET, invocation->arguments.items[0],
				  invocation->flags);
}

static bool add_build_metadata(struct editor *editor, const struct invocation *invocation)
{
	return edit_build_metadata(editor, LIST_ADD, invocation->arguments.items[0]);
}

/* clang-format off */
static const struct command *const subcommands[] = {
	CHANGE_COMMAND(add_resource,
		.name = "resource",
		.arguments = "PATTERN...",
		.summary = "Add files, folders or git URLs to resources",
		.examples = "kustc edit add resource ../base 'jobs/*.yaml'\n",
		.flag_groups = {{resource_flag_table}},
		.min_arguments = 1,
		.max_arguments = ANY_NUMBER),
	CHANGE_COMMAND(add_base,
		.name = "base",
		.arguments = "DIR[,DIR...]",
		.summary = "Add folders to resources, where they must be new",
		.min_arguments = 1,
		.max_arguments = 1),
	CHANGE_COMMAND(add_component,
		.name = "component",
		.arguments = "PATTERN...",
		.summary = "Add folders or git URLs to components",
		.min_arguments = 1,
		.max_arguments = ANY_NUMBER),
	CHANGE_COMMAND(add_generator,
		.name = "generator",
		.arguments = "PATTERN...",
		.summary = "Add files to generators",
		.min_arguments = 1,
		.max_arguments = ANY_NUMBER),
	CHANGE_COMMAND(add_transformer,
		.name = "transformer",
		.arguments = "PATTERN...",
		.summary = "Add files to transformers",
		.min_arguments = 1,
		.max_arguments = ANY_NUMBER),
	CHANGE_COMMAND(add_patch,
		.name = "patch",
		.summary = "Add an entry to patches",
		.examples = "kustc edit add patch --path memory.yaml --kind Deployment --name web\n",
		.flag_groups = {{patch_flag_table}},
		.max_arguments = ANY_NUMBER),
	CHANGE_COMMAND(add_label,
		.name = "label",
		.arguments = "KEY:VALUE...",
		.summary = "Add to commonLabels or labels",
		.examples = "kustc edit add label --without-selector team:shop tier:web\n",
		.flag_groups = {{force_flag_table}, {label_flag_table}},
		.min_arguments = 1,
		.max_arguments = ANY_NUMBER),
	CHANGE_COMMAND(add_annotation,
		.name = "annotation",
		.arguments = "KEY:VALUE...",
		.summary = "Add to commonAnnotations",
		.flag_groups = {{force_flag_table}},
		.min_arguments = 1,
		.max_arguments = ANY_NUMBER),
	CHANGE_COMMAND(add_config_map,
		.name = "configmap",
		.arguments = "NAME",
		.summary = "Add values to an entry of configMapGenerator, new or not",
		.examples =
			"kustc edit add configmap web --from-literal MODE=fast --from-file 'conf/*.ini'\n",
		.flag_groups = {{source_flag_table}, {config_map_flag_table}},
		.min_arguments = 1,
		.max_arguments = 1),
	CHANGE_COMMAND(add_secret,
		.name = "secret",
		.arguments = "NAME",
		.summary = "Add values to an entry of secretGenerator, new or not",
		.examples = "kustc edit add secret login --from-env-file login.env\n",
		.flag_groups = {{source_flag_table}, {secret_flag_table}},
		.min_arguments = 1,
		.max_arguments = 1),
	BUILD_METADATA_COMMAND(add_build_metadata, "Add to buildMetadata"),
	NULL,
};
/* clang-format on */

const struct command edit_add_command = {
	.name = "add",
	.summary = "Add something",
	.subcommands = subcommands,
};
