#include "io/git/git_tree.h"

#include <errno.h>
#include <unistd.h>

#include "base/core/buf.h"
#include "base/core/path.h"

/* The static functions are called with the lock held, or before there are other threads. */

static struct str hexadecimal(struct arena *arena, struct str id)
{
	static const char digits[] = "0123456789abcdef";
	char *text = arena_alloc(arena, id.len * 2);

	for (size_t i = 0; i < id.len; i++) {
		text[2 * i] = digits[(unsigned char)id.ptr[i] >> 4];
		text[2 * i + 1] = digits[id.ptr[i] & 0xF];
	}
	return (struct str){text, id.len * 2};
}

static int record_unreadable(struct git_tree *tree, const struct git_entry *entry)
{
	if (!tree->unreadable.len || str_compare(entry->path, tree->unreadable) < 0)
		tree->unreadable = entry->path;
	return EIO;
}

static void set_mode(struct git_entry *entry, struct str mode)
{
	entry->is_submodule = str_is(mode, "160000");
	entry->is_executable = str_is(mode, "100755");
	if (entry->is_submodule || str_ends_with(mode, STR("40000")))
		entry->kind = FS_FOLDER;
	else
		entry->kind = str_is(mode, "120000") ? FS_LINK : FS_FILE;
}

/* Refuses the names that git would not check out, such as ".." and ".git". */
static bool is_valid_name(struct str name)
{
	return name.len && !str_has_char(name, '/') && !str_is(name, ".") && !str_is(name, "..") &&
	       !str_eq_ignoring_case(name, STR(".git"));
}

/* A tree object is a run of "MODE NAME", a NUL and a binary id. */
static void add_children(struct git_tree *tree, struct git_entry *folder,
			 const struct git_object *object)
{
	size_t id_size = object->id.len / 2;
	struct str rest = object->content, mode, name;

	while (str_cut(rest, ' ', &mode, &rest) && str_cut(rest, '\0', &name, &rest) &&
	       rest.len >= id_size) {
		struct git_entry child = {.path = path_join(&tree->arena, folder->path, name),
					  .id = str_slice(rest, 0, id_size)};

		set_mode(&child, mode);
		child.objects = child.is_submodule ? NULL : folder->objects;
		if (is_valid_name(name))
			ARRAY_PUSH(&tree->arena, &folder->children, child);
		rest = str_skip(rest, id_size);
	}
	ARRAY_EACH(child, &folder->children)
		map_put(&tree->arena, &tree->entries, child->path, child);
	folder->is_expanded = true;
}

/* `id` is in hexadecimal, and may be that of a commit or a tag. */
static int read_folder(struct git_tree *tree, struct git_entry *folder, struct str id)
{
	struct git_object object;
	int error = git_objects_read(folder->objects, &tree->arena,
				     str_concat(&tree->arena, id, STR("^{tree}")), &object);

	if (!error)
		add_children(tree, folder, &object);
	return error;
}

static bool start_reading(struct git_tree *tree, struct diag *diag,
			  const struct git_repository *repository, struct git_entry *top)
{
	top->objects = git_objects_open(&tree->arena, diag, repository);
	if (top->objects)
		ARRAY_PUSH(&tree->arena, &tree->streams, top->objects);
	return top->objects != NULL;
}

static int expand(struct git_tree *tree, struct git_entry *folder)
{
	if (folder->kind != FS_FOLDER)
		return ENOTDIR;
	if (folder->is_expanded)
		return 0;
	if (folder->is_submodule && !folder->objects) {
		struct diag ignored = {.arena = &tree->arena};

		/* A submodule that is not checked out is an empty folder, as on the disk. */
		folder->is_expanded =
			access(path_join(&tree->arena, folder->path, STR(".git")).ptr, F_OK) != 0;
		if (folder->is_expanded)
			return 0;
		start_reading(tree, &ignored,
			      &(struct git_repository){tree->repository.scratch, folder->path},
			      folder);
	}
	if (!folder->objects || read_folder(tree, folder, hexadecimal(&tree->arena, folder->id)))
		return record_unreadable(tree, folder);
	return 0;
}

static bool report_bad_ref(struct diag *diag, const struct git_tree *tree, struct str ref)
{
	error_at(diag, NO_POS, "the git repository at %s has no revision `%.*s`",
		 tree->top.path.ptr, STR_ARG(ref));
	if (str_contains(ref, STR("..")))
		return error_hint(diag,
				  "name one revision, such as \"$(git merge-base main HEAD)\"");
	return error_hint(diag, "a shallow clone, as CI makes, may have to fetch it first");
}

