/* The methods of a string that take a regular expression. */
#include "base/core/utf8.h"
#include "kube/cel/functions.h"

/* PCRE2 is slow to start on a pattern and on a text, compared with one step of a program. */
enum { COST_OF_COMPILING = 1000, COST_OF_MATCHING = 20 };

static const struct regexp *compile(struct arena *arena, struct str pattern,
				    enum regexp_reach reach)
{
	return regexp_compile(arena, &(struct diag){.arena = arena}, (struct located){pattern},
			      reach);
}

const struct regexp *cel_compile_pattern(struct arena *arena, struct str function,
					 struct cel_value pattern)
{
	if (pattern.kind != CEL_STRING)
		return NULL;
	for (const struct cel_function *each = cel_pattern_functions; each->call; each++)
		if (str_eq(each->name, function))
			return compile(arena, pattern.text, (enum regexp_reach)each->variant);
	return NULL;
}

/* Returns NULL for a pattern that is invalid or too large, which cannot be told apart. */
static const struct regexp *pattern_of(const struct cel_call *call)
{
	struct cel_run *run = call->run;

	if (run->literal_pattern)
		return run->literal_pattern;
	return cel_spend(run, COST_OF_COMPILING + call->args[1].text.len)
		       ? compile(run->arena, call->args[1].text, (enum regexp_reach)call->variant)
		       : NULL;
}

static bool pay_for_match(const struct cel_call *call)
{
	return cel_spend(call->run, COST_OF_MATCHING + call->args[0].text.len / CEL_BYTES_PER_COST);
}

/* A match that passes its limit has cost far more than was paid, so it ends the run. */
static struct cel_value give_up(struct cel_run *run)
{
	cel_spend(run, run->budget);
	return cel_unknown();
}

static struct cel_value matches(const struct cel_call *call)
{
	const struct regexp *pattern = pattern_of(call);
	struct diag ignored = {.arena = call->run->arena};
	bool matched;

	if (!pattern || !pay_for_match(call))
		return cel_unknown();
	return regexp_match(pattern, &ignored, call->args[0].text, &matched) ? cel_bool(matched)
									     : give_up(call->run);
}

/* As in Go, an empty match right after another match does not count. */
static struct cel_value find_up_to(const struct cel_call *call, int64_t limit)
{
	const struct regexp *pattern = pattern_of(call);
	struct str text = call->args[0].text;
	struct cel_values found = {0};
	size_t last_end = STR_NOT_FOUND;

	for (size_t from = 0; from <= text.len && (limit < 0 || found.count < (size_t)limit);) {
		struct regexp_span span;
		uint32_t skipped;

		if (!pattern || !pay_for_match(call))
			return cel_unknown();
		if (!regexp_find(pattern, text, from, &span))
			return give_up(call->run);
		if (span.start == STR_NOT_FOUND)
			break;
		if (span.end != last_end)
			ARRAY_PUSH(call->run->arena, &found,
				   cel_string(str_slice(text, span.start, span.end)));
		from = last_end = span.end;
		if (span.start == span.end)
			from += from < text.len
					? utf8_decode_leniently(str_skip(text, from), &skipped)
					: 1;
	}
	return cel_list(&found);
}

static struct cel_value find_all(const struct cel_call *call)
{
	return find_up_to(call, call->count > 2 ? call->args[2].integer : -1);
}

static struct cel_value find(const struct cel_call *call)
{
	struct cel_value found = find_up_to(call, 1);

	if (cel_is_fault(found))
		return found;
	return found.collection.count ? found.collection.items[0] : cel_string(STR(""));
}

const struct cel_function cel_pattern_functions[] = {
	{STR_INIT("matches"), ".ss", matches, REGEXP_ANYWHERE},
	{STR_INIT("matches"), "ss", matches, REGEXP_ANYWHERE},
	{STR_INIT("find"), ".ss", find, REGEXP_LOCATED},
	{STR_INIT("findAll"), ".ss", find_all, REGEXP_LOCATED},
	{STR_INIT("findAll"), ".ssi", find_all, REGEXP_LOCATED},
	{.call = NULL},
};
