#include "argocd_support.h"

#define PLAIN "  source: {path: app}\n"
#define SETTINGS(data) MAP_NAMED("argocd-cm") "data: {" data "}\n"

static void write_kustomization(struct fixture *f)
{
	scratch_write(f, "app/kustomization.yaml", "resources: [a.yaml]\nnamePrefix: k-\n");
	scratch_write(f, "app/a.yaml", MAP_NAMED("a"));
}

static void a_block_that_says_something_gives_the_type(void **state)
{
	struct fixture *f = *state;

	write_kustomization(f);
	assert_str(render(f, "  source: {path: app, directory: {recurse: true}}\n").names,
		   "prod/a");
	assert_str(
		render(f,
		       "  source: {path: app, directory: {recurse: false, jsonnet: {libs: []}}, helm: {}}\n")
			.names,
		"prod/k-a");
	assert_holds(render(f, "  source: {path: app, plugin: {}}\n").skipped, "plugin");
	assert_holds(render(f, "  source: {path: app, helm: {releaseName: a}}\n").skipped, "Helm");
	assert_false(
		render(f,
		       "  source: {path: app, helm: {releaseName: a}, kustomize: {namespace: a}}\n")
			.ok);
	assert_error(&f->diag, "both `kustomize` and `helm`");
}

static void a_kustomization_beats_a_chart(void **state)
{
	struct fixture *f = *state;

	scratch_write(f, "app/Chart.yaml", "name: a\n");

	struct rendered rendered = render(f, PLAIN);

	assert_holds(rendered.skipped, "Helm");
	assert_true(has_path(&rendered.log.probed, "/app/kustomization.yaml"));
	write_kustomization(f);
	assert_str(render(f, PLAIN).names, "prod/k-a");
}

static void sources_displace_source_and_a_hydrator_both(void **state)
{
	struct fixture *f = *state;

	write_kustomization(f);
	scratch_write(f, "top.yaml", MAP_NAMED("top"));
	scratch_write(f, "more/b.yaml", MAP_NAMED("b"));

	struct rendered rendered = render(
		f,
		"  source: {path: .}\n  sources: [{path: more}, {ref: values}, {chart: redis}, {path: app}]\n");

	assert_str(rendered.names, "prod/b prod/k-a");
	assert_holds(rendered.skipped, "Helm");
	assert_str(render(f, PLAIN "  sourceHydrator: {drySource: {path: more}}\n").names,
		   "prod/b");
}

static void a_wrong_type_is_refused_at_its_line(void **state)
{
	struct fixture *f = *state;

	assert_false(render(f, "  source:\n    targetRevision: 1.10\n").ok);
	assert_int_equal(pos_resolve(assert_error(&f->diag, "targetRevision")->pos).line, 7);
}

static void lists_give_way_to_their_items(void **state)
{
	struct fixture *f = *state;

	scratch_write(f, "app/a.yaml",
		      "kind: List\nitems: [{apiVersion: v1, kind: Pod, metadata: {name: a}}]\n"
		      "---\nkind: PodList\nitems: null\n---\n" MAP_NAMED("b"));
	assert_str(render(f, PLAIN).names, "prod/a prod/b");
}

static void the_scope_decides_the_namespace(void **state)
{
	struct fixture *f = *state;

	scratch_write(f, "app/a.yaml", MAP_NAMED("own") "  namespace: other\n");
	scratch_write(f, "app/b.yaml", OBJECT("Namespace", "space") "  namespace: other\n");
	scratch_write(
		f, "app/c.yaml",
		"{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: new}}\n---\n"
		"{apiVersion: a.io/v1, kind: Unknown, metadata: {name: unknown}}\n---\n"
		"{apiVersion: a.io/v1, kind: Global, metadata: {name: global}}\n---\n"
		"apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n"
		"metadata: {name: crd}\nspec: {group: a.io, scope: Cluster, names: {kind: Global}}\n");

	struct rendered rendered = render(f, PLAIN);

	assert_str(rendered.names, "other/own /space /new prod/unknown /global /crd");
	assert_holds(rendered.text, "tracking-id: shop:/ConfigMap:other/own\n");
	assert_holds(rendered.text, "tracking-id: shop:/Namespace:prod/space\n");
	assert_holds(rendered.text, "kind: CustomResourceDefinition\nmetadata:\n  name: crd\n");
}

