/* `kustc deps`: lists the files and URLs that a build reads. */
#include "base/core/map.h"
#include "base/core/path.h"
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/deployment_flags.h"
#include "cli/path_list.h"
#include "cli/settings_flags.h"
#include "tools/gitops/inputs.h"

struct deps_flags {
	bool json;
	struct deployment_flags deployments;
	struct build_flags build;
};

static const struct flag deps_flag_table[] = {
	{"json", 0, BOOL_FLAG(struct deps_flags, json), NULL, "print a JSON array"},
	{0},
};

static int print_dependencies(struct arena *arena, const struct build_setup *setup,
			      struct str_list files, bool as_json)
{
	struct str_list paths = {0};
	struct map seen = {0};

	ARRAY_EACH(file, &setup->schema_log.read)
		ARRAY_PUSH(arena, &files, *file);
	ARRAY_EACH(file, &files) {
		struct str path = *file;

		if (!map_add_key(arena, &seen, path))
			continue;
		if (path_is_absolute(path))
			path_relative(arena, fs_working_dir(setup->disk.fs), *file, &path);
		ARRAY_PUSH(arena, &paths, path);
	}
	str_list_sort(&paths);
	return print_path_list(&paths, as_json);
}

static bool list_for_root(const struct build_setup *setup, struct str folder, struct diag *diag,
			  struct str_list *files)
{
	struct resource_set resources;
	struct load_log log;
	struct build_request request = {&(struct root){folder}, diag->arena, diag, setup->pool,
					&log};
	bool built = build_root(setup->builder, &request, &resources);

	*files = log.read;
	return built;
}

static bool list_for_deployment(const struct deployment *deployment, struct fs *disk,
				struct diag *diag, struct str_list *files)
{
	if (!deployment)
		return false;
	diag_repeat(diag, &deployment->rendering->diag, NULL);
	*files = deployment_inputs(diag->arena, disk, deployment);
	return true;
}

static int run_deps(const struct invocation *invocation)
{
	const struct deps_flags *flags = invocation->flags;
	struct str target = argument_or(invocation, 0, STR("."));
	struct diag diag = {.arena = invocation->arena};
	struct deployments *deployments = NULL;
	struct str_list files = {0};
	struct build_setup setup;
	bool ok = build_setup_open_for_one(&setup, &flags->build, &flags->deployments, &diag) &&
		  deployment_flags_check(&diag, &flags->deployments);

	if (flags->deployments.deployed)
		ok = ok && list_for_deployment(deployment_open_named(&setup, &flags->deployments,
								     target, &deployments, &diag),
					       setup.disk.fs, &diag, &files);
	else
		ok = ok && list_for_root(&setup, target, &diag, &files);
	console_report(&diag, flags->build.quiet);

	int status = ok ? print_dependencies(diag.arena, &setup, files, flags->json) : EXIT_ERROR;

	deployments_close(deployments);
	build_setup_close(&setup);
	return status;
}

const struct command deps_command = {
	.name = "deps",
	.arguments = "[DIR]",
	.summary = "List the files that a build reads",
	.description =
		"Files are named relative to the working directory, with links resolved. A remote\n"
		"is listed as its URL. What a plugin or helm reads for itself is not known.\n"
		"With --deployed, DIR is a name that `kustc roots --deployed` prints.\n",
	.examples = "kustc deps overlays/prod\n",
	.flag_groups = {{deps_flag_table},
			{deployment_flag_table, offsetof(struct deps_flags, deployments)},
			{settings_flag_table, offsetof(struct deps_flags, build)},
			{build_flag_table, offsetof(struct deps_flags, build)}},
	.flags_size = sizeof(struct deps_flags),
	.max_arguments = 1,
	.run = run_deps,
};
