#include <pthread.h>

#include "kube/schema/builtin.h"
#include "openapi.pb-c.h"
#include "schema_support.h"
#include "yaml/read/read.h"

struct type_names {
	ARRAY_MEMBERS(struct schema_type_name);
};

/* The types for which a built-in schema has a definition. */
static struct type_names defined_types(struct arena *arena, enum builtin_id id)
{
	struct builtin_span rows = builtin_schemas[id].types;
	struct type_names names = {0};

	for (uint32_t i = 0; i < rows.len; i++) {
		const struct builtin_type *type = &builtin_types[rows.offset + i];

		if (type->definition.len)
			ARRAY_PUSH(arena, &names,
				   (struct schema_type_name){builtin_name_at(type->api_version),
							     builtin_name_at(type->kind)});
	}
	return names;
}

static void lists_merge_as_kubernetes_says(void **state)
{
	struct schema_fixture *f = *state;

	assert_rule(f, "apps/v1 Deployment spec template spec containers", "merge name");
	assert_rule(f, "v1 Pod spec containers [] ports", "merge containerPort protocol");
	assert_rule(f, "v1 Pod spec volumes", "merge name");
	assert_rule(f, "v1 Pod metadata finalizers", "merge");
	assert_rule(f, "v1 Pod spec tolerations", "replace");
	assert_rule(f, "v1 Pod spec nothing", "unknown");
	assert_rule(f, "autoscaling/v2 HorizontalPodAutoscaler spec", "unknown");
	assert_rule(f, "kustomize.config.k8s.io/v1beta1 Kustomization secretGenerator",
		    "merge name");
	assert_non_null(find(f, "v1 ConfigMap data any-key"));
	assert_null(find(f, "v1 ConfigMap data []"));
	assert_null(f->base.diag.first);
}

static void an_unknown_kind_decodes_nothing(void **state)
{
	struct schema_fixture *f = *state;

	assert_false(cluster_scoped(f, "bitnami.com/v1alpha1", "SealedSecret"));
	assert_null(find(f, "bitnami.com/v1alpha1 SealedSecret"));
	assert_true(cluster_scoped(f, "v1", "Namespace"));
	assert_false(cluster_scoped(f, "apps/v1", "Deployment"));
	assert_int_equal(schema_store_decoded_count(f->store), 0);
}

static void a_definition_is_decoded_once_when_reached(void **state)
{
	struct schema_fixture *f = *state;

	find(f, "v1 Pod");
	assert_int_equal(schema_store_decoded_count(f->store), 1);
	find(f, "v1 Pod spec containers");
	assert_int_equal(schema_store_decoded_count(f->store), 2);
	find(f, "v1 PodTemplate template spec containers");
	assert_int_equal(schema_store_decoded_count(f->store), 4);
}

static const struct node *types_in(struct schema_fixture *f, Openapi__Extension **extensions,
				   size_t count)
{
	struct node *value = NULL;

	for (size_t i = 0; i < count; i++)
		if (strcmp(extensions[i]->name, EXTENSION_TYPES) == 0)
			assert_true(yaml_read_settings(
				&f->base.arena, &f->base.diag,
				test_source(&f->base, extensions[i]->value->yaml), &value));
	return value;
}

static const struct builtin_type *row_of(struct schema_fixture *f, enum builtin_id id,
					 const struct node *type)
{
	struct str group = node_text(node_get(type, STR("group")));
	struct str api_version =
		str_format(&f->base.arena, "%.*s%s%.*s", STR_ARG(group), group.len ? "/" : "",
			   STR_ARG(node_text(node_get(type, STR("version")))));
	const struct builtin_type *row = builtin_find_type(
		id, (struct schema_type_name){api_version, node_text(node_get(type, STR("kind")))});

	assert_non_null(row);
	return row;
}

static void check_scopes(struct schema_fixture *f, enum builtin_id id, const Openapi__Paths *paths)
{
	struct builtin_span rows = builtin_schemas[id].types;
	size_t scoped = 0;

	for (size_t i = 0; i < paths->n_entries; i++) {
		const Openapi__Operation *get = paths->entries[i]->value->get;

		assert_int_equal(
			row_of(f, id, types_in(f, get->extensions, get->n_extensions))->scope,
			strstr(paths->entries[i]->name, "{namespace}") ? SCOPE_NAMESPACED
								       : SCOPE_CLUSTER);
	}
	for (size_t i = 0; i < rows.len; i++)
		scoped += builtin_types[rows.offset + i].scope != SCOPE_UNKNOWN;
	assert_int_equal(scoped, paths->n_entries);
}