static void the_last_of_two_wins(void **state)
{
	struct fixture *f = *state;

	scratch_write(f, "app/a.yaml", MAP_NAMED("a") "data: {from: first}\n");
	scratch_write(f, "more/a.yaml", MAP_NAMED("a") "  namespace: prod\ndata: {from: last}\n");

	struct rendered rendered = render(f, "  sources: [{path: app}, {path: more}]\n");

	assert_str(rendered.names, "prod/a");
	assert_holds(rendered.text, "from: last");
	assert_string_equal(f->diag.first->rule, "repeated-resource");
}

static void only_a_generated_name_may_be_absent(void **state)
{
	struct fixture *f = *state;

	scratch_write(f, "app/a.yaml", "kind: Job\nmetadata: {generateName: a-}\n");
	scratch_write(f, "app/b.yaml", "kind: Job\nmetadata: {generateName: a-}\n");
	assert_str(render(f, PLAIN).names, "prod/ prod/");
	assert_null(f->diag.first);
	scratch_write(f, "app/b.yaml", "kind: Job\n");
	assert_true(render(f, PLAIN).ok);
	assert_holds(f->diag.first->message, "no `metadata.name`");
}

static void a_tracking_label_leaves_the_selector_alone(void **state)
{
	struct fixture *f = *state;

	scratch_write(f, "app/kustomization.yaml",
		      "resources: [a.yaml]\ncommonLabels: {owner: me}\n");
	scratch_write(f, "app/a.yaml", OBJECT("Service", "a"));
	assert_str(
		render_with(
			f, PLAIN,
			SETTINGS(
				"application.resourceTrackingMethod: label, application.instanceLabelKey: owner"))
			.text,
		"apiVersion: v1\nkind: Service\nmetadata:\n  labels:\n    owner: shop\n"
		"  name: a\n  namespace: prod\nspec:\n  selector:\n    owner: me\n");
}

static void an_application_outside_argos_namespace_has_a_longer_name(void **state)
{
	struct fixture *f = *state;

	write_kustomization(f);
	assert_holds(
		render_with(
			f, PLAIN,
			MAP_NAMED(
				"argocd-cm") "  namespace: argocd\n"
					     "data: {application.resourceTrackingMethod: annotation+label, installationID: '7'}\n")
			.text,
		"installation-id: \"7\"\n    argocd.argoproj.io/tracking-id: team_shop:/ConfigMap:prod/k-a\n"
		"  labels:\n    app.kubernetes.io/instance: team_shop\n");
}

static void build_options_lift_the_restrictor_and_enable_nothing(void **state)
{
	struct fixture *f = *state;
	const char *settings = SETTINGS(
		"kustomize.buildOptions: --enable-helm --enable-alpha-plugins  --load-restrictor LoadRestrictionsNone");

	scratch_write(f, "a.yaml", MAP_NAMED("a"));
	scratch_write(f, "app/kustomization.yaml", "resources: [../a.yaml]\n");
	assert_false(render(f, PLAIN).ok);
	assert_error(&f->diag, "is outside `app`");
	assert_str(render_with(f, PLAIN, settings).names, "prod/a");
	scratch_write(f, "app/kustomization.yaml", "helmCharts: [{name: redis}]\n");
	assert_false(render_with(f, PLAIN, settings).ok);
	assert_error(&f->diag, "--enable-helm");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		SCRATCH_TEST(a_block_that_says_something_gives_the_type),
		SCRATCH_TEST(a_kustomization_beats_a_chart),
		SCRATCH_TEST(sources_displace_source_and_a_hydrator_both),
		SCRATCH_TEST(a_wrong_type_is_refused_at_its_line),
		SCRATCH_TEST(lists_give_way_to_their_items),
		SCRATCH_TEST(the_scope_decides_the_namespace),
		SCRATCH_TEST(the_last_of_two_wins),
		SCRATCH_TEST(only_a_generated_name_may_be_absent),
		SCRATCH_TEST(a_tracking_label_leaves_the_selector_alone),
		SCRATCH_TEST(an_application_outside_argos_namespace_has_a_longer_name),
		SCRATCH_TEST(build_options_lift_the_restrictor_and_enable_nothing),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
