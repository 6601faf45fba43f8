/* `kustc check`: builds roots, validates them and prints the findings. */
#include <sys/stat.h>
#include <unistd.h>

#include "base/core/path.h"
#include "base/diag/diag_text.h"
#include "cli/commands/check_roots.h"
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "kube/secret/messages.h"
#include "tools/check/findings.h"
#include "tools/check/manifests.h"
#include "tools/check/rules.h"

struct check_flags {
	bool recursive, strict;
	struct str format;
	struct str_list ignored, schemas;
	struct root_flags selectors;
	struct build_flags build;
};

static const char *const formats[] = {"text", "json", "github", "sarif", NULL};

static const struct flag check_flag_table[] = {
	{"recursive", 'R', BOOL_FLAG(struct check_flags, recursive), NULL,
	 "check every root in and below each DIR"},
	{"strict", 0, BOOL_FLAG(struct check_flags, strict), NULL,
	 "also show the notes, and fail on them"},
	{"ignore", 0, COMMA_LIST_FLAG(struct check_flags, ignored), "RULE",
	 "report nothing under this rule"},
	{"schema", 0, REPEATED_FLAG(struct check_flags, schemas), "FILE",
	 "validate with this schema file, folder or catalogue; no merge changes"},
	{"format", 0, STRING_FLAG(struct check_flags, format), "FORMAT",
	 "how to print the findings; all but text go to stdout", "text", formats},
	{0},
};

static bool is_recursive(const struct check_flags *flags)
{
	return flags->recursive || flags->selectors.deployments.deployed;
}

/* The arguments, sorted by what they name. */
struct targets {
	struct str_list folders; /* also URLs, and paths that do not exist */
	struct str_list files;
};

static bool is_file(struct str path)
{
	struct stat status;

	return str_is(path, STANDARD_INPUT) ||
	       (stat(path.ptr, &status) == 0 && !S_ISDIR(status.st_mode));
}

/* A kustomization file stands for its folder, so that a list of changed files can be passed. */
static struct targets targets_of(const struct invocation *invocation)
{
	struct arena *arena = invocation->arena;
	struct targets targets = {0};
	struct map seen = {0};

	ARRAY_EACH(argument, &invocation->arguments) {
		bool names_file = is_file(*argument);
		bool is_manifest = names_file && !is_kustomization_name(path_base(*argument));
		struct str path =
			names_file && !is_manifest ? path_dir(arena, *argument) : *argument;

		if (map_add_key(arena, &seen, path))
			ARRAY_PUSH(arena, is_manifest ? &targets.files : &targets.folders, path);
	}
	if (!invocation->arguments.count)
		ARRAY_PUSH(arena, &targets.folders, STR("."));
	return targets;
}

static struct manifests check_files(const struct check_run *run, const struct str_list *paths)
{
	struct diag diag = diag_tentative(run->diag);
	struct pool *pool = run->setup->pool;
	struct manifests manifests = manifests_read(&diag, pool, run->setup->schemas, paths);
	struct report *report = run->report;

	report->files = paths->count;
	report->roots += paths->count;
	ARRAY_EACH(path, &manifests.failed)
		ARRAY_PUSH(diag.arena, &report->failed_roots, *path);
	ARRAY_EACH(set, &manifests.sets) {
		struct rendered_root root = {set->path, &set->resources, .pool = pool};

		if (!checker_check(run->checker, &diag, &root))
			ARRAY_PUSH(diag.arena, &report->failed_roots, set->path);
	}
	manifests_drop_kustomize_warnings(&diag);
	diag_take(run->diag, &diag);
	return manifests;
}

/* Returns whether there is a manifest that the builds so far have not read. */
static bool search_unlisted(const struct check_run *run, const struct targets *targets,
			    const struct given_schemas *given)
{
	struct search_options options = {
		.is_excluded = check_run_excludes,
		.context = run,
		.shows_absolute_paths =
			targets->folders.count && path_is_absolute(targets->folders.items[0]),
		.pool = run->setup->pool,
	};

	unlisted_files_record(run->unlisted, &run->setup->schema_log, BUILD_UNCHECKED);
	unlisted_files_record(run->unlisted, &given->log, BUILD_UNCHECKED);
	return unlisted_files_search(run->unlisted, options);
}

static void check_targets(struct check_run *run, const struct check_flags *flags,
			  const struct targets *targets, const struct given_schemas *given)
{
	if (is_recursive(flags))
		ARRAY_EACH(folder, &targets->folders)
			check_roots_below(run, *folder);
	else
		check_roots(run, &targets->folders);

	struct manifests manifests = check_files(run, &targets->files);
	bool has_unlisted = run->unlisted && search_unlisted(run, targets, given);

	/* A shard does not build all roots merely to count the notes that it does not show. */
	if (checker_lacks_schemas(run->checker) || (has_unlisted && flags->strict))
		check_consult_unselected(run);
	run->report->coverage = checker_finish(run->checker, run->diag, run->setup->pool);
	run->report->passed_over = given->passed_over;
	if (run->unlisted)
		unlisted_files_report(run->unlisted, run->diag);
	manifests_name_templates(&manifests, run->diag);
}

static void filter_findings(const struct check_flags *flags, const struct build_setup *setup,
			    struct diag *diag, struct report *report)
{
	struct silencer silencer = {setup->settings, setup->disk.fs};

	report->notes = findings_filter(diag, &flags->ignored, &silencer, flags->strict);
	report->silenced = silencer.count;
	silencer_release(&silencer);
}

