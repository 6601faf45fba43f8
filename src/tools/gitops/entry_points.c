#include "tools/gitops/entry_points.h"

#include <stdlib.h>

#include "base/core/map.h"
#include "base/core/path.h"
#include "kube/resource/read.h"
#include "tools/repo/root_graph.h"

struct finder {
	struct arena *arena;
	const struct repository *repository;
	struct fs *fs;
	const struct schemas *schemas;
	struct named_paths *named; /* for each kustomization of the repository */
	struct map users; /* from a path to the `struct users` that include it */
	struct map patches; /* a set of paths */
	struct map visited; /* a set of folders and files */
	struct map by_folder; /* from a folder to its `struct str_list` of declaring files */
	struct entry_points found;
};

struct users {
	ARRAY_MEMBERS(const struct named_paths *);
};

static bool read_named_paths(void *context, size_t index, struct arena *arena, struct diag *diag)
{
	const struct finder *finder = context;
	struct str folder = finder->repository->files.kustomizations.items[index];

	(void)diag;
	finder->named[index] = root_graph_named_paths(arena, finder->fs, folder);
	return true;
}

static void index_kustomizations(struct finder *finder, struct pool *pool)
{
	struct arena *arena = finder->arena;
	size_t count = finder->repository->files.kustomizations.count;

	finder->named = ARENA_NEW_ARRAY(arena, struct named_paths, count);
	pool_each(pool, count, read_named_paths, finder, arena, &(struct diag){.arena = arena});
	for (struct named_paths *user = finder->named; user < finder->named + count; user++) {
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

static bool is_below_clusters(const struct finder *finder, struct str folder)
{
	struct str rest = repository_name(finder->arena, finder->repository, folder), component;

	while (path_next(&rest, &component))
		if (str_is(component, "clusters") && rest.len)
			return true;
	return false;
}

static void add_entry(struct finder *finder, struct entry_point entry)
{
	entry.name = repository_name(finder->arena, finder->repository,
				     str_or(entry.name, entry.folder));
	ARRAY_PUSH(finder->arena, &finder->found, entry);
}

static void add_kustomization(struct finder *finder, const struct named_paths *named, bool is_flux)
{
	struct entry_point entry = {ENTRY_KUSTOMIZATION, .folder = named->folder,
				    .is_flux = is_flux,
				    .is_cluster = is_below_clusters(finder, named->folder)};

	ARRAY_PUSH(finder->arena, &entry.files, named->file);
	add_entry(finder, entry);
}

/* Adds the kustomizations at the upper ends of all chains of bases that lead to `path`. */
static void add_outermost_users(struct finder *finder, struct str path, bool is_flux)
{
	struct str_list pending = {0};

	ARRAY_PUSH(finder->arena, &pending, path);
	while (pending.count) {
		struct users *users = map_get(&finder->users, pending.items[--pending.count]);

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

static bool holds_declaring_file(const struct finder *finder, struct str folder)
{
	ARRAY_EACH(file, &finder->repository->files)
		if (!file->is_template && path_is_within(file->path, folder))
			return true;
	return false;
}

/* What a kustomization that does not parse includes is unknown, so its place has to tell. */
static void add_broken_kustomizations(struct finder *finder)
{
	size_t count = finder->repository->files.kustomizations.count;

	for (const struct named_paths *named = finder->named; named < finder->named + count;
	     named++) {
		if (!named->is_broken || !(is_below_clusters(finder, named->folder) ||
					   holds_declaring_file(finder, named->folder)))
			continue;
		if (map_get(&finder->users, named->folder))
			add_outermost_users(finder, named->folder, false);
		else
			add_kustomization(finder, named, false);
	}
}

/* `flux bootstrap` and the Flux operator keep their own manifests in a cluster's `flux-system`. */
static bool was_bootstrapped(const struct finder *finder, struct str folder)
{
	struct fs_query query = {path_join(finder->arena, folder, STR("flux-system")), folder};
	struct fs_found own = fs_find(finder->fs, finder->arena, query);
	struct fs_entries entries = {0};

	if (own.kind == FS_FOLDER)
		fs_list(finder->fs, finder->arena, own.path, &entries);
	ARRAY_EACH(entry, &entries)
		if (str_starts_with(entry->name, STR("gotk-")) ||
		    str_starts_with(entry->name, STR("flux-instance.")))
			return true;
	return false;
}

/* The folder of the cluster that a Flux file in `folder` belongs to, or "". */
static struct str find_cluster_folder(const struct finder *finder, struct str folder)
{
	struct str top = finder->repository->top;

	for (struct str each = folder; path_is_within(each, top);) {
		if (was_bootstrapped(finder, each))
			return each;
		if (str_eq(each, top))
			break;
		each = path_dir(finder->arena, each);
	}
	return str_is(path_base(path_dir(finder->arena, folder)), "clusters") ? folder : STR("");
}

static bool has_kustomization(const struct finder *finder, struct str folder)
{
	return str_list_has(&finder->repository->files.kustomizations, folder);
}

static bool is_listed(const struct finder *finder, struct str path)
{
	return map_get(&finder->users, path) || map_get(&finder->patches, path);
}

/* Sets `resources`, and returns false if the file is no manifest. */
static bool read_manifest(const struct finder *finder, struct str path,
			  struct resource_list *resources)
{
	struct arena *arena = finder->arena;
	struct step step = {.arena = arena, .diag = &(struct diag){.arena = arena}};
	struct str text;

	*resources = (struct resource_list){0};
	return !fs_read(finder->fs, arena, path, &text) &&
	       resources_read(&step, NULL, finder->schemas, source_new(arena, path, text),
			      resources);
}

/* Returns false if `ids` has one of them already. */
static bool add_ids(struct arena *arena, struct map *ids, const struct resource_list *resources)
{
	bool are_new = true;

	ARRAY_EACH(resource, resources)
		are_new &= map_add_key(arena, ids, id_describe(arena, &(*resource)->id));
	return are_new;
}

/* Flux's objects need their sources and variables, which lie in the files beside them. */
static void add_siblings(struct finder *finder, struct entry_point *entry, struct map *ids)
{
	struct fs_entries siblings = {0};
	struct resource_list resources;

	fs_list(finder->fs, finder->arena, entry->folder, &siblings);
	ARRAY_EACH(sibling, &siblings) {
		struct str path = path_join(finder->arena, entry->folder, sibling->name);

		if (sibling->kind == FS_FILE && is_manifest_name(sibling->name) &&
		    !map_get(&finder->visited, path) && !is_listed(finder, path) &&
		    read_manifest(finder, path, &resources) &&
		    add_ids(finder->arena, ids, &resources))
			ARRAY_PUSH(finder->arena, &entry->siblings, path);
	}
}

/* Files that repeat an object are alternatives, such as one for each cluster. */
static void add_files(struct finder *finder, struct entry_point entry)
{
	struct resource_list resources;
	struct map ids = {0};
	bool are_alternatives = false;

	ARRAY_EACH(path, &entry.files)
		if (read_manifest(finder, *path, &resources))
			are_alternatives |= !add_ids(finder->arena, &ids, &resources);
	if (are_alternatives) {
		ARRAY_EACH(path, &entry.files)
			add_entry(finder, (struct entry_point){
						  ENTRY_FILES, *path, entry.folder, {path, 1}});
		return;
	}
	if (entry.is_flux)
		add_siblings(finder, &entry, &ids);
	add_entry(finder, entry);
}

/* Returns the entry that a file belongs to if no kustomization names it. It is new or in `loose`.
 */
static struct entry_point *entry_for_loose_file(struct finder *finder, struct entry_points *loose,
						const struct declaring_file *file)
{
	struct str folder = path_dir(finder->arena, file->path);
	struct str cluster = file->is_flux ? find_cluster_folder(finder, folder) : STR("");
	struct entry_point entry = {ENTRY_FILES, .folder = folder};

	if (cluster.len && has_kustomization(finder, cluster))
		return NULL;
	if (cluster.len)
		entry = (struct entry_point){ENTRY_FOLDER, .folder = cluster, .is_cluster = true};

	void **slot = map_slot(finder->arena, &finder->by_folder, entry.folder);

	if (!*slot) {
		*slot = arena_copy(finder->arena, &loose->count, sizeof(loose->count));
		ARRAY_PUSH(finder->arena, loose, entry);
	}
	return &loose->items[*(size_t *)*slot];
}

static void add_entries(struct finder *finder)
{
	struct entry_points loose = {0};

	ARRAY_EACH(file, &finder->repository->files) {
		if (map_get(&finder->users, file->path))
			add_outermost_users(finder, file->path, file->is_flux);
		if (is_listed(finder, file->path) || !file->is_complete || file->is_template)
			continue;

		struct entry_point *entry = entry_for_loose_file(finder, &loose, file);

		if (!entry)
			continue;
		entry->is_flux |= file->is_flux;
		map_put(finder->arena, &finder->visited, file->path, entry);
		ARRAY_PUSH(finder->arena, &entry->files, file->path);
	}
	ARRAY_EACH(entry, &loose) {
		if (entry->kind == ENTRY_FILES)
			add_files(finder, *entry);
		else
			add_entry(finder, *entry);
	}
	add_broken_kustomizations(finder);
}

/* Maps each folder that a file names as a deployment's path, from outside it, to that file. */
static struct map find_named_folders(const struct finder *finder)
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
static void make_names_unique(struct finder *finder)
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
				      const struct schemas *schemas, struct pool *pool)
{
	struct finder finder = {arena, repository, repository->asked.fs, schemas};

	if (!repository->files.count)
		return finder.found;
	index_kustomizations(&finder, pool);
	add_entries(&finder);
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
