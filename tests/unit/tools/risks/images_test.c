#include "changes.h"

static struct str compared(struct fixture *f, const char *before, const char *after)
{
	struct image_changes changes = images_compare(&f->arena, test_change(f, before, after));
	struct buf out = {0};

	ARRAY_EACH(each, &changes)
		buf_printf(&out, "%.*s (%.*s): %.*s -> %.*s\n", STR_ARG(each->resource),
			   STR_ARG(each->container), STR_ARG(each->before), STR_ARG(each->after));
	return buf_finish(&out, &f->arena);
}

#define CONTAINERS(list) DEPLOYMENT("containers: [" list "]")
#define VALUES(values) RELEASE("values: {" values "}")

static void containers_are_paired_by_name_and_then_by_image(void **state)
{
	struct fixture *f = *state;

	assert_str(
		compared(
			f,
			CONTAINERS(
				"{name: a, image: 'a:1'}, {name: b, image: 'b:1'}, {name: c, image: 'c:1'}, {name: d, image: d}"),
			CONTAINERS(
				"{name: new, image: e}, {name: b2, image: 'b:1'}, {name: c2, image: 'c:2'}, {name: a, image: 'z:1'}")),
		"Deployment web (new):  -> e\nDeployment web (c2): c:1 -> c:2\nDeployment web (a): a:1 -> z:1\nDeployment web (d): d -> \n");
	assert_str(compared(f, "", CONTAINERS("{name: a, image: a}")),
		   "Deployment web (a):  -> a\n");
}

static void values_of_a_chart_are_read(void **state)
{
	struct fixture *f = *state;

	assert_str(
		compared(
			f,
			VALUES("containers: {main: {image: {registry: r.example, repository: a, tag: '1'}}}"),
			VALUES("containers: {main: {image: {registry: r.example, repository: a, tag: '2@sha256:ab'}}}")),
		"HelmRelease app (main): r.example/a:1 -> r.example/a:2@sha256:ab\n");
	assert_str(compared(f, VALUES("image: a, imageTag: 1"), VALUES("image: a, imageTag: 2")),
		   "HelmRelease app (): a:1 -> a:2\n");
	assert_str(compared(f, VALUES("image: {tag: v1}"), VALUES("image: {tag: v2}")),
		   "HelmRelease app (): :v1 -> :v2\n");
	assert_str(compared(f, VALUES("image: 'https://a.example/1.png'"),
			    VALUES("image: {registry: r.example}")),
		   "");
}

#define CHART(version) RELEASE("chart: {spec: {chart: redis, version: " version "}}")
#define OCI(tag)                                                    \
	OBJECT("source.toolkit.fluxcd.io/v1", "OCIRepository", "o", \
	       "spec: {url: 'oci://r.example/c', ref: {tag: " tag "}}")
#define APPLICATION(version)                                         \
	OBJECT("argoproj.io/v1alpha1", "Application", "a",           \
	       "spec: {sources: [{path: x, targetRevision: " version \
	       "}, {chart: redis, targetRevision: " version "}]}")

static void versions_of_charts_are_listed(void **state)
{
	struct fixture *f = *state;

	assert_str(
		compared(f, CHART("v1") OCI("v1") APPLICATION("v1"),
			 CHART("v2") OCI("v2") APPLICATION("v2")),
		"HelmRelease app (chart): redis:v1 -> redis:v2\nOCIRepository o (): r.example/c:v1 -> r.example/c:v2\nApplication a (chart): redis:v1 -> redis:v2\n");
}

static void a_secret_is_not_shown(void **state)
{
	struct fixture *f = *state;
	struct change *change =
		test_change(f, VALUES("image: 'me:word@r.example/a'"), VALUES("image: private"));

	secret_mark(&f->arena, node_get(change->items[0].after->root, STR("spec")));

	struct image_changes changes = images_compare(&f->arena, change);

	assert_int_equal(changes.count, 1);
	assert_str(changes.items[0].before, "(secret)");
	assert_str(changes.items[0].after, "(secret)");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(containers_are_paired_by_name_and_then_by_image),
		FIXTURE_TEST(values_of_a_chart_are_read),
		FIXTURE_TEST(versions_of_charts_are_listed),
		FIXTURE_TEST(a_secret_is_not_shown),
	};

	return cmocka_run_group_tests(tests, store_setup, store_teardown);
}
