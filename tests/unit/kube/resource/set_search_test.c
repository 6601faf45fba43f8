/* A selector finds the same resources through the indexes as by a scan, while the set changes. */
#include "schema_support.h"

#include "base/core/memory.h"
#include "kube/resource/metadata.h"
#include "kube/resource/read.h"
#include "kube/resource/set_search.h"

enum { RESOURCES = 600, ROUNDS = 1500 };

struct trial {
	struct step step;
	struct resource_set set;
	uint64_t seed;
};

/* Picks one of the `;`-separated `choices`, and puts a number for its `N`. */
static struct located pick(struct trial *trial, const char *choices)
{
	struct arena *arena = trial->step.arena;
	struct str_list all = str_split(arena, str_from(choices), STR(";"));
	struct str_list parts =
		str_split(arena, all.items[test_random(&trial->seed, all.count)], STR("N"));
	struct str number = str_format(arena, "%zu", test_random(&trial->seed, RESOURCES / 3));

	return (struct located){str_join(arena, &parts, number)};
}

static void add_resource(struct trial *trial, size_t number)
{
	struct resource_list read = {0};
	struct str text =
		str_format(trial->step.arena,
			   "{apiVersion: v1, kind: %s, metadata: {name: %s, namespace: n%zu, "
			   "labels: {%s}, annotations: {%s}}}",
			   pick(trial, "Pod;Pod;ThingN").text.ptr,
			   pick(trial, "web;web-N;db.N;caf\xC3\xA9-N").text.ptr, number,
			   pick(trial, "app: aN;app: aN, tier: web;kN: '';").text.ptr,
			   pick(trial, "note: vN;").text.ptr);

	assert_true(resources_read(&trial->step, NULL, trial->set.schemas,
				   source_new(trial->step.arena, STR("test.yaml"), text), &read));
	assert_true(resource_set_append(&trial->step, &trial->set, read.items[0]));
}

static void change_resource(struct trial *trial)
{
	struct step *step = &trial->step;
	struct resource *resource = trial->set.items[test_random(&trial->seed, trial->set.count)];

	switch (test_random(&trial->seed, 4)) {
	case 0:
		assert_true(resource_push_history(step, resource));
		assert_true(metadata_set_text(step, resource->root, STR("name"),
					      pick(trial, "web-N;new-N")));
		break;
	case 1:
		resource->root = NULL;
		break;
	default:
		assert_true(
			metadata_put(step, resource->root, LABELS, STR("app"), pick(trial, "aN")));
	}
	resource_set_update(step, &trial->set, resource);
	resource_set_drop_deleted(&trial->set);
}

static struct selector random_selector(struct trial *trial)
{
	return (struct selector){
		.kind = pick(trial, ";;;;;;Pod;ThingN;Th.*N"),
		.name = pick(trial, ";;;;;;web;web-N;db.N;.*-N;^.+N$;.*;(new|web)-N;web-N|db.N;"
				    "[a-z]+-N;(?i)WEB-N;caf.-N;.*\\bN;web-N)|(x;.*?-N;.*(-N)?"),
		.namespace = pick(trial, ";;;;;;nN;nN.?;default"),
		.label_selector = pick(trial, ";;;;;app=aN;tier=web,app in (aN,a1);kN;kN=;app!=aN"),
		.annotation_selector = pick(trial, ";;;;;;;;note=vN;!note"),
	};
}

static struct resource_list select_with(struct trial *trial, const struct selector *selector,
					bool indexes)
{
	struct resource_list selected;

	trial->set.scanned = indexes ? SIZE_MAX / 2 : 0;
	assert_true(resources_select(&trial->step, &trial->set, selector, &selected));
	return selected;
}

static void indexes_find_what_a_scan_finds(void **state)
{
	struct schema_fixture *f = *state;
	struct trial trial = {{&f->base.arena, &f->base.diag}, {.schemas = f->schemas}, 1};
	size_t found_by_index = 0;

	for (size_t i = 0; i < RESOURCES; i++)
		add_resource(&trial, i);
	for (size_t round = 0; round < ROUNDS; round++) {
		struct selector selector = random_selector(&trial);
		struct resource_list scanned = select_with(&trial, &selector, false);
		struct resource_list indexed = select_with(&trial, &selector, true);

		found_by_index += indexed.count && trial.set.scanned == SIZE_MAX / 2;
		assert_int_equal(indexed.count, scanned.count);
		for (size_t i = 0; i < scanned.count; i++)
			assert_ptr_equal(indexed.items[i], scanned.items[i]);
		change_resource(&trial);
		if (round % 4 == 0)
			add_resource(&trial, RESOURCES + round);
	}
	assert_true(found_by_index > ROUNDS / 20);
}

int main(void)
{
	const struct CMUnitTest tests[] = {SCHEMA_TEST(indexes_find_what_a_scan_finds)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
