#include "base/os/system.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/core/path.h"
#include "base/os/platform.h"
#include "base/os/static_start.h"

#ifdef USES_LINUX_CALLS

int system_open_memory_file(struct arena *arena, struct str text, struct str *path)
{
	int file = memfd_create("kustc", MFD_CLOEXEC);

	if (file < 0)
		return -1;
	*path = str_format(arena, "/proc/self/fd/%d", file);
	if (access(path->ptr, R_OK) == 0 && write(file, text.ptr, text.len) == (ssize_t)text.len)
		return file;
	close(file);
	return -1;
}

#else

int system_open_memory_file(struct arena *arena, struct str text, struct str *path)
{
	(void)arena;
	(void)text;
	(void)path;
	return -1;
}

#endif

/* Linux gives such a link a target like "pipe:[1234]". */
bool system_names_pipe(struct str path)
{
	return path_is_within(path, STR("/proc")) && str_ends_with(path, STR("]"));
}

void *system_load_libcurl(void)
{
#if defined(STATIC_MUSL)
	static_start_finish();
	return "linked in";
#elif defined(__APPLE__)
	return dlopen("/usr/lib/libcurl.4.dylib", RTLD_LAZY);
#else
	void *library = dlopen("libcurl.so.4", RTLD_LAZY);

	/* Debian's git brings the GnuTLS build, so that is often the only one in a CI image. */
	return library ? library : dlopen("libcurl-gnutls.so.4", RTLD_LAZY);
#endif
}

bool system_find_function(void *library, const char *name, void *pointer)
{
	void *function = dlsym(library, name);

	/* ISO C cannot convert a void pointer to a function pointer, so the bytes are copied. */
	memcpy(pointer, (const void *)&function, sizeof(function));
	return function != NULL;
}
