/* Names that no object has: why that is, and whether it is certainly a mistake. */
#include "base/core/memory.h"
#include "kube/resource/spec_tables.h"
#include "tools/mistakes/rules.h"
#include "tools/mistakes/typos.h"

struct resolver {
	struct inspection *inspection;
	const struct cluster *cluster;
	struct diag *diag;
	struct map typos_by_kind; /* each is built when a name of its kind is first missed */
};

/* Every cluster has these. A name that ends in `*` stands for all that start so. */
static const struct {
	const char *kind, *name;
} standard_objects[] = {
	{"ServiceAccount", "default"}, {"ConfigMap", "kube-root-ca.crt"},
	{"Service", "kubernetes"},     {"ClusterRole", "cluster-admin"},
	{"ClusterRole", "admin"},      {"ClusterRole", "edit"},
	{"ClusterRole", "view"},       {"ClusterRole", "system:*"},
	{"Role", "system:*"},	       {"Role", "extension-apiserver-authentication-reader"},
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

static struct object_name name_of(const struct reference *reference)
{
	return (struct object_name){reference->kind, reference->namespace, reference->name};
}

static struct str shown_name(const struct reference *reference)
{
	return quotable(reference->node, reference->name);
}

static bool is_hashed(const struct object *object)
{
	return object->resource->state.flags & RESOURCE_NEEDS_HASH;
}

static bool is_standard(const struct reference *reference)
{
	for (size_t i = 0; i < COUNT_OF(standard_objects); i++) {
		struct str name = str_from(standard_objects[i].name);

		if (str_is(reference->kind, standard_objects[i].kind) &&
		    (str_strip_suffix(&name, STR("*")) ? str_starts_with(reference->name, name)
						       : str_eq(reference->name, name)))
			return true;
	}
	return false;
}

static void point_at(struct resolver *resolver, const struct object *object)
{
	diag_related(resolver->diag, resource_pos(object->resource), "%.*s %s",
		     STR_ARG(describe(resolver->inspection, object->resource)),
		     object->is_made_later ? "has it made" : "is defined here");
}

/* Whether kustomize follows this field without being told to. */
static bool is_followed(const struct reference *reference, const struct object *object)
{
	ARRAY_EACH(rule, &default_spec_tables.references) {
		if (!gvk_matches(&object->resource->id.gvk, &rule->target))
			continue;
		ARRAY_EACH(spec, &rule->referrers) {
			struct str rest = reference->path;

			if (gvk_matches(&reference->referrer->id.gvk, &spec->gvk) &&
			    str_strip_prefix(&rest, spec->path) &&
			    (!rest.len || str_is(rest, "/name")))
				return true;
		}
	}
	return false;
}

static struct str namespace_phrase(struct arena *arena, struct str namespace)
{
	return namespace.len ? str_format(arena, "is in `%.*s`", STR_ARG(namespace))
			     : STR("has no namespace");
}

static bool is_in_history(const struct resource *resource, struct str name)
{
	for (const struct history *past = resource->state.history; past; past = past->older)
		if (str_eq(past->name, name))
			return true;
	return false;
}

static bool are_apart(const struct resource *a, const struct resource *b)
{
	return !a->id.cluster_scoped && !b->id.cluster_scoped &&
	       !str_eq(id_effective_namespace(&a->id), id_effective_namespace(&b->id));
}

static void explain_not_followed(struct resolver *resolver, const struct reference *reference,
				 const struct object *object)
{
	struct arena *arena = resolver->inspection->arena;
	const struct resource_id *from = &reference->referrer->id, *to = &object->resource->id;
	bool is_known = is_followed(reference, object);

	if (!is_in_history(object->resource, reference->name))
		diag_hint(
			resolver->diag,
			"kustomize follows no renaming by `patchesJson6902` or `replacements`; rename it "
			"under `patches`, or write the new name");
	else if (are_apart(reference->referrer, object->resource) && !reference->namespace_node)
		diag_hint(
			resolver->diag,
			"kustomize follows a name only within a namespace, and the %.*s %.*s while "
			"this %.*s %.*s; give both the same namespace",
			STR_ARG(to->gvk.kind), STR_ARG(namespace_phrase(arena, to->namespace)),
			STR_ARG(from->gvk.kind), STR_ARG(namespace_phrase(arena, from->namespace)));
	else if (are_apart(reference->referrer, object->resource) && !is_known)
		diag_hint(resolver->diag, "kustomize follows no name into another namespace; write "
					  "the new name, or copy it here with `replacements`");
	else if (reference->namespace_node == reference->node)
		diag_hint(resolver->diag,
			  "kustomize follows no name that is joined to a namespace; "
			  "copy the new name here with `replacements`");
	else if (!is_known)
		diag_hint(
			resolver->diag,
			"kustomize does not know that this field is a reference; add to a file under "
			"`configurations`: nameReference: [{kind: %.*s, fieldSpecs: [{kind: %.*s, "
			"path: %.*s}]}]",
			STR_ARG(to->gvk.kind), STR_ARG(from->gvk.kind), STR_ARG(reference->path));
	else if (reference->namespace_node)
		diag_hint(
			resolver->diag,
			"kustomize follows this name only if the namespace beside it is the one that "
			"the %.*s was first given; write that one, or leave it out",
			STR_ARG(to->gvk.kind));
	else
		diag_hint(
			resolver->diag,
			"several resources had this name, and none has the prefixes and suffixes of "
			"this %.*s; write the new name",
			STR_ARG(from->gvk.kind));
}

static void report_renamed(struct resolver *resolver, const struct reference *reference,
			   const struct object *object)
{
	finding_at(resolver->diag, STALE_REFERENCE, node_pos(reference->node),
		   "the %.*s `%.*s` was renamed to `%.*s`, but this reference was not",
		   STR_ARG(object->kind), STR_ARG(shown_name(reference)), STR_ARG(object->name));
	explain_not_followed(resolver, reference, object);
	point_at(resolver, object);
}

static void report_moved(struct resolver *resolver, const struct reference *reference,
			 const struct object *object)
{
	finding_at(resolver->diag, STALE_REFERENCE, node_pos(reference->namespace_node),
		   "the %.*s `%.*s` is now `%.*s` in the namespace `%.*s`, but this reference "
		   "still has its former namespace",
		   STR_ARG(reference->kind), STR_ARG(shown_name(reference)), STR_ARG(object->name),
		   STR_ARG(object->namespace));
	diag_hint(resolver->diag, "`namespace` does not change this field; leave the namespace "
				  "out, or copy the new one here with `replacements`");
	point_at(resolver, object);
}

/* A generated object that nothing refers to is of no use, so a field such as `configRef` means it.
 */
static const struct object *find_generated(struct resolver *resolver, struct object_name name)
{
	static const struct str kinds[] = {STR_INIT("ConfigMap"), STR_INIT("Secret")};

	for (size_t i = 0; i < COUNT_OF(kinds); i++) {
		name.kind = kinds[i];

		const struct object *object = cluster_find_renamed(resolver->cluster, name);

		if (object && is_hashed(object) && !is_used(resolver->inspection, object))
			return object;
	}
	return NULL;
}

/* A doubtful reference is taken to mean an object elsewhere only if that serves nothing else. */
static const struct object *find_renamed_elsewhere(struct resolver *resolver,
						   const struct reference *reference)
{
	const struct object *object = cluster_find_renamed(
		resolver->cluster,
		(struct object_name){.kind = reference->kind, .name = reference->name});
	bool is_doubtful = reference->is_quiet || reference->is_optional;

	return object && is_doubtful && is_used(resolver->inspection, object) ? NULL : object;
}

static bool report_if_stale(struct resolver *resolver, const struct reference *reference)
{
	struct object_name name = name_of(reference);
	const struct object *renamed = cluster_find_renamed(resolver->cluster, name);
	const struct object *moved = cluster_find_moved(resolver->cluster, name);

	if (!renamed && moved && reference->namespace_node) {
		report_moved(resolver, reference, moved);
		return true;
	}
	if (!renamed)
		renamed = find_renamed_elsewhere(resolver, reference);
	if (!renamed && reference->is_kind_guessed)
		renamed = find_generated(resolver, name);
	if (renamed)
		report_renamed(resolver, reference, renamed);
	return renamed != NULL;
}

/* Holds the names as they are written, which are those before any prefix or hash, and as printed.
 */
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
		"this build has no %.*s `%.*s`", STR_ARG(reference->kind),
		STR_ARG(shown_name(reference)));
	return true;
}

