#include "argocd_support.h"

#define PLAIN "  source: {path: app}\n"
#define OPTIONS(options) "  source: {path: app, directory: {" options "}}\n"

static void write_tree(struct fixture *f)
{
	scratch_write(f, "app/a.yml", MAP_NAMED("a") "---\n# nothing\n---\n" MAP_NAMED("b"));
	scratch_write(f, "app/m/deep.yaml", MAP_NAMED("deep"));
	scratch_write(
		f, "app/z.json",
		"{\"apiVersion\": \"v1\", \"kind\": \"Pod\", \"metadata\": {\"name\": \"z\"}}");
	scratch_write(f, "app/other.txt", MAP_NAMED("text"));
}

static void files_come_in_name_order(void **state)
{
	struct fixture *f = *state;

	write_tree(f);
	assert_str(render(f, PLAIN).names, "prod/a prod/b prod/z");

	struct rendered rendered = render(f, OPTIONS("recurse: true"));

	assert_str(rendered.names, "prod/a prod/b prod/deep prod/z");
	assert_true(has_path(&rendered.log.probed, "/app") &&
		    has_path(&rendered.log.probed, "/app/m"));
	assert_true(has_path(&rendered.log.read, "/app/m/deep.yaml"));
	assert_str(render(f, OPTIONS("disableExtensionFilter: true, include: '*.txt'")).names,
		   "prod/text");
}

static void exclude_beats_include(void **state)
{
	struct fixture *f = *state;

	write_tree(f);
	assert_str(
		render(f, OPTIONS("recurse: true, include: '*.{yaml,yml}', exclude: 'a*'")).names,
		"prod/deep");
	assert_null(f->diag.first);
	assert_str(render(f, OPTIONS("include: '[a'")).names, "");
	assert_string_equal(f->diag.first->rule, "bad-pattern");
}

static void what_is_no_manifest_is_passed_over(void **state)
{
	struct fixture *f = *state;

	scratch_write(f, "app/a.yaml", MAP_NAMED("a"));
	scratch_write(f, "app/empty.yaml", "");
	scratch_write(f, "app/marked.yaml", "# +argocd:skip-file-rendering\n" MAP_NAMED("b"));
	scratch_write(f, "app/template.yaml", "a: {{ b }}: [\n");
	scratch_write(f, "app/values.yaml", "replicas: 1\nreplicas: 2\n");
	assert_str(render(f, PLAIN).names, "prod/a");
	assert_null(f->diag.first);
}

static void a_broken_manifest_is_an_error(void **state)
{
	struct fixture *f = *state;

	scratch_write(f, "app/a.yaml", MAP_NAMED("a") "---\nreplicas: 1\n");
	assert_false(render(f, PLAIN).ok);
	assert_int_equal(pos_resolve(assert_error(&f->diag, "no `kind`")->pos).line, 6);
	scratch_write(f, "app/a.yaml", MAP_NAMED("a") "data: [\n");
	assert_false(render(f, PLAIN).ok);
	assert_str(assert_error(&f->diag, "")->pos.source->path, "app/a.yaml");
}

static void values_have_the_types_of_yaml_1_1(void **state)
{
	struct fixture *f = *state;

	scratch_write(f, "app/a.yaml",
		      MAP_NAMED("a") "spec: {a: yes, b: 'yes', c: 0644, d: 2024-01-01, 1: x}\n");
	assert_holds(render(f, PLAIN).text,
		     "spec:\n  \"1\": x\n  a: true\n  b: \"yes\"\n  c: 420\n  d: \"2024-01-01\"\n");
}

static void links_to_files_are_followed_within_the_repository(void **state)
{
	struct fixture *f = *state;

	scratch_write(f, "app/a.yaml", MAP_NAMED("a"));
	scratch_write(f, "common/b.yaml", MAP_NAMED("b"));
	assert_int_equal(symlink("../common/b.yaml", "app/b.yaml"), 0);
	assert_int_equal(symlink("../common", "app/folder.yaml"), 0);
	assert_int_equal(symlink("absent", "app/dangling.yaml"), 0);
	assert_str(render(f, OPTIONS("recurse: true")).names, "prod/a prod/b");
	assert_int_equal(symlink("../../elsewhere.yaml", "app/c.yaml"), 0);
	assert_false(render(f, PLAIN).ok);
	assert_error(&f->diag, "outside the repository");
}

static void jsonnet_is_not_rendered(void **state)
{
	struct fixture *f = *state;

	scratch_write(f, "app/a.yaml", MAP_NAMED("a"));
	scratch_write(f, "app/main.jsonnet", "[]");
	assert_str(render(f, PLAIN).skipped, "it has a Jsonnet file, main.jsonnet");
	assert_str(render(f, OPTIONS("exclude: main.jsonnet")).names, "prod/a");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		SCRATCH_TEST(files_come_in_name_order),
		SCRATCH_TEST(exclude_beats_include),
		SCRATCH_TEST(what_is_no_manifest_is_passed_over),
		SCRATCH_TEST(a_broken_manifest_is_an_error),
		SCRATCH_TEST(values_have_the_types_of_yaml_1_1),
		SCRATCH_TEST(links_to_files_are_followed_within_the_repository),
		SCRATCH_TEST(jsonnet_is_not_rendered),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
