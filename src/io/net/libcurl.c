#include "io/net/libcurl.h"

#include "base/os/system.h"

#ifdef STATIC_MUSL
#define BIND(library, curl, member) ((curl)->member = curl_##member)
#else
#define BIND(library, curl, member) \
	system_find_function((library), "curl_" #member, (void *)&(curl)->member)
#endif

const struct libcurl *libcurl_open(struct arena *arena, struct diag *diag, struct pos pos)
{
	struct libcurl *curl = ARENA_NEW(arena, struct libcurl);
	void *library = system_load_libcurl();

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
