/*
 * The rule `dangling-reference` for what a change removes. It is only a note where something that
 * the change brings in, such as a chart, may take over the object.
 */
#include "base/core/memory.h"
#include "tools/mistakes/cluster.h"
#include "tools/risks/parts.h"

enum { LONGEST_RELEASE_NAME = 63 };

struct removals {
	struct diag *diag;
	struct arena *arena;
	const struct change *change;
	struct resource_set outgoing; /* earlier versions that leave the cluster or are replaced */
	struct cluster before; /* of those alone */
	struct cluster after;
	struct map touched; /* the addresses of the added and changed resources */
	struct map offered; /* the names that those may have a controller make */
	struct map new_releases; /* see add_release_names */
	bool touches_release;
};

static bool is_custom(const struct resource *resource)
{
	struct str group = resource->id.gvk.group;

	return str_has_char(group, '.') && !str_ends_with(group, STR(".k8s.io"));
}

static bool is_release(const struct resource *resource)
{
	return resource_is(resource, "helm.toolkit.fluxcd.io", "HelmRelease") ||
	       resource_is(resource, "helm.cattle.io", "HelmChart") ||
	       (resource_is(resource, "argoproj.io", "Application") &&
		(node_at(resource->root, "spec.source.chart") ||
		 node_at(resource->root, "spec.sources")));
}

/* A chart starts the names of its objects with one of these. */
static void add_release_names(struct removals *removals, const struct resource *release)
{
	static const char *const paths[] = {
		"metadata.name",
		"spec.releaseName",
		"spec.chart",
		"spec.chart.spec.chart",
		"spec.values.fullnameOverride",
		"spec.source.chart",
		"spec.source.helm.releaseName",
	};

	for (size_t i = 0; i < COUNT_OF(paths); i++)
		map_put(removals->arena, &removals->new_releases,
			node_value(node_at(release->root, paths[i])), removals);
}

static void note_incoming(struct removals *removals, const struct resource_change *change)
{
	const struct resource *resource = change->after;

	map_put_by_address(removals->arena, &removals->touched, resource, removals);
	removals->touches_release |= is_release(resource);
	if (!change->before && is_custom(resource))
		map_put(removals->arena, &removals->offered, resource->id.name, removals);
	if (!change->before && is_release(resource))
		add_release_names(removals, resource);
}

/* Returns whether some object may be gone. */
static bool sort_changes(struct removals *removals)
{
	bool removes = false;

	ARRAY_EACH(change, removals->change) {
		enum fate fate = fate_of(change);

		if (change->after)
			note_incoming(removals, change);
		if (fate != FATE_CREATED && fate != FATE_ORPHANED && fate != FATE_SKIPPED)
			ARRAY_PUSH(removals->arena, &removals->outgoing,
				   (struct resource *)change->before);
		removes |= fate == FATE_DELETED || fate == FATE_SUPERSEDED;
	}
	cluster_add(&removals->before, &removals->outgoing, &(struct scan){0});
	return removes || removals->before.made_later.count;
}

static void add_miss(struct removals *removals, bool is_certain, struct pos pos,
		     const struct object *gone)
{
	struct diag *diag = removals->diag;
	enum severity severity = is_certain ? SEVERITY_FINDING : SEVERITY_NOTE;
	const char *rule = is_certain ? "dangling-reference" : "unresolved-reference";
	struct str label = resource_label(removals->arena, gone->resource);

	if (gone->is_made_later)
		diag_add(diag, severity, rule, pos,
			 "this needs the %.*s that %.*s no longer provides", STR_ARG(gone->kind),
			 STR_ARG(label));
	else
		diag_add(diag, severity, rule, pos, "this needs %.*s, which is removed",
			 STR_ARG(label));
	diag_hint(diag, "%s",
		  is_certain ? "keep it, or change or remove what needs it"
			     : "make sure that what the change brings in provides it");
	diag_related(diag, resource_pos(diag->about), "in %.*s",
		     STR_ARG(resource_label(removals->arena, diag->about)));
}

/* Once a resource is gone, references to it are no longer given its prefix or its hash. */
static const struct object *find_gone(const struct removals *removals,
				      const struct reference *reference)
{
	struct object_name name = reference_name(reference);

	if (reference->is_optional || str_is(reference->field, "resourceNames") ||
	    is_standard_object(name) || cluster_find(&removals->after, name))
		return NULL;

	const struct object *gone = cluster_find(&removals->before, name);

	if (!gone && map_get_by_address(&removals->touched, reference->referrer) &&
	    !cluster_find_renamed(&removals->after, name))
		gone = cluster_find_renamed(&removals->before, name);
	return gone;
}

