/* What the fuzz targets that work on resources share. */
#ifndef KUSTC_TESTS_FUZZ_RESOURCES_H
#define KUSTC_TESTS_FUZZ_RESOURCES_H

#include "fuzz.h"
#include "kube/resource/read.h"
#include "yaml/write/print.h"

/* One store serves all inputs, so that each definition is decoded once. */
static inline const struct schemas *fuzz_schemas(void)
{
	static struct schema_store *store;

	if (!store)
		store = schema_store_new();
	return schemas_default(store);
}

/* `text` must hold valid resources. */
static inline struct resource_list fuzz_resources(struct step *step, const char *text)
{
	struct resource_list resources = {0};

	FUZZ_REQUIRE(resources_read(step, NULL, fuzz_schemas(),
				    source_new(step->arena, STR("fixed"), str_from(text)),
				    &resources));
	return resources;
}

/* Walks the whole of an edited tree. It may be refused, but only with a message. */
static inline void fuzz_print(struct arena *arena, const struct node *root)
{
	struct diag diag = {arena};
	struct buf text = {0};
	bool printed = yaml_print(&text, &diag, root);

	FUZZ_REQUIRE(printed == !diag_first_error(&diag));
	buf_release(&text);
}

#endif
