#include "kube/schema/openapi_proto.h"
#include "schema_support.h"
#include "yaml/read/read.h"

/* The YAML in these tests is written with these abbreviations, each after an @. */
static const char *const abbreviations[][2] = {
	{"gvk", "x-kubernetes-group-version-kind"},
	{"gate", "definitions:\n gate:\n  x-kubernetes-group-version-kind: "
		 "[{group: x.io, version: v1, kind: Gate}]\n  properties"},
	{"crd", "kind: CustomResourceDefinition\nspec:\n group: x.io\n names: {kind: Gate}\n"},
	{"keyed-by",
	 "type: array, x-kubernetes-patch-strategy: merge, x-kubernetes-patch-merge-key:"},
	{"map-list", "x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a, b]"},
	{"ref ", "$ref: file#/definitions/"},
};

static struct str spelled_out(struct schema_fixture *f, const char *text)
{
	struct str_list pieces = str_split(&f->base.arena, str_from(text), STR("@"));
	struct buf yaml = {0};

	buf_add(&yaml, pieces.items[0]);
	for (size_t i = 1; i < pieces.count; i++) {
		size_t row = 0;

		while (!str_strip_prefix(&pieces.items[i], str_from(abbreviations[row][0])))
			assert_true(++row < COUNT_OF(abbreviations));
		buf_printf(&yaml, "%s%.*s", abbreviations[row][1], STR_ARG(pieces.items[i]));
	}
	return buf_finish(&yaml, &f->base.arena);
}

static void add(struct schema_fixture *f, const char *text)
{
	add_bytes(f, spelled_out(f, text));
}

static const char json_gate[] =
	"{\"swagger\": \"2.0\", \"info\": {\"n\": [-1.5e+3, 0, true, null, \"\\u00e9\\\"\"]},\n"
	" \"paths\": {\"/gates\": {\"put\": {}, \"get\": {\"x-kubernetes-group-version-kind\":\n"
	"  {\"group\": \"x.io\", \"version\": \"v1\", \"kind\": \"Gate\"}}}},\n"
	" \"definitions\": {\"unused\": {\"required\": [\"a\"], \"additionalProperties\": false},\n"
	"  \"gate\": {\"description\": \"A brace } in a text longer than sixteen bytes\\\\\",\n"
	"   \"x-kubernetes-group-version-kind\":\n"
	"    [{\"group\": \"x.io\", \"version\": \"v1\", \"kind\": \"Gate\"}],\n"
	"   \"properties\": {\"lost\": {\"$ref\": \"#/definitions/nowhere\"},\n"
	"    \"routes\": {\"type\": \"array\", \"x-kubernetes-patch-strategy\": \"merge\",\n"
	"     \"items\": {}, \"x-kubernetes-patch-merge-key\": \"host\"}}}}}";

/* Replaces the user layers with their compiled form, which must change no answer. */
static void recompile(struct schema_fixture *f)
{
	struct str bytes = schemas_compile(f->schemas, &f->base.arena);

	f->schemas = schemas_default(f->store);
	add_bytes(f, bytes);
	assert_true(str_eq(schemas_compile(f->schemas, &f->base.arena), bytes));
}

static void the_first_layer_wins_property_by_property(void **state)
{
	struct schema_fixture *f = *state;

	add(f, "@gate: {spec: {properties: {a: {@keyed-by first}, c: {type: array}}}}");
	add(f,
	    "@gate: {spec: {properties: {a: {@keyed-by a}, b: {@keyed-by b}, c: {@keyed-by c}}}}");
	for (int pass = 0; pass < 2; pass++, recompile(f)) {
		assert_rule(f, "x.io/v1 Gate spec a", "merge first");
		assert_rule(f, "x.io/v1 Gate spec b", "merge b");
		assert_rule(f, "x.io/v1 Gate spec c", "replace");
	}
}

static void a_layer_adds_to_the_built_in_schema(void **state)
{
	struct schema_fixture *f = *state;

	add(f, "definitions:\n"
	       "  io.k8s.api.core.v1.Pod:\n"
	       "    properties:\n"
	       "      spec: {properties: {tolerations: {@keyed-by key}}}\n"
	       "      metadata: {type: string}\n");
	for (int pass = 0; pass < 2; pass++, recompile(f)) {
		assert_rule(f, "v1 Pod spec tolerations", "merge key");
		assert_rule(f, "v1 Pod spec containers", "merge name");
		assert_rule(f, "v1 Pod metadata finalizers", "unknown");
		assert_rule(f, "v1 PodTemplate template spec tolerations", "replace");
	}
}

