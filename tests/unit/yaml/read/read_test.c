#include "support.h"

#include "base/core/buf.h"
#include "base/core/limits.h"
#include "yaml/read/read.h"

enum reader { RESOURCES, SETTINGS, JSON };

/* A text, a sketch of what it reads as, and the rule of its one warning if it has one. */
struct example {
	const char *text, *sketch, *rule;
};

struct refusal {
	const char *text, *words;
	unsigned line, column;
};

/* Prints flow style without quotes, with a type letter before each scalar that is no string. */
static void sketch(struct buf *out, const struct node *node)
{
	static const char *const marks[] = {
		[TAG_STR] = "",	    [TAG_NULL] = "n!",	 [TAG_BOOL] = "b!",
		[TAG_INT] = "i!",   [TAG_FLOAT] = "f!",	 [TAG_TIME] = "t!",
		[TAG_MERGE] = "m!", [TAG_BINARY] = "x!", [TAG_OTHER] = "o!",
	};

	if (node->kind == NODE_SCALAR) {
		buf_printf(out, "%s%.*s", marks[node->tag], STR_ARG(node_text(node)));
		return;
	}
	buf_add_char(out, node->kind == NODE_MAP ? '{' : '[');
	for (size_t i = 0; i < node->len; i++) {
		buf_add(out, i ? STR(",") : STR(""));
		if (node->kind == NODE_MAP) {
			sketch(out, &node->fields[i].key);
			buf_add_char(out, '=');
		}
		sketch(out, node->kind == NODE_MAP ? node->fields[i].value : node->items[i]);
	}
	buf_add_char(out, node->kind == NODE_MAP ? '}' : ']');
}

static bool read_with(struct fixture *f, enum reader reader, struct str text,
		      struct node_list *roots)
{
	const struct source *source = source_new(&f->arena, STR("test.yaml"), text);
	struct yaml_documents documents = {0};
	struct node *root = NULL;
	bool read;

	f->diag = diag_tentative(&f->diag);
	if (reader == RESOURCES)
		read = yaml_read_resources(&f->arena, &f->diag, NULL, source, &documents);
	else if (reader == SETTINGS)
		read = yaml_read_settings(&f->arena, &f->diag, source, &root);
	else
		read = json_read(&f->arena, &f->diag, source, &root);
	if (root)
		ARRAY_PUSH(&f->arena, &documents.roots, root);
	*roots = documents.roots;
	return read;
}

static struct str read_sketch(struct fixture *f, enum reader reader, struct str text)
{
	struct node_list roots;
	struct buf out = {0};

	if (!read_with(f, reader, text, &roots))
		return diag_first_error(&f->diag)->message;
	ARRAY_EACH(root, &roots)
		sketch(&out, *root);
	return buf_finish(&out, &f->arena);
}

static struct node *read_one(struct fixture *f, const char *text)
{
	struct node_list roots;

	assert_true(read_with(f, RESOURCES, str_from(text), &roots));
	assert_int_equal(roots.count, 1);
	return roots.count ? roots.items[0] : NULL;
}

static void check_examples(struct fixture *f, enum reader reader, const struct example *examples)
{
	for (const struct example *each = examples; each->text; each++) {
		assert_str(read_sketch(f, reader, str_from(each->text)), each->sketch);
		assert_str(str_from(f->diag.first ? f->diag.first->rule : NULL),
			   each->rule ? each->rule : "");
		assert_ptr_equal(f->diag.first, f->diag.last);
	}
}

static void check_refusals(struct fixture *f, enum reader reader, const struct refusal *refusals)
{
	for (const struct refusal *each = refusals; each->text; each++) {
		struct node_list roots;

		assert_false(read_with(f, reader, str_from(each->text), &roots));

		struct location location = pos_resolve(assert_error(&f->diag, each->words)->pos);

		if (location.line != each->line || location.column != each->column)
			fail_msg("%s: reported at %u:%u", each->text, location.line,
				 location.column);
	}
}

