/* SHA-1 (FIPS 180-4), by which git names its objects. */
#ifndef KUSTC_BASE_TEXT_SHA1_H
#define KUSTC_BASE_TEXT_SHA1_H

#include "base/core/str.h"

enum { SHA1_BYTES = 20 };

void sha1(struct str message, uint8_t digest[SHA1_BYTES]);

#endif
