#include "controller.h"

#include "kube/secret/secret.h"

#define OWNER_LABELS \
	"    kustomize.toolkit.fluxcd.io/name: app\n    kustomize.toolkit.fluxcd.io/namespace: flux\n"

static const struct node *data_of(const struct deployment *deployment, const char *key)
{
	assert_true(deployment->output.len);
	return node_get(node_get(deployment->resources.items[0]->root, STR("data")), str_from(key));
}

static struct str place_of(struct fixture *f, struct pos pos)
{
	struct location location = pos_resolve(pos);

	assert_non_null(location.file);
	return str_format(&f->arena, "%.*s:%u", STR_ARG(location.file->path), location.line);
}

/* The place and rule of each diagnostic that has a rule. */
static struct str findings(struct fixture *f)
{
	struct buf text = {0};

	for (const struct diagnostic *each = f->diag.first; each; each = each->next)
		if (each->rule && each->severity != SEVERITY_MATCH)
			buf_printf(&text, "%s %s\n", place_of(f, each->pos).ptr, each->rule);
	f->diag = diag_tentative(&f->diag);
	return buf_finish(&text, &f->arena);
}

static void values_point_at_their_patch_or_variable_or_stay(void **state)
{
	struct fixture *f = *state;
	struct deployment deployment = {
		"  postBuild:\n"
		"    substitute:\n"
		"      X: one\n"
		"  patches:\n"
		"  - patch: |\n"
		"      {apiVersion: v1, kind: ConfigMap, metadata: {name: a},\n"
		"       data: {patched: p}}\n"};

	scratch_write(
		f, "repo/app/a.yaml",
		MAP_NAMED("a") "data:\n  whole: ${X}\n  part: a-${X}\n  same: s\n  key-${X}: v\n");
	deploy(f, &deployment);
	assert_true(node_is_substituted(data_of(&deployment, "part")));
	assert_false(node_is_substituted(data_of(&deployment, "same")));
	assert_str(place_of(f, node_pos(data_of(&deployment, "whole"))), "test.yaml:7");
	assert_str(place_of(f, node_pos(data_of(&deployment, "patched"))), "test.yaml:11");
	assert_str(place_of(f, node_pos(data_of(&deployment, "part"))), "repo/app/a.yaml:7");
	assert_str(place_of(f, node_pos(data_of(&deployment, "same"))), "repo/app/a.yaml:8");
	assert_str(place_of(f, node_pos(data_of(&deployment, "key-one"))), "repo/app/a.yaml:9");
}

static void what_a_secret_variable_goes_into_is_marked(void **state)
{
	struct fixture *f = *state;
	struct flux_variable variables[] = {
		{{STR("TOKEN")}, {STR("hunter2")}, .is_secret = true},
		{{STR("MAP")}, {STR("{k: hunter2}")}, .is_secret = true},
		{{STR("OPEN")}, {STR("x")}},
	};
	struct deployment deployment = {"  path: app\n",
					.variables = {variables, COUNT_OF(variables)}};

	scratch_write(
		f, "repo/app/a.yaml",
		MAP_NAMED(
			"a") "data:\n  url: a/${TOKEN^^}\n  map: ${MAP}\n  default: ${NONE:-${TOKEN}}\n  idle: ${OPEN:-${TOKEN}}\n");
	deploy(f, &deployment);
	assert_true(secret_has_mark(data_of(&deployment, "url")));
	assert_true(secret_has_mark(node_get(data_of(&deployment, "map"), STR("k"))));
	assert_true(secret_has_mark(data_of(&deployment, "default")));
	assert_false(secret_has_mark(data_of(&deployment, "idle")));
}

static void an_unset_variable_is_found_on_its_line_unless_nothing_is_substituted(void **state)
{
	struct fixture *f = *state;

	scratch_write(
		f, "repo/app/a.yaml",
		MAP_NAMED(
			"a") "data:\n  script: |\n    a $${KEPT} ${D:=d} ${X:-${IDLE}}\n    b ${HOME} ${HOME}\n");
	deploy(f, &(struct deployment){"  postBuild: {substitute: {X: x}}\n"});
	assert_str(findings(f), "repo/app/a.yaml:8 unset-variable\n");
	deploy(f, &(struct deployment){"  postBuild: {}\n"});
	assert_str(findings(f), "");
}

