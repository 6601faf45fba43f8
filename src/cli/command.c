#include "cli/command.h"

#include "base/core/memory.h"
#include "cli/console.h"

struct str argument_or(const struct invocation *invocation, size_t index, struct str fallback)
{
	return index < invocation->arguments.count ? invocation->arguments.items[index] : fallback;
}

int usage_report(const struct invocation *invocation, struct diag *diag)
{
	if (!diag->last->hint.len)
		diag_hint(diag, "see `%.*s --help`", STR_ARG(invocation->path));
	console_report(diag, false);
	return command_failure_status(invocation->command);
}

int usage_error(const struct invocation *invocation, const char *format, ...)
{
	struct diag diag = {.arena = invocation->arena};
	va_list args;

	va_start(args, format);
	struct str message = str_vformat(invocation->arena, format, args);
	va_end(args);

	error_at(&diag, NO_POS, "%.*s", STR_ARG(message));
	return usage_report(invocation, &diag);
}

const struct command *command_find_subcommand(const struct command *command, struct str name)
{
	for (const struct command *const *each = command->subcommands; each && *each; each++)
		if (str_is(name, (*each)->name) || ((*each)->alias && str_is(name, (*each)->alias)))
			return *each;
	return NULL;
}

struct bound_flags command_flags(struct arena *arena, const struct command *command)
{
	struct bound_flags flags = {0};

	for (size_t i = 0; i < MAX_FLAG_GROUPS; i++) {
		const struct flag_group *group = &command->flag_groups[i];

		for (const struct flag *flag = group->table; flag && flag->name; flag++)
			ARRAY_PUSH(arena, &flags,
				   (struct bound_flag){flag, group->offset + flag->offset});
	}
	return flags;
}

struct bound_flags command_visible_flags(struct arena *arena, const struct command *command)
{
	struct bound_flags all = command_flags(arena, command);
	struct bound_flags visible = {0};

	ARRAY_EACH(each, &all)
		if (!each->flag->hidden && !each->flag->deprecated)
			ARRAY_PUSH(arena, &visible, *each);
	return visible;
}

static void list_commands(struct arena *arena, struct listed_command parent, bool with_aliases,
			  struct command_list *list)
{
	ARRAY_PUSH(arena, list, parent);
	for (const struct command *const *each = parent.command->subcommands; each && *each;
	     each++) {
		const char *names[] = {(*each)->name, with_aliases ? (*each)->alias : NULL};

		for (size_t i = 0; i < COUNT_OF(names) && names[i] && !(*each)->hidden; i++) {
			struct str path = str_format(arena, "%s %s", parent.path.ptr, names[i]);

			list_commands(arena, (struct listed_command){*each, path}, with_aliases,
				      list);
		}
	}
}

struct command_list command_tree_list(struct arena *arena, const struct command *root,
				      bool with_aliases)
{
	struct command_list list = {0};

	list_commands(arena, (struct listed_command){root, STR("")}, with_aliases, &list);
	return list;
}

struct str choices_join(struct arena *arena, const char *const *choices, const char *separator)
{
	struct str_list list = {0};

	for (; *choices; choices++)
		ARRAY_PUSH(arena, &list, str_from(*choices));
	return str_join(arena, &list, str_from(separator));
}
