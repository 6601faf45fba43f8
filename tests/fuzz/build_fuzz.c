/*
 * A whole build of a tree held in memory. The input has the form of a golden case: each file
 * follows a line `-- PATH --`. No input reaches the disk, the network or another program: the
 * file system is the input alone, plugins and Helm are off, and there are no remotes.
 */
#include <errno.h>

#include "base/core/map.h"
#include "fuzz.h"
#include "io/fs/fs.h"
#include "kustomize/render/build.h"
#include "kustomize/render/output.h"

#define ROOT "/tree"

struct tree_entry {
	enum fs_kind kind;
	struct str text;
};

static void add_file(struct arena *arena, struct map *tree, struct str name, struct str text)
{
	struct str path = str_concat(arena, STR(ROOT "/"), name);
	struct tree_entry file = {FS_FILE, text}, folder = {FS_FOLDER};

	for (size_t i = 0; i < path.len; i++)
		if (path.ptr[i] == '/')
			map_put(arena, tree, str_slice(path, 0, i ? i : 1),
				arena_copy(arena, &folder, sizeof(folder)));
	map_put(arena, tree, path, arena_copy(arena, &file, sizeof(file)));
}

static void read_tree(struct arena *arena, struct str input, struct map *tree)
{
	struct str_list sections = str_split(arena, input, STR("\n-- "));

	ARRAY_EACH(section, &sections) {
		struct str name, text;

		if (str_cut(*section, '\n', &name, &text) && str_strip_suffix(&name, STR(" --")))
			add_file(arena, tree, name, str_concat(arena, text, STR("\n")));
	}
}

static int memory_kind(void *state, const char *path, enum fs_kind *kind)
{
	const struct tree_entry *entry = map_get(state, str_from(path));

	*kind = entry ? entry->kind : FS_MISSING;
	return entry ? 0 : ENOENT;
}

static int memory_read(void *state, struct arena *arena, const char *path, struct str *text)
{
	const struct tree_entry *entry = map_get(state, str_from(path));

	if (!entry || entry->kind != FS_FILE)
		return entry ? EISDIR : ENOENT;
	*text = str_copy(arena, entry->text);
	return 0;
}

static int memory_read_link(void *state, struct arena *arena, const char *path, struct str *target)
{
	(void)state, (void)arena, (void)path, (void)target;
	return EINVAL;
}

static int memory_list(void *state, struct arena *arena, const char *path,
		       struct fs_entries *entries)
{
	(void)state, (void)arena, (void)path, (void)entries;
	return EACCES;
}

static void build_and_print(struct builder *builder, struct arena *arena)
{
	struct diag diag = {arena};
	struct build_request request = {
		.root = &(struct root){STR(ROOT)}, .arena = arena, .diag = &diag};
	struct resource_set resources;
	struct buf text = {0};
	bool ok = build_root(builder, &request, &resources) &&
		  render_stream(&text, &diag, &resources);

	FUZZ_REQUIRE(ok == !diag_first_error(&diag));
	for (const struct diagnostic *each = diag.first; each; each = each->next)
		FUZZ_REQUIRE(each->message.len);
	buf_release(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const struct fs_backend backend = {memory_kind, memory_read, memory_read_link,
						  memory_list, NULL};
	struct arena arena = {0};
	struct map tree = {0};
	struct build_options options = {.lints = true};
	struct schema_store *store = schema_store_new();
	struct fs *disk = fs_open_disk(), *fs = fs_open_backend(disk, &backend, &tree);
	struct builder *builder =
		builder_new((struct storage){fs}, schemas_default(store), &options);

	read_tree(&arena, (struct str){(const char *)data, size}, &tree);
	build_and_print(builder, &arena);
	arena_release(&arena);
	builder_free(builder);
	fs_close(fs);
	fs_close(disk);
	schema_store_free(store);
	return 0;
}
