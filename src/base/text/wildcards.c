#include "base/text/wildcards.h"

#include "base/core/utf8.h"

/* Wildcards are stored as bytes that UTF-8 never uses. */
#define ANY_CHARACTER '\xFF'
#define ANY_RUN '\xFE'

enum { LONGEST_PATTERN = 256 }; /* matching costs up to the product of the two lengths */

struct wildcard_choice {
	struct str steps;
	bool at_start, at_end;
	bool is_literal; /* else `steps` has an ANY_RUN at each end that is not anchored */
};

static bool is_operator(char c)
{
	return str_has_char(STR("\\.+*?()|[]{}^$"), c);
}

bool wildcards_is_literal(struct str pattern)
{
	for (size_t i = 0; i < pattern.len; i++)
		if (is_operator(pattern.ptr[i]))
			return false;
	return true;
}

/* Moves the next step of `*rest` to `steps`. Returns the bytes written: 0 if it is no step. */
static size_t take_step(struct str *rest, char *steps)
{
	char c = rest->ptr[0];

	*rest = str_skip(*rest, 1);
	if (c == '.' && str_strip_prefix(rest, STR("+"))) {
		steps[0] = ANY_CHARACTER;
		steps[1] = ANY_RUN;
		return 2;
	}
	if (c == '.') {
		steps[0] = str_strip_prefix(rest, STR("*")) ? ANY_RUN : ANY_CHARACTER;
		return 1;
	}
	if (c == '\\' && rest->len && str_has_char(STR(".-/:_"), rest->ptr[0])) {
		steps[0] = rest->ptr[0];
		*rest = str_skip(*rest, 1);
		return 1;
	}
	steps[0] = c;
	return c != '\n' && !is_operator(c);
}

static bool parse_choice(struct arena *arena, struct str text, bool whole,
			 struct wildcard_choice *choice)
{
	choice->at_start = str_strip_prefix(&text, STR("^")) || whole;
	choice->at_end = str_strip_suffix(&text, STR("$")) || whole;
	choice->is_literal = wildcards_is_literal(text);
	choice->steps = text;
	if (choice->is_literal)
		return true;

	char *steps = arena_alloc(arena, text.len + 2);
	size_t len = 0;

	if (!choice->at_start)
		steps[len++] = ANY_RUN;
	while (text.len) {
		size_t written = take_step(&text, steps + len);

		if (!written)
			return false;
		len += written;
	}
	if (!choice->at_end)
		steps[len++] = ANY_RUN;
	choice->steps = (struct str){steps, len};
	return true;
}

bool wildcards_parse(struct arena *arena, struct str pattern, bool whole, struct wildcards *parsed)
{
	*parsed = (struct wildcards){0};
	if (pattern.len > LONGEST_PATTERN && !wildcards_is_literal(pattern))
		return false;
	for (bool more = true; more;) {
		struct wildcard_choice choice;
		struct str text;

		more = str_cut(pattern, '|', &text, &pattern);
		if (!parse_choice(arena, text, whole, &choice))
			return false;
		ARRAY_PUSH(arena, parsed, choice);
	}
	return true;
}

/* Go reads a byte that is not UTF-8 as one character. */
static size_t character_width(struct str text, size_t at)
{
	uint32_t code;
	size_t width =
		(unsigned char)text.ptr[at] < 0x80 ? 1 : utf8_decode(str_skip(text, at), &code);

	return width ? width : 1;
}

/*
 * On a mismatch it is enough to lengthen the latest run: it can absorb whatever an earlier one
 * could.
 */
static bool line_matches(struct str steps, struct str line)
{
	size_t step = 0, at = 0;
	size_t step_after_run = 0, run_end = 0;

	while (at < line.len) {
		bool has_step = step < steps.len;

		if (has_step && steps.ptr[step] == ANY_RUN) {
			step_after_run = ++step;
			run_end = at;
			if (step == steps.len)
				return true;
		} else if (has_step && steps.ptr[step] == ANY_CHARACTER) {
			step++;
			at += character_width(line, at);
		} else if (has_step && steps.ptr[step] == line.ptr[at]) {
			step++;
			at++;
		} else if (step_after_run) {
			step = step_after_run;
			at = run_end += character_width(line, run_end);
		} else {
			return false;
		}
	}
	while (step < steps.len && steps.ptr[step] == ANY_RUN)
		step++;
	return step == steps.len;
}

/* No step matches a line break, so a match lies within one line. */
static bool steps_match(const struct wildcard_choice *choice, struct str text)
{
	for (;;) {
		struct str line;
		bool is_last = !str_cut(text, '\n', &line, &text);

		if ((is_last || !choice->at_end) && line_matches(choice->steps, line))
			return true;
		if (is_last || choice->at_start)
			return false;
	}
}

static bool literal_matches(const struct wildcard_choice *choice, struct str text)
{
	if (choice->at_start)
		return choice->at_end ? str_eq(text, choice->steps)
				      : str_starts_with(text, choice->steps);
	return choice->at_end ? str_ends_with(text, choice->steps)
			      : str_contains(text, choice->steps);
}

bool wildcards_match(const struct wildcards *wildcards, struct str text)
{
	ARRAY_EACH(choice, wildcards)
		if (choice->is_literal ? literal_matches(choice, text) : steps_match(choice, text))
			return true;
	return false;
}
