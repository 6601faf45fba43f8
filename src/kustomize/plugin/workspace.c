#include "kustomize/plugin/workspace.h"

#include <errno.h>
#include <sys/stat.h>

#include "base/core/path.h"
#include "base/os/output.h"
#include "io/git/cached_clone.h"
#include "io/git/git_sparse.h"

/* The folders being copied, innermost first. Following a link to one of them would never end. */
struct open_folder {
	struct str path;
	const struct open_folder *outer;
};

bool workspace_open(struct workspace *workspace, struct plugin_call *call)
{
	struct step *step = call->step;

	workspace->call = call;
	return scratch_folder(fs_scratch(call->loader->fs), step->arena, step->diag, step->pos,
			      &workspace->folder);
}

void workspace_close(const struct workspace *workspace)
{
	remove_tree(str_copy(workspace->call->step->arena, workspace->folder).ptr);
}

bool workspace_write(const struct workspace *workspace, struct str name, struct str text,
		     struct str *path)
{
	struct step *step = workspace->call->step;

	*path = path_join(step->arena, workspace->folder, name);
	return output_replace(step->diag, *path, &text, 1);
}

static bool refuse_copy(const struct plugin_call *call, struct str path, int error)
{
	struct step *step = call->step;

	return error_at(step->diag, step->pos, "cannot copy `%.*s`: %s",
			STR_ARG(loader_show(step->arena, call->loader, path)), strerror(error));
}

static bool copy_folder(const struct workspace *workspace, const struct open_folder *from,
			struct str name);

static bool copy_entry(const struct workspace *workspace, const struct open_folder *parent,
		       struct str path, struct str name)
{
	struct plugin_call *call = workspace->call;
	struct fs_query query = {.path = path, .known = parent->path, .read_within = STR("/")};
	struct fs_found found = fs_find(call->loader->fs, call->step->arena, query);
	struct str written;

	if (found.text.ptr)
		return workspace_write(workspace, name, found.text, &written) &&
		       (chmod(written.ptr, S_IRWXU) == 0 || refuse_copy(call, path, errno));
	if (found.kind != FS_FOLDER)
		return refuse_copy(call, path, found.error ? found.error : EINVAL);
	for (const struct open_folder *open = parent; open; open = open->outer)
		if (path_is_within(open->path, found.path))
			return refuse_copy(call, path, ELOOP);
	return copy_folder(workspace, &(struct open_folder){found.path, parent}, name);
}

static bool copy_folder(const struct workspace *workspace, const struct open_folder *from,
			struct str name)
{
	struct arena *arena = workspace->call->step->arena;
	struct fs_entries entries;
	int error = fs_list(workspace->call->loader->fs, arena, from->path, &entries);

	if (!error && mkdir(path_join(arena, workspace->folder, name).ptr, S_IRWXU) != 0)
		error = errno;
	if (error)
		return refuse_copy(workspace->call, from->path, error);
	ARRAY_EACH(entry, &entries)
		if (!copy_entry(workspace, from, path_join(arena, from->path, entry->name),
				path_join(arena, name, entry->name)))
			return false;
	return true;
}

bool workspace_copy(const struct workspace *workspace, struct str from, struct str name)
{
	return copy_folder(workspace, &(struct open_folder){from}, name);
}

bool child_sees_loader_files(const struct plugin_call *call)
{
	const struct loader *loader = call->loader;

	return loader->clone || (loader->fs == fs_disk(loader->fs) &&
				 !git_sparse_lacks_any(loader->fs, loader->root));
}

bool child_prepare_folder(struct plugin_call *call)
{
	const struct clone *clone = call->loader->clone;
	struct step *step = call->step;
	int error = clone ? clone_put_on_disk(clone) : 0;

	if (error == FS_DAMAGED)
		load_record_need(call->load, NEEDS_NETWORK);
	return !error || error_at(step->diag, step->pos, "cannot take %s from the cache: %s",
				  clone->shown.ptr,
				  error == FS_DAMAGED ? "it is damaged, and cannot be fetched now"
						      : strerror(error));
}

struct fs_found child_input_find(struct plugin_call *call, struct str path)
{
	struct load_log *log = call->loader->clone ? NULL : call->load->log;
	struct fs_query query = {.path = path, .probed = log ? &log->probed : NULL};
	struct fs_found found = fs_find(call->loader->fs, call->load->arena, query);

	if (log && found.kind == FS_FILE)
		ARRAY_PUSH(call->load->arena, &log->read, found.path);
	else if (log && found.kind == FS_FOLDER)
		ARRAY_PUSH(call->load->arena, &log->probed, found.path);
	return found;
}

void child_input_log_folder(struct plugin_call *call, struct str folder)
{
	struct arena *arena = call->load->arena;
	struct fs_entries entries;

	if (!call->load->log || call->loader->clone ||
	    fs_list(call->loader->fs, arena, folder, &entries) != 0)
		return;
	ARRAY_EACH(entry, &entries) {
		struct str path = path_join(arena, folder, entry->name);

		if (str_is(entry->name, ".git"))
			continue;
		child_input_find(call, path);
		if (entry->kind == FS_FOLDER)
			child_input_log_folder(call, path);
	}
}

struct subprocess child_new(struct plugin_call *call, struct str program)
{
	struct subprocess child = {.scratch = fs_scratch(call->loader->fs), .pos = call->step->pos};

	ARRAY_PUSH(call->step->arena, &child.args, program);
	return child;
}

bool child_refuse_option(struct plugin_call *call, const char *program, const char *name,
			 struct located value)
{
	if (!str_starts_with(value.text, STR("-")))
		return true;
	return error_at(call->step->diag, value.pos.source ? value.pos : call->step->pos,
			"`%s` cannot start with a dash: %s would take `%.*s` for an option", name,
			program, STR_ARG(value.text));
}
