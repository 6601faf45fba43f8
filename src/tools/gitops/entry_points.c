/* Finds the entry points that are kustomizations, and puts all in order. */
#include <stdlib.h>

#include "base/core/path.h"
#include "tools/gitops/entry_finder.h"

struct users {
	ARRAY_MEMBERS(const struct named_paths *);
};

static void index_kustomizations(struct entry_finder *finder)
{
	struct arena *arena = finder->arena;

	ARRAY_EACH(user, &finder->repository->files.kustomizations) {
		map_put(arena, &finder->kustomized, user->folder, user);
		ARRAY_EACH(patch, &user->patches)
			map_put(arena, &finder->patches, *patch, user);
		ARRAY_EACH(path, &user->included) {
			void **users = map_slot(arena, &finder->users, *path);

			if (!*users)
				*users = ARENA_NEW(arena, struct users);
			ARRAY_PUSH(arena, (struct users *)*users, user);
		}
	}
}

static void index_synced_folders(struct entry_finder *finder)
{
	const struct repository *repository = finder->repository;

	ARRAY_EACH(file, &repository->files)
		ARRAY_EACH(path, &file->synced_paths)
			if (repository_has_path(finder->arena, repository, repository->top, *path))
				map_put(finder->arena, &finder->synced,
					path_join(finder->arena, repository->top, *path), file);
}

bool finder_is_below_clusters(const struct entry_finder *finder, struct str folder)
{
	struct str rest = repository_name(finder->arena, finder->repository, folder), component;

	while (path_next(&rest, &component))
		if (str_is(component, "clusters") && rest.len)
			return true;
	return false;
}

void finder_add_entry(struct entry_finder *finder, struct entry_point entry)
{
	entry.name = repository_name(finder->arena, finder->repository,
				     str_or(entry.name, entry.folder));
	ARRAY_PUSH(finder->arena, &finder->found, entry);
}

static void add_kustomization(struct entry_finder *finder, const struct named_paths *named,
			      bool is_flux)
{
	struct entry_point entry = {ENTRY_KUSTOMIZATION, .folder = named->folder,
				    .is_flux = is_flux,
				    .is_cluster = finder_is_below_clusters(finder, named->folder) ||
						  map_get(&finder->synced, named->folder)};

	ARRAY_PUSH(finder->arena, &entry.files, named->file);
	finder_add_entry(finder, entry);
}

/* Adds the kustomizations at the upper ends of all chains of bases that lead to `path`. */
static void add_outermost_users(struct entry_finder *finder, struct str path, bool is_flux)
{
	struct str_list pending = {0};

	ARRAY_PUSH(finder->arena, &pending, path);
	while (pending.count) {
		struct users *users = map_get(&finder->users, pending.items[--pending.count]);

		if (!users)
			continue;
		ARRAY_EACH(user, users) {
			if (!map_add_key(finder->arena, &finder->visited, (*user)->folder))
				continue;
			if (map_get(&finder->users, (*user)->folder))
				ARRAY_PUSH(finder->arena, &pending, (*user)->folder);
			else if (!(*user)->is_component)
				add_kustomization(finder, *user, is_flux);
		}
	}
}

static bool holds_declaring_file(const struct entry_finder *finder, struct str folder)
{
	ARRAY_EACH(file, &finder->repository->files)
		if (!file->is_template && path_is_within(file->path, folder))
			return true;
	return false;
}

/* What a kustomization that does not parse includes is unknown, so its place has to tell. */
static void add_broken_kustomizations(struct entry_finder *finder)
{
	ARRAY_EACH(named, &finder->repository->files.kustomizations) {
		if (!named->is_broken || !(finder_is_below_clusters(finder, named->folder) ||
					   holds_declaring_file(finder, named->folder)))
			continue;
		if (map_get(&finder->users, named->folder))
			add_outermost_users(finder, named->folder, false);
		else
			add_kustomization(finder, named, false);
	}
}

/* Maps each folder that a file names as a deployment's path, from outside it, to that file. */
static struct map find_named_folders(const struct entry_finder *finder)
{
	struct str top = finder->repository->top;
	struct map folders = {0};

	ARRAY_EACH(file, &finder->repository->files) {
		ARRAY_EACH(declared, &file->paths) {
			struct str folder = path_join(finder->arena, top, declared->path);

			if (!path_is_within(file->path, folder))
				map_put(finder->arena, &folders, folder, file);
		}
	}
	return folders;
}

static int compare_entries(const void *left, const void *right)
{
	const struct entry_point *a = left, *b = right;

	return a->is_named != b->is_named ? a->is_named - b->is_named
					  : str_compare(a->name, b->name);
}

/* A folder may have both a kustomization and files that it does not name. */
static void make_names_unique(struct entry_finder *finder)
{
	struct map names = {0};

	ARRAY_EACH(entry, &finder->found)
		if (entry->kind == ENTRY_KUSTOMIZATION)
			map_put(finder->arena, &names, entry->name, entry);
	ARRAY_EACH(entry, &finder->found)
		if (entry->kind == ENTRY_FILES && map_get(&names, entry->name))
			entry->name = repository_name(finder->arena, finder->repository,
						      entry->files.items[0]);
}

struct entry_points entry_points_find(struct arena *arena, const struct repository *repository,
				      const struct schemas *schemas)
{
	struct entry_finder finder = {arena, repository, repository->asked.fs, schemas};

	if (!repository->files.count)
		return finder.found;
	index_kustomizations(&finder);
	index_synced_folders(&finder);
	ARRAY_EACH(file, &repository->files)
		add_outermost_users(&finder, file->path, file->is_flux);
	finder_add_loose_files(&finder);
	add_broken_kustomizations(&finder);
	make_names_unique(&finder);

	struct map named_folders = find_named_folders(&finder);

	ARRAY_EACH(entry, &finder.found)
		for (struct str folder = entry->folder; folder.len > repository->top.len;
		     folder = path_dir(arena, folder))
			entry->is_named |= map_get(&named_folders, folder) != NULL;
	if (finder.found.count > 1)
		qsort(finder.found.items, finder.found.count, sizeof(*finder.found.items),
		      compare_entries);
	return finder.found;
}
