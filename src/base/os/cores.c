#include "base/os/cores.h"

#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <unistd.h>

#include "base/core/str.h"
#include "base/os/platform.h"

enum { LONGEST_FILE = 2048 };

static unsigned fewer(unsigned a, unsigned b)
{
	return a < b ? a : b;
}

/* Returns the trimmed contents of a small file, or "" if it cannot be read. */
static struct str read_setting(struct arena *arena, struct str folder, const char *name)
{
	char text[LONGEST_FILE];
	int fd = open(str_concat(arena, folder, str_from(name)).ptr, O_RDONLY | O_CLOEXEC);

	if (fd < 0)
		return STR("");

	ssize_t len = read(fd, text, sizeof(text));

	close(fd);
	return len > 0 ? str_copy(arena, str_trim((struct str){text, (size_t)len})) : STR("");
}

/* An unlimited quota is written "max" or -1. */
static unsigned quota_to_cores(struct str quota_text, struct str period_text)
{
	int64_t quota, period;

	if (!str_to_int(quota_text, &quota) || !str_to_int(period_text, &period) || quota <= 0 ||
	    period <= 0 || quota / period >= UINT_MAX)
		return UINT_MAX;
	return (unsigned)((quota - 1) / period + 1);
}

static unsigned group_quota(struct arena *arena, struct str folder, bool version_1)
{
	struct str quota, period;

	if (version_1) {
		quota = read_setting(arena, folder, "/cpu.cfs_quota_us");
		period = read_setting(arena, folder, "/cpu.cfs_period_us");
	} else {
		str_cut(read_setting(arena, folder, "/cpu.max"), ' ', &quota, &period);
	}
	return quota_to_cores(quota, period);
}

/* A line of /proc/self/cgroup is ID:CONTROLLERS:GROUP. Version 2 names no controllers. */
static unsigned hierarchy_quota(struct arena *arena, const char *root, struct str line)
{
	struct str id, controllers, group;

	if (!str_cut(line, ':', &id, &line) || !str_cut(line, ':', &controllers, &group))
		return UINT_MAX;

	struct str_list names = str_split(arena, controllers, STR(","));
	bool version_1 = controllers.len > 0;
	unsigned cores = UINT_MAX;

	if (version_1 && !str_list_has(&names, STR("cpu")))
		return UINT_MAX;
	str_strip_suffix(&group, STR("/"));
	for (size_t end = group.len; end != STR_NOT_FOUND; end = str_find_last_char(group, '/')) {
		group.len = end;

		struct str folder = str_format(arena, "%s/sys/fs/cgroup%s%.*s", root,
					       version_1 ? "/cpu" : "", STR_ARG(group));

		cores = fewer(cores, group_quota(arena, folder, version_1));
	}
	return cores;
}

unsigned cores_in_quota(const char *root)
{
	struct arena arena = {0};
	struct str rest = read_setting(&arena, str_from(root), "/proc/self/cgroup");
	unsigned cores = UINT_MAX;

	while (rest.len) {
		struct str line;

		str_cut(rest, '\n', &line, &rest);
		cores = fewer(cores, hierarchy_quota(&arena, root, line));
	}
	arena_release(&arena);
	return cores;
}

#ifdef USES_LINUX_CALLS

unsigned cores_usable(void)
{
	cpu_set_t allowed;
	long cores = sched_getaffinity(0, sizeof(allowed), &allowed) == 0
			     ? CPU_COUNT(&allowed)
			     : sysconf(_SC_NPROCESSORS_ONLN);

	return cores > 1 ? fewer((unsigned)cores, cores_in_quota("")) : 1;
}

void cores_keep_off_current(pthread_t thread, unsigned threads)
{
	cpu_set_t cores;
	int current = sched_getcpu();

	if (current < 0 || sched_getaffinity(0, sizeof(cores), &cores) != 0 ||
	    (unsigned)CPU_COUNT(&cores) < threads)
		return;
	CPU_CLR(current, &cores);
	pthread_setaffinity_np(thread, sizeof(cores), &cores);
}

#else

unsigned cores_usable(void)
{
	long cores = sysconf(_SC_NPROCESSORS_ONLN);

	return cores > 1 ? (unsigned)cores : 1;
}

void cores_keep_off_current(pthread_t thread, unsigned threads)
{
	(void)thread;
	(void)threads;
}

#endif
