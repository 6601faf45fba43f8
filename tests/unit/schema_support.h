/* What the tests of src/kube/schema share: a store for each test, and helpers for lookups. */
#ifndef KUSTC_TESTS_SCHEMA_SUPPORT_H
#define KUSTC_TESTS_SCHEMA_SUPPORT_H

#include "base/core/buf.h"
#include "io/fs/fs.h"
#include "kube/schema/describe.h"
#include "support.h"

struct schema_fixture {
	struct fixture base;
	struct schema_store *store;
	const struct schemas *schemas; /* the stack that the functions below use */
};

static inline int schema_setup(void **state)
{
	struct schema_fixture *f = must_calloc(1, sizeof(*f));

	f->base.diag.arena = &f->base.arena;
	f->store = schema_store_new();
	f->schemas = schemas_default(f->store);
	*state = f;
	return 0;
}

static inline int schema_teardown(void **state)
{
	struct schema_fixture *f = *state;

	schema_store_free(f->store);
	return fixture_teardown(state);
}

#define SCHEMA_TEST(test) cmocka_unit_test_setup_teardown(test, schema_setup, schema_teardown)

static inline struct str read_test_file(struct schema_fixture *f, const char *path)
{
	struct str text = {0};

	assert_int_equal(fs_disk_backend.read(NULL, &f->base.arena, path, &text), 0);
	return text;
}

/* Returns the stack with `text` added as the file s.txt, or NULL after an error. */
static inline const struct schemas *try_adding(struct schema_fixture *f, struct str text)
{
	return schemas_add_file(f->schemas, &f->base.diag,
				source_new(&f->base.arena, STR("s.txt"), text));
}

static inline void add_bytes(struct schema_fixture *f, struct str bytes)
{
	f->schemas = try_adding(f, bytes);
	if (!f->schemas)
		fail_msg("%.*s", STR_ARG(f->base.diag.first->message));
}

/* Follows a path such as "v1 Pod spec containers [] env". NULL if nothing is described there. */
static inline const struct schema *find(struct schema_fixture *f, const char *path)
{
	struct str_list words = str_split(&f->base.arena, str_from(path), STR(" "));
	struct diag *diag = &f->base.diag;
	const struct schema *schema =
		schemas_find_type(f->schemas, diag, words.items[0], words.items[1]);

	for (size_t i = 2; i < words.count; i++)
		schema = str_is(words.items[i], "[]")
				 ? schema_items(f->schemas, diag, schema)
				 : schema_field(f->schemas, diag, schema, words.items[i]);
	return schema;
}

/* Describes the rule of a list as "unknown", "replace", or "merge" followed by the keys. */
static inline struct str rule_text(struct schema_fixture *f, const struct schema *list)
{
	struct merge_rule rule = schema_merge_rule(list);
	struct buf text = {0};

	if (!rule.merges)
		return list ? STR("replace") : STR("unknown");
	buf_add(&text, STR("merge"));
	for (size_t i = 0; i < rule.key_count; i++)
		buf_printf(&text, " %.*s", STR_ARG(rule.keys[i]));
	return buf_finish(&text, &f->base.arena);
}

#define assert_rule(f, path, expected) assert_str(rule_text((f), find((f), (path))), (expected))

static inline bool cluster_scoped(struct schema_fixture *f, const char *api_version,
				  const char *kind)
{
	return schemas_is_cluster_scoped(f->schemas, str_from(api_version), str_from(kind));
}

static inline void choose_version(struct schema_fixture *f, const char *version)
{
	f->schemas =
		schemas_choose_version(f->schemas, &f->base.diag, test_located(&f->base, version));
	assert_non_null(f->schemas);
}

#endif
