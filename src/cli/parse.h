/* Reads a command line by the rules of Go's cobra and pflag, which kustomize's callers rely on. */
#ifndef KUSTC_CLI_PARSE_H
#define KUSTC_CLI_PARSE_H

#include "cli/command.h"

enum parse_result { PARSE_RUN, PARSE_HELP, PARSE_FAILED };

/*
 * `words` are those after the program's name, each followed by a NUL. The invocation is allocated
 * from the arena of `diag`; whatever the result, it names the deepest command that was recognised.
 */
enum parse_result command_line_parse(struct diag *diag, const struct command *root,
				     const struct str_list *words, struct invocation *invocation);

#endif
