/*
 * libcurl, opened at run time: linking the shared library would add about 10 ms to the start of
 * every build. A static binary defines STATIC_MUSL, and holds a libcurl of its own.
 */
#ifndef KUSTC_IO_NET_LIBCURL_H
#define KUSTC_IO_NET_LIBCURL_H

#include <curl/curl.h>

#include "base/diag/diag.h"

struct libcurl {
	CURLcode (*global_init)(long flags);
	CURL *(*easy_init)(void);
	CURLcode (*easy_setopt)(CURL *handle, CURLoption option, ...);
	CURLcode (*easy_perform)(CURL *handle);
	CURLcode (*easy_getinfo)(CURL *handle, CURLINFO info, ...);
	const char *(*easy_strerror)(CURLcode code);
	void (*easy_cleanup)(CURL *handle);
};

/* One thread at a time may call this. Returns a table in `arena`, or NULL after an error. */
const struct libcurl *libcurl_open(struct arena *arena, struct diag *diag, struct pos pos);

#endif
