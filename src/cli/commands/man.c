/* The manual page, in roff, written from the tables of commands and flags. */
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/help.h"

static const char introduction[] =
	".TH KUSTC 1 \"\" \"kustc " KUSTC_VERSION "\" \"User Commands\"\n"
	".SH NAME\n"
	"kustc \\- render and edit Kubernetes kustomizations, as kustomize does\n"
	".SH SYNOPSIS\n"
	".B kustc\n"
	"COMMAND [flags] [arguments]\n"
	".SH DESCRIPTION\n"
	"kustc prints the same bytes as kustomize 5.8.1 and takes its command lines,\n"
	"so a link named kustomize can stand in for it.\n"
	"Flags may come anywhere, as \\-\\-flag VALUE or \\-\\-flag=VALUE, until a \\-\\-.\n"
	"Every command takes \\-\\-help, and kustc \\-\\-version prints the version.\n"
	".SH COMMANDS\n";

static const char conclusion[] =
	".SH ENVIRONMENT\n"
	".TP\n"
	".B NO_COLOR\n"
	"If set and not empty, output to a terminal has no colour.\n"
	".TP\n"
	".B KUSTC_KEEP_LAYOUT\n"
	"If 1, edit add, set and remove act as with \\-\\-keep\\-layout.\n"
	".SH EXIT STATUS\n"
	"0 on success and 1 on failure, unless a command's description says otherwise.\n";

/* Adds lines of plain text, and a line feed if the last has none. */
static void add_text(struct buf *out, struct str text)
{
	struct str line;

	while (text.len) {
		str_cut(text, '\n', &line, &text);
		buf_add(out, line.len ? STR("\\&") : STR(".sp"));
		for (size_t i = 0; i < line.len; i++) {
			if (line.ptr[i] == '\\')
				buf_add(out, STR("\\e"));
			else if (line.ptr[i] == '-')
				buf_add(out, STR("\\-"));
			else if (line.ptr[i] == '\'')
				buf_add(out, STR("\\(aq"));
			else if (line.ptr[i] == '`')
				buf_add(out, STR("\\(ga"));
			else
				buf_add_char(out, line.ptr[i]);
		}
		buf_add_char(out, '\n');
	}
}

static void add_command(struct buf *out, struct arena *arena, const struct listed_command *listed)
{
	const struct command *command = listed->command;
	struct bound_flags flags = command_visible_flags(arena, command);

	buf_add(out, STR(".SS\n"));
	add_text(out, str_format(arena, "%s%s%s", root_command.name, listed->path.ptr,
				 help_synopsis(arena, command).ptr));
	add_text(out, str_format(arena, "%s.", command->summary));
	add_text(out, str_from(command->description));
	if (command->alias)
		add_text(out, str_format(arena, "Also called %s.", command->alias));
	ARRAY_EACH(each, &flags) {
		buf_add(out, STR(".TP\n.B "));
		add_text(out, help_flag_spelling(arena, each->flag));
		add_text(out, help_flag_text(arena, each->flag));
	}
	if (command->examples) {
		buf_add(out, STR(".PP\n.RS\n.nf\n"));
		add_text(out, str_from(command->examples));
		buf_add(out, STR(".fi\n.RE\n"));
	}
}

static int run_man(const struct invocation *invocation)
{
	struct command_list commands = command_tree_list(invocation->arena, &root_command, false);
	struct buf out = {0};

	buf_add(&out, str_from(introduction));
	ARRAY_EACH(listed, &commands)
		if (listed->command != &root_command &&
		    (listed->command->run || listed->command->description))
			add_command(&out, invocation->arena, listed);
	buf_add(&out, str_from(conclusion));
	return console_finish(&out);
}

const struct command man_command = {
	.name = "man",
	.summary = "Print the manual page, in roff",
	.examples = "kustc man > kustc.1\n",
	.hidden = true,
	.run = run_man,
};
