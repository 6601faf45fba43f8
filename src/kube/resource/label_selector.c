/* Upstream: kyaml/yaml/internal/k8sgen/pkg/labels/selector.go. */
#include "kube/resource/label_selector.h"

enum { LONGEST_NAME = 63, LONGEST_PREFIX = 253 };

enum test { TEST_EXISTS, TEST_AMONG, TEST_GREATER, TEST_LESS };

struct requirement {
	struct str key;
	enum test test;
	bool negated;
	struct str_list values;
	int64_t bound;
};

struct label_selector {
	ARRAY_MEMBERS(struct requirement);
};

struct parser {
	struct arena *arena;
	struct diag *diag;
	struct located selector;
	struct str token; /* "" at the end */
	struct str rest;
};

/* Whether `text` is letters and digits, with any of the characters of `inner` between them. */
static bool is_name(struct str text, struct str inner, bool allows_capitals)
{
	for (size_t i = 0; i < text.len; i++) {
		char c = text.ptr[i];
		bool is_inner = i > 0 && i + 1 < text.len && str_has_char(inner, c);
		bool is_capital = c >= 'A' && c <= 'Z';

		if (!(c >= 'a' && c <= 'z') && !(c >= '0' && c <= '9') && !is_inner &&
		    !(is_capital && allows_capitals))
			return false;
	}
	return text.len > 0;
}

static bool is_domain(struct str text)
{
	if (text.len > LONGEST_PREFIX)
		return false;
	for (bool more = true; more;) {
		struct str part;

		more = str_cut(text, '.', &part, &text);
		if (!is_name(part, STR("-"), false))
			return false;
	}
	return true;
}

static bool label_value_is_valid(struct str value)
{
	return !value.len || (value.len <= LONGEST_NAME && is_name(value, STR("-_."), true));
}

bool label_key_is_valid(struct str key)
{
	struct str prefix, name;

	if (!str_cut(key, '/', &prefix, &name))
		return key.len && label_value_is_valid(key);
	return is_domain(prefix) && name.len && label_value_is_valid(name);
}

static bool is_space(char c)
{
	return str_has_char(STR(" \t\r\n"), c);
}

static bool is_symbol(char c)
{
	return str_has_char(STR("=!(),<>"), c);
}

/* Reads the next token. As upstream, a NUL ends the text, unless it directly follows a token. */
static void advance(struct parser *p)
{
	struct str rest = p->rest;
	size_t len = 0;

	while (rest.len && is_space(rest.ptr[0]))
		rest = str_skip(rest, 1);
	if (str_starts_with(rest, STR("==")) || str_starts_with(rest, STR("!=")))
		len = 2;
	else if (rest.len && is_symbol(rest.ptr[0]))
		len = 1;
	else
		while (len < rest.len && rest.ptr[len] && !is_space(rest.ptr[len]) &&
		       !is_symbol(rest.ptr[len]))
			len++;
	p->token = str_slice(rest, 0, len);
	p->rest = str_skip(rest, len);
	str_strip_prefix(&p->rest, STR("\0"));
}

static bool take(struct parser *p, const char *token)
{
	if (!str_is(p->token, token))
		return false;
	advance(p);
	return true;
}

static bool at_word(const struct parser *p)
{
	return p->token.len && !is_symbol(p->token.ptr[0]);
}

static bool at_requirement_end(const struct parser *p)
{
	return !p->token.len || str_is(p->token, ",");
}

static bool expected(struct parser *p, const char *what)
{
	struct str found =
		p->token.len ? str_format(p->arena, "`%.*s`", STR_ARG(p->token)) : STR("the end");

	return error_at(p->diag, p->selector.pos, "invalid selector `%.*s`: expected %s, found %s",
			STR_ARG(p->selector.text), what, found.ptr);
}

static bool invalid_word(struct parser *p, const char *what)
{
	expected(p, what);
	if (str_ends_with(p->token, STR(":")))
		return error_hint(p->diag, "write key=value");
	return error_hint(p->diag,
			  "use up to %d letters and digits, with `-`, `_` or `.` between them",
			  LONGEST_NAME);
}

