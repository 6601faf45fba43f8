#include "support.h"

#include "kube/resource/read.h"
#include "kustomize/render/target.h"

static const char job[] = "apiVersion: batch/v1\n"
			  "kind: Job\n"
			  "metadata:\n"
			  "  name: a\n"
			  "  annotations:\n"
			  "    internal.config.kubernetes.io/needsHashSuffix: enabled\n";

/* Whether the Job gets its name hash after a step that changes nothing. */
static bool hashes_after_step(struct fixture *f, bool keeps_hash_layout)
{
	struct schema_store *store = schema_store_new();
	struct builder builder = {.options = &(struct build_options){0}};
	struct build build = {&builder, &(struct build_request){0}};
	struct target target = {&build, {&f->arena, &f->diag}};
	struct resource_set set = {.schemas = schemas_default(store)};
	struct resource_list read = {0};
	struct step step = target_begin_step(&target, STR("test"), NO_POS);
	struct transform transform = target_transform(&target, &step, &set);

	assert_true(resources_read(&step, NULL, set.schemas, test_source(f, job), &read));
	resource_track_layout(&f->arena, read.items[0], false);
	assert_true(resource_set_append(&step, &set, read.items[0]));
	step.keeps_hash_layout = keeps_hash_layout;
	target_end_step(&target, &step, &set);

	bool hashed = transform_hash(&transform);

	schema_store_free(store);
	return hashed;
}

static void only_a_step_that_vouches_leaves_a_name_hash_possible(void **state)
{
	struct fixture *f = *state;

	assert_true(hashes_after_step(f, true));
	assert_false(hashes_after_step(f, false));
	assert_error(&f->diag, "cannot work out kustomize's name hash");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(only_a_step_that_vouches_leaves_a_name_hash_possible),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
