/* Makes a `struct change` from two texts, each a stream of resources. */
#ifndef KUSTC_TESTS_RISKS_CHANGES_H
#define KUSTC_TESTS_RISKS_CHANGES_H

#include "support.h"

#include "base/core/buf.h"
#include "kube/resource/read.h"
#include "kube/secret/secret.h"
#include "tools/check/printed_types.h"
#include "tools/risks/risks.h"

#define OBJECT(api_version, kind, name, rest) \
	"---\n{apiVersion: " api_version ", kind: " kind ", metadata: {name: " name "}, " rest "}\n"
#define POD_SPEC(spec) "spec: {template: {spec: {" spec "}}}"
#define DEPLOYMENT(spec) OBJECT("apps/v1", "Deployment", "web", POD_SPEC(spec))
#define RELEASE(spec) OBJECT("helm.toolkit.fluxcd.io/v2", "HelmRelease", "app", "spec: {" spec "}")

static struct schema_store *store;

static inline int store_setup(void **state)
{
	(void)state;
	store = schema_store_new();
	return 0;
}

static inline int store_teardown(void **state)
{
	(void)state;
	schema_store_free(store);
	return 0;
}

static inline struct resource_set *test_set(struct fixture *f, const char *text)
{
	struct step step = {.arena = &f->arena, .diag = &f->diag};
	struct resource_set *set = ARENA_NEW(&f->arena, struct resource_set);
	struct resource_list resources = {0};

	set->schemas = schemas_default(store);
	assert_true(resources_read(&step, NULL, set->schemas, test_source(f, text), &resources));
	ARRAY_EACH(resource, &resources) {
		assert_true(retype_as_printed(&f->diag, (*resource)->root));
		assert_true(resource_set_append(&step, set, *resource));
	}
	secret_mark_resources(&f->arena, set);
	return set;
}

static inline const struct resource *namesake(const struct resource_set *set,
					      const struct resource *resource)
{
	ARRAY_EACH(other, set)
		if (id_eq(&(*other)->id, &resource->id))
			return *other;
	return NULL;
}

static inline struct change *test_change(struct fixture *f, const char *before, const char *after)
{
	struct change *change = ARENA_NEW(&f->arena, struct change);

	change->before = test_set(f, before);
	change->after = test_set(f, after);
	ARRAY_EACH(later, change->after) {
		const struct resource *earlier = namesake(change->before, *later);

		if (!earlier || !node_equal(earlier->root, (*later)->root))
			ARRAY_PUSH(&f->arena, change, (struct resource_change){earlier, *later});
	}
	ARRAY_EACH(earlier, change->before)
		if (!namesake(change->after, *earlier))
			ARRAY_PUSH(&f->arena, change, (struct resource_change){*earlier, NULL});
	return change;
}

/* The findings and then the risks, one to a line. */
static inline struct str judge(struct fixture *f, const struct change *change)
{
	struct diag diag = {.arena = &f->arena};
	struct risks risks = risks_list(&f->arena, change);
	struct buf out = {0};

	risks_report_findings(&diag, change);
	for (const struct diagnostic *each = diag.first; each; each = each->next) {
		assert_non_null(each->about);
		assert_non_null(each->pos.source);
		buf_printf(&out, "%s%s: %.*s (%.*s)\n",
			   each->severity == SEVERITY_NOTE ? "note " : "", each->rule,
			   STR_ARG(each->message), STR_ARG(each->related_message));
	}
	ARRAY_EACH(risk, &risks)
		buf_printf(&out, "%.*s %.*s\n", STR_ARG(risk->resource), STR_ARG(risk->effect));
	return buf_finish(&out, &f->arena);
}

#define assert_judged(before, after, expected) \
	assert_str(judge(f, test_change(f, before, after)), expected)

#endif
