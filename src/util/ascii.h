/* Character classes that, unlike those of <ctype.h>, never consult the locale. */
#ifndef KUSTC_UTIL_ASCII_H
#define KUSTC_UTIL_ASCII_H

#include <stdbool.h>

static inline bool ascii_is_digit(char c)
{
	return c >= '0' && c <= '9';
}

static inline char ascii_lower(char c)
{
	return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool ascii_is_letter(char c)
{
	return (c | ('a' - 'A')) >= 'a' && (c | ('a' - 'A')) <= 'z';
}

#endif
