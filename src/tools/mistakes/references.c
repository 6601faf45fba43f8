/* Resolves the references of a build, and reports the names that no object has or has had. */
#include "base/core/memory.h"
#include "tools/mistakes/rules.h"
#include "tools/mistakes/typos.h"

struct resolver {
	struct inspection *inspection;
	const struct cluster *cluster;
	struct diag *diag;
	struct map typos_by_kind; /* each is built when a name of its kind is first missed */
};

/* Kinds that are easily taken for each other. */
static const char *const similar_kinds[][2] = {
	{"ConfigMap", "Secret"},
	{"Role", "ClusterRole"},
	{"Deployment", "StatefulSet"},
	{"Deployment", "DaemonSet"},
	{"Deployment", "Rollout"},
	{"Issuer", "ClusterIssuer"},
	{"SecretStore", "ClusterSecretStore"},
};

/* The index has the former names too, since those are what people write. */
static const struct typo_index *typos_of(struct resolver *resolver, struct str kind)
{
	struct arena *arena = resolver->inspection->arena;
	void **slot = map_slot(arena, &resolver->typos_by_kind, kind);

	if (*slot)
		return *slot;

	struct object_list objects = cluster_list(resolver->cluster, kind);

	*slot = ARENA_NEW(arena, struct typo_index);
	ARRAY_EACH(object, &objects) {
		typo_index_add(arena, *slot, (*object)->name);
		for (const struct history *past = (*object)->history; past; past = past->older)
			typo_index_add(arena, *slot, past->name);
	}
	return *slot;
}

static const struct object *find_by_any_name(struct resolver *resolver, struct object_name name)
{
	const struct object *object = cluster_find(resolver->cluster, name);

	return object ? object : cluster_find_renamed(resolver->cluster, name);
}

/* Starts a finding or a note. Returns false, having added nothing, if no note is wanted. */
static bool report_missing(struct resolver *resolver, const struct reference *reference,
			   bool is_certain)
{
	if (!is_certain && reference->is_quiet)
		return false;
	miss_at(resolver->diag, is_certain && !reference->is_optional, node_pos(reference->node),
		"this %s has no %.*s `%.*s`", resolver->inspection->scope, STR_ARG(reference->kind),
		STR_ARG(quotable(reference->node, reference->name)));
	return true;
}

static bool report_if_misspelt(struct resolver *resolver, const struct reference *reference)
{
	struct object_name name = reference_name(reference);
	struct str_list near = typo_index_find(resolver->inspection->arena,
					       typos_of(resolver, name.kind), name.name);

	ARRAY_EACH(meant, &near) {
		name.name = *meant;

		const struct object *object = find_by_any_name(resolver, name);

		if (!object || !may_mean(reference, object))
			continue;

		bool is_certain = typo_between(*meant, reference->name) == TYPO_CERTAIN ||
				  (!reference->is_quiet && !is_used(resolver->inspection, object));

		if (report_missing(resolver, reference, is_certain)) {
			diag_suggest(resolver->diag, quotable(reference->node, *meant));
			point_at_object(resolver->inspection, object);
			return true;
		}
	}
	return false;
}

/* Programs also read a ConfigMap or Secret through the API, unless a hash hides its name. */
static bool needs_a_reference(const struct object *object)
{
	return !(str_is(object->kind, "ConfigMap") || str_is(object->kind, "Secret")) ||
	       object_is_hashed(object);
}

static bool report_if_other_kind(struct resolver *resolver, const struct reference *reference)
{
	for (size_t i = 0; i < 2 * COUNT_OF(similar_kinds); i++) {
		const char *const *kinds = similar_kinds[i / 2];
		struct object_name name = reference_name(reference);

		if (!str_is(name.kind, kinds[i % 2]))
			continue;
		name.kind = str_from(kinds[!(i % 2)]);

		const struct object *object = find_by_any_name(resolver, name);

		if (!object || object->resource == reference->referrer ||
		    !may_mean(reference, object) || is_used(resolver->inspection, object))
			continue;
		report_missing(resolver, reference, needs_a_reference(object));
		diag_hint(resolver->diag, "did you mean the %.*s of that name?",
			  STR_ARG(name.kind));
		point_at_object(resolver->inspection, object);
		return true;
	}
	return false;
}

static void report_unresolved(struct resolver *resolver, const struct reference *reference)
{
	const struct object *elsewhere = find_by_any_name(
		resolver, (struct object_name){.kind = reference->kind, .name = reference->name});

	report_missing(resolver, reference, false);
	if (elsewhere && elsewhere->namespace.len) {
		diag_hint(resolver->diag, "there is one in the namespace `%.*s`, but not in `%.*s`",
			  STR_ARG(elsewhere->namespace),
			  STR_ARG(quotable(reference->namespace_node, reference->namespace)));
		point_at_object(resolver->inspection, elsewhere);
	} else {
		diag_hint(resolver->diag, "add it to the build, unless the cluster has it already");
	}
}

static void report_miss(struct resolver *resolver, const struct reference *reference)
{
	if (is_standard_object(reference_name(reference)) ||
	    report_if_stale(resolver->inspection, reference) || is_placeholder(reference->name) ||
	    report_if_misspelt(resolver, reference) || reference->is_quiet ||
	    reference->is_optional || report_if_other_kind(resolver, reference))
		return;
	report_unresolved(resolver, reference);
}

void report_references(struct inspection *inspection, const struct scan *scan)
{
	struct resolver resolver = {inspection, inspection->cluster, inspection->diag};
	const struct object **objects =
		ARENA_NEW_ARRAY(inspection->arena, const struct object *, scan->references.count);

	/* How a miss is judged depends on which objects the other references use. */
	for (size_t i = 0; i < scan->references.count; i++) {
		objects[i] =
			cluster_find(resolver.cluster, reference_name(&scan->references.items[i]));
		if (objects[i])
			mark_used(inspection, objects[i]);
	}
	for (size_t i = 0; i < scan->references.count; i++) {
		const struct reference *reference = &scan->references.items[i];

		turn_to(inspection, reference->referrer);
		if (objects[i])
			report_contents(inspection, reference, objects[i]);
		else
			report_miss(&resolver, reference);
	}
}
