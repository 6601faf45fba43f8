#include "kustomize/config/kustomization.h"

#include "support.h"

static const struct kustomization *must_read(struct fixture *f, const char *text)
{
	const struct kustomization *kustomization =
		kustomization_read(&f->arena, &f->diag, test_source(f, text));

	if (!kustomization) {
		fail_msg("%s", diag_first_error(&f->diag)->message.ptr);
		abort();
	}
	return kustomization;
}

static const struct diagnostic *must_refuse(struct fixture *f, const char *text, const char *words)
{
	assert_null(kustomization_read(&f->arena, &f->diag, test_source(f, text)));
	return assert_error(&f->diag, words);
}

static void fields_keep_their_positions(void **state)
{
	const struct kustomization *k = must_read(*state, "resources:\n"
							  "- a.yaml\n"
							  "patches:\n"
							  "- path: p.yaml\n"
							  "  target: {kind: Service}\n");

	assert_str(k->resources.items[0].text, "a.yaml");
	assert_int_equal(pos_resolve(k->resources.items[0].pos).line, 2);
	assert_int_equal(pos_resolve(k->patches.items[0].pos).line, 4);
	assert_str(k->patches.items[0].target->kind.text, "Service");
	assert_null(k->patches.items[0].options);
	assert_str(k->kind.text, "Kustomization");
}

static void spellings_apply_in_byte_order(void **state)
{
	struct fixture *f = *state;
	const struct kustomization *k = must_read(f, "namespace: lower\n"
						     "NameSpace: upper\n"
						     "commonAnnotations: {b: late, c: late}\n"
						     "CommonAnnotations: {d: early, b: early}\n"
						     "Images: [{name: a, newTag: x}, {name: b}]\n"
						     "images: [{newName: c}]\n");

	assert_str(k->namespace.text, "lower");
	assert_int_equal(k->common_annotations.count, 3);
	assert_str(k->common_annotations.items[0].value.text, "late");
	assert_str(k->common_annotations.items[2].key.text, "d");
	assert_int_equal(k->images.count, 1);
	assert_str(k->images.items[0].new_tag.text, "x");
	assert_str(k->images.items[0].new_name.text, "c");
	assert_string_equal(f->diag.first->rule, "duplicate-key");
}

static void null_is_absent_or_zero(void **state)
{
	const struct kustomization *k = must_read(*state, "resources: [null]\n"
							  "components: []\n"
							  "crds:\n"
							  "namespace: ~\n"
							  "commonAnnotations: {a: null}\n"
							  "generatorOptions: null\n");

	assert_int_equal(k->resources.count, 1);
	assert_str(k->resources.items[0].text, "");
	assert_non_null(k->components.items);
	assert_null(k->crds.items);
	assert_str(k->namespace.text, "");
	assert_str(k->common_annotations.items[0].value.text, "");
	assert_null(k->generator_options);
}

static void integers_and_bools_take_any_spelling(void **state)
{
	const struct kustomization *k =
		must_read(*state, "replicas: [{count: 0x10}, {count: 3.0}, {count: 1e2}]\n"
				  "generatorOptions: {immutable: yes}\n");

	assert_int_equal(k->replicas.items[0].count, 16);
	assert_int_equal(k->replicas.items[1].count, 3);
	assert_int_equal(k->replicas.items[2].count, 100);
	assert_true(k->generator_options->immutable);
	must_refuse(*state, "replicas: [{count: 1.5}]", "count must be a whole number");
	must_refuse(*state, "replicas: [{count: 1e30}]", "count must be a whole number");
}

static void old_spellings_move_and_warn_once(void **state)
{
	struct fixture *f = *state;
	const struct kustomization *k =
		must_read(f, "bases: [b]\n"
			     "resources: [r]\n"
			     "imageTags: [{name: i}]\n"
			     "configMapGenerator: [{env: old, envs: [new]}]\n"
			     "helmChartInflationGenerator: [{chartName: c, chartHome: h}]\n");

	assert_str(k->resources.items[1].text, "b");
	assert_str(k->images.items[0].name.text, "i");
	assert_str(k->config_map_generator.items[0].envs.items[1].text, "old");
	assert_str(k->helm_charts.items[0].name.text, "c");
	assert_str(k->helm_globals->chart_home.text, "h");
	assert_ptr_equal(f->diag.first, f->diag.last);
	assert_int_equal(f->diag.first->severity, SEVERITY_DEPRECATION);
	assert_str(f->diag.first->message,
		   "deprecated: bases (use resources), imageTags (use images)");
}

static void mistakes_get_a_fix(void **state)
{
	static const struct {
		const char *text, *message, *hint;
	} mistakes[] = {
		{"namesapce: a", "unknown field `namesapce`", "`namespace`"},
		{"images: [{tag: a}]", "in an entry of images", "`newTag`"},
		{"images: [{newTag: 1.10}]", "must be a string, not a number", "quote this value"},
		{"commonLabels: {live: yes}", "live must be a string", "quote this value"},
		{"patches: [p.yaml]", "an entry of patches must be a map", "path: FILE"},
		{"patches: [{kind: Service}]", "unknown field", "under `target`"},
		{"patches: [{patch: {a: b}}]", "patch must be a string", "|-"},
		{"secretGenerator: [{immutable: true}]", "unknown field", "under `options`"},
		{"configMapGenerator: [{type: a}]", "unknown field", "secretGenerator"},
		{"resources: a.yaml", "resources must be a list", "`- `"},
		{"labels: {a: b}", "labels must be a list", "pairs"},
		{"replicas: [{count: '3'}]", "a whole number", "remove the quotes"},
		{"spec: {}", "unknown field", "Flux"},
		{"kind: Kustomization\nbases: []", "empty", "resources: []"},
		{"kind: Kustomize\nresources: []", "not `Kustomize`", ""},
		{"apiVersion: v1\nkind: Component\nresources: []", "v1alpha1", ""},
		{"replacements: [{targets: [null]}]", "an entry of targets is empty", ""},
		{"- a", "must be a map", ""},
	};

	for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
		struct str hint = must_refuse(*state, mistakes[i].text, mistakes[i].message)->hint;

		if (*mistakes[i].hint && !str_contains(hint, str_from(mistakes[i].hint)))
			fail_msg("%s: the hint is %.*s", mistakes[i].text, STR_ARG(hint));
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(fields_keep_their_positions),
		FIXTURE_TEST(spellings_apply_in_byte_order),
		FIXTURE_TEST(null_is_absent_or_zero),
		FIXTURE_TEST(integers_and_bools_take_any_spelling),
		FIXTURE_TEST(old_spellings_move_and_warn_once),
		FIXTURE_TEST(mistakes_get_a_fix),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
