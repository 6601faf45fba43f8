/* `kustc openapi`, and its subcommand `info`. */
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "kube/schema/describe.h"

static int run_info(const struct invocation *invocation)
{
	struct buf text = {0};

	(void)invocation;
	buf_printf(&text, "{title:Kubernetes,version:%.*s}\n", STR_ARG(schemas_version_name(0)));
	return console_finish(&text);
}

static const struct command info_command = {
	.name = "info",
	.summary = "Print the title and version of the default built-in schema",
	.max_arguments = ANY_NUMBER,
	.run = run_info,
};

/* clang-format off */
static const struct command *const openapi_commands[] = {
	&openapi_fetch_command,
	&openapi_compile_command,
	&openapi_export_command,
	&openapi_configurations_command,
	&info_command,
	NULL,
};
/* clang-format on */

const struct command openapi_command = {
	.name = "openapi",
	.summary = "Fetch and convert the schemas that tell patches how to merge lists",
	.subcommands = openapi_commands,
};
