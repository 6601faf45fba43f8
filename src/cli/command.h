/*
 * The tables that describe the command line. Parsing, help, completion and the manual page are
 * all derived from them. To add a command, define it in a file of its own, declare it in
 * cli/commands/commands.h and give it a row in cli/commands/commands.c:
 *
 *	struct greet_flags {
 *		struct str name;
 *	};
 *
 *	static const struct flag greet_flag_table[] = {
 *		{"name", 'n', STRING_FLAG(struct greet_flags, name), "NAME", "whom to greet"},
 *		{0},
 *	};
 *
 *	const struct command greet_command = {
 *		.name = "greet",
 *		.summary = "Say hello",
 *		.flag_groups = {{greet_flag_table}},
 *		.flags_size = sizeof(struct greet_flags),
 *		.run = run_greet,
 *	};
 */
#ifndef KUSTC_CLI_COMMAND_H
#define KUSTC_CLI_COMMAND_H

#include <limits.h>

#include "base/diag/diag.h"

enum { EXIT_OK = 0, EXIT_ERROR = 1 };

enum flag_type {
	FLAG_BOOL, /* `--flag` or `--flag=false` */
	FLAG_STRING, /* the last wins; `ptr` is NULL if it has no default and was not given */
	FLAG_COUNT, /* a whole number, zero or more */
	FLAG_REPEATED, /* each use adds one item */
	FLAG_COMMA_LIST, /* each use adds the fields of one line of CSV */
};

/* The offset of a member, which must be of `member_type` for this to compile. */
#define CHECKED_OFFSET(type, member, member_type) \
	_Generic(((type *)0)->member, member_type : offsetof(type, member))

/* Each gives the `type` and `offset` of a flag that is stored in `member` of struct `type`. */
#define BOOL_FLAG(type, member) FLAG_BOOL, CHECKED_OFFSET(type, member, bool)
#define STRING_FLAG(type, member) FLAG_STRING, CHECKED_OFFSET(type, member, struct str)
#define COUNT_FLAG(type, member) FLAG_COUNT, CHECKED_OFFSET(type, member, unsigned)
#define REPEATED_FLAG(type, member) FLAG_REPEATED, CHECKED_OFFSET(type, member, struct str_list)
#define COMMA_LIST_FLAG(type, member) FLAG_COMMA_LIST, CHECKED_OFFSET(type, member, struct str_list)

/* A table of flags ends with {0}. Every string that parsing stores is followed by a NUL. */
struct flag {
	const char *name; /* without the dashes */
	char letter; /* of the short form, or 0 */
	enum flag_type type;
	size_t offset;
	const char *value_name; /* for help; NULL for a bool; FILE and DIR complete to paths */
	const char *help; /* starts in lower case, no full stop */
	const char *default_value; /* as it would be typed; not for lists */
	const char *const *choices; /* the only values allowed, ending with NULL */
	const char *deprecated; /* advice, printed when the flag is used; implies `hidden` */
	bool hidden;
	const char *variable; /* of the environment; unless empty, it replaces the default */
};

/* Commands share a table by embedding its struct in their own, at `offset`. */
struct flag_group {
	const struct flag *table;
	size_t offset;
};

/* A parsed command line. Everything in it lives in `arena`, which lasts until the exit. */
struct invocation {
	struct arena *arena;
	const struct command *command;
	struct str program; /* the file name that was run, which may be that of a link to kustc */
	struct str path; /* the words that name the command: "kustc edit add" */
	const void *flags; /* the command's struct, zero where there is neither flag nor default */
	struct str_list arguments;
};

enum { MAX_FLAG_GROUPS = 5, ANY_NUMBER = INT_MAX };

struct command {
	const char *name;
	const char *alias;
	const char *arguments; /* as the usage line shows them: "[DIR]" */
	const char *summary; /* one line that starts in upper case, no full stop */
	const char *description; /* optional; lines of at most 80 columns, each ending in \n */
	const char *examples; /* optional; command lines, each ending in \n */
	struct flag_group flag_groups[MAX_FLAG_GROUPS];
	size_t flags_size;
	size_t min_arguments, max_arguments;
	const char *const *argument_choices; /* the only arguments allowed, ending with NULL */
	int usage_status; /* for a bad command line or lack of memory, if not EXIT_ERROR */
	bool hidden;
	bool unparsed; /* every word after the name is an argument */

	/* A command has `run`, which returns the exit status, or a list that ends with NULL. With
	 * both, `run` is for a command line that names none of the list. */
	int (*run)(const struct invocation *invocation);
	const struct command *const *subcommands;
};

/* The argument at `index`, or `fallback` if there are too few. */
struct str argument_or(const struct invocation *invocation, size_t index, struct str fallback);

/* The exit status for a failure that is none of the command's own results. */
static inline int command_failure_status(const struct command *command)
{
	return command->usage_status ? command->usage_status : EXIT_ERROR;
}

/* Prints the message with a pointer to --help, and returns the command's status for bad usage. */
int usage_error(const struct invocation *invocation, const char *format, ...) PRINTF_LIKE(2);

/* As usage_error, for the error that `diag` ends with. */
int usage_report(const struct invocation *invocation, struct diag *diag);

/* Returns NULL if `command` has no subcommand of that name or alias. */
const struct command *command_find_subcommand(const struct command *command, struct str name);

/* A flag of a command, and where in the command's struct its value goes. */
struct bound_flag {
	const struct flag *flag;
	size_t offset;
};

struct bound_flags {
	ARRAY_MEMBERS(struct bound_flag);
};

/* The flags of all groups, in order. */
struct bound_flags command_flags(struct arena *arena, const struct command *command);

/* The flags that help shows: those that are neither hidden nor deprecated. */
struct bound_flags command_visible_flags(struct arena *arena, const struct command *command);

struct listed_command {
	const struct command *command;
	struct str path; /* the words after the program's name, each after a space: " edit add" */
};

struct command_list {
	ARRAY_MEMBERS(struct listed_command);
};

/* Lists `root` and the visible commands under it, parents first. An alias may get an entry too. */
struct command_list command_tree_list(struct arena *arena, const struct command *root,
				      bool with_aliases);

/* Joins `choices`, which ends with NULL: "a, b, c" for a `separator` of ", ". */
struct str choices_join(struct arena *arena, const char *const *choices, const char *separator);

#endif