static bool may_be_provided(const struct removals *removals, const struct object *gone)
{
	struct str name = gone->name;

	for (size_t end = 1; end <= name.len && end <= LONGEST_RELEASE_NAME; end++)
		if ((end == name.len || name.ptr[end] == '-') &&
		    map_get(&removals->new_releases, str_slice(name, 0, end)))
			return true;
	return (str_is(gone->kind, "Secret") || str_is(gone->kind, "ConfigMap")) &&
	       map_get(&removals->offered, name);
}

static void report_references(struct removals *removals, const struct scan *scan)
{
	/* A field that is not known to be a reference may as well name what is to be made. */
	ARRAY_EACH(reference, &scan->references)
		if (reference->is_quiet && is_custom(reference->referrer) &&
		    map_get_by_address(&removals->touched, reference->referrer))
			map_put(removals->arena, &removals->offered, reference->name, removals);
	ARRAY_EACH(reference, &scan->references) {
		const struct object *gone = find_gone(removals, reference);

		if (!gone)
			continue;

		bool may_be_own = reference->is_quiet && is_release(reference->referrer) &&
				  map_get_by_address(&removals->touched, reference->referrer);

		removals->diag->about = reference->referrer;
		add_miss(removals, !may_be_own && !may_be_provided(removals, gone),
			 node_pos(reference->node), gone);
	}
}

static struct str type_key(struct arena *arena, struct str group, struct str kind)
{
	return str_format(arena, "%.*s/%.*s", STR_ARG(group), STR_ARG(kind));
}

/* A server refuses to delete these. */
static bool is_permanent_namespace(struct str name)
{
	return str_is(name, "default") || str_is(name, "kube-system") ||
	       str_is(name, "kube-public");
}

/* The Namespaces that are gone by their names, and such CRDs by the types that they define. */
static struct map gone_holders(struct removals *removals)
{
	struct map holders = {0};

	ARRAY_EACH(each, &removals->outgoing) {
		const struct resource *resource = *each;
		struct object_name name = {resource->id.gvk.kind, .name = resource->id.name};
		struct str key = name.name;

		if (resource_is(resource, CRD_TYPE))
			key = type_key(removals->arena,
				       node_text(node_at(resource->root, "spec.group")),
				       node_text(node_at(resource->root, "spec.names.kind")));
		else if (!resource_is(resource, "", "Namespace") || is_permanent_namespace(key))
			continue;
		if (key.len && !cluster_find(&removals->after, name))
			map_put(removals->arena, &holders, key,
				(void *)cluster_find(&removals->before, name));
	}
	return holders;
}

/* Only the first object that is left in a Namespace, or of a CRD, is reported. */
static void report_if_gone(struct removals *removals, struct map *holders, struct str key,
			   const struct node *at)
{
	const struct object *gone = map_get(holders, key);

	if (!gone)
		return;
	add_miss(removals, str_is(gone->kind, "Namespace") || !removals->touches_release,
		 node_pos(at), gone);
	diag_hint(removals->diag,
		  "deleting it deletes this object too, and every other one like it");
	map_put(removals->arena, holders, key, NULL);
}

static void report_holders(struct removals *removals)
{
	struct map holders = gone_holders(removals);

	if (!holders.count)
		return;
	ARRAY_EACH(each, removals->change->after) {
		const struct resource *resource = *each;
		const struct gvk *type = &resource->id.gvk;

		removals->diag->about = resource;
		report_if_gone(removals, &holders, home_namespace(resource),
			       node_at(resource->root, "metadata.namespace"));
		report_if_gone(removals, &holders,
			       type_key(removals->arena, type->group, type->kind),
			       node_at(resource->root, "kind"));
	}
}

void report_removals(struct diag *diag, struct arena *scratch, const struct change *change)
{
	struct removals removals = {diag, scratch, change, .before.arena = scratch,
				    .after.arena = scratch};
	struct scan scan = {.arena = scratch};

	if (!change->after || !sort_changes(&removals))
		return;
	cluster_add(&removals.after, change->after, &scan);
	ARRAY_EACH(resource, change->after)
		scan_resource(&scan, *resource);
	report_references(&removals, &scan);
	report_holders(&removals);
}
