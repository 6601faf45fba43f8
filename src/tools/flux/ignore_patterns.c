#include "tools/flux/ignore_patterns.h"

#include "base/core/memory.h"
#include "base/core/path.h"
#include "io/fs/glob.h"

static struct str literal_tail(struct str glob)
{
	size_t start = glob.len;

	while (start && !str_has_char(STR("*?]\\/"), glob.ptr[start - 1]))
		start--;
	return str_skip(glob, start);
}

static struct pair_bits pair_bits_of(struct str text)
{
	struct pair_bits bits = {0};

	for (size_t i = 1; i < text.len; i++) {
		uint8_t hash = (uint8_t)(text.ptr[i - 1] * 31 + text.ptr[i]);

		bits.words[hash / 64] |= UINT64_C(1) << hash % 64;
	}
	return bits;
}

static bool has_all_bits(const struct pair_bits *bits, const struct pair_bits *wanted)
{
	for (size_t i = 0; i < COUNT_OF(bits->words); i++)
		if (wanted->words[i] & ~bits->words[i])
			return false;
	return true;
}

static struct ignore_pattern read_pattern(struct str line)
{
	struct ignore_pattern pattern = {line, line};

	pattern.includes = str_strip_prefix(&pattern.glob, STR("!"));
	if (!str_ends_with(pattern.glob, STR("\\ ")))
		while (str_strip_suffix(&pattern.glob, STR(" ")))
			continue;
	pattern.folders_only = str_strip_suffix(&pattern.glob, STR("/"));
	pattern.is_anchored = str_has_char(pattern.glob, '/');
	pattern.tail = pair_bits_of(literal_tail(pattern.glob));
	return pattern;
}

struct ignore_patterns ignore_patterns_read(struct arena *arena, struct str origin, struct str text)
{
	struct ignore_patterns patterns = {.origin = origin};

	while (text.len) {
		struct str line;

		str_cut(text, '\n', &line, &text);
		str_strip_suffix(&line, STR("\r"));
		if (str_trim(line).len && line.ptr[0] != '#')
			ARRAY_PUSH(arena, &patterns, read_pattern(line));
	}
	return patterns;
}

/* Takes names off `*path` up to one that matches. */
static bool find_name(struct str glob, struct str *path)
{
	for (struct str name; path_next(path, &name);)
		if (glob_matches(glob, name))
			return true;
	return false;
}

/* Leaves in `*path` what lies below the match. `**` stops at the first name that fits. */
static bool match_anchored(struct str glob, struct str *path)
{
	bool matched = false, skips = false;

	while (glob.len) {
		struct str part, name;

		str_cut(glob, '/', &part, &glob);
		if (!part.len || str_is(part, "**")) {
			skips = part.len > 0;
			continue;
		}
		if (str_contains(part, STR("**")))
			return false;
		matched = skips ? find_name(part, path)
				: path_next(path, &name) && glob_matches(part, name);
		if (!matched)
			return false;
		skips = false;
	}
	return matched;
}

static bool matches(const struct ignore_pattern *pattern, struct str path, bool is_folder)
{
	bool found = pattern->is_anchored ? match_anchored(pattern->glob, &path)
					  : find_name(pattern->glob, &path);

	return found && (!pattern->folders_only || is_folder || path.len);
}

const struct ignore_pattern *ignore_patterns_match(const struct ignore_patterns *patterns,
						   struct str path, bool is_folder)
{
	if (!patterns->count)
		return NULL;

	struct pair_bits bits = pair_bits_of(path);

	for (size_t i = patterns->count; i--;)
		if (has_all_bits(&bits, &patterns->items[i].tail) &&
		    matches(&patterns->items[i], path, is_folder))
			return &patterns->items[i];
	return NULL;
}
