/* The scanner gives what libyaml gives, takes ordinary YAML, and declines the rest. */
#include "support.h"

#include "base/core/buf.h"
#include "both_readers.h"

/* The text is copied to a block of its exact size, so that a sanitizer sees a read past its end. */
static enum agreement compare(struct str text, enum yaml_dialect dialect)
{
	char *copy = must_malloc(text.len);

	if (text.len)
		memcpy(copy, text.ptr, text.len);

	struct source source = {STR_INIT("test.yaml"), {copy, text.len}};
	enum agreement agreement = read_both_ways(&source, 0, text.len, dialect);

	free(copy);
	if (agreement == READERS_DIFFER)
		fail_msg("the readers differ on:\n%.*s", STR_ARG(text));
	return agreement;
}

/* Every prefix of a text is compared too, which puts the end of the buffer everywhere. */
static void expect_each(const char *const *texts, size_t count, enum agreement expected)
{
	for (size_t i = 0; i < count; i++) {
		struct str text = str_from(texts[i]);

		if (compare(text, DIALECT_V3) != expected || compare(text, DIALECT_V2) != expected)
			fail_msg("the scanner %s:\n%s", expected ? "declines" : "takes", texts[i]);
		while (text.len--)
			compare(text, DIALECT_V3);
	}
}

static void test_takes_what_people_write(void **state)
{
	static const char *const texts[] = {
		"",
		"# only a comment\n",
		"# licence\n--- # start\na: 1\n",
		"a:\n  b: c   # note\n\n  # note\n  d:\n  e: ~\nf : -1\n",
		"  a: indented root\n  b: yes\n",
		"a:\n- b\n-\n- - c\n  - d\n-   e: f\n    g:\n    - h\n-\n  i: j\nk:\n   - l\n",
		"url: http://host:80/a#b?c=[d]\n?x: :y\n-z: a - b\n",
		"a: first\n  second\n\n\n  - third\n  # comment\nb:\n  own line\n  'more'\n",
		"'a''b': 'c''d'\n\"e\": \"\\t\\\"\\x41\\u00e9\\U0001F600\"\n",
		"a: \"one  \n  two\\\n   three\\ \n\n four\"\nb: 'tab\there\n'\n",
		"a: |\n  one\n\n   two\n  \tthree\n\nb: >-\n  one\n  two\n\n   three\n  four\n",
		"a: |2+ # note\n    deep\n\n\n# comment follows\n",
		"- |\n- >+\n\n- |-\n  one line\n-\n  |\n\n  after an empty line\n",
		"a: [b, 'c', [], {d: e, \"f\":g}, h:i,]\nj: {\n  k: [l\n  ], # note\n m:\n n}\n",
		"{\"json\": [1, 2.5, true, null, {\"a\": \"b\"}]}",
		"caf\xC3\xA9: \xE6\x97\xA5\xE6\x9C\xAC # \xF0\x9F\x98\x80\tend\n",
		"a: [what?]\nb:\xC2\xA0warns: 1\na: twice\n",
		"a: # {\"x-kubernetes-patch-strategy\": \"merge\"}\n- b\n",
	};

	(void)state;
	expect_each(texts, COUNT_OF(texts), READERS_AGREE);
}

static void test_declines_oddities_and_mistakes(void **state)
{
	static const char *const texts[] = {
		"a: &b c\n",	    "a: !!str b\n",    "? a\n: b\n",	  "<<: {a: b}\n",
		"%YAML 1.1\n",	    "a: b\n...\n",     "a: b\n---\nc: d", "scalar\n",
		"a: b\r\n",	    "a:\tb\n",	       "\ta: b\n",	  "a: b: c\n",
		"a: b\n  c: d\n",   " a: b\nc: d\n",   "a: - b\n",	  "a: 'b\n",
		"a: \"\\/\"\n",	    "a: \"\\'\"\n",    "a: [b:]\n",	  "a: {b}\n",
		"a: [b: c]\n",	    "a: {{ b }}\n",    "a: [b\n c]\n",	  "'a\n b': c\n",
		"a: |\n\ttab\n",    "a: \xFF\n",       "a: \xC2\x85\n",	  "a: \"\\uD800\"\n",
		"a: b\n # c\n d\n", "a: 'b\n---\n'\n", "- a\nb: c\n",	  "---\n",
	};

	(void)state;
	expect_each(texts, COUNT_OF(texts), READERS_DECLINED);
}

/* Writes random documents that are mostly valid. */
struct author {
	uint64_t seed;
	struct buf out;
};

#define PICK(author, ...) \
	pick((author), (const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})))

static void pick(struct author *author, const char *const *choices, size_t count)
{
	buf_add(&author->out, str_from(choices[test_random(&author->seed, count)]));
}

