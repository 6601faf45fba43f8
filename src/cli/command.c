#include "cli/command.h"

#include "cli/console.h"

int usage_report(const struct invocation *invocation, struct diag *diag)
{
	if (!diag->last->hint.len)
		diag_hint(diag, "see `%.*s --help`", STR_ARG(invocation->path));
	console_report(diag, false);
	return invocation->command->usage_status ? invocation->command->usage_status : EXIT_ERROR;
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

struct str choices_join(struct arena *arena, const char *const *choices, const char *separator)
{
	struct str_list list = {0};

	for (; *choices; choices++)
		ARRAY_PUSH(arena, &list, str_from(*choices));
	return str_join(arena, &list, str_from(separator));
}
