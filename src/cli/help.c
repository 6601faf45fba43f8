#include "cli/help.h"

#include "cli/console.h"

enum { PAGE_WIDTH = 80, INDENT = 2, COMMAND_COLUMN = 18, FLAG_COLUMN = 32 };

struct str help_synopsis(struct arena *arena, const struct command *command)
{
	const char *arguments = command->subcommands ? "COMMAND" : command->arguments;

	return str_format(arena, "%s%s%s", arguments ? " " : "", arguments ? arguments : "",
			  command->flag_groups[0].table ? " [flags]" : "");
}

struct str help_flag_spelling(struct arena *arena, const struct flag *flag)
{
	struct buf text = {0};

	if (flag->letter)
		buf_printf(&text, "-%c, ", flag->letter);
	buf_printf(&text, "--%s", flag->name);
	if (flag->value_name)
		buf_printf(&text, " %s", flag->value_name);
	return buf_finish(&text, arena);
}

struct str help_flag_text(struct arena *arena, const struct flag *flag)
{
	struct buf text = {0};

	buf_add(&text, str_from(flag->help));
	if (flag->choices)
		buf_printf(&text, ": %s", choices_join(arena, flag->choices, ", ").ptr);
	if (flag->default_value)
		buf_printf(&text, " (default %s)", flag->default_value);
	if (flag->type == FLAG_REPEATED || flag->type == FLAG_COMMA_LIST)
		buf_add(&text, STR(" (repeatable)"));
	return buf_finish(&text, arena);
}

/* Adds `term`, then `text` wrapped from `text_column` on. */
static void add_entry(struct buf *out, struct str term, struct str text, size_t text_column)
{
	size_t column = INDENT + term.len;
	struct str word;

	buf_add_repeated(out, ' ', INDENT);
	buf_add(out, term);
	for (bool first = true; text.len; first = false) {
		str_cut(text, ' ', &word, &text);
		if (first ? column + INDENT > text_column : column + 1 + word.len > PAGE_WIDTH) {
			buf_add_char(out, '\n');
			column = 0;
		}

		size_t gap = column < text_column ? text_column - column : 1;

		buf_add_repeated(out, ' ', gap);
		buf_add(out, word);
		column += gap + word.len;
	}
	buf_add_char(out, '\n');
}

static void add_subcommands(struct buf *out, const struct invocation *invocation)
{
	buf_add(out, STR("\nCommands:\n"));
	for (const struct command *const *each = invocation->command->subcommands; *each; each++)
		if (!(*each)->hidden)
			add_entry(out, str_from((*each)->name), str_from((*each)->summary),
				  COMMAND_COLUMN);
	buf_printf(out, "\nRun `%.*s COMMAND --help` for more.\n", STR_ARG(invocation->path));
}

static void add_flags(struct buf *out, struct arena *arena, const struct command *command)
{
	struct bound_flags flags = command_visible_flags(arena, command);

	if (flags.count)
		buf_add(out, STR("\nFlags:\n"));
	ARRAY_EACH(each, &flags) {
		struct str spelling = help_flag_spelling(arena, each->flag);

		if (!each->flag->letter)
			spelling = str_concat(arena, STR("    "), spelling);
		add_entry(out, spelling, help_flag_text(arena, each->flag), FLAG_COLUMN);
	}
}

static void add_examples(struct buf *out, struct str examples)
{
	struct str line;

	buf_add(out, STR("\nExamples:\n"));
	while (str_cut(examples, '\n', &line, &examples))
		add_entry(out, line, STR(""), 0);
}

int help_print(const struct invocation *invocation)
{
	const struct command *command = invocation->command;
	struct buf out = {0};

	buf_printf(&out, "%s.\n", command->summary);
	if (command->description)
		buf_printf(&out, "\n%s", command->description);
	buf_printf(&out, "\nUsage:\n  %.*s%s\n", STR_ARG(invocation->path),
		   help_synopsis(invocation->arena, command).ptr);
	if (command->alias)
		buf_printf(&out, "\nAlias: %s\n", command->alias);
	add_flags(&out, invocation->arena, command);
	if (command->examples)
		add_examples(&out, str_from(command->examples));
	if (command->subcommands)
		add_subcommands(&out, invocation);
	return console_finish(&out);
}
