/* `kustc help COMMAND`, which prints what `kustc COMMAND --help` does. */
#include "cli/help.h"
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/parse.h"

static int run_help(const struct invocation *invocation)
{
	struct diag diag = {.arena = invocation->arena};
	struct str_list words = {0};
	struct invocation topic;

	ARRAY_PUSH(invocation->arena, &words, STR("--help"));
	ARRAY_EACH(word, &invocation->arguments)
		ARRAY_PUSH(invocation->arena, &words, *word);
	if (command_line_parse(&diag, &root_command, &words, &topic) != PARSE_FAILED)
		return help_print(&topic);
	console_report(&diag, false);
	return EXIT_ERROR;
}

const struct command help_command = {
	.name = "help",
	.arguments = "[COMMAND...]",
	.summary = "Describe a command",
	.max_arguments = ANY_NUMBER,
	.run = run_help,
};
