#include "tools/openapi/workloads.h"

#include "base/core/memory.h"
#include "kube/schema/constraints.h"
#include "kube/schema/enumerate.h"

enum { DEEPEST_POD_SPEC = 32, MOST_POD_SPECS = 100 };

/* Some CRDs, such as OpenKruise's, leave a template undescribed, so only its name tells. */
static const struct {
	struct str name, pod_spec;
} free_form_templates[] = {
	{STR_INIT("template"), STR_INIT("spec")},
	{STR_INIT("podTemplate"), STR_INIT("spec")},
	{STR_INIT("podTemplateSpec"), STR_INIT("spec")},
	{STR_INIT("jobTemplate"), STR_INIT("spec/template/spec")},
	{STR_INIT("deploymentTemplate"), STR_INIT("spec/template/spec")},
	{STR_INIT("statefulSetTemplate"), STR_INIT("spec/template/spec")},
};

struct search {
	struct diag *diag;
	const struct schemas *schemas;
	struct schema_type_name type;
	struct workload found;
	struct map is_closed; /* by schema_key: the search is inside it, or found nothing there */
	size_t pod_count; /* of those found and those out of reach */
	unsigned depth;
	struct str any_key_in; /* the map with free keys that the search is inside, or "" */
};

static bool is_free_form(const struct schema *schema)
{
	struct schema_facts facts = schema_describe(schema);

	return (facts.type == SCHEMA_OBJECT || facts.type == SCHEMA_ANY) && !facts.int_or_string &&
	       !facts.describes_other_fields && !schema_field_count(schema);
}

static bool requires(const struct schema *object, struct str name)
{
	struct schema_facts facts = schema_describe(object);

	for (size_t i = 0; i < facts.required_count; i++)
		if (str_eq(facts.required[i], name))
			return true;
	return false;
}

static const struct schema_path *step_into(struct diag *diag, const struct schemas *schemas,
					   const struct schema_path *parent, struct str name)
{
	const struct schema *object = parent->schema;
	struct schema_path step = {parent, name};

	if (object && schema_declares_field(object, name)) {
		step.schema = schema_field(schemas, diag, object, name);
		step.is_required = requires(object, name);
		step.is_list = step.schema && schema_describe(step.schema).type == SCHEMA_ARRAY;
		if (step.is_list)
			step.schema = schema_items(schemas, diag, step.schema);
	} else if (object && !is_free_form(object) &&
		   !schema_describe(object).keeps_unknown_fields) {
		return NULL;
	}
	return arena_copy(diag->arena, &step, sizeof(step));
}

const struct schema_path *schema_path_follow(struct diag *diag, const struct schemas *schemas,
					     const struct schema_path *start, struct str names)
{
	while (start && names.len) {
		struct str name;

		str_cut(names, '/', &name, &names);
		start = step_into(diag, schemas, start, name);
	}
	return start;
}

/* Like schema_path_follow, but the schema must describe the end of the path. */
static const struct schema_path *find_declared(struct search *search,
					       const struct schema_path *start, struct str names)
{
	const struct schema_path *end =
		schema_path_follow(search->diag, search->schemas, start, names);

	return end && end->schema ? end : NULL;
}

static bool is_pod_spec(struct search *search, const struct schema_path *path)
{
	return schema_declares_field(path->schema, STR("containers")) &&
	       find_declared(search, path, STR("containers/name")) &&
	       find_declared(search, path, STR("containers/image"));
}

static void warn_out_of_reach(struct search *search)
{
	warning_at(search->diag, "not-configured", NO_POS,
		   "a pod spec of %.*s (%.*s) is left out, because a field spec cannot match every "
		   "key of `%.*s`",
		   STR_ARG(search->type.kind), STR_ARG(search->type.api_version),
		   STR_ARG(search->any_key_in));
	diag_hint(search->diag, "add field specs with the keys that you use");
}

