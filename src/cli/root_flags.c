#include "cli/root_flags.h"

#include "base/core/escape.h"
#include "base/core/path.h"
#include "cli/deployed_hint.h"
#include "cli/progress.h"
#include "io/git/git_sparse.h"
#include "tools/gitops/gaps.h"
#include "tools/repo/root_build.h"

const struct flag root_flag_table[] = {
	{"leaves", 0, BOOL_FLAG(struct root_flags, leaves), NULL,
	 "only the roots that no other root uses"},
	{"exclude", 0, REPEATED_FLAG(struct root_flags, exclude), "GLOB",
	 "leave out the roots in or below a folder that matches"},
	{"shard", 0, STRING_FLAG(struct root_flags, shard), "I/N",
	 "only the I-th of N parts, counting from 1"},
	{"changed-since", 0, STRING_FLAG(struct root_flags, changed_since), "REF",
	 "only the roots whose output may differ from that at this git revision"},
	{0},
};

bool root_flags_given(const struct root_flags *flags)
{
	return flags->leaves || flags->exclude.count || flags->shard.ptr ||
	       flags->changed_since.ptr;
}

static bool parse_shard(struct diag *diag, struct str text, struct root_selectors *selectors)
{
	struct str first, second;
	int64_t shard, count;

	if (!str_cut(text, '/', &first, &second) || !str_to_int(first, &shard) ||
	    !str_to_int(second, &count) || shard < 1 || shard > count || count > INT_MAX)
		return error_at(diag, NO_POS,
				"--shard takes I/N with I from 1 to N, such as 2/4, not `%.*s`",
				STR_ARG(text));
	selectors->shard = (unsigned)shard;
	selectors->shard_count = (unsigned)count;
	return true;
}

/* A change to a parent, a source or a variable shows only in the deployments of the revision. */
static bool keep_changed_deployments(struct root_selection *selection, struct diag *diag)
{
	if (!changes_check_submodules(selection->changes, diag, &selection->selectors, true))
		return false;

	struct earlier_revision side = {git_revision_fs(selection->revision),
					selection->setup->schemas, selection->changes};
	struct deployments *earlier = deployments_open_earlier(selection->deployments, &side, diag);

	if (earlier)
		deployments_deselect_unchanged(selection->deployments, earlier);
	deployments_close(earlier);
	return git_revision_check(selection->revision, diag) && earlier;
}

static bool open_deployments(struct root_selection *selection, const struct deployment_flags *flags,
			     struct diag *diag)
{
	if (!flags->deployed)
		return deployment_flags_check(diag, flags);
	selection->deployments = deployments_open_as_flagged(
		selection->setup, flags, &selection->tree, &selection->selectors, diag);
	return selection->deployments &&
	       (!selection->changes || keep_changed_deployments(selection, diag));
}

bool root_selection_open(struct root_selection *selection, struct build_setup *setup,
			 const struct root_flags *flags, struct str folder, struct diag *diag)
{
	struct root_selectors *selectors = &selection->selectors;
	struct root_tree *tree = &selection->tree;

	*selection = (struct root_selection){.setup = setup, .selectors.leaves = flags->leaves};
	ARRAY_EACH(glob, &flags->exclude)
		if (glob->len)
			ARRAY_PUSH(diag->arena, &selectors->exclude,
				   path_clean(diag->arena, *glob));
	if (flags->changed_since.ptr && !git_sparse_complete(setup->disk.fs, diag, folder))
		return false;
	if ((flags->shard.ptr && !parse_shard(diag, flags->shard, selectors)) ||
	    !(flags->folder_may_be_gone ? root_tree_open_or_empty
					: root_tree_open)(tree, diag, setup->disk.fs, folder))
		return false;
	build_setup_add_excludes(setup, diag->arena, tree, selectors);
	if (flags->changed_since.ptr) {
		selection->revision =
			git_revision_open(setup->disk.fs, diag, tree->real, flags->changed_since);
		if (!selection->revision)
			return false;
		selection->changes = changes_new(selection->revision, tree, &setup->schema_log);
	}
	return open_deployments(selection, &flags->deployments, diag);
}

bool root_selection_run(const struct root_selection *selection,
			enum root_status (*run)(void *context, struct root_job *job), void *context,
			struct diag *diag, struct root_outcomes *outcomes)
{
	struct root_jobs jobs = {
		.run = run, .context = context, .pool = selection->setup->roots_pool};

