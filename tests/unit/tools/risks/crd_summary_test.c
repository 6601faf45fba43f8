#include "changes.h"

#define NAMED_CRD(name, spec)                                               \
	OBJECT("apiextensions.k8s.io/v1", "CustomResourceDefinition", name, \
	       "spec: {names: {kind: Widget}, " spec "}")
#define CRD(versions) NAMED_CRD("w", "versions: [" versions "]")
#define SCHEMA(schema) \
	CRD("{name: v1, schema: {openAPIV3Schema: {properties: {spec: {" schema "}}}}}")

static struct str summary(struct fixture *f, const char *before, const char *after)
{
	struct str_list lines = crd_summarize(&f->arena, test_change(f, before, after)->items[0]);

	return str_join(&f->arena, &lines, STR("\n"));
}

static void versions(void **state)
{
	struct fixture *f = *state;

	assert_str(summary(f, "", CRD("{name: v1}, {name: v2}")),
		   "defines Widget (Namespaced) in v1, v2");
	assert_str(
		summary(f, CRD("{name: v0}, {name: v1, served: true, storage: true}"),
			CRD("{name: v1, subresources: {status: {}}}, {name: v2, storage: true}")),
		"v0 is removed\nv2 is added\nobjects are now stored as v2, not v1\nv1 is no longer served\nv1: changes `subresources`");
}

static void fields(void **state)
{
	struct fixture *f = *state;

	assert_str(
		summary(f,
			SCHEMA("properties: {old: {}, size: {type: string}, list: {items: {maximum: 2}}}"),
			SCHEMA("required: [size], description: x, x-kubernetes-validations: [{rule: 'true'}], properties: {size: {type: integer, default: 1}, list: {items: {maximum: 1}}, a: {properties: {inner: {}}}, b: {}, c: {}, d: {}, e: {}}")),
		"v1: 1 field removed: `spec.old`\n"
		"v1: 1 field with another type: `spec.size`\n"
		"v1: 1 field now required: `spec.size`\n"
		"v1: 1 field with other CEL rules: `spec`\n"
		"v1: 1 field with other limits: `spec.list[]`\n"
		"v1: 1 field with another default: `spec.size`\n"
		"v1: 5 fields added: `spec.a`, `spec.b`, `spec.c`, `spec.d` and 1 more\n"
		"1 description changed");
	assert_str(summary(f, SCHEMA("properties: {description: {}}"),
			   SCHEMA("properties: {description: {description: x}}")),
		   "only 1 description changed");
}

static void every_difference_gets_a_line(void **state)
{
	struct fixture *f = *state;

	assert_str(summary(f, NAMED_CRD("w", "scope: Cluster"),
			   NAMED_CRD("w, labels: {release: b}", "conversion: {strategy: None}")),
		   "spec: changes `conversion`, `scope`\nlabels: changes `release`");
	assert_str(summary(f, SCHEMA("required: [a, b]"), SCHEMA("required: [b, a]")),
		   "only the order or the form of its fields changed");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(versions),
		FIXTURE_TEST(fields),
		FIXTURE_TEST(every_difference_gets_a_line),
	};

	return cmocka_run_group_tests(tests, store_setup, store_teardown);
}
