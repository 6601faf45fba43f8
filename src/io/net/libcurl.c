#include "io/net/libcurl.h"

#include <dlfcn.h>

/* `pointer` is the address of a function pointer, to which ISO C cannot convert a void pointer. */
static bool bind_function(void *library, const char *name, void *pointer)
{
	void *function = dlsym(library, name);

	memcpy(pointer, (const void *)&function, sizeof(function));
	return function != NULL;
}

#define BIND(library, curl, member) \
	bind_function((library), "curl_" #member, (void *)&(curl)->member)

const struct libcurl *libcurl_open(struct arena *arena, struct diag *diag, struct pos pos)
{
	struct libcurl *curl = ARENA_NEW(arena, struct libcurl);

	/* It is never closed, since its TLS library registers exit handlers. */
	void *library = dlopen("libcurl.so.4", RTLD_LAZY);

	/* Debian's git brings this build, so it is often the only one in a CI image. */
	if (!library)
		library = dlopen("libcurl-gnutls.so.4", RTLD_LAZY);
	if (!library) {
		error_at(diag, pos, "HTTP needs libcurl.so.4, which cannot be loaded");
		diag_hint(diag, "install libcurl (libcurl4 on Debian and Ubuntu)");
		return NULL;
	}
	if (BIND(library, curl, global_init) && BIND(library, curl, easy_init) &&
	    BIND(library, curl, easy_setopt) && BIND(library, curl, easy_perform) &&
	    BIND(library, curl, easy_getinfo) && BIND(library, curl, easy_strerror) &&
	    BIND(library, curl, easy_cleanup) && curl->global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK)
		return curl;
	error_at(diag, pos, "the installed libcurl cannot be started");
	return NULL;
}
