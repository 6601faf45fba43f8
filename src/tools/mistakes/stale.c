/* References to renamed or moved objects, and why kustomize left each as it was. */
#include "base/core/memory.h"
#include "kube/resource/spec_tables.h"
#include "kube/schema/enumerate.h"
#include "tools/mistakes/rules.h"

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

static struct str explain_namespaces(struct arena *arena, const struct resource_id *from,
				     const struct resource_id *to)
{
	return str_format(arena,
			  "kustomize follows a name only within a namespace, and the %.*s %.*s "
			  "while this %.*s %.*s; give both the same namespace",
			  STR_ARG(to->gvk.kind), STR_ARG(namespace_phrase(arena, to->namespace)),
			  STR_ARG(from->gvk.kind),
			  STR_ARG(namespace_phrase(arena, from->namespace)));
}

/* Whether kustomize would follow this field in a Deployment's pod spec. */
static bool is_in_pod_spec(const struct reference *reference, const struct resource_id *to)
{
	ARRAY_EACH(rule, &default_spec_tables.references) {
		ARRAY_EACH(spec, &rule->referrers) {
			struct str rest = spec->path;

			if (gvk_matches(&to->gvk, &rule->target) &&
			    str_is(spec->gvk.kind, "Deployment") &&
			    str_strip_prefix(&rest, STR("spec/template/spec")) &&
			    str_ends_with(reference->path, rest))
				return true;
		}
	}
	return false;
}

static bool is_custom(const struct resource_id *id)
{
	return !schemas_is_kubernetes_type(
		(struct schema_type_name){id->api_version, id->gvk.kind});
}

/* Whether `openapi configurations` writes a spec for this reference. */
static bool is_derivable(const struct reference *reference, const struct resource_id *to)
{
	const struct resource_id *from = &reference->referrer->id;

	if (str_is(from->gvk.kind, "HorizontalPodAutoscaler"))
		return is_custom(to);
	return is_custom(from) && is_in_pod_spec(reference, to);
}

static struct str explain_unknown_field(struct arena *arena, const struct reference *reference,
					const struct resource_id *to)
{
	const char *command =
		is_derivable(reference, to)
			? "list the output of `kustc openapi configurations CRD` under "
			  "`configurations`, or add to a file there"
			: "add to a file under `configurations`";

	return str_format(arena,
			  "kustomize does not know that this field is a reference; %s: "
			  "nameReference: [{kind: %.*s, fieldSpecs: [{kind: %.*s, path: %.*s}]}]",
			  command, STR_ARG(to->gvk.kind), STR_ARG(reference->referrer->id.gvk.kind),
			  STR_ARG(reference->path));
}

static struct str explain(struct arena *arena, const struct reference *reference,
			  const struct object *object)
{
	const struct resource *target = object->resource;
	bool is_apart = are_apart(reference->referrer, target);
	bool is_known = is_followed(reference, object);

	if (!is_in_history(target, reference->name))
		return STR("kustomize follows no renaming by `patchesJson6902` or `replacements`; "
			   "rename it under `patches`, or write the new name");
	if (is_apart && !reference->namespace_node)
		return explain_namespaces(arena, &reference->referrer->id, &target->id);
	if (is_apart && !is_known)
		return STR("kustomize follows no name into another namespace; write the new name, "
			   "or copy it here with `replacements`");
	if (reference->namespace_node == reference->node)
		return STR("kustomize follows no name that is joined to a namespace; copy the new "
			   "name here with `replacements`");
	if (!is_known)
		return explain_unknown_field(arena, reference, &target->id);
	if (reference->namespace_node)
		return STR("kustomize follows this name only if the namespace beside it is the one "
			   "that the object was first given; write that one, or leave it out");
	return STR("several objects had this name, and none has the prefixes and suffixes of this "
		   "resource; write the new name");
}

static void report_renamed(struct inspection *inspection, const struct reference *reference,
			   const struct object *object)
{
	finding_at(inspection->diag, STALE_REFERENCE, node_pos(reference->node),
		   "the %.*s `%.*s` was renamed to `%.*s`, but this reference was not",
		   STR_ARG(object->kind), STR_ARG(quotable(reference->node, reference->name)),
		   STR_ARG(object->name));
	diag_hint(inspection->diag, "%.*s", STR_ARG(explain(inspection->arena, reference, object)));
	point_at_object(inspection, object);
}

static void report_moved(struct inspection *inspection, const struct reference *reference,
			 const struct object *object)
{
	finding_at(inspection->diag, STALE_REFERENCE, node_pos(reference->namespace_node),
		   "the %.*s `%.*s` is now in the namespace `%.*s`, but this reference has its "
		   "former one",
		   STR_ARG(object->kind), STR_ARG(object->name), STR_ARG(object->namespace));
	diag_hint(inspection->diag, "`namespace` does not change this field; leave the namespace "
				    "out, or copy the new one here with `replacements`");
	point_at_object(inspection, object);
}

/* A generated object is of no use unless something refers to it, as a `configRef` may. */
static const struct object *find_generated(struct inspection *inspection, struct object_name name)
{
	static const struct str kinds[] = {STR_INIT("ConfigMap"), STR_INIT("Secret")};

	for (size_t i = 0; i < COUNT_OF(kinds); i++) {
		name.kind = kinds[i];

		const struct object *object = cluster_find_renamed(inspection->cluster, name);

		if (object && object_is_hashed(object) && !is_used(inspection, object))
			return object;
	}
	return NULL;
}

/* A doubtful reference is taken to mean an object elsewhere only if that serves nothing else. */
static const struct object *find_in_any_namespace(struct inspection *inspection,
						  const struct reference *reference)
{
	struct object_name name = {.kind = reference->kind, .name = reference->name};
	const struct object *object = cluster_find_renamed(inspection->cluster, name);
	bool is_doubtful = reference->is_quiet || reference->is_optional;

	return object && is_doubtful && is_used(inspection, object) ? NULL : object;
}

bool report_if_stale(struct inspection *inspection, const struct reference *reference)
{
	struct object_name name = reference_name(reference);
	const struct object *renamed = cluster_find_renamed(inspection->cluster, name);
	const struct object *moved = cluster_find_moved(inspection->cluster, name);

	if (!renamed && moved && reference->namespace_node) {
		report_moved(inspection, reference, moved);
		return true;
	}
	if (!renamed && !reference->namespace_node)
		renamed = find_in_any_namespace(inspection, reference);
	if (!renamed && reference->is_kind_guessed)
		renamed = find_generated(inspection, name);
	if (!renamed || !may_mean(reference, renamed))
		return false;
	report_renamed(inspection, reference, renamed);
	return true;
}
