#include "tools/settings/settings_paths.h"

#include "base/core/map.h"
#include "base/core/path.h"
#include "io/fs/view.h"
#include "kustomize/load/lookup.h"

enum { CATALOGUE_DEPTH = 2 }; /* GROUP/KIND_VERSION.json */

bool settings_path_clean(struct diag *diag, struct located *path)
{
	struct str clean = path_clean(diag->arena, path->text);

	if (!path->text.len || str_has_char(path->text, '\0'))
		return error_at(diag, path->pos, "expected a path");
	if (str_contains(path->text, STR("://"))) {
		error_at(diag, path->pos, "settings cannot name a URL");
		return error_hint(diag, "put the files into the repository, or pass the flag");
	}
	if (path_is_absolute(clean) || path_climbs(clean)) {
		error_at(diag, path->pos, "`%.*s` leads outside the repository",
			 STR_ARG(path->text));
		return error_hint(diag,
				  "write it from the top of the repository, with no first slash");
	}
	path->text = clean;
	return true;
}

struct str settings_path_show(struct arena *arena, const struct fs *fs, struct str path)
{
	path_relative(arena, fs_working_dir(fs), path, &path);
	return str_copy(arena, path);
}

/* Through a view, no message can tell what exists outside. Close its `fs` afterwards. */
static struct loader open_top(struct arena *arena, struct fs *fs, struct str top)
{
	return (struct loader){.fs = fs_open_view((struct fs_view){fs, top}),
			       .root = top,
			       .shown = settings_path_show(arena, fs, top)};
}

const struct source *settings_path_read(struct load_context *context, struct fs *fs, struct str top,
					struct str path)
{
	struct loader loader = open_top(context->arena, fs, top);
	const struct source *file = loader_read(context, &loader, (struct located){path});

	fs_close(loader.fs);
	return file;
}

/* Has the loader say why there is nothing at a path. */
static bool expect_inside(struct lookup lookup)
{
	/* A view has the folders above its top. */
	if (lookup.found.kind != FS_MISSING &&
	    !path_is_within(lookup.found.path, lookup.loader->root))
		lookup.found = (struct fs_found){lookup.found.path, FS_MISSING, FS_OUTSIDE};
	return lookup.found.kind != FS_MISSING || lookup_folder(&lookup);
}

struct str settings_path_find_folder(struct diag *diag, struct fs *fs, struct str top,
				     struct located path)
{
	struct load_context context = {diag->arena, diag};
	struct loader loader = open_top(diag->arena, fs, top);
	struct lookup lookup = lookup_path(&context, &loader, path, LOOKUP_KIND);
	bool ok = expect_inside(lookup) &&
		  (lookup.found.kind == FS_FOLDER ||
		   error_at(diag, path.pos, "`%.*s` is not a folder", STR_ARG(path.text)));

	fs_close(loader.fs);
	return ok ? lookup.found.path : STR("");
}

struct schema_walk {
	struct load_context *context;
	struct loader loader;
	struct map listed; /* a set of real folders, since many links may lead to one */
};

static bool walk_schemas(struct schema_walk *walk, struct located path, unsigned depth)
{
	struct load_context *context = walk->context;
	struct lookup lookup = lookup_path(context, &walk->loader, path, LOOKUP_KIND);
	struct fs_entries entries;

	/* A link in a folder may dangle, as long as it stays inside. */
	if (depth && lookup.found.kind == FS_MISSING && lookup.found.error != FS_OUTSIDE)
		return true;
	if (!expect_inside(lookup))
		return false;
	if (lookup.found.kind != FS_FOLDER || depth == CATALOGUE_DEPTH ||
	    !map_add_key(context->arena, &walk->listed, lookup.found.path))
		return true;
	if (!loader_list(context, &walk->loader, path, &entries))
		return false;
	ARRAY_EACH(entry, &entries) {
		struct located inner = {path_join(context->arena, path.text, entry->name),
					path.pos};

		if (!walk_schemas(walk, inner, depth + 1))
			return false;
	}
	return true;
}

struct str settings_path_find_schemas(struct load_context *context, struct fs *fs, struct str top,
				      struct located path)
{
	struct arena *arena = context->arena;
	struct schema_walk walk = {context, open_top(arena, fs, top)};
	struct str absolute = path_join(arena, top, path.text);
	struct str shown = settings_path_show(arena, fs, absolute);
	bool ok = walk_schemas(&walk, path, 0);

	fs_close(walk.loader.fs);
	if (!ok)
		return STR("");

	/* On the command line, a first ".." would go back along a link in $PWD. */
	return path_climbs(shown) ? absolute : shown;
}
