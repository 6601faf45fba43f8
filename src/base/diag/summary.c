#include "base/diag/summary.h"

enum { NAMES_SHOWN = 5 };

void summary_add_count(struct buf *out, size_t count, const char *noun)
{
	buf_printf(out, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

void summary_add_names(struct buf *out, const struct str_list *names, const char *other)
{
	for (size_t i = 0; i < names->count && i < NAMES_SHOWN; i++) {
		buf_add(out, i ? STR(", ") : STR(": "));
		buf_add_escaped(out, names->items[i]);
	}
	if (names->count > NAMES_SHOWN) {
		buf_add(out, STR(" and "));
		summary_add_count(out, names->count - NAMES_SHOWN, other);
	}
	buf_add_char(out, '\n');
}
