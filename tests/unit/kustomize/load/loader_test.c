#include "scratch.h"

#include <sys/stat.h>

#include "base/core/limits.h"
#include "base/core/path.h"
#include "io/fs/fs.h"
#include "kustomize/load/loader.h"

/* A loader for the folder "app", which has a sibling "base". */
struct site {
	struct fixture *f;
	struct fs *fs;
	struct load_log log;
	struct load_context context;
	const struct loader *app;
};

static struct site *open_site(void **state, bool root_only)
{
	struct fixture *f = *state;
	struct site *site = ARENA_NEW(&f->arena, struct site);

	scratch_write(f, "app/kustomization.yaml", "app");
	scratch_write(f, "app/sub/inner.yaml", "inner");
	scratch_write(f, "base/kustomization.yml", "base");
	*site = (struct site){f, fs_open_disk(), .context = {&f->arena, &f->diag, &site->log}};
	site->app =
		loader_open(&site->context, (struct storage){site->fs}, STR("./app/"), root_only);
	assert_non_null(site->app);
	return site;
}

static const struct source *read_file(struct site *site, const char *path)
{
	return loader_read(&site->context, site->app, test_located(site->f, path));
}

static const struct loader *enter(struct site *site, const struct loader *from, const char *path)
{
	return loader_enter(&site->context, from, test_located(site->f, path));
}

static void link_to(const char *target, const char *path)
{
	assert_int_equal(symlink(target, path), 0);
}

static bool logged(struct site *site, const struct str_list *list, const char *path)
{
	return str_list_has(list, fs_absolute(site->fs, &site->f->arena, str_from(path)));
}

static void names_files_as_the_user_would(void **state)
{
	struct site *site = open_site(state, true);
	const struct source *file = read_file(site, "./sub//inner.yaml");
	const struct loader *base = enter(site, site->app, "../base");

	assert_str(file->path, "app/sub/inner.yaml");
	assert_string_equal(file->text.ptr, "inner");
	assert_str(loader_read_kustomization(&site->context, base, NO_POS)->path,
		   "base/kustomization.yml");

	link_to("../base", "app/shortcut");
	base = enter(site, site->app, "shortcut");
	assert_str(base->shown, "app/shortcut");
	assert_str(loader_show(&site->f->arena, base, STR("../other")), "other");
	fs_close(site->fs);
}

static void keeps_reads_within_the_root(void **state)
{
	struct site *site = open_site(state, true);
	struct diag *diag = &site->f->diag;

	link_to("../base/kustomization.yml", "app/file-out");
	link_to("../base", "app/folder-out");
	link_to("../app/sub/inner.yaml", "base/back-in");
	assert_null(read_file(site, "../base/kustomization.yml"));
	assert_true(str_contains(assert_error(diag, "is outside")->hint, STR("--load-restrictor")));
	assert_null(read_file(site, "file-out"));
	assert_error(diag, "through a symbolic link");
	assert_null(read_file(site, "folder-out/kustomization.yml"));
	assert_error(diag, "through a symbolic link");
	assert_str(read_file(site, "../base/back-in")->text, "inner");

	/* ".." is applied to the text, before the link is followed. */
	assert_str(read_file(site, "folder-out/../sub/inner.yaml")->text, "inner");
	fs_close(site->fs);
}

static void reads_anywhere_without_the_restriction(void **state)
{
	struct site *site = open_site(state, false);
	struct str absolute = fs_absolute(site->fs, &site->f->arena, STR("base/kustomization.yml"));

	assert_str(read_file(site, "../base/kustomization.yml")->text, "base");
	assert_str(read_file(site, absolute.ptr)->text, "base");
	fs_close(site->fs);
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
	struct site *site = open_site(state, false);

	link_to("loop", "app/loop");
	scratch_write(site->f, "app/huge", "");
	assert_int_equal(truncate("app/huge", LIMIT_FILE_BYTES + 1), 0);
	assert_int_equal(mkfifo("app/pipe", S_IRWXU), 0);
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		assert_null(read_file(site, cases[i][0]));
		assert_error(&site->f->diag, cases[i][1]);
	}
	assert_null(
		loader_read(&site->context, site->app, (struct located){STR("sub/inner.yaml\0x")}));
	fs_close(site->fs);
}

