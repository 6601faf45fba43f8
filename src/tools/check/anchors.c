#include "tools/check/anchors.h"

#include "base/core/escape.h"
#include "base/core/path.h"
#include "io/git/git_repository.h"
#include "kustomize/load/loader.h"

void anchors_open(struct anchors *anchors)
{
	*anchors = (struct anchors){.disk = fs_open_disk()};

	struct str here = fs_working_dir(anchors->disk);

	if (here.len)
		anchors->top = git_find_top(anchors->disk, &anchors->arena, here);
}

void anchors_close(struct anchors *anchors)
{
	line_index_release(&anchors->line_index);
	fs_close(anchors->disk);
	arena_release(&anchors->arena);
}

static struct fs_found find(struct anchors *anchors, struct str shown, struct str read_within)
{
	struct str path = fs_absolute(anchors->disk, &anchors->arena, shown);

	return fs_find(anchors->disk, &anchors->arena,
		       (struct fs_query){.path = path, .read_within = read_within});
}

/* The `.git` of a submodule is a file. Its files belong to the repository that is being checked. */
static struct str top_above(struct anchors *anchors, struct str file)
{
	struct arena *arena = &anchors->arena;
	struct str top = git_find_top(anchors->disk, arena, path_dir(arena, file));
	bool is_within = anchors->top.len && path_is_within(file, anchors->top);

	if (is_within &&
	    find(anchors, path_join(arena, top, STR(".git")), STR("")).kind != FS_FOLDER)
		return anchors->top;
	return top;
}

static struct str path_in_repository(struct anchors *anchors, struct str shown)
{
	struct fs_found file = find(anchors, shown, STR(""));

	if (file.kind != FS_FILE)
		return STR("");

	struct str top = top_above(anchors, file.path), path;

	return top.len && path_relative(&anchors->arena, top, file.path, &path) ? path : shown;
}

struct anchor anchor_at(struct anchors *anchors, struct pos pos)
{
	struct location location = line_index_find(&anchors->line_index, pos);

	if (!location.file)
		return (struct anchor){0};

	struct str shown = location.file->path;
	struct str *path = map_get(&anchors->paths, shown);

	if (!path) {
		path = ARENA_NEW(&anchors->arena, struct str);
		*path = path_in_repository(anchors, shown);
		map_put(&anchors->arena, &anchors->paths, shown, path);
	}
	return (struct anchor){str_or(*path, shown), location, .is_on_disk = path->len > 0};
}

static struct anchor anchor_of_root(struct anchors *anchors, struct str folder)
{
	for (size_t i = 0; i < KUSTOMIZATION_NAME_COUNT; i++) {
		struct str shown = path_join(&anchors->arena, folder, kustomization_names[i]);
		struct str text = find(anchors, shown, STR("/")).text;

		if (text.ptr)
			return anchor_at(anchors,
					 (struct pos){source_new(&anchors->arena, shown, text), 0});
	}
	return (struct anchor){0};
}

struct anchor anchor_of(struct anchors *anchors, const struct diagnostic *finding)
{
	struct anchor own = anchor_at(anchors, finding->pos);

	own.is_own_place = true;

	struct anchor best = own;

	for (const struct entry_chain *link = finding->chain; link && !best.is_on_disk;
	     link = link->outer)
		best = anchor_at(anchors, link->entry);
	if (!best.is_on_disk)
		best = anchor_at(anchors, finding->related);
	if (!best.is_on_disk && finding->subject)
		best = anchor_of_root(anchors, finding->subject->root);

	/* `check` names a root from the working directory, and `review` from the top. */
	if (!best.is_on_disk && finding->subject && anchors->top.len)
		best = anchor_of_root(
			anchors, path_join(&anchors->arena, anchors->top, finding->subject->root));
	return best.is_on_disk ? best : own;
}

void anchor_describe(struct buf *out, struct anchor anchor)
{
	buf_add_escaped(out, anchor.path);
	buf_printf(out, ":%u:%u", anchor.location.line, anchor.location.column);
}
