#include "changes.h"

#define SECRET OBJECT("v1", "Secret", "tls", "")
#define CERTIFICATE(secret) \
	OBJECT("cert-manager.io/v1", "Certificate", "cert", "spec: {secretName: " secret "}")
#define USER(more) \
	DEPLOYMENT("containers: [], volumes: [{name: v, secret: {secretName: tls" more "}}]")
#define NEEDS_SECRET "this needs Secret tls, which is removed (in Deployment web)\n"

static void a_removed_object_is_still_needed(void **state)
{
	struct fixture *f = *state;

	assert_judged(SECRET USER(""), USER(""), "dangling-reference: " NEEDS_SECRET);
	assert_judged(SECRET USER(""), "", "");
	assert_judged(SECRET USER(", optional: true"), USER(", optional: true"), "");
	assert_judged(OBJECT("v1", "Secret",
			     "tls, annotations: {kustomize.toolkit.fluxcd.io/prune: disabled}", "")
			      USER(""),
		      USER(""), "");
}

static void a_controller_may_provide_it(void **state)
{
	struct fixture *f = *state;
	const char *expected =
		"dangling-reference: this needs the Secret that Certificate cert no longer provides (in Deployment web)\n";

	assert_judged(CERTIFICATE("tls") USER(""), USER(""), expected);
	assert_judged(CERTIFICATE("tls") USER(""), CERTIFICATE("other") USER(""), expected);
	assert_judged(SECRET USER(""), CERTIFICATE("tls") USER(""), "");
}

static void what_comes_in_may_take_over(void **state)
{
	struct fixture *f = *state;

	assert_judged(SECRET USER(""), RELEASE("") USER(""), "dangling-reference: " NEEDS_SECRET);
	assert_judged(SECRET USER(""), RELEASE("releaseName: tls") USER(""),
		      "note unresolved-reference: " NEEDS_SECRET);
	assert_judged(
		SECRET USER(""),
		OBJECT("a.example/v1", "Vaulted", "v", "spec: {secretName: tls}") USER(""),
		"note unresolved-reference: this needs Secret tls, which is removed (in Vaulted v)\nnote unresolved-reference: " NEEDS_SECRET);
}

static void what_every_cluster_has_is_not_missed(void **state)
{
	struct fixture *f = *state;

#define DEFAULT_USER DEPLOYMENT("containers: [], serviceAccountName: default")
	assert_judged(OBJECT("v1", "ServiceAccount", "default", "") DEFAULT_USER, DEFAULT_USER, "");
}

#define NAMESPACE OBJECT("v1", "Namespace", "shop", "")
#define WIDGETS                                                    \
	OBJECT("a.example/v1", "Widget", "w, namespace: shop", "") \
	OBJECT("a.example/v1", "Widget", "x, namespace: shop", "")
#define CRD                                                                                \
	OBJECT("apiextensions.k8s.io/v1", "CustomResourceDefinition", "widgets.a.example", \
	       "spec: {group: a.example, names: {kind: Widget}}")

static void a_namespace_or_crd_takes_its_objects_along(void **state)
{
	struct fixture *f = *state;

	assert_judged(
		NAMESPACE WIDGETS, WIDGETS,
		"dangling-reference: this needs Namespace shop, which is removed (in Widget shop/w)\n"
		"Namespace shop is deleted, with everything in it\n");
	assert_judged(
		CRD WIDGETS, WIDGETS,
		"dangling-reference: this needs CustomResourceDefinition widgets.a.example, which is removed (in Widget shop/w)\n"
		"CustomResourceDefinition widgets.a.example is deleted, with every object of its kind\n");
}

static void deleting_data_is_a_risk(void **state)
{
	struct fixture *f = *state;
	struct change *change =
		test_change(f,
			    OBJECT("v1", "PersistentVolumeClaim", "data", "")
				    OBJECT("apps/v1", "StatefulSet", "db", "") SECRET,
			    "");

	change->items[1].is_not_pruned = true;
	assert_str(
		judge(f, change),
		"PersistentVolumeClaim data is deleted, and its data too unless the volume is retained\n"
		"StatefulSet db is no longer deployed, but is not pruned\n");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(a_removed_object_is_still_needed),
		FIXTURE_TEST(a_controller_may_provide_it),
		FIXTURE_TEST(what_comes_in_may_take_over),
		FIXTURE_TEST(what_every_cluster_has_is_not_missed),
		FIXTURE_TEST(a_namespace_or_crd_takes_its_objects_along),
		FIXTURE_TEST(deleting_data_is_a_risk),
	};

	return cmocka_run_group_tests(tests, store_setup, store_teardown);
}
