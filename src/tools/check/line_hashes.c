/* Upstream: src/fingerprints.ts in github/codeql-action. */
#include "tools/check/line_hashes.h"

#include "base/core/map.h"
#include "base/core/utf8.h"

enum { HASHED_UNITS = 100, MULTIPLIER = 37, END_OF_FILE = 0xFFFF };

struct units {
	ARRAY_MEMBERS(uint16_t);
};

/* The text in UTF-16, without blanks and with LF for each line break. */
static struct units hashed_units(struct arena *arena, struct str text)
{
	struct units units = {0};

	for (uint32_t code = 0; text.len;) {
		bool follows_cr = code == '\r';

		text = str_skip(text, utf8_decode_leniently(text, &code));
		if (code > 0xFFFF) {
			ARRAY_PUSH(arena, &units, (uint16_t)(0xD800 + ((code - 0x10000) >> 10)));
			ARRAY_PUSH(arena, &units, (uint16_t)(0xDC00 + (code & 0x3FF)));
		} else if (code != ' ' && code != '\t' && !(follows_cr && code == '\n')) {
			ARRAY_PUSH(arena, &units, (uint16_t)(code == '\r' ? '\n' : code));
		}
	}
	ARRAY_PUSH(arena, &units, END_OF_FILE);
	return units;
}

static uint64_t hash_from(const struct units *units, size_t start)
{
	uint64_t hash = 0;

	for (size_t i = start; i < start + HASHED_UNITS; i++)
		hash = hash * MULTIPLIER + (i < units->count ? units->items[i] : 0);
	return hash;
}

struct line_hashes line_hashes_of(struct arena *arena, struct str text)
{
	struct arena scratch = {0};
	struct units units = hashed_units(&scratch, text);
	struct map latest = {0}; /* by value, its last occurrence so far */
	struct line_hashes hashes = {0};

	for (size_t i = 0; i < units.count; i++) {
		if (i && units.items[i - 1] != '\n')
			continue;

		struct line_hash *hash = ARENA_NEW(&scratch, struct line_hash);

		hash->value = hash_from(&units, i);

		struct str key = {(const char *)&hash->value, sizeof(hash->value)};
		const struct line_hash *earlier = map_get(&latest, key);

		hash->occurrence = earlier ? earlier->occurrence + 1 : 1;
		map_put(&scratch, &latest, key, hash);
		ARRAY_PUSH(arena, &hashes, *hash);
	}
	arena_release(&scratch);
	return hashes;
}
