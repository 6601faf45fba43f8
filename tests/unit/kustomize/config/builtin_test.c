#include "kustomize/config/builtin.h"

#include "support.h"
#include "yaml/read/read.h"

static bool decode_text(struct fixture *f, const char *text, struct builtin *builtin)
{
	struct yaml_documents documents;

	assert_true(
		yaml_read_resources(&f->arena, &f->diag, NULL, test_source(f, text), &documents));
	return builtin_decode(&f->arena, &f->diag, documents.roots.items[0], builtin);
}

static void numbers_become_strings_as_printed(void **state)
{
	static const char *const expected[] = {"31", "1.1", "true", "yes", "3.1415927", "1000"};
	struct builtin builtin;

	assert_true(decode_text(
		*state,
		"kind: LabelTransformer\n"
		"unknown: ignored\n"
		"labels: {a: 0x1F, b: 1.10, c: True, d: yes, e: 3.14159265359, f: 1e3}\n",
		&builtin));
	assert_int_equal(builtin.kind, BUILTIN_LABELS);
	assert_int_equal(builtin.pairs.count, COUNT_OF(expected));
	for (size_t i = 0; i < COUNT_OF(expected); i++)
		assert_str(builtin.pairs.items[i].value.text, expected[i]);
	assert_null(builtin.field_specs.items);
}

static void promoted_fields_take_only_strings(void **state)
{
	struct fixture *f = *state;
	struct builtin builtin;

	assert_true(
		decode_text(f, "{kind: PatchTransformer, target: {labelSelector: 5}}", &builtin));
	assert_str(builtin.patch.target->label_selector.text, "5");
	assert_false(decode_text(f, "{kind: PatchTransformer, target: {name: 5}}", &builtin));
	assert_error(&f->diag, "name must be a string");
	assert_false(
		decode_text(f, "{kind: ConfigMapGenerator, options: {labels: {a: 5}}}", &builtin));
	assert_error(&f->diag, "a must be a string");
}

static void affix_plugins_read_yaml_directly(void **state)
{
	struct builtin builtin;

	assert_true(decode_text(*state,
				"kind: PrefixSuffixTransformer\n"
				"Prefix: ignored\n"
				"suffix: 3.14159265359\n"
				"fieldSpecs: [null, {kind: 5, create: yes}]\n",
				&builtin));
	assert_str(builtin.affix.prefix.text, "");
	assert_str(builtin.affix.suffix.text, "3.14159265359");
	assert_int_equal(builtin.field_specs.count, 1);
	assert_str(builtin.field_specs.items[0].gvk.kind, "5");
	assert_true(builtin.field_specs.items[0].create);
}

static void names_default_to_metadata(void **state)
{
	struct builtin builtin;

	assert_true(decode_text(*state,
				"kind: SecretGenerator\n"
				"metadata: {name: outer, namespace: shop}\n"
				"name: inner\n"
				"type: custom\n",
				&builtin));
	assert_str(builtin.generator.name.text, "inner");
	assert_str(builtin.generator.namespace.text, "shop");
	assert_str(builtin.generator.type.text, "custom");
}

static void an_unknown_kind_names_the_nearest(void **state)
{
	struct fixture *f = *state;
	struct builtin builtin;

	assert_false(decode_text(f, "kind: LabelsTransformer", &builtin));
	assert_str(assert_error(&f->diag, "no built-in plugin")->hint,
		   "did you mean `LabelTransformer`?");
}

static void configurations_are_strict(void **state)
{
	struct fixture *f = *state;
	struct spec_tables tables;

	assert_true(spec_tables_read(
		&f->arena, &f->diag,
		test_source(f, "images: [{kind: Job, path: a/b, create: yes}]\n"
			       "nameReference: [{kind: Secret, fieldSpecs: [{path: c}]}]"),
		&tables));
	assert_str(tables.specs[SPECS_IMAGES].items[0].gvk.kind, "Job");
	assert_true(tables.specs[SPECS_IMAGES].items[0].create);
	assert_str(tables.references.items[0].target.kind, "Secret");
	assert_str(tables.references.items[0].referrers.items[0].path, "c");

	assert_false(spec_tables_read(&f->arena, &f->diag, test_source(f, "image: []"), &tables));
	assert_error(&f->diag, "unknown field");
	assert_false(spec_tables_read(&f->arena, &f->diag, test_source(f, "images: []\nimages: []"),
				      &tables));
	assert_error(&f->diag, "images");
}

static void a_file_holds_one_replacement_or_a_list(void **state)
{
	struct fixture *f = *state;
	struct replacements list = {0};

	assert_true(
		replacements_read(&f->arena, &f->diag, test_source(f, "sourceValue: 5"), &list));
	assert_true(replacements_read(&f->arena, &f->diag,
				      test_source(f, "- source: {kind: Job}\n- path: ignored"),
				      &list));
	assert_int_equal(list.count, 3);
	assert_str(list.items[0].source_value->text, "5");
	assert_str(list.items[1].source->kind.text, "Job");
	assert_str(list.items[2].path.text, "");
	assert_false(replacements_read(&f->arena, &f->diag, test_source(f, "# nothing"), &list));
	assert_error(&f->diag, "empty");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(numbers_become_strings_as_printed),
		FIXTURE_TEST(promoted_fields_take_only_strings),
		FIXTURE_TEST(affix_plugins_read_yaml_directly),
		FIXTURE_TEST(names_default_to_metadata),
		FIXTURE_TEST(an_unknown_kind_names_the_nearest),
		FIXTURE_TEST(configurations_are_strict),
		FIXTURE_TEST(a_file_holds_one_replacement_or_a_list),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
