#include "cli/commands/check_roots.h"

#include "base/core/path.h"
#include "cli/deployed_hint.h"
#include "cli/progress.h"
#include "io/net/url.h"
#include "tools/check/check_deployments.h"
#include "tools/check/subjects.h"
#include "tools/repo/root_build.h"
#include "tools/repo/root_graph.h"

/* A folder that was given with --recursive. */
struct searched_folder {
	const struct check_run *run;
	struct root_selection selection;
	struct map selected; /* the names of roots */
	struct map leaves; /* by name; unless this is empty, every other root counts as a base */
	struct builder *builder_for_excluded;
};

static void record_reads(const struct check_run *run, const struct load_log *log, bool built,
			 enum build_use use_if_built)
{
	if (run->unlisted)
		unlisted_files_record(run->unlisted, log, built ? use_if_built : BUILD_UNFINISHED);
}

static void count_outcomes(struct check_run *run, const struct root_outcomes *outcomes,
			   struct str folder)
{
	struct arena *arena = run->diag->arena;

	run->report->roots += outcomes->count;
	ARRAY_EACH(outcome, outcomes)
		if (outcome->status == ROOT_FAILED)
			ARRAY_PUSH(arena, &run->report->failed_roots,
				   folder.len ? path_join(arena, folder, outcome->name)
					      : url_redacted(arena, outcome->name));
}

static enum root_status check_named_root(void *context, struct root_job *job)
{
	const struct check_run *run = context;
	struct load_log log = {0};
	struct resource_set resources;
	struct rendered_root rendered = {job->root->folder, &resources, .pool = job->pool};
	struct build_request request = {job->root,
					job->arena,
					job->diag,
					job->pool,
					.log = run->unlisted ? &log : NULL,
					.plan = job->plan};
	bool built = build_root(run->setup->builder, &request, &resources);

	record_reads(run, &log, built, BUILD_CHECKED);
	if (!built)
		subjects_name(job->diag, NULL, rendered.path);
	return built && checker_check(run->checker, job->diag, &rendered) ? ROOT_DONE : ROOT_FAILED;
}

void check_roots(struct check_run *run, const struct str_list *folders)
{
	struct pool *pool = folders->count > 1 ? run->setup->roots_pool : run->setup->pool;
	struct root_jobs jobs = {.run = check_named_root,
				 .context = run,
				 .pool = pool,
				 .builder = run->setup->builder};

	ARRAY_EACH(folder, folders)
		ARRAY_PUSH(run->diag->arena, &jobs.roots, (struct root){*folder, *folder});

	struct root_outcomes outcomes = run_with_progress(jobs, run->diag);

	count_outcomes(run, &outcomes, STR(""));
}

/* Finds the roots regardless of the selectors. The search for the selected ones reports errors. */
static bool find_all(const struct searched_folder *folder, struct root_list *roots)
{
	const struct root_tree *tree = &folder->selection.tree;
	struct root_selectors excluding = folder->selection.selectors;
	struct diag ignored = {.arena = folder->run->diag->arena};
	struct pool *pool = folder->run->setup->pool;

	excluding.leaves = false;
	excluding.shard_count = 0;

	/* A folder may have been excluded because it cannot be listed. */
	return roots_find(tree, &(struct root_selectors){0}, pool, &ignored, roots) ||
	       roots_find(tree, &excluding, pool, &ignored, roots);
}

/* Where the selected roots are all that there are, this spares a second search. */
static struct map find_leaves(const struct searched_folder *folder, struct root_list roots)
{
	const struct root_selection *selection = &folder->selection;
	struct arena *arena = folder->run->diag->arena;
	struct str_list names = {0};
	struct map leaves = {0};

	if ((root_selectors_exclude_any(&selection->selectors) ||
	     selection->selectors.shard_count) &&
	    !find_all(folder, &roots))
		return leaves;
	ARRAY_EACH(root, &roots)
		ARRAY_PUSH(arena, &names, root->name);
	root_graph_keep_leaves(selection->tree.fs, selection->tree.real, folder->run->setup->pool,
			       &names);
	ARRAY_EACH(name, &names)
		map_put(arena, &leaves, *name, name);
	return leaves;
}

static enum root_status check_found_root(void *context, struct root_job *job)
{
	const struct searched_folder *folder = context;
	const struct check_run *run = folder->run;
	struct changes *changes = folder->selection.changes;
	struct load_log log = {0};
	struct resource_set resources;
	struct rendered_root rendered = {
		.path = job->root->folder,
		.resources = &resources,
		.is_base = folder->leaves.count && !map_get(&folder->leaves, job->root->name),
		.pool = job->pool,
	};
	enum root_status status =
		root_build(job, job->root, run->setup->builder, &folder->selection.tree,
			   changes || run->unlisted ? &log : NULL, &resources);
	bool is_unchanged = status == ROOT_DONE && changes && !changes_affect(changes, &log);

	record_reads(run, &log, status == ROOT_DONE,
		     is_unchanged ? BUILD_UNCHECKED : BUILD_CHECKED);
	if (status == ROOT_FAILED)
		subjects_name(job->diag, NULL, rendered.path);
	if (status == ROOT_FAILED && changes)
		changes_note_use(changes, &log);
	if (is_unchanged) {
		checker_take_crds(run->checker, job->arena, &rendered);
		return ROOT_SKIPPED;
	}
	if (status == ROOT_DONE && !checker_check(run->checker, job->diag, &rendered))
		return ROOT_FAILED;
	return status;
}

