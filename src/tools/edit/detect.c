/* Upstream: detectResources in kustomize/commands/create/create.go. */
#include "tools/edit/detect.h"

#include "base/core/map.h"
#include "base/core/path.h"
#include "kube/resource/read.h"

struct detector {
	struct editor *editor;
	const struct schemas *schemas;
	bool recursive;
	struct map listed;
};

/* An empty file counts as a file of resources, and so does one that holds only comments. */
static bool reads_as_resources(const struct detector *detector, struct str path)
{
	struct editor reader = *detector->editor;
	struct arena arena = {0};
	struct diag ignored = {.arena = &arena};
	struct resource_list resources = {0};
	struct str text;

	reader.arena = &arena;

	bool reads = editor_try_read(&reader, path, &text) &&
		     resources_read(&(struct step){&arena, &ignored}, NULL, detector->schemas,
				    source_new(&arena, path, text), &resources);

	arena_release(&arena);
	return reads;
}

static bool detect_in(struct detector *detector, struct str folder)
{
	struct editor *editor = detector->editor;
	struct fs_entries entries;
	int error = fs_list(editor->storage.fs, editor->arena, editor_find(editor, folder).path,
			    &entries);

	if (error)
		return error_at(editor->diag, NO_POS, "cannot list %.*s: %s", STR_ARG(folder),
				strerror(error));
	ARRAY_EACH(entry, &entries) {
		struct str path = path_join(editor->arena, folder, entry->name);
		bool wanted = false;

		if (entry->kind != FS_FOLDER)
			wanted = reads_as_resources(detector, path);
		else if (detector->recursive && editor_find_kustomization(editor, path).len)
			wanted = true;
		else if (detector->recursive && !detect_in(detector, path))
			return false;
		if (wanted && !map_get(&detector->listed, path))
			ARRAY_PUSH(editor->arena, &editor->kustomization->resources,
				   without_pos(path));
	}
	return true;
}

bool edit_detect_resources(struct editor *editor, bool recursive)
{
	struct schema_store *store = schema_store_new();
	struct detector detector = {editor, schemas_default(store), recursive};

	ARRAY_EACH(entry, &editor->kustomization->resources)
		map_put(editor->arena, &detector.listed, entry->text, entry);

	bool detected = detect_in(&detector, STR("."));

	schema_store_free(store);
	return detected;
}
