/* `kustc review`: judges what a change does to all that the repository deploys. */
#include "cli/commands/commands.h"
#include "cli/commands/review_output.h"
#include "cli/comparison_setup.h"
#include "cli/console.h"
#include "cli/settings_flags.h"
#include "io/git/git_base.h"
#include "tools/check/findings.h"
#include "tools/check/rules.h"
#include "tools/settings/added_exceptions.h"

enum { REVIEW_PASSED = 0, REVIEW_FAILED = 1, REVIEW_TROUBLE = 2 };

struct review_flags {
	struct str base;
	struct review_output output;
	bool strict, skip_plugins, show_secrets;
	struct str_list ignored, schemas;
	struct root_flags selectors;
	struct build_flags build;
};

static const struct flag review_flag_table[] = {
	{"base", 0, STRING_FLAG(struct review_flags, base), "REF",
	 "compare with this revision, rather than the merge base with the default branch"},
	{"format", 0, STRING_FLAG(struct review_flags, output.format), "FORMAT",
	 "the form of the report", "text", review_formats},
	{"output", 0, REPEATED_FLAG(struct review_flags, output.files), "FORMAT=FILE",
	 "also write the report to a file, in that format"},
	{"max-size", 0, COUNT_FLAG(struct review_flags, output.max_size), "N",
	 "the most characters of Markdown, or 0 for no limit", "65536"},
	{"skip-plugins", 0, BOOL_FLAG(struct review_flags, skip_plugins), NULL,
	 "render each root without its plugin steps"},
	{"strict", 0, BOOL_FLAG(struct review_flags, strict), NULL, "also fail on new notes"},
	{"ignore", 0, COMMA_LIST_FLAG(struct review_flags, ignored), "RULE",
	 "report nothing under this rule"},
	{"schema", 0, REPEATED_FLAG(struct review_flags, schemas), "FILE",
	 "validate with this schema file, folder or catalogue; no merge changes"},
	{"show-secrets", 0, BOOL_FLAG(struct review_flags, show_secrets), NULL,
	 "show the values of Secrets in the diff"},
	{"exclude", 0, REPEATED_FLAG(struct review_flags, selectors.exclude), "GLOB",
	 "leave out the roots in or below a folder that matches"},
	{"shard", 0, STRING_FLAG(struct review_flags, selectors.shard), "I/N",
	 "only the I-th of N parts, counting from 1"},
	{"leaves", 0, BOOL_FLAG(struct review_flags, selectors.leaves), NULL, "has no effect",
	 .hidden = true},
	{0},
};

/* The checker of one side, with the schemas of --schema as they are there. */
struct side_checker {
	struct given_schemas given;
	struct checker *checker;
};

struct review_run {
	struct review_flags flags;
	struct diag diag;
	struct build_setup setup;
	struct root_selection selection;
	struct comparison comparison;
	struct side_checker before, after;
	struct build_options outline_options;
	struct builder *outline_builder;
	struct str_list changed_files;
	struct review review;
};

static bool open_checker(struct review_run *run, struct side_checker *side, struct storage storage,
			 struct diag *diag)
{
	struct check_options options = {run->flags.build.openapi_version, &side->given,
					.has_several_roots = true, .names_subjects = true};

	side->checker = checker_new(options);
	return given_schemas_open(&side->given, diag, storage, run->setup.schemas,
				  &run->flags.schemas);
}

static void close_checker(struct side_checker *side)
{
	if (!side->checker)
		return;
	checker_free(side->checker);
	given_schemas_close(&side->given);
}

static bool open_base(struct review_run *run)
{
	struct git_base base = {run->flags.base};

	if (!base.commit.ptr &&
	    !git_default_base(run->setup.disk.fs, &run->diag, run->selection.tree.existing, &base))
		return false;
	if (!comparison_open(&run->comparison, &run->selection, &run->flags.build, base.commit,
			     &run->changed_files, &run->diag))
		return false;
	if (!str_eq(run->selection.tree.existing, run->selection.tree.real) &&
	    !run->comparison.before.tree.fs)
		return error_at(&run->diag, NO_POS, "`%.*s` does not exist, and did not before",
				STR_ARG(run->selection.tree.given));
	run->comparison.show_secrets = run->flags.show_secrets;
	run->review.base = git_revision_id(run->comparison.revision);
	run->review.base_description = base.description;
	return true;
}

