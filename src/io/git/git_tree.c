#include "io/git/git_tree.h"

#include <errno.h>

#include "base/core/buf.h"
#include "base/core/path.h"

/* The static functions are called with the lock held, or before there are other threads. */

static int record_unreadable(struct git_tree *tree, const struct git_entry *entry)
{
	if (!tree->unreadable || str_compare(entry->path, tree->unreadable->path) < 0)
		tree->unreadable = entry;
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

static struct git_entry *add_child(struct git_tree *tree, struct git_entry *folder,
				   struct git_entry child)
{
	struct git_entry *added = arena_copy(&tree->arena, &child, sizeof(child));

	ARRAY_PUSH(&tree->arena, &folder->children, added);
	map_put(&tree->arena, &tree->entries, added->path, added);
	return added;
}

/* A tree object is a run of "MODE NAME", a NUL and a binary id. */
static void add_children(struct git_tree *tree, struct git_entry *folder, struct git_store *store,
			 const struct git_object *object)
{
	size_t id_size = object->id.len / 2;
	struct str rest = object->content, mode, name;

	while (str_cut(rest, ' ', &mode, &rest) && str_cut(rest, '\0', &name, &rest) &&
	       rest.len >= id_size) {
		struct git_entry child = {.path = path_join(&tree->arena, folder->path, name),
					  .id = str_slice(rest, 0, id_size),
					  .store = store};

		set_mode(&child, mode);
		if (is_valid_name(name))
			add_child(tree, folder, child);
		rest = str_skip(rest, id_size);
	}
	folder->is_expanded = true;
}

static struct git_entry *folder_at(struct git_tree *tree, struct str path)
{
	struct git_entry *folder =
		path.len <= tree->top.path.len ? &tree->top : map_get(&tree->entries, path);

	if (folder)
		return folder;
	return add_child(tree, folder_at(tree, path_parent(path)),
			 (struct git_entry){str_copy(&tree->arena, path), .kind = FS_FOLDER,
					    .is_expanded = true});
}

void git_tree_add(struct git_tree *tree, struct str name, struct str mode, struct str hex_id)
{
	struct git_entry entry = {.path = path_join(&tree->arena, tree->top.path, name),
				  .id = git_id_from_hex(&tree->arena, hex_id),
				  .store = tree->top.store,
				  .is_expanded = true};

	set_mode(&entry, mode);
	add_child(tree, folder_at(tree, path_parent(entry.path)), entry);
}

/* `id` is in hexadecimal, and may be that of a commit or a tag. */
static int read_folder(struct git_tree *tree, struct git_entry *folder, struct git_store *store,
		       struct str id)
{
	struct git_object object;
	int error = git_objects_read(store->objects, &tree->arena,
				     str_concat(&tree->arena, id, STR("^{tree}")), &object);

	if (!error)
		add_children(tree, folder, store, &object);
	return error;
}

static struct git_store *open_store(struct git_tree *tree, struct diag *diag,
				    const struct git_repository *repository)
{
	struct git_store *store = git_store_open(&tree->arena, diag, repository);

	if (store)
		ARRAY_PUSH(&tree->arena, &tree->stores, store);
	return store;
}

bool git_tree_lacks_submodule(const struct git_tree *tree, struct str path)
{
	const struct submodule_change *change = git_submodule_change_at(&tree->submodules, path);

	return change && change->is_unknown;
}

/* An unchanged submodule that is not checked out is an empty folder, as in the work tree. */
static bool is_left_empty(struct git_tree *tree, const struct git_entry *submodule)
{
	struct fs_entries entries = {0};
	struct git_entry *left_out;
	int error = fs_disk_backend.list(NULL, &tree->arena, submodule->path.ptr, &entries);

	if (error && tree->left_out)
		error = git_tree_find(tree->left_out, submodule->path, &left_out);
	return !error && !entries.count &&
	       !git_submodule_change_at(&tree->submodules, submodule->path);
}

static bool expand_submodule(struct git_tree *tree, struct git_entry *folder)
{
	struct submodule_change wanted = {folder->path, git_id_to_hex(&tree->arena, folder->id)};
	struct git_repository found;

	folder->is_expanded = is_left_empty(tree, folder);
	if (folder->is_expanded)
		return true;
	if (git_tree_lacks_submodule(tree, folder->path) ||
	    !git_submodule_find(&found, &tree->arena, &folder->store->repository, &wanted,
				&tree->submodules))
		return false;

	struct git_store *store = open_store(tree, &(struct diag){.arena = &tree->arena}, &found);

	if (!store)
		return false;
	store->folder = folder->path;
	store->commit = wanted.earlier;
	return read_folder(tree, folder, store, wanted.earlier) == 0;
}

static int expand(struct git_tree *tree, struct git_entry *folder)
{
	if (folder->kind != FS_FOLDER)
		return ENOTDIR;
	if (folder->is_expanded || folder->is_unreadable)
		return folder->is_unreadable ? EIO : 0;
	folder->is_unreadable = folder->is_submodule
					? !expand_submodule(tree, folder)
					: read_folder(tree, folder, folder->store,
						      git_id_to_hex(&tree->arena, folder->id)) != 0;
	return folder->is_unreadable ? record_unreadable(tree, folder) : 0;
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

bool git_tree_open_empty(struct git_tree *tree, struct diag *diag,
			 const struct git_repository *repository)
{
	*tree = (struct git_tree){.lock = PTHREAD_MUTEX_INITIALIZER};
	tree->top = (struct git_entry){.path = str_copy(&tree->arena, repository->top),
				       .kind = FS_FOLDER,
				       .store = open_store(tree, diag, repository),
				       .is_expanded = true};
	return tree->top.store != NULL;
}

/* Few repositories have submodules, so the others are spared a run of git. */
static bool compare_submodules(struct git_tree *tree, struct diag *diag)
{
	struct str path = path_join(&tree->arena, tree->top.path, STR(".gitmodules"));
	struct diag own = {.arena = &tree->arena};
	enum fs_kind kind;

	if (!map_get(&tree->entries, path) &&
	    !(tree->left_out && map_get(&tree->left_out->entries, path)) &&
	    fs_disk_backend.kind(NULL, path.ptr, &kind) != 0)
		return true;
	return git_submodules_compare(&tree->submodules, &own, &tree->top.store->repository,
				      tree->id) ||
	       error_at(diag, NO_POS, "%.*s", STR_ARG(own.first->message));
}

bool git_tree_open(struct git_tree *tree, struct diag *diag,
		   const struct git_repository *repository, struct str ref,
		   struct git_tree *left_out)
{
	struct subprocess_result result;
	struct git_object named;

	if (!git_tree_open_empty(tree, diag, repository))
		return false;
	if (left_out && str_eq(left_out->top.path, tree->top.path))
		tree->left_out = left_out;

	struct git_store *store = tree->top.store;

	if (git_objects_read(store->objects, &tree->arena, ref, &named) == 0 &&
	    read_folder(tree, &tree->top, store, named.id) == 0) {
		tree->id = store->commit = named.id;
		return compare_submodules(tree, diag);
	}

	/* If git itself failed, subprocess_finish reports git's message instead. */
	tree->stores.count = 0;
	return subprocess_finish(store->objects, diag->arena, diag, &result) &&
	       report_bad_ref(diag, tree, ref);
}

void git_tree_close(struct git_tree *tree)
{
	ARRAY_EACH(store, &tree->stores)
		git_store_close(*store);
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
static struct folder_list expand_subfolders(struct git_tree *tree, struct git_store *store,
					    struct folder_list parents)
{
	struct subprocess_stream *objects = store->objects;
	struct folder_list asked = {0};
	struct buf request = {0};
	struct git_object object;

	ARRAY_EACH(parent, &parents) {
		ARRAY_EACH(each, &(*parent)->children) {
			struct git_entry *child = *each;

			if (child->kind != FS_FOLDER || child->is_submodule || child->is_expanded)
				continue;
			ARRAY_PUSH(&tree->arena, &asked, child);
			buf_add(&request, git_id_to_hex(&tree->arena, child->id));
			buf_add_char(&request, '\n');
		}
	}
	if (!subprocess_send(objects, buf_str(&request)))
		asked.count = 0;
	buf_release(&request);
	ARRAY_EACH(folder, &asked)
		if (git_objects_receive(objects, &tree->arena, &object) == 0)
			add_children(tree, *folder, store, &object);
	return asked;
}

void git_tree_read_ahead(struct git_tree *tree, struct str path)
{
	struct git_entry *start;

	if (git_tree_find(tree, path, &start) || git_tree_lacks_submodule(tree, path) ||
	    git_tree_expand(tree, start) || !start->children.count)
		return;
	pthread_mutex_lock(&tree->lock);
	for (struct folder_list level = {&start, 1}; level.count;)
		level = expand_subfolders(tree, start->children.items[0]->store, level);
	pthread_mutex_unlock(&tree->lock);
}

int git_tree_read_blob(struct git_tree *tree, struct arena *arena, const struct git_entry *entry,
		       struct str *content)
{
	pthread_mutex_lock(&tree->lock);

	int error = git_store_read(entry->store, arena, entry->path,
				   git_id_to_hex(arena, entry->id), content);

	if (error && error != EFBIG)
		error = record_unreadable(tree, entry);
	pthread_mutex_unlock(&tree->lock);
	return error;
}
