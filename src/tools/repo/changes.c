#include "tools/repo/changes.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/core/map.h"
#include "base/core/memory.h"
#include "base/core/path.h"

struct changes {
	struct git_revision *revision;
	const struct root_tree *tree;
	bool affect_all, affect_all_files;

	pthread_mutex_t lock;
	struct arena arena;
	struct map changed_by_path; /* a cache of bools, since roots share files */
	struct map used; /* the set of paths in the logs that were affected */
};

static bool has_changed(struct changes *changes, struct str path)
{
	pthread_mutex_lock(&changes->lock);

	const bool *known = map_get(&changes->changed_by_path, path);

	pthread_mutex_unlock(&changes->lock);
	if (known)
		return *known;

	bool changed = !git_revision_matches_disk(changes->revision, path);

	pthread_mutex_lock(&changes->lock);
	map_put(&changes->arena, &changes->changed_by_path, str_copy(&changes->arena, path),
		arena_copy(&changes->arena, &changed, sizeof(changed)));
	pthread_mutex_unlock(&changes->lock);
	return changed;
}

/*
 * A path outside the repository cannot be compared with the revision, so it counts as changed. The
 * folders and links that only lead to the repository are exempt.
 */
static bool leads_to_repository(const struct changes *changes, struct str path)
{
	struct str top = git_revision_top(changes->revision);

	return path_is_within(top, path) ||
	       (!path_is_within(path, top) && str_list_has(&changes->tree->route, path));
}

bool changes_would_affect(struct changes *changes, const struct load_log *log)
{
	struct str top = git_revision_top(changes->revision);

	if (changes->affect_all || log->unpinned)
		return true;

	/* An entry that is not an absolute path is the URL of a pinned remote. */
	ARRAY_EACH(path, &log->read)
		if (path_is_absolute(*path) && has_changed(changes, *path))
			return true;
	ARRAY_EACH(path, &log->probed)
		if ((str_eq(*path, top) || !leads_to_repository(changes, *path)) &&
		    has_changed(changes, *path))
			return true;
	return false;
}

static void add_used(struct changes *changes, const struct str_list *paths)
{
	ARRAY_EACH(path, paths)
		if (!map_get(&changes->used, *path))
			map_put(&changes->arena, &changes->used, str_copy(&changes->arena, *path),
				changes);
}

bool changes_affect(struct changes *changes, const struct load_log *log)
{
	if (!changes_would_affect(changes, log))
		return false;
	changes_note_use(changes, log);
	return true;
}

static bool has_changed_within(struct changes *changes, const struct str_list *paths)
{
	ARRAY_EACH(path, paths)
		if (path_is_absolute(*path) &&
		    path_is_within(*path, git_revision_top(changes->revision)) &&
		    has_changed(changes, *path))
			return true;
	return false;
}

bool changes_affect_files(struct changes *changes, const struct load_log *log)
{
	if (!has_changed_within(changes, &log->read) && !has_changed_within(changes, &log->probed))
		return false;
	changes_note_use(changes, log);
	return true;
}

bool changes_affect_common_files(const struct changes *changes)
{
	return changes->affect_all_files;
}

void changes_note_use(struct changes *changes, const struct load_log *log)
{
	pthread_mutex_lock(&changes->lock);
	add_used(changes, &log->read);
	add_used(changes, &log->probed);
	pthread_mutex_unlock(&changes->lock);
}

struct str_list changes_unread(struct changes *changes, struct arena *arena,
			       const struct str_list *changed)
{
	struct str_list unread = {0};

	ARRAY_EACH(path, changed)
		if (path_is_within(*path, changes->tree->real) && !map_get(&changes->used, *path))
			ARRAY_PUSH(arena, &unread, *path);
	return unread;
}

struct str_list changes_list_unread(struct changes *changes, struct arena *arena)
{
	struct str_list changed;

	git_revision_list_changes(changes->revision, &(struct diag){.arena = arena}, &changed);
	return changes_unread(changes, arena, &changed);
}

bool changes_check_submodules(const struct changes *changes, struct diag *diag,
			      const struct root_selectors *selectors, bool looks_outside)
{
	const struct root_tree *tree = changes->tree;

	ARRAY_EACH(submodule, git_revision_submodules(changes->revision)) {
		struct str name;

		if (!submodule->is_unknown ||
		    !path_relative(diag->arena, tree->real, submodule->path, &name))
			continue;
		if ((looks_outside || !path_climbs(name)) &&
		    !root_is_excluded(selectors, str_copy(diag->arena, name)))
			return git_submodule_refuse(diag, git_revision_top(changes->revision),
						    submodule);
	}
	return true;
}

struct changes *changes_new(struct git_revision *revision, const struct root_tree *tree,
			    const struct load_log *common)
{
	struct changes *changes = must_malloc(sizeof(*changes));

	*changes = (struct changes){revision, tree, .lock = PTHREAD_MUTEX_INITIALIZER};
	changes->affect_all = changes_affect(changes, common);
	changes->affect_all_files = changes_affect_files(changes, common);
	return changes;
}

void changes_free(struct changes *changes)
{
	if (!changes)
		return;
	arena_release(&changes->arena);
	free(changes);
}