/* Repeats `format` between `head` and `tail`. An @ in it stands for the repetition's number. */
static struct str repeated(struct fixture *f, const char *head, const char *format, size_t count,
			   const char *tail)
{
	struct buf text = {0};

	buf_add(&text, str_from(head));
	for (size_t i = 0; i < count; i++)
		for (const char *c = format; *c; c++)
			if (*c == '@')
				buf_printf(&text, "%zu", i);
			else
				buf_add_char(&text, *c);
	buf_add(&text, str_from(tail));
	return buf_finish(&text, &f->arena);
}

static void types_scalars_by_dialect(void **state)
{
	static const char text[] =
		"[yes, 1, 1.5, ~, 2024-01-05, '1', !!str 1, !!int '1', !x 1, ! 1]";

	assert_str(read_sketch(*state, RESOURCES, str_from(text)),
		   "[yes,i!1,f!1.5,n!~,t!2024-01-05,1,1,i!1,o!1,i!1]");
	assert_str(read_sketch(*state, SETTINGS, str_from(text)),
		   "[b!yes,i!1,f!1.5,n!~,2024-01-05,1,1,i!1,1,1]");
}

static void splits_resource_files(void **state)
{
	static const struct example examples[] = {
		{"", ""},
		{"---\n---\n# nothing\n---\nnull\n---\n{}\n---", ""},
		{"a: x\n--- # next\nb: y\n---#tight\nc: z\n", "{a=x}{b=y}{c=z}"},
		{"a: x\r\n---\r\nb: |\r\n  y\r\n", "{a=x}{b=y\n}"},
		{"a: x\n---\n\xEF\xBB\xBF"
		 "b: y\n",
		 "{a=x}{b=y}"},
		{"a: x\n---\n--- {b: y}\n", "{a=x}{b=y}"},
		{"a: x\n...\n# done\n...\n---\nb: y\n", "{a=x}{b=y}"},
		{"a: x\n--- {b: y}\n---\nc: z\n", "{a=x}{b=y}{c=z}", "text-after-separator"},
		{"%YAML 1.2\n# c\n---\na: x\n", "{a=x}", "yaml-directive"},
		{"%TAG !e! tag:yaml.org,2002:\n---\na: !e!int '1'\n", "{a=i!1}", "yaml-directive"},
		{"a: x\n...\n  b: y\n  c: z\n", "{a=x}{b=y,c=z}", "dropped-document"},
		{"a: x\r---\rb: y\r---\rc: z\r", "{a=x}{b=y}{c=z}", "dropped-document"},
		{"{\"a\": 1}\n{\"b\": 2}\n{c: 3}", "{a=i!1}{b=i!2}{c=i!3}", "dropped-document"},
		{0},
	};

	check_examples(*state, RESOURCES, examples);
}

static void tells_whether_a_file_was_divided(void **state)
{
	struct fixture *f = *state;
	struct yaml_documents documents;

	assert_true(yaml_read_resources(&f->arena, &f->diag, NULL, test_source(f, "---\na: b\n"),
					&documents));
	assert_true(documents.has_no_separator);
	assert_true(yaml_read_resources(&f->arena, &f->diag, NULL, test_source(f, "#\n---\na: b\n"),
					&documents));
	assert_false(documents.has_no_separator);
}

static void reads_what_go_yaml_reads(void **state)
{
	static const struct example examples[] = {
		{"[\"it\\'s\", \"\\\\'\", 'a\\', b\\'c]", "[it's,\\',a\\,b\\'c]"},
		{"{a: [é:, b :], \"c\":[d], e:, f: \"g:]\"}", "{a=[é:,b :],c=[d],e:=n!,f=g:]}"},
		{"a: x\n# one\n\t# two\n\t\n# three\nb: |\n # c\n \t# d\n", "{a=x,b=# c\n\t# d\n}"},
		{"? a\n:\t# c\n  b\n", "{a=b}"},
		{"[!!str, b]", "[o!b]"},
		{"a: !x[1] b", "{a=o!b}"},
		{"a: !,!int 1", "{a=o!1}"},
		{"a: x\n\xEF\xBB\xBF"
		 "b: y\n",
		 "{a=x,\xEF\xBB\xBF"
		 "b=y}",
		 "byte-order-mark"},
		{0},
	};

	check_examples(*state, RESOURCES, examples);
}