static bool report_if_misspelt(struct resolver *resolver, const struct reference *reference)
{
	struct object_name name = name_of(reference);
	struct str_list near = typo_index_find(resolver->inspection->arena,
					       typos_of(resolver, name.kind), name.name);

	ARRAY_EACH(meant, &near) {
		name.name = *meant;

		const struct object *object = find_by_any_name(resolver, name);

		if (object &&
		    report_missing(resolver, reference,
				   typo_between(*meant, reference->name) == TYPO_CERTAIN ||
					   (!is_used(resolver->inspection, object) &&
					    !reference->is_quiet))) {
			diag_suggest(resolver->diag, quotable(reference->node, *meant));
			point_at(resolver, object);
			return true;
		}
	}
	return false;
}

/* Programs also read a ConfigMap or Secret through the API, unless a hash hides its name. */
static bool needs_a_reference(const struct object *object)
{
	return !(str_is(object->kind, "ConfigMap") || str_is(object->kind, "Secret")) ||
	       is_hashed(object);
}

static bool report_if_other_kind(struct resolver *resolver, const struct reference *reference)
{
	for (size_t i = 0; i < 2 * COUNT_OF(similar_kinds); i++) {
		const char *const *kinds = similar_kinds[i / 2];
		struct object_name name = name_of(reference);

		if (!str_is(name.kind, kinds[i % 2]))
			continue;
		name.kind = str_from(kinds[!(i % 2)]);

		const struct object *object = find_by_any_name(resolver, name);

		if (!object || is_used(resolver->inspection, object))
			continue;
		report_missing(resolver, reference, needs_a_reference(object));
		diag_hint(resolver->diag, "did you mean the %.*s of that name?",
			  STR_ARG(name.kind));
		point_at(resolver, object);
		return true;
	}
	return false;
}

