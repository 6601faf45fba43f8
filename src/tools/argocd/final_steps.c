/* Upstream: controller/state.go and util/argo/resource_tracking.go of Argo CD. */
#include "tools/argocd/final_steps.h"

#include "base/core/ascii.h"
#include "base/core/map.h"
#include "kube/resource/metadata.h"
#include "kube/schema/builtin.h"
#include "tools/argocd/manifest_file.h"

#define TRACKING_ID STR("argocd.argoproj.io/tracking-id")
#define INSTALLATION_ID STR("argocd.argoproj.io/installation-id")
#define DEFAULT_LABEL_KEY STR("app.kubernetes.io/instance")

enum { MAX_LABEL_LENGTH = 63 };

static bool is_list(const struct node *root)
{
	const struct node *items = node_get(root, STR("items"));

	return node_is_list(items) ||
	       (items && node_is_null(items) && !node_get(root, STR("spec")) &&
		!node_get(root, STR("status")));
}

bool argocd_unpack_lists(const void *context, struct step *step, struct resource_set *set)
{
	struct resource_list packed = resource_set_all(set);

	(void)context;
	*set = (struct resource_set){.schemas = set->schemas, .may_repeat_id = true};
	ARRAY_EACH(resource, &packed) {
		const struct node *root = (*resource)->root;

		if (!is_list(root)) {
			ARRAY_PUSH(step->arena, set, *resource);
			continue;
		}
		(*resource)->root = NULL;
		step_touch(step, *resource);
		ITEM_EACH(item, node_get(root, STR("items")))
			if (!manifest_append(step, set, *item))
				return false;
	}
	resource_set_reindex(set);
	return true;
}

static bool is_crd(const struct resource_id *id)
{
	return str_is(id->gvk.kind, "CustomResourceDefinition") &&
	       str_is(id->gvk.group, "apiextensions.k8s.io");
}

static struct str type_key(struct arena *arena, struct str group, struct str kind)
{
	return str_format(arena, "%.*s/%.*s", STR_ARG(group), STR_ARG(kind));
}

static struct map cluster_scoped_custom_types(struct arena *arena, const struct resource_set *set)
{
	struct map types = {0};

	ARRAY_EACH(resource, set) {
		struct node *spec = node_get((*resource)->root, STR("spec"));

		if (is_crd(&(*resource)->id) &&
		    str_is(node_text(node_get(spec, STR("scope"))), "Cluster"))
			map_put(arena, &types,
				type_key(arena, node_text(node_get(spec, STR("group"))),
					 node_text(node_get(node_get(spec, STR("names")),
							    STR("kind")))),
				spec);
	}
	return types;
}

/* Argo CD asks the cluster, which knows newer kinds than the default schema does. */
static bool is_cluster_scoped(struct arena *arena, const struct map *custom_types,
			      const struct resource_id *id)
{
	const struct builtin_type *type = builtin_find_type(
		BUILTIN_NEWEST, (struct schema_type_name){id->api_version, id->gvk.kind});

	return id->cluster_scoped || (type && type->scope == SCOPE_CLUSTER) ||
	       (custom_types->count &&
		map_get(custom_types, type_key(arena, id->gvk.group, id->gvk.kind)));
}

/* The old value is unlinked and not overwritten, since a selector may share a label's node. */
static void put_string(struct step *step, struct node *map, struct str key, struct str value)
{
	struct node *string = node_make_scalar(step, (struct located){value}, TAG_STR);

	string->style = STYLE_DOUBLE;
	node_remove_field(step, map, key);
	node_set_field(step, map, key, string);
}

bool argocd_set_namespaces(const void *context, struct step *step, struct resource_set *set)
{
	const struct argocd_application *application = context;
	struct str destination = application->destination.namespace.text;
	struct map custom_types = cluster_scoped_custom_types(step->arena, set);

	ARRAY_EACH(resource, set) {
		struct node *metadata = metadata_ensure(step, (*resource)->root);

		if (!metadata)
			return false;
		if (is_cluster_scoped(step->arena, &custom_types, &(*resource)->id))
			node_remove_field(step, metadata, STR("namespace"));
		else if (destination.len && !node_value(node_get(metadata, STR("namespace"))).len)
			put_string(step, metadata, STR("namespace"), destination);
		resource_set_update(step, set, *resource);
	}
	return true;
}