static bool print_report(const struct check_flags *flags, const struct report *report,
			 struct str hints)
{
	struct buf out = {0}, messages = {0};

	if (str_is(flags->format, "json"))
		report_json(&out, report);
	else if (str_is(flags->format, "github"))
		findings_github(&out, report->findings);
	else if (str_is(flags->format, "sarif"))
		findings_sarif(&out, report->findings, STR(KUSTC_VERSION));
	else
		diag_render(&messages, report->findings,
			    (struct diag_options){.colour = console_has_colour(STDERR_FILENO),
						  .show_lint = true});

	bool written = console_finish(&out) == EXIT_OK;

	/* If no root built, there is nothing to summarize. */
	if (!flags->build.quiet && report->roots > report->failed_roots.count)
		report_summary(&messages, report);
	buf_add(&messages, hints);
	if (str_is(flags->format, "github"))
		github_escape_commands(&messages);
	console_finish_stderr(&messages);
	return written;
}

/* In the format that was asked for, so that a pull request shows it on its line. */
static int print_error(const struct check_flags *flags, const struct diag *diag)
{
	struct diag redacted = secret_redact(diag->arena, diag);

	print_report(flags, &(struct report){.findings = &redacted, .shows_notes = flags->strict},
		     STR(""));
	return EXIT_ERROR;
}

static int check_and_print(const struct check_flags *flags, const struct targets *targets,
			   struct diag *diag)
{
	struct report report = {.findings = diag};
	struct build_setup setup;
	struct given_schemas given = {0};
	bool ready = build_setup_open(&setup, &flags->build, true, diag) &&
		     given_schemas_open(&given, diag, setup.disk, setup.schemas, &flags->schemas);
	struct unlisted_files unlisted = {.fs = setup.disk.fs, .lock = PTHREAD_MUTEX_INITIALIZER};
	struct check_options options = {
		.version = flags->build.openapi_version,
		.given = &given,
		.has_several_roots =
			is_recursive(flags) || targets->folders.count + targets->files.count > 1,
		.names_subjects = str_is(flags->format, "github") || str_is(flags->format, "sarif"),
	};
	struct check_run run = {
		.setup = &setup,
		.selectors = &flags->selectors,
		.checker = checker_new(options),
		.unlisted =
			str_list_has(&flags->ignored, STR(UNLISTED_FILE_RULE)) ? NULL : &unlisted,
		.diag = diag,
		.report = &report,
	};

	setup.options.notes_portability = !str_list_has(&flags->ignored, STR(NOT_PORTABLE_RULE));
	if (ready)
		check_targets(&run, flags, targets, &given);
	filter_findings(flags, &setup, diag, &report);
	*diag = secret_redact(diag->arena, diag);
	report.shows_notes = flags->strict;

	bool printed =
		print_report(flags, &report, flags->build.quiet ? STR("") : check_run_hints(&run));

	check_run_close(&run);
	checker_free(run.checker);
	unlisted_files_release(&unlisted);
	given_schemas_close(&given);
	build_setup_close(&setup);
	return printed && !diag->first ? EXIT_OK : EXIT_ERROR;
}

static int run_check(const struct invocation *invocation)
{
	struct check_flags *flags =
		arena_copy(invocation->arena, invocation->flags, sizeof(*flags));
	struct diag diag = {.arena = invocation->arena};
	struct targets targets = targets_of(invocation);

	if (!is_recursive(flags) && root_flags_given(&flags->selectors))
		return usage_error(invocation, "selecting roots needs --recursive");
	if (!deployment_flags_check(&diag, &flags->selectors.deployments))
		return usage_report(invocation, &diag);
	ARRAY_EACH(rule, &flags->ignored)
		if (!rule_expect_ignorable(&diag, *rule))
			return usage_report(invocation, &diag);
	if (!settings_apply(&diag,
			    invocation->arguments.count ? &invocation->arguments : &targets.folders,
			    &flags->build, &flags->schemas))
		return print_error(flags, &diag);
	return check_and_print(flags, &targets, &diag);
}

const struct command check_command = {
	.name = "check",
	.arguments = "[DIR|FILE|-]...",
	.summary = "Find the mistakes that a build passes in silence",
	.description =
		"Builds each DIR without printing it. Reports what an API server would refuse,\n"
		"references and patches that miss, and the warnings of a build, each at the line\n"
		"that caused it. Exits with 1 if there is any. It needs no cluster. A FILE, or -\n"
		"for standard input, holds manifests that are checked as they are.\n"
		"\n"
		"Notes are about what is often a mistake but sometimes meant. They are only\n"
		"counted, unless --strict is given.\n"
		"\n"
		"Schemas come from the CRDs that any of the roots renders, from --schema, and from\n"
		"the newest built-in Kubernetes or that of --openapi-version. A catalogue is a\n"
		"folder of GROUP/KIND_VERSION.json files.\n",
	.examples = "kustc check overlays/staging overlays/prod\n"
		    "kustc check -R --strict --format github\n"
		    "kustc check --ignore image-unmatched --schema crds/\n"
		    "helm template chart | kustc check -\n",
	.flag_groups = {{check_flag_table},
			ROOT_FLAG_GROUPS(struct check_flags, selectors),
			{settings_flag_table, offsetof(struct check_flags, build)},
			{build_flag_table, offsetof(struct check_flags, build)}},
	.flags_size = sizeof(struct check_flags),
	.max_arguments = ANY_NUMBER,
	.run = run_check,
};
