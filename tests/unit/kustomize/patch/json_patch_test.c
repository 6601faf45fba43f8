#include "yaml_support.h"

#include "base/core/limits.h"
#include "kustomize/patch/json_patch.h"

#define TARGET "l: [1, 2]\nm:\n  a/b: x\n"

enum { STEP_ID = 7 };

static bool apply(struct fixture *f, const char *patch_text, struct node **root)
{
	struct step step = {.arena = &f->arena, .diag = &f->diag, .id = STEP_ID};
	struct json_patch patch;

	assert_true(json_patch_read(&f->arena, &f->diag, test_source(f, patch_text), &patch));
	return json_patch_apply(&step, &patch, root);
}

static void applies_each_operation(void **state)
{
	static const struct {
		const char *patch, *result;
	} rows[] = {
		{"- {op: add, path: /l/-, value: yes}", "{\"l\":[1,2,true],\"m\":{\"a/b\":\"x\"}}"},
		{"- {op: add, path: /l/-2, value: 0x10}", "{\"l\":[1,16,2],\"m\":{\"a/b\":\"x\"}}"},
		{"- {op: add, path: ignored/m}", "{\"l\":[1,2],\"m\":null}"},
		{"- {op: remove, path: /m/a~1b}\n- {op: remove, path: /l/-2}",
		 "{\"l\":[2],\"m\":{}}"},
		{"- {op: replace, path: /m/~01, value: 1}",
		 "{\"l\":[1,2],\"m\":{\"a/b\":\"x\",\"~1\":1}}"},
		{"- {op: replace, path: '', value: {k: 9007199254740993}}",
		 "{\"k\":9007199254740992}"},
		{"- {op: move, from: /m, path: /l/0}", "{\"l\":[{\"a/b\":\"x\"},1,2]}"},
		{"- {op: copy, from: /l, path: /m}\n- {op: remove, path: /l/0}",
		 "{\"l\":[2],\"m\":[1,2]}"},
		{"- {op: copy, from: /absent, path: /m}", "{\"l\":[1,2],\"m\":null}"},
		{"- {op: test, path: /absent}\n- {op: test, path: '', value: {m: {a/b: x}, l: [1.0, 2]}}",
		 "{\"l\":[1,2],\"m\":{\"a/b\":\"x\"}}"},
		{"[{\"op\": \"add\", \"op\": \"remove\", \"path\": \"/m\"}]", "{\"l\":[1,2]}"},
	};
	struct fixture *f = *state;

	for (size_t i = 0; i < COUNT_OF(rows); i++) {
		struct node *root = test_document(f, TARGET);

		assert_true(apply(f, rows[i].patch, &root));
		assert_str(printed_by(f, json_print, root), rows[i].result);
	}
}

static void says_why_an_operation_fails(void **state)
{
	static const struct {
		const char *patch, *words;
	} rows[] = {
		{"- {op: add, path: /m/x/y}", "/m/x/y: /m has no field `x`"},
		{"- {op: add, path: /l/0/y}", "/l/0 is a number"},
		{"- {op: add, path: /l/3}", "/l has 2 items"},
		{"- {op: replace, path: /l/-}", "`-` is no index"},
		{"- {op: remove, path: /l/-3}", "/l has 2 items"},
		{"- {op: move, from: /x, path: /y}", "the resource has no field `x`"},
		{"- {op: add, path: ''}", "must start with a /"},
		{"- {op: replace, path: '', value: [1]}", "cannot be replaced by a list"},
		{"- {op: copy, path: /y}", "has no `from`"},
		{"- {op: add, path: 1}", "must be a string"},
		{"- {op: delete, path: /l}", "unknown operation `delete`"},
		{"- ~", "has no `op`"},
		{"- {op: test, path: /l/0, value: '1'}", "/l/0 has another value"},
		{"[{\"op\": \"test\", \"path\": \"/l/0\", \"value\": 1.0}]",
		 "/l/0 has another value"},
	};
	struct fixture *f = *state;

	for (size_t i = 0; i < COUNT_OF(rows); i++) {
		struct node *root = test_document(f, TARGET);

		assert_false(apply(f, rows[i].patch, &root));
		assert_str(assert_error(&f->diag, rows[i].words)->pos.source->text, rows[i].patch);
	}
}

