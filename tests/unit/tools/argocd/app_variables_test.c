#include "support.h"

#include "tools/argocd/app_variables.h"

static void variables_expand_as_in_go(void **state)
{
	static const char *const rows[][2] = {
		{"$ARGOCD_APP_NAME-${ARGOCD_APP_NAMESPACE}x", "shop-prodx"},
		{"$ARGOCD_APP_PROJECT_NAME $ARGOCD_APP_SOURCE_PATH", "default app"},
		{"$ARGOCD_APP_SOURCE_REPO_URL@$ARGOCD_APP_SOURCE_TARGET_REVISION", "url@main"},
		{"${ARGOCD_APP_REVISION} $ARGOCD_APP_REVISION_SHORT_8",
		 "${ARGOCD_APP_REVISION} $ARGOCD_APP_REVISION_SHORT_8"},
		{"a$HOME${ARGOCD_APP_NAMES}.", "a."},
		{"$$ARGOCD_APP_NAME ${$}", "$ARGOCD_APP_NAME $"},
		{"$12 $-a", "2 a"},
		{"$ $(A) $", "$ $(A) $"},
		{"a${}b${c", "abc"},
	};
	struct fixture *f = *state;
	struct argocd_application application = {.name = {STR("shop")},
						 .destination.namespace = {STR("prod")}};
	struct argocd_source source = {
		.repo_url = {STR("url")}, .path = {STR("app")}, .target_revision = {STR("main")}};
	struct argocd_request request = {&application, &source};

	for (size_t i = 0; i < COUNT_OF(rows); i++)
		assert_str(argocd_expand(&f->arena, &request, str_from(rows[i][0])), rows[i][1]);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(variables_expand_as_in_go),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