/* If the current token is not a word, the value is "". */
static bool take_value(struct parser *p, struct requirement *requirement)
{
	struct str value = at_word(p) ? p->token : STR("");

	if (!label_value_is_valid(value))
		return invalid_word(p, "a label value");
	ARRAY_PUSH(p->arena, &requirement->values, value);
	if (value.len)
		advance(p);
	return true;
}

/* Upstream reads commas in pairs, and so refuses "(a,,)" though it takes "(a,)" and "(a,,,)". */
static bool take_value_list(struct parser *p, struct requirement *requirement)
{
	size_t commas_in_a_row = 0;

	if (!take(p, "("))
		return expected(p, "`(`");
	for (;; commas_in_a_row++) {
		if (at_word(p))
			commas_in_a_row = 0;
		else if (commas_in_a_row && commas_in_a_row % 2 == 0 && str_is(p->token, ")"))
			return expected(p, "a value");
		if (!take_value(p, requirement))
			return false;
		if (!take(p, ","))
			return take(p, ")") || expected(p, "`,` or `)`");
	}
}

static bool take_bound(struct parser *p, struct requirement *requirement, enum test test)
{
	requirement->test = test;
	if (!str_to_int(p->token, &requirement->bound))
		return expected(p, "a whole number");
	return take_value(p, requirement);
}

static bool take_requirement(struct parser *p, struct requirement *requirement)
{
	*requirement = (struct requirement){.test = TEST_EXISTS, .negated = take(p, "!")};
	requirement->key = p->token;
	if (!label_key_is_valid(p->token))
		return at_word(p) ? invalid_word(p, "a key") : expected(p, "a key");
	advance(p);
	if (requirement->negated || at_requirement_end(p))
		return true;

	requirement->test = TEST_AMONG;
	requirement->negated = str_is(p->token, "!=") || str_is(p->token, "notin");
	if (take(p, "=") || take(p, "==") || take(p, "!="))
		return take_value(p, requirement);
	if (take(p, "in") || take(p, "notin"))
		return take_value_list(p, requirement);
	if (take(p, ">"))
		return take_bound(p, requirement, TEST_GREATER);
	if (take(p, "<"))
		return take_bound(p, requirement, TEST_LESS);
	return expected(p, "one of = == != in notin < >");
}

struct label_selector *label_selector_parse(struct arena *arena, struct diag *diag,
					    struct located text)
{
	struct label_selector *selector = ARENA_NEW(arena, struct label_selector);
	struct parser p = {.arena = arena, .diag = diag, .selector = text, .rest = text.text};

	advance(&p);
	if (!p.token.len)
		return selector;
	do {
		struct requirement requirement;

		if (!take_requirement(&p, &requirement))
			return NULL;
		ARRAY_PUSH(arena, selector, requirement);
	} while (take(&p, ","));
	return !p.token.len || expected(&p, "`,` or the end") ? selector : NULL;
}

static const struct node *last_value(const struct node *map, struct str key)
{
	for (size_t i = node_is_map(map) ? map->len : 0; i > 0; i--)
		if (str_eq(field_name(&map->fields[i - 1]), key))
			return map->fields[i - 1].value;
	return NULL;
}

static bool passes_test(const struct requirement *requirement, struct str value)
{
	int64_t number;

	switch (requirement->test) {
	case TEST_AMONG:
		return str_list_has(&requirement->values, value);
	case TEST_GREATER:
		return str_to_int(value, &number) && number > requirement->bound;
	case TEST_LESS:
		return str_to_int(value, &number) && number < requirement->bound;
	case TEST_EXISTS:
		break;
	}
	return true;
}

bool label_selector_matches(const struct label_selector *selector, const struct node *map)
{
	ARRAY_EACH(requirement, selector) {
		const struct node *value = last_value(map, requirement->key);

		if ((value && passes_test(requirement, node_text(value))) == requirement->negated)
			return false;
	}
	return true;
}

struct required_labels label_selector_required(struct arena *arena,
					       const struct label_selector *selector)
{
	struct required_labels required = {0};

	ARRAY_EACH(requirement, selector) {
		struct required_label label = {requirement->key};

		if (requirement->test == TEST_AMONG)
			label.values = requirement->values;
		if (!requirement->negated)
			ARRAY_PUSH(arena, &required, label);
	}
	return required;
}
