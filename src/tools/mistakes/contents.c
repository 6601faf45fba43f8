/* The keys, ports and listeners that a reference asks of an object of this build. */
#include "base/core/memory.h"
#include "kube/resource/metadata.h"
#include "tools/mistakes/rules.h"

/* What a reference asks for, and where. A default is asked for at the name. */
struct wanted {
	const struct node *node;
	struct str text;
};

static const struct str data_fields[] = {STR_INIT("data"), STR_INIT("stringData"),
					 STR_INIT("binaryData")};

/* A label or annotation with one of these in its key has a controller add keys to the object. */
static const struct str filler_marks[] = {
	STR_INIT("inject"),   STR_INIT("service-account.name"), STR_INIT("replicate-from"),
	STR_INIT("reflects"), STR_INIT("autogenerate"),		STR_INIT("secret-generator"),
};

static bool has_filler_mark(const struct node *map)
{
	for (size_t at = 0; node_is_map(map) && at < map->len && at < CHOICE_LIMIT; at++)
		for (size_t i = 0; i < COUNT_OF(filler_marks); i++)
			if (str_contains(field_name(&map->fields[at]), filler_marks[i]))
				return true;
	return false;
}

enum key_state object_key_state(const struct object *object, struct str key)
{
	const struct node *root = object->resource->root;
	bool has_keys = false;

	if (object->is_made_later || is_placeholder(key))
		return KEY_UNKNOWN;
	for (size_t i = 0; i < COUNT_OF(data_fields); i++) {
		const struct node *data = node_get(root, data_fields[i]);

		if (node_get(data, key))
			return KEY_PRESENT;
		if (!node_is_null(data) && !node_is_map(data))
			return KEY_UNKNOWN;
		has_keys |= !node_is_empty(data);
	}
	/* An object with no keys at all is there for a program to fill. */
	return has_keys && !has_filler_mark(metadata_get(root, LABELS)) &&
			       !has_filler_mark(metadata_get(root, ANNOTATIONS))
		       ? KEY_ABSENT
		       : KEY_UNKNOWN;
}

static void report_lacking(struct inspection *inspection, const struct object *object,
			   const char *what, const struct node *node, struct str wanted,
			   const struct node_list *names)
{
	struct str name = str_or(object->resource->first_name, object->name);

	wanted = quotable(node, wanted);
	finding_at(inspection->diag, DANGLING_REFERENCE, node_pos(node),
		   "`%.*s` is not a %s of the %.*s `%.*s`", STR_ARG(wanted), what,
		   STR_ARG(object->kind), STR_ARG(name));
	offer_choices(inspection, object->resource, wanted, names);
}

void expect_key(struct inspection *inspection, const struct object *object, const struct node *node,
		struct str key)
{
	struct node_list keys = {0};

	if (!key.len || object_key_state(object, key) != KEY_ABSENT)
		return;
	for (size_t i = 0; i < COUNT_OF(data_fields); i++) {
		const struct node *data = node_get(object->resource->root, data_fields[i]);

		for (size_t at = 0; node_is_map(data) && at < data->len && at < CHOICE_LIMIT; at++)
			ARRAY_PUSH(inspection->arena, &keys, &data->fields[at].key);
	}
	report_lacking(inspection, object, "key", node, key, &keys);
}

static void expect_key_at(struct inspection *inspection, const struct object *object,
			  const struct node *node)
{
	expect_key(inspection, object, node, node_value(node));
}

