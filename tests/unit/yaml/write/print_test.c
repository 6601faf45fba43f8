#include "yaml_support.h"

#include "yaml/edit/convert.h"

static struct str printed(struct fixture *f, const char *text)
{
	return printed_by(f, yaml_print, test_document(f, text));
}

static void lays_out_collections(void **state)
{
	struct fixture *f = *state;

	assert_str(printed(f, "{b: [[1, 2], {d: [], c: {}}], a: {\"x\\ny\": [1]}}"),
		   "a:\n  ? |-\n    x\n    y\n  : - 1\nb:\n- - 1\n  - 2\n- c: {}\n  d: []\n");
}

/* Transformers write text into a node and leave its tag and style as they were. */
static void resolves_tags_at_odds_with_text(void **state)
{
	static const struct {
		enum node_tag tag;
		enum node_style style;
		const char *text, *reprinted, *decoded;
	} rows[] = {
		{TAG_NONE, STYLE_PLAIN, "0x10", "v: 16\n", "v: 16\n"},
		{TAG_NONE, STYLE_FLOW, "True", "v: true\n", "v: true\n"},
		{TAG_NONE, STYLE_SINGLE, "7", "v: \"7\"\n", "v: \"7\"\n"},
		{TAG_NONE, STYLE_PLAIN, "", "v: null\n", "v: null\n"},
		{TAG_NONE, STYLE_PLAIN, "a\nb", "v: |-\n  a\n  b\n", "v: |-\n  a\n  b\n"},
		{TAG_STR, STYLE_PLAIN, "7", "v: \"7\"\n", "v: \"7\"\n"},
		{TAG_INT, STYLE_DOUBLE, "7", "v: \"7\"\n", "v: 7\n"},
		{TAG_FLOAT, STYLE_DOUBLE, "7", "v: 7\n", "v: 7\n"},
		{TAG_INT, STYLE_PLAIN, "1.5", "refused", "refused"},
		{TAG_INT, STYLE_DOUBLE, "word", "refused", "refused"},
		{TAG_NULL, STYLE_PLAIN, "word", "refused", "refused"},
		{TAG_BOOL, STYLE_PLAIN, "yes", "refused", "refused"},
	};
	struct fixture *f = *state;
	struct node *root = test_document(f, "v: 1");
	struct node *value = node_get(root, STR("v"));

	for (size_t i = 0; i < COUNT_OF(rows); i++) {
		*value = node_scalar(str_from(rows[i].text), rows[i].tag, NO_POS);
		value->style = rows[i].style;
		assert_str(printed_by(f, yaml_print, root), rows[i].reprinted);
		assert_str(printed_by(f, yaml_print_decoded, root), rows[i].decoded);
	}
}

static void points_at_what_it_refuses(void **state)
{
	struct fixture *f = *state;

	assert_str(printed(f, "b: 1\na: 2\nb: 3\n"), "refused");

	const struct diagnostic *error = assert_error(&f->diag, "duplicate key `b`");

	assert_int_equal(error->pos.offset, 10);
	assert_int_equal(error->related.offset, 0);
	assert_str(printed(f, "a: !!int hunter2\n"), "refused");
	assert_false(str_contains(assert_error(&f->diag, "an integer")->message, STR("hunter2")));
	assert_str(printed(f, "a: [-.inf]\n"), "refused");
	assert_int_equal(assert_error(&f->diag, ".inf")->pos.offset, 4);
	assert_str(printed(f, "a: {~: 1}\n"), "refused");
	assert_error(&f->diag, "not null");
	assert_str(printed(f, "a: 2024-01-05T00:00:00+24:00\n"), "refused");
	assert_error(&f->diag, "time zone");
	assert_str(printed(f, str_format(&f->arena, "? k%01022d\n: 1\n", 0).ptr), "refused");
	assert_error(&f->diag, "1022 characters");
}

static void warns_where_kustomize_refuses(void **state)
{
	static const struct {
		const char *input, *output, *rule;
	} rows[] = {
		{"a: {80: x}", "a:\n  \"80\": x\n", "non-string-key"},
		{"a: |2\n  \tx\n", "a: \"\\tx\\n\"\n", "leading-tab"},
		{"a: \"\\x7f\"", "a: \"\\x7F\"\n", "control-character"},
	};
	struct fixture *f = *state;

	for (size_t i = 0; i < COUNT_OF(rows); i++) {
		f->diag = diag_tentative(&f->diag);
		assert_str(printed(f, rows[i].input), rows[i].output);
		assert_non_null(f->diag.last);
		assert_string_equal(f->diag.last->rule, rows[i].rule);
	}
}

static void writes_json_as_go_does(void **state)
{
	struct fixture *f = *state;
	const struct node *root = test_document(f, "b: [1.0, 1e-7, ~, {}]\n_: \"<\\L\\b\\x01é\"\n");

	assert_str(printed_by(f, json_print, root),
		   "{\"_\":\"\\u003c\\u2028\\b\\u0001é\",\"b\":[1,1e-7,null,{}]}");
	assert_str(printed_by(f, json_print_indented, test_document(f, "a: [1, []]")),
		   "{\n  \"a\": [\n    1,\n    []\n  ]\n}");
}

static struct node *map_of_keys(struct fixture *f, const struct str_list *names)
{
	struct node *map = node_new(&f->arena, NODE_MAP, NO_POS);