static void report_unresolved(struct resolver *resolver, const struct reference *reference)
{
	const struct object *elsewhere = find_by_any_name(
		resolver, (struct object_name){.kind = reference->kind, .name = reference->name});

	report_missing(resolver, reference, false);
	if (elsewhere) {
		diag_hint(resolver->diag, "there is one in the namespace `%.*s`, but not in `%.*s`",
			  STR_ARG(elsewhere->namespace),
			  STR_ARG(quotable(reference->namespace_node, reference->namespace)));
		point_at(resolver, elsewhere);
	} else {
		diag_hint(resolver->diag, "add it to the build, unless the cluster has it already");
	}
}

static void report_miss(struct resolver *resolver, const struct reference *reference)
{
	if (is_standard(reference) || report_if_stale(resolver, reference) ||
	    is_placeholder(reference->name) || report_if_misspelt(resolver, reference) ||
	    reference->is_quiet || reference->is_optional ||
	    report_if_other_kind(resolver, reference))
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
		objects[i] = cluster_find(resolver.cluster, name_of(&scan->references.items[i]));
		if (objects[i])
			mark_used(inspection, objects[i]);
	}
	for (size_t i = 0; i < scan->references.count; i++)
		if (objects[i])
			report_contents(inspection, &scan->references.items[i], objects[i]);
		else
			report_miss(&resolver, &scan->references.items[i]);
}
