#include "base/text/regexp.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "base/core/ascii.h"
#include "base/core/utf8.h"
#include "base/text/regexp_syntax.h"

enum {
	LONGEST_PATTERN = 32 << 10, /* PCRE2 cannot hold much more */
	LONGEST_QUOTE = 100,
	SCRATCH_BYTES = 32 << 10, /* PCRE2 starts with 20 KB for backtracking */
	BASE_STEPS = 100000,
	STEPS_PER_BYTE = 16,
	MOST_HEAP_KB = 64 << 10,
	LONGEST_DFA_TEXT = 1024, /* a text up to this long may use the DFA with any pattern */
	MOST_DFA_STEPS = 1 << 30,
	DFA_WORKSPACE_WORDS = 4096,
};

struct regexp {
	struct located pattern;
	pcre2_code *code; /* NULL if the pattern is literal text, which needs no PCRE2 */
	struct str literal; /* that text, without its anchors */
	bool at_start, at_end; /* where a match is anchored; `at_end` is known only for `literal` */
};

static void *allocate(size_t size, void *arena)
{
	return arena_alloc(arena, size);
}

static void leave_to_arena(void *block, void *arena)
{
	(void)block, (void)arena;
}

static bool refuse(struct diag *diag, struct located pattern, const char *problem)
{
	if (pattern.text.len > LONGEST_QUOTE || !utf8_is_valid(pattern.text))
		return error_at(diag, pattern.pos, "invalid regular expression: %s", problem);
	error_at(diag, pattern.pos, "invalid regular expression `%.*s`: %s", STR_ARG(pattern.text),
		 problem);
	if (str_starts_with(pattern.text, STR("*")))
		diag_hint(diag, "to match any text, write .* rather than *");
	return false;
}

/*
 * Whether a match can only begin at the start of the text. For a whole match, upstream pastes the
 * pattern into "^(?:...)$", which makes "a)|(b" valid. Upstream: api/types/selector.go.
 */
static bool is_anchored(struct str pattern, enum regexp_reach reach)
{
	if (reach != REGEXP_WHOLE)
		return str_strip_prefix(&pattern, STR("^")) && pattern.len &&
		       ascii_is_letter(pattern.ptr[0]) && !str_has_char(pattern, '|');

	struct buf unused = {0};
	bool is_balanced = !str_has_char(pattern, ')') || !regexp_translate(pattern, &unused);

	buf_release(&unused);
	return is_balanced;
}

/*
 * The pattern is compiled anchored and searches with a leading `.*?`, so that one match limit
 * covers all starting offsets. Returns NULL, or the problem.
 */
static const char *translate(struct arena *arena, struct regexp *regexp, enum regexp_reach reach,
			     struct buf *out)
{
	struct str pattern = regexp->pattern.text;

	if (pattern.len > LONGEST_PATTERN)
		return "it is too large";

	struct str pasted =
		reach == REGEXP_WHOLE
			? str_concat(arena, str_concat(arena, STR("^(?:"), pattern), STR(")$"))
			: pattern;

	regexp->at_start = is_anchored(pattern, reach);
	buf_add(out, regexp->at_start ? STR("") : STR("(?s:.*?)"));
	buf_add(out, reach == REGEXP_LOCATED ? STR("\\K(?:") : STR("(?:"));

	const char *problem = regexp_translate(pasted, out);

	buf_add_char(out, ')');
	if (!problem)
		return NULL;

	const char *own_problem = regexp_translate(pattern, out);

	return own_problem ? own_problem : problem;
}

/* Returns NULL, or the problem. */
static const char *compile(struct arena *arena, struct regexp *regexp, struct str translated)
{
	pcre2_compile_context *context = pcre2_compile_context_create(
		pcre2_general_context_create(allocate, leave_to_arena, arena));
	size_t offset;
	int error;

	pcre2_set_parens_nest_limit(context, 2 * REGEXP_MOST_NESTING);
	pcre2_set_compile_extra_options(context, PCRE2_EXTRA_ALLOW_SURROGATE_ESCAPES);
	regexp->code = pcre2_compile((PCRE2_SPTR)translated.ptr, translated.len,
				     PCRE2_UTF | PCRE2_ANCHORED | PCRE2_NO_AUTO_POSSESS, &error,
				     &offset, context);
	if (regexp->code)
		return NULL;
	return error == PCRE2_ERROR_UNKNOWN_UNICODE_PROPERTY ? "a Unicode class is unknown"
							     : "it is too large";
}

static const char *prepare(struct arena *arena, struct regexp *regexp, enum regexp_reach reach)
{
	struct str pattern = regexp->pattern.text;
	struct buf translated = {0};

	if (!utf8_is_valid(pattern))
		return "it is not UTF-8";
	regexp->literal = pattern;
	regexp->at_start = str_strip_prefix(&regexp->literal, STR("^")) || reach == REGEXP_WHOLE;
	regexp->at_end = str_strip_suffix(&regexp->literal, STR("$")) || reach == REGEXP_WHOLE;
	if (reach != REGEXP_LOCATED && regexp_is_literal(regexp->literal))
		return NULL;

	const char *problem = translate(arena, regexp, reach, &translated);

	if (!problem)
		problem = compile(arena, regexp, buf_str(&translated));
	buf_release(&translated);
	return problem;
}