	if (selection->deployments)
		jobs.roots = deployments_roots(diag->arena, selection->deployments);
	else if (!roots_find(&selection->tree, &selection->selectors, jobs.pool, diag, &jobs.roots))
		return false;
	if (!selection->deployments)
		jobs.builder = selection->setup->builder;
	*outcomes = run_with_progress(jobs, diag);
	return true;
}

struct str root_selection_remarks(const struct root_selection *selection, struct arena *arena,
				  struct changes *changes, bool lists_all)
{
	struct deployment_gaps gaps = {0};
	struct buf text = {0};

	if (selection->deployments) {
		deployment_gaps_add(arena, &gaps, selection->deployments);
		deployment_gaps_text(&text, &gaps, lists_all);
	} else if (changes) {
		add_deployed_hint(&text, selection, changes);
	}
	return buf_finish(&text, arena);
}

void root_selection_close(struct root_selection *selection)
{
	deployments_close(selection->deployments);
	changes_free(selection->changes);
	git_revision_close(selection->revision);
}

/* A root that fails counts as changed: what else it would have read is unknown. */
enum root_status root_selection_build(const struct root_selection *selection,
				      const struct root_job *job, struct resource_set *resources)
{
	if (selection->deployments)
		return deployment_take(deployments_find(selection->deployments, job->root->name),
				       job->diag, resources);

	struct load_log log;
	enum root_status status =
		root_build(job, job->root, selection->setup->builder, &selection->tree,
			   selection->changes ? &log : NULL, resources);

	if (status == ROOT_DONE && selection->changes && !changes_affect(selection->changes, &log))
		return ROOT_SKIPPED;
	if (status == ROOT_FAILED && selection->changes)
		changes_note_use(selection->changes, &log);
	return status;
}

struct selected_build {
	struct root_selection selection;
	root_consumer *consume;
	void *context;
};

static enum root_status build_and_consume(void *context, struct root_job *job)
{
	const struct selected_build *build = context;
	struct resource_set resources;
	enum root_status status = root_selection_build(&build->selection, job, &resources);

	if (status != ROOT_DONE)
		return status;
	return build->consume(build->context, job, &resources) ? ROOT_DONE : ROOT_FAILED;
}

bool build_selected_roots(struct build_setup *setup, const struct root_flags *flags,
			  struct str folder, root_consumer *consume, void *context,
			  struct diag *diag, struct root_outcomes *outcomes, struct str *remarks)
{
	struct selected_build build = {.consume = consume, .context = context};

	*outcomes = (struct root_outcomes){0};

	bool ok = root_selection_open(&build.selection, setup, flags, folder, diag) &&
		  root_selection_run(&build.selection, build_and_consume, &build, diag, outcomes);

	if (ok)
		*remarks = root_selection_remarks(&build.selection, diag->arena,
						  build.selection.changes, false);
	root_selection_close(&build.selection);
	return ok && expect_some_root(diag, flags, folder, outcomes);
}

/* Piped to `kubectl apply --prune`, an empty stream from a mistyped folder does harm. */
bool expect_some_root(struct diag *diag, const struct root_flags *flags, struct str folder,
		      const struct root_outcomes *outcomes)
{
	return outcomes->count || root_flags_given(flags) ||
	       error_at(diag, NO_POS, "there is no %s in or below `%.*s`",
			flags->deployments.deployed ? "deployment" : "root to build",
			STR_ARG(folder));
}

bool check_no_root_failed(struct diag *diag, const struct root_outcomes *outcomes)
{
	struct buf names = {0};

	if (!outcomes->failed)
		return true;
	ARRAY_EACH(outcome, outcomes) {
		if (outcome->status != ROOT_FAILED)
			continue;
		buf_add_char(&names, '\n');
		buf_add_escaped(&names, outcome->name);
	}
	error_at(diag, NO_POS, "%zu of %zu %s failed", outcomes->failed, outcomes->count,
		 outcomes->count == 1 ? "root" : "roots");
	diag_hint(diag, "a mistake that roots share is shown once. These failed:%.*s",
		  STR_ARG(buf_str(&names)));
	buf_release(&names);
	return false;
}
