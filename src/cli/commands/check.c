/* `kustc check`: builds roots, validates them and prints the findings. */
#include <unistd.h>

#include "base/core/map.h"
#include "base/core/path.h"
#include "base/diag/diag_text.h"
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/root_flags.h"
#include "tools/check/findings.h"
#include "tools/check/report.h"
#include "tools/check/rules.h"

struct check_flags {
	bool recursive, strict;
	struct str format;
	struct str_list ignored;
	struct root_flags selectors;
	struct build_flags build;
};

static const char *const formats[] = {"text", "json", "github", "sarif", NULL};

static const struct flag check_flag_table[] = {
	{"recursive", 'R', BOOL_FLAG(struct check_flags, recursive), NULL,
	 "check every root in and below DIR"},
	{"strict", 0, BOOL_FLAG(struct check_flags, strict), NULL,
	 "also show the notes, and fail on them"},
	{"ignore", 0, COMMA_LIST_FLAG(struct check_flags, ignored), "RULE",
	 "report nothing under this rule"},
	{"format", 0, STRING_FLAG(struct check_flags, format), "FORMAT",
	 "how to print the findings; all but text go to stdout", "text", formats},
	{0},
};

static void check_one(const struct build_setup *setup, struct str version, struct str target,
		      struct diag *diag, struct report *report)
{
	struct build_request request = {&(struct root){target}, diag->arena, diag, setup->pool};
	struct resource_set resources;

	report->roots = 1;
	if (!build_root(setup->builder, &request, &resources) ||
	    !check_resources(diag, &resources, (struct check_options){version}, diag->arena,
			     &report->coverage))
		ARRAY_PUSH(diag->arena, &report->failed_roots, target);
}

struct repository {
	struct str version;
	struct map leaves; /* by name; unless this is empty, every other root counts as a base */
};

/* Errors are dropped: the real search reports a folder that cannot be listed, or excludes it. */
static struct map find_leaves(const struct build_setup *setup, struct str folder,
			      struct arena *arena)
{
	struct diag ignored = {.arena = arena};
	struct root_tree tree;
	struct root_list roots;
	struct map leaves = {0};

	if (root_tree_open(&tree, &ignored, setup->disk.fs, folder) &&
	    roots_find(&tree, &(struct root_selectors){.leaves = true}, setup->pool, &ignored,
		       &roots))
		ARRAY_EACH(root, &roots)
			map_put(arena, &leaves, root->name, root);
	return leaves;
}

static bool check_root(void *context, struct root_job *job, struct resource_set *resources)
{
	const struct repository *repository = context;
	struct check_options options = {repository->version,
					repository->leaves.count &&
						!map_get(&repository->leaves, job->root->name)};

	job->result = ARENA_NEW(job->lasting, struct coverage);
	return check_resources(job->diag, resources, options, job->lasting, job->result);
}

static void check_all(struct build_setup *setup, const struct check_flags *flags, struct str folder,
		      struct diag *diag, struct report *report)
{
	struct repository repository = {flags->build.openapi_version};
	struct root_outcomes outcomes;

	if (!flags->selectors.leaves)
		repository.leaves = find_leaves(setup, folder, diag->arena);
	if (!build_selected_roots(setup, &flags->selectors, folder, check_root, &repository, diag,
				  &outcomes))
		return;
	report->roots = outcomes.count;
	ARRAY_EACH(outcome, &outcomes) {
		const struct coverage *coverage = outcome->result;

		if (outcome->status == ROOT_FAILED) {
			ARRAY_PUSH(diag->arena, &report->failed_roots,
				   path_join(diag->arena, folder, outcome->name));
			continue;
		}
		report->coverage.resources += coverage->resources;
		ARRAY_EACH(kind, &coverage->unchecked)
			ARRAY_PUSH(diag->arena, &report->coverage.unchecked, *kind);
	}
}

static bool print_report(const struct check_flags *flags, const struct report *report)
{
	struct buf out = {0}, messages = {0};

	if (str_is(flags->format, "json"))
		report_json(&out, report);
	else if (str_is(flags->format, "github"))
		report_github(&out, report);
	else if (str_is(flags->format, "sarif"))
		report_sarif(&out, report, STR(KUSTC_VERSION));
	else
		diag_render(&messages, report->findings,
			    (struct diag_options){.colour = console_has_colour(STDERR_FILENO),
						  .show_lint = true});

	bool written = console_finish(&out) == EXIT_OK;

	/* If no root built, there is nothing to summarize. */
	if (!flags->build.quiet && report->roots > report->failed_roots.count)
		report_summary(&messages, report);
	console_finish_stderr(&messages);
	return written;
}

static int run_check(const struct invocation *invocation)
{
	const struct check_flags *flags = invocation->flags;
	struct str target = argument_or(invocation, 0, STR("."));
	struct diag diag = {.arena = invocation->arena};
	struct report report = {&diag};
	struct build_setup setup;

	if (!flags->recursive && root_flags_given(&flags->selectors))
		return usage_error(invocation, "selecting roots needs --recursive");
	ARRAY_EACH(rule, &flags->ignored)
		if (!rule_expect_ignorable(&diag, *rule))
			return usage_report(invocation, &diag);

	bool ready = build_setup_open(&setup, &flags->build, true, &diag);

	if (ready && flags->recursive)
		check_all(&setup, flags, target, &diag, &report);
	else if (ready)
		check_one(&setup, flags->build.openapi_version, target, &diag, &report);
	report.notes = findings_filter(&diag, &flags->ignored, flags->strict);
	str_list_sort(&report.coverage.unchecked);

	bool printed = print_report(flags, &report);

	build_setup_close(&setup);
	return printed && !diag.first ? EXIT_OK : EXIT_ERROR;
}

const struct command check_command = {
	.name = "check",
	.arguments = "[DIR]",
	.summary = "Find the mistakes that a build passes in silence",
	.description =
		"Builds DIR without printing it. Reports fields that do not fit the schema,\n"
		"patches and images that match nothing, and the warnings of a build, each at the\n"
		"line that caused it. Exits with 1 if there is any. It needs no cluster.\n"
		"\n"
		"The schema is the newest built-in one, or that of --openapi-version, with your\n"
		"own schemas and the CRDs of the same build.\n",
	.examples = "kustc check overlays/prod\n"
		    "kustc check -R --leaves --format github\n"
		    "kustc check --ignore image-unmatched --openapi crds/\n",
	.flag_groups = {{check_flag_table},
			{root_flag_table, offsetof(struct check_flags, selectors)},
			{build_flag_table, offsetof(struct check_flags, build)}},
	.flags_size = sizeof(struct check_flags),
	.max_arguments = 1,
	.run = run_check,
};
