/* `kustc diff`: compares the output of roots with their output at a git revision. */
#include <unistd.h>

#include "cli/commands/commands.h"
#include "cli/comparison_setup.h"
#include "cli/console.h"
#include "cli/progress.h"
#include "tools/diff/diff_report.h"

/* The exit statuses are those of `kubectl diff` and diff(1). */
enum { DIFF_SAME = 0, DIFF_DIFFERENT = 1, DIFF_TROUBLE = 2 };

struct diff_flags {
	struct str format;
	bool show_secrets;
	struct root_flags selectors;
	struct build_flags build;
};

static const char *const formats[] = {"text", "markdown", "json", NULL};

static const struct flag diff_flag_table[] = {
	{"format", 0, STRING_FLAG(struct diff_flags, format), "FORMAT", "the form of the report",
	 "text", formats},
	{"show-secrets", 0, BOOL_FLAG(struct diff_flags, show_secrets), NULL,
	 "show the values of Secrets, and the lines that errors point at"},
	{0},
};

struct diff_run {
	const struct diff_flags *flags;
	struct diag diag;
	struct build_setup setup;
	struct root_selection selection;
	struct comparison comparison;
};

static bool compare(struct diff_run *run, struct diff_report *report)
{
	struct root_jobs jobs = {.run = comparison_diff_root,
				 .context = &run->comparison,
				 .pool = run->setup.roots_pool};
	bool found = true;

	run->comparison.show_secrets = run->flags->show_secrets;
	if (run->selection.deployments)
		jobs.roots = comparison_find_deployments(&run->comparison, run->diag.arena);
	else
		found = comparison_find_roots(&run->comparison, &run->selection.selectors,
					      jobs.pool, &run->diag, &jobs.roots);
	if (found)
		*report = (struct diff_report){git_revision_id(run->comparison.revision),
					       run_with_progress(jobs, &run->diag)};
	if (found && run->selection.deployments) {
		report->gaps = ARENA_NEW(run->diag.arena, struct deployment_gaps);
		deployment_gaps_add(run->diag.arena, report->gaps, run->selection.deployments);
	}
	return git_revision_check(run->comparison.revision, &run->diag) && found;
}

static int print_report(const struct diff_report *report, struct str format)
{
	struct buf out = {0};

	if (str_is(format, "json"))
		diff_report_json(&out, report);
	else if (str_is(format, "markdown"))
		diff_report_markdown(&out, report);
	else
		diff_report_text(&out, report, console_has_colour(STDOUT_FILENO));
	if (console_finish(&out) != EXIT_OK)
		return DIFF_TROUBLE;
	return report->roots.count ? DIFF_DIFFERENT : DIFF_SAME;
}

static int run_diff(const struct invocation *invocation)
{
	const struct diff_flags *flags = invocation->flags;
	struct str folder = argument_or(invocation, 1, STR("."));
	struct diff_run run = {flags, {.arena = invocation->arena}};
	struct build_flags build = flags->build;
	struct root_flags selectors = flags->selectors;
	struct diff_report report;
	struct str remarks = {0};
	int status = DIFF_TROUBLE;

	build.compared = folder;
	selectors.deployments.selects_readers = true;
	if (build_setup_open_with_settings(&run.setup, &build, folder, false, &run.diag) &&
	    root_selection_open(&run.selection, &run.setup, &selectors, folder, &run.diag) &&
	    comparison_open(&run.comparison, &run.selection, run.setup.flags,
			    invocation->arguments.items[0], NULL, &run.diag) &&
	    compare(&run, &report)) {
		if (!flags->build.quiet)
			remarks = root_selection_remarks(&run.selection, run.diag.arena,
							 run.comparison.changes, false);
		status = print_report(&report, flags->format);
		if (!check_no_root_failed(&run.diag, &report.roots))
			status = DIFF_TROUBLE;
	}
	console_report_as(&run.diag, (struct diag_options){.quiet = flags->build.quiet,
							   .hide_source = !flags->show_secrets});
	console_write_stderr(remarks);
	comparison_close(&run.comparison);
	root_selection_close(&run.selection);
	build_setup_close(&run.setup);
	return status;
}

const struct command diff_command = {
	.name = "diff",
	.arguments = "REF [DIR]",
	.summary = "Show how the rendered output differs from that at a git revision",
	.description =
		"Compares each root in and below DIR, as it is in the working tree, with the same\n"
		"root at REF. Neither the working tree nor the index is touched. The exit status\n"
		"is 0 if nothing differs, 1 if something does, and 2 for an error or for a root\n"
		"that does not build now.\n",
	.examples = "kustc diff HEAD\n"
		    "kustc diff --leaves --format markdown origin/main clusters\n",
	.flag_groups = {{diff_flag_table},
			ROOT_FLAG_GROUPS(struct diff_flags, selectors),
			{settings_flag_table, offsetof(struct diff_flags, build)},
			{build_flag_table, offsetof(struct diff_flags, build)}},
	.flags_size = sizeof(struct diff_flags),
	.min_arguments = 1,
	.max_arguments = 2,
	.usage_status = DIFF_TROUBLE,
	.run = run_diff,
};
