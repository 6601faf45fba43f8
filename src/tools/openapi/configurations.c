/* The specs are the default ones of a Deployment, moved to where a custom type has its pods. */
#include "tools/openapi/configurations.h"

#include "base/core/buf.h"
#include "base/core/map.h"
#include "kube/resource/spec_tables.h"
#include "kube/schema/enumerate.h"
#include "tools/openapi/workloads.h"

#define TEMPLATE "spec/template/"
#define POD_SPEC TEMPLATE "spec/"

static const struct gvk deployment = {STR_INIT("apps"), STR_INIT("v1"), STR_INIT("Deployment")};

/* The specs of one type, for one table. */
struct addition {
	struct diag *diag;
	const struct schemas *schemas;
	struct gvk type;
	const struct field_specs *defaults;
	struct field_specs *specs;
};

/*
 * A spec that creates its field also creates each missing field on the way, except one that ends in
 * `[]`. That mark thus keeps a label from making up an optional template or selector.
 */
static void add_path(struct buf *out, const struct schema_path *path,
		     const struct schema_path *anchor, bool is_above_anchor)
{
	is_above_anchor |= path == anchor;
	if (path->parent->parent) {
		add_path(out, path->parent, anchor, is_above_anchor);
		buf_add_char(out, '/');
	}
	for (size_t i = 0; i < path->name.len; i++) {
		if (path->name.ptr[i] == '/')
			buf_add_char(out, '\\');
		buf_add_char(out, path->name.ptr[i]);
	}

	bool is_own_spec = !path->parent->parent && str_is(path->name, "spec");

	if (is_above_anchor && (path->is_list || !(path->is_required || is_own_spec)))
		buf_add(out, STR("[]"));
}

static struct str path_text(struct arena *arena, const struct schema_path *path,
			    const struct schema_path *anchor)
{
	struct buf text = {0};

	add_path(&text, path, anchor, false);
	return buf_finish(&text, arena);
}

static bool has_spec(const struct field_specs *specs, const struct gvk *type, struct str path)
{
	ARRAY_EACH(spec, specs)
		if (gvk_matches(type, &spec->gvk) && str_eq(spec->path, path))
			return true;
	return false;
}

/*
 * With an `anchor`, the spec creates the field wherever that part of its path exists. A kind such
 * as OpenKruise's StatefulSet has default specs already, and repeating one would displace it.
 */
static void add_spec(const struct addition *addition, const struct schema_path *path,
		     const struct schema_path *anchor)
{
	struct arena *arena = addition->diag->arena;

	if (path && !has_spec(addition->defaults, &addition->type, path_text(arena, path, NULL)))
		ARRAY_PUSH(arena, addition->specs,
			   (struct field_spec){addition->type, path_text(arena, path, anchor),
					       .create = anchor != NULL});
}

static const struct schema_path *follow(const struct addition *addition,
					const struct schema_path *start, struct str names)
{
	return schema_path_follow(addition->diag, addition->schemas, start, names);
}

static void add_pod_specs(const struct addition *addition, const struct pod_location *pod)
{
	ARRAY_EACH(spec, addition->defaults) {
		struct str rest = spec->path;

		if (!gvk_matches(&deployment, &spec->gvk))
			continue;
		if (str_strip_prefix(&rest, STR(POD_SPEC)))
			add_spec(addition, follow(addition, pod->spec, rest), NULL);
		else if (str_strip_prefix(&rest, STR(TEMPLATE)))
			add_spec(addition, follow(addition, pod->template, rest),
				 spec->create ? pod->template : NULL);
	}
}

/* A selector is a LabelSelector or, as in a ReplicationController, the labels themselves. */
static void add_selector(const struct addition *addition, const struct pod_location *pod)
{
	const struct schema_path *selector = pod->selector;

	if (!selector || selector->is_list ||
	    !follow(addition, pod->template, STR("metadata/labels")))
		return;
	if (schema_describe(selector->schema).describes_other_fields)
		add_spec(addition, selector, selector->is_required ? selector->parent : NULL);
	else
		add_spec(addition, follow(addition, selector, STR("matchLabels")),
			 schema_field_count(selector->schema) ? selector : NULL);
}

