#include "argocd_support.h"

#define OPTIONS(options) "  source:\n    path: app\n    kustomize: {" options "}\n"

static void write_app(struct fixture *f, const char *settings)
{
	scratch_write(f, "app/kustomization.yaml",
		      str_format(&f->arena, "resources: [web.yaml]\n%s", settings).ptr);
	scratch_write(f, "app/web.yaml",
		      "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\n"
		      "spec: {template: {spec: {containers: [{name: web, image: nginx}]}}}\n");
	scratch_write(f, "parts/extra/kustomization.yaml",
		      "kind: Component\nresources: [map.yaml]\n");
	scratch_write(f, "parts/extra/map.yaml", MAP_NAMED("extra"));
}

static void affixes_and_the_namespace_replace_those_of_the_file(void **state)
{
	struct fixture *f = *state;

	write_app(f, "namePrefix: old-\nnameSuffix: -kept\nnamespace: old\n");
	assert_str(render(f, OPTIONS("namePrefix: new-, namespace: new")).names,
		   "new/new-web-kept");
	assert_str(scratch_read(f, "app/kustomization.yaml"),
		   "resources: [web.yaml]\nnamePrefix: old-\nnameSuffix: -kept\nnamespace: old\n");
}

static void an_image_replaces_its_entry_but_for_stars(void **state)
{
	struct fixture *f = *state;

	write_app(f, "images: [{name: nginx, newName: mirror, newTag: '1'}]\n");
	assert_holds(render(f, OPTIONS("images: ['nginx:2']")).text, "image: nginx:2\n");
	assert_holds(render(f, OPTIONS("images: ['nginx=*:$ARGOCD_APP_NAME']")).text,
		     "image: mirror:shop\n");
	assert_false(render(f, OPTIONS("images: [nginx]")).ok);
	assert_int_equal(pos_resolve(assert_error(&f->diag, "no new name")->pos).line, 8);
}

static void a_count_is_a_number_or_a_string(void **state)
{
	struct fixture *f = *state;

	write_app(f, "");
	assert_holds(render(f, OPTIONS("replicas: [{name: web, count: 3}]")).text, "replicas: 3\n");
	assert_holds(render(f, OPTIONS("replicas: [{name: web, count: '4'}]")).text,
		     "replicas: 4\n");
	assert_false(render(f, OPTIONS("replicas: [{name: web, count: many}]")).ok);
	assert_error(&f->diag, "web=many");
}

static void a_label_that_the_file_sets_needs_force(void **state)
{
	struct fixture *f = *state;

	write_app(f, "commonLabels: {tier: old}\n");
	assert_false(render(f, OPTIONS("commonLabels: {tier: new}")).ok);
	assert_holds(assert_error(&f->diag, "set already")->hint, "forceCommonLabels");
	assert_holds(render(f, OPTIONS("commonLabels: {tier: new}, forceCommonLabels: true")).text,
		     "matchLabels:\n      tier: new\n");
}

static void labels_may_leave_selectors_alone(void **state)
{
	struct fixture *f = *state;

	write_app(f, "");
	assert_holds(
		render(f,
		       OPTIONS("commonLabels: {a: b}, labelWithoutSelector: true, labelIncludeTemplates: true"))
			.text,
		"spec:\n  template:\n    metadata:\n      labels:\n        a: b\n");
	assert_false(render(f, OPTIONS("commonLabels: {a: b}, labelIncludeTemplates: true")).ok);
	assert_error(&f->diag, "needs `labelWithoutSelector`");
}

static void annotations_expand_only_on_request(void **state)
{
	struct fixture *f = *state;

	write_app(f, "");
	assert_holds(render(f, OPTIONS("commonAnnotations: {a: $ARGOCD_APP_NAME}")).text,
		     "a: $ARGOCD_APP_NAME\n");
	assert_holds(
		render(f,
		       OPTIONS("commonAnnotations: {a: $ARGOCD_APP_NAME}, commonAnnotationsEnvsubst: true"))
			.text,
		"a: shop\n");
}

