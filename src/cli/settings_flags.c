#include "cli/settings_flags.h"

#include "base/core/map.h"
#include "base/core/path.h"
#include "io/git/git_sparse.h"
#include "tools/check/rules.h"
#include "tools/settings/settings_paths.h"

const struct flag settings_flag_table[] = {
	{"no-settings", 0, BOOL_FLAG(struct build_flags, no_settings), NULL,
	 "do not read " SETTINGS_FILE " at the top of the repository"},
	{0},
};

/*
 * A missing path goes by as much of it as exists. Standard input, a URL and a pipe end up with the
 * working directory.
 */
static struct str top_for(struct fs *disk, struct arena *arena, struct str path)
{
	struct str here = fs_working_dir(disk);
	struct fs_found found =
		fs_find(disk, arena, (struct fs_query){fs_absolute(disk, arena, path), here});

	if (!path_is_absolute(found.path))
		return STR("");

	struct str top = repo_settings_find_top(
		disk, arena, found.kind == FS_FOLDER ? found.path : path_dir(arena, found.path));

	if (top.len || !here.len || found.kind == FS_FOLDER || found.kind == FS_FILE)
		return top;
	return repo_settings_find_top(disk, arena, str_copy(arena, here));
}

/* Leaves `settings` zeroed if no path is in a repository. */
static bool read_settings(struct diag *diag, struct fs *disk, const struct str_list *paths,
			  struct repo_settings *settings)
{
	struct map seen = {0};

	ARRAY_EACH(path, paths) {
		struct str top = top_for(disk, diag->arena, *path);
		struct repo_settings other;

		if (!top.len || !map_add_key(diag->arena, &seen, top))
			continue;
		if (!repo_settings_read(&other, diag, disk, top))
			return false;
		if (other.pos.source && settings->pos.source) {
			error_at(diag, NO_POS, "both `%.*s` and `%.*s` would apply",
				 STR_ARG(settings->pos.source->path),
				 STR_ARG(other.pos.source->path));
			return error_hint(diag, "run kustc once for each, or pass --no-settings");
		}
		if (other.pos.source || !settings->top.len)
			*settings = other;
	}
	return true;
}

static bool check_rules(struct diag *diag, const struct repo_settings *settings)
{
	ARRAY_EACH(entry, &settings->ignore)
		ARRAY_EACH(rule, &entry->rules)
			if (!rule_expect_ignorable_at(diag, *rule))
				return false;
	return true;
}

/* They go after those of the flag, since of two schemas the earlier wins. */
static bool add_schemas(struct load_context *context, struct fs *disk, struct str top,
			const struct located_list *paths, struct str_list *flag)
{
	ARRAY_EACH(path, paths) {
		struct str argument = settings_path_find_schemas(context, disk, top, *path);

		if (!argument.len)
			return false;
		ARRAY_PUSH(context->arena, flag, argument);
	}
	return true;
}

static bool apply(struct diag *diag, struct fs *disk, struct repo_settings *settings,
		  struct build_flags *flags, struct str_list *schemas)
{
	/* The files of --openapi are logged as they are loaded, but those of --schema are not. */
	struct load_context unlogged = {diag->arena, diag};
	struct load_context logged = {diag->arena, diag, &settings->log};

	flags->settings = settings;
	flags->openapi_version = str_or(flags->openapi_version, settings->openapi_version.text);
	return check_rules(diag, settings) &&
	       add_schemas(&unlogged, disk, settings->top, &settings->openapi, &flags->openapi) &&
	       (!schemas || add_schemas(&logged, disk, settings->top, &settings->schema, schemas));
}

bool settings_apply(struct diag *diag, const struct str_list *paths, struct build_flags *flags,
		    struct str_list *schemas)
{
	if (flags->no_settings)
		return true;

	struct repo_settings *settings = ARENA_NEW(diag->arena, struct repo_settings);
	remote_flags_restrain_git(&flags->remotes);

	struct fs *disk = fs_open_disk();
	bool ok = (!flags->compared.len || git_sparse_complete(disk, diag, flags->compared)) &&
		  read_settings(diag, disk, paths, settings) &&
		  apply(diag, disk, settings, flags, schemas);

	fs_close(disk);
	return ok;
}

bool build_setup_open_with_settings(struct build_setup *setup, const struct build_flags *flags,
				    struct str folder, bool lints, struct diag *diag)
{
	struct build_flags *applied = arena_copy(diag->arena, flags, sizeof(*flags));

	*setup = (struct build_setup){0};
	return settings_apply(diag, &(struct str_list){&folder, 1, 0}, applied, NULL) &&
	       build_setup_open(setup, applied, lints, diag);
}