static void suggests_the_nearest_name(void **state)
{
	static const char *const cases[][2] = {
		{"sub/iner.yaml", "`sub/inner.yaml`"},
		{"Sub/inner.yaml", "case-sensitive"},
		{"sub/*.yaml", "wildcards"},
	};
	struct site *site = open_site(state, true);

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		assert_null(read_file(site, cases[i][0]));
		assert_true(str_contains(assert_error(&site->f->diag, "does not exist")->hint,
					 str_from(cases[i][1])));
	}
	fs_close(site->fs);
}

static void wants_exactly_one_kustomization(void **state)
{
	struct site *site = open_site(state, true);

	assert_null(
		loader_read_kustomization(&site->context, enter(site, site->app, "sub"), NO_POS));
	assert_error(&site->f->diag, "`app/sub` has no kustomization.yaml");
	assert_int_equal(mkdir("app/Kustomization", S_IRWXU), 0);
	assert_non_null(loader_read_kustomization(&site->context, site->app, NO_POS));
	scratch_write(site->f, "app/kustomization.yml", "");
	assert_null(loader_read_kustomization(&site->context, site->app, NO_POS));
	assert_error(&site->f->diag, "both kustomization.yaml and kustomization.yml");
	fs_close(site->fs);
}

static void refuses_cycles(void **state)
{
	struct site *site = open_site(state, true);

	assert_null(enter(site, enter(site, site->app, "../base"), "../app"));
	assert_error(&site->f->diag, "app -> base -> app");
	assert_null(enter(site, site->app, ".."));
	assert_error(&site->f->diag, "contains `app`");
	link_to(".", "app/self");
	assert_null(enter(site, site->app, "self"));
	assert_error(&site->f->diag, "cycle");
	fs_close(site->fs);
}

static void limits_the_chain_of_bases(void **state)
{
	struct site *site = open_site(state, true);
	struct loader deep = *site->app;

	deep.depth = LIMIT_BASE_CHAIN - 1;

	const struct loader *last = enter(site, &deep, "sub");

	assert_non_null(last);
	assert_null(enter(site, last, "../../base"));
	assert_error(&site->f->diag, "limit of 2000");
	fs_close(site->fs);
}

static void tells_files_from_bases(void **state)
{
	struct site *site = open_site(state, true);
	struct load_entry entry;

	scratch_write(site->f, "app/plain", "text");
	scratch_write(site->f, "app/v1.2/kustomization.yaml", "");
	assert_true(
		loader_resolve(&site->context, site->app, test_located(site->f, "plain"), &entry));
	assert_true(entry.file && !entry.base);
	assert_true(
		loader_resolve(&site->context, site->app, test_located(site->f, "v1.2"), &entry));
	assert_true(entry.base && !entry.file);
	fs_close(site->fs);
}

static void logs_all_that_decided_the_result(void **state)
{
	struct site *site = open_site(state, true);
	struct source_list schemas = {0};

	link_to("hop", "app/link");
	link_to("sub", "app/hop");
	scratch_write(site->f, "app/sub/first.json", "{}");
	scratch_write(site->f, "app/sub/notes.txt", "");
	assert_non_null(loader_read_kustomization(&site->context, site->app, NO_POS));
	assert_true(loader_read_schemas(&site->context, site->app, test_located(site->f, "link"),
					&schemas));
	assert_int_equal(schemas.count, 2);
	assert_str(schemas.items[0]->path, "app/link/first.json");

	assert_int_equal(site->log.read.count, 3);
	assert_true(logged(site, &site->log.read, "app/kustomization.yaml"));
	assert_true(logged(site, &site->log.read, "app/sub/inner.yaml"));
	assert_true(logged(site, &site->log.probed, "app/kustomization.yml"));
	assert_true(logged(site, &site->log.probed, "app/link"));
	assert_true(logged(site, &site->log.probed, "app/hop"));
	assert_true(logged(site, &site->log.probed, "app/sub"));
	assert_false(logged(site, &site->log.probed, "app") || site->log.unpinned);
	fs_close(site->fs);
}

static void lists_kinds_without_following_links(void **state)
{
	struct site *site = open_site(state, true);
	struct fs_entries entries;

	link_to("sub", "app/link");
	assert_int_equal(fs_list(site->fs, &site->f->arena, site->app->root, &entries), 0);
	assert_int_equal(entries.count, 3);
	assert_int_equal(entries.items[0].kind, FS_FILE);
	assert_int_equal(entries.items[1].kind, FS_LINK);
	assert_int_equal(entries.items[2].kind, FS_FOLDER);
	fs_close(site->fs);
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