bool git_tree_open(struct git_tree *tree, struct diag *diag,
		   const struct git_repository *repository, struct str ref)
{
	struct subprocess_result result;
	struct git_object named;

	*tree = (struct git_tree){.lock = PTHREAD_MUTEX_INITIALIZER};
	tree->repository = (struct git_repository){repository->scratch,
						   str_copy(&tree->arena, repository->top),
						   str_copy(&tree->arena, repository->git_dir)};
	tree->top = (struct git_entry){.path = tree->repository.top, .kind = FS_FOLDER};
	if (!start_reading(tree, diag, &tree->repository, &tree->top))
		return false;

	int error = git_objects_read(tree->top.objects, &tree->arena, ref, &named);

	if (!error) {
		tree->id = named.id;
		error = read_folder(tree, &tree->top, named.id);
	}
	if (!error)
		return true;

	/* If git itself failed, subprocess_finish reports git's message instead. */
	tree->streams.count = 0;
	return subprocess_finish(tree->top.objects, diag->arena, diag, &result) &&
	       report_bad_ref(diag, tree, ref);
}

void git_tree_close(struct git_tree *tree)
{
	struct diag ignored = {.arena = &tree->arena};
	struct subprocess_result result;

	ARRAY_EACH(stream, &tree->streams)
		subprocess_finish(*stream, &tree->arena, &ignored, &result);
	arena_release(&tree->arena);
}

int git_tree_find(struct git_tree *tree, struct str path, struct git_entry **entry)
{
	struct str rest = str_skip(path, tree->top.path.len), name;
	int error = 0;

	*entry = &tree->top;
	pthread_mutex_lock(&tree->lock);
	while (!error && path_next(&rest, &name)) {
		error = expand(tree, *entry);
		*entry = map_get(&tree->entries, str_slice(path, 0, path.len - rest.len));
		if (!error && !*entry)
			error = ENOENT;
	}
	pthread_mutex_unlock(&tree->lock);
	return error;
}

int git_tree_expand(struct git_tree *tree, struct git_entry *folder)
{
	pthread_mutex_lock(&tree->lock);

	int error = expand(tree, folder);

	pthread_mutex_unlock(&tree->lock);
	return error;
}

struct folder_list {
	ARRAY_MEMBERS(struct git_entry *);
};

/* Expands and returns the subfolders of `parents`. One that fails is tried again on use. */
static struct folder_list expand_subfolders(struct git_tree *tree, struct folder_list parents)
{
	struct subprocess_stream *objects = parents.items[0]->objects;
	struct folder_list asked = {0};
	struct buf request = {0};
	struct git_object object;

	ARRAY_EACH(parent, &parents) {
		ARRAY_EACH(child, &(*parent)->children) {
			if (child->kind != FS_FOLDER || child->is_submodule || child->is_expanded)
				continue;
			ARRAY_PUSH(&tree->arena, &asked, child);
			buf_add(&request, hexadecimal(&tree->arena, child->id));
			buf_add_char(&request, '\n');
		}
	}
	if (!subprocess_send(objects, buf_str(&request)))
		asked.count = 0;
	buf_release(&request);
	ARRAY_EACH(folder, &asked)
		if (git_objects_receive(objects, &tree->arena, &object) == 0)
			add_children(tree, *folder, &object);
	return asked;
}

void git_tree_read_ahead(struct git_tree *tree, struct str path)
{
	struct git_entry *start;

	if (git_tree_find(tree, path, &start) || git_tree_expand(tree, start))
		return;
	pthread_mutex_lock(&tree->lock);
	for (struct folder_list level = {&start, 1}; level.count;)
		level = expand_subfolders(tree, level);
	pthread_mutex_unlock(&tree->lock);
}

int git_tree_read(struct git_tree *tree, struct arena *arena, const struct git_entry *entry,
		  struct str *content)
{
	struct git_object object;

	pthread_mutex_lock(&tree->lock);

	int error = git_objects_read(entry->objects, arena, hexadecimal(arena, entry->id), &object);

	if (!error)
		*content = object.content;
	else if (error != EFBIG)
		error = record_unreadable(tree, entry);
	pthread_mutex_unlock(&tree->lock);
	return error;
}
