/* Declares towupper_l and its kin. base/text includes this, so it includes nothing of kustc's. */
#ifndef KUSTC_BASE_OS_LOCALES_H
#define KUSTC_BASE_OS_LOCALES_H

#include <locale.h>
#include <wctype.h>

/* UTF8_LOCALE knows the letters of Unicode, and follows no language's special rules. */
#ifdef __APPLE__
#include <xlocale.h>
#define UTF8_LOCALE "en_US.UTF-8"
#else
#define UTF8_LOCALE "C.UTF-8"
#endif

#endif