static void warns_where_kustomize_refuses_or_misreads(void **state)
{
	static const struct example examples[] = {
		{"a: \"x\\/y\"", "{a=x/y}", "escaped-slash"},
		{"a: \"x\\\\/y\"", "{a=x\\/y}"},
		{"[http://x?y]", "[http://x?y]", "question-mark-in-flow"},
		{"{\"a\": \"\\ud83d\\ude00\"}", "{a=😀}", "json-not-yaml"},
		{"\t{\"a\"\n: 1}", "{a=i!1}", "json-not-yaml"},
		{"{'<<': x, b: y}", "{b=y}", "quoted-merge-key"},
		{"a: {{ b }}", "{a={{b=n!}=n!}}", "template"},
		{"a:\n\xC2\xA0"
		 "b: y",
		 "{a=n!,\xC2\xA0"
		 "b=y}",
		 "no-break-space"},
		{"a: x\xC2\xA0y", "{a=x\xC2\xA0y}"},
		{0},
	};

	check_examples(*state, RESOURCES, examples);
}

static void expands_aliases_and_merges(void **state)
{
	static const struct example examples[] = {
		{"[&a x, *a, &a [y], *a]", "[x,x,[y],[y]]"},
		{"{&k a: x, b: *k}", "{a=x,b=a}"},
		{"{a: own, <<: [{a: x, b: x}, {c: y, b: y}]}", "{a=own,c=y,b=x}"},
		{"{<<: {<<: {a: x}, b: y}}", "{b=y,a=x}"},
		{"{<<: {[a]: x}}", "{[a]=x}"},
		{"{a: x, a: y}", "{a=x,a=y}"},
		{0},
	};

	check_examples(*state, RESOURCES, examples);

	struct node *list = read_one(*state, "[&a {b: [c]}, *a]");

	assert_ptr_not_equal(node_get(list->items[0], STR("b")),
			     node_get(list->items[1], STR("b")));
}

static void makes_the_keys_of_settings_unique_strings(void **state)
{
	static const struct example examples[] = {
		{"# nothing\n", ""},
		{"{on: a, 0x10: b, 1.50: c, 'on': d}", "{true=a,16=b,1.5=c,on=d}"},
		{"{a: x, b: x, <<: [{a: p, b: p}, {a: q, c: q}], b: z}", "{a=p,b=z,c=q}",
		 "duplicate-key"},
		{"{a: x, <<: {a: p, b: p}, b: z, '<<': q}", "{a=p,b=z,<<=q}"},
		{"\t{\"a\": 1}", "{a=i!1}", "json-not-yaml"},
		{"a: !!binary aGk=", "{a=hi}"},
		{"%YAML 1.1\n---\na: x\n---\n", "{a=x}"},
		{"a: x\n---\nb: y\n", "{a=x}", "ignored-document"},
		{0},
	};
	static const struct refusal refusals[] = {
		{"a: x\n~: y", "must be a string", 2, 1},
		{"a: !!int x", "does not fit", 1, 4},
		{"a: x\n# c\n\t# d\n", "tab", 3, 1},
		{0},
	};

	check_examples(*state, SETTINGS, examples);
	check_refusals(*state, SETTINGS, refusals);
}

