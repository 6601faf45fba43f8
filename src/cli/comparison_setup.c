#include "cli/comparison_setup.h"

#include "tools/repo/root_graph.h"

/* Falls back to today's schemas, since the revision may lack a file that --openapi names. */
static const struct schemas *earlier_schemas(const struct build_setup *setup,
					     const struct build_flags *flags,
					     struct storage storage, struct arena *arena)
{
	struct load_context load = {arena, &(struct diag){.arena = arena}};
	const struct schemas *schemas = build_setup_read_schemas(setup, flags, storage, &load);

	return schemas ? schemas : setup->schemas;
}

bool comparison_open(struct comparison *comparison, const struct root_selection *selection,
		     const struct build_flags *flags, struct str ref, struct str_list *changed,
		     struct diag *diag)
{
	struct build_setup *setup = selection->setup;
	const struct root_tree *tree = &selection->tree;
	struct git_revision *revision =
		changed ? git_revision_open_by_index(setup->disk.fs, diag, tree->existing, ref,
						     changed)
			: git_revision_open(setup->disk.fs, diag, tree->existing, ref);
	struct diag ignored = diag_tentative(diag);

	if (!revision)
		return false;

	struct storage earlier = {git_revision_fs(revision), setup->disk.remotes};
	const struct schemas *schemas = earlier_schemas(setup, flags, earlier, diag->arena);

	*comparison = (struct comparison){
		.before.builder = builder_new(earlier, schemas, &setup->options),
		.revision = revision,
		.after = {*tree, setup->builder, selection->deployments},
		.changes = changes_new(revision, tree, &setup->schema_log),
		.filter = selection->changes,
		.has_same_graph =
			changed && root_graph_is_same(earlier.fs, setup->disk.fs, changed),
	};
	if (setup->options.plugins.enable_plugins)
		comparison->copy_builder = builder_new(setup->disk, schemas, &setup->options);

	/* This fails if the folder did not exist at the revision, which then has no roots. */
	root_tree_open(&comparison->before.tree, &ignored, earlier.fs, tree->given);
	if (!changes_check_submodules(comparison->changes, diag, &selection->selectors,
				      selection->deployments != NULL))
		return false;
	if (!selection->deployments)
		return true;

	struct earlier_revision side = {earlier.fs, schemas, comparison->changes,
					comparison->has_same_graph ? changed : NULL};

	comparison->before.deployments =
		deployments_open_earlier(selection->deployments, &side, diag);
	return git_revision_check(revision, diag) && comparison->before.deployments;
}

void comparison_close(struct comparison *comparison)
{
	if (!comparison->revision)
		return;
	deployments_close(comparison->before.deployments);
	builder_free(comparison->before.builder);
	if (comparison->copy_builder)
		builder_free(comparison->copy_builder);
	changes_free(comparison->changes);
	git_revision_close(comparison->revision);
}