static bool open_run(struct review_run *run, struct str folder)
{
	struct review_flags *flags = &run->flags;

	flags->selectors.deployments.deployed = flags->selectors.folder_may_be_gone = true;
	flags->build.compared = folder;
	flags->selectors.deployments.selects_readers = true;
	flags->build.leaves_out = flags->skip_plugins ? NEEDS_PLUGIN : 0;
	if (!settings_apply(&run->diag, &(struct str_list){&folder, 1}, &flags->build,
			    &flags->schemas) ||
	    !build_setup_open(&run->setup, &flags->build, true, &run->diag) ||
	    !root_selection_open(&run->selection, &run->setup, &flags->selectors, folder,
				 &run->diag) ||
	    !open_base(run))
		return false;
	run->outline_options = run->setup.options;
	run->setup.options.notes_portability =
		!str_list_has(&flags->ignored, STR(NOT_PORTABLE_RULE));
	run->outline_options.leaves_out = NEEDS_ALL;
	run->outline_builder =
		builder_new(run->setup.disk, run->setup.schemas, &run->outline_options);

	/* Today's schemas judge both sides, so that a new one does not fail the change that adds
	 * it. */
	return open_checker(run, &run->after, run->setup.disk, &run->diag) &&
	       open_checker(run, &run->before, run->setup.disk,
			    &(struct diag){.arena = run->diag.arena});
}

static void close_run(struct review_run *run)
{
	close_checker(&run->before);
	close_checker(&run->after);
	if (run->outline_builder)
		builder_free(run->outline_builder);
	comparison_close(&run->comparison);
	root_selection_close(&run->selection);
	build_setup_close(&run->setup);
}

static void filter_findings(const void *context, struct fs *fs, struct diag *diag)
{
	const struct review_run *run = context;
	struct silencer silencer = {run->setup.settings, fs};

	findings_filter(diag, &run->flags.ignored, &silencer, true);
	silencer_release(&silencer);
}

static bool judge(struct review_run *run)
{
	struct review_request request = {
		.comparison = &run->comparison,
		.outline_builder = run->outline_builder,
		.leaves_out = run->setup.options.leaves_out,
		.selectors = &run->selection.selectors,
		.changed_files = &run->changed_files,
		.earlier_checker = run->before.checker,
		.later_checker = run->after.checker,
		.filter = filter_findings,
		.filter_context = run,
		.fails_on_notes = run->flags.strict,
		.pool = run->setup.pool,
		.roots_pool = run->setup.roots_pool,
	};

	run->review.exceptions = exceptions_added(
		run->diag.arena, git_revision_fs(run->comparison.revision), run->setup.disk.fs,
		git_revision_top(run->comparison.revision), &run->changed_files);
	return review_run(&run->review, &request, &run->diag);
}

static int run_review(const struct invocation *invocation)
{
	static const int statuses[] = {[VERDICT_PASS] = REVIEW_PASSED,
				       [VERDICT_UNKNOWN] = REVIEW_TROUBLE,
				       [VERDICT_FAIL] = REVIEW_FAILED};
	struct review_run run = {*(const struct review_flags *)invocation->flags,
				 {.arena = invocation->arena}};

	if (!review_output_check(&run.diag, &run.flags.output))
		return usage_report(invocation, &run.diag);
	ARRAY_EACH(rule, &run.flags.ignored)
		if (!rule_expect_ignorable(&run.diag, *rule))
			return usage_report(invocation, &run.diag);

	bool ok = open_run(&run, argument_or(invocation, 0, STR("."))) && judge(&run) &&
		  review_output_write(&run.diag, &run.flags.output, &run.review);

	review_output_messages(&run.diag, &run.flags.output, ok ? &run.review : NULL,
			       run.flags.build.quiet);
	close_run(&run);
	return ok ? statuses[run.review.verdict] : REVIEW_TROUBLE;
}

const struct command review_command = {
	.name = "review",
	.arguments = "[DIR]",
	.summary = "Judge what a change does, for a pull request",
	.description =
		"Renders what Flux and Argo CD deploy, and every other leaf root, as it is in the\n"
		"working tree and as it was at the base. Reports the findings that the change\n"
		"adds, its risks, images and diff, and what was not looked at. The exit status is\n"
		"0 if it adds nothing wrong, 1 if it adds a finding or breaks a root, and 2 if\n"
		"kustc could not judge.\n",
	.examples = "kustc review\n"
		    "kustc review --base HEAD clusters\n"
		    "kustc review --format github --output markdown=review.md\n",
	.flag_groups = {{review_flag_table},
			{deployment_flag_table,
			 offsetof(struct review_flags, selectors.deployments)},
			{settings_flag_table, offsetof(struct review_flags, build)},
			{build_flag_table, offsetof(struct review_flags, build)}},
	.flags_size = sizeof(struct review_flags),
	.max_arguments = 1,
	.usage_status = REVIEW_TROUBLE,
	.run = run_review,
};
