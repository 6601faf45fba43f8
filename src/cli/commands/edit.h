/* What the commands that change a kustomization share. */
#ifndef KUSTC_CLI_COMMANDS_EDIT_H
#define KUSTC_CLI_COMMANDS_EDIT_H

#include "cli/command.h"
#include "tools/edit/editor.h"
#include "tools/edit/generators.h"

/* The flags that `edit add patch` and `edit remove patch` share. */
struct patch_flags {
	struct patch_settings patch;
	struct selector target;
};

struct resource_flags {
	bool no_verify;
};

struct pair_flags {
	bool force, without_selector, include_templates;
};

struct key_flags {
	bool may_be_missing;
};

/* The flags of `edit add`, `set` and `remove`. `own` is first, so each command sees its own. */
struct change_flags {
	union {
		struct patch_flags patch;
		struct resource_flags resource;
		struct pair_flags pair;
		struct key_flags key;
		struct generator_change generator;
	} own;
	bool keep_layout;
};

extern const struct flag layout_flag_table[];

/* A command whose `run` is run_change, which opens the kustomization, calls `change` and saves. */
struct change_command {
	struct command command;
	bool (*change)(struct editor *editor, const struct invocation *invocation);
};

int run_change(const struct invocation *invocation);

/* An entry for a list of subcommands. The rest of the arguments initialise `struct command`. */
#define CHANGE_COMMAND(change, ...)                                                    \
	(&(const struct change_command){                                               \
		{__VA_ARGS__, .flag_groups[MAX_FLAG_GROUPS - 1] = {layout_flag_table}, \
		 .flags_size = sizeof(struct change_flags), .run = run_change},        \
		change}                                                                \
		  .command)

#define BUILD_METADATA_HELP \
	"An option is originAnnotations, transformerAnnotations or managedByLabel.\n"

#define BUILD_METADATA_COMMAND(change, summary_text)                                       \
	CHANGE_COMMAND(change, .name = "buildmetadata", .arguments = "OPTION[,OPTION...]", \
		       .summary = (summary_text), .description = BUILD_METADATA_HELP,      \
		       .min_arguments = 1, .max_arguments = 1)

/* The items of the first argument, which has commas between them. */
struct str_list comma_argument(const struct invocation *invocation);

extern const struct flag patch_flag_table[];

/* Fails if both a path and a text were given. */
bool patch_from_flags(struct editor *editor, const struct patch_flags *flags,
		      struct patch_settings *patch);

#endif
