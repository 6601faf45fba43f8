/* `kustc build`, for one root. build_recursive.c builds many. */
#include <sys/stat.h>
#include <unistd.h>

#include "base/core/path.h"
#include "base/os/clock.h"
#include "base/os/output.h"
#include "cli/commands/build_recursive.h"
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "kustomize/render/output.h"

struct build_command_flags {
	struct str output;
	bool recursive, strict;
	struct root_flags selectors;
	struct build_flags build;
};

static const struct flag own_flag_table[] = {
	{"output", 'o', STRING_FLAG(struct build_command_flags, output), "FILE",
	 "write to this file, or to one file for each resource if it is a folder"},
	{"recursive", 'R', BOOL_FLAG(struct build_command_flags, recursive), NULL,
	 "build every root in and below DIR"},
	{"strict", 0, BOOL_FLAG(struct build_command_flags, strict), NULL,
	 "fail on warnings and on probable mistakes, such as a patch that matches nothing"},
	{0},
};

static bool is_folder(struct str path)
{
	struct stat status;

	return path.len && stat(path.ptr, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool write_files(struct diag *diag, struct str folder, const struct rendered_files *files)
{
	struct output_batch batch = {.arena = diag->arena, .diag = diag};

	ARRAY_EACH(file, files)
		if (!output_stage(&batch, path_join(diag->arena, folder, file->name), &file->text,
				  1))
			return false;
	return output_commit(&batch);
}

static bool build_one(const struct build_setup *setup, const struct build_command_flags *flags,
		      struct str target, struct diag *diag)
{
	struct build_request request = {&(struct root){target}, diag->arena, diag, setup->pool};
	struct resource_set resources;
	struct rendered_files files = {0};
	struct str_list pieces = {0};

	if (!build_root(setup->builder, &request, &resources))
		return false;

	bool into_folder = is_folder(flags->output);
	bool rendered =
		into_folder ? render_files(diag->arena, diag, &resources, &files)
			    : render_pieces(diag->arena, diag, setup->pool, &resources, &pieces);

	if (!rendered || (flags->strict && !diag_refuse_warnings(diag)))
		return false;
	return into_folder ? write_files(diag, flags->output, &files)
			   : console_write_output(diag, flags->output, pieces.items, pieces.count);
}

static void print_summary(size_t roots, int64_t elapsed_ms)
{
	struct buf line = {0};

	buf_printf(&line, "built %zu %s in %.2f s\n", roots, roots == 1 ? "root" : "roots",
		   (double)elapsed_ms / 1000);
	console_finish_stderr(&line);
}

static int run_build(const struct invocation *invocation)
{
	const struct build_command_flags *flags = invocation->flags;
	struct str target = argument_or(invocation, 0, STR("."));
	struct diag diag = {.arena = invocation->arena};
	bool is_recursive = flags->recursive || flags->selectors.deployments.deployed;
	int64_t start_ms = is_recursive ? clock_ms() : 0;
	struct build_setup setup;
	struct recursive_summary summary = {0};

	if (!is_recursive && root_flags_given(&flags->selectors))
		return usage_error(invocation, "selecting roots needs --recursive");
	if (!deployment_flags_check(&diag, &flags->selectors.deployments))
		return usage_report(invocation, &diag);

	bool ok = is_recursive ? build_setup_open_with_settings(&setup, &flags->build, target,
								flags->strict, &diag)
			       : build_setup_open(&setup, &flags->build, flags->strict, &diag);

	ok = ok && (!flags->strict || diag_refuse_warnings(&diag));
	if (is_recursive)
		ok = ok && build_recursively(&setup, &flags->selectors, target, flags->output,
					     &diag, &summary);
	else
		ok = ok && build_one(&setup, flags, target, &diag);
	console_report(&diag, flags->build.quiet);
	if (summary.remarks.len && !flags->build.quiet)
		console_write_stderr(summary.remarks);
	if (ok && is_recursive && !flags->build.quiet && isatty(STDERR_FILENO))
		print_summary(summary.roots, clock_ms() - start_ms);
	build_setup_close(&setup);
	return ok ? EXIT_OK : EXIT_ERROR;
}

const struct command build_command = {
	.name = "build",
	.arguments = "[DIR]",
	.summary = "Render a kustomization",
	.description =
		"DIR is a folder with a kustomization file, or a git URL. It defaults to the\n"
		"working directory. A build that fails writes nothing.\n"
		"\n"
		"With --recursive each root is printed after the lines `---` and `# Source: ROOT`,\n"
		"or with -o OUT written to OUT/ROOT/rendered.yaml. If any root fails, all\n"
		"failures are reported and nothing is written. --deployed does the same for what\n"
		"Flux and Argo CD deploy.\n",
	.examples = "kustc build overlays/prod\n"
		    "kustc build -o rendered.yaml overlays/prod\n"
		    "kustc build -R --leaves -o rendered clusters\n",
	.flag_groups = {{own_flag_table},
			ROOT_FLAG_GROUPS(struct build_command_flags, selectors),
			{settings_flag_table, offsetof(struct build_command_flags, build)},
			{build_flag_table, offsetof(struct build_command_flags, build)}},
	.flags_size = sizeof(struct build_command_flags),
	.max_arguments = 1,
	.run = run_build,
};
