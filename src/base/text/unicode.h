/*
 * Letters beyond ASCII, by the C library's tables for the locale C.UTF-8. The user's locale plays
 * no part. Each call opens that locale, so these are for rare cases.
 */
#ifndef KUSTC_BASE_TEXT_UNICODE_H
#define KUSTC_BASE_TEXT_UNICODE_H

#include "base/core/str.h"

enum letter_case { LOWER_CASE, UPPER_CASE };

bool unicode_is_alphanumeric(uint32_t code);

/* Maps character by character, as Go's strings.ToUpper does. The result lives in `arena`. */
struct str unicode_change_case(struct arena *arena, struct str text, enum letter_case wanted);

#endif
