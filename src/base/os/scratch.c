#include "base/os/scratch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/core/memory.h"
#include "base/core/path.h"
#include "base/os/cleanup.h"
#include "base/os/platform.h"

enum {
	MAX_CHILDREN = 256, /* children beyond this many at once are not stopped on a signal */
	ENTRY_BUFFER_BYTES = 1024,
	PAUSE_MS = 10,
	MAX_PAUSES = 100,
};

struct scratch {
	pthread_mutex_t lock; /* held while `top` or `cleanup` is set */
	struct cleanup *cleanup; /* NULL until there is a folder or a child */
	char *_Atomic top; /* holds every folder, so that a signal handler needs no list */
	_Atomic pid_t children[MAX_CHILDREN];
};

static bool remove_at(int parent, const char *name);

static void remove_entry(int folder, const char *name)
{
	if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
		remove_at(folder, name);
}

#ifdef USES_LINUX_CALLS

#include <sys/syscall.h>

/* What getdents64 writes. readdir may allocate, which a signal handler must not. */
struct raw_entry {
	uint64_t inode;
	int64_t offset;
	unsigned short size;
	unsigned char type;
	char name[];
};

static void empty_and_close(int folder)
{
	_Alignas(struct raw_entry) char buffer[ENTRY_BUFFER_BYTES];
	long size;

	while ((size = syscall(SYS_getdents64, folder, buffer, sizeof(buffer))) > 0) {
		for (long offset = 0; offset < size;) {
			const struct raw_entry *entry = (const void *)(buffer + offset);

			remove_entry(folder, entry->name);
			offset += entry->size;
		}
	}
	close(folder);
}

#else

/* POSIX cannot list a folder without allocating, so a signal during malloc can defeat this. */
static void empty_and_close(int folder)
{
	DIR *listing = fdopendir(folder);
	const struct dirent *entry;

	if (!listing) {
		close(folder);
		return;
	}
	while ((entry = readdir(listing)))
		remove_entry(folder, entry->d_name);
	closedir(listing);
}

#endif

static bool remove_at(int parent, const char *name)
{
	if (unlinkat(parent, name, 0) == 0 || errno == ENOENT)
		return true;

	int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);

	if (folder >= 0) {
		fchmod(folder, S_IRWXU);
		empty_and_close(folder);
	}
	return unlinkat(parent, name, AT_REMOVEDIR) == 0;
}

bool remove_tree(const char *path)
{
	return remove_at(AT_FDCWD, path);
}

/* Retries, since a stopped child's own children may go on writing for a moment. */
static void remove_top(struct scratch *scratch)
{
	const char *top = scratch->top;

	for (int i = 0; top && !remove_tree(top) && errno == ENOTEMPTY && i < MAX_PAUSES; i++)
		poll(NULL, 0, PAUSE_MS);
}

struct scratch *scratch_new(void)
{
	struct scratch *scratch = must_malloc(sizeof(*scratch));

	*scratch = (struct scratch){.lock = PTHREAD_MUTEX_INITIALIZER};
	return scratch;
}

void scratch_free(struct scratch *scratch)
{
	remove_top(scratch);
	cleanup_cancel(scratch->cleanup);
	free(scratch->top);
	free(scratch);
}

/* Returns 0 or an errno value. */
static int make_top(struct scratch *scratch, struct arena *arena, const char *parent)
{
	char *real_parent = realpath(parent, NULL);

	if (!real_parent)
		return errno;

	struct str pattern = path_join(arena, str_from(real_parent), STR("kustc-XXXXXX"));
	char *top = memcpy(must_malloc(pattern.len + 1), pattern.ptr, pattern.len + 1);

	cleanup_hold();

	int error = mkdtemp(top) ? 0 : errno;

	if (error)
		free(top);
	else
		scratch->top = top;
	cleanup_release();
	free(real_parent);
	return error;
}

const char *scratch_parent_folder(void)
{
	return str_or(str_from(getenv("TMPDIR")), STR("/tmp")).ptr;
}

static void abandon(void *context);

static void schedule_cleanup(struct scratch *scratch)
{
	pthread_mutex_lock(&scratch->lock);
	if (!scratch->cleanup)
		scratch->cleanup = cleanup_add(abandon, scratch);
	pthread_mutex_unlock(&scratch->lock);
}

bool scratch_folder(struct scratch *scratch, struct arena *arena, struct diag *diag, struct pos pos,
		    struct str *path)
{
	const char *parent = scratch_parent_folder();

	schedule_cleanup(scratch);
	pthread_mutex_lock(&scratch->lock);

	int error = scratch->top ? 0 : make_top(scratch, arena, parent);

	pthread_mutex_unlock(&scratch->lock);
	if (!error) {
		*path = str_format(arena, "%s/XXXXXX", scratch->top);
		if (mkdtemp((char *)path->ptr))
			return true;
		error = errno;
	}
	error_at(diag, pos, "cannot make a temporary folder in %s: %s", parent, strerror(error));
	return error_hint(diag, "set TMPDIR to a writable folder");
}

static void replace_child(struct scratch *scratch, pid_t old, pid_t new)
{
	for (size_t i = 0; scratch && i < MAX_CHILDREN; i++) {
		pid_t expected = old;

		if (atomic_compare_exchange_strong(&scratch->children[i], &expected, new))
			return;
	}
}

void scratch_expect_child(struct scratch *scratch)
{
	if (!scratch)
		return;
	schedule_cleanup(scratch);
	cleanup_hold();
}

void scratch_watch_child(struct scratch *scratch, pid_t child)
{
	if (!scratch)
		return;
	replace_child(scratch, 0, child);
	cleanup_release();
}

void scratch_forget_child(struct scratch *scratch, pid_t child)
{
	replace_child(scratch, child, 0);
}

/* Returns how many children were still running. */
static size_t signal_children(struct scratch *scratch, int signal_number)
{
	size_t running = 0;

	for (size_t i = 0; i < MAX_CHILDREN; i++) {
		pid_t child = scratch->children[i];

		if (child && waitpid(child, NULL, WNOHANG) == 0) {
			kill(child, signal_number);
			running++;
		}
	}
	return running;
}

static void abandon(void *context)
{
	struct scratch *scratch = context;
	size_t running = signal_children(scratch, SIGTERM);

	for (int i = 1; running && i <= MAX_PAUSES; i++) {
		poll(NULL, 0, PAUSE_MS);
		running = signal_children(scratch, i == MAX_PAUSES ? SIGKILL : 0);
	}
	remove_top(scratch);
}