static void references_resolve_through_all_layers(void **state)
{
	struct schema_fixture *f = *state;

	add(f, "@gate:\n"
	       "    pod: {@ref alias}\n"
	       "    again: {@ref gate}\n"
	       "    deep: {@ref a~1b%20c/properties/p/items}\n");
	add(f, "definitions:\n"
	       "  alias: {@ref io.k8s.api.core.v1.PodSpec}\n"
	       "  a/b c: {properties: {p: {items: {@keyed-by id}}}}\n");
	for (int pass = 0; pass < 2; pass++, recompile(f)) {
		assert_rule(f, "x.io/v1 Gate again again pod containers", "merge name");
		assert_rule(f, "x.io/v1 Gate deep", "merge id");
	}
	assert_null(f->base.diag.first);
}

static void only_a_strategy_merges_a_list_of_an_openapi_document(void **state)
{
	struct schema_fixture *f = *state;

	add(f, "@gate:\n"
	       "    typed: {@map-list}\n"
	       "    kept: {x-kubernetes-patch-strategy: 'retainKeys,merge'}\n"
	       "    odd: {@keyed-by \"a: \\\"b\\\"\\n\"}\n"
	       "    no: {@keyed-by 'null'}\n");
	for (int pass = 0; pass < 2; pass++, recompile(f)) {
		assert_rule(f, "x.io/v1 Gate typed", "replace");
		assert_rule(f, "x.io/v1 Gate kept", "merge");
		assert_rule(f, "x.io/v1 Gate odd", "merge a: \"b\"\n");
		assert_rule(f, "x.io/v1 Gate no", "merge null");
	}
}

static void paths_give_scopes_but_the_table_wins(void **state)
{
	struct schema_fixture *f = *state;

	add(f, "paths:\n"
	       "  /gates: {get: {@gvk: {group: x.io, version: v1, kind: Gate}}}\n"
	       "  /namespaces/{namespace}/doors: {get: {@gvk: {version: v1, kind: Door}}}\n"
	       "  /doors: {get: {@gvk: {version: v1, kind: Door}}}\n"
	       "  /pods: {get: {@gvk: {version: v1, kind: Pod}}}\n");
	add(f, "@crd scope: Namespaced\n version: v1");
	for (int pass = 0; pass < 2; pass++, recompile(f)) {
		assert_true(cluster_scoped(f, "x.io/v1", "Gate"));
		assert_false(cluster_scoped(f, "v1", "Door"));
		assert_false(cluster_scoped(f, "v1", "Pod"));
	}
}

static void crds_come_in_both_versions_and_in_lists(void **state)
{
	struct schema_fixture *f = *state;

	add(f, "kind: Deployment\n"
	       "---\n"
	       "@crd scope: Cluster\n"
	       " validation: {openAPIV3Schema: {properties: {l: {@map-list}}}}\n"
	       " versions: [{name: v1}, {name: v2, schema: {openAPIV3Schema: {type: object}}}]");
	add(f,
	    "{\"kind\": \"List\", \"items\": [{\"kind\": \"CustomResourceDefinition\", \"spec\": "
	    "{\"group\": \"y.io\", \"names\": {\"kind\": \"Door\"}, \"scope\": \"Cluster\", "
	    "\"version\": \"v1\"}}]}");
	add(f, "definitions: {io.x.v2.Gate: {properties: {m: {@keyed-by id}}}}");
	for (int pass = 0; pass < 2; pass++, recompile(f)) {
		assert_rule(f, "x.io/v1 Gate l", "merge a b");
		assert_rule(f, "x.io/v1 Gate metadata finalizers", "merge");
		assert_rule(f, "x.io/v2 Gate l", "unknown");
		assert_rule(f, "x.io/v2 Gate m", "merge id");
		assert_true(cluster_scoped(f, "x.io/v2", "Gate"));
		assert_true(cluster_scoped(f, "y.io/v1", "Door"));
		assert_null(find(f, "y.io/v1 Door"));
	}
}