static void names_the_cause_of_an_error(void **state)
{
	static const struct refusal refusals[] = {
		{"a: x\n---\nb:\n\tc: y\n", "tab", 4, 1},
		{"a: x\r---\rb:\r\tc: y\r", "tab", 4, 1},
		{"a:\n  b: x\n\xC2\xA0 - c\nd: y\n", "no-break space", 3, 1},
		{"a: x\nb:\xC2\xA0y\nc: z\n", "no-break space", 2, 3},
		{"```yaml\na: x\n```\n", "Markdown", 1, 1},
		{"a: x\n<<<<<<< HEAD\nb: y\n=======\n", "conflict", 2, 1},
		{"{{- if .Values.a }}\na: x\n", "template", 1, 1},
		{"{{ if .Values.a }}\na: x\n", "template", 1, 1},
		{"a:\n  image: {{ .name }}:{{ .tag }}\n", "template", 2, 10},
		{"a: x\n\xEF\xBB\xBF---\nb: y\n", "byte order mark", 2, 1},
		{"é: Z\xFCrich\n", "Latin-1", 1, 5},
		{"a: \x1b[0m\n", "U+001B", 1, 4},
		{"a: \"x\nb: y\n", "never closed", 1, 4},
		{"a: x\nb:y\nc: z\n", "expected a key and ':'", 2, 1},
		{"é: é: x\n", "unexpected ':'", 1, 5},
		{"  a: x\nb: y\n", "no document", 2, 1},
		{"a: x\n----\n", "----", 2, 1},
		{"a: &a x\n---\nb: *a\n", "`*a` has no anchor", 3, 4},
		{"a: &a [*a]\n", "inside the value", 1, 8},
		{"{<<: {}, <<: {}}", "only one <<", 1, 10},
		{"{<<: [[]]}", "list of maps", 1, 2},
		{0},
	};

	check_refusals(*state, RESOURCES, refusals);
}

static void decodes_utf16(void **state)
{
	struct fixture *f = *state;

	assert_str(read_sketch(f, RESOURCES, STR("\xFF\xFE[\0\xE9\0=\xD8\0\xDE]\0")), "[é😀]");
	assert_str(read_sketch(f, JSON, STR("\xFE\xFF\0[\0]")), "[]");
	assert_true(str_contains(read_sketch(f, SETTINGS, STR("\xFF\xFE[\0=\xD8]\0")),
				 STR("not valid UTF-16")));
	assert_true(str_contains(read_sketch(f, RESOURCES, STR("a\0:\0 \0b\0")),
				 STR("without a byte order mark")));
	assert_null(source_as_utf8(&f->arena, &f->diag, test_source(f, "A=\xE9\n")));
}

/* The random lengths put wide characters at the edges of the chunks that libyaml is given. */
static void keeps_byte_positions_in_long_mixed_text(void **state)
{
	static const char *const letters[] = {"é", "€", "😀"};
	struct fixture *f = *state;
	struct buf text = {0};
	uint64_t seed = 1;

	for (size_t i = 0; i < 300; i++) {
		buf_add(&text, STR("- x"));
		buf_add_repeated(&text, 'y', test_random(&seed, i % 10 ? 40 : 9000));
		for (size_t count = test_random(&seed, 12); count; count--)
			buf_add(&text, str_from(letters[test_random(&seed, COUNT_OF(letters))]));
		buf_add_char(&text, '\n');
	}

	struct str whole = buf_finish(&text, &f->arena), rest = whole, line;
	struct node *list = read_one(f, whole.ptr);

	ITEM_EACH(item, list) {
		assert_true(str_cut(rest, '\n', &line, &rest));
		assert_int_equal((*item)->offset, line.ptr + 2 - whole.ptr);
		assert_ptr_equal((*item)->text, line.ptr + 2);
		assert_int_equal((*item)->len, line.len - 2);
	}
	assert_int_equal(rest.len, 0);
}

static void flags_comments_that_matter(void **state)
{
	struct node *map =
		read_one(*state, "a: x # {\"a\": 1}\nb: ## {b}\n- y\n# {c}\nc: 'z # {no}'\n"
				 "d: |+\n  text\n\n# the end\n");

	assert_str(node_schema_comment(map->fields[0].value), "{\"a\": 1}");
	assert_false(map->fields[0].key.schema_comment);
	assert_str(node_schema_comment(&map->fields[1].key), "{b}");
	assert_str(node_schema_comment(&map->fields[2].key), "{c}");
	assert_false(map->fields[2].value->schema_comment);
	assert_true(map->ends_in_comment);
	assert_true(read_one(*state, "a: x\n...\n# c\n")->ends_in_comment);
	assert_false(read_one(*state, "a: x\n\n# c\nb: x\n")->ends_in_comment);
}

