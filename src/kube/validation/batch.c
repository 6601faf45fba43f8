/* The group `batch`: Jobs and CronJobs. */
#include "base/text/dns_name.h"
#include "kube/rules/schedule.h"
#include "kube/validation/tables.h"

static void check_exit_codes(struct validator *validator, const struct route *requirement)
{
	struct route_list codes = select_all(validator, requirement, "values[]");
	bool is_in = str_is(select_text(validator, requirement, "operator"), "In");
	int64_t code, before = INT64_MIN;

	ARRAY_EACH(value, &codes) {
		if (!route_integer(value, &code))
			continue;
		if (is_in && !code)
			refuse(validator, value, NULL, "remove it",
			       "is 0, which is never a failure");
		if (code < before)
			refuse(validator, value, NULL, "sort the codes", "is out of order");
		before = code;
	}
}

static const struct rule on_exit_codes[] = {
	{"operator", REQUIRED, ONE_OF("In NotIn")},
	{"values", REQUIRED, MAX_ITEMS(255)},
	{"values[]", UNIQUE},
	{SELF, CHECK(check_exit_codes)},
	{0},
};

static const struct rule failure_rule[] = {
	{"action", REQUIRED, ONE_OF("FailJob FailIndex Ignore Count")},
	{SELF, EXACTLY_ONE("onExitCodes onPodConditions")},
	{"onExitCodes", RULES(on_exit_codes)},
	{"onPodConditions", MAX_ITEMS(20)},
	{"onPodConditions[].type", REQUIRED, IS(qualified_name)},
	{"onPodConditions[].status", ONE_OF("True False Unknown")},
	{0},
};

static const struct rule with_failure_policy[] = {
	{"podFailurePolicy.rules", MAX_ITEMS(20)},
	{"podFailurePolicy.rules[]", RULES(failure_rule)},
	{"podFailurePolicy.rules[].action", UNLESS("backoffLimitPerIndex"),
	 ONE_OF("FailJob Ignore Count")},
	{"podFailurePolicy.rules[].onExitCodes.containerName", NOT_EMPTY,
	 NAMES_A("container",
		 "template.spec.containers[].name template.spec.initContainers[].name")},
	{"template.spec.restartPolicy", WHEN("podFailurePolicy"), ONE_OF("Never")},
	{"podReplacementPolicy", WHEN("podFailurePolicy"), ONE_OF("Failed")},
	{0},
};

/* Reads `1,3-5`, and says whether the indexes rise and stay below `limit`. */
static bool are_indexes_below(struct str text, int64_t limit)
{
	int64_t before = -1, low, high;

	for (bool more = true; more; before = high) {
		struct str range, first, last;

		more = str_cut(text, ',', &range, &text);

		bool has_last = str_cut(range, '-', &first, &last);

		if (!str_to_int(first, &low) || !str_to_int(has_last ? last : first, &high) ||
		    low <= before || (has_last && high <= low) || high >= limit)
			return false;
	}
	return true;
}

static void check_indexes(struct validator *validator, const struct route *spec)
{
	const struct route *completions = select_one(validator, spec, "completions");
	struct route_list lists =
		select_all(validator, spec, "successPolicy.rules[].succeededIndexes");
	struct route_list counts = select_all(
		validator, spec, "maxFailedIndexes successPolicy.rules[].succeededCount");
	int64_t limit, count;

	if (!route_integer(completions, &limit))
		return;
	ARRAY_EACH(list, &lists)
		if (route_is_set(list) && !are_indexes_below(route_text(list), limit))
			refuse(validator, list, completions,
			       "write rising indexes below `completions`, as in `0,2-4`",
			       "is not a list of this Job's indexes");
	ARRAY_EACH(each, &counts)
		if (route_integer(each, &count) && count > limit)
			refuse(validator, each, completions, "lower it",
			       "is more than `completions`");
}

#define INDEXED WHEN("completionMode=Indexed")

