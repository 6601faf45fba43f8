#include "io/git/git_repository.h"

#include "base/core/path.h"
#include "io/git/git_objects.h"

struct str git_find_top(struct fs *disk, struct arena *arena, struct str folder)
{
	for (;; folder = path_dir(arena, folder)) {
		struct fs_query query = {path_join(arena, folder, STR(".git")), folder};

		if (fs_find(disk, arena, query).kind != FS_MISSING)
			return folder;
		if (str_is(folder, "/"))
			return STR("");
	}
}

struct str_list git_remote_urls(struct fs *disk, struct arena *arena, struct str top)
{
	struct subprocess git = git_command(arena, fs_scratch(disk), top, STR("git config"));
	struct diag ignored = {.arena = arena};
	struct subprocess_result result;
	struct str_list urls = {0};
	struct str entry, key, url;

	SUBPROCESS_ARGS(arena, &git, "config", "--null", "--get-regexp", "^remote\\..*\\.url$");
	if (subprocess_run(arena, &ignored, &git, &result))
		while (str_cut(result.out, '\0', &entry, &result.out))
			if (str_cut(entry, '\n', &key, &url))
				ARRAY_PUSH(arena, &urls, url);
	return urls;
}
