/* The entry point: parses the command line and runs the command that it names. */
#include <signal.h>
#include <unistd.h>

#include "base/core/path.h"
#include "base/os/pages.h"
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/help.h"
#include "cli/parse.h"

static void do_nothing(int signal_number)
{
	(void)signal_number;
}

/*
 * Turns a closed pipe or a file size limit into a failed write, so that the command can clean up.
 * SIG_IGN would do that too, but child programs would inherit it.
 */
static void survive_failed_writes(void)
{
	struct sigaction action = {.sa_handler = do_nothing, .sa_flags = SA_RESTART};

	sigaction(SIGPIPE, &action, NULL);
	sigaction(SIGXFSZ, &action, NULL);
}

static int run(struct arena *arena, struct str program, const struct str_list *words)
{
	struct diag diag = {.arena = arena};
	struct invocation invocation;
	enum parse_result result = command_line_parse(&diag, &root_command, words, &invocation);

	invocation.program = program;
	if (result == PARSE_FAILED)
		return usage_report(&invocation, &diag);
	console_report(&diag, false);
	return result == PARSE_HELP ? help_print(&invocation)
				    : invocation.command->run(&invocation);
}

int main(int argc, char **argv)
{
	struct arena arena = {0};
	struct str_list words = {0};

	survive_failed_writes();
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
