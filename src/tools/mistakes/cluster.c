#include "tools/mistakes/cluster.h"

#include "base/core/memory.h"
#include "kube/resource/metadata.h"

/* No namespace can be called this. Each object is indexed under it as well as under its own. */
#define ANY_NAMESPACE STR("*")

/* Kubernetes allows 63 bytes for a kind or a namespace, and 253 for a name. */
enum { KEY_SIZE = 512 };

/* Resources that have a controller make another object. */
static const struct maker {
	struct str maker, made;
	const char *path; /* of the name, between spaces; it may lead through lists */
	bool defaults_to_own_name;
} makers[] = {
	{STR_INIT("Certificate"), STR_INIT("Secret"), "spec secretName"},
	{STR_INIT("Issuer"), STR_INIT("Secret"), "spec acme privateKeySecretRef name"},
	{STR_INIT("ClusterIssuer"), STR_INIT("Secret"), "spec acme privateKeySecretRef name"},
	{STR_INIT("ExternalSecret"), STR_INIT("Secret"), "spec target name", true},
	{STR_INIT("ClusterExternalSecret"), STR_INIT("Secret"),
	 "spec externalSecretSpec target name", true},
	{STR_INIT("SealedSecret"), STR_INIT("Secret"), NULL, true},
	{STR_INIT("OnePasswordItem"), STR_INIT("Secret"), NULL, true},
	{STR_INIT("SopsSecret"), STR_INIT("Secret"), "spec secretTemplates name"},
	{STR_INIT("SecretProviderClass"), STR_INIT("Secret"), "spec secretObjects secretName"},
	{STR_INIT("VaultStaticSecret"), STR_INIT("Secret"), "spec destination name"},
	{STR_INIT("VaultDynamicSecret"), STR_INIT("Secret"), "spec destination name"},
	{STR_INIT("Service"), STR_INIT("Secret"),
	 "metadata annotations service.beta.openshift.io/serving-cert-secret-name"},
	{STR_INIT("Service"), STR_INIT("Secret"),
	 "metadata annotations service.alpha.openshift.io/serving-cert-secret-name"},
	{STR_INIT("ObjectBucketClaim"), STR_INIT("Secret"), NULL, true},
	{STR_INIT("ObjectBucketClaim"), STR_INIT("ConfigMap"), NULL, true},
	{STR_INIT("Bundle"), STR_INIT("ConfigMap"), NULL, true},
};

/* These make their Secrets only if an annotation asks cert-manager to. */
static const struct maker certified[] = {
	{STR_INIT("Ingress"), STR_INIT("Secret"), "spec tls secretName"},
	{STR_INIT("Gateway"), STR_INIT("Secret"), "spec listeners tls certificateRefs name"},
};

/* A name that ends in `*` stands for all that start so. */
static const struct {
	const char *kind, *name;
} standard_objects[] = {
	{"ServiceAccount", "default"},
	{"ConfigMap", "kube-root-ca.crt"},
	{"Service", "kubernetes"},
	{"ClusterRole", "cluster-admin"},
	{"ClusterRole", "admin"},
	{"ClusterRole", "edit"},
	{"ClusterRole", "view"},
	{"ClusterRole", "system:*"},
	{"Role", "system:*"},
	{"Role", "extension-apiserver-authentication-reader"},
	{"GitRepository", "flux-system"},
	{"OCIRepository", "flux-system"},
};

bool is_standard_object(struct object_name object)
{
	for (size_t i = 0; i < COUNT_OF(standard_objects); i++) {
		struct str name = str_from(standard_objects[i].name);

		if (str_is(object.kind, standard_objects[i].kind) &&
		    (str_strip_suffix(&name, STR("*")) ? str_starts_with(object.name, name)
						       : str_eq(object.name, name)))
			return true;
	}
	return false;
}

/* Gives "" for a name too long to exist. */
static struct str key_of(char room[KEY_SIZE], struct object_name name)
{
	const struct str parts[] = {name.kind, name.namespace, name.name};
	size_t length = 0;

	for (size_t i = 0; i < COUNT_OF(parts); i++) {
		if (parts[i].len >= KEY_SIZE - length)
			return STR("");
		if (parts[i].len)
			memcpy(room + length, parts[i].ptr, parts[i].len);
		length += parts[i].len;
		room[length++] = '\0';
	}
	return (struct str){room, length};
}

static struct object *get(const struct map *index, struct object_name name, struct str namespace)
{
	char room[KEY_SIZE];

	name.namespace = namespace;
	return map_get(index, key_of(room, name));
}

/* What a controller makes wins, since it may fill in an empty object of the same name. */
static void put(struct arena *arena, struct map *index, struct object_name name,
		struct object *object)
{
	char room[KEY_SIZE];
	struct str key = key_of(room, name);

	if (!key.len)
		return;

	struct object **slot = (struct object **)map_slot(arena, index, str_copy(arena, key));

	if (!*slot || (object->is_made_later && !(*slot)->is_made_later))
		*slot = object;
}

static void put_name(struct arena *arena, struct map *index, struct object *object, struct str name)
{
	put(arena, index, (struct object_name){object->kind, object->namespace, name}, object);
	put(arena, index, (struct object_name){object->kind, ANY_NAMESPACE, name}, object);
}

