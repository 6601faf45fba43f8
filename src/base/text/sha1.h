/* SHA-1 (FIPS 180-4), by which git names its objects. */
#ifndef KUSTC_UTIL_SHA1_H
#define KUSTC_UTIL_SHA1_H

#include "util/str.h"

enum { SHA1_BYTES = 20 };

void sha1(struct str message, uint8_t digest[SHA1_BYTES]);

#endif
