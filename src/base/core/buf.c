#include "base/core/buf.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/core/memory.h"

enum { SMALLEST_CAPACITY = 256 };

void buf_grow(struct buf *buf, size_t extra)
{
	if (extra > SIZE_MAX / 4)
		out_of_memory();

	size_t needed = buf->len + extra + 1;
	size_t doubled = buf->capacity ? buf->capacity * 2 : SMALLEST_CAPACITY;

	buf->capacity = needed > doubled ? needed : doubled;
	buf->ptr = must_realloc(buf->ptr, buf->capacity);
}

void buf_printf(struct buf *buf, const char *format, ...)
{
	for (size_t room = 64;;) {
		va_list args;

		va_start(args, format);

		int len = vsnprintf(buf_reserve(buf, room), room + 1, format, args);

		va_end(args);
		if (len < 0)
			out_of_memory();
		if ((size_t)len <= room) {
			buf->len += (size_t)len;
			return;
		}
		room = (size_t)len;
	}
}

struct str buf_finish(struct buf *buf, struct arena *arena)
{
	struct str copy = str_copy(arena, buf_str(buf));

	buf_release(buf);
	return copy;
}

void buf_release(struct buf *buf)
{
	free(buf->ptr);
	*buf = (struct buf){0};
}
