/* The table itself is tested with tests/update_cases.py, which a real server has confirmed. */
#include "changes.h"

#include "tools/risks/placeholders.h"

#define JOB(name, image)                \
	OBJECT("batch/v1", "Job", name, \
	       POD_SPEC("restartPolicy: Never, containers: [{name: a, image: '" image "'}]"))
#define MARKED(marks) "once, annotations: {" marks "}"
#define REPLACED "Job once is deleted and created again, since `spec.template` cannot be changed\n"

static void a_finding_names_the_place_and_the_earlier_value(void **state)
{
	struct fixture *f = *state;

	assert_judged(
		JOB("once", "a:1"), JOB("once", "a:2"),
		"immutable-field: `spec.template` of an existing Job cannot be changed (in Job once (batch/v1), spec.template.spec.containers[name=a].image was `a:1`)\n");
}

static void what_a_deployer_replaces_is_a_risk(void **state)
{
	struct fixture *f = *state;
	struct change *change = test_change(f, JOB("once", "a:1"), JOB("once", "a:2"));

	change->items[0].is_forced = true;
	assert_str(judge(f, change), REPLACED);
	assert_judged(JOB("once", "a:1"),
		      JOB(MARKED("kustomize.toolkit.fluxcd.io/force: Enabled"), "a:2"), REPLACED);
	assert_judged(
		JOB("once", "a:1"),
		JOB(MARKED("argocd.argoproj.io/sync-options: 'Prune=false, Force=true'"), "a:2"),
		REPLACED);
	assert_judged(JOB("once", "a:1"), JOB(MARKED("argocd.argoproj.io/hook: PreSync"), "a:2"),
		      REPLACED);
	assert_judged(JOB("once", "a:1"), JOB(MARKED("helm.sh/hook: pre-upgrade"), "a:2"),
		      REPLACED);
	assert_judged(JOB("once", "a:1"),
		      JOB(MARKED("kustomize.toolkit.fluxcd.io/ssa: IfNotPresent"), "a:2"), "");
}

static void a_new_name_hash_makes_a_new_object(void **state)
{
	struct fixture *f = *state;
	struct change *change = test_change(f, JOB("once-1", "a:1"), JOB("once-2", "a:2"));

	change->items[0].before = change->items[1].before;
	change->count = 1;
	assert_str(judge(f, change), "");
}

static void only_a_certain_difference_counts(void **state)
{
	struct fixture *f = *state;

	assert_judged(JOB("once", "a:1"), JOB("once", "a:${TAG}"), "");
	assert_true(may_become_equal(STR("${A}"), STR("${B}")));
	assert_true(may_become_equal(STR("${A}"), STR("")));
	assert_true(may_become_equal(STR("x/${A}:1"), STR("x/y:1")));
	assert_false(may_become_equal(STR("${A}/x:1"), STR("${A}/x:2")));
	assert_false(may_become_equal(STR("${A}x${B}"), STR("${A}y${B}")));
	assert_false(may_become_equal(STR("x/${A}"), STR("y/z")));
	assert_false(may_become_equal(STR("echo $HOME"), STR("echo $PATH")));
	assert_false(may_become_equal(STR("${"), STR("a")));
}

static void a_secret_is_not_quoted(void **state)
{
	struct fixture *f = *state;

	assert_judged(
		OBJECT("v1", "Secret", "s", "immutable: true, data: {k: b2xk}"),
		OBJECT("v1", "Secret", "s", "immutable: true, stringData: {k: new}"),
		"immutable-field: `data` of an immutable Secret cannot be changed (in Secret s (v1), data.k is changed)\n");
}

#define SELECTING(app)                                     \
	OBJECT("apps/v1", "DaemonSet", "d",                \
	       "spec: {selector: {matchLabels: {app: " app \
	       "}}, template: {metadata: {labels: {app: d}}, spec: {containers: [{name: a, image: a}]}}}")

static void mending_an_invalid_object_is_only_a_note(void **state)
{
	struct fixture *f = *state;

	assert_true(str_starts_with(judge(f, test_change(f, SELECTING("typo"), SELECTING("d"))),
				    STR("note immutable-field")));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(a_finding_names_the_place_and_the_earlier_value),
		FIXTURE_TEST(what_a_deployer_replaces_is_a_risk),
		FIXTURE_TEST(a_new_name_hash_makes_a_new_object),
		FIXTURE_TEST(only_a_certain_difference_counts),
		FIXTURE_TEST(a_secret_is_not_quoted),
		FIXTURE_TEST(mending_an_invalid_object_is_only_a_note),
	};

	return cmocka_run_group_tests(tests, store_setup, store_teardown);
}
