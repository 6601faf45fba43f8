/* The text of `--help`, and the parts of it that the manual page shares. */
#ifndef KUSTC_CLI_HELP_H
#define KUSTC_CLI_HELP_H

#include "cli/command.h"

/* Prints the help of the invocation's command and returns the exit status. */
int help_print(const struct invocation *invocation);

/* What follows the command's name in a usage line: " [DIR] [flags]". */
struct str help_synopsis(struct arena *arena, const struct command *command);

/* How a flag is written in help: "-o, --output PATH". */
struct str help_flag_spelling(struct arena *arena, const struct flag *flag);

/* The flag's help, with its choices and default. */
struct str help_flag_text(struct arena *arena, const struct flag *flag);

#endif
