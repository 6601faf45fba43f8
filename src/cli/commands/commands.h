/* The commands of kustc. Each is defined in the file of its name, or of its family. */
#ifndef KUSTC_CLI_COMMANDS_COMMANDS_H
#define KUSTC_CLI_COMMANDS_COMMANDS_H

#include "cli/command.h"

extern const struct command root_command;

extern const struct command build_command;
extern const struct command cache_command;
extern const struct command check_command;
extern const struct command completion_command;
extern const struct command create_command;
extern const struct command edit_add_command;
extern const struct command edit_command;
extern const struct command edit_fix_command;
extern const struct command edit_remove_command;
extern const struct command edit_set_command;
extern const struct command deps_command;
extern const struct command diff_command;
extern const struct command explain_command;
extern const struct command flux_command;
extern const struct command help_command;
extern const struct command localize_command;
extern const struct command man_command;
extern const struct command openapi_command;
extern const struct command openapi_compile_command;
extern const struct command openapi_configurations_command;
extern const struct command openapi_export_command;
extern const struct command openapi_fetch_command;
extern const struct command review_command;
extern const struct command roots_command;
extern const struct command version_command;

/* Prints the line of `kustc version`, and returns the exit status. */
int version_print(void);

#endif