static void stops_at_the_limits(void **state)
{
	struct fixture *f = *state;
	struct buf bomb = {0};
	struct node_list roots;

	assert_true(read_with(f, RESOURCES, repeated(f, "", "- ", LIMIT_NESTING, "x"), &roots));
	assert_false(
		read_with(f, RESOURCES, repeated(f, "", "- ", LIMIT_NESTING + 1, "x"), &roots));
	assert_error(&f->diag, "limit of 1000 levels");
	assert_false(read_with(f, RESOURCES,
			       repeated(f, "- &a [[x]]\n", "- ", LIMIT_NESTING - 1, "*a"), &roots));
	assert_error(&f->diag, "limit of 1000 levels");
	assert_false(read_with(f, SETTINGS, repeated(f, "", "[", 100000, ""), &roots));
	assert_error(&f->diag, "limit of 200 levels");
	assert_false(read_with(f, JSON, repeated(f, "", "[", 100000, ""), &roots));
	assert_error(&f->diag, "limit of 1000 levels");
	buf_printf(&bomb, "- &a0 x\n");
	for (int i = 1; i < 40; i++)
		buf_printf(&bomb, "- &a%d [*a%d, *a%d]\n", i, i - 1, i - 1);
	assert_false(read_with(f, RESOURCES, buf_finish(&bomb, &f->arena), &roots));
	assert_error(&f->diag, "aliases copy more than");
}

static void reads_pieces_in_parallel(void **state)
{
	struct fixture *f = *state;
	struct pool *pool = pool_new(3);
	struct str text = repeated(f, "", "name: n@\n---\n", 30000, "");
	struct yaml_documents documents;
	bool read = yaml_read_resources(&f->arena, &f->diag, pool, test_source(f, text.ptr),
					&documents);

	pool_free(pool);
	assert_true(read);
	assert_int_equal(documents.roots.count, 30000);
	for (size_t i = 0; i < documents.roots.count; i++)
		assert_str(node_text(node_get(documents.roots.items[i], STR("name"))),
			   str_format(&f->arena, "n%zu", i).ptr);
}

static void reads_strict_json(void **state)
{
	static const struct example examples[] = {
		{" {\"a\": [1, -0.5e+3, true, null, \"1\"], \"a\": {}}\n",
		 "{a=[i!1,f!-0.5e+3,b!true,n!null,1],a={}}"},
		{"\"a long string \\\"\\\\\\/\\n\\u00e9 é \\ud83d\\ude00\"",
		 "a long string \"\\/\né é 😀"},
		{"\"\\ud83dx\"", "\xEF\xBF\xBDx"},
		{"\"\xE9\xE9\"", "\xEF\xBF\xBD\xEF\xBF\xBD", "invalid-utf8"},
		{0},
	};
	static const struct refusal refusals[] = {
		{"", "expected a JSON value", 1, 1},
		{"[1,\n]", "no ','", 2, 1},
		{"{\n\t\"a\": 1\n\t\"b\": 2}", "expected ',' or '}'", 3, 2},
		{"{a: 1}", "double quotes", 1, 2},
		{"[01]", "expected ',' or ']'", 1, 3},
		{"[1.]", "digit", 1, 4},
		{"[\"a\n\"]", "not closed", 1, 2},
		{"[\"\\x\"]", "escape", 1, 3},
		{"[\"a\tb\"]", "control character", 1, 4},
		{"{} {}", "more text", 1, 4},
		{0},
	};

	check_examples(*state, JSON, examples);
	check_refusals(*state, JSON, refusals);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(types_scalars_by_dialect),
		FIXTURE_TEST(splits_resource_files),
		FIXTURE_TEST(tells_whether_a_file_was_divided),
		FIXTURE_TEST(reads_what_go_yaml_reads),
		FIXTURE_TEST(warns_where_kustomize_refuses_or_misreads),
		FIXTURE_TEST(expands_aliases_and_merges),
		FIXTURE_TEST(makes_the_keys_of_settings_unique_strings),
		FIXTURE_TEST(names_the_cause_of_an_error),
		FIXTURE_TEST(decodes_utf16),
		FIXTURE_TEST(keeps_byte_positions_in_long_mixed_text),
		FIXTURE_TEST(flags_comments_that_matter),
		FIXTURE_TEST(stops_at_the_limits),
		FIXTURE_TEST(reads_pieces_in_parallel),
		FIXTURE_TEST(reads_strict_json),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
