#include "yaml/read/scan_cursor.h"

#include "base/core/utf8.h"

size_t scan_wide_character(struct scan_cursor *cursor, const char *at)
{
	uint32_t code;
	size_t width = utf8_decode((struct str){at, (size_t)(cursor->end - at)}, &code);

	if (!width || code < UNICODE_NO_BREAK_SPACE || code == UNICODE_LINE_SEPARATOR ||
	    code == UNICODE_PARAGRAPH_SEPARATOR || code == UNICODE_BYTE_ORDER_MARK ||
	    code == 0xFFFE || code == 0xFFFF)
		return 0;
	cursor->passed_non_ascii = true;
	return width;
}
