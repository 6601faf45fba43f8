/* A tree's files as a checkout would write them, so that they can be compared with the disk. */
#include "base/core/path.h"
#include "io/git/git_tree.h"

#define CRLF STR("\r\n")

static struct str replace_all(struct arena *arena, struct str text, struct str old, struct str new)
{
	struct str_list parts = str_split(arena, text, old);

	return str_join(arena, &parts, new);
}

struct on_disk {
	struct str text;
	bool exists, is_same;
};

/* Reading the disk is faster than asking git, and needs no lock unless line endings differ. */
static struct on_disk read_disk(struct git_tree *tree, struct arena *arena,
				const struct git_entry *entry)
{
	struct on_disk found = {.exists = true};
	int error = entry->kind == FS_LINK
			    ? fs_disk_backend.read_link(NULL, arena, entry->path.ptr, &found.text)
			    : fs_disk_backend.read(NULL, arena, entry->path.ptr, &found.text);

	if (error)
		return (struct on_disk){0};
	found.is_same = git_blob_is(arena, entry->id, found.text);
	if (!found.is_same && entry->kind == FS_FILE && str_contains(found.text, CRLF) &&
	    git_blob_is(arena, entry->id, replace_all(arena, found.text, CRLF, STR("\n")))) {
		pthread_mutex_lock(&tree->lock);
		found.is_same = git_store_drops_cr(entry->store, arena, entry->path);
		pthread_mutex_unlock(&tree->lock);
	}
	return found;
}

/* The same entry among those that a sparse checkout has left out, or NULL. */
static const struct git_entry *find_left_out(struct git_tree *tree, const struct git_entry *entry)
{
	struct git_entry *other;

	return tree->left_out && git_tree_find(tree->left_out, entry->path, &other) == 0 &&
			       other->kind == entry->kind && str_eq(other->id, entry->id)
		       ? other
		       : NULL;
}

bool git_tree_matches_work_tree(struct git_tree *tree, struct arena *scratch,
				const struct git_entry *entry)
{
	struct on_disk found = read_disk(tree, scratch, entry);

	return found.exists ? found.is_same : find_left_out(tree, entry) != NULL;
}

/*
 * An editor may have saved a file with either line ending, and git would commit both alike. The
 * earlier version then gets the same, or each line of a generated ConfigMap would seem changed.
 */
static bool needs_crlf(struct git_tree *tree, struct arena *scratch, const struct git_entry *entry,
		       struct str blob, struct str on_disk)
{
	if (entry->kind != FS_FILE || (str_has_char(on_disk, '\n') && !str_contains(on_disk, CRLF)))
		return false;
	pthread_mutex_lock(&tree->lock);

	bool needs = str_contains(on_disk, CRLF)
			     ? git_store_drops_cr(entry->store, scratch, entry->path)
			     : git_store_adds_cr(entry->store, scratch, entry->path);

	pthread_mutex_unlock(&tree->lock);
	return needs && !str_has_char(blob, '\r') && !str_has_char(blob, '\0');
}

int git_tree_read(struct git_tree *tree, struct arena *arena, const struct git_entry *entry,
		  struct str *content)
{
	struct on_disk found = read_disk(tree, arena, entry);
	const struct git_entry *left_out = found.exists ? NULL : find_left_out(tree, entry);

	if (left_out)
		return git_tree_read(tree->left_out, arena, left_out, content);
	if (found.is_same) {
		*content = found.text;
		return 0;
	}

	int error = git_tree_read_blob(tree, arena, entry, content);

	if (!error && needs_crlf(tree, arena, entry, *content, found.text))
		*content = replace_all(arena, *content, STR("\n"), CRLF);
	return error;
}

bool git_tree_covers(const struct git_tree *tree, struct str path)
{
	return path_is_within(path, tree->top.path) &&
	       (!tree->differing || map_get(tree->differing, path));
}

static int tree_kind(void *tree, const char *path, enum fs_kind *kind)
{
	struct git_entry *entry;

	if (!git_tree_covers(tree, str_from(path)))
		return fs_disk_backend.kind(NULL, path, kind);

	int error = git_tree_find(tree, str_from(path), &entry);

	if (!error)
		*kind = entry->kind;
	return error;
}

/* `wanted` is FS_FILE or FS_LINK. Another kind fails with the errno that the disk would give. */
static int read_entry(struct git_tree *tree, struct arena *arena, const char *path,
		      enum fs_kind wanted, struct str *content)
{
	struct git_entry *entry;
	int error = git_tree_find(tree, str_from(path), &entry);

	if (error)
		return error;
	if (entry->kind != wanted && wanted == FS_LINK)
		return EINVAL;
	if (entry->kind != wanted)
		return entry->kind == FS_FOLDER ? EISDIR : ELOOP;
	return git_tree_read(tree, arena, entry, content);
}

static int tree_read(void *tree, struct arena *arena, const char *path, struct str *text)
{
	return git_tree_covers(tree, str_from(path))
		       ? read_entry(tree, arena, path, FS_FILE, text)
		       : fs_disk_backend.read(NULL, arena, path, text);
}

static int tree_read_link(void *tree, struct arena *arena, const char *path, struct str *target)
{
	return git_tree_covers(tree, str_from(path))
		       ? read_entry(tree, arena, path, FS_LINK, target)
		       : fs_disk_backend.read_link(NULL, arena, path, target);
}

/* Adds the entries on the disk that the tree does not cover, those that git ignores included. */
static void list_uncovered(const struct git_tree *tree, struct arena *arena, const char *path,
			   struct fs_entries *entries)
{
	struct fs_entries on_disk = {0};

	fs_disk_backend.list(NULL, arena, path, &on_disk);
	ARRAY_EACH(entry, &on_disk)
		if (!str_is(entry->name, ".git") &&
		    !git_tree_covers(tree, path_join(arena, str_from(path), entry->name)))
			ARRAY_PUSH(arena, entries, *entry);
}

static int tree_list(void *tree, struct arena *arena, const char *path, struct fs_entries *entries)
{
	struct git_entry *folder;

	if (!git_tree_covers(tree, str_from(path)))
		return fs_disk_backend.list(NULL, arena, path, entries);
	if (git_tree_lacks_submodule(tree, str_from(path)))
		return 0;

	int error = git_tree_find(tree, str_from(path), &folder);

	if (!error)
		error = git_tree_expand(tree, folder);
	if (error)
		return error;
	ARRAY_EACH(child, &folder->children)
		if (git_tree_covers(tree, (*child)->path))
			ARRAY_PUSH(arena, entries,
				   (struct fs_entry){str_copy(arena, path_base((*child)->path)),
						     (*child)->kind});
	if (((const struct git_tree *)tree)->differing)
		list_uncovered(tree, arena, path, entries);
	return 0;
}

const struct fs_backend git_tree_backend = {
	.kind = tree_kind,
	.read = tree_read,
	.read_link = tree_read_link,
	.list = tree_list,
};
