/* Filling in a command's flags from the repository's settings. */
#ifndef KUSTC_CLI_SETTINGS_FLAGS_H
#define KUSTC_CLI_SETTINGS_FLAGS_H

#include "cli/build_flags.h"

/* It is for a `struct build_flags`, as build_flag_table is. */
extern const struct flag settings_flag_table[];

/*
 * Reads the settings for `paths`, which are files or folders as the user gave them, into `flags`.
 * A build_setup that is opened with those then also gives the excludes, sources and variables to
 * what selects roots. `schemas` is the list of --schema, or NULL if the command has none. Returns
 * false after an error. The results live in the arena of `diag`.
 */
bool settings_apply(struct diag *diag, const struct str_list *paths, struct build_flags *flags,
		    struct str_list *schemas);

/* As build_setup_open, with the settings for `folder`. For a command that has no --schema. */
bool build_setup_open_with_settings(struct build_setup *setup, const struct build_flags *flags,
				    struct str folder, bool lints, struct diag *diag);

#endif
