/* Writing a commit's files out, for programs that can read only the disk. */
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/core/path.h"
#include "base/os/output.h"
#include "io/git/git_tree.h"

static bool report_export(struct diag *diag, const struct git_entry *entry, int error)
{
	return error_at(diag, NO_POS, "cannot copy %s out of the revision: %s", entry->path.ptr,
			strerror(error));
}

/* Writes a file or a link. Both fail if `copy` exists, so nothing is written through a link. */
static bool export_leaf(struct git_tree *tree, struct arena *scratch, struct diag *diag,
			const struct git_entry *entry, struct str copy)
{
	struct str content;
	int error = git_tree_read(tree, scratch, entry, &content);

	if (error)
		return report_export(diag, entry, error);
	if (entry->kind == FS_LINK)
		return symlink(content.ptr, copy.ptr) == 0 || report_export(diag, entry, errno);

	int file = open(copy.ptr, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
			entry->is_executable ? S_IRWXU : S_IRUSR | S_IWUSR);

	if (file < 0)
		return report_export(diag, entry, errno);

	bool written = output_write(diag, file, copy, &content, 1);

	return (close(file) == 0 || report_export(diag, entry, errno)) && written;
}

bool git_tree_export(struct git_tree *tree, struct diag *diag, struct git_entry *folder,
		     struct str destination)
{
	struct arena scratch = {0};
	int error = git_tree_expand(tree, folder);
	bool ok = !error || report_export(diag, folder, error);

	for (size_t i = 0; ok && i < folder->children.count; i++) {
		struct git_entry *child = folder->children.items[i];
		struct str copy = path_join(&scratch, destination, path_base(child->path));

		if (child->kind != FS_FOLDER)
			ok = export_leaf(tree, &scratch, diag, child, copy);
		else if (mkdir(copy.ptr, S_IRWXU) == 0)
			ok = git_tree_export(tree, diag, child, copy);
		else
			ok = report_export(diag, child, errno);
		arena_reset(&scratch);
	}
	arena_release(&scratch);
	return ok;
}
