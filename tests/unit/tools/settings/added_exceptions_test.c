#include "support.h"

#include "base/core/buf.h"
#include "base/core/path.h"
#include "tools/settings/added_exceptions.h"

#define IGNORE " # kustc: ignore x\n"

struct changed_file {
	const char *name, *before, *after; /* NULL if it is absent */
};

/* A back end that has the files of one side in the folder /top. The list ends with {0}. */
struct side {
	const struct changed_file *files;
	bool is_after;
};

static int side_read(void *state, struct arena *arena, const char *path, struct str *text)
{
	const struct side *side = state;

	(void)arena;
	for (const struct changed_file *file = side->files; file->name; file++) {
		const char *found = side->is_after ? file->after : file->before;

		if (found && str_is(path_base(str_from(path)), file->name)) {
			*text = str_from(found);
			return 0;
		}
	}
	return ENOENT;
}

static int side_kind(void *state, const char *path, enum fs_kind *kind)
{
	*kind = FS_FILE;
	return side_read(state, NULL, path, &(struct str){0});
}

static struct str describe(struct fixture *f, const struct changed_file *files)
{
	static const struct fs_backend backend = {side_kind, side_read};
	struct side before = {files, false}, after = {files, true};
	struct fs *disk = fs_open_disk();
	struct fs *earlier = fs_open_backend(disk, &backend, &before);
	struct fs *later = fs_open_backend(disk, &backend, &after);
	struct str_list changed = {0};
	struct buf out = {0};

	for (const struct changed_file *file = files; file->name; file++)
		ARRAY_PUSH(&f->arena, &changed,
			   path_join(&f->arena, STR("/top"), str_from(file->name)));

	struct located_list added =
		exceptions_added(&f->arena, earlier, later, STR("/top"), &changed);

	ARRAY_EACH(each, &added)
		buf_printf(&out, "%u: %.*s\n", pos_resolve(each->pos).line, STR_ARG(each->text));
	fs_close(earlier);
	fs_close(later);
	fs_close(disk);
	return buf_finish(&out, &f->arena);
}

#define ADDED(...) describe(*state, (const struct changed_file[]){__VA_ARGS__, {0}})

static void only_new_comments_count(void **state)
{
	assert_str(ADDED({"a", "a: 1" IGNORE, "b: 1\n# kustc: ignore x since\na: 1\n"}), "");
	assert_str(ADDED({"a", "a: 1" IGNORE, "a: 2" IGNORE}), "");
	assert_str(ADDED({"a", "a: 1" IGNORE, NULL}, {"b", NULL, "  a: 1" IGNORE}), "");
	assert_str(ADDED({"a", "a: 1" IGNORE, "a: 1\nb: 1" IGNORE}), "2: ignores `x`\n");
	assert_str(ADDED({"a", "a: 1" IGNORE, "a: 1 # kustc: ignore x, y"}), "1: ignores `y`\n");
	assert_str(ADDED({"a", NULL, "\n\na: 1" IGNORE}, {"b", "a: 1" IGNORE, "a: 1" IGNORE}),
		   "3: ignores `x`\n");
}

static void only_wider_settings_count(void **state)
{
	const char *before = "exclude: [a]\nignore: [x, {rules: [w], paths: [b, c*]}]\n";

	assert_str(ADDED({".kustc.yaml", before,
			  "exclude: [a/b/]\nignore: [{rules: [x, w], paths: [b/d, c*]}]\n"}),
		   "");
	assert_str(ADDED({".kustc.yaml", before,
			  "exclude: [a*]\nignore: [w, {rules: [z], paths: [b]}]\n"
			  "load-restrictor: LoadRestrictionsNone\n"}),
		   "2: ignores `w` everywhere\n2: ignores `z` in `b`\n1: excludes `a*`\n"
		   "3: lifts the load restriction\n");
}

static void any_change_to_schemas_sources_and_variables_counts(void **state)
{
	const char *before = "schema: [a, b]\nvar: {A: old, B: same}\n";

	assert_str(ADDED({".kustc.yaml", before,
			  "schema: [a, c]\nvar: {A: new, B: same}\nlocal-sources: {s: d}\n"
			  "openapi-version: v1.21.2"},
			 {"a", "old", "new"}),
		   "4: changes the Kubernetes version to `v1.21.2`\n"
		   "1: changes the schemas of `a`\n1: adds the schemas of `c`\n"
		   "1: drops the schemas of `b`\n3: adds the source `s`\n"
		   "2: changes the variable `A`\n");
	assert_str(ADDED({".kustc.yaml", "var: {A: b}", NULL}), "0: drops the variable `A`\n");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(only_new_comments_count),
		FIXTURE_TEST(only_wider_settings_count),
		FIXTURE_TEST(any_change_to_schemas_sources_and_variables_counts),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
