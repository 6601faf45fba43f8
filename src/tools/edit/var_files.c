/* Upstream: filesTouchedByKustomize in kustomize/commands/edit/fix/convert.go. */
#include "tools/edit/var_files.h"

#include "base/core/limits.h"
#include "base/core/map.h"
#include "base/core/path.h"

struct search {
	struct editor *editor;
	struct var_files *files;
	struct map by_real_path;
	size_t kustomizations;
};

/* The folders being searched, innermost first. */
struct chain {
	struct str folder;
	const struct chain *outer;
};

static bool search_kustomization(struct search *search, const struct kustomization *kustomization,
				 const struct chain *chain);

static void add_file(struct search *search, struct str path, const struct patch_settings *patch)
{
	struct editor *editor = search->editor;
	struct str real_path = editor_find(editor, path).path;
	struct var_file *file = map_get(&search->by_real_path, real_path);

	if (!file) {
		file = ARENA_NEW(editor->arena, struct var_file);
		file->path = path;
		if (!editor_try_read(editor, path, &file->text))
			return;
		map_put(editor->arena, &search->by_real_path, real_path, file);
		ARRAY_PUSH(editor->arena, &search->files->distinct, file);
	}
	if (patch)
		file->patch = patch;
	ARRAY_PUSH(editor->arena, &search->files->mentions, file);
}

/*
 * kustomize looks for every base from the working directory, whichever kustomization names it.
 * So it misses most bases of bases, and can meet one again without there being a cycle.
 */
static bool search_base(struct search *search, struct located entry, const struct chain *chain)
{
	struct editor *editor = search->editor;
	struct str text;

	for (const struct chain *link = chain; link; link = link->outer)
		if (str_eq(link->folder, entry.text))
			return true;
	for (size_t i = 0; i < KUSTOMIZATION_NAME_COUNT; i++) {
		struct str path = path_join(editor->arena, entry.text, kustomization_names[i]);

		if (!editor_try_read(editor, path, &text))
			continue;
		if (++search->kustomizations > LIMIT_BASE_CHAIN)
			return error_at(editor->diag, entry.pos,
					"more than %d bases would have to be searched",
					LIMIT_BASE_CHAIN);

		const struct kustomization *base = kustomization_decode(
			editor->arena, editor->diag, source_new(editor->arena, path, text));

		if (!base ||
		    !search_kustomization(search, base, &(struct chain){entry.text, chain}))
			return false;
	}
	return true;
}

static bool search_kustomization(struct search *search, const struct kustomization *kustomization,
				 const struct chain *chain)
{
	struct arena *arena = search->editor->arena;

	ARRAY_EACH(entry, &kustomization->resources) {
		if (!search_base(search, *entry, chain))
			return false;
		add_file(search, path_join(arena, chain->folder, entry->text), NULL);
	}
	ARRAY_EACH(patch, &kustomization->patches)
		if (patch->path.text.len)
			add_file(search, path_join(arena, chain->folder, patch->path.text), patch);
	return true;
}

bool var_files_find(struct editor *editor, struct var_files *files)
{
	*files = (struct var_files){0};
	return search_kustomization(&(struct search){editor, files}, editor->kustomization,
				    &(struct chain){STR("")});
}
