#include "cli/parse.h"

#include <stdlib.h>

#include "base/diag/nearest.h"
#include "cli/flag_value.h"

struct global_flags {
	bool help, stack_trace;
};

static const struct flag global_flag_table[] = {
	{"help", 'h', BOOL_FLAG(struct global_flags, help)},
	{"stack-trace", 0, BOOL_FLAG(struct global_flags, stack_trace)}, /* has no effect */
	{0},
};

struct parser {
	struct arena *arena;
	struct diag *diag;
	struct invocation *invocation;
	struct str_list words; /* without those that name the command */
	size_t next;
	char *values;
	struct global_flags globals;
};

/* A flag as the command line names it: by `letter`, or by `name` if `letter` is 0. */
struct flag_key {
	struct str name;
	char letter;
};

static bool is_flag_word(struct str word)
{
	return word.len > 1 && word.ptr[0] == '-';
}

static const struct flag *table_find(const struct flag *table, struct flag_key key)
{
	for (const struct flag *flag = table; flag && flag->name; flag++)
		if (key.letter ? key.letter == flag->letter : str_is(key.name, flag->name))
			return flag;
	return NULL;
}

static bool is_bool_anywhere_under(const struct command *command, struct flag_key key)
{
	for (size_t i = 0; i < MAX_FLAG_GROUPS; i++) {
		const struct flag *flag = table_find(command->flag_groups[i].table, key);

		if (flag && flag->type == FLAG_BOOL)
			return true;
	}
	for (const struct command *const *each = command->subcommands; each && *each; each++)
		if (is_bool_anywhere_under(*each, key))
			return true;
	return false;
}

/* Whether the next word is the value of `word`, a flag that precedes its subcommand. */
static bool takes_next_word(const struct command *command, struct str word)
{
	struct flag_key key = {0};

	if (str_has_char(word, '='))
		return false;
	if (str_strip_prefix(&word, STR("--")))
		key.name = word;
	else if (word.len == 2)
		key.letter = word.ptr[1];
	else
		return false;
	return !table_find(global_flag_table, key) && !is_bool_anywhere_under(command, key);
}

static bool unknown_command(struct parser *parser, struct str word)
{
	const struct invocation *invocation = parser->invocation;
	struct nearest nearest = {.wanted = word};

	for (const struct command *const *each = invocation->command->subcommands; *each; each++)
		if (!(*each)->hidden)
			nearest_offer(&nearest, str_from((*each)->name));
	error_at(parser->diag, NO_POS, "`%.*s` has no command `%.*s`", STR_ARG(invocation->path),
		 STR_ARG(word));
	diag_suggest(parser->diag, nearest.best);
	return false;
}

/* Descends the tree along the words that name commands, and keeps the other words. */
static bool find_command(struct parser *parser, const struct str_list *words)
{
	struct invocation *invocation = parser->invocation;
	bool is_value = false, flags_ended = false;

	ARRAY_EACH(word, words) {
		const struct command *command = invocation->command;

		flags_ended |= !is_value && str_is(*word, "--");
		if (!command->subcommands || flags_ended || is_value || is_flag_word(*word)) {
			is_value = command->subcommands && !is_value &&
				   takes_next_word(command, *word);
			ARRAY_PUSH(parser->arena, &parser->words, *word);
			continue;
		}
		command = command_find_subcommand(command, *word);
		if (!command)
			return unknown_command(parser, *word);
		invocation->command = command;
		invocation->path = str_concat(parser->arena,
					      str_concat(parser->arena, invocation->path, STR(" ")),
					      str_from(command->name));
	}
	return true;
}

static bool store_default(struct parser *parser, const struct flag *flag, void *value)
{
	struct str inherited = flag->variable ? str_from(getenv(flag->variable)) : STR("");

	if (inherited.len)
		return flag_store(parser->diag, flag, inherited, value) ||
		       error_hint(parser->diag, "the value comes from %s", flag->variable);
	return !flag->default_value ||
	       flag_store(parser->diag, flag, str_from(flag->default_value), value);
}

static bool store_defaults(struct parser *parser)
{
	struct bound_flags flags = command_flags(parser->arena, parser->invocation->command);

	ARRAY_EACH(each, &flags)
		if (!store_default(parser, each->flag, parser->values + each->offset))
			return false;
	return true;
}

static void unknown_flag(struct parser *parser, struct flag_key key)
{
	struct bound_flags flags =
		command_visible_flags(parser->arena, parser->invocation->command);
	struct nearest nearest = {.wanted = key.name};

	if (key.letter) {
		error_at(parser->diag, NO_POS, "unknown flag -%c", key.letter);
		return;
	}
	ARRAY_EACH(each, &flags)
		nearest_offer(&nearest, str_from(each->flag->name));
	error_at(parser->diag, NO_POS, "unknown flag --%.*s", STR_ARG(key.name));
	if (nearest.best.len)
		diag_hint(parser->diag, "did you mean --%.*s?", STR_ARG(nearest.best));
}

