#include "base/text/unicode.h"

#include "base/core/buf.h"
#include "base/core/memory.h"
#include "base/core/utf8.h"
#include "base/os/locales.h"

/* A system without the locale has only the letters of ASCII. The caller frees the result. */
static locale_t open_locale(bool is_ascii)
{
	locale_t locale = is_ascii ? NULL : newlocale(LC_CTYPE_MASK, UTF8_LOCALE, NULL);

	if (!locale)
		locale = newlocale(LC_CTYPE_MASK, "C", NULL);
	if (!locale)
		out_of_memory();
	return locale;
}

bool unicode_is_alphanumeric(uint32_t code)
{
	locale_t locale = open_locale(false);
	bool result = iswalnum_l((wint_t)code, locale);

	freelocale(locale);
	return result;
}

struct str unicode_change_case(struct arena *arena, struct str text, enum letter_case wanted)
{
	locale_t locale = open_locale(ascii_length(text) == text.len);
	struct buf out = {0};

	while (text.len) {
		uint32_t code;

		text = str_skip(text, utf8_decode_leniently(text, &code));
		code = (uint32_t)(wanted == UPPER_CASE ? towupper_l((wint_t)code, locale)
						       : towlower_l((wint_t)code, locale));

		char *room = buf_reserve(&out, UTF8_MAX_WIDTH);

		out.len += utf8_encode(code, room);
	}
	freelocale(locale);
	return buf_finish(&out, arena);
}
