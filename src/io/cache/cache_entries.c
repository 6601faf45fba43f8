/* The names of entries, and the listing that recognises them. */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

#include "base/core/ascii.h"
#include "base/core/buf.h"
#include "base/text/sha256.h"
#include "io/cache/cache_state.h"

enum { DIGEST_DIGITS = 2 * SHA256_BYTES };

static const struct str prefixes[CACHE_KIND_COUNT] = {
	[CACHE_GIT] = STR_INIT("git-"),
	[CACHE_HTTP] = STR_INIT("http-"),
	[CACHE_CHART] = STR_INIT("chart-"),
};

struct str cache_key(struct arena *arena, enum cache_kind kind, const struct str *parts,
		     size_t count)
{
	static const char digits[] = "0123456789abcdef";
	struct buf text = {0}, key = {0};
	uint8_t digest[SHA256_BYTES];

	for (size_t i = 0; i < count; i++) {
		buf_printf(&text, "%zu:", parts[i].len);
		buf_add(&text, parts[i]);
	}
	sha256(buf_str(&text), digest);
	buf_release(&text);
	buf_add(&key, prefixes[kind]);
	for (size_t i = 0; i < SHA256_BYTES; i++) {
		buf_add_char(&key, digits[digest[i] >> 4]);
		buf_add_char(&key, digits[digest[i] & 0xf]);
	}
	return buf_finish(&key, arena);
}

static bool read_name(struct str name, struct cache_entry *entry)
{
	*entry = (struct cache_entry){name};
	while (entry->kind < CACHE_KIND_COUNT && !str_strip_prefix(&name, prefixes[entry->kind]))
		entry->kind++;
	if (entry->kind == CACHE_KIND_COUNT || name.len < DIGEST_DIGITS)
		return false;
	for (size_t i = 0; i < DIGEST_DIGITS; i++)
		if (ascii_hex_value(name.ptr[i]) < 0)
			return false;
	entry->is_unfinished = name.len > DIGEST_DIGITS;
	return !entry->is_unfinished ||
	       str_starts_with(str_skip(name, DIGEST_DIGITS), STR(UNFINISHED_MARK));
}

static int compare_entries(const void *left, const void *right)
{
	const struct cache_entry *a = left, *b = right;

	if (a->idle_seconds != b->idle_seconds)
		return a->idle_seconds < b->idle_seconds ? -1 : 1;
	return str_compare(a->key, b->key);
}

bool cache_list(struct cache *cache, struct diag *diag, struct cache_entries *entries)
{
	struct fs_entries files;
	time_t now = time(NULL);
	int error = fs_list(cache->disk, diag->arena, cache->path, &files);

	*entries = (struct cache_entries){0};
	if (error && error != ENOENT)
		return error_at(diag, NO_POS, "cannot list the cache `%s`: %s", cache->given.ptr,
				strerror(error));
	ARRAY_EACH(file, &files) {
		struct cache_entry entry;
		struct stat status;

		if (file->kind != FS_FILE || !read_name(file->name, &entry) ||
		    fstatat(cache->folder, file->name.ptr, &status, AT_SYMLINK_NOFOLLOW) != 0)
			continue;
		entry.bytes = status.st_size;
		entry.idle_seconds = now > status.st_mtime ? now - status.st_mtime : 0;
		ARRAY_PUSH(diag->arena, entries, entry);
	}
	if (entries->count > 1)
		qsort(entries->items, entries->count, sizeof(*entries->items), compare_entries);
	return true;
}
