/* Finds the selectors of a build, and what each selects. */
#include "base/core/memory.h"
#include "tools/mistakes/selection.h"

static const struct selector_field {
	const char *kind, *group;
	const char *field; /* in `spec` */
	const char *ports,
		*port; /* a list in `spec`, and the field of its items that names a port */
	bool selects_services;
	bool is_quiet; /* it is often written for pods that come from elsewhere */
} selector_fields[] = {
	{"Service", "", "selector", "ports", "targetPort"},
	{"PodDisruptionBudget", "policy", "selector"},
	{"NetworkPolicy", "networking.k8s.io", "podSelector", .is_quiet = true},
	{"PodMonitor", "monitoring.coreos.com", "selector", "podMetricsEndpoints", "port"},
	{"ServiceMonitor", "monitoring.coreos.com", "selector", "endpoints", "port", true},
};

/* Controllers add these to the labels of a template. */
static const char *const automatic_labels[] = {
	"statefulset.kubernetes.io/pod-name", "apps.kubernetes.io/pod-index",
	"controller-revision-hash",	      "pod-template-hash",
	"rollouts-pod-template-hash",	      "job-name",
	"batch.kubernetes.io/job-name",
};

static const struct selector_field *selector_field_of(const struct gvk *type)
{
	for (size_t i = 0; i < COUNT_OF(selector_fields); i++)
		if (str_is(type->kind, selector_fields[i].kind) &&
		    str_is(type->group, selector_fields[i].group))
			return &selector_fields[i];
	return NULL;
}

static bool is_automatic(struct str key)
{
	for (size_t i = 0; i < COUNT_OF(automatic_labels); i++)
		if (str_is(key, automatic_labels[i]))
			return true;
	return false;
}

/* Returns false if there is no selector, or what it selects cannot be told. */
static bool read_selection(struct inspection *inspection, const struct resource *resource,
			   const struct selector_field *field, struct selection *selection)
{
	const struct node *selector = spec_get(resource, str_from(field->field));
	const struct cluster *cluster = inspection->cluster;
	bool is_service = str_is(resource->id.gvk.kind, "Service");

	*selection = (struct selection){
		.resource = resource,
		.map = is_service ? selector : node_get(selector, STR("matchLabels")),
		.namespace = spec_get(resource, STR("namespaceSelector")) ? STR("")
									  : resource->id.namespace,
		.index = field->selects_services ? &cluster->services : &cluster->pods,
		.selects_services = field->selects_services,
		.is_quiet = field->is_quiet,
		.ports = field->ports ? spec_get(resource, str_from(field->ports)) : NULL,
		.port_field = str_from(field->port),
	};
	FIELD_EACH(entry, selection->map) {
		struct label label = {field_name(entry), node_value(entry->value)};

		if (is_placeholder(label.key) || is_placeholder(label.value))
			return false;
		if (!is_automatic(label.key))
			ARRAY_PUSH(inspection->arena, &selection->labels, label);
	}
	return selection->labels.count && !is_placeholder(selection->namespace) &&
	       !str_is(node_text(spec_get(resource, STR("type"))), "ExternalName");
}

void report_selectors(struct inspection *inspection, const struct resource_set *resources)
{
	ARRAY_OF(struct selection) empty = {0};
	struct near_labels near = {0};

	ARRAY_EACH(resource, resources) {
		const struct selector_field *field = selector_field_of(&(*resource)->id.gvk);
		struct selection selection;

		if (!field || !read_selection(inspection, *resource, field, &selection))
			continue;
		selection.selected = label_index_find(inspection->arena, selection.index,
						      selection.namespace, &selection.labels);
		if (str_is((*resource)->id.gvk.kind, "Service"))
			ARRAY_EACH(selected, &selection.selected)
				mark_used(inspection, *selected);
		if (selection.selected.is_partial)
			continue;
		turn_to(inspection, *resource);
		if (selection.selected.count)
			report_selected_ports(inspection, &selection);
		else
			ARRAY_PUSH(inspection->arena, &empty, selection);
	}
	/* How a miss is judged depends on which pods the other Services select. */
	ARRAY_EACH(selection, &empty) {
		turn_to(inspection, selection->resource);
		report_empty_selection(inspection, &near, selection);
	}
}
