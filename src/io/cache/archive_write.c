/* Packs a folder or a text into an archive. */
#include <sys/stat.h>

#include "base/core/path.h"
#include "base/os/raw_io.h"
#include "io/cache/archive_format.h"

struct packer {
	int file;
	uint64_t seed, size;
	struct fs *disk;
	struct arena contents; /* holds one file at a time */
};

static int add_content(struct packer *packer, struct str content, struct archive_member *member)
{
	member->offset = packer->size;
	member->size = content.len;
	member->checksum = checksum_of(content, packer->seed);
	packer->size += content.len;
	return write_parts(packer->file, &content, 1);
}

static int add_file(struct packer *packer, const char *path, struct archive_member *member)
{
	struct stat status;
	struct str content;

	if (stat(path, &status) != 0)
		return errno;
	member->kind = status.st_mode & S_IXUSR ? MEMBER_EXECUTABLE : MEMBER_FILE;
	arena_reset(&packer->contents);

	int error = read_whole_file(&packer->contents, path, &content);

	return error ? error : add_content(packer, content, member);
}

static int add_link(struct packer *packer, const char *path, struct archive_member *member)
{
	struct str target;
	int error = fs_disk_backend.read_link(NULL, &packer->contents, path, &target);

	member->kind = MEMBER_LINK;
	return error ? error : add_content(packer, target, member);
}

static int add_folder(struct packer *packer, struct str path, struct archive_member *member);

static int add_entry(struct packer *packer, struct str path, enum fs_kind kind,
		     struct archive_member *member)
{
	if (str_is(member->name, ".git")) {
		member->kind = MEMBER_OMITTED;
		return add_content(packer, STR(""), member);
	}
	if (kind == FS_FOLDER)
		return add_folder(packer, path, member);
	if (kind == FS_LINK)
		return add_link(packer, path.ptr, member);
	return kind == FS_FILE ? add_file(packer, path.ptr, member) : ENODEV;
}

static int add_folder(struct packer *packer, struct str path, struct archive_member *member)
{
	struct arena arena = {0};
	struct buf records = {0};
	struct fs_entries entries;
	int error = fs_list(packer->disk, &arena, path, &entries);

	for (size_t i = 0; i < entries.count && !error; i++) {
		struct archive_member child = {entries.items[i].name};

		error = add_entry(packer, path_join(&arena, path, child.name),
				  entries.items[i].kind, &child);
		record_write(&records, &child);
	}
	member->kind = MEMBER_FOLDER;
	if (!error)
		error = add_content(packer, buf_str(&records), member);
	buf_release(&records);
	arena_release(&arena);
	return error;
}

/* Writes the record of `member` as the content of `pointer`. */
static int add_record(struct packer *packer, const struct archive_member *member,
		      struct archive_member *pointer)
{
	struct buf record = {0};

	record_write(&record, member);

	int error = add_content(packer, buf_str(&record), pointer);

	buf_release(&record);
	return error;
}

int archive_write(struct fs *disk, int file, uint64_t seed, const struct archive_content *content)
{
	struct packer packer = {.file = file, .seed = seed, .disk = disk};
	struct archive_member top = {content->version}, last = {0}, unused;
	int error = content->folder.len ? add_folder(&packer, content->folder, &top)
					: add_content(&packer, content->text, &top);

	arena_release(&packer.contents);
	if (!error)
		error = add_record(&packer, &top, &last);
	return error ? error : add_record(&packer, &last, &unused);
}
