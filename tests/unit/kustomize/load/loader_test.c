#include "scratch.h"

#include <sys/stat.h>

#include "base/core/limits.h"
#include "base/core/path.h"
#include "io/fs/fs.h"
#include "kustomize/load/loader.h"

/* A loader for the folder "app", which has a sibling "base". */
struct setup {
	struct fixture *f;
	struct fs *fs;
	struct load_log log;
	struct load_context context;
	const struct loader *app;
};

static struct setup *open_app(void **state, bool root_only)
{
	struct fixture *f = *state;
	struct setup *setup = ARENA_NEW(&f->arena, struct setup);

	scratch_write(f, "app/kustomization.yaml", "app");
	scratch_write(f, "app/sub/inner.yaml", "inner");
	scratch_write(f, "base/kustomization.yml", "base");
	*setup = (struct setup){f, fs_open_disk(), .context = {&f->arena, &f->diag, &setup->log}};
	setup->app =
		loader_open(&setup->context, (struct storage){setup->fs}, STR("./app/"), root_only);
	assert_non_null(setup->app);
	return setup;
}

static const struct source *read_file(struct setup *setup, const char *path)
{
	return loader_read(&setup->context, setup->app, test_located(setup->f, path));
}

static const struct loader *enter(struct setup *setup, const struct loader *from, const char *path)
{
	return loader_enter(&setup->context, from, test_located(setup->f, path));
}

static void link_to(const char *target, const char *path)
{
	assert_int_equal(symlink(target, path), 0);
}

static bool logged(struct setup *setup, const struct str_list *list, const char *path)
{
	return str_list_has(list, fs_absolute(setup->fs, &setup->f->arena, str_from(path)));
}

static void names_files_as_the_user_would(void **state)
{
	struct setup *setup = open_app(state, true);
	const struct source *file = read_file(setup, "./sub//inner.yaml");
	const struct loader *base = enter(setup, setup->app, "../base");

	assert_str(file->path, "app/sub/inner.yaml");
	assert_string_equal(file->text.ptr, "inner");
	assert_str(loader_read_kustomization(&setup->context, base, NO_POS)->path,
		   "base/kustomization.yml");

	link_to("../base", "app/shortcut");
	base = enter(setup, setup->app, "shortcut");
	assert_str(base->shown, "app/shortcut");
	assert_str(loader_show(&setup->f->arena, base, STR("../other")), "other");
	fs_close(setup->fs);
}

static void keeps_reads_within_the_root(void **state)
{
	struct setup *setup = open_app(state, true);
	struct diag *diag = &setup->f->diag;

	link_to("../base/kustomization.yml", "app/file-out");
	link_to("../base", "app/folder-out");
	link_to("../app/sub/inner.yaml", "base/back-in");
	assert_null(read_file(setup, "../base/kustomization.yml"));
	assert_true(str_contains(assert_error(diag, "is outside")->hint, STR("--load-restrictor")));
	assert_null(read_file(setup, "file-out"));
	assert_error(diag, "through a symbolic link");
	assert_null(read_file(setup, "folder-out/kustomization.yml"));
	assert_error(diag, "through a symbolic link");
	assert_str(read_file(setup, "../base/back-in")->text, "inner");

	/* ".." is applied to the text, before the link is followed. */
	assert_str(read_file(setup, "folder-out/../sub/inner.yaml")->text, "inner");
	fs_close(setup->fs);
}

static void reads_anywhere_without_the_restriction(void **state)
{
	struct setup *setup = open_app(state, false);
	struct str absolute =
		fs_absolute(setup->fs, &setup->f->arena, STR("base/kustomization.yml"));

	assert_str(read_file(setup, "../base/kustomization.yml")->text, "base");
	assert_str(read_file(setup, absolute.ptr)->text, "base");
	fs_close(setup->fs);
}

static void refuses_what_is_no_ordinary_file(void **state)
{
	static const char *const cases[][2] = {
		{"pipe", "pipe, socket or device"},
		{"/dev/zero", "pipe, socket or device"},
		{"sub", "is a folder"},
		{"", "empty"},
		{"s3://bucket/a.yaml", "cannot be used here"},
		{"loop", "symbolic links"},
		{"sub/inner.yaml/more", "Not a directory"},
		{"huge", "limit of 256 MB"},
	};
	struct setup *setup = open_app(state, false);

	link_to("loop", "app/loop");
	scratch_write(setup->f, "app/huge", "");
	assert_int_equal(truncate("app/huge", LIMIT_FILE_BYTES + 1), 0);
	assert_int_equal(mkfifo("app/pipe", S_IRWXU), 0);
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		assert_null(read_file(setup, cases[i][0]));
		assert_error(&setup->f->diag, cases[i][1]);
	}
	assert_null(loader_read(&setup->context, setup->app,
				(struct located){STR("sub/inner.yaml\0x")}));
	fs_close(setup->fs);
}

static void suggests_the_nearest_name(void **state)
{
	static const char *const cases[][2] = {
		{"sub/iner.yaml", "`sub/inner.yaml`"},
		{"Sub/inner.yaml", "case-sensitive"},
		{"sub/*.yaml", "wildcards"},
	};
	struct setup *setup = open_app(state, true);

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		assert_null(read_file(setup, cases[i][0]));
		assert_true(str_contains(assert_error(&setup->f->diag, "does not exist")->hint,
					 str_from(cases[i][1])));
	}
	fs_close(setup->fs);
}

