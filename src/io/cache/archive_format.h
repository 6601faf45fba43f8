/*
 * The bytes of an archive. Private to this folder.
 *
 * The contents of all members come first, each before the folder that holds it. A folder's content
 * is a record for each of its members, in byte order of their names. Then comes the record of the
 * top member, and last a nameless record whose content is that record.
 *
 * A record is a kind (1 byte), the content's offset and size (8 each) and XXH3-128 checksum (16),
 * the length of the name (8), and the name. Numbers are little-endian.
 */
#ifndef KUSTC_IO_CACHE_ARCHIVE_FORMAT_H
#define KUSTC_IO_CACHE_ARCHIVE_FORMAT_H

#include "base/core/buf.h"
#include "io/cache/archive.h"

enum { RECORD_BYTES = 41 }; /* without the name */

struct checksum checksum_of(struct str content, uint64_t seed);

void record_write(struct buf *out, const struct archive_member *member);

/* Takes a record off `*bytes`. Its content must end at or before the offset `limit`. */
bool record_read(struct str *bytes, uint64_t limit, struct archive_member *member);

/* Reads a folder's content, and refuses a name that could lead out of the folder. */
bool records_read(struct arena *arena, struct str bytes, uint64_t limit,
		  struct archive_members *members);

#endif