static size_t roll(struct author *author, size_t bound)
{
	return test_random(&author->seed, bound);
}

static void write_word(struct author *author)
{
	PICK(author, "a", "key", "0x1F", "1.5", "true", "no", "null", "2024-01-05", "a b", "x:y",
	     "x#y", "-n", "caf\xC3\xA9", "a-word-that-is-longer-than-one-vector");
}

static void write_break(struct author *author, size_t column)
{
	PICK(author, "\n", "\n", "\n", "\n\n", "  \n", "\n \n\n");
	buf_add_repeated(&author->out, ' ', column);
}

static void write_lines(struct author *author, size_t column)
{
	write_word(author);
	while (!roll(author, 3)) {
		write_break(author, column + roll(author, 2));
		write_word(author);
	}
}

static void write_quoted(struct author *author, size_t column)
{
	char quote = roll(author, 2) ? '"' : '\'';

	buf_add_char(&author->out, quote);
	write_lines(author, column);
	if (quote == '"')
		PICK(author, "", "", "\\n", "\\\"", "\\\n  b", "\\u263A", " \\\n\n", "\t");
	else
		PICK(author, "", "", "''", " \n ", ": #");
	buf_add_char(&author->out, quote);
}

static void write_flow(struct author *author, size_t depth)
{
	bool is_map = roll(author, 2);

	buf_add_char(&author->out, is_map ? '{' : '[');
	for (size_t left = roll(author, 4); left--;) {
		if (is_map)
			PICK(author, "k: ", "'k':", "\"j\" : ", "l m:\n ");
		if (depth && !roll(author, 3))
			write_flow(author, depth - 1);
		else if (roll(author, 3))
			write_word(author);
		else
			write_quoted(author, 1);
		if (left || !roll(author, 4))
			PICK(author, ",", ", ", " ,\n", ", # note\n  ");
	}
	buf_add_char(&author->out, is_map ? '}' : ']');
}

static void write_collection(struct author *author, size_t column, size_t depth);

static void write_value(struct author *author, size_t column, size_t depth)
{
	size_t inner = column + 1 + roll(author, 3);

	switch (roll(author, depth ? 8 : 5)) {
	case 0:
		break;
	case 1:
		write_lines(author, inner);
		break;
	case 2:
		write_quoted(author, inner);
		break;
	case 3:
		write_flow(author, 2);
		break;
	case 4:
		PICK(author, "|", ">", "|-", ">-", "|+", ">+", "|1", ">+1 # note");
		write_break(author, inner);
		write_lines(author, inner);
		break;
	default:
		inner = roll(author, 5) ? inner : column;
		write_break(author, inner);
		write_collection(author, inner, depth - 1);
	}
}

static void write_collection(struct author *author, size_t column, size_t depth)
{
	bool is_map = roll(author, 3);

	for (size_t left = 1 + roll(author, 3); left--;) {
		if (is_map && roll(author, 6))
			write_word(author);
		else if (is_map)
			PICK(author, "'quoted'", "\"quoted\" ");
		buf_add(&author->out, is_map ? STR(": ") : STR("- "));
		if (!is_map && depth && roll(author, 2))
			write_collection(author, column + 2, depth - 1);
		else
			write_value(author, column, depth);
		PICK(author, "", "", "", "", " # note", "\n# note");
		if (left)
			write_break(author, column);
	}
}

static void damage(struct author *author)
{
	static const char bytes[] = " \n\t\r:-#'\"\\|>[]{},&*!?%.\x7F\xC2";

	author->out.ptr[roll(author, author->out.len)] = bytes[roll(author, sizeof(bytes))];
}

static void test_random_documents(void **state)
{
	enum { DOCUMENTS = 20000 };
	struct author author = {1};
	size_t taken = 0, taken_damaged = 0;

	(void)state;
	for (size_t i = 0; i < DOCUMENTS; i++) {
		enum yaml_dialect dialect = i % 2 ? DIALECT_V2 : DIALECT_V3;

		author.out.len = 0;
		write_collection(&author, 0, 3);
		PICK(&author, "", "\n", "\n\n", "\n ");
		taken += compare(buf_str(&author.out), dialect) == READERS_AGREE;
		damage(&author);
		taken_damaged += compare(buf_str(&author.out), dialect) == READERS_AGREE;
	}
	buf_release(&author.out);
	assert_true(taken > DOCUMENTS / 2);
	assert_true(taken_damaged > DOCUMENTS / 5);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(test_takes_what_people_write),
		cmocka_unit_test(test_declines_oddities_and_mistakes),
		cmocka_unit_test(test_random_documents),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