struct regexp *regexp_compile(struct arena *arena, struct diag *diag, struct located pattern,
			      enum regexp_reach reach)
{
	struct regexp *regexp = ARENA_NEW(arena, struct regexp);

	regexp->pattern = pattern;

	const char *problem = prepare(arena, regexp, reach);

	return !problem || refuse(diag, pattern, problem) ? regexp : NULL;
}

/* Without groups and counts, a byte of text costs the DFA the square of the pattern's length. */
static bool dfa_is_affordable(struct str pattern, struct str text)
{
	return text.len <= LONGEST_DFA_TEXT ||
	       (!str_has_char(pattern, '(') && !str_has_char(pattern, '{') &&
		(uint64_t)text.len * pattern.len * pattern.len <= MOST_DFA_STEPS);
}

/*
 * If there is a `span`, the search begins at its start and a match replaces it. This is not
 * inlined, so that literal patterns do not pay for its large stack frame.
 */
__attribute__((noinline)) static int run(const struct regexp *regexp, struct str text,
					 uint32_t options, struct regexp_span *span)
{
	_Alignas(ARENA_ALIGNMENT) char stack[SCRATCH_BYTES];
	struct arena scratch = {.next = stack, .room = sizeof(stack)};

	/* Go reads each invalid byte as U+FFFD. PCRE2 may refuse a NULL text, even an empty one. */
	text = str_or(utf8_repair(&scratch, text), STR(""));

	pcre2_general_context *memory =
		pcre2_general_context_create(allocate, leave_to_arena, &scratch);
	pcre2_match_context *context = pcre2_match_context_create(memory);
	pcre2_match_data *data = pcre2_match_data_create(1, memory);
	uint64_t steps = BASE_STEPS + (uint64_t)text.len * STEPS_PER_BYTE;

	pcre2_set_match_limit(context, steps < UINT32_MAX ? (uint32_t)steps : UINT32_MAX);
	pcre2_set_heap_limit(context, MOST_HEAP_KB);

	int result =
		pcre2_match(regexp->code, (PCRE2_SPTR)text.ptr, text.len, span ? span->start : 0,
			    PCRE2_NO_UTF_CHECK | options, data, context);

	if (span && result >= 0) {
		const size_t *offsets = pcre2_get_ovector_pointer(data);

		*span = (struct regexp_span){offsets[0], offsets[1]};
	}
	/* Go never backtracks, so it can match even `(a*)*b`. PCRE2's slower DFA can too. */
	if (result < PCRE2_ERROR_NOMATCH && !options && !span &&
	    dfa_is_affordable(regexp->pattern.text, text))
		result = pcre2_dfa_match(regexp->code, (PCRE2_SPTR)text.ptr, text.len, 0,
					 PCRE2_NO_UTF_CHECK | PCRE2_DFA_SHORTEST, data, context,
					 arena_alloc(&scratch, DFA_WORKSPACE_WORDS * sizeof(int)),
					 DFA_WORKSPACE_WORDS);
	arena_release(&scratch);
	return result;
}

static bool literal_matches(const struct regexp *regexp, struct str text)
{
	struct str literal = regexp->literal;

	if (regexp->at_start)
		return regexp->at_end ? str_eq(text, literal) : str_starts_with(text, literal);
	return regexp->at_end ? str_ends_with(text, literal) : str_contains(text, literal);
}

bool regexp_match(const struct regexp *regexp, struct diag *diag, struct str text, bool *matched)
{
	if (!regexp->code) {
		*matched = literal_matches(regexp, text);
		return true;
	}

	int result = run(regexp, text, 0, NULL);

	*matched = result >= 0;
	if (result >= PCRE2_ERROR_NOMATCH)
		return true;
	error_at(diag, regexp->pattern.pos,
		 "this regular expression passed the match limit on a text of %zu bytes", text.len);
	return error_hint(diag, "avoid a repeat inside a repeat, such as (a+)*");
}

bool regexp_find(const struct regexp *regexp, struct str text, size_t from,
		 struct regexp_span *span)
{
	if (!utf8_is_valid(text))
		return false;
	span->start = from;

	int result = run(regexp, text, 0, span);

	if (result == PCRE2_ERROR_NOMATCH)
		span->start = STR_NOT_FOUND;
	return result >= PCRE2_ERROR_NOMATCH;
}

bool regexp_may_start_with(const struct regexp *regexp, struct str prefix)
{
	if (!regexp->at_start)
		return true;
	if (!regexp->code)
		return str_starts_with(regexp->literal, prefix) ||
		       (!regexp->at_end && str_starts_with(prefix, regexp->literal));

	/* The prefix could end within a character, which PCRE2 would not read as its start. */
	prefix.len = ascii_length(prefix);
	return !prefix.len || run(regexp, prefix, PCRE2_PARTIAL_HARD, NULL) != PCRE2_ERROR_NOMATCH;
}

bool regexp_looks_behind(struct str pattern)
{
	return str_contains(pattern, STR("\\b")) || str_contains(pattern, STR("\\B"));
}

bool regexp_is_literal(struct str pattern)
{
	for (size_t i = 0; i < pattern.len; i++)
		if (str_has_char(STR("\\.+*?()|[]{}^$"), pattern.ptr[i]))
			return false;
	return true;
}