/* As in a tracking id: GROUP/KIND:NAMESPACE/NAME. */
static struct str object_key(struct arena *arena, const struct resource_id *id,
			     struct str namespace)
{
	return str_format(arena, "%.*s/%.*s:%.*s/%.*s", STR_ARG(id->gvk.group),
			  STR_ARG(id->gvk.kind), STR_ARG(namespace), STR_ARG(id->name));
}

/* A hook may leave its name to the server. */
static void warn_unless_name_is_generated(struct step *step, const struct resource *resource)
{
	if (node_value(metadata_get(resource->root, STR("generateName"))).len)
		return;
	warning_at(step->diag, "missing-field", resource_pos(resource),
		   "this %.*s has no `metadata.name`, so Argo CD cannot apply it",
		   STR_ARG(resource->id.gvk.kind));
	diag_hint(step->diag, "`directory.exclude` in the Application leaves a file out");
}

static void drop_repeat(struct step *step, struct resource_set *set, struct resource *earlier,
			const struct resource *later)
{
	warning_at(step->diag, "repeated-resource", resource_pos(later),
		   "%.*s is in the Application twice, and only this one is applied",
		   STR_ARG(id_describe(step->arena, &later->id)));
	diag_related(step->diag, resource_pos(earlier), "the other one is here");
	earlier->root = NULL;
	resource_set_update(step, set, earlier);
}

bool argocd_drop_repeats(const void *context, struct step *step, struct resource_set *set)
{
	struct map latest = {0};

	(void)context;
	ARRAY_EACH(resource, set) {
		const struct resource_id *id = &(*resource)->id;

		if (!id->name.len) {
			warn_unless_name_is_generated(step, *resource);
			continue;
		}

		void **slot =
			map_slot(step->arena, &latest, object_key(step->arena, id, id->namespace));

		if (*slot)
			drop_repeat(step, set, *slot, *resource);
		*slot = *resource;
	}
	resource_set_drop_deleted(set);
	return true;
}

/* Unlike metadata_put, this leaves the other values their types, for `check` to judge. */
static bool put_metadata(struct step *step, struct node *root, struct str field, struct str key,
			 struct str value)
{
	struct node *map =
		node_ensure_field(step, node_get(root, STR("metadata")), field, NODE_MAP);

	if (!node_expect(step->diag, map, NODE_MAP, field))
		return false;
	if (node_is_null(map))
		node_replace(step, map, node_make(step, NODE_MAP));
	put_string(step, map, key, value);
	return true;
}

static bool annotate(struct step *step, const struct argocd_application *application,
		     struct str name, const struct resource *resource)
{
	struct str installation = application->settings.installation_id;
	struct str namespace =
		str_or(resource->id.namespace, application->destination.namespace.text);
	struct str id = str_format(step->arena, "%.*s:%s", STR_ARG(name),
				   object_key(step->arena, &resource->id, namespace).ptr);

	node_remove_field(step, metadata_get(resource->root, ANNOTATIONS), INSTALLATION_ID);
	return put_metadata(step, resource->root, ANNOTATIONS, TRACKING_ID, id) &&
	       (!installation.len ||
		put_metadata(step, resource->root, ANNOTATIONS, INSTALLATION_ID, installation));
}

static struct str shortened_label(struct str name)
{
	if (name.len <= MAX_LABEL_LENGTH)
		return name;
	name.len = MAX_LABEL_LENGTH;
	while (name.len && !ascii_is_alphanumeric(name.ptr[name.len - 1]))
		name.len--;
	return name;
}

bool argocd_mark_resources(const void *context, struct step *step, struct resource_set *set)
{
	const struct argocd_application *application = context;
	enum argocd_tracking tracking = application->settings.tracking;
	struct str key = str_or(application->settings.label_key, DEFAULT_LABEL_KEY);
	struct str name = argocd_instance_name(step->arena, application);
	struct str label = tracking == TRACKING_BOTH ? shortened_label(name) : name;

	ARRAY_EACH(resource, set) {
		if (is_crd(&(*resource)->id))
			continue;
		if (tracking != TRACKING_LABEL && !annotate(step, application, name, *resource))
			return false;
		if (tracking != TRACKING_ANNOTATION &&
		    !put_metadata(step, (*resource)->root, LABELS, key, label))
			return false;
		resource_set_update(step, set, *resource);
	}
	return true;
}
