/* References that stay within a pod: probes to ports, and mounts to the keys of a volume. */
#include "tools/mistakes/rules.h"

/* The kubelet looks a port's name up in the probed container alone. */
static void check_handler(struct inspection *inspection, const struct pod *pod,
			  const struct node *container, const struct node *handler)
{
	const struct node *action = node_get(handler, STR("httpGet"));
	const struct node *port =
		node_get(action ? action : node_get(handler, STR("tcpSocket")), STR("port"));
	const struct node *ports = node_get(container, STR("ports"));
	struct str name = node_value(port);
	struct node_list names = {0};

	if (!name.len || is_number(name) || is_placeholder(name) ||
	    find_item(inspection, ports, STR("name"), name))
		return;
	add_choices(inspection, &names, ports, STR("name"));
	miss_at(inspection->diag, pod->is_complete, node_pos(port),
		"this container has no port `%.*s`", STR_ARG(quotable(port, name)));
	offer_choices(inspection, pod->resource, quotable(port, name), &names);
}

static void check_probes(struct inspection *inspection, const struct pod *pod,
			 const struct node *container)
{
	const struct node *hooks = node_get(container, STR("lifecycle"));

	FIELD_EACH(field, container)
		if (str_ends_with(field_name(field), STR("Probe")))
			check_handler(inspection, pod, container, field->value);
	FIELD_EACH(hook, hooks)
		check_handler(inspection, pod, container, hook->value);
}

/* The object whose keys are the files of the volume, or NULL if that is not known. */
static const struct object *object_mounted(struct inspection *inspection, const struct pod *pod,
					   const struct node *volume)
{
	const struct node *secret = node_get(volume, STR("secret"));
	const struct node *source = secret ? secret : node_get(volume, STR("configMap"));
	struct object_name name = {
		secret ? STR("Secret") : STR("ConfigMap"), home_namespace(pod->resource),
		node_value(node_get(source, secret ? STR("secretName") : STR("name")))};

	if (!source || !node_is_empty(node_get(source, STR("items"))) ||
	    str_is(node_text(node_get(source, STR("optional"))), "true"))
		return NULL;

	const struct object *object = cluster_find(inspection->cluster, name);

	return object && is_surely_meant(object, name.namespace) ? object : NULL;
}

/* For a `subPath` that the volume lacks, the kubelet mounts an empty folder. */
static void check_mounts(struct inspection *inspection, const struct pod *pod,
			 const struct node *container)
{
	const struct node *mounts = node_get(container, STR("volumeMounts"));

	ITEM_EACH(mount, mounts) {
		const struct node *path = node_get(*mount, STR("subPath"));
		struct str key = node_value(path);

		str_strip_prefix(&key, STR("./"));
		if (!key.len || str_is(key, "."))
			continue;

		const struct object *object = object_mounted(
			inspection, pod,
			find_item(inspection, node_get(pod->spec, STR("volumes")), STR("name"),
				  node_value(node_get(*mount, STR("name")))));

		if (object)
			expect_key(inspection, object, path, key);
	}
}

void report_pod_faults(struct inspection *inspection, const struct scan *scan)
{
	ARRAY_EACH(pod, &scan->pods) {
		turn_to(inspection, pod->resource);
		FIELD_EACH(field, pod->spec)
			if (is_container_list(field_name(field)))
				ITEM_EACH(container, field->value) {
					check_probes(inspection, pod, *container);
					check_mounts(inspection, pod, *container);
				}
	}
}