	ARRAY_EACH(name, names) {
		struct node *key = node_new_scalar(&f->arena, *name, TAG_STR, NO_POS);

		node_add_field(&f->arena, map, key, key);
	}
	return map;
}

static void orders_keys_naturally(void **state)
{
	struct fixture *f = *state;
	struct str_list names = str_split(&f->arena, STR("é a10 a9 a09 B _ € a a100 aa"), STR(" "));

	assert_str(
		printed_by(f, yaml_print, map_of_keys(f, &names)),
		"_: _\n€: €\nB: B\na: a\na9: a9\na09: a09\na10: a10\na100: a100\naa: aa\né: é\n");
}

/* go-yaml's order has cycles among these keys: v2 < v10 < v1beta1 < v2. */
static void a_cyclic_order_ignores_the_order_of_the_input(void **state)
{
	struct fixture *f = *state;
	struct str_list names = {0};
	uint64_t seed = 1;

	for (int i = 0; i < 300; i++)
		ARRAY_PUSH(&f->arena, &names,
			   str_format(&f->arena, i % 2 ? "v%d" : "v%dbeta", i / 2));

	struct str first = printed_by(f, yaml_print, map_of_keys(f, &names));

	assert_int_equal(test_document(f, first.ptr)->len, names.count);
	for (int round = 0; round < 20; round++) {
		ARRAY_EACH(name, &names) {
			struct str *other = &names.items[test_random(&seed, names.count)];
			struct str moved = *other;

			*other = *name;
			*name = moved;
		}
		assert_str(printed_by(f, yaml_print, map_of_keys(f, &names)), first.ptr);
	}
	ARRAY_PUSH(&f->arena, &names, STR("v10"));
	assert_str(printed_by(f, yaml_print, map_of_keys(f, &names)), "refused");
}

static struct node *random_string(struct fixture *f, uint64_t *seed)
{
	static const char *const pieces[] = {
		"a",
		"several plain words",
		" ",
		" ",
		"\n",
		"\n",
		": ",
		" #",
		"'",
		"\"",
		"\\",
		"-",
		"?",
		"1",
		"0x",
		".",
		"e",
		"é",
		"\t",
		"\r",
		"\xE2\x80\xA8",
		"\xEF\xBB\xBF",
		"😀",
		"---",
		"yes",
		"~",
		"[",
		",",
	};
	struct buf text = {0};

	for (size_t count = test_random(seed, test_random(seed, 4) ? 4 : 40); count; count--)
		buf_add(&text, str_from(pieces[test_random(seed, COUNT_OF(pieces))]));

	struct node *node =
		node_new_scalar(&f->arena, buf_finish(&text, &f->arena), TAG_STR, NO_POS);

	node->style = test_random(seed, 2) ? STYLE_DOUBLE : STYLE_SINGLE;
	return node;
}

static struct node *random_tree(struct fixture *f, uint64_t *seed, enum node_kind kind, int depth)
{
	if (kind == NODE_SCALAR || !depth)
		return random_string(f, seed);

	struct node *tree = node_new(&f->arena, kind, NO_POS);

	for (size_t count = 1 + test_random(seed, 4); count; count--) {
		struct node *key = random_string(f, seed);
		struct node *child =
			random_tree(f, seed, (enum node_kind)test_random(seed, 3), depth - 1);

		if (kind == NODE_LIST)
			node_add_item(&f->arena, tree, child);
		else if (!node_find(tree, node_text(key)))
			node_add_field(&f->arena, tree, key, child);
	}
	return tree;
}

static void any_strings_read_back(void **state)
{
	struct fixture *f = *state;
	struct step step = {&f->arena, &f->diag};
	uint64_t seed = 1;

	for (int round = 0; round < 1000; round++) {
		struct node *tree = random_tree(f, &seed, NODE_MAP, 4);

		assert_true(node_equal(test_document(f, emitted(f, tree).ptr), tree));

		struct node *read = test_document(f, printed_by(f, yaml_print, tree).ptr);

		assert_true(yaml_convert_printed(&step, tree));
		assert_true(node_equal(read, tree));
		assert_str(emitted(f, tree), emitted(f, read).ptr);
	}
}

static void list_items_become_json(void **state)
{
	struct fixture *f = *state;
	struct node *root =
		test_document(f, "b: {z: , t: 2024-01-05 1:2:3}\na: >\n  x\n   y\nc: 0x10\n");

	assert_true(yaml_convert_list(&(struct step){&f->arena, &f->diag}, root));
	assert_str(
		emitted(f, root),
		"{\"a\": \"x\\n y\\n\", \"b\": {\"t\": \"2024-01-05T01:02:03Z\", \"z\": null}, \"c\": 16}\n");
	assert_int_equal(node_get(root, STR("c"))->offset, 47);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(lays_out_collections),
		FIXTURE_TEST(resolves_tags_at_odds_with_text),
		FIXTURE_TEST(points_at_what_it_refuses),
		FIXTURE_TEST(warns_where_kustomize_refuses),
		FIXTURE_TEST(writes_json_as_go_does),
		FIXTURE_TEST(orders_keys_naturally),
		FIXTURE_TEST(a_cyclic_order_ignores_the_order_of_the_input),
		FIXTURE_TEST(any_strings_read_back),
		FIXTURE_TEST(list_items_become_json),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
