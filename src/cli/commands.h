/* The commands of kustc. Each is defined in the file of its name. */
#ifndef KUSTC_CLI_COMMANDS_H
#define KUSTC_CLI_COMMANDS_H

#include "cli/command.h"

extern const struct command root_command;

extern const struct command build_command;
extern const struct command help_command;
extern const struct command openapi_command;
extern const struct command openapi_compile_command;
extern const struct command openapi_fetch_command;
extern const struct command version_command;

#endif
