#include "io/fs/glob.h"

#include <limits.h>

#include "base/core/path.h"
#include "base/core/utf8.h"

#define NO_SEPARATOR UINT32_MAX /* no character has this code */

enum step_result { STEP_MATCHES, STEP_DIFFERS, STEP_MALFORMED };

/* `*text` is not empty. */
static uint32_t take_character(struct str *text)
{
	uint32_t character;
	size_t width = utf8_decode(*text, &character);

	if (!width)
		character = (unsigned char)text->ptr[width++];
	*text = str_skip(*text, width);
	return character;
}

static bool take_range_end(struct str *pattern, uint32_t *character)
{
	if (!pattern->len || pattern->ptr[0] == '-' || pattern->ptr[0] == ']')
		return false;
	str_strip_prefix(pattern, STR("\\"));
	if (!pattern->len)
		return false;
	*character = take_character(pattern);
	return true;
}

/* `*pattern` starts after the opening bracket. */
static enum step_result match_class(struct str *pattern, uint32_t character)
{
	bool negated = str_strip_prefix(pattern, STR("^")), found = false;
	uint32_t low, high;

	do {
		if (!take_range_end(pattern, &low))
			return STEP_MALFORMED;
		high = low;
		if (str_strip_prefix(pattern, STR("-")) && !take_range_end(pattern, &high))
			return STEP_MALFORMED;
		found |= low <= character && character <= high;
	} while (!str_strip_prefix(pattern, STR("]")));
	return found != negated ? STEP_MATCHES : STEP_DIFFERS;
}

/* Takes one element other than `*` off the pattern, and tries it on one character. */
static enum step_result match_element(struct str *pattern, uint32_t character, uint32_t separator)
{
	if (str_strip_prefix(pattern, STR("[")))
		return match_class(pattern, character);
	if (str_strip_prefix(pattern, STR("?")))
		return character != separator ? STEP_MATCHES : STEP_DIFFERS;
	str_strip_prefix(pattern, STR("\\"));
	if (!pattern->len)
		return STEP_MALFORMED;
	return take_character(pattern) == character ? STEP_MATCHES : STEP_DIFFERS;
}

bool glob_check(struct diag *diag, struct str pattern)
{
	for (struct str rest = pattern; rest.len;)
		if (match_element(&rest, 0, NO_SEPARATOR) == STEP_MALFORMED)
			return error_at(diag, NO_POS, "`%.*s` is not a valid file name pattern",
					STR_ARG(pattern));
	return true;
}

/* After a mismatch only the latest `*` consumes more, which keeps the cost quadratic at worst. */
struct matcher {
	struct str pattern, text; /* what is left of each */
	uint32_t separator; /* which no wildcard matches */
	struct str after_star, star_end;
};

/* Takes one step. Returns false if no way is left. */
static bool advance(struct matcher *matcher)
{
	if (str_strip_prefix(&matcher->pattern, STR("*"))) {
		matcher->after_star = matcher->pattern;
		matcher->star_end = matcher->text;
	} else if (!matcher->pattern.len || !matcher->text.len ||
		   match_element(&matcher->pattern, take_character(&matcher->text),
				 matcher->separator) != STEP_MATCHES) {
		if (!matcher->star_end.len ||
		    take_character(&matcher->star_end) == matcher->separator)
			return false;
		matcher->pattern = matcher->after_star;
		matcher->text = matcher->star_end;
	}
	return true;
}

bool glob_matches(struct str pattern, struct str path)
{
	struct matcher matcher = {pattern, path, '/'};

	while (matcher.pattern.len || matcher.text.len)
		if (!advance(&matcher))
			return false;
	return true;
}

size_t glob_match_prefix(struct str pattern, struct str text, bool longest)
{
	struct matcher matcher = {pattern, text, NO_SEPARATOR};
	size_t len = 0;

	while ((longest || !len) && advance(&matcher))
		if (!matcher.pattern.len)
			len = text.len - matcher.text.len;
	return len;
}

struct fs_found find_from_working_dir(struct fs *fs, struct arena *arena, struct str path)
{
	if (!path.len)
		return (struct fs_found){.kind = FS_MISSING};
	if (!path_is_absolute(path))
		path = str_concat(arena, str_concat(arena, fs_working_dir(fs), STR("/")), path);
	return fs_find(fs, arena, (struct fs_query){path});
}

bool glob_has_wildcard(struct str pattern)
{
	return str_has_char(pattern, '*') || str_has_char(pattern, '?') ||
	       str_has_char(pattern, '[') || str_has_char(pattern, '\\');
}

/* A folder that cannot be listed has no matches. */
static void expand_in_folder(struct fs *fs, struct arena *arena, struct str folder,
			     struct str pattern, struct str_list *paths)
{
	struct fs_found found = find_from_working_dir(fs, arena, folder);
	struct fs_entries entries;

	if (found.kind != FS_FOLDER || fs_list(fs, arena, found.path, &entries) != 0)
		return;
	ARRAY_EACH(entry, &entries)
		if (glob_matches(pattern, entry->name))
			ARRAY_PUSH(arena, paths, path_join(arena, folder, entry->name));
}

static struct str_list expand(struct fs *fs, struct arena *arena, struct str pattern)
{
	size_t slash = str_find_last_char(pattern, '/');
	struct str_list paths = {0};

	if (!glob_has_wildcard(pattern)) {
		if (find_from_working_dir(fs, arena, pattern).kind != FS_MISSING)
			ARRAY_PUSH(arena, &paths, pattern);
	} else if (slash == STR_NOT_FOUND) {
		expand_in_folder(fs, arena, STR("."), pattern, &paths);
	} else {
		struct str_list folders =
			expand(fs, arena, str_slice(pattern, 0, slash ? slash : 1));

		ARRAY_EACH(folder, &folders)
			expand_in_folder(fs, arena, *folder, str_skip(pattern, slash + 1), &paths);
	}
	return paths;
}

static bool is_hidden(struct str path)
{
	return str_starts_with(path_base(path), STR("."));
}

bool glob_expand(struct fs *fs, struct diag *diag, struct str pattern, struct str_list *paths)
{
	if (pattern.len >= PATH_MAX)
		return error_at(diag, NO_POS, "a file name pattern is longer than %d bytes",
				PATH_MAX);
	if (!glob_check(diag, pattern))
		return false;

	struct str_list matches = expand(fs, diag->arena, pattern);

	ARRAY_EACH(match, &matches)
		if (is_hidden(pattern) || !is_hidden(*match))
			ARRAY_PUSH(diag->arena, paths, *match);
	return true;
}
