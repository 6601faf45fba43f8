#include "io/git/git_objects.h"

#include <errno.h>

#include "base/core/ascii.h"
#include "base/core/limits.h"
#include "base/text/sha1.h"
#include "base/text/sha256.h"

enum { SKIPPED_AT_ONCE = 1 << 20 };

struct subprocess_stream *git_objects_open(struct arena *arena, struct diag *diag,
					   const struct git_repository *repository)
{
	struct subprocess git = git_repository_command(arena, repository);

	git.name = STR("git cat-file");
	SUBPROCESS_ARGS(arena, &git, "cat-file", "--batch");
	return subprocess_start(arena, diag, &git);
}

static int skip_object(struct subprocess_stream *objects, size_t size)
{
	struct str skipped;

	for (; size; size -= skipped.len)
		if (!subprocess_receive(objects, size < SKIPPED_AT_ONCE ? size : SKIPPED_AT_ONCE,
					&skipped))
			return EIO;
	return EFBIG;
}

/* The answer is "ID TYPE SIZE" on a line, the content and a line feed; or "NAME missing". */
int git_objects_receive(struct subprocess_stream *objects, struct arena *arena,
			struct git_object *object)
{
	struct str header, content;
	int64_t size;

	if (!subprocess_receive_until(objects, '\n', &header))
		return EIO;
	if (!str_cut(str_copy(arena, header), ' ', &object->id, &header) ||
	    !str_cut(header, ' ', &object->type, &header) || !str_to_int(header, &size))
		return ENOENT;
	if (size > LIMIT_FILE_BYTES)
		return skip_object(objects, (size_t)size + 1);
	if (size < 0 || !subprocess_receive(objects, (size_t)size + 1, &content))
		return EIO;
	object->content = str_copy(arena, str_slice(content, 0, (size_t)size));
	return 0;
}

int git_objects_read(struct subprocess_stream *objects, struct arena *arena, struct str name,
		     struct git_object *object)
{
	if (str_has_char(name, '\n') || str_has_char(name, '\0'))
		return ENOENT;
	if (!subprocess_send(objects, str_concat(arena, name, STR("\n"))))
		return EIO;
	return git_objects_receive(objects, arena, object);
}

struct str git_id_to_hex(struct arena *arena, struct str id)
{
	static const char digits[] = "0123456789abcdef";
	char *text = arena_alloc(arena, id.len * 2);

	for (size_t i = 0; i < id.len; i++) {
		text[2 * i] = digits[(unsigned char)id.ptr[i] >> 4];
		text[2 * i + 1] = digits[id.ptr[i] & 0xF];
	}
	return (struct str){text, id.len * 2};
}

struct str git_id_from_hex(struct arena *arena, struct str text)
{
	char *id = arena_alloc(arena, text.len / 2);

	for (size_t i = 0; i < text.len / 2; i++)
		id[i] = (char)(ascii_hex_value(text.ptr[2 * i]) * 16 +
			       ascii_hex_value(text.ptr[2 * i + 1]));
	return (struct str){id, text.len / 2};
}

bool git_blob_is(struct arena *arena, struct str id, struct str content)
{
	struct str header = str_format(arena, "blob %zu", content.len);
	struct str object = str_concat(arena, (struct str){header.ptr, header.len + 1}, content);
	uint8_t digest[SHA256_BYTES];

	if (id.len == SHA1_BYTES)
		sha1(object, digest);
	else
		sha256(object, digest);
	return id.len <= sizeof(digest) && memcmp(digest, id.ptr, id.len) == 0;
}
