#include "changes.h"

#define RUNNING(image, more) "containers: [{name: a, image: '" image "'" more "}]"
#define WORKLOAD(type, kind, spec, image) \
	OBJECT(type, kind, "w", "spec: {" spec " template: {spec: {" RUNNING(image, "") "}}}")
#define assert_bump(type, kind, spec, expected)                                             \
	assert_judged(WORKLOAD(type, kind, spec, "a:1"), WORKLOAD(type, kind, spec, "a:2"), \
		      expected)

static void a_new_template_restarts_pods(void **state)
{
	struct fixture *f = *state;

	assert_bump("apps/v1", "DaemonSet", "", "DaemonSet w will restart\n");
	assert_bump("argoproj.io/v1alpha1", "Rollout", "", "Rollout w will restart\n");
	assert_bump("apps/v1", "StatefulSet", "updateStrategy: {type: OnDelete},",
		    "StatefulSet w will change its pods only as they are deleted\n");
	assert_judged(DEPLOYMENT(RUNNING("${A}", "")), DEPLOYMENT(RUNNING("${B}", "")),
		      "Deployment web will restart\n");
}

static void other_changes_do_not(void **state)
{
	struct fixture *f = *state;

	assert_bump("apps/v1", "ReplicaSet", "", "");
	assert_bump("apps/v1", "Deployment", "replicas: 0,", "");
	assert_judged(WORKLOAD("apps/v1", "Deployment", "replicas: 1,", "a"),
		      WORKLOAD("apps/v1", "Deployment", "replicas: 2,", "a"), "");
	assert_judged(OBJECT("batch/v1", "CronJob", "c",
			     "spec: {jobTemplate: {" POD_SPEC(RUNNING("a:1", "")) "}}"),
		      OBJECT("batch/v1", "CronJob", "c",
			     "spec: {jobTemplate: {" POD_SPEC(RUNNING("a:2", "")) "}}"),
		      "");
	assert_judged(
		DEPLOYMENT(RUNNING("a:1", ", resources: {limits: {cpu: 1}}")),
		DEPLOYMENT(RUNNING(
			"a:1",
			", resources: {limits: {cpu: 1000m}}, imagePullPolicy: IfNotPresent, env: []")),
		"");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(a_new_template_restarts_pods),
		FIXTURE_TEST(other_changes_do_not),
	};

	return cmocka_run_group_tests(tests, store_setup, store_teardown);
}