static void check_conveyor(struct schema_fixture *f)
{
	const struct schema *container = find(f, "example.com/v1 Conveyor spec pod containers []");
	struct schema_facts speed =
		schema_describe(find(f, "example.com/v1 Conveyor spec stations [] speed"));
	struct schema_facts cargo = schema_describe(find(f, "example.com/v1 Conveyor spec cargo"));

	assert_true(cluster_scoped(f, "example.com/v1", "Conveyor"));
	assert_rule(f, "example.com/v1 Conveyor spec stations", "merge hall on");
	assert_rule(f, "example.com/v1 Conveyor spec pod containers", "merge name");
	assert_rule(f, "example.com/v1 Conveyor spec pod containers [] env", "merge name");
	assert_rule(f, "example.com/v1 Conveyor spec pod tolerations", "merge key");
	assert_false(schema_declares_field(container, STR("env")));
	assert_true(speed.type == SCHEMA_INTEGER && speed.nullable &&
		    str_is(speed.format, "int32"));
	assert_true(cargo.embedded_resource && cargo.keeps_unknown_fields);
	assert_true(schema_describe(find(f, "example.com/v1 Conveyor spec port")).int_or_string);
	assert_str(schema_describe(find(f, "example.com/v1 Conveyor spec")).required[0],
		   "stations");
	assert_int_equal(schema_describe(find(f, "example.com/v1 Conveyor spec tags x")).type,
			 SCHEMA_STRING);
}

static void a_crd_keeps_what_merging_and_validation_need(void **state)
{
	struct schema_fixture *f = *state;

	add_bytes(f, read_test_file(f, "testdata/schemas/conveyor.yaml"));
	check_conveyor(f);
}

/* Users keep compiled files, so the file that this test reads must never be regenerated. */
static void a_file_of_the_first_format_opens(void **state)
{
	struct schema_fixture *f = *state;

	add_bytes(f, read_test_file(f, "testdata/schemas/format-1.pb"));
	check_conveyor(f);
}

/* Like the first, this file must never be regenerated. tests/cli checks its constraints. */
static void a_file_of_the_second_format_opens(void **state)
{
	struct schema_fixture *f = *state;

	add_bytes(f, read_test_file(f, "testdata/schemas/format-2.pb"));
	check_conveyor(f);
}

/* Nor must this one. */
static void a_file_of_the_third_format_opens(void **state)
{
	struct schema_fixture *f = *state;

	add_bytes(f, read_test_file(f, "testdata/schemas/format-3.pb"));
	check_conveyor(f);
}

static void crds_can_come_from_nodes(void **state)
{
	struct schema_fixture *f = *state;
	const struct schemas *plain = f->schemas;
	struct yaml_documents documents = {0};
	struct str text =
		spelled_out(f, "@crd versions: []\n"
			       "---\n"
			       "@crd version: v1\n"
			       " validation: {openAPIV3Schema: {properties: {l: {@map-list}}}}");

	assert_ptr_equal(schemas_add_crds(plain, &f->base.diag, &documents.roots), plain);
	assert_true(yaml_read_resources(&f->base.arena, &f->base.diag, NULL,
					test_source(&f->base, text.ptr), &documents));
	f->schemas = schemas_add_crds(plain, &f->base.diag, &documents.roots);
	assert_rule(f, "x.io/v1 Gate l", "merge a b");
	assert_ptr_equal(schemas_add_crds(plain, &f->base.diag, &documents.roots), f->schemas);
}

static void json_is_decoded_a_definition_at_a_time(void **state)
{
	struct schema_fixture *f = *state;

	add(f, json_gate);
	assert_true(cluster_scoped(f, "x.io/v1", "Gate"));
	assert_int_equal(schema_store_decoded_count(f->store), 0);
	assert_rule(f, "x.io/v1 Gate routes", "merge host");
	assert_int_equal(schema_store_decoded_count(f->store), 1);
}

static void the_format_of_a_file_does_not_show_in_its_compiled_form(void **state)
{
	struct schema_fixture *f = *state;
	struct arena *arena = &f->base.arena;
	struct str from_json = schemas_compile(try_adding(f, str_from(json_gate)), arena);
	const struct str prefixes[] = {STR("# as YAML\n"), STR("\xef\xbb\xbf"), STR("\n\t ")};

	for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
		add_bytes(f, str_concat(arena, prefixes[i], str_from(json_gate)));
		assert_true(str_eq(schemas_compile(f->schemas, arena), from_json));
		f->schemas = schemas_default(f->store);
	}
}