static void expect_keys(struct inspection *inspection, const struct reference *reference,
			const struct object *object)
{
	const struct node *holder = reference->holder, *items = node_get(holder, STR("items"));
	const struct node *values_key = node_get(holder, STR("valuesKey"));

	/* Beside a field such as `existingSecret`, a `key` may belong to something else. */
	if (reference->node == node_get(holder, STR("name")) ||
	    str_is(reference->field, "secretName"))
		expect_key_at(inspection, object, node_get(holder, STR("key")));
	ITEM_EACH(item, items)
		expect_key_at(inspection, object, node_get(*item, STR("key")));
	if (values_key)
		expect_key_at(inspection, object, values_key);
	else if (str_is(reference->field, "valuesFrom") &&
		 str_is(reference->referrer->id.gvk.kind, "HelmRelease"))
		expect_key(inspection, object, reference->node, STR("values.yaml"));
}

/* Reports `wanted` unless an item of `list` has it as its `field`. */
static void expect_item(struct inspection *inspection, const struct object *object,
			const char *what, const struct node *list, struct str field,
			struct wanted wanted)
{
	struct node_list names = {0};

	if (!wanted.text.len || is_placeholder(wanted.text) || node_is_empty(list) ||
	    find_item(inspection, list, field, wanted.text))
		return;
	add_choices(inspection, &names, list, field);
	ARRAY_EACH(name, &names)
		if (is_placeholder(node_text(*name)))
			return;
	report_lacking(inspection, object, what, wanted.node, wanted.text, &names);
}

static struct wanted as_written(const struct node *node)
{
	return (struct wanted){node, node_value(node)};
}

/* The server calls a webhook or an extension server on port 443 unless it is told another. */
static bool defaults_to_https(const struct reference *reference)
{
	return str_ends_with(reference->path, STR("lientConfig/service/name")) ||
	       str_is(reference->referrer->id.gvk.kind, "APIService");
}

static struct wanted port_wanted(const struct reference *reference)
{
	const struct node *port = node_get(reference->holder, STR("port"));

	if (!port)
		port = node_get(reference->holder, STR("servicePort"));
	if (node_is_map(port))
		port = node_get(port, node_get(port, STR("number")) ? STR("number") : STR("name"));
	if (node_is_null(port) && defaults_to_https(reference))
		return (struct wanted){reference->node, STR("443")};
	return as_written(port);
}

static void expect_service_port(struct inspection *inspection, const struct reference *reference,
				const struct object *service)
{
	const struct node *ports = spec_get(service->resource, STR("ports"));
	struct wanted port = port_wanted(reference);

	/* An OpenShift Route gives a name of the Service's, or a number of the pod's. */
	if (str_is(reference->field, "to")) {
		port = as_written(
			node_get(spec_get(reference->referrer, STR("port")), STR("targetPort")));
		if (is_number(port.text))
			return;
	}
	/* The AWS load balancer controller reads `use-annotation` as "this is no Service". */
	if (str_is(node_text(spec_get(service->resource, STR("type"))), "ExternalName") ||
	    str_is(port.text, "use-annotation"))
		return;
	expect_item(inspection, service, "port", ports,
		    is_number(port.text) ? STR("port") : STR("name"), port);
}

static void expect_listener(struct inspection *inspection, const struct reference *reference,
			    const struct object *gateway)
{
	const struct node *listeners = spec_get(gateway->resource, STR("listeners"));

	expect_item(inspection, gateway, "listener", listeners, STR("name"),
		    as_written(node_get(reference->holder, STR("sectionName"))));
	expect_item(inspection, gateway, "port", listeners, STR("port"),
		    as_written(node_get(reference->holder, STR("port"))));
}

void report_contents(struct inspection *inspection, const struct reference *reference,
		     const struct object *object)
{
	bool is_core = !object->resource->id.gvk.group.len;

	if (reference->is_optional || !may_mean(reference, object) ||
	    !is_surely_meant(object, reference->namespace))
		return;
	if (is_core && (str_is(object->kind, "ConfigMap") || str_is(object->kind, "Secret")))
		expect_keys(inspection, reference, object);
	else if (is_core && str_is(object->kind, "Service"))
		expect_service_port(inspection, reference, object);
	else if (str_is(object->kind, "Gateway"))
		expect_listener(inspection, reference, object);
}
