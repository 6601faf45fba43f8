#include "scratch.h"

#include "io/fs/fs.h"
#include "kube/resource/metadata.h"
#include "kustomize/render/build.h"
#include "kustomize/render/output.h"

#define MAP_NAMED(name) "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: " name "\n"

/* Builds the roots in turn with one builder, as -R does. A root that fails gives "". */
static struct str_list build_all(struct fixture *f, const struct root *roots, size_t count)
{
	struct fs *fs = fs_open_disk();
	struct schema_store *store = schema_store_new();
	struct build_options options = {0};
	struct builder *builder =
		builder_new((struct storage){fs}, schemas_default(store), &options);
	struct str_list outputs = {0};

	for (size_t i = 0; i < count; i++) {
		struct build_request request = {&roots[i], &f->arena, &f->diag,
						.is_one_of_many = true};
		struct resource_set resources;
		struct buf text = {0};

		if (build_root(builder, &request, &resources))
			assert_true(render_stream(&text, &f->diag, &resources));
		ARRAY_PUSH(&f->arena, &outputs, buf_finish(&text, &f->arena));
	}
	builder_free(builder);
	schema_store_free(store);
	fs_close(fs);
	return outputs;
}

static const struct kustomization *in_memory(struct fixture *f, const char *text)
{
	const struct kustomization *read =
		kustomization_read(&f->arena, &f->diag, test_source(f, text));

	assert_non_null(read);
	return read;
}

static void a_given_kustomization_needs_no_file(void **state)
{
	struct fixture *f = *state;
	struct root root = {STR("app"), .kustomization = in_memory(
						f, "resources: [map.yaml]\nnamePrefix: x-\n")};

	scratch_write(f, "app/map.yaml", MAP_NAMED("a"));
	assert_str(build_all(f, &root, 1).items[0], MAP_NAMED("x-a"));
}

static void a_given_kustomization_and_the_file_do_not_mix_in_the_cache(void **state)
{
	struct fixture *f = *state;
	struct root given = {STR("app"), .kustomization = in_memory(
						 f, "resources: [map.yaml]\nnamePrefix: x-\n")};
	struct root roots[] = {given, {STR("app")}, given, {STR("overlay")}};

	scratch_write(f, "app/map.yaml", MAP_NAMED("a"));
	scratch_write(f, "app/kustomization.yaml", "resources: [map.yaml]\n");
	scratch_write(f, "overlay/kustomization.yaml", "resources: [../app]\n");

	struct str_list outputs = build_all(f, roots, COUNT_OF(roots));

	assert_str(outputs.items[0], MAP_NAMED("x-a"));
	assert_str(outputs.items[1], MAP_NAMED("a"));
	assert_str(outputs.items[2], MAP_NAMED("x-a"));
	assert_str(outputs.items[3], MAP_NAMED("a"));
}

static bool append_to_names(const void *suffix, struct step *step, struct resource_set *set)
{
	ARRAY_EACH(resource, set) {
		struct node *name = metadata_get((*resource)->root, STR("name"));

		node_set_text(step, name,
			      (struct located){
				      str_concat(step->arena, node_text(name), str_from(suffix))});
	}
	return true;
}

static bool refuse(const void *message, struct step *step, struct resource_set *set)
{
	(void)set;
	return error_at(step->diag, NO_POS, "%s", (const char *)message);
}

static void steps_run_in_order_on_the_result_of_their_root_alone(void **state)
{
	struct fixture *f = *state;
	struct root roots[] = {{STR("app")}, {STR("app")}, {STR("app")}};

	scratch_write(f, "app/map.yaml", MAP_NAMED("a"));
	scratch_write(f, "app/kustomization.yaml", "resources: [map.yaml]\nnameSuffix: -b\n");
	ARRAY_PUSH(&f->arena, &roots[0].steps,
		   (struct root_step){STR("one"), append_to_names, "-1"});
	ARRAY_PUSH(&f->arena, &roots[0].steps,
		   (struct root_step){STR("two"), append_to_names, "-2"});
	ARRAY_PUSH(&f->arena, &roots[2].steps, (struct root_step){STR("no"), refuse, "not today"});

	struct str_list outputs = build_all(f, roots, COUNT_OF(roots));

	assert_str(outputs.items[0], MAP_NAMED("a-b-1-2"));
	assert_str(outputs.items[1], MAP_NAMED("a-b"));
	assert_str(outputs.items[2], "");
	assert_error(&f->diag, "not today");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		SCRATCH_TEST(a_given_kustomization_needs_no_file),
		SCRATCH_TEST(a_given_kustomization_and_the_file_do_not_mix_in_the_cache),
		SCRATCH_TEST(steps_run_in_order_on_the_result_of_their_root_alone),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
