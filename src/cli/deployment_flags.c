#include "cli/deployment_flags.h"

#include "base/diag/nearest.h"
#include "cli/settings_flags.h"
#include "tools/settings/settings_paths.h"

const struct flag deployment_flag_table[] = {
	{"deployed", 0, BOOL_FLAG(struct deployment_flags, deployed), NULL,
	 "work on what Flux and Argo CD deploy, rather than on folders"},
	{"local-sources", 0, COMMA_LIST_FLAG(struct deployment_flags, local_sources), "SOURCE=DIR",
	 "the folder for another source, which is a URL or KIND/NAMESPACE/NAME"},
	{"var", 0, REPEATED_FLAG(struct deployment_flags, variables), "KEY=VALUE",
	 "a variable for the Flux Kustomizations that have `substituteFrom`"},
	{0},
};

bool deployment_flags_check(struct diag *diag, const struct deployment_flags *flags)
{
	return flags->deployed || (!flags->local_sources.count && !flags->variables.count) ||
	       error_at(diag, NO_POS, "--local-sources and --var need --deployed");
}

static bool add_local_source(struct diag *diag, struct fs *disk, struct str text,
			     struct local_sources *sources)
{
	struct str name, folder;
	struct root_tree tree;

	if (!str_cut(text, '=', &name, &folder) || !name.len || !folder.len)
		return error_at(diag, NO_POS, "--local-sources takes SOURCE=DIR, not `%.*s`",
				STR_ARG(text));
	if (!root_tree_open(&tree, diag, disk, folder))
		return false;
	local_sources_add(diag->arena, sources, name, tree.real);
	return true;
}

/* The text is not quoted, since it may be a password. */
static bool add_variable(struct diag *diag, struct str text, struct pairs *variables)
{
	struct pair pair = {0};

	if (!str_cut(text, '=', &pair.key.text, &pair.value.text) || !pair.key.text.len)
		return error_at(diag, NO_POS, "--var takes KEY=VALUE");
	pairs_put(diag->arena, variables, pair);
	return true;
}

/* Adds what the flags have not given. A folder that they replace need not exist. */
static bool add_settings(struct diag *diag, const struct build_setup *setup,
			 struct gitops_options *options)
{
	const struct repo_settings *settings = setup->settings;

	ARRAY_EACH(variable, &settings->variables)
		if (!pairs_find(&options->variables, variable->key.text))
			pairs_put(diag->arena, &options->variables, *variable);
	ARRAY_EACH(source, &settings->local_sources) {
		if (local_sources_find(diag->arena, &options->sources, source->key.text).len)
			continue;

		struct str folder = settings_path_find_folder(diag, setup->disk.fs, settings->top,
							      source->value);

		if (!folder.len)
			return false;
		local_sources_add(diag->arena, &options->sources, source->key.text, folder);
	}
	return true;
}

struct deployments *deployments_open_as_flagged(const struct build_setup *setup,
						const struct deployment_flags *flags,
						const struct root_tree *tree,
						const struct root_selectors *selectors,
						struct diag *diag)
{
	struct gitops_options options = {
		selectors,	     &setup->options,	setup->schemas,
		setup->disk.remotes, setup->roots_pool, .selects_readers = flags->selects_readers};

	ARRAY_EACH(source, &flags->local_sources)
		if (!add_local_source(diag, setup->disk.fs, *source, &options.sources))
			return NULL;
	ARRAY_EACH(variable, &flags->variables)
		if (!add_variable(diag, *variable, &options.variables))
			return NULL;
	return add_settings(diag, setup, &options) ? deployments_open(tree, &options, diag) : NULL;
}

bool build_setup_open_for_one(struct build_setup *setup, const struct build_flags *build,
			      const struct deployment_flags *flags, struct diag *diag)
{
	return flags->deployed ? build_setup_open_with_settings(setup, build, STR("."), false, diag)
			       : build_setup_open(setup, build, false, diag);
}

static void report_unknown_name(struct diag *diag, const struct deployments *deployments,
				struct str name)
{
	struct nearest nearest = {.wanted = name};

	error_at(diag, NO_POS, "there is no deployment `%.*s`", STR_ARG(name));
	ARRAY_EACH(each, &deployments->all)
		nearest_offer(&nearest, (*each)->name);
	if (nearest.best.len)
		diag_suggest(diag, nearest.best);
	else
		diag_hint(diag, "`kustc roots --deployed` lists them");
}

const struct deployment *deployment_open_named(const struct build_setup *setup,
					       const struct deployment_flags *flags,
					       struct str name, struct deployments **deployments,
					       struct diag *diag)
{
	struct root_selectors *selectors = ARENA_NEW(diag->arena, struct root_selectors);
	struct root_tree tree;

	*deployments = NULL;
	if (!root_tree_open(&tree, diag, setup->disk.fs, STR(".")))
		return NULL;
	build_setup_add_excludes(setup, diag->arena, &tree, selectors);
	*deployments = deployments_open_as_flagged(setup, flags, &tree, selectors, diag);
	if (!*deployments)
		return NULL;

	const struct deployment *found = deployments_find(*deployments, name);

	if (!found)
		report_unknown_name(diag, *deployments, name);
	else if (found->rendering->status == ROOT_SKIPPED)
		error_at(diag, NO_POS, "`%.*s` is not rendered, because %.*s", STR_ARG(name),
			 STR_ARG(found->rendering->skipped.items[0]));
	else if (found->rendering->status == ROOT_FAILED)
		diag_repeat(diag, &found->rendering->diag, NULL);
	else
		return found;
	return NULL;
}
