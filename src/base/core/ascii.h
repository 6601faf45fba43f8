/* Character classes that, unlike those of <ctype.h>, never consult the locale. */
#ifndef KUSTC_BASE_CORE_ASCII_H
#define KUSTC_BASE_CORE_ASCII_H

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

static inline bool ascii_is_alphanumeric(char c)
{
	return ascii_is_letter(c) || ascii_is_digit(c);
}

/* Returns 0 to 15, or -1 if `c` is not a hexadecimal digit. */
static inline int ascii_hex_value(char c)
{
	if (ascii_is_digit(c))
		return c - '0';
	return ascii_lower(c) >= 'a' && ascii_lower(c) <= 'f' ? ascii_lower(c) - 'a' + 10 : -1;
}

/* Whether `c` is ASCII, and neither a space nor a control character. */
static inline bool ascii_is_visible(char c)
{
	return c > ' ' && c <= '~';
}

#endif
