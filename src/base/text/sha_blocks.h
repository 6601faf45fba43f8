/* What SHA-1 and SHA-256 share: padding, blocks and byte order. */
#ifndef KUSTC_BASE_TEXT_SHA_BLOCKS_H
#define KUSTC_BASE_TEXT_SHA_BLOCKS_H

#include "base/core/str.h"

enum { BLOCK_BYTES = 64, BLOCK_WORDS = 16, LENGTH_BYTES = 8 };

static inline uint32_t rotate_right(uint32_t word, unsigned bits)
{
	return word >> bits | word << (32 - bits);
}

static inline void read_block_words(const uint8_t *block, uint32_t *words)
{
	for (size_t i = 0; i < BLOCK_WORDS; i++, block += 4)
		words[i] = (uint32_t)block[0] << 24 | (uint32_t)block[1] << 16 |
			   (uint32_t)block[2] << 8 | block[3];
}

/* Passes each block of the padded message to `add_block`, and writes out the final state. */
static inline void digest_blocks(struct str message, uint32_t *state,
				 void (*add_block)(uint32_t *state, const uint8_t *block),
				 uint8_t *digest, size_t digest_bytes)
{
	uint64_t bits = (uint64_t)message.len * 8;
	uint8_t tail[2 * BLOCK_BYTES] = {0};

	for (; message.len >= BLOCK_BYTES; message = str_skip(message, BLOCK_BYTES))
		add_block(state, (const uint8_t *)message.ptr);

	size_t tail_len = message.len < BLOCK_BYTES - LENGTH_BYTES ? BLOCK_BYTES : sizeof(tail);

	if (message.len)
		memcpy(tail, message.ptr, message.len);
	tail[message.len] = 0x80;
	for (size_t i = 0; i < LENGTH_BYTES; i++)
		tail[tail_len - 1 - i] = (uint8_t)(bits >> (8 * i));
	for (size_t start = 0; start < tail_len; start += BLOCK_BYTES)
		add_block(state, tail + start);
	for (size_t i = 0; i < digest_bytes; i++)
		digest[i] = (uint8_t)(state[i / 4] >> (24 - 8 * (i % 4)));
}

#endif
