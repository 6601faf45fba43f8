/* Completion scripts for three shells, written from the tables of commands and flags. */
#include "cli/commands/commands.h"
#include "cli/console.h"

struct script {
	struct buf out;
	struct arena *arena;
	const char *program;
	struct command_list commands;
};

static bool takes_path(const struct flag *flag)
{
	struct str name = str_from(flag->value_name);

	return str_contains(name, STR("FILE")) || str_contains(name, STR("DIR")) ||
	       str_contains(name, STR("PATH"));
}

/* The paths of all subcommands, each in single quotes. */
static void add_paths(struct script *script, const char *separator)
{
	for (size_t i = 1; i < script->commands.count; i++)
		buf_printf(&script->out, "%s'%s'", i > 1 ? separator : "",
			   script->commands.items[i].path.ptr);
}

/* Writes the loop with which bash and zsh find the subcommand in `words`, typed so far. */
static void add_path_loop(struct script *script, const char *words)
{
	buf_printf(&script->out, "\tfor word in %s; do\n\t\tcase \"$at $word\" in\n\t\t", words);
	add_paths(script, " | \\\n\t\t");
	buf_add(&script->out, STR(")\n\t\t\tat=\"$at $word\" ;;\n\t\tesac\n\tdone\n"));
}

/* Writes a case for each flag with a value. `choose` and `choose_file` offer words and files. */
static void add_value_cases(struct script *script, const char *choose, const char *choose_file)
{
	buf_add(&script->out, STR("\tcase \"$at $previous\" in\n"));
	ARRAY_EACH(listed, &script->commands) {
		struct bound_flags flags = command_visible_flags(script->arena, listed->command);

		ARRAY_EACH(each, &flags) {
			const struct flag *flag = each->flag;

			if (flag->type == FLAG_BOOL)
				continue;
			buf_printf(&script->out, "\t'%s --%s'", listed->path.ptr, flag->name);
			if (flag->letter)
				buf_printf(&script->out, " | '%s -%c'", listed->path.ptr,
					   flag->letter);
			if (flag->choices)
				buf_printf(&script->out, ") %s %s; return ;;\n", choose,
					   choices_join(script->arena, flag->choices, " ").ptr);
			else
				buf_printf(&script->out, ") %sreturn ;;\n",
					   takes_path(flag) ? choose_file : "");
		}
	}
	buf_add(&script->out, STR("\tesac\n"));
}

/* Adds a space and one word that can be completed. `help` may be NULL. */
typedef void word_writer(struct buf *out, const char *prefix, const char *word, const char *help);

static void add_arguments(struct script *script, const struct command *command, word_writer *add)
{
	for (const struct command *const *each = command->subcommands; each && *each; each++)
		if (!(*each)->hidden)
			add(&script->out, "", (*each)->name, (*each)->summary);
	for (const char *const *each = command->argument_choices; each && *each; each++)
		add(&script->out, "", *each, NULL);
}

/* Writes a case for each command, which sets the arrays `flags` and `arguments`. */
static void add_command_cases(struct script *script, word_writer *add)
{
	buf_add(&script->out, STR("\tcase $at in\n"));
	ARRAY_EACH(listed, &script->commands) {
		struct bound_flags flags = command_visible_flags(script->arena, listed->command);

		buf_printf(&script->out, "\t'%s')\n\t\tflags=(--help", listed->path.ptr);
		ARRAY_EACH(each, &flags)
			add(&script->out, "--", each->flag->name, each->flag->help);
		buf_add(&script->out, STR(")\n\t\targuments=("));
		add_arguments(script, listed->command, add);
		buf_add(&script->out, STR(") ;;\n"));
	}
	buf_add(&script->out, STR("\tesac\n"));
}

/* Puts a backslash before each `special` character, for use within double quotes. */
static void add_escaped(struct buf *out, const char *text, const char *special)
{
	for (; *text; text++) {
		if (strchr(special, *text))
			buf_add_char(out, '\\');
		buf_add_char(out, *text);
	}
}

static void add_bash_word(struct buf *out, const char *prefix, const char *word, const char *help)
{
	(void)help;
	buf_printf(out, " %s%s", prefix, word);
}

static void write_bash(struct script *script)
{
	buf_add(&script->out,
		STR("# shellcheck shell=bash\n"
		    "_kustc_offer() {\n"
		    "\tlocal word\n"
		    "\tfor word; do\n"
		    "\t\tif [[ $word == \"$current\"* ]]; then COMPREPLY+=(\"$word\"); fi\n"
		    "\tdone\n"
		    "}\n\n"
		    "_kustc() {\n"
		    "\tlocal at='' word flags arguments\n"
		    "\tlocal current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}\n"
		    "\tCOMPREPLY=()\n"
		    "\tif [[ $current == '=' ]]; then current=''; fi\n"
		    "\tif [[ $previous == '=' ]]; then previous=${COMP_WORDS[COMP_CWORD - 2]}; fi\n"));
	add_path_loop(script, "\"${COMP_WORDS[@]:1:COMP_CWORD-1}\"");
	add_value_cases(script, "_kustc_offer", "");
	add_command_cases(script, add_bash_word);
	buf_printf(&script->out,
		   "\tcase $current in\n"
		   "\t-*) _kustc_offer \"${flags[@]}\" ;;\n"
		   "\t*) _kustc_offer \"${arguments[@]}\" ;;\n"
		   "\tesac\n"
		   "}\n\n"
		   "complete -o default -F _kustc %s\n",
		   script->program);
}

