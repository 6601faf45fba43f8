/*
 * A folder or a text, packed into one file. Each part has a checksum that is verified when the part
 * is read, so using a few files of a large repository costs only those files. Any thread may use an
 * archive. Functions that return an int give 0 or an errno value, FS_DAMAGED for damage.
 */
#ifndef KUSTC_IO_CACHE_ARCHIVE_H
#define KUSTC_IO_CACHE_ARCHIVE_H

#include "io/fs/fs.h"

/* These numbers are stored. */
enum member_kind {
	MEMBER_FILE,
	MEMBER_EXECUTABLE,
	MEMBER_LINK,
	MEMBER_FOLDER,
	MEMBER_OMITTED, /* a `.git`, whose files would give away the credentials of a URL */
};

struct checksum {
	uint64_t low, high;
};

struct archive_member {
	struct str name;
	enum member_kind kind;
	uint64_t offset, size;
	struct checksum checksum;
	struct archive_members *listed; /* private to archive_list */
};

struct archive_members {
	ARRAY_MEMBERS(struct archive_member);
};

/* What to pack: the folder if one is named, or else the text. */
struct archive_content {
	struct str
		version; /* any bytes, by which the caller tells whether the content is current */
	struct str folder, text;
};

/* Writes to an empty file. The archive can be opened only with the same `seed`. */
int archive_write(struct fs *disk, int file, uint64_t seed, const struct archive_content *content);

struct archive;

/* Takes over `file`. Returns NULL if it is damaged; for a large one, that may show only later. */
struct archive *archive_open(int file, uint64_t seed);

/* Accepts NULL. Members last until then. */
void archive_close(struct archive *archive);

/* The folder or the text. Its name is the content's `version`. */
struct archive_member *archive_top(struct archive *archive);

/* Reads a file, or the target of a link. The result is followed by a NUL. */
int archive_read(const struct archive *archive, struct arena *arena,
		 const struct archive_member *member, struct str *content);

/* The members of a folder, in byte order. */
int archive_list(struct archive *archive, struct archive_member *folder,
		 const struct archive_members **members);

/* Finds a clean path below the top. It follows no link, and stops at a MEMBER_OMITTED. */
int archive_find(struct archive *archive, struct str path, struct archive_member **member);

/* Verifies every member. */
bool archive_is_whole(struct archive *archive);

/* Makes the folder `path`, which ends in a NUL, with all members. A failure leaves no folder. */
int archive_unpack(struct archive *archive, struct str path);

#endif