static void check_definitions(struct schema_fixture *f, enum builtin_id id,
			      const Openapi__NamedSchemas *definitions)
{
	size_t bound = 0;

	for (size_t i = 0; i < definitions->n_entries; i++) {
		const Openapi__NamedSchema *entry = definitions->entries[i];
		const struct builtin_definition *row =
			builtin_find_definition(id, str_from(entry->name));
		const struct node *types =
			types_in(f, entry->value->extensions, entry->value->n_extensions);

		assert_non_null(row);
		assert_int_equal(row->encoded.len, openapi__schema__get_packed_size(entry->value));
		ITEM_EACH(type, types) {
			assert_str(builtin_bytes_at(row_of(f, id, *type)->definition), entry->name);
			bound++;
		}
	}
	assert_int_equal(builtin_schemas[id].definitions.len, definitions->n_entries);
	assert_int_equal(defined_types(&f->base.arena, id).count, bound);
}

/* The files are read with protobuf-c and libyaml, not by the code that made the tables. */
static void the_tables_agree_with_the_schemas(void **state)
{
	struct schema_fixture *f = *state;

	for (size_t id = 0; id < schemas_version_count(); id++) {
		struct str path = str_format(&f->base.arena, "schema/%.*s.pb",
					     STR_ARG(schemas_version_name(id)));
		struct str bytes = read_test_file(f, path.ptr);
		Openapi__Document *document =
			openapi__document__unpack(NULL, bytes.len, (const uint8_t *)bytes.ptr);

		assert_true(str_eq(builtin_bytes_at(builtin_schemas[id].document), bytes));
		assert_non_null(document);
		check_scopes(f, id, document->paths);
		check_definitions(f, id, document->definitions);
		if (id == BUILTIN_DEFAULT)
			assert_int_equal(document->paths->n_entries, 82);
		openapi__document__free_unpacked(document, NULL);
	}
}

static void the_newer_version_lies_over_the_default(void **state)
{
	struct schema_fixture *f = *state;
	const char *group = "admissionregistration.k8s.io/v1";

	assert_false(cluster_scoped(f, group, "ValidatingAdmissionPolicy"));
	assert_rule(f, "v1 Pod spec schedulingGates", "unknown");
	choose_version(f, "v1.34.3");
	assert_true(cluster_scoped(f, group, "ValidatingAdmissionPolicy"));
	assert_true(cluster_scoped(f, "policy/v1beta1", "PodSecurityPolicy"));
	assert_rule(f, "v1 Pod spec schedulingGates", "merge name");
	assert_rule(f, "batch/v1beta1 CronJob spec jobTemplate spec template spec schedulingGates",
		    "merge name");
}

static void the_first_version_chosen_stays(void **state)
{
	struct schema_fixture *f = *state;

	assert_null(
		schemas_choose_version(f->schemas, &f->base.diag, test_located(&f->base, "v9")));
	assert_error(&f->base.diag, "`v9` is not built in");
	choose_version(f, "v1.21.2");
	choose_version(f, "v1.34.3");
	choose_version(f, "v9");
	assert_rule(f, "v1 Pod spec schedulingGates", "unknown");
}

static void validation_sees_one_version_alone(void **state)
{
	struct schema_fixture *f = *state;

	assert_non_null(find(f, "v1 Service spec topologyKeys"));
	f->schemas = schemas_for_validation(f->schemas, &f->base.diag, (struct located){0});
	assert_null(find(f, "v1 Service spec topologyKeys"));
	assert_null(find(f, "policy/v1beta1 PodDisruptionBudget"));
	assert_true(schema_describe(find(f, "v1 Service spec ports [] targetPort")).int_or_string);
	assert_true(schema_describe(find(f, "v1 ResourceQuota spec hard cpu")).quantity);
	assert_false(schema_describe(find(f, "v1 Pod metadata name")).quantity);

	const struct schema *spec = find(f, "apps/v1 Deployment spec");
	struct schema_facts facts = schema_describe(spec);

	assert_int_equal(facts.type, SCHEMA_OBJECT);
	assert_int_equal(facts.required_count, 2);
	assert_str(facts.required[0], "selector");
	assert_int_equal(schema_field_count(spec), 8);
	assert_str(schema_field_name(spec, 0), "minReadySeconds");
}

