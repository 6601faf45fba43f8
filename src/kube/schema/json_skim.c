#include "kube/schema/json_skim.h"

#include "base/core/ascii.h"
#include "base/core/limits.h"
#include "base/core/vector.h"

void skim_fail(struct skim *skim)
{
	skim->at = skim->end;
	skim->failed = true;
}

/* Each end_of_ function returns the position after the thing at `at`, or NULL if it is invalid. */

static inline const char *end_of_space(const char *at, const char *end)
{
	while (at < end && (unsigned char)*at <= ' ' &&
	       (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t'))
		at++;
	return at;
}

/* Stops at a quote, a backslash, a control byte or the end. Most of a schema goes through here. */
static inline const char *end_of_plain_text(const char *at, const char *end)
{
	for (; end - at >= VECTOR_SIZE; at += VECTOR_SIZE) {
		byte_vector bytes = vector_load(at);
		uint64_t stops = vector_mask((bytes == '"') | (bytes == '\\') |
					     ((unsigned_vector)bytes <= ' ' - 1));

		if (stops)
			return at + mask_first_lane(stops);
	}
	while (at < end && *at != '"' && *at != '\\' && (unsigned char)*at >= ' ')
		at++;
	return at;
}

static const char *end_of_escape(const char *at, const char *end)
{
	enum { SHORT_ESCAPE = 2, UNICODE_ESCAPE = 6 };

	if (end - at < SHORT_ESCAPE)
		return NULL;
	if (at[1] != 'u')
		return str_has_char(STR("\"\\/bfnrt"), at[1]) ? at + SHORT_ESCAPE : NULL;
	if (end - at < UNICODE_ESCAPE)
		return NULL;
	for (int i = SHORT_ESCAPE; i < UNICODE_ESCAPE; i++)
		if (ascii_hex_value(at[i]) < 0)
			return NULL;
	return at + UNICODE_ESCAPE;
}

/* `at` is the opening quote. */
__attribute__((always_inline)) static inline const char *end_of_string(const char *at,
								       const char *end)
{
	for (at++; at; at = end_of_escape(at, end)) {
		at = end_of_plain_text(at, end);
		if (at == end)
			return NULL;
		if (*at != '\\')
			return *at == '"' ? at + 1 : NULL;
	}
	return NULL;
}

static const char *end_of_digits(const char *at, const char *end)
{
	const char *start = at;

	while (at < end && ascii_is_digit(*at))
		at++;
	return at > start ? at : NULL;
}

static const char *end_of_number(const char *at, const char *end)
{
	at += *at == '-';
	at = at < end && *at == '0' ? at + 1 : end_of_digits(at, end);
	if (at && at < end && *at == '.')
		at = end_of_digits(at + 1, end);
	if (at && at < end && (*at == 'e' || *at == 'E')) {
		at++;
		at = end_of_digits(at + (at < end && (*at == '+' || *at == '-')), end);
	}
	return at;
}

static const char *end_of_literal(const char *at, const char *end)
{
	struct str rest = {at, (size_t)(end - at)};

	if (str_strip_prefix(&rest, STR("true")) || str_strip_prefix(&rest, STR("false")) ||
	    str_strip_prefix(&rest, STR("null")))
		return rest.ptr;
	return end_of_number(at, end);
}

static char closer_of(char opener)
{
	return opener == '{' ? '}' : ']';
}

static inline const char *end_of_key(const char *at, const char *end)
{
	at = end_of_space(at, end);
	at = at < end && *at == '"' ? end_of_string(at, end) : NULL;
	if (!at)
		return NULL;
	at = end_of_space(at, end);
	return at < end && *at == ':' ? at + 1 : NULL;
}

static const char *end_of_collection(const char *at, const char *end, unsigned depth);

static inline const char *end_of_value(const char *at, const char *end, unsigned depth)
{
	at = end_of_space(at, end);
	if (at == end)
		return NULL;
	if (*at == '"')
		return end_of_string(at, end);
	return *at == '{' || *at == '[' ? end_of_collection(at, end, depth + 1)
					: end_of_literal(at, end);
}

static const char *end_of_collection(const char *at, const char *end, unsigned depth)
{
	char closer = closer_of(*at);

	if (depth > LIMIT_FLOW_NESTING)
		return NULL;
	at = end_of_space(at + 1, end);
	if (at < end && *at == closer)
		return at + 1;
	for (;; at++) {
		if (closer == '}')
			at = end_of_key(at, end);
		if (at)
			at = end_of_value(at, end, depth);
		if (!at)
			return NULL;
		at = end_of_space(at, end);
		if (at == end)
			return NULL;
		if (*at != ',')
			return *at == closer ? at + 1 : NULL;
	}
}

char skim_peek(struct skim *skim)
{
	skim->at = end_of_space(skim->at, skim->end);
	if (skim->at == skim->end)
		return '\0';
	return *skim->at;
}

struct str skim_value(struct skim *skim)
{
	const char *start = end_of_space(skim->at, skim->end);

	skim->at = end_of_value(start, skim->end, skim->depth);
	if (skim->at)
		return (struct str){start, (size_t)(skim->at - start)};
	skim_fail(skim);
	return STR("");
}

static bool accept(struct skim *skim, char wanted)
{
	bool found = skim_peek(skim) == wanted;

	skim->at += found;
	return found;
}

bool skim_enter(struct skim *skim, char opener)
{
	if (skim->depth >= LIMIT_FLOW_NESTING || !accept(skim, opener)) {
		skim_fail(skim);
		return false;
	}
	if (accept(skim, closer_of(opener)))
		return false;
	skim->depth++;
	return true;
}

bool skim_continue(struct skim *skim, char closer)
{
	if (accept(skim, ','))
		return true;
	if (!accept(skim, closer))
		skim_fail(skim);
	skim->depth--;
	return false;
}

struct str skim_key(struct skim *skim)
{
	if (accept(skim, '"')) {
		const char *start = skim->at, *stop = end_of_plain_text(start, skim->end);

		if (stop < skim->end && *stop == '"') {
			skim->at = stop + 1;
			if (accept(skim, ':'))
				return (struct str){start, (size_t)(stop - start)};
		}
	}
	skim_fail(skim);
	return STR("");
}
