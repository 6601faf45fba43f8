/* SHA-256 (FIPS 180-4), from which the suffixes of generated names are made. */
#ifndef KUSTC_BASE_TEXT_SHA256_H
#define KUSTC_BASE_TEXT_SHA256_H

#include "base/core/str.h"

enum { SHA256_BYTES = 32 };

void sha256(struct str message, uint8_t digest[SHA256_BYTES]);

#endif