static void add_zsh_word(struct buf *out, const char *prefix, const char *word, const char *help)
{
	buf_printf(out, "\n\t\t\t\"%s%s%s", prefix, word, help ? ":" : "");
	add_escaped(out, help ? help : "", "\"\\$`");
	buf_add_char(out, '"');
}

static void write_zsh(struct script *script)
{
	buf_printf(&script->out,
		   "#compdef %s\n\n"
		   "_%s() {\n"
		   "\tlocal at='' word previous=${words[CURRENT - 1]}\n"
		   "\tlocal -a flags arguments\n"
		   "\tif compset -P 1 '--*='; then previous=${IPREFIX%%=}; fi\n",
		   script->program, script->program);
	add_path_loop(script, "\"${(@)words[2,CURRENT - 1]}\"");
	add_value_cases(script, "compadd --", "_files; ");
	add_command_cases(script, add_zsh_word);
	buf_printf(&script->out,
		   "\tif [[ $PREFIX == -* ]]; then\n"
		   "\t\t_describe flag flags\n"
		   "\telif (($#arguments)); then\n"
		   "\t\t_describe argument arguments\n"
		   "\telse\n"
		   "\t\t_files\n"
		   "\tfi\n"
		   "}\n\n"
		   "# The file can be sourced, or loaded from $fpath.\n"
		   "if [[ $funcstack[1] == _%s ]]; then _%s \"$@\"; else compdef _%s %s; fi\n",
		   script->program, script->program, script->program, script->program);
}

static void start_fish_rule(struct script *script, const struct listed_command *listed)
{
	buf_printf(&script->out, "complete -c %s -n \"__kustc_at '%s'\"", script->program,
		   listed->path.ptr);
}

static void end_fish_rule(struct script *script, const char *help)
{
	buf_add(&script->out, STR(" -d \""));
	add_escaped(&script->out, help, "\"\\$");
	buf_add(&script->out, STR("\"\n"));
}

static void add_fish_flag(struct script *script, const struct listed_command *listed,
			  const struct flag *flag)
{
	start_fish_rule(script, listed);
	buf_printf(&script->out, " -l %s", flag->name);
	if (flag->letter)
		buf_printf(&script->out, " -s %c", flag->letter);
	if (flag->type != FLAG_BOOL)
		buf_add(&script->out, takes_path(flag) ? STR(" -r -F") : STR(" -x"));
	if (flag->choices)
		buf_printf(&script->out, " -a '%s'",
			   choices_join(script->arena, flag->choices, " ").ptr);
	end_fish_rule(script, flag->help);
}

static void add_fish_command(struct script *script, const struct listed_command *listed)
{
	const struct command *command = listed->command;
	struct bound_flags flags = command_visible_flags(script->arena, command);

	for (const struct command *const *each = command->subcommands; each && *each; each++) {
		if ((*each)->hidden)
			continue;
		start_fish_rule(script, listed);
		buf_printf(&script->out, " -f -a %s", (*each)->name);
		end_fish_rule(script, (*each)->summary);
	}
	if (command->argument_choices) {
		start_fish_rule(script, listed);
		buf_printf(&script->out, " -f -a '%s'\n",
			   choices_join(script->arena, command->argument_choices, " ").ptr);
	}
	ARRAY_EACH(each, &flags)
		add_fish_flag(script, listed, each->flag);
}

static void write_fish(struct script *script)
{
	buf_add(&script->out, STR("function __kustc_at\n"
				  "\tset -l at ''\n"
				  "\tfor word in (commandline -opc)[2..-1]\n"
				  "\t\tif contains -- \"$at $word\" "));
	add_paths(script, " \\\n\t\t\t");
	buf_printf(&script->out,
		   "\n\t\t\tset at \"$at $word\"\n"
		   "\t\tend\n"
		   "\tend\n"
		   "\ttest \"$at\" = \"$argv[1]\"\n"
		   "end\n\n"
		   "complete -c %s -s h -l help -d 'describe the command'\n",
		   script->program);
	ARRAY_EACH(listed, &script->commands)
		add_fish_command(script, listed);
}

static int run_completion(const struct invocation *invocation)
{
	struct str shell = invocation->arguments.items[0];
	bool is_linked = str_is(invocation->program, "kustomize");
	struct script script = {.arena = invocation->arena,
				.program = is_linked ? "kustomize" : root_command.name,
				.commands =
					command_tree_list(invocation->arena, &root_command, true)};

	if (str_is(shell, "bash"))
		write_bash(&script);
	else if (str_is(shell, "zsh"))
		write_zsh(&script);
	else
		write_fish(&script);
	return console_finish(&script.out);
}

static const char *const shells[] = {"bash", "zsh", "fish", NULL};

const struct command completion_command = {
	.name = "completion",
	.arguments = "bash|zsh|fish",
	.summary = "Print a shell's completion script",
	.description = "Run through a link named kustomize, it completes that name.\n",
	.examples = "source <(kustc completion bash)\n"
		    "kustc completion zsh > \"${fpath[1]}/_kustc\"\n"
		    "kustc completion fish > ~/.config/fish/completions/kustc.fish\n",
	.min_arguments = 1,
	.max_arguments = 1,
	.argument_choices = shells,
	.run = run_completion,
};