static void equal_files_share_a_layer(void **state)
{
	struct schema_fixture *f = *state;
	const struct schemas *first = try_adding(f, str_from(json_gate));
	struct arena own = {0};
	struct source copy = {STR("copy.json"), str_copy(&own, str_from(json_gate))};

	assert_ptr_equal(try_adding(f, str_from(json_gate)), first);
	assert_ptr_equal(schemas_add_file(first, &f->base.diag, &copy), first);
	schemas_find_type(first, &f->base.diag, STR("x.io/v1"), STR("Gate"));
	f->schemas = schemas_adopt_file(f->schemas, &f->base.diag, &copy, &own);
	assert_true(own.reserved > 0);
	arena_release(&own);
	assert_rule(f, "x.io/v1 Gate routes", "merge host");
	assert_int_equal(schema_store_decoded_count(f->store), 1);
}

static void the_store_can_take_over_the_text(void **state)
{
	struct schema_fixture *f = *state;
	struct arena own = {0};
	struct source file = {STR("s.json"), str_copy(&own, str_from(json_gate))};

	f->schemas = schemas_adopt_file(f->schemas, &f->base.diag, &file, &own);
	assert_int_equal(own.reserved, 0);
	assert_rule(f, "x.io/v1 Gate routes", "merge host");
}

static void a_dangling_reference_warns_once_when_reached(void **state)
{
	struct schema_fixture *f = *state;

	add(f, json_gate);
	find(f, "x.io/v1 Gate routes");
	assert_null(f->base.diag.first);
	assert_null(find(f, "x.io/v1 Gate lost"));
	assert_null(find(f, "x.io/v1 Gate lost"));

	const struct diagnostic *warning = f->base.diag.first;

	assert_non_null(warning);
	assert_null(warning->next);
	assert_str(warning->message,
		   "no schema defines #/definitions/nowhere, which s.txt refers to");
	assert_int_equal(pos_resolve(warning->pos).line, 8);
}

static void a_circle_inside_a_definition_is_a_dangling_reference(void **state)
{
	struct schema_fixture *f = *state;

	add(f, "@gate: {p: {@ref gate/properties/p}}");
	assert_null(find(f, "x.io/v1 Gate p"));
	assert_non_null(f->base.diag.first);
}

static void bad_files_are_refused(void **state)
{
	static const char *const cases[][2] = {
		{"", "not a schema"},
		{"replicas: 3", "not a schema"},
		{"{\"kind\": \"Deployment\"}", "not a schema"},
		{"openapi: 3.0.0\npaths: {}", "OpenAPI v3"},
		{"definitions: [a]", "definitions must be a map"},
		{"{\"definitions\": {\"a\": 3}}", "a schema must be a map"},
		{"{\"definitions\": {\"a\": {\"items\": {\"properties\": []}}}}", "must be a map"},
		{"{\"definitions\": {\"a\": {\"x-kubernetes-list-map-keys\": \"k\"}}}",
		 "list of strings"},
		{"definitions: {a: {@ref b}, b: {@ref c}, c: {@ref b}}",
		 "in s.txt leads into a cycle"},
		{"{\"definitions\": {\"a\": {\"$ref\": \"#/definitions/a\"}}}", "cycle"},
		{"definitions: {lower: {@ref upper}}", "cycle"},
		{"@crd versions: []", "needs spec.group"},
		{"@crd versions: [{served: true}]", "needs a name"},
		{"@crd version: v1\n scope: Global", "Namespaced or Cluster"},
		{"\x1f\x8b\x08", "s.txt is cut short, damaged or not"},
	};
	struct schema_fixture *f = *state;

	add(f, "definitions: {upper: {@ref lower}}");
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		assert_null(try_adding(f, spelled_out(f, cases[i][0])));
		assert_error(&f->base.diag, cases[i][1]);
	}
}

static struct str nested_yaml(struct schema_fixture *f, size_t depth)
{
	struct buf text = {0};

	buf_add(&text, STR("definitions:\n a:\n"));
	for (size_t level = 1; level < depth; level++)
		buf_printf(&text, "%*sproperties:\n%*s p:\n", (int)level * 2, "", (int)level * 2,
			   "");
	buf_printf(&text, "%*sx-nullable: true\n", (int)depth * 2, "");
	return buf_finish(&text, &f->base.arena);
}

