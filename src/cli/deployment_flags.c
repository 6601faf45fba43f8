#include "cli/deployment_flags.h"

#include "base/diag/nearest.h"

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

struct deployments *deployments_open_as_flagged(const struct build_setup *setup,
						const struct deployment_flags *flags,
						const struct root_tree *tree,
						const struct root_selectors *selectors,
						struct diag *diag)
{
	struct gitops_options options = {selectors, &setup->options, setup->schemas,
					 setup->disk.remotes, setup->roots_pool};

	ARRAY_EACH(source, &flags->local_sources)
		if (!add_local_source(diag, setup->disk.fs, *source, &options.sources))
			return NULL;
	ARRAY_EACH(variable, &flags->variables)
		if (!add_variable(diag, *variable, &options.variables))
			return NULL;
	return deployments_open(tree, &options, diag);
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
	static const struct root_selectors all = {0};
	struct root_tree tree;

	*deployments = root_tree_open(&tree, diag, setup->disk.fs, STR("."))
			       ? deployments_open_as_flagged(setup, flags, &tree, &all, diag)
			       : NULL;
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
