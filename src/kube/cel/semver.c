/* Semantic versions, which are kept as their text. */
#include "base/core/ascii.h"
#include "base/core/buf.h"
#include "kube/cel/functions.h"

enum { MAJOR, MINOR, PATCH, NUMBER_COUNT };

struct version {
	struct str numbers[NUMBER_COUNT];
	struct str pre_release, build;
	bool has_pre_release, has_build;
};

static struct version split_version(struct str text)
{
	struct version version;

	version.has_build = str_cut(text, '+', &text, &version.build);
	version.has_pre_release = str_cut(text, '-', &text, &version.pre_release);
	str_cut(text, '.', &version.numbers[MAJOR], &text);
	str_cut(text, '.', &version.numbers[MINOR], &version.numbers[PATCH]);
	return version;
}

static bool is_digits(struct str text)
{
	for (size_t i = 0; i < text.len; i++)
		if (!ascii_is_digit(text.ptr[i]))
			return false;
	return text.len > 0;
}

static bool has_leading_zero(struct str text)
{
	return text.len > 1 && text.ptr[0] == '0' && ascii_is_digit(text.ptr[1]);
}

static bool are_identifiers(struct str text, bool allows_leading_zeros)
{
	for (bool more = true; more;) {
		struct str word;

		more = str_cut(text, '.', &word, &text);
		for (size_t i = 0; i < word.len; i++)
			if (!ascii_is_alphanumeric(word.ptr[i]) && word.ptr[i] != '-')
				return false;
		if (!word.len ||
		    (!allows_leading_zeros && is_digits(word) && has_leading_zero(word)))
			return false;
	}
	return true;
}

static bool is_valid(struct str text)
{
	struct version version = split_version(text);

	for (size_t i = 0; i < NUMBER_COUNT; i++)
		if (!is_digits(version.numbers[i]) || has_leading_zero(version.numbers[i]))
			return false;
	return (!version.has_pre_release || are_identifiers(version.pre_release, false)) &&
	       (!version.has_build || are_identifiers(version.build, true));
}

/* Drops a `v` and leading zeros, and adds a missing minor or patch number. */
static struct str normalize(struct arena *arena, struct str text)
{
	struct buf plain = {0};
	bool more = true;

	str_strip_prefix(&text, STR("v"));
	for (size_t i = 0; i < NUMBER_COUNT; i++) {
		struct str part = more ? text : STR("0");

		if (more && i < PATCH)
			more = str_cut(text, '.', &part, &text);
		while (has_leading_zero(part))
			part = str_skip(part, 1);
		buf_printf(&plain, "%s%.*s", i ? "." : "", STR_ARG(part));
	}
	return buf_finish(&plain, arena);
}

/* Numbers compare by their value, and come before words. */
static int compare_identifiers(struct str a, struct str b)
{
	if (is_digits(a) != is_digits(b))
		return is_digits(b) - is_digits(a);
	if (is_digits(a) && a.len != b.len)
		return a.len < b.len ? -1 : 1;

	int order = str_compare(a, b);

	return (order > 0) - (order < 0);
}

int cel_compare_versions(struct str a, struct str b)
{
	struct version left = split_version(a), right = split_version(b);
	int order = 0;

	for (size_t i = 0; !order && i < NUMBER_COUNT; i++)
		order = compare_identifiers(left.numbers[i], right.numbers[i]);
	if (!order)
		order = right.has_pre_release - left.has_pre_release;
	while (!order && left.pre_release.len && right.pre_release.len) {
		str_cut(left.pre_release, '.', &a, &left.pre_release);
		str_cut(right.pre_release, '.', &b, &right.pre_release);
		order = compare_identifiers(a, b);
	}
	return order ? order : (left.pre_release.len > 0) - (right.pre_release.len > 0);
}

static struct cel_value to_semver(const struct cel_call *call)
{
	struct str text = call->args[0].text;

	if (call->count > 1 && call->args[1].truth)
		text = normalize(call->run->arena, text);
	return is_valid(text) ? (struct cel_value){CEL_SEMVER, .text = text}
			      : cel_error("a string is not a semantic version");
}

static struct cel_value is_semver(const struct cel_call *call)
{
	return cel_bool(!cel_is_fault(to_semver(call)));
}

static struct cel_value number(const struct cel_call *call)
{
	int64_t value;

	return str_to_int(split_version(call->args[0].text).numbers[call->variant], &value)
		       ? cel_int(value)
		       : cel_unknown();
}

const struct cel_function cel_semver_functions[] = {
	{STR_INIT("isSemver"), "s", is_semver},
	{STR_INIT("isSemver"), "sb", is_semver},
	{STR_INIT("semver"), "s", to_semver},
	{STR_INIT("semver"), "sb", to_semver},
	{STR_INIT("major"), ".V", number, MAJOR},
	{STR_INIT("minor"), ".V", number, MINOR},
	{STR_INIT("patch"), ".V", number, PATCH},
	{STR_INIT("compareTo"), ".VV", cel_compare_to},
	{STR_INIT("isLessThan"), ".VV", cel_is_in_order, WHEN_LESS},
	{STR_INIT("isGreaterThan"), ".VV", cel_is_in_order, WHEN_GREATER},
	{.call = NULL},
};