static void nesting_is_limited_alike_in_text_and_protobuf(void **state)
{
	struct schema_fixture *f = *state;

	assert_null(try_adding(f, nested_yaml(f, LIMIT_SCHEMA_NESTING + 1)));
	assert_error(&f->base.diag, "limit of 200");
	add_bytes(f, nested_yaml(f, LIMIT_SCHEMA_NESTING));
	recompile(f);
}

static void a_file_cut_anywhere_is_refused(void **state)
{
	struct schema_fixture *f = *state;
	const struct str files[] = {str_from(json_gate),
				    read_test_file(f, "testdata/schemas/format-1.pb"),
				    read_test_file(f, "testdata/schemas/format-3.pb")};

	assert_true(openapi_proto_verify(files[1]));
	for (size_t i = 0; i < COUNT_OF(files); i++) {
		for (size_t len = 0; len < files[i].len; len++) {
			assert_null(try_adding(f, str_slice(files[i], 0, len)));
			assert_false(openapi_proto_verify(str_slice(files[i], 0, len)));
			assert_error(&f->base.diag, "");
		}
	}
}

static void a_checksum_finds_damage_and_a_forged_one_does_no_harm(void **state)
{
	enum { PAST_INFO = 64 };
	struct schema_fixture *f = *state;
	struct str file = read_test_file(f, "testdata/schemas/format-3.pb");
	size_t opened = 0;

	for (size_t at = PAST_INFO; at < file.len; at += 7) {
		char *bytes = arena_copy(&f->base.arena, file.ptr, file.len);

		bytes[at] ^= 0x42;
		assert_null(try_adding(f, (struct str){bytes, file.len}));
		assert_error(&f->base.diag, "damaged");
		openapi_proto_set_checksum(bytes, file.len);

		const struct schemas *forged = try_adding(f, (struct str){bytes, file.len});

		opened += forged && schemas_compile(forged, &f->base.arena).len;
	}
	assert_true(opened > 0);
}

/* The JSON indexer must not accept what the full reader refuses. */
static void damaged_json_is_accepted_only_if_it_is_still_json(void **state)
{
	static const char marks[] = "{}[]\":,\\ \n0e-.tu";
	struct schema_fixture *f = *state;
	uint64_t seed = 1;

	for (int round = 0; round < 3000; round++) {
		char *text = arena_copy(&f->base.arena, json_gate, sizeof(json_gate));
		struct node *root;

		text[1 + test_random(&seed, sizeof(json_gate) - 2)] =
			marks[test_random(&seed, sizeof(marks) - 1)];
		if (try_adding(f, str_from(text)))
			assert_true(json_read(&f->base.arena, &f->base.diag,
					      test_source(&f->base, text), &root));
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		SCHEMA_TEST(the_first_layer_wins_property_by_property),
		SCHEMA_TEST(a_layer_adds_to_the_built_in_schema),
		SCHEMA_TEST(references_resolve_through_all_layers),
		SCHEMA_TEST(only_a_strategy_merges_a_list_of_an_openapi_document),
		SCHEMA_TEST(paths_give_scopes_but_the_table_wins),
		SCHEMA_TEST(crds_come_in_both_versions_and_in_lists),
		SCHEMA_TEST(a_crd_keeps_what_merging_and_validation_need),
		SCHEMA_TEST(a_file_of_the_first_format_opens),
		SCHEMA_TEST(a_file_of_the_second_format_opens),
		SCHEMA_TEST(a_file_of_the_third_format_opens),
		SCHEMA_TEST(crds_can_come_from_nodes),
		SCHEMA_TEST(json_is_decoded_a_definition_at_a_time),
		SCHEMA_TEST(the_format_of_a_file_does_not_show_in_its_compiled_form),
		SCHEMA_TEST(equal_files_share_a_layer),
		SCHEMA_TEST(the_store_can_take_over_the_text),
		SCHEMA_TEST(a_dangling_reference_warns_once_when_reached),
		SCHEMA_TEST(a_circle_inside_a_definition_is_a_dangling_reference),
		SCHEMA_TEST(bad_files_are_refused),
		SCHEMA_TEST(nesting_is_limited_alike_in_text_and_protobuf),
		SCHEMA_TEST(a_file_cut_anywhere_is_refused),
		SCHEMA_TEST(a_checksum_finds_damage_and_a_forged_one_does_no_harm),
		SCHEMA_TEST(damaged_json_is_accepted_only_if_it_is_still_json),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
