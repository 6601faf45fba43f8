#include "scratch.h"

#include "base/core/path.h"
#include "kustomize/render/build.h"

#define MAP "{apiVersion: v1, kind: ConfigMap, metadata: {name: map}}\n"
#define REMOTE "https://example.invalid/team/repository" /* no build here has `remotes` */
#define CHART \
	"helmCharts: [{name: chart, valuesFile: main.yaml, additionalValuesFiles: [more.yaml]}]\n"
#define FUNCTION(path)                                                                   \
	"apiVersion: example.com/v1\nkind: Decrypt\nfiles: [secret.enc, ./absent.enc]\n" \
	"metadata:\n  name: decrypt\n  annotations:\n"                                   \
	"    config.kubernetes.io/function: 'exec: {path: " path "}'\n"

/* Each of these needs a resource called `far`. */
#define NEEDS_FAR                                                                   \
	"patches:\n- path: patch.yaml\n- {target: {name: far}, path: patch.yaml}\n" \
	"patchesStrategicMerge: [patch.yaml]\n"                                     \
	"replicas: [{name: far, count: 2}]\nimages: [{name: far, newTag: new}]\n"   \
	"configMapGenerator: [{name: far, behavior: merge, envs: [far.env]}]\n"     \
	"vars: [{name: FAR, objref: {apiVersion: v1, kind: Service, name: far}}]\n" \
	"replacements: [{source: {kind: Service, name: far}, targets: [{select: {name: map}}]}]\n"

struct outcome {
	bool built;
	size_t resources, complaints;
	struct load_log log;
};

/* Builds `app` three times with one builder, so that the last takes its bases from the cache. */
static struct outcome build(struct fixture *f, struct build_options options)
{
	struct fs *fs = fs_open_disk();
	struct schema_store *store = schema_store_new();
	struct builder *builder =
		builder_new((struct storage){fs}, schemas_default(store), &options);
	struct outcome outcome;

	for (int run = 0; run < 3; run++) {
		struct diag diag = {.arena = &f->arena};
		struct build_request request = {&(struct root){STR("app")}, &f->arena, &diag,
						.log = &outcome.log};
		struct resource_set resources = {0};

		outcome = (struct outcome){0};
		outcome.built = build_root(builder, &request, &resources);
		outcome.resources = resources.count;
		for (const struct diagnostic *each = diag.first; each; each = each->next)
			outcome.complaints +=
				each->severity == SEVERITY_ERROR || each->severity == SEVERITY_LINT;
	}
	ARRAY_EACH(path, &outcome.log.read)
		*path = str_copy(&f->arena, path_base(*path));
	ARRAY_EACH(path, &outcome.log.probed)
		*path = str_copy(&f->arena, path_base(*path));
	builder_free(builder);
	schema_store_free(store);
	fs_close(fs);
	return outcome;
}

static unsigned needs_of_failure(struct fixture *f, struct plugin_options plugins)
{
	struct outcome outcome = build(f, (struct build_options){.plugins = plugins});

	assert_false(outcome.built);
	return outcome.log.needs;
}

static struct outcome build_without(struct fixture *f, unsigned needs)
{
	return build(f, (struct build_options){.lints = true, .leaves_out = needs});
}

static void write_overlay(struct fixture *f, const char *base)
{
	scratch_write(f, "base/kustomization.yaml", base);
	scratch_write(f, "base/plugin.yaml", FUNCTION("./decrypt"));
	scratch_write(f, "app/kustomization.yaml", "resources: [../base, map.yaml]\n" NEEDS_FAR);
	scratch_write(f, "app/map.yaml", MAP);
	scratch_write(f, "app/far.env", "a=b\n");
	scratch_write(f, "app/patch.yaml",
		      "{apiVersion: v1, kind: Service, metadata: {name: far}}");
}

static struct load_log assert_left_out(struct fixture *f, const char *base, unsigned need)
{
	write_overlay(f, base);
	assert_int_equal(needs_of_failure(f, (struct plugin_options){0}), need);

	struct outcome outcome = build_without(f, NEEDS_ALL);

	assert_true(outcome.built);
	assert_int_equal(outcome.complaints, 0);
	assert_int_equal(outcome.resources, 2);
	assert_int_equal(outcome.log.needs, need);
	assert_false(outcome.log.unpinned);
	assert_true(str_list_has(&outcome.log.read, STR("patch.yaml")));
	assert_true(build_without(f, need).built);
	return outcome.log;
}