static const struct rule job_spec[] = {
	{"parallelism completions backoffLimit backoffLimitPerIndex maxFailedIndexes", AT_LEAST(0)},
	{"activeDeadlineSeconds ttlSecondsAfterFinished", AT_LEAST(0)},
	{"managedBy", NOT_EMPTY, IS(domain_prefixed_path)},
	{"podReplacementPolicy", NOT_EMPTY, ONE_OF("TerminatingOrFailed Failed")},

	{"template.spec.restartPolicy", REQUIRED, ONE_OF("OnFailure Never")},
	{"template", REQUIRED, RULES(pod_template_spec)},
	{SELF, WHEN("podFailurePolicy"), RULES(with_failure_policy)},

	{"completionMode", SINCE(22), NOT_EMPTY, ONE_OF("NonIndexed Indexed")},
	{"parallelism", SINCE(22), INDEXED, RANGE(0, 100000)},
	{"backoffLimitPerIndex successPolicy", UNLESS("completionMode=Indexed"), FORBIDDEN},
	{"maxFailedIndexes", UNLESS("backoffLimitPerIndex"), FORBIDDEN},
	{"successPolicy.rules", REQUIRED, MAX_ITEMS(20)},
	{"successPolicy.rules[].succeededCount", AT_LEAST(0)},
	{"successPolicy.rules[]", NOT_EMPTY},
	{SELF, INDEXED, CHECK(check_indexes)},
	{0},
};

static const struct rule needs_completions[] = {
	{"completions", SINCE(22), INDEXED, REQUIRED},
	{0},
};

static void check_manual_selector(struct validator *validator, const struct route *selector)
{
	check_selects_template(validator, selector,
			       select_one(validator, selector->outer, "template"));
}

/* The server adds to the selector and the template the labels that tie the pods to this Job. */
static void check_generated_selector(struct validator *validator, const struct route *selector)
{
	struct route_list labels = select_all(validator, selector, "matchLabels.*");

	ARRAY_EACH(label, &labels)
		if (!is_among_words(node_text(label->key), "job-name batch.kubernetes.io/job-name"))
			refuse(validator, label, NULL,
			       "remove the selector, or set `manualSelector` to true",
			       "cannot be in a selector that the server generates");
}

static void check_job_name_label(struct validator *validator, const struct route *job)
{
	const struct route *name = select_one(validator, job, "metadata.name");
	struct route_list labels =
		select_all(validator, select_one(validator, job, "spec.template.metadata.labels"),
			   "job-name [batch.kubernetes.io/job-name]");

	ARRAY_EACH(label, &labels)
		if (name && !str_eq(route_text(label), route_text(name)))
			refuse(validator, label, name, "remove it, as the server sets it",
			       "differs from the name of the Job");
}

/* The name of a Job becomes the value of a label on its pods. */
static const struct text_format job_name = {.max_length = LONGEST_DNS_LABEL};

/* A Job with neither `completions` nor `parallelism` gets 1 for both. */
const struct rule job_rules[] = {
	{"metadata.name", UNLESS("spec.manualSelector=true"), IS(job_name)},
	{"spec", REQUIRED, RULES(job_spec)},
	{"spec", WHEN("spec.parallelism"), RULES(needs_completions)},
	{"spec.selector", WHEN("spec.manualSelector=true"), REQUIRED, RULES(label_selector),
	 CHECK(check_manual_selector)},
	{SELF, UNLESS("spec.manualSelector=true"), CHECK(check_job_name_label)},
	{"spec.selector", UNLESS("spec.manualSelector=true"), CHECK(check_generated_selector)},
	{0},
};

static void check_schedule(struct validator *validator, const struct route *schedule)
{
	struct str text = route_text(schedule);
	const char *hint = schedule_fault(validator->arena, text);

	if (str_starts_with(text, STR("TZ=")) || str_starts_with(text, STR("CRON_TZ=")))
		refuse(validator, schedule, NULL, "move the zone to `timeZone`",
		       "cannot name a time zone");
	else if (hint && node_is_string(schedule->node))
		refuse(validator, schedule, NULL, hint, "is not a cron schedule");
}

static const struct rule cron_job_spec[] = {
	{"schedule", REQUIRED, CHECK(check_schedule)},
	{"timeZone", NOT_EMPTY, IS(time_zone)},
	{"concurrencyPolicy", ONE_OF("Allow Forbid Replace")},
	{"startingDeadlineSeconds successfulJobsHistoryLimit failedJobsHistoryLimit", AT_LEAST(0)},
	{"jobTemplate", REQUIRED},
	{"jobTemplate.spec", REQUIRED, RULES(job_spec)},
	{"jobTemplate.spec", RULES(needs_completions)},
	{"jobTemplate.spec.selector", FORBIDDEN},
	{"jobTemplate.spec.manualSelector", FORBIDDEN, ZERO_IS_ABSENT},
	{0},
};

/* The names of its Jobs are 11 characters longer. */
static const struct text_format cron_job_name = {.max_length = LONGEST_DNS_LABEL - 11};

const struct rule cron_job_rules[] = {
	{"metadata.name", IS(cron_job_name)},
	{"spec", REQUIRED, RULES(cron_job_spec)},
	{0},
};
