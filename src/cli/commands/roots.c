/* `kustc roots`: lists the roots below a folder. */
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/path_list.h"
#include "cli/root_flags.h"

struct roots_flags {
	bool json;
	struct root_flags selectors;
	struct build_flags build;
};

static const struct flag roots_flag_table[] = {
	{"json", 0, BOOL_FLAG(struct roots_flags, json), NULL, "print a JSON array"},
	{0},
};

/* Only --changed-since needs a build, to learn what the root reads. */
static enum root_status select_root(void *context, struct root_job *job)
{
	const struct root_selection *selection = context;
	struct resource_set resources;

	if (selection->deployments)
		return ROOT_DONE;
	if (!selection->changes)
		return root_is_component(job->arena, &selection->tree, job->root) ? ROOT_SKIPPED
										  : ROOT_DONE;

	enum root_status status = root_selection_build(selection, job, &resources);

	/* A root that fails is listed without its errors, which `build` reports. */
	*job->diag = diag_tentative(job->diag);
	return status;
}

static int run_roots(const struct invocation *invocation)
{
	const struct roots_flags *flags = invocation->flags;
	struct str folder = argument_or(invocation, 0, STR("."));
	struct diag diag = {.arena = invocation->arena};
	struct root_selection selection = {0};
	struct root_outcomes outcomes = {0};
	struct str_list names = {0};
	struct build_setup setup;
	bool ok = build_setup_open_with_settings(&setup, &flags->build, folder, false, &diag) &&
		  root_selection_open(&selection, &setup, &flags->selectors, folder, &diag) &&
		  root_selection_run(&selection, select_root, &selection, &diag, &outcomes);

	ARRAY_EACH(outcome, &outcomes)
		ARRAY_PUSH(diag.arena, &names, outcome->name);
	console_report(&diag, flags->build.quiet);
	if (ok && !flags->build.quiet)
		console_write_stderr(
			root_selection_remarks(&selection, diag.arena, selection.changes, true));
	root_selection_close(&selection);
	build_setup_close(&setup);
	return ok ? print_path_list(&names, flags->json) : EXIT_ERROR;
}

const struct command roots_command = {
	.name = "roots",
	.arguments = "[DIR]",
	.summary = "List the kustomizations below a folder",
	.description =
		"A root is a folder with a kustomization that is not a Component. Roots are named\n"
		"relative to DIR. Only --changed-since builds them, and uses the flags of `build`;\n"
		"it lists a root that does not build.\n"
		"\n"
		"With --deployed the roots are what Flux and Argo CD deploy, named\n"
		"CLUSTER/NAMESPACE/NAME. Those that are skipped are listed on stderr.\n",
	.examples = "kustc roots --leaves\n"
		    "kustc roots --deployed\n"
		    "kustc roots --changed-since origin/main --json clusters\n",
	.flag_groups = {{roots_flag_table},
			ROOT_FLAG_GROUPS(struct roots_flags, selectors),
			{settings_flag_table, offsetof(struct roots_flags, build)},
			{build_flag_table, offsetof(struct roots_flags, build)}},
	.flags_size = sizeof(struct roots_flags),
	.max_arguments = 1,
	.run = run_roots,
};
