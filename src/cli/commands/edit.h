/* What the commands that change a kustomization share. */
#ifndef KUSTC_CLI_COMMANDS_EDIT_H
#define KUSTC_CLI_COMMANDS_EDIT_H

#include "cli/command.h"
#include "tools/edit/editor.h"

/* A command whose `run` is run_change: it opens the kustomization, changes it and saves it. */
struct change_command {
	struct command command;
	bool (*change)(struct editor *editor, const struct invocation *invocation);
};

int run_change(const struct invocation *invocation);

#define BUILD_METADATA_HELP \
	"An option is originAnnotations, transformerAnnotations or managedByLabel.\n"

/* The items of the first argument, which has commas between them. */
struct str_list comma_argument(const struct invocation *invocation);

/* The flags that `edit add patch` and `edit remove patch` share. */
struct patch_flags {
	struct patch_settings patch;
	struct selector target;
};

extern const struct flag patch_flag_table[];

/* Fails if both a path and a text were given. */
bool patch_from_flags(struct editor *editor, const struct patch_flags *flags,
		      struct patch_settings *patch);

#endif