static void an_unknown_variable_stays_and_is_named_once(void **state)
{
	struct fixture *f = *state;
	struct flux_variable sealed = {{STR("SEALED")}, .is_unknown = true};
	struct deployment deployment = {"  path: app\n",
					.variables = {&sealed, 1, 0, {STR("Secret flux/vars")}}};

	scratch_write(f, "repo/app/a.yaml",
		      MAP_NAMED("a") "data:\n  a: ${SEALED}\n  b: ${OTHER:=x}-${SEALED}\n");
	deploy(f, &deployment);
	assert_str(node_text(data_of(&deployment, "b")), "${OTHER:=x}-${SEALED}");
	assert_str(
		findings(f),
		"repo/app/a.yaml:6 unresolved-variable\nrepo/app/a.yaml:7 unresolved-variable\n");
	assert_int_equal(deployment.unresolved.count, 2);
	assert_str(deployment.unresolved.items[1].text, "OTHER");
}

static void bad_syntax_is_no_error_if_flux_may_have_no_variables(void **state)
{
	struct fixture *f = *state;
	struct flux_variables absent = {.absent_source = {STR("ConfigMap flux/vars")}};

	scratch_write(f, "repo/app/a.yaml", MAP_NAMED("a") "data: {a: '${a.b}'}\n");
	deploy(f, &(struct deployment){
			  "  postBuild: {substituteFrom: [{name: vars, optional: true}]}\n",
			  .variables = absent});
	assert_null(diag_first_error(&f->diag));
	deploy(f, &(struct deployment){"  postBuild: {substituteFrom: [{name: vars}]}\n",
				       .variables = absent});
	assert_error(&f->diag, "Flux does not know this form");
}

static void a_missing_component_is_an_error_and_an_input(void **state)
{
	struct fixture *f = *state;
	struct deployment ignoring = {"  components: [../gone]\n  ignoreMissingComponents: true\n"};

	scratch_write(f, "repo/app/a.yaml", MAP_NAMED("a"));
	deploy(f, &(struct deployment){"  components: [../gone]\n"});
	assert_non_null(diag_first_error(&f->diag));
	assert_str(findings(f), "test.yaml:5 missing-path\n");
	deploy(f, &ignoring);
	assert_true(ignoring.output.len && str_list_has(&ignoring.inputs, STR("gone")));
}

static void secrets_stay_as_they_are(void **state)
{
	struct fixture *f = *state;
	struct deployment deployment = {"  path: app\n"};

	scratch_write(f, "repo/app/a.yaml",
		      "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\n"
		      "stringData: {port: '5'}\ndata: {a: 'ENC[x]'}\nsops: {mac: 'ENC[y]'}\n");
	deploy(f, &deployment);
	assert_str(
		deployment.output,
		"apiVersion: v1\ndata:\n  a: ENC[x]\nkind: Secret\nmetadata:\n  labels:\n" OWNER_LABELS
		"  name: a\nsops:\n  mac: ENC[y]\nstringData:\n  port: \"5\"\n");
}

static void what_flux_drops_in_silence_is_found(void **state)
{
	struct fixture *f = *state;
	struct deployment deployment = {"  path: app\n"};

	scratch_write(f, "repo/app/kustomization.yaml", "resources: [a.yaml]\nnamePrefx: x-\n");
	scratch_write(f, "repo/app/a.yaml",
		      MAP_NAMED("a") "  labels: {a: b, version: 2}\n---\n" MAP_NAMED("7"));
	deploy(f, &deployment);
	assert_str(deployment.output,
		   "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  labels:\n" OWNER_LABELS
		   "  name: a\n");
	assert_str(
		findings(f),
		"repo/app/kustomization.yaml:2 unknown-field\nrepo/app/a.yaml:10 data-lost\nrepo/app/a.yaml:5 wrong-type\n");
}

static void no_flag_enables_helm(void **state)
{
	struct fixture *f = *state;

	scratch_write(f, "repo/app/kustomization.yaml", "helmCharts: [{name: chart}]\n");
	deploy(f, &(struct deployment){0});
	assert_error(&f->diag, "Flux does not render the Helm charts");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		SCRATCH_TEST(values_point_at_their_patch_or_variable_or_stay),
		SCRATCH_TEST(what_a_secret_variable_goes_into_is_marked),
		SCRATCH_TEST(an_unset_variable_is_found_on_its_line_unless_nothing_is_substituted),
		SCRATCH_TEST(an_unknown_variable_stays_and_is_named_once),
		SCRATCH_TEST(bad_syntax_is_no_error_if_flux_may_have_no_variables),
		SCRATCH_TEST(a_missing_component_is_an_error_and_an_input),
		SCRATCH_TEST(secrets_stay_as_they_are),
		SCRATCH_TEST(what_flux_drops_in_silence_is_found),
		SCRATCH_TEST(no_flag_enables_helm),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
