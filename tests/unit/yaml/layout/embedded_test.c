#include "yaml_support.h"

#include "base/core/limits.h"
#include "yaml/layout/embedded.h"

static bool read_text(struct fixture *f, const char *text, struct embedded *document)
{
	struct node host =
		node_scalar(str_from(text), TAG_STR, (struct pos){test_source(f, "host"), 2});

	return embedded_read(&f->arena, &host, document);
}

static struct str written(struct fixture *f, const struct embedded *document)
{
	struct str text;

	assert_true(embedded_write(&f->arena, &f->diag, document, &text));
	return text;
}

static void writes_back_as_go_yaml_does(void **state)
{
	static const struct {
		const char *before, *after;
	} rows[] = {
		{"b:   'x'\na:\n    - 1\n\n    - {c: \"d\"}\n", "b: 'x'\na:\n- 1\n- {c: \"d\"}"},
		{"# top\n\n# head\na: 1   # line\n\n# end\n",
		 "# top\n\n# head\na: 1 # line\n\n# end"},
		{"a:\n  b: 1\n  # foot\nc: 2\n", "a:\n  b: 1\n  # foot\nc: 2"},
		{"a: # key\n  # dash\n  - b: 1\n", "a: # key\n# dash\n- b: 1"},
		{"a: |  # header\n    text\n", "a: | # header\n  text"},
		{"a: [1, # one\n  2]\n", "a: [1, # one\n  2]"},
		{"a: &x {b: !Ref c}\nd:\n  <<: *x\n", "a: &x {b: !Ref c}\nd:\n  !!merge <<: *x"},
		{"a: 1\r\n# x\r\n# y\r\nb: 2\r\n", "a: 1\n# x\n\n# y\nb: 2"},
		{"---\na:\n---\nb: 1\n", "a:"},
		{"{\"b\": 1.0, \"a\": \"<\"}", "{\"a\":\"\\u003c\",\"b\":1}"},
		{"[\n  1]", "[\n  1\n]"},
		{"{a: &x [1], b: *x}", "{\"a\":[1],\"b\":[1]}"},
	};
	struct fixture *f = *state;

	for (size_t i = 0; i < COUNT_OF(rows); i++) {
		struct embedded document;

		assert_true(read_text(f, rows[i].before, &document));
		assert_str(written(f, &document), rows[i].after);
	}
}

static void keeps_comments_only_on_what_remains(void **state)
{
	struct fixture *f = *state;
	struct embedded document;

	assert_true(read_text(f, "a: 1 # kept\n# key\nb:\n  c: 1 # lost\n", &document));

	struct node *scalar = node_get(document.root, STR("a"));
	struct node key = node_scalar(STR("e"), TAG_NONE, NO_POS);

	assert_int_equal(scalar->offset, 2);
	*scalar = node_scalar(STR("word"), scalar->tag, NO_POS);
	*node_get(document.root, STR("b")) = *test_document(f, "d: 2");
	node_add_field(&f->arena, document.root, &key, &key);
	assert_str(written(f, &document), "a: !!int word # kept\n# key\nb:\n  d: 2\ne: e");
}

static void refuses_what_does_not_parse(void **state)
{
	static const char *const texts[] = {"a: b: c",	 "[1", "[,]", "a: *x",
					    "a: 1\n- b", "]",  "'a"};
	struct fixture *f = *state;
	struct embedded document;
	struct buf deep = {0};

	for (size_t i = 0; i < COUNT_OF(texts); i++)
		assert_false(read_text(f, texts[i], &document));
	buf_add_repeated(&deep, '[', LIMIT_FLOW_NESTING + 1);
	buf_add_repeated(&deep, ']', LIMIT_FLOW_NESTING + 1);
	assert_false(read_text(f, buf_finish(&deep, &f->arena).ptr, &document));
	assert_true(read_text(f, "# nothing\n", &document));
	assert_null(document.root);
	assert_null(f->diag.first);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(writes_back_as_go_yaml_does),
		FIXTURE_TEST(keeps_comments_only_on_what_remains),
		FIXTURE_TEST(refuses_what_does_not_parse),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
