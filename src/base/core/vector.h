/*
 * Sixteen bytes at a time. C's operators work on a vector lane by lane, and a comparison gives -1
 * or 0 in each lane. The compiler turns them into SSE2 on x86-64 and NEON on arm64, which every
 * such processor has. Define PORTABLE_VECTORS to test the code that other processors get.
 */
#ifndef KUSTC_BASE_CORE_VECTOR_H
#define KUSTC_BASE_CORE_VECTOR_H

#include <stdint.h>
#include <string.h>

/* The lanes are signed, so a byte beyond ASCII is negative. */
typedef signed char byte_vector __attribute__((vector_size(16)));
typedef unsigned char unsigned_vector __attribute__((vector_size(16)));
typedef uint64_t word_vector __attribute__((vector_size(16)));

enum { VECTOR_SIZE = sizeof(byte_vector) };

/*
 * vector_mask gathers the result of a comparison into an integer, with LANE_BITS bits for each
 * lane and the first lane lowest.
 */
#if defined(__SSE2__) && !defined(PORTABLE_VECTORS)
#include <emmintrin.h>

enum { LANE_BITS = 1 };

static inline uint64_t vector_mask(byte_vector lanes)
{
	return (uint32_t)_mm_movemask_epi8((__m128i)lanes);
}
#elif defined(__AARCH64EL__) && !defined(PORTABLE_VECTORS)
#include <arm_neon.h>

enum { LANE_BITS = 4 };

static inline uint64_t vector_mask(byte_vector lanes)
{
	return vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16((uint16x8_t)lanes, LANE_BITS)), 0);
}
#else
enum { LANE_BITS = 1 };

static inline uint64_t vector_mask(byte_vector lanes)
{
	uint64_t mask = 0;

	for (int i = 0; i < VECTOR_SIZE; i++)
		mask |= (uint64_t)(lanes[i] & 1) << i;
	return mask;
}
#endif

/* The index of the first lane that is set in `mask`, which is not 0. */
static inline size_t mask_first_lane(uint64_t mask)
{
	return (unsigned)__builtin_ctzll(mask) / LANE_BITS;
}

static inline byte_vector vector_load(const char *bytes)
{
	byte_vector vector;

	memcpy(&vector, bytes, sizeof(vector));
	return vector;
}

/* Like vector_load, but reads nothing from `end` on. Those lanes are 0. */
static inline byte_vector vector_load_before(const char *bytes, const char *end)
{
	if (__builtin_expect(end - bytes >= VECTOR_SIZE, 1))
		return vector_load(bytes);

	char padded[VECTOR_SIZE] = {0};

	memcpy(padded, bytes, (size_t)(end - bytes));
	return vector_load(padded);
}

/* Sets each lane that is not printable ASCII. Adding 1 makes DEL negative, which saves a test. */
static inline byte_vector vector_unprintable(byte_vector bytes)
{
	return (byte_vector)((unsigned_vector)bytes + 1) <= ' ';
}

/* Adds up the lanes, whose sum must be below 256. */
static inline unsigned vector_sum(unsigned_vector lanes)
{
	uint64_t halves = ((word_vector)lanes)[0] + ((word_vector)lanes)[1];

	return (unsigned)(halves * UINT64_C(0x0101010101010101) >> 56);
}

#endif