static void add_history(struct cluster *cluster, struct object *object)
{
	struct arena *arena = cluster->arena;

	for (const struct history *past = object->history; past; past = past->older) {
		bool renamed = !str_eq(past->name, object->name);
		bool moved = object->namespace.len && !str_eq(past->namespace, object->namespace);

		if (renamed)
			put_name(arena, &cluster->by_former_name, object, past->name);
		if (moved) {
			put(arena, &cluster->by_former_namespace,
			    (struct object_name){object->kind, past->namespace, past->name},
			    object);
			put(arena, &cluster->by_former_namespace,
			    (struct object_name){object->kind, past->namespace, object->name},
			    object);
		}
		cluster->has_changed_service |=
			(renamed || moved) && str_is(object->kind, "Service");
	}
}

/* The resource's history, with its first name in front if a renaming has left no entry for that. */
static const struct history *whole_history(struct arena *arena, const struct resource *resource)
{
	const struct history *history = resource->state.history;
	struct resource_id first = resource_original_id(resource);

	return str_eq(first.name, resource->first_name) || !resource->first_name.len
		       ? history
		       : history_push(arena, history, first.gvk.kind, resource->first_name,
				      id_effective_namespace(&first));
}

static void add_object(struct cluster *cluster, struct object described)
{
	struct arena *arena = cluster->arena;
	struct object *object = arena_copy(arena, &described, sizeof(described));
	void **slot = map_slot(arena, &cluster->by_kind, object->kind);

	if (!*slot)
		*slot = ARENA_NEW(arena, struct object_list);

	struct object_list *same_kind = *slot;

	ARRAY_PUSH(arena, same_kind, object);
	if (object->is_made_later)
		ARRAY_PUSH(arena, &cluster->made_later, object);
	object->namespace = home_namespace(object->resource);
	if (is_placeholder(object->namespace) || str_is(object->resource->id.gvk.kind, "Bundle"))
		object->namespace = STR("");

	struct object *namesake =
		get(&cluster->by_name, (struct object_name){object->kind, .name = object->name},
		    ANY_NAMESPACE);

	if (namesake && !str_eq(namesake->namespace, object->namespace))
		namesake->has_namesake = true;
	put_name(arena, &cluster->by_name, object, object->name);
	add_history(cluster, object);
}

/* Adds an object for each name at `path` below `node`, and says whether there was one. */
static bool add_made_at(struct cluster *cluster, struct object made, const struct node *node,
			struct str path)
{
	struct str field;
	bool found = false;

	ITEM_EACH(item, node)
		found |= add_made_at(cluster, made, *item, path);
	if (node_is_map(node) && path.len) {
		str_cut(path, ' ', &field, &path);
		return add_made_at(cluster, made, node_get(node, field), path);
	}
	made.name = node_value(node);
	if (path.len || !made.name.len)
		return found;
	add_object(cluster, made);
	return true;
}

static void add_made(struct cluster *cluster, const struct resource *resource,
		     const struct maker *maker)
{
	if (!str_eq(resource->id.gvk.kind, maker->maker))
		return;

	struct object made = {.resource = resource, .kind = maker->made, .is_made_later = true};

	if (add_made_at(cluster, made, resource->root, str_from(maker->path)) ||
	    !maker->defaults_to_own_name)
		return;
	made.name = resource->id.name;
	made.history = whole_history(cluster->arena, resource);
	add_object(cluster, made);
}

static bool asks_for_certificate(const struct node *root)
{
	return annotation_get(root, STR("cert-manager.io/issuer")) ||
	       annotation_get(root, STR("cert-manager.io/cluster-issuer")) ||
	       annotation_get(root, STR("kubernetes.io/tls-acme"));
}

static void add_resource(struct cluster *cluster, const struct resource *resource)
{
	const struct resource_id *id = &resource->id;

	add_object(cluster, (struct object){.resource = resource,
					    .kind = id->gvk.kind,
					    .name = id->name,
					    .history = whole_history(cluster->arena, resource)});
	for (size_t i = 0; i < COUNT_OF(makers); i++)
		add_made(cluster, resource, &makers[i]);
	if (asks_for_certificate(resource->root))
		for (size_t i = 0; i < COUNT_OF(certified); i++)
			add_made(cluster, resource, &certified[i]);
	if (str_is(id->gvk.kind, "Service") && !id->gvk.group.len)
		label_index_add(cluster->arena, &cluster->services,
				(struct labelled){resource, metadata_get(resource->root, LABELS),
						  id->namespace});
}

void cluster_add(struct cluster *cluster, const struct resource_set *resources,
		 const struct scan *scan)
{
	ARRAY_EACH(resource, resources)
		add_resource(cluster, *resource);
	ARRAY_EACH(pod, &scan->pods)
		label_index_add(cluster->arena, &cluster->pods,
				(struct labelled){pod, pod->labels, home_namespace(pod->resource)});
}

static const struct object *find(const struct map *index, struct object_name name)
{
	const struct object *exact = get(index, name, name.namespace);

	return exact ? exact : get(index, name, name.namespace.len ? STR("") : ANY_NAMESPACE);
}

const struct object *cluster_find(const struct cluster *cluster, struct object_name name)
{
	return find(&cluster->by_name, name);
}

const struct object *cluster_find_renamed(const struct cluster *cluster, struct object_name name)
{
	return find(&cluster->by_former_name, name);
}

const struct object *cluster_find_moved(const struct cluster *cluster, struct object_name name)
{
	return get(&cluster->by_former_namespace, name, name.namespace);
}

struct object_list cluster_list(const struct cluster *cluster, struct str kind)
{
	const struct object_list *list = map_get(&cluster->by_kind, kind);

	return list ? *list : (struct object_list){0};
}