static void a_patch_fails_at_its_line_of_the_application(void **state)
{
	struct fixture *f = *state;

	write_app(f, "");
	assert_false(render(f, "  source:\n    path: app\n    kustomize:\n      patches:\n"
			       "      - target: {name: web}\n        patch: |\n"
			       "          - {op: add, path: /spec/paused, value: true}\n"
			       "          - {op: remove, path: /spec/absent}\n")
			     .ok);

	struct location place = pos_resolve(assert_error(&f->diag, "absent")->pos);

	assert_str(place.file->path, "test.yaml");
	assert_int_equal(place.line, 13);
}

static void components_are_added_once_and_may_be_patterns(void **state)
{
	struct fixture *f = *state;

	write_app(f, "components: [../parts/extra]\n");
	assert_str(render(f, OPTIONS("components: [../parts/extra]")).names, "prod/extra prod/web");
	write_app(f, "");

	struct rendered rendered = render(f, OPTIONS("components: ['../parts/*']"));

	assert_str(rendered.names, "prod/extra prod/web");
	assert_true(rendered.log.unpinned);
}

static void a_missing_component_is_an_error_or_is_logged(void **state)
{
	struct fixture *f = *state;

	write_app(f, "");
	assert_false(render(f, OPTIONS("components: [absent]")).ok);
	assert_string_equal(assert_error(&f->diag, "does not exist")->rule, "missing-path");

	struct rendered rendered =
		render(f, OPTIONS("components: [absent], ignoreMissingComponents: true"));

	assert_str(rendered.names, "prod/web");
	assert_true(has_path(&rendered.log.probed, "/app/absent"));
	assert_false(render(f, OPTIONS("components: [../../elsewhere]")).ok);
	assert_error(&f->diag, "outside the repository");
}

static void an_empty_kustomization_may_be_filled(void **state)
{
	struct fixture *f = *state;

	write_app(f, "");
	scratch_write(f, "app/kustomization.yaml", "kind: Kustomization\n");
	assert_str(render(f, OPTIONS("components: [../parts/extra]")).names, "prod/extra");
}

static void a_comment_that_an_edit_moves_into_a_string_stays_there(void **state)
{
	struct fixture *f = *state;

	write_app(f, "commonAnnotations:\n  a: |\n    text\nimages:\n    # note\n- name: x\n");
	assert_holds(render(f, OPTIONS("namePrefix: a-")).text, "a: |\n      text\n      # note\n");
	assert_string_equal(f->diag.first->rule, "comment-in-value");
}

static void files_in_the_folder_override_the_application(void **state)
{
	struct fixture *f = *state;

	write_app(f, "");
	scratch_write(f, "app/.argocd-source.yaml",
		      "path: other\nkustomize: {namePrefix: all-, nameSuffix: -all}\n");

	struct rendered rendered = render(f, OPTIONS("namePrefix: app-, namespace: kept"));

	assert_str(rendered.names, "kept/all-web-all");
	assert_true(has_path(&rendered.log.read, "/app/.argocd-source.yaml"));
	assert_true(has_path(&rendered.log.probed, "/app/.argocd-source-shop.yaml"));
	scratch_write(f, "app/.argocd-source-shop.yaml", "kustomize: {nameSuffix: -own}\n");
	assert_str(render(f, "  source: {path: app}\n").names, "prod/all-web-own");
	scratch_write(f, "app/.argocd-source-shop.yaml", "kustomize: {images: nginx}\n");
	assert_false(render(f, "  source: {path: app}\n").ok);
	assert_str(assert_error(&f->diag, "images")->pos.source->path,
		   "app/.argocd-source-shop.yaml");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		SCRATCH_TEST(affixes_and_the_namespace_replace_those_of_the_file),
		SCRATCH_TEST(an_image_replaces_its_entry_but_for_stars),
		SCRATCH_TEST(a_count_is_a_number_or_a_string),
		SCRATCH_TEST(a_label_that_the_file_sets_needs_force),
		SCRATCH_TEST(labels_may_leave_selectors_alone),
		SCRATCH_TEST(annotations_expand_only_on_request),
		SCRATCH_TEST(a_patch_fails_at_its_line_of_the_application),
		SCRATCH_TEST(components_are_added_once_and_may_be_patterns),
		SCRATCH_TEST(a_missing_component_is_an_error_or_is_logged),
		SCRATCH_TEST(an_empty_kustomization_may_be_filled),
		SCRATCH_TEST(a_comment_that_an_edit_moves_into_a_string_stays_there),
		SCRATCH_TEST(files_in_the_folder_override_the_application),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