static void a_remote_is_left_out_wherever_it_stands(void **state)
{
	static const char *const bases[] = {
		"resources: [" REMOTE "]",
		"resources: ['ssh://example.invalid/some/repository']",
		"components: [" REMOTE "]",
		"transformers: [" REMOTE "]",
		"crds: [" REMOTE "]",
		"configurations: [" REMOTE "]",
		"openapi: {path: '" REMOTE "'}",
		"patches: [{path: '" REMOTE "'}]",
		"patchesStrategicMerge: [" REMOTE "]",
		"patchesJson6902: [{path: '" REMOTE "', target: {name: a}}]",
		"replacements: [{path: '" REMOTE "'}]",
		"configMapGenerator: [{name: far, envs: ['" REMOTE "']}]",
	};

	for (size_t i = 0; i < COUNT_OF(bases); i++)
		assert_left_out(*state, bases[i], NEEDS_NETWORK);
}

static void a_chart_that_is_left_out_still_names_its_files(void **state)
{
	scratch_write(*state, "base/main.yaml", "");
	scratch_write(*state, "base/charts/chart/templates/pod.yaml", "");

	struct load_log log = assert_left_out(*state, CHART, NEEDS_HELM);

	assert_true(str_list_has(&log.read, STR("main.yaml")));
	assert_true(str_list_has(&log.read, STR("pod.yaml")));
	assert_true(str_list_has(&log.probed, STR("templates")));
	assert_true(str_list_has(&log.probed, STR("more.yaml")));
}

static void a_chart_that_must_be_pulled_needs_the_network(void **state)
{
	write_overlay(*state, "helmCharts: [{name: chart, repo: '" REMOTE "'}]");
	assert_int_equal(build_without(*state, NEEDS_NETWORK).log.needs, NEEDS_NETWORK);
}

static void a_plugin_that_is_left_out_still_names_its_files(void **state)
{
	static const char *const bases[] = {"generators: [plugin.yaml]",
					    "transformers: [plugin.yaml]",
					    "validators: [plugin.yaml]"};

	scratch_write(*state, "base/decrypt", "");
	scratch_write(*state, "base/secret.enc", "");
	for (size_t i = 0; i < COUNT_OF(bases); i++) {
		struct load_log log = assert_left_out(*state, bases[i], NEEDS_PLUGIN);

		assert_true(str_list_has(&log.read, STR("plugin.yaml")));
		assert_true(str_list_has(&log.read, STR("decrypt")));
		assert_true(str_list_has(&log.read, STR("secret.enc")));
		assert_true(str_list_has(&log.probed, STR("absent.enc")));
	}
}

static void a_miss_is_an_error_where_nothing_was_left_out(void **state)
{
	write_overlay(*state, "resources: []");
	assert_false(build_without(*state, NEEDS_ALL).built);

	/* A remote beside the base cannot hold the target of the base's own patch. */
	scratch_write(*state, "app/kustomization.yaml", "resources: [" REMOTE ", ../base]");
	scratch_write(*state, "base/kustomization.yaml", "replicas: [{name: far, count: 2}]");
	assert_false(build_without(*state, NEEDS_ALL).built);
}

static void a_program_that_is_not_installed_is_a_need(void **state)
{
	struct plugin_options all = {
		.helm_command = STR("absent-helm"), .enable_plugins = true, .enable_exec = true};

	write_overlay(*state, CHART);
	scratch_write(*state, "base/more.yaml", "");
	assert_int_equal(needs_of_failure(*state, all), NEEDS_HELM);
	write_overlay(*state, "generators: [plugin.yaml]");
	assert_int_equal(needs_of_failure(*state, all), 0);
	scratch_write(*state, "base/plugin.yaml", FUNCTION("absent-decrypt"));
	assert_int_equal(needs_of_failure(*state, all), NEEDS_PLUGIN);
}

static void what_the_deploying_tool_forbids_is_a_plain_error(void **state)
{
	static const char *const bases[] = {CHART, "generators: [plugin.yaml]"};
	struct build_options options = {.plugins.forbidden_by = "Flux", .leaves_out = NEEDS_ALL};

	for (size_t i = 0; i < COUNT_OF(bases); i++) {
		write_overlay(*state, bases[i]);

		struct outcome outcome = build(*state, options);

		assert_false(outcome.built);
		assert_int_equal(outcome.log.needs, 0);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		SCRATCH_TEST(a_remote_is_left_out_wherever_it_stands),
		SCRATCH_TEST(a_chart_that_is_left_out_still_names_its_files),
		SCRATCH_TEST(a_chart_that_must_be_pulled_needs_the_network),
		SCRATCH_TEST(a_plugin_that_is_left_out_still_names_its_files),
		SCRATCH_TEST(a_miss_is_an_error_where_nothing_was_left_out),
		SCRATCH_TEST(a_program_that_is_not_installed_is_a_need),
		SCRATCH_TEST(what_the_deploying_tool_forbids_is_a_plain_error),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