/* Labels are written into a template that is only a guess if a selector beside it confirms it. */
static void add_pod(struct search *search, const struct schema_path *spec, bool is_guess)
{
	struct pod_location pod = {spec};

	search->pod_count++;
	if (search->any_key_in.len) {
		warn_out_of_reach(search);
		return;
	}
	if (str_is(spec->name, "spec") && spec->parent->parent) {
		pod.template = spec->parent;
		pod.selector = find_declared(search, pod.template->parent, STR("selector"));
	}
	if (is_guess && !pod.selector)
		pod.template = NULL;
	ARRAY_PUSH(search->diag->arena, &search->found.pods, pod);
}

static void guess_pod(struct search *search, const struct schema_path *path)
{
	for (size_t i = 0; i < COUNT_OF(free_form_templates); i++)
		if (str_eq(path->name, free_form_templates[i].name) && !search->any_key_in.len)
			add_pod(search,
				schema_path_follow(search->diag, search->schemas, path,
						   free_form_templates[i].pod_spec),
				true);
}

static void search_at(struct search *search, const struct schema_path *path);

static void search_fields(struct search *search, const struct schema_path *path)
{
	struct str outer = search->any_key_in;

	for (size_t i = 0; i < schema_field_count(path->schema); i++) {
		struct str name = schema_field_name(path->schema, i);

		if (path->parent || !str_is(name, "status"))
			search_at(search, step_into(search->diag, search->schemas, path, name));
	}
	search->any_key_in = str_or(outer, str_or(path->name, search->type.kind));
	search_at(search, &(struct schema_path){path, .schema = schema_other_fields(search->schemas,
										    search->diag,
										    path->schema)});
	search->any_key_in = outer;
}

static void search_at(struct search *search, const struct schema_path *path)
{
	if (!path->schema || search->depth > DEEPEST_POD_SPEC ||
	    search->pod_count >= MOST_POD_SPECS)
		return;
	if (is_free_form(path->schema)) {
		guess_pod(search, path);
		return;
	}
	if (is_pod_spec(search, path)) {
		add_pod(search, path, false);
		return;
	}

	struct arena *arena = search->diag->arena;
	struct str key = schema_key(arena, path->schema);
	size_t before = search->pod_count;

	if (map_get(&search->is_closed, key))
		return;
	map_put(arena, &search->is_closed, key, search);
	search->depth++;
	search_fields(search, path);
	search->depth--;
	if (search->pod_count > before)
		map_put(arena, &search->is_closed, key, NULL);
}

/* The scale subresource names the field. Without one, a type with pods may have the usual field. */
static const struct schema_path *find_replicas(struct search *search, const struct schema_path *top)
{
	const struct constraints *limits = schema_constraints(search->schemas, top->schema);
	struct arena *arena = search->diag->arena;
	struct str named = limits ? limits->replicas_path : STR("");

	if (str_strip_prefix(&named, STR(".")) && named.len) {
		struct str_list names = str_split(arena, named, STR("."));

		return schema_path_follow(search->diag, search->schemas, top,
					  str_join(arena, &names, STR("/")));
	}

	const struct schema_path *usual = find_declared(search, top, STR("spec/replicas"));

	if (!search->pod_count || !usual || usual->is_list)
		return NULL;
	return schema_describe(usual->schema).type == SCHEMA_OBJECT ? NULL : usual;
}

struct workload workload_find(struct diag *diag, const struct schemas *schemas,
			      struct schema_type_name type)
{
	struct search search = {diag, schemas, type};
	struct schema_path *top = ARENA_NEW(diag->arena, struct schema_path);

	top->schema = schemas_find_type(schemas, diag, type.api_version, type.kind);
	if (!top->schema)
		return search.found;
	search_at(&search, top);
	if (search.pod_count >= MOST_POD_SPECS)
		warning_at(diag, "not-configured", NO_POS,
			   "only the first %d pod specs of %.*s (%.*s) are configured",
			   MOST_POD_SPECS, STR_ARG(type.kind), STR_ARG(type.api_version));
	search.found.replicas = find_replicas(&search, top);
	return search.found;
}
