#include "cli/commands/commands.h"

#include "cli/console.h"

static int run_unsupported(const struct invocation *invocation)
{
	console_error("the alpha command `%s` of kustomize is not supported",
		      invocation->command->name);
	return EXIT_ERROR;
}

static const struct command cfg_command = {
	.name = "cfg",
	.summary = "Not supported",
	.max_arguments = ANY_NUMBER,
	.hidden = true,
	.unparsed = true,
	.run = run_unsupported,
};

static const struct command fn_command = {
	.name = "fn",
	.summary = "Not supported",
	.max_arguments = ANY_NUMBER,
	.hidden = true,
	.unparsed = true,
	.run = run_unsupported,
};

/* In the order that help lists them. */
/* clang-format off */
static const struct command *const top_commands[] = {
	&build_command,
	&diff_command,
	&roots_command,
	&deps_command,
	&check_command,
	&explain_command,
	&create_command,
	&edit_command,
	&localize_command,
	&openapi_command,
	&completion_command,
	&version_command,
	&help_command,
	&man_command,
	&cfg_command,
	&fn_command,
	NULL,
};
/* clang-format on */

const struct command root_command = {
	.name = "kustc",
	.summary = "Render and edit Kubernetes kustomizations, as kustomize does",
	.subcommands = top_commands,
};
