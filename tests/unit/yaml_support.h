/* Helpers that read and print YAML, for the tests of code that works on trees. */
#ifndef KUSTC_TESTS_YAML_SUPPORT_H
#define KUSTC_TESTS_YAML_SUPPORT_H

#include "support.h"

#include "yaml/layout/emit.h"
#include "yaml/read/read.h"
#include "yaml/write/print.h"

static inline struct node *test_document(struct fixture *f, const char *text)
{
	struct yaml_documents documents = {0};

	assert_true(
		yaml_read_resources(&f->arena, &f->diag, NULL, test_source(f, text), &documents));
	assert_int_equal(documents.roots.count, 1);
	return documents.roots.items[0];
}

/* Returns what `print` writes, or "refused". */
static inline struct str printed_by(struct fixture *f,
				    bool (*print)(struct buf *, struct diag *, const struct node *),
				    const struct node *root)
{
	struct buf out = {0};
	bool ok = print(&out, &f->diag, root);
	struct str text = buf_finish(&out, &f->arena);

	return ok ? text : STR("refused");
}

static inline struct str emitted(struct fixture *f, const struct node *root)
{
	struct buf out = {0};

	yaml_emit(&out, root);
	return buf_finish(&out, &f->arena);
}

#endif
