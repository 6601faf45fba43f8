#include "io/cache/archive_format.h"

#include <limits.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

struct checksum checksum_of(struct str content, uint64_t seed)
{
	XXH128_hash_t hash =
		XXH3_128bits_withSeed(content.len ? content.ptr : "", content.len, seed);

	return (struct checksum){hash.low64, hash.high64};
}

static void write_number(struct buf *out, uint64_t number)
{
	for (size_t i = 0; i < sizeof(number); i++)
		buf_add_char(out, (char)(number >> i * CHAR_BIT));
}

static uint64_t take_number(struct str *bytes)
{
	uint64_t number = 0;

	for (size_t i = 0; i < sizeof(number); i++)
		number |= (uint64_t)(uint8_t)bytes->ptr[i] << i * CHAR_BIT;
	*bytes = str_skip(*bytes, sizeof(number));
	return number;
}

void record_write(struct buf *out, const struct archive_member *member)
{
	buf_add_char(out, (char)member->kind);
	write_number(out, member->offset);
	write_number(out, member->size);
	write_number(out, member->checksum.low);
	write_number(out, member->checksum.high);
	write_number(out, member->name.len);
	buf_add(out, member->name);
}

bool record_read(struct str *bytes, uint64_t limit, struct archive_member *member)
{
	if (bytes->len < RECORD_BYTES || (uint8_t)bytes->ptr[0] > MEMBER_OMITTED)
		return false;
	*member = (struct archive_member){.kind = (enum member_kind)bytes->ptr[0]};
	*bytes = str_skip(*bytes, 1);
	member->offset = take_number(bytes);
	member->size = take_number(bytes);
	member->checksum.low = take_number(bytes);
	member->checksum.high = take_number(bytes);

	uint64_t name_length = take_number(bytes);

	if (name_length > bytes->len || member->offset > limit ||
	    member->size > limit - member->offset)
		return false;
	member->name = str_slice(*bytes, 0, name_length);
	*bytes = str_skip(*bytes, name_length);
	return true;
}

static bool is_file_name(struct str name)
{
	return name.len && !str_is(name, ".") && !str_is(name, "..") && !str_has_char(name, '/') &&
	       !str_has_char(name, '\0');
}

bool records_read(struct arena *arena, struct str bytes, uint64_t limit,
		  struct archive_members *members)
{
	struct str previous = {0};
	struct archive_member member;

	while (bytes.len) {
		if (!record_read(&bytes, limit, &member) || !is_file_name(member.name) ||
		    str_compare(previous, member.name) >= 0)
			return false;
		ARRAY_PUSH(arena, members, member);
		previous = member.name;
	}
	return true;
}
