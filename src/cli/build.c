#include <sys/stat.h>
#include <unistd.h>

#include "build/render.h"
#include "cli/build_flags.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "util/output.h"
#include "util/path.h"

struct build_command_flags {
	struct str output;
	struct build_flags build;
};

static const struct flag output_flag_table[] = {
	{"output", 'o', STRING_FLAG(struct build_command_flags, output), "FILE",
	 "write to this file, or to one file for each resource if it is a folder"},
	{0},
};

static bool is_folder(struct str path)
{
	struct stat status;

	return path.len && stat(path.ptr, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool write_files(struct arena *arena, struct diag *diag, struct str folder,
			const struct resource_set *resources)
{
	struct output_batch batch = {.arena = arena, .diag = diag};
	struct rendered_files files = {0};

	if (!render_files(arena, diag, resources, &files))
		return false;
	ARRAY_EACH(file, &files)
		if (!output_stage(&batch, path_join(arena, folder, file->name), &file->text, 1))
			return false;
	return output_commit(&batch);
}

static bool build_and_write(const struct build_request *request, struct builder *builder,
			    struct str output)
{
	struct resource_set resources;
	struct str_list pieces;

	if (!build_root(builder, request, &resources))
		return false;
	if (is_folder(output))
		return write_files(request->arena, request->diag, output, &resources);
	if (!render_pieces(request->arena, request->diag, request->pool, &resources, &pieces))
		return false;
	if (output.len)
		return output_replace(request->diag, output, pieces.items, pieces.count);
	return output_write(request->diag, STDOUT_FILENO, STR("standard output"), pieces.items,
			    pieces.count);
}

static int run_build(const struct invocation *invocation)
{
	const struct build_command_flags *flags = invocation->flags;
	struct diag diag = {.arena = invocation->arena};
	struct build_setup setup;
	bool ok = build_setup_open(&setup, &flags->build, false, &diag);
	struct build_request request = {
		.target = invocation->arguments.count ? invocation->arguments.items[0] : STR("."),
		.arena = invocation->arena,
		.diag = &diag,
		.pool = setup.pool,
	};

	ok = ok && build_and_write(&request, setup.builder, flags->output);
	console_report(&diag, flags->build.quiet);
	build_setup_close(&setup);
	return ok ? EXIT_OK : EXIT_ERROR;
}

const struct command build_command = {
	.name = "build",
	.arguments = "[DIR]",
	.summary = "Render a kustomization",
	.description =
		"DIR is a folder with a kustomization file, or a git URL. It defaults to the\n"
		"working directory. A build that fails writes nothing.\n",
	.examples = "kustc build overlays/prod\n"
		    "kustc build -o rendered.yaml overlays/prod\n",
	.flag_groups = {{output_flag_table},
			{build_flag_table, offsetof(struct build_command_flags, build)}},
	.flags_size = sizeof(struct build_command_flags),
	.max_arguments = 1,
	.run = run_build,
};
