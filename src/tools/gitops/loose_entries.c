/* Finds the entry points whose files no kustomization names. */
#include "base/core/path.h"
#include "kube/resource/read.h"
#include "tools/gitops/entry_finder.h"

/* `flux bootstrap` and the Flux operator keep their own manifests in a cluster's `flux-system`. */
static bool was_bootstrapped(const struct entry_finder *finder, struct str folder)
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
static struct str find_cluster_folder(const struct entry_finder *finder, struct str folder)
{
	struct str top = finder->repository->top;

	for (struct str each = folder; path_is_within(each, top);) {
		if (map_get(&finder->synced, each) || was_bootstrapped(finder, each))
			return each;
		if (str_eq(each, top))
			break;
		each = path_dir(finder->arena, each);
	}
	return str_is(path_base(path_dir(finder->arena, folder)), "clusters") ? folder : STR("");
}

static bool is_listed(const struct entry_finder *finder, struct str path)
{
	return map_get(&finder->users, path) || map_get(&finder->patches, path);
}

/* Sets `resources`, and returns false if the file is no manifest. */
static bool read_manifest(const struct entry_finder *finder, struct str path,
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
static void add_siblings(struct entry_finder *finder, struct entry_point *entry, struct map *ids)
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
static void add_files(struct entry_finder *finder, struct entry_point entry)
{
	struct resource_list resources;
	struct map ids = {0};
	bool are_alternatives = false;

	ARRAY_EACH(path, &entry.files)
		if (read_manifest(finder, *path, &resources))
			are_alternatives |= !add_ids(finder->arena, &ids, &resources);
	if (are_alternatives) {
		ARRAY_EACH(path, &entry.files)
			finder_add_entry(
				finder,
				(struct entry_point){ENTRY_FILES,
						     *path,
						     entry.folder,
						     {path, 1},
						     .is_among_clusters = entry.is_among_clusters});
		return;
	}
	if (entry.is_flux)
		add_siblings(finder, &entry, &ids);
	finder_add_entry(finder, entry);
}

/* Below a kustomization, a file that it does not name is not in use. */
static bool is_among_clusters(const struct entry_finder *finder, struct str folder)
{
	if (!finder_is_below_clusters(finder, folder))
		return false;
	for (; finder_is_below_clusters(finder, folder); folder = path_dir(finder->arena, folder))
		if (map_get(&finder->kustomized, folder))
			return false;
	return true;
}

/* The entry for a file, without its files. Its folder is "" if a kustomization omits the file. */
static struct entry_point entry_for(const struct entry_finder *finder,
				    const struct declaring_file *file)
{
	struct str folder = path_dir(finder->arena, file->path);
	struct str cluster = file->is_flux ? find_cluster_folder(finder, folder) : STR("");

	if (!cluster.len)
		return (struct entry_point){ENTRY_FILES, .folder = folder,
					    .is_among_clusters = is_among_clusters(finder, folder)};
	if (map_get(&finder->kustomized, cluster))
		return (struct entry_point){0};
	return (struct entry_point){ENTRY_FOLDER, .folder = cluster, .is_cluster = true};
}

/*
 * Whether the file is the one with which `flux bootstrap` applies the folder above its own. That
 * folder is the cluster's, even while no other file of it declares anything.
 */
static bool syncs_folder_above(const struct entry_finder *finder, const struct declaring_file *file)
{
	struct str own = path_dir(finder->arena, file->path);
	struct str above = path_dir(finder->arena, own);

	if (!file->is_flux || !str_is(path_base(own), "flux-system") ||
	    map_get(&finder->users, own))
		return false;
	ARRAY_EACH(declared, &file->paths)
		if (str_eq(path_join(finder->arena, finder->repository->top, declared->path),
			   above))
			return was_bootstrapped(finder, above);
	return false;
}

void finder_add_loose_files(struct entry_finder *finder)
{
	struct arena *arena = finder->arena;
	ARRAY_OF(struct entry_point *) entries = {0};
	struct map by_folder = {0};

	ARRAY_EACH(file, &finder->repository->files) {
		if (!file->is_complete || file->is_template ||
		    (is_listed(finder, file->path) && !syncs_folder_above(finder, file)))
			continue;

		struct entry_point described = entry_for(finder, file);
		struct entry_point *entry = map_get(&by_folder, described.folder);

		if (!described.folder.len)
			continue;
		if (!entry) {
			entry = arena_copy(arena, &described, sizeof(described));
			map_put(arena, &by_folder, entry->folder, entry);
			ARRAY_PUSH(arena, &entries, entry);
		}
		if (described.is_cluster) {
			entry->kind = ENTRY_FOLDER;
			entry->is_cluster = true;
		}
		entry->is_flux |= file->is_flux;
		map_put(arena, &finder->visited, file->path, entry);
		ARRAY_PUSH(arena, &entry->files, file->path);
	}
	ARRAY_EACH(entry, &entries) {
		if ((*entry)->kind == ENTRY_FILES)
			add_files(finder, **entry);
		else
			finder_add_entry(finder, **entry);
	}
}