/* The first rules of `tables` are for the targets of the default rules, in their order. */
static void add_pod(struct addition addition, struct spec_tables *tables,
		    const struct pod_location *pod)
{
	const struct reference_rules *rules = &default_spec_tables.references;

	for (size_t i = 0; i < rules->count; i++) {
		addition.defaults = &rules->items[i].referrers;
		addition.specs = &tables->references.items[i].referrers;
		add_pod_specs(&addition, pod);
	}
	for (enum spec_table table = 0; table < SPEC_TABLE_COUNT; table++) {
		addition.defaults = &default_spec_tables.specs[table];
		addition.specs = &tables->specs[table];
		/* `images` finds containers at any depth by itself. */
		if (table != SPECS_IMAGES)
			add_pod_specs(&addition, pod);
		if (table == SPECS_COMMON_LABELS)
			add_selector(&addition, pod);
	}
}

/* What scales can also be the target of a HorizontalPodAutoscaler, as a Deployment is. */
static void add_replicas(struct addition addition, struct spec_tables *tables,
			 const struct schema_path *replicas)
{
	struct reference_rule scaled = {{addition.type.group, .kind = addition.type.kind}};
	const struct reference_rules *rules = &tables->references;

	addition.defaults = &default_spec_tables.specs[SPECS_REPLICAS];
	addition.specs = &tables->specs[SPECS_REPLICAS];
	add_spec(&addition, replicas, replicas->parent);
	ARRAY_EACH(rule, rules) {
		if (gvk_matches(&addition.type, &rule->target))
			return;
	}
	ARRAY_EACH(rule, &default_spec_tables.references)
		if (gvk_matches(&deployment, &rule->target))
			scaled.referrers = rule->referrers;
	ARRAY_PUSH(addition.diag->arena, &tables->references, scaled);
}

static struct str kind_key(struct arena *arena, const struct gvk *type, struct str path)
{
	return str_format(arena, "%.*s/%.*s %.*s", STR_ARG(type->group), STR_ARG(type->kind),
			  STR_ARG(path));
}

static size_t *counter_for(struct arena *arena, struct map *counters, struct str key)
{
	void **counter = map_slot(arena, counters, key);

	if (!*counter)
		*counter = ARENA_NEW(arena, size_t);
	return *counter;
}

static struct str spec_key(struct arena *arena, const struct field_spec *spec)
{
	return kind_key(arena, &spec->gvk,
			str_concat(arena, spec->path, spec->create ? STR(" create") : STR("")));
}

/* A spec that every version of a kind has is written once, for any version. */
static void join_versions(struct arena *arena, struct map *version_counts,
			  struct field_specs *specs)
{
	struct field_specs joined = {0};
	struct map counts = {0}, written = {0};

	ARRAY_EACH(spec, specs)
		++*counter_for(arena, &counts, spec_key(arena, spec));
	ARRAY_EACH(spec, specs) {
		struct str key = spec_key(arena, spec);
		size_t versions =
			*counter_for(arena, version_counts, kind_key(arena, &spec->gvk, STR("")));

		if (*counter_for(arena, &counts, key) >= versions)
			spec->gvk.version = STR("");
		if (spec->gvk.version.len || map_add_key(arena, &written, key))
			ARRAY_PUSH(arena, &joined, *spec);
	}
	*specs = joined;
}

struct spec_tables configurations_derive(struct diag *diag, const struct schemas *schemas)
{
	const struct reference_rules *defaults = &default_spec_tables.references;
	struct arena *arena = diag->arena;
	struct type_names types = schemas_list_types(arena, schemas);
	struct spec_tables tables = {0};
	struct map version_counts = {0};

	ARRAY_EACH(rule, defaults)
		ARRAY_PUSH(arena, &tables.references, (struct reference_rule){rule->target});
	ARRAY_EACH(type, &types) {
		if (schemas_is_kubernetes_type(*type))
			continue;

		struct addition addition = {diag, schemas, gvk_from(type->api_version, type->kind)};
		struct workload workload = workload_find(diag, schemas, *type);

		++*counter_for(arena, &version_counts, kind_key(arena, &addition.type, STR("")));
		ARRAY_EACH(pod, &workload.pods)
			add_pod(addition, &tables, pod);
		if (workload.replicas)
			add_replicas(addition, &tables, workload.replicas);
	}
	for (enum spec_table table = 0; table < SPEC_TABLE_COUNT; table++)
		join_versions(arena, &version_counts, &tables.specs[table]);
	for (size_t i = 0; i < defaults->count; i++)
		join_versions(arena, &version_counts, &tables.references.items[i].referrers);
	return tables;
}
