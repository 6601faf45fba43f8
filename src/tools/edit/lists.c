#include "tools/edit/lists.h"

#include "base/core/map.h"
#include "io/fs/glob.h"
#include "io/git/git_url.h"

static struct map index_list(struct arena *arena, const struct located_list *list)
{
	struct map texts = {0};

	ARRAY_EACH(item, list)
		map_add_key(arena, &texts, item->text);
	return texts;
}

void list_append(struct arena *arena, struct located_list *list, const struct str_list *texts)
{
	ARRAY_EACH(text, texts)
		ARRAY_PUSH(arena, list, without_pos(*text));
}

/* Checks an entry that matched nothing: a git URL, or a folder whose name looks like a pattern. */
static bool check_base(struct editor *editor, struct str path)
{
	struct load_context context = {editor->arena, editor->diag};
	struct git_url url;

	if (git_url_parse(editor->arena, path, &url) || editor_find(editor, path).kind == FS_FOLDER)
		return loader_enter(&context, editor->loader, without_pos(path)) != NULL;
	return error_at(editor->diag, NO_POS, "no file or folder matches `%.*s`", STR_ARG(path));
}

bool expand_entries(struct editor *editor, const struct str_list *patterns, struct str_list *paths)
{
	ARRAY_EACH(pattern, patterns) {
		size_t before = paths->count;

		if (!glob_expand(editor->storage.fs, editor->diag, *pattern, paths))
			return false;
		if (paths->count > before)
			continue;
		if (!check_base(editor, *pattern))
			return false;
		ARRAY_PUSH(editor->arena, paths, *pattern);
	}
	return true;
}

bool expand_files(struct editor *editor, const struct str_list *patterns, struct str_list *paths)
{
	ARRAY_EACH(pattern, patterns) {
		size_t before = paths->count;

		if (!glob_expand(editor->storage.fs, editor->diag, *pattern, paths))
			return false;
		if (paths->count == before)
			warn_no_effect(editor, "no file matches `%.*s`", STR_ARG(*pattern));
	}
	return true;
}

void edit_add_paths(struct editor *editor, struct located_list *list, const struct str_list *paths)
{
	struct map listed = index_list(editor->arena, list);

	ARRAY_EACH(path, paths) {
		if (map_add_key(editor->arena, &listed, *path))
			ARRAY_PUSH(editor->arena, list, without_pos(*path));
		else
			warn_no_effect(editor, "`%.*s` is listed already", STR_ARG(*path));
	}
}

void edit_add_entries(struct editor *editor, struct located_list *list,
		      const struct str_list *paths)
{
	struct str_list others = {0};

	ARRAY_EACH(path, paths)
		if (!str_eq(*path, editor->file_name))
			ARRAY_PUSH(editor->arena, &others, *path);
	edit_add_paths(editor, list, &others);
}

static bool add_new_items(struct editor *editor, struct located_list *list,
			  const struct str_list *texts)
{
	struct map listed = index_list(editor->arena, list);

	ARRAY_EACH(text, texts)
		if (!map_add_key(editor->arena, &listed, *text))
			return error_at(editor->diag, NO_POS, "`%.*s` is listed already",
					STR_ARG(*text));
	list_append(editor->arena, list, texts);
	return true;
}

bool edit_add_bases(struct editor *editor, const struct str_list *paths)
{
	ARRAY_EACH(path, paths)
		if (editor_find(editor, *path).kind == FS_MISSING)
			return error_at(editor->diag, NO_POS, "`%.*s` does not exist",
					STR_ARG(*path));
	return add_new_items(editor, &editor->kustomization->resources, paths);
}

static void remove_matches(struct located_list *list, struct str pattern)
{
	size_t kept = 0;

	ARRAY_EACH(item, list)
		if (!glob_matches(pattern, item->text))
			list->items[kept++] = *item;
	list->count = kept;
}

bool edit_remove_paths(struct editor *editor, struct located_list *list,
		       const struct str_list *patterns)
{
	size_t before = list->count;

	ARRAY_EACH(pattern, patterns) {
		if (!glob_check(editor->diag, *pattern))
			return false;
		remove_matches(list, *pattern);
	}
	editor->untouched = list->count == before;
	if (editor->untouched)
		warn_no_effect(editor, "no entry of %.*s matches", STR_ARG(editor->file_name));
	return true;
}

bool edit_build_metadata(struct editor *editor, enum list_action action, struct str argument)
{
	struct located_list *list = &editor->kustomization->build_metadata;
	struct str_list options = str_split(editor->arena, argument, STR(","));

	ARRAY_EACH(option, &options) {
		if (str_is(*option, "originAnnotations") ||
		    str_is(*option, "transformerAnnotations") || str_is(*option, "managedByLabel"))
			continue;
		error_at(editor->diag, NO_POS, "`%.*s` is not a buildMetadata option",
			 STR_ARG(*option));
		return error_hint(
			editor->diag,
			"there are originAnnotations, transformerAnnotations and managedByLabel");
	}
	if (action == LIST_ADD)
		return add_new_items(editor, list, &options);
	if (action == LIST_SET) {
		ARRAY_CLEAR(list);
		list_append(editor->arena, list, &options);
	} else {
		ARRAY_EACH(option, &options)
			remove_matches(list, *option);
	}
	return true;
}