static void suggests_escaping_a_slash(void **state)
{
	struct fixture *f = *state;
	struct node *root = test_document(f, TARGET);

	assert_false(apply(f, "- {op: remove, path: /m/a/b}", &root));
	assert_true(str_contains(assert_error(&f->diag, "no field")->hint, STR("~1")));
}

static void tells_a_patch_from_other_text(void **state)
{
	static const char *const patches[] = {"", "null", "[]", "[null]", "- a: b", " [{op: add}]"};
	static const char *const others[] = {"kind: Pod", "{}",		 "a",
					     "- a",	  "[{op: add}]", "- {a: .inf}"};
	struct fixture *f = *state;
	struct json_patch patch;

	for (size_t i = 0; i < COUNT_OF(patches); i++)
		assert_true(
			json_patch_read(&f->arena, &f->diag, test_source(f, patches[i]), &patch));
	for (size_t i = 0; i < COUNT_OF(others); i++)
		assert_false(
			json_patch_read(&f->arena, &f->diag, test_source(f, others[i]), &patch));
}

static void chooses_styles_afresh_and_keeps_positions(void **state)
{
	static const char patch[] = "- {op: add, path: /added, value: ['x']}";
	struct fixture *f = *state;
	struct node *root = test_document(f, "{q: 'a', n: 1000000, y: 'no', e: [], t: \"a\\nb\"}");

	assert_true(apply(f, patch, &root));
	assert_str(emitted(f, root),
		   "added:\n- x\ne: []\n\"n\": 1e+06\nq: a\nt: |-\n  a\n  b\n\"y\": \"no\"\n");

	const struct node *kept = node_get(root, STR("q"));
	const struct node *added = node_get(root, STR("added"))->items[0];

	assert_int_equal(kept->offset, 4);
	assert_int_equal(kept->writer, 0);
	assert_str(added->source->text, patch);
	assert_int_equal(added->writer, STEP_ID);
}

static void unshares_nodes(void **state)
{
	struct fixture *f = *state;
	struct node *root = test_document(f, "a: x\nb: x\n");

	root->fields[1].value = root->fields[0].value;
	root->fields[0].value->shared = true;
	assert_true(apply(f, "[]", &root));
	assert_ptr_not_equal(root->fields[0].value, root->fields[1].value);
}

static void assert_stops(struct fixture *f, const char *operations, int times, const char *words)
{
	struct node *root = test_document(f, TARGET);
	struct buf patch = {0};

	for (int i = 0; i < times; i++)
		buf_add(&patch, str_from(operations));
	assert_false(apply(f, buf_finish(&patch, &f->arena).ptr, &root));
	assert_error(&f->diag, words);
}

static void stops_at_the_limits(void **state)
{
	assert_stops(*state, "- {op: copy, from: /l, path: /l/-}\n", 64, "copies more than");
	assert_stops(*state,
		     "- {op: add, path: /t, value: {}}\n"
		     "- {op: move, from: /m, path: /t/m}\n"
		     "- {op: move, from: /t, path: /m}\n",
		     LIMIT_NESTING, "nested deeper");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(applies_each_operation),
		FIXTURE_TEST(says_why_an_operation_fails),
		FIXTURE_TEST(suggests_escaping_a_slash),
		FIXTURE_TEST(tells_a_patch_from_other_text),
		FIXTURE_TEST(chooses_styles_afresh_and_keeps_positions),
		FIXTURE_TEST(unshares_nodes),
		FIXTURE_TEST(stops_at_the_limits),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
