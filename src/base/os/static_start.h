/*
 * The entry point of the static Linux binaries, which define STATIC_MUSL. It differs from musl's in
 * two ways. It makes the relocated tables read-only, which musl does only in a dynamic program. And
 * it puts off relocating the tables that a build of local files never reads, which would take as
 * long as a small build. packaging/release/static.ld lays the tables out for this.
 */
#ifndef KUSTC_BASE_OS_STATIC_START_H
#define KUSTC_BASE_OS_STATIC_START_H

/*
 * Relocates the tables of libcurl, OpenSSL and kube/validation. Call this before using any of them.
 * Any thread may, any number of times.
 */
#ifdef STATIC_MUSL
void static_start_finish(void);
#else
static inline void static_start_finish(void)
{
}
#endif

#endif