static void wants_exactly_one_kustomization(void **state)
{
	struct setup *setup = open_app(state, true);

	assert_null(loader_read_kustomization(&setup->context, enter(setup, setup->app, "sub"),
					      NO_POS));
	assert_error(&setup->f->diag, "`app/sub` has no kustomization.yaml");
	assert_int_equal(mkdir("app/Kustomization", S_IRWXU), 0);
	assert_non_null(loader_read_kustomization(&setup->context, setup->app, NO_POS));
	scratch_write(setup->f, "app/kustomization.yml", "");
	assert_null(loader_read_kustomization(&setup->context, setup->app, NO_POS));
	assert_error(&setup->f->diag, "both kustomization.yaml and kustomization.yml");
	fs_close(setup->fs);
}

static void refuses_cycles(void **state)
{
	struct setup *setup = open_app(state, true);

	assert_null(enter(setup, enter(setup, setup->app, "../base"), "../app"));
	assert_error(&setup->f->diag, "app -> base -> app");
	assert_null(enter(setup, setup->app, ".."));
	assert_error(&setup->f->diag, "contains `app`");
	link_to(".", "app/self");
	assert_null(enter(setup, setup->app, "self"));
	assert_error(&setup->f->diag, "cycle");
	fs_close(setup->fs);
}

static void limits_the_chain_of_bases(void **state)
{
	struct setup *setup = open_app(state, true);
	struct loader deep = *setup->app;

	deep.depth = LIMIT_BASE_CHAIN - 1;

	const struct loader *last = enter(setup, &deep, "sub");

	assert_non_null(last);
	assert_null(enter(setup, last, "../../base"));
	assert_error(&setup->f->diag, "limit of 2000");
	fs_close(setup->fs);
}

static void tells_files_from_bases(void **state)
{
	struct setup *setup = open_app(state, true);
	struct load_entry entry;

	scratch_write(setup->f, "app/plain", "text");
	scratch_write(setup->f, "app/v1.2/kustomization.yaml", "");
	assert_true(loader_resolve(&setup->context, setup->app, test_located(setup->f, "plain"),
				   &entry));
	assert_true(entry.file && !entry.base);
	assert_true(loader_resolve(&setup->context, setup->app, test_located(setup->f, "v1.2"),
				   &entry));
	assert_true(entry.base && !entry.file);
	fs_close(setup->fs);
}

static void logs_all_that_decided_the_result(void **state)
{
	struct setup *setup = open_app(state, true);
	struct source_list schemas = {0};

	link_to("hop", "app/link");
	link_to("sub", "app/hop");
	scratch_write(setup->f, "app/sub/first.json", "{}");
	scratch_write(setup->f, "app/sub/notes.txt", "");
	assert_non_null(loader_read_kustomization(&setup->context, setup->app, NO_POS));
	assert_true(loader_read_schemas(&setup->context, setup->app, test_located(setup->f, "link"),
					&schemas));
	assert_int_equal(schemas.count, 2);
	assert_str(schemas.items[0]->path, "app/link/first.json");

	assert_int_equal(setup->log.read.count, 3);
	assert_true(logged(setup, &setup->log.read, "app/kustomization.yaml"));
	assert_true(logged(setup, &setup->log.read, "app/sub/inner.yaml"));
	assert_true(logged(setup, &setup->log.probed, "app/kustomization.yml"));
	assert_true(logged(setup, &setup->log.probed, "app/link"));
	assert_true(logged(setup, &setup->log.probed, "app/hop"));
	assert_true(logged(setup, &setup->log.probed, "app/sub"));
	assert_false(logged(setup, &setup->log.probed, "app") || setup->log.unpinned);
	fs_close(setup->fs);
}

static void lists_kinds_without_following_links(void **state)
{
	struct setup *setup = open_app(state, true);
	struct fs_entries entries;

	link_to("sub", "app/link");
	assert_int_equal(fs_list(setup->fs, &setup->f->arena, setup->app->root, &entries), 0);
	assert_int_equal(entries.count, 3);
	assert_int_equal(entries.items[0].kind, FS_FILE);
	assert_int_equal(entries.items[1].kind, FS_LINK);
	assert_int_equal(entries.items[2].kind, FS_FOLDER);
	fs_close(setup->fs);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		SCRATCH_TEST(names_files_as_the_user_would),
		SCRATCH_TEST(keeps_reads_within_the_root),
		SCRATCH_TEST(reads_anywhere_without_the_restriction),
		SCRATCH_TEST(refuses_what_is_no_ordinary_file),
		SCRATCH_TEST(suggests_the_nearest_name),
		SCRATCH_TEST(wants_exactly_one_kustomization),
		SCRATCH_TEST(refuses_cycles),
		SCRATCH_TEST(limits_the_chain_of_bases),
		SCRATCH_TEST(tells_files_from_bases),
		SCRATCH_TEST(logs_all_that_decided_the_result),
		SCRATCH_TEST(lists_kinds_without_following_links),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
