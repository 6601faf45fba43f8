/*
 * Chooses between Linux's own calls and the portable code that macOS gets. Define PORTABLE_SYSTEM
 * to test that code on Linux.
 */
#ifndef KUSTC_BASE_OS_PLATFORM_H
#define KUSTC_BASE_OS_PLATFORM_H

#if defined(__linux__) && !defined(PORTABLE_SYSTEM)
#define USES_LINUX_CALLS
#endif

#endif