static bool check_found_roots(struct check_run *run, struct searched_folder *folder)
{
	struct root_selection *selection = &folder->selection;
	struct root_jobs jobs = {.run = check_found_root,
				 .context = folder,
				 .pool = run->setup->roots_pool,
				 .builder = run->setup->builder};

	if (!roots_find(&selection->tree, &selection->selectors, jobs.pool, run->diag, &jobs.roots))
		return false;
	ARRAY_EACH(root, &jobs.roots)
		map_put(run->diag->arena, &folder->selected, root->name, root);
	if (!run->selectors->leaves)
		folder->leaves = find_leaves(folder, jobs.roots);

	struct root_outcomes outcomes = run_with_progress(jobs, run->diag);

	expect_some_root(run->diag, run->selectors, selection->tree.given, &outcomes);
	count_outcomes(run, &outcomes, selection->tree.given);
	return true;
}

static bool check_found_deployments(struct check_run *run, const struct root_selection *selection)
{
	struct arena *arena = run->diag->arena;
	struct root_outcomes outcomes = check_deployments(run->checker, selection->deployments,
							  run->setup->pool, run->diag);

	ARRAY_EACH(each, &selection->deployments->all)
		record_reads(run, &(*each)->rendering->log, (*each)->rendering->status == ROOT_DONE,
			     (*each)->is_selected ? BUILD_CHECKED : BUILD_UNCHECKED);
	if (!run->report->deployment_gaps)
		run->report->deployment_gaps = ARENA_NEW(arena, struct deployment_gaps);
	deployment_gaps_add(arena, run->report->deployment_gaps, selection->deployments);
	expect_some_root(run->diag, run->selectors, selection->tree.given, &outcomes);
	count_outcomes(run, &outcomes, STR("."));
	return true;
}

void check_roots_below(struct check_run *run, struct str path)
{
	struct searched_folder *folder = ARENA_NEW(run->diag->arena, struct searched_folder);
	struct root_selection *selection = &folder->selection;

	folder->run = run;
	if (root_selection_open(selection, run->setup, run->selectors, path, run->diag) &&
	    (selection->deployments ? check_found_deployments(run, selection)
				    : check_found_roots(run, folder)))
		ARRAY_PUSH(run->diag->arena, &run->searched, folder);
	else
		root_selection_close(selection);
}

/* Whatever goes wrong here is not reported, since the root was not asked for. */
static enum root_status consult_root(void *context, struct root_job *job)
{
	const struct searched_folder *folder = context;
	const struct check_run *run = folder->run;
	const struct root_selection *selection = &folder->selection;
	struct builder *builder = root_is_excluded(&selection->selectors, job->root->name)
					  ? folder->builder_for_excluded
					  : run->setup->builder;
	struct load_log log = {0};
	struct resource_set resources;
	bool built = root_build(job, job->root, builder, &selection->tree, &log, &resources) ==
		     ROOT_DONE;

	if (built)
		checker_take_crds(run->checker, job->arena,
				  &(struct rendered_root){job->root->folder, &resources});
	record_reads(run, &log, built, BUILD_UNCHECKED);
	return ROOT_SKIPPED;
}

static void consult_folder(struct searched_folder *folder)
{
	const struct build_setup *setup = folder->run->setup;
	struct root_jobs jobs = {.run = consult_root, .context = folder, .pool = setup->roots_pool};
	struct build_options without_plugins = setup->options;
	struct root_list all;

	if (!find_all(folder, &all))
		return;
	ARRAY_EACH(root, &all)
		if (!map_get(&folder->selected, root->name))
			ARRAY_PUSH(folder->run->diag->arena, &jobs.roots, *root);

	/* Whoever excludes a folder does not expect its programs to run, or its URLs to be fetched.
	 */
	without_plugins.plugins = (struct plugin_options){0};
	folder->builder_for_excluded = builder_new((struct storage){.fs = setup->disk.fs},
						   setup->schemas, &without_plugins);
	run_with_progress(jobs, folder->run->diag);
	builder_free(folder->builder_for_excluded);
}

void check_consult_unselected(struct check_run *run)
{
	ARRAY_EACH(folder, &run->searched) {
		const struct root_selectors *selectors = &(*folder)->selection.selectors;

		/* --changed-since leaves none out: it takes a build to tell what has changed. */
		if (!(*folder)->selection.deployments &&
		    (selectors->leaves || selectors->shard_count ||
		     root_selectors_exclude_any(selectors)))
			consult_folder(*folder);
	}
}

bool check_run_excludes(const void *run, struct arena *scratch, struct str folder)
{
	ARRAY_EACH(searched, &((const struct check_run *)run)->searched) {
		const struct root_selection *selection = &(*searched)->selection;
		struct str name;

		if (root_selectors_exclude_any(&selection->selectors) &&
		    path_relative(scratch, selection->tree.real, folder, &name) &&
		    root_is_excluded(&selection->selectors, str_copy(scratch, name)))
			return true;
	}
	return false;
}

struct str check_run_hints(const struct check_run *run)
{
	struct buf hints = {0};

	ARRAY_EACH(folder, &run->searched)
		if ((*folder)->selection.changes && !(*folder)->selection.deployments)
			add_deployed_hint(&hints, &(*folder)->selection,
					  (*folder)->selection.changes);
	return buf_finish(&hints, run->diag->arena);
}

void check_run_close(struct check_run *run)
{
	ARRAY_EACH(folder, &run->searched)
		root_selection_close(&(*folder)->selection);
}
