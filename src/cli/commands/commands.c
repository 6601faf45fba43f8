#include "cli/commands/commands.h"

#include "cli/console.h"
#include "cli/help.h"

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
	&review_command,
	&diff_command,
	&roots_command,
	&deps_command,
	&check_command,
	&explain_command,
	&flux_command,
	&create_command,
	&edit_command,
	&localize_command,
	&openapi_command,
	&cache_command,
	&completion_command,
	&version_command,
	&help_command,
	&man_command,
	&cfg_command,
	&fn_command,
	NULL,
};
/* clang-format on */

struct program_flags {
	bool version;
};

static const struct flag program_flag_table[] = {
	{"version", 0, BOOL_FLAG(struct program_flags, version), NULL, "print the version"},
	{0},
};

static int run_without_command(const struct invocation *invocation)
{
	const struct program_flags *flags = invocation->flags;

	return flags->version ? version_print() : help_print(invocation);
}

const struct command root_command = {
	.name = "kustc",
	.summary = "Render and edit Kubernetes kustomizations, as kustomize does",
	.flag_groups = {{program_flag_table}},
	.flags_size = sizeof(struct program_flags),
	.max_arguments = ANY_NUMBER,
	.run = run_without_command,
	.subcommands = top_commands,
};
