/* The input is a CEL program. It must be refused, or run to the same verdict each time. */
#include "fuzz.h"

#include "kube/cel/cel.h"
#include "kube/schema/string_format.h"
#include "yaml/read/read.h"

enum { BUDGET = 20000 };

static const char sample[] =
	"{\"name\": \"web-1\", \"count\": 3, \"ratio\": 2.5, \"enabled\": true, \"nothing\": null,"
	" \"labels\": {\"app\": \"web\"}, \"numbers\": [3, 1, 2], \"empty\": [], \"port\": \"?\","
	" \"tags\": [\"a\", \"?\"], \"items\": [{\"name\": \"a\", \"weight\": 5}, {\"name\": \"b\"}]}";

static bool is_question_mark(const struct node *scalar)
{
	return str_is(node_text(scalar), "?");
}

/* A program reaches only some of the readers of formats, so the text goes to the others too. */
static void try_formats(struct str text)
{
	static const char *const names[] = {"cidr", "duration", "email", "hostname", "mac"};

	for (size_t i = 0; i < sizeof(names) / sizeof(names[0]); i++)
		string_format_find(str_from(names[i]))->accepts(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};
	struct diag diag = {.arena = &arena};
	struct str text = fuzz_source(&arena, data, size)->text;
	const struct cel_program *program = cel_compile(&arena, text);
	struct node *self;

	try_formats(text);
	FUZZ_REQUIRE(
		json_read(&arena, &diag, source_new(&arena, STR(""), str_from(sample)), &self));
	if (program) {
		struct cel_input input = {
			.self = self, .old_self = self, .is_placeholder = is_question_mark};
		size_t budget = BUDGET, second_budget = BUDGET;
		struct cel_result result = cel_test(&arena, program, &input, &budget);

		FUZZ_REQUIRE(budget < BUDGET && (budget || result.verdict == CEL_UNDECIDED));
		FUZZ_REQUIRE((result.verdict == CEL_FAILS) == (result.error.len > 0));
		FUZZ_REQUIRE(cel_test(&arena, program, &input, &second_budget).verdict ==
			     result.verdict);
		FUZZ_REQUIRE(second_budget == budget);
	}
	arena_release(&arena);
	return 0;
}