/* Sets `*value` to where the flag's value goes. NULL after an error. */
static const struct flag *find_flag(struct parser *parser, struct flag_key key, void **value)
{
	const struct flag *flag;

	for (size_t i = 0; i < MAX_FLAG_GROUPS; i++) {
		const struct flag_group *group = &parser->invocation->command->flag_groups[i];

		flag = table_find(group->table, key);
		if (!flag)
			continue;
		if (flag->deprecated)
			diag_add(parser->diag, SEVERITY_DEPRECATION, "deprecated-flag", NO_POS,
				 "--%s is deprecated: %s", flag->name, flag->deprecated);
		*value = parser->values + group->offset + flag->offset;
		return flag;
	}
	flag = table_find(global_flag_table, key);
	if (flag)
		*value = (char *)&parser->globals + flag->offset;
	else
		unknown_flag(parser, key);
	return flag;
}

/* Stores a flag whose word holds no value: true for a bool, or else the next word. */
static bool store_implied(struct parser *parser, const struct flag *flag, void *value)
{
	if (flag->type == FLAG_BOOL)
		return flag_store(parser->diag, flag, STR("true"), value);
	if (parser->next == parser->words.count)
		return error_at(parser->diag, NO_POS, "--%s needs a value", flag->name);
	return flag_store(parser->diag, flag, parser->words.items[parser->next++], value);
}

static bool parse_long_flag(struct parser *parser, struct str word)
{
	struct flag_key key = {0};
	struct str text;
	bool has_text = str_cut(word, '=', &key.name, &text);
	void *value;
	const struct flag *flag = find_flag(parser, key, &value);

	if (!flag)
		return false;
	return has_text ? flag_store(parser->diag, flag, text, value)
			: store_implied(parser, flag, value);
}

/* Several bools may share a dash. The first flag that takes a value takes the rest of the word. */
static bool parse_short_flags(struct parser *parser, struct str letters)
{
	while (letters.len) {
		void *value;
		const struct flag *flag =
			find_flag(parser, (struct flag_key){.letter = letters.ptr[0]}, &value);

		if (!flag)
			return false;
		letters = str_skip(letters, 1);
		if ((letters.len > 1 && str_strip_prefix(&letters, STR("="))) ||
		    (letters.len && flag->type != FLAG_BOOL))
			return flag_store(parser->diag, flag, letters, value);
		if (!store_implied(parser, flag, value))
			return false;
	}
	return true;
}

static bool parse_words(struct parser *parser)
{
	bool flags_ended = parser->invocation->command->unparsed;

	while (parser->next < parser->words.count) {
		struct str word = parser->words.items[parser->next++];

		if (flags_ended || !is_flag_word(word))
			ARRAY_PUSH(parser->arena, &parser->invocation->arguments, word);
		else if (str_is(word, "--"))
			flags_ended = true;
		else if (word.ptr[1] == '-' ? !parse_long_flag(parser, str_skip(word, 2))
					    : !parse_short_flags(parser, str_skip(word, 1)))
			return false;
	}
	return true;
}

static bool check_arguments(struct parser *parser)
{
	const struct command *command = parser->invocation->command;
	const struct str_list *arguments = &parser->invocation->arguments;

	if (arguments->count < command->min_arguments)
		return error_at(parser->diag, NO_POS, "`%.*s` needs %s",
				STR_ARG(parser->invocation->path), command->arguments);
	if (arguments->count > command->max_arguments)
		return error_at(parser->diag, NO_POS, "unexpected argument `%.*s`",
				STR_ARG(arguments->items[command->max_arguments]));
	ARRAY_EACH(each, arguments)
		if (command->argument_choices && !is_choice(command->argument_choices, *each))
			return error_at(
				parser->diag, NO_POS, "`%.*s` is not one of %s", STR_ARG(*each),
				choices_join(parser->arena, command->argument_choices, ", ").ptr);
	return true;
}

enum parse_result command_line_parse(struct diag *diag, const struct command *root,
				     const struct str_list *words, struct invocation *invocation)
{
	struct parser parser = {.arena = diag->arena, .diag = diag, .invocation = invocation};

	*invocation = (struct invocation){
		.arena = diag->arena, .command = root, .path = str_from(root->name)};
	if (!find_command(&parser, words))
		return PARSE_FAILED;
	parser.values = arena_zalloc(diag->arena, invocation->command->flags_size);
	invocation->flags = parser.values;
	if (!store_defaults(&parser) || !parse_words(&parser))
		return PARSE_FAILED;
	if (parser.globals.help || !invocation->command->run)
		return PARSE_HELP;
	return check_arguments(&parser) ? PARSE_RUN : PARSE_FAILED;
}
