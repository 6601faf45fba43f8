/* The entry point: parses the command line and runs the command that it names. */
#include <unistd.h>

#include "base/core/memory.h"
#include "base/core/path.h"
#include "base/os/cleanup.h"
#include "base/os/pages.h"
#include "base/os/process.h"
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/help.h"
#include "cli/parse.h"

static int run_command(void *context)
{
	const struct invocation *invocation = context;

	return invocation->command->run(invocation);
}

static int run(struct arena *arena, struct str program, const struct str_list *words)
{
	struct diag diag = {.arena = arena};
	struct invocation invocation;
	enum parse_result result = command_line_parse(&diag, &root_command, words, &invocation);
	int failure_status = command_failure_status(invocation.command);

	cleanup_set_failure_status(failure_status);
	invocation.program = program;
	if (result == PARSE_FAILED)
		return usage_report(&invocation, &diag);
	console_report(&diag, false);
	if (result == PARSE_HELP)
		return help_print(&invocation) == EXIT_OK ? EXIT_OK : failure_status;

	int status = process_run_with_stack(run_command, &invocation);

	return console_close() ? status : failure_status;
}

int main(int argc, char **argv)
{
	struct arena arena = {0};
	struct str_list words = {0};

	process_prepare();
	out_of_memory_ends_with(cleanup_and_fail);
	pages_keep_freed();
	for (int i = 1; i < argc; i++)
		ARRAY_PUSH(&arena, &words, str_from(argv[i]));

	int status = run(&arena, path_base(str_from(argv[0])), &words);

#ifdef ARENA_POISONS
	/* This is for the leak checker. Otherwise exiting frees the memory faster. */
	arena_release(&arena);
	return status;
#else
	/* Output is unbuffered and each command has cleaned up, so no exit handler has work. */
	_exit(status);
#endif
}
