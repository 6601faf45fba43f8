/* A growing run of bytes on the heap. A zeroed buffer is empty; its owner releases it. */
#ifndef KUSTC_BASE_CORE_BUF_H
#define KUSTC_BASE_CORE_BUF_H

#include "base/core/str.h"

struct buf {
	char *ptr;
	size_t len, capacity;
};

void buf_grow(struct buf *buf, size_t extra);

/* Returns where `extra` more bytes can go. The caller adds what it wrote to `len`. */
static inline char *buf_reserve(struct buf *buf, size_t extra)
{
	if (buf->capacity - buf->len <= extra)
		buf_grow(buf, extra);
	return buf->ptr + buf->len;
}

static inline void buf_add(struct buf *buf, struct str s)
{
	if (s.len)
		memcpy(buf_reserve(buf, s.len), s.ptr, s.len);
	buf->len += s.len;
}

static inline void buf_add_char(struct buf *buf, char c)
{
	*buf_reserve(buf, 1) = c;
	buf->len++;
}

static inline void buf_add_repeated(struct buf *buf, char c, size_t count)
{
	memset(buf_reserve(buf, count), c, count);
	buf->len += count;
}

void buf_printf(struct buf *buf, const char *format, ...) PRINTF_LIKE(2);

/* The result is valid until the buffer changes. */
static inline struct str buf_str(const struct buf *buf)
{
	return (struct str){buf->ptr, buf->len};
}

/* Copies the contents into `arena`, followed by a NUL, and releases the buffer. */
struct str buf_finish(struct buf *buf, struct arena *arena);

void buf_release(struct buf *buf);

#endif