static struct str comment_rule(struct schema_fixture *f, const char *comment)
{
	return rule_text(f, schemas_from_comment(f->schemas, str_from(comment)));
}

static void a_comment_can_be_a_schema(void **state)
{
	struct schema_fixture *f = *state;
	const struct schema *pod = schemas_from_comment(
		f->schemas, STR("# {\"$ref\": \"#/definitions/io.k8s.api.core.v1.PodSpec\"}"));

	assert_str(rule_text(f, schema_field(f->schemas, &f->base.diag, pod, STR("volumes"))),
		   "merge name");
	assert_str(comment_rule(f, "{\"x-kubernetes-patch-strategy\": \"merge\", "
				   "\"x-kubernetes-patch-merge-key\": \"id\"}"),
		   "merge id");
	assert_str(comment_rule(f, "# {\"$kpt-set\": \"image\"}"), "replace");
	assert_str(comment_rule(f, "# {\"$ref\": \"#/definitions/missing\"}"), "replace");
	assert_str(comment_rule(f, "# {}"), "unknown");
	assert_str(comment_rule(f, "# {not json}"), "unknown");
}

struct explorer {
	const struct schemas *schemas;
	struct diag diag;
	size_t keyed_lists;
};

static void explore(struct explorer *explorer, const struct schema *schema, unsigned depth)
{
	if (!schema || !depth)
		return;
	explorer->keyed_lists += schema_merge_rule(schema).merges;
	explore(explorer, schema_items(explorer->schemas, &explorer->diag, schema), depth - 1);
	for (size_t i = 0; i < schema_field_count(schema); i++)
		explore(explorer,
			schema_field(explorer->schemas, &explorer->diag, schema,
				     schema_field_name(schema, i)),
			depth - 1);
}

static void *explore_every_type(void *argument)
{
	struct explorer *explorer = argument;
	struct arena arena = {0};
	struct type_names types = defined_types(&arena, 0);

	explorer->diag.arena = &arena;
	ARRAY_EACH(type, &types)
		explore(explorer,
			schemas_find_type(explorer->schemas, &explorer->diag, type->api_version,
					  type->kind),
			7);
	arena_release(&arena);
	return NULL;
}

static void threads_share_what_is_decoded(void **state)
{
	struct schema_fixture *f = *state;
	struct schema_store *quiet = schema_store_new();
	struct explorer alone = {schemas_default(quiet)}, explorers[4];
	pthread_t threads[COUNT_OF(explorers)];

	for (size_t i = 0; i < COUNT_OF(threads); i++) {
		explorers[i] = (struct explorer){f->schemas};
		assert_int_equal(
			pthread_create(&threads[i], NULL, explore_every_type, &explorers[i]), 0);
	}
	explore_every_type(&alone);
	assert_true(alone.keyed_lists > 100);
	for (size_t i = 0; i < COUNT_OF(threads); i++) {
		pthread_join(threads[i], NULL);
		assert_int_equal(explorers[i].keyed_lists, alone.keyed_lists);
	}
	assert_int_equal(schema_store_decoded_count(f->store), schema_store_decoded_count(quiet));
	schema_store_free(quiet);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		SCHEMA_TEST(lists_merge_as_kubernetes_says),
		SCHEMA_TEST(an_unknown_kind_decodes_nothing),
		SCHEMA_TEST(a_definition_is_decoded_once_when_reached),
		SCHEMA_TEST(the_tables_agree_with_the_schemas),
		SCHEMA_TEST(the_newer_version_lies_over_the_default),
		SCHEMA_TEST(the_first_version_chosen_stays),
		SCHEMA_TEST(validation_sees_one_version_alone),
		SCHEMA_TEST(a_comment_can_be_a_schema),
		SCHEMA_TEST(threads_share_what_is_decoded),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
