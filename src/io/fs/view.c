#include "io/fs/view.h"

#include <stdlib.h>

#include "base/core/memory.h"
#include "base/core/path.h"
#include "io/fs/fs_state.h"

static bool is_hidden(const struct fs_view *view, struct str path, enum fs_kind kind)
{
	struct arena scratch = {0};
	bool hidden = view->hides && path.len > view->top.len &&
		      view->hides(view->context, &scratch, path, kind).len;

	arena_release(&scratch);
	return hidden;
}

static bool holds(const struct fs_view *view, struct str path)
{
	ARRAY_EACH(top, &view->other_tops)
		if (path_is_within(path, *top))
			return true;
	return path_is_within(path, view->top);
}

static bool leads_to_top(const struct fs_view *view, struct str path)
{
	ARRAY_EACH(top, &view->other_tops)
		if (path_is_within(*top, path))
			return true;
	return path_is_within(view->top, path);
}

/* The folders above the top are there, since every absolute path passes through them. */
static int view_kind(void *state, const char *path, enum fs_kind *kind)
{
	const struct fs_view *view = state;

	if (!holds(view, str_from(path))) {
		*kind = FS_FOLDER;
		return leads_to_top(view, str_from(path)) ? 0 : FS_OUTSIDE;
	}

	int error = view->base->backend->kind(view->base->state, path, kind);

	return !error && is_hidden(view, str_from(path), *kind) ? ENOENT : error;
}

static int view_read(void *state, struct arena *arena, const char *path, struct str *text)
{
	const struct fs_view *view = state;
	struct str found;

	if (!holds(view, str_from(path)))
		return FS_OUTSIDE;

	int error = view->base->backend->read(view->base->state, arena, path, &found);

	if ((!error || error == EISDIR) &&
	    is_hidden(view, str_from(path), error ? FS_FOLDER : FS_FILE))
		return ENOENT;
	if (!error)
		*text = found;
	return error;
}

static int view_read_link(void *state, struct arena *arena, const char *path, struct str *target)
{
	const struct fs_view *view = state;

	if (!holds(view, str_from(path)))
		return FS_OUTSIDE;
	return view->base->backend->read_link(view->base->state, arena, path, target);
}

static int view_list(void *state, struct arena *arena, const char *path, struct fs_entries *entries)
{
	const struct fs_view *view = state;
	struct str folder = str_from(path);
	struct fs_entries all = {0};

	if (!holds(view, folder))
		return FS_OUTSIDE;

	int error = view->base->backend->list(view->base->state, arena, path, &all);

	ARRAY_EACH(entry, &all)
		if (!is_hidden(view, path_join(arena, folder, entry->name), entry->kind))
			ARRAY_PUSH(arena, entries, *entry);
	return error;
}

static const struct fs_backend view_backend = {view_kind, view_read, view_read_link, view_list,
					       free};

struct fs *fs_open_view(struct fs_view view)
{
	struct fs_view *state = must_malloc(sizeof(*state));

	*state = view;
	return fs_open_backend(view.base, &view_backend, state);
}

bool fs_is_view(const struct fs *fs)
{
	return fs->backend == &view_backend;
}

struct str fs_why_hidden(const struct fs *fs, struct arena *arena, struct str path)
{
	const struct fs_view *view = fs_is_view(fs) ? fs->state : NULL;
	enum fs_kind kind;

	if (!view || !view->hides || !path_is_within(path, view->top) ||
	    view->base->backend->kind(view->base->state, str_copy(arena, path).ptr, &kind) != 0)
		return STR("");
	return view->hides(view->context, arena, path, kind);
}

void fs_add_view_inputs(const struct fs *fs, struct arena *arena, struct str path, bool is_listed,
			struct str_list *inputs)
{
	const struct fs_view *view = fs_is_view(fs) ? fs->state : NULL;

	if (view && view->add_inputs && path_is_within(path, view->top))
		view->add_inputs(view->context, arena, path, is_listed, inputs);
}
