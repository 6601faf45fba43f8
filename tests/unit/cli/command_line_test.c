#include "base/core/map.h"
#include "cli/commands/commands.h"
#include "cli/parse.h"
#include "support.h"

struct shared_flags {
	unsigned jobs;
	struct str mode;
};

struct cook_flags {
	struct str output;
	bool all, quiet, old;
	struct str_list env, tags;
	struct shared_flags shared;
};

static const char *const modes[] = {"fast", "slow", NULL};

static const struct flag shared_table[] = {
	{"jobs", 'j', COUNT_FLAG(struct shared_flags, jobs), .default_value = "4"},
	{"mode", 0, STRING_FLAG(struct shared_flags, mode), .choices = modes},
	{0},
};

static const struct flag cook_table[] = {
	{"output", 'o', STRING_FLAG(struct cook_flags, output)},
	{"all", 'a', BOOL_FLAG(struct cook_flags, all)},
	{"quiet", 'q', BOOL_FLAG(struct cook_flags, quiet)},
	{"old", 0, BOOL_FLAG(struct cook_flags, old), .deprecated = "leave it out"},
	{"env", 'e', REPEATED_FLAG(struct cook_flags, env)},
	{"tags", 0, COMMA_LIST_FLAG(struct cook_flags, tags)},
	{0},
};

static int run_nothing(const struct invocation *invocation)
{
	return (int)invocation->arguments.count;
}

static const struct command cook = {
	.name = "cook",
	.alias = "bake",
	.flag_groups = {{cook_table}, {shared_table, offsetof(struct cook_flags, shared)}},
	.flags_size = sizeof(struct cook_flags),
	.max_arguments = 2,
	.run = run_nothing,
};

static const struct command *const subcommands[] = {&cook, NULL};
static const struct command kitchen = {.name = "kitchen", .subcommands = subcommands};

static enum parse_result parse(struct fixture *f, const char *line, struct invocation *invocation)
{
	struct str_list words = str_split(&f->arena, str_from(line), STR(" "));

	return command_line_parse(&f->diag, &kitchen, &words, invocation);
}

static const struct cook_flags *flags_of(struct fixture *f, const char *line)
{
	struct invocation invocation;

	assert_int_equal(parse(f, line, &invocation), PARSE_RUN);
	return invocation.flags;
}

static void a_value_has_many_spellings(void **state)
{
	static const char *const lines[] = {
		"cook --output x",    "cook --output=x",
		"cook -o x",	      "cook -ox",
		"cook -o=x",	      "cook -aqo x",
		"-o x cook",	      "--all --output x bake",
		"cook -o y dir -o x", "--stack-trace cook -aox",
	};

	for (size_t i = 0; i < COUNT_OF(lines); i++)
		assert_str(flags_of(*state, lines[i])->output, "x");
	assert_str(flags_of(*state, "-o cook cook")->output, "cook");
	assert_str(flags_of(*state, "cook -o --all")->output, "--all");
	assert_null(flags_of(*state, "cook")->output.ptr);
}

static void bools_never_take_the_next_word(void **state)
{
	assert_true(flags_of(*state, "cook --all false")->all);
	assert_false(flags_of(*state, "cook --all --all=false")->all);
	assert_false(flags_of(*state, "cook -a=0")->all);
}

static void groups_fill_their_own_struct(void **state)
{
	assert_int_equal(flags_of(*state, "cook")->shared.jobs, 4);
	assert_int_equal(flags_of(*state, "cook -j2")->shared.jobs, 2);
	assert_str(flags_of(*state, "cook --mode slow")->shared.mode, "slow");
	assert_null(flags_of(*state, "cook --mode slow --mode=")->shared.mode.ptr);
}

static void lists_add_up(void **state)
{
	struct fixture *f = *state;
	const struct cook_flags *flags =
		flags_of(f, "cook -e a,b -e c --tags a,,b --tags= --tags \"c,\"\"d\",e");

	assert_str(str_join(&f->arena, &flags->env, STR("|")), "a,b|c");
	assert_str(str_join(&f->arena, &flags->tags, STR("|")), "a||b|c,\"d|e");
}

static void two_dashes_end_the_flags(void **state)
{
	struct fixture *f = *state;
	struct invocation invocation;

	assert_int_equal(parse(f, "cook - -- --help", &invocation), PARSE_RUN);
	assert_str(str_join(&f->arena, &invocation.arguments, STR("|")), "-|--help");
	assert_int_equal(parse(f, "-h cook a b c", &invocation), PARSE_HELP);
	assert_str(invocation.path, "kitchen cook");
}

static void a_deprecated_flag_works_and_warns(void **state)
{
	struct fixture *f = *state;

	assert_true(flags_of(f, "cook --old")->old);
	assert_str(f->diag.first->message, "--old is deprecated: leave it out");
}

static void mistakes_are_named(void **state)
{
	static const struct {
		const char *line, *message, *hint;
	} mistakes[] = {
		{"cokk", "no command `cokk`", "did you mean `cook`?"},
		{"cook --outptu x", "unknown flag --outptu", "did you mean --output?"},
		{"cook -az", "unknown flag -z", ""},
		{"cook -o", "--output needs a value", ""},
		{"cook --all=yes", "true or false", ""},
		{"cook --jobs -1", "a whole number", ""},
		{"cook --mode quick", "one of fast, slow", ""},
		{"cook --tags a\"b", "quotes", ""},
		{"cook --tags \"a", "quotes", ""},
		{"cook a b c", "unexpected argument `c`", ""},
	};
	struct fixture *f = *state;
	struct invocation invocation;

	for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
		assert_int_equal(parse(f, mistakes[i].line, &invocation), PARSE_FAILED);
		assert_str(assert_error(&f->diag, mistakes[i].message)->hint, mistakes[i].hint);
	}
}

static void check_flags(struct arena *arena, const struct command *command)
{
	struct bound_flags flags = command_flags(arena, command);
	struct map names = {0};

	ARRAY_EACH(each, &flags) {
		const struct flag *flag = each->flag;

		assert_true(map_add_key(arena, &names, str_from(flag->name)));
		assert_true(!flag->letter ||
			    map_add_key(arena, &names, (struct str){&flag->letter, 1}));
		assert_true(each->offset < command->flags_size);
		if (!flag->hidden && !flag->deprecated) {
			assert_non_null(flag->help);
			assert_true((flag->type == FLAG_BOOL) == !flag->value_name);
		}
	}
}

static void the_real_tables_are_complete(void **state)
{
	struct fixture *f = *state;
	struct command_list commands = command_tree_list(&f->arena, &root_command, false);

	ARRAY_EACH(listed, &commands) {
		const struct command *command = listed->command;

		assert_non_null(command->summary);
		assert_true(command == &root_command || command == &cache_command ||
			    !command->run != !command->subcommands);
		assert_true(!command->min_arguments || command->arguments);
		check_flags(&f->arena, command);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(a_value_has_many_spellings),
		FIXTURE_TEST(bools_never_take_the_next_word),
		FIXTURE_TEST(groups_fill_their_own_struct),
		FIXTURE_TEST(lists_add_up),
		FIXTURE_TEST(two_dashes_end_the_flags),
		FIXTURE_TEST(a_deprecated_flag_works_and_warns),
		FIXTURE_TEST(mistakes_are_named),
		FIXTURE_TEST(the_real_tables_are_complete),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
