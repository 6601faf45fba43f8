#include "base/text/sha1.h"

#include "base/text/sha_blocks.h"

enum { STATE_WORDS = 5, ROUNDS = 80, ROUNDS_PER_STAGE = 20 };

/* The function of a round, plus its constant. */
static inline uint32_t mix(size_t round, uint32_t b, uint32_t c, uint32_t d)
{
	switch (round / ROUNDS_PER_STAGE) {
	case 0:
		return (d ^ (b & (c ^ d))) + 0x5a827999;
	case 1:
		return (b ^ c ^ d) + 0x6ed9eba1;
	case 2:
		return ((b & c) | (d & (b | c))) + 0x8f1bbcdc;
	default:
		return (b ^ c ^ d) + 0xca62c1d6;
	}
}

static inline uint32_t rotate_left(uint32_t word, unsigned bits)
{
	return rotate_right(word, 32 - bits);
}

/* The variables are named as in FIPS 180-4, section 6.1.2. */
static void add_block(uint32_t *state, const uint8_t *block)
{
	uint32_t w[ROUNDS];
	uint32_t a = state[0], b = state[1], c = state[2], d = state[3], e = state[4];

	read_block_words(block, w);
#pragma GCC unroll 80
	for (size_t i = 0; i < ROUNDS; i++) {
		if (i >= BLOCK_WORDS)
			w[i] = rotate_left(w[i - 3] ^ w[i - 8] ^ w[i - 14] ^ w[i - 16], 1);

		uint32_t t = rotate_left(a, 5) + mix(i, b, c, d) + e + w[i];

		e = d, d = c, c = rotate_left(b, 30), b = a, a = t;
	}
	state[0] += a, state[1] += b, state[2] += c, state[3] += d, state[4] += e;
}

void sha1(struct str message, uint8_t digest[SHA1_BYTES])
{
	uint32_t state[STATE_WORDS] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0};

	digest_blocks(message, state, add_block, digest, SHA1_BYTES);
}
