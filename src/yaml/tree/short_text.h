/*
 * Most keys and values are a few bytes long. Two overlapping loads cover such a text, without
 * a loop, a call, or a read beyond its end.
 */
#ifndef KUSTC_YAML_TREE_SHORT_TEXT_H
#define KUSTC_YAML_TREE_SHORT_TEXT_H

#include "base/core/str.h"

enum { SHORT_TEXT = 2 * sizeof(uint64_t) };

/* Whether each byte is visible ASCII. A carry between bytes can only turn the answer to no. */
static inline bool word_is_visible(uint64_t word)
{
	const uint64_t ones = UINT64_C(0x0101010101010101);

	return !(((word - ones * '!') | (word + ones) | word) & ones * 0x80);
}

/* Copies a text of at most SHORT_TEXT bytes, and says whether all of it is visible ASCII. */
static inline bool short_text_copy(char *out, struct str text)
{
	if (text.len >= sizeof(uint64_t)) {
		size_t tail_at = text.len - sizeof(uint64_t);
		uint64_t head;
		uint64_t tail;

		memcpy(&head, text.ptr, sizeof(head));
		memcpy(&tail, text.ptr + tail_at, sizeof(tail));
		memcpy(out, &head, sizeof(head));
		memcpy(out + tail_at, &tail, sizeof(tail));
		return word_is_visible(head) && word_is_visible(tail);
	}
	if (text.len >= sizeof(uint32_t)) {
		size_t tail_at = text.len - sizeof(uint32_t);
		uint32_t head;
		uint32_t tail;

		memcpy(&head, text.ptr, sizeof(head));
		memcpy(&tail, text.ptr + tail_at, sizeof(tail));
		memcpy(out, &head, sizeof(head));
		memcpy(out + tail_at, &tail, sizeof(tail));
		return word_is_visible((uint64_t)head << 32 | tail);
	}

	bool visible = true;

	for (size_t i = 0; i < text.len; i++) {
		out[i] = text.ptr[i];
		visible &= out[i] > ' ' && out[i] <= '~';
	}
	return visible;
}

#endif
