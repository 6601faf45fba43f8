#include "tools/edit/editor.h"

#include "base/core/path.h"
#include "base/os/output.h"
#include "io/fs/glob.h"
#include "tools/edit/file_text.h"
#include "tools/edit/keep_layout.h"
#include "tools/edit/lost_comments.h"

struct fs_found editor_find(const struct editor *editor, struct str path)
{
	return find_from_working_dir(editor->storage.fs, editor->arena, path);
}

bool editor_try_read(const struct editor *editor, struct str path, struct str *text)
{
	struct fs_found found = editor_find(editor, path);

	return found.kind == FS_FILE &&
	       fs_read(editor->storage.fs, editor->arena, found.path, text) == 0;
}

const struct located_list *without_positions(const struct editor *editor,
					     const struct str_list *texts)
{
	struct located_list *list = ARENA_NEW(editor->arena, struct located_list);

	ARRAY_EACH(text, texts)
		ARRAY_PUSH(editor->arena, list, without_pos(*text));
	return list;
}

static bool decode_source(struct editor *editor, const struct source *source)
{
	struct load_context context = {editor->arena, editor->diag};

	editor->loader = loader_open(&context, editor->storage, STR("."), true);
	editor->kustomization = kustomization_decode(editor->arena, editor->diag, source);
	if (!editor->loader || !editor->kustomization)
		return false;
	kustomization_complete(editor->arena, editor->kustomization);
	return true;
}

struct str editor_find_kustomization(const struct editor *editor, struct str folder)
{
	for (size_t i = 0; i < KUSTOMIZATION_NAME_COUNT; i++) {
		struct str path = path_join(editor->arena, folder, kustomization_names[i]);

		if (editor_find(editor, path).kind != FS_MISSING)
			return path;
	}
	return STR("");
}

bool editor_open(struct editor *editor)
{
	/* Unlike a build, an edit lets the kustomization file be a link to anywhere. */
	struct load_context context = {editor->arena, editor->diag};
	const struct loader *unrestricted = loader_open(&context, editor->storage, STR("."), false);
	const struct source *source =
		unrestricted ? loader_read_kustomization(&context, unrestricted, NO_POS) : NULL;

	if (!source)
		return false;
	editor->file_name = path_base(source->path);
	return decode_source(editor, source);
}

bool editor_create(struct editor *editor)
{
	struct str existing = editor_find_kustomization(editor, STR("."));

	if (existing.len) {
		error_at(editor->diag, NO_POS, "%s exists already", existing.ptr);
		return error_hint(editor->diag, "`kustc edit` changes it");
	}
	editor->file_name = kustomization_names[0];
	return decode_source(editor, source_new(editor->arena, editor->file_name, STR("")));
}

static bool print_afresh(struct editor *editor, struct diag *messages, struct str *text)
{
	struct buf out = {0};
	bool printed = file_text_print(&out, messages, editor->kustomization);

	*text = buf_finish(&out, editor->arena);
	if (!printed)
		return false;
	if (!file_text_means(editor->diag, source_new(editor->arena, editor->file_name, *text),
			     editor->kustomization)) {
		warning_at(
			messages, "comment-in-value", NO_POS,
			"a comment or blank line of %.*s has become part of the value above it, as it does in kustomize",
			STR_ARG(editor->file_name));
		diag_hint(messages, "check the file's multi-line strings");
	}
	warn_of_comments_not_printed(messages, editor->kustomization->source, *text);
	return true;
}

static bool write_files(struct editor *editor, struct str text)
{
	struct output_batch batch = {editor->arena, editor->diag};

	ARRAY_EACH(rewrite, &editor->rewrites)
		if (!output_stage(&batch, rewrite->path, &rewrite->text, 1))
			return false;
	return output_stage(&batch, editor->file_name, &text, 1) && output_commit(&batch);
}

bool editor_save(struct editor *editor)
{
	struct diag messages = diag_tentative(editor->diag);
	struct str text;

	if (editor->untouched)
		return true;

	bool printed = editor->keeps_layout
			       ? keep_layout_print(&messages, editor->kustomization, &text)
			       : print_afresh(editor, &messages, &text);

	/* Warnings of what the new text has lost would be untrue if it cannot be written. */
	if (printed && !write_files(editor, text))
		return false;
	diag_take(editor->diag, &messages);
	return printed;
}
