/* `kustc cache`, and its subcommand `prune`. */

#include "base/text/duration.h"
#include "base/text/quantity.h"
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/remote_flags.h"
#include "io/cache/prune.h"

enum { SECONDS_PER_DAY = 24 * 60 * 60, KILO = 1000 };

struct cache_flags {
	struct str cache, unused_for, max_size;
	bool all;
};

static const struct flag folder_flag_table[] = {
	{"cache", 0, STRING_FLAG(struct cache_flags, cache), "DIR", "the folder of the cache",
	 .variable = CACHE_VARIABLE},
	{0},
};

static const struct flag prune_flag_table[] = {
	{"unused-for", 0, STRING_FLAG(struct cache_flags, unused_for), "DURATION",
	 "remove what no run has used for this long, such as 30d or 12h"},
	{"max-size", 0, STRING_FLAG(struct cache_flags, max_size), "SIZE",
	 "remove the least recently used until the rest fit this size, such as 500M or 2Gi"},
	{"all", 0, BOOL_FLAG(struct cache_flags, all), NULL, "remove everything"},
	{0},
};

struct tally {
	size_t count;
	int64_t bytes;
};

static void add_row(struct buf *out, const char *name, struct tally tally)
{
	double size = (double)tally.bytes / KILO;
	const char *prefix = "kMGT";

	for (; size >= KILO && prefix[1]; prefix++)
		size /= KILO;
	buf_printf(out, "%-12s %6zu %7.1f %cB\n", name, tally.count, size, *prefix);
}

/* For CACHE_KIND_COUNT, entries of every kind count. */
static struct tally tally_of(const struct cache_entries *entries, enum cache_kind kind)
{
	struct tally tally = {0};

	ARRAY_EACH(entry, entries) {
		if (kind != CACHE_KIND_COUNT && entry->kind != kind)
			continue;
		tally.count += !entry->is_unfinished;
		tally.bytes += entry->bytes;
	}
	return tally;
}

/* Prunes first if there are `limits`. */
static bool describe(struct cache *cache, const struct cache_limits *limits, struct diag *diag,
		     struct buf *out)
{
	struct cache_entries removed = {0}, kept;

	if ((limits && !cache_prune(cache, diag, *limits, &removed)) ||
	    !cache_list(cache, diag, &kept))
		return false;
	add_row(out, "repositories", tally_of(&kept, CACHE_GIT));
	add_row(out, "files", tally_of(&kept, CACHE_HTTP));
	add_row(out, "charts", tally_of(&kept, CACHE_CHART));
	add_row(out, "total", tally_of(&kept, CACHE_KIND_COUNT));
	if (limits)
		add_row(out, "removed", tally_of(&removed, CACHE_KIND_COUNT));
	return true;
}

static int run_on_cache(const struct invocation *invocation, const struct cache_limits *limits)
{
	const struct cache_flags *flags = invocation->flags;
	struct diag diag = {.arena = invocation->arena};
	struct buf out = {0};

	if (!flags->cache.len)
		return usage_error(invocation, "name the cache with --cache or " CACHE_VARIABLE);

	struct fs *disk = fs_open_disk();
	struct cache *cache = cache_open(disk, &diag, flags->cache);
	bool ok = cache && describe(cache, limits, &diag, &out);

	cache_close(cache);
	fs_close(disk);
	console_report(&diag, false);
	return ok ? console_finish(&out) : EXIT_ERROR;
}

static bool read_seconds(struct str text, int64_t *seconds)
{
	int64_t amount;

	if (str_strip_suffix(&text, STR("d")))
		return str_to_int(text, &amount) && amount >= 0 &&
		       !__builtin_mul_overflow(amount, SECONDS_PER_DAY, seconds);
	if (!duration_parse(text, &amount) || amount < 0)
		return false;
	*seconds = amount / SECOND;
	return true;
}

/* As a quantity, `500m` would be half a byte and so empty the cache. */
static bool read_bytes(struct str text, int64_t *bytes)
{
	struct quantity size;

	if (str_ends_with(text, STR("m")) || !quantity_parse(text, &size) || size.units < 0)
		return false;
	*bytes = size.units;
	return true;
}

static int run_prune(const struct invocation *invocation)
{
	const struct cache_flags *flags = invocation->flags;
	struct cache_limits limits = {INT64_MAX, INT64_MAX};

	if (!flags->all && !flags->unused_for.len && !flags->max_size.len)
		return usage_error(invocation, "pass --unused-for, --max-size or --all");
	if (flags->unused_for.len && !read_seconds(flags->unused_for, &limits.idle_seconds))
		return usage_error(invocation,
				   "--unused-for takes a duration such as 30d or 12h, not `%s`",
				   flags->unused_for.ptr);
	if (flags->max_size.len && !read_bytes(flags->max_size, &limits.bytes))
		return usage_error(invocation,
				   "--max-size takes a size such as 500M or 2Gi, not `%s`",
				   flags->max_size.ptr);
	if (flags->all)
		limits.idle_seconds = 0;
	return run_on_cache(invocation, &limits);
}

static int run_cache(const struct invocation *invocation)
{
	return run_on_cache(invocation, NULL);
}

static const struct command prune_command = {
	.name = "prune",
	.summary = "Remove entries from the cache",
	.description =
		"Other runs may use the cache meanwhile. Files that kustc did not make stay.\n",
	.examples = "kustc cache prune --unused-for 30d --max-size 2G\n",
	.flag_groups = {{folder_flag_table}, {prune_flag_table}},
	.flags_size = sizeof(struct cache_flags),
	.run = run_prune,
};

static const struct command *const cache_commands[] = {&prune_command, NULL};

const struct command cache_command = {
	.name = "cache",
	.summary = "Show the size of the cache of remotes, or prune it",
	.flag_groups = {{folder_flag_table}},
	.flags_size = sizeof(struct cache_flags),
	.run = run_cache,
	.subcommands = cache_commands,
};
