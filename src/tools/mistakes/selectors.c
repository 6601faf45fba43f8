/* Selectors that select nothing in the build, and the ports that are asked of what they select. */
#include "base/core/memory.h"
#include "kube/resource/metadata.h"
#include "tools/mistakes/rules.h"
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

/* The lists of ports that a selected pod or Service has. */
static struct node_list port_lists(struct inspection *inspection, const struct selection *selection,
				   const struct labelled *selected)
{
	struct node_list lists = {0};

	if (selection->selects_services) {
		ARRAY_PUSH(inspection->arena, &lists,
			   (struct node *)spec_get(selected->owner, STR("ports")));
		return lists;
	}

	const struct pod *pod = selected->owner;

	FIELD_EACH(field, pod->spec)
		if (str_is(field_name(field), "containers") ||
		    str_is(field_name(field), "initContainers"))
			ITEM_EACH(container, field->value)
				ARRAY_PUSH(inspection->arena, &lists,
					   node_get(*container, STR("ports")));
	return lists;
}

static bool is_number(const struct node *port)
{
	int64_t number;

	return str_to_int(node_text(port), &number);
}

/* A Service's `targetPort` defaults to its `port`. */
static const struct node *port_wanted(const struct selection *selection, const struct node *item)
{
	const struct node *port = node_get(item, selection->port_field);

	return node_is_null(port) ? node_get(item, STR("port")) : port;
}

static bool lists_have(struct inspection *inspection, const struct node_list *lists,
		       const struct node *port)
{
	struct str field = is_number(port) ? STR("containerPort") : STR("name");

	ARRAY_EACH(list, lists)
		if (find_item(inspection, *list, field, node_text(port)))
			return true;
	return false;
}

bool selection_fits_ports(struct inspection *inspection, const struct selection *selection,
			  const struct labelled *candidate)
{
	struct node_list lists = port_lists(inspection, selection, candidate);

	ITEM_EACH(item, selection->ports)
		if (lists_have(inspection, &lists, port_wanted(selection, *item)))
			return true;
	return false;
}

/* Whether a webhook or an operator may give the pod containers or ports that the build lacks. */
static bool may_gain_ports(const struct pod *pod, struct str port)
{
	const struct node *containers = node_get(pod->spec, STR("containers"));
	struct str image = containers->len
				   ? node_value(node_get(containers->items[0], STR("image")))
				   : STR("");

	return !pod->is_complete || str_is(image, "auto") || str_is(port, "http-envoy-prom") ||
	       str_starts_with(port, STR("linkerd-"));
}

static void report_port(struct inspection *inspection, const struct selection *selection,
			const struct node_list *lists, const struct node *port, bool is_certain)
{
	struct str name = quotable(port, node_text(port));
	struct node_list names = {0};
	const struct resource *selected = selection_owner(selection, selection->selected.items[0]);
	struct pos there = resource_pos(selected);

	ARRAY_EACH(list, lists)
		add_choices(inspection, &names, *list,
			    is_number(port) ? STR("containerPort") : STR("name"));
	/* A pod need not declare the numbers that it listens on. */
	if (is_number(port) && !names.count)
		return;
	miss_at(inspection->diag, is_certain, node_pos(port),
		"no %s that this %.*s selects has a port `%.*s`", selection_noun(selection),
		STR_ARG(selection->resource->id.gvk.kind), STR_ARG(name));
	hint_choices(inspection, is_number(port) ? STR("") : name, &names);
	ARRAY_EACH(each, &names)
		if (each == names.items || is_from_elsewhere(selected, *each))
			there = node_pos(*each);
	diag_related(inspection->diag, there, "it selects %.*s",
		     STR_ARG(describe(inspection, selected)));
}

/*
 * A Service needs each port that it names. A monitor often lists more ports than one installation
 * has, and a number works without being declared, so those count only if no port at all is found.
 */
static void check_ports(struct inspection *inspection, const struct selection *selection)
{
	bool is_service = str_is(selection->resource->id.gvk.kind, "Service"), any_found = false;
	const struct labelled *first = selection->selected.items[0];
	struct node_list lists = {0};

	ARRAY_EACH(selected, &selection->selected) {
		struct node_list more = port_lists(inspection, selection, *selected);

		ARRAY_EACH(list, &more)
			if (*list)
				ARRAY_PUSH(inspection->arena, &lists, *list);
	}
	ITEM_EACH(item, selection->ports)
		any_found =
			any_found || lists_have(inspection, &lists, port_wanted(selection, *item));
	ITEM_EACH(item, selection->ports) {
		const struct node *port = port_wanted(selection, *item);
		struct str text = node_value(port);

		if (!text.len || is_placeholder(text) || (is_number(port) && any_found) ||
		    lists_have(inspection, &lists, port))
			continue;

		bool may_come = !selection->selects_services && may_gain_ports(first->owner, text);

		report_port(inspection, selection, &lists, port,
			    !is_number(port) && !may_come && (is_service || !any_found));
	}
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
		if (!selection.selected.count)
			ARRAY_PUSH(inspection->arena, &empty, selection);
		else if (selection.selected.count < LABEL_MATCH_LIMIT)
			check_ports(inspection, &selection);
	}
	/* How a miss is judged depends on which pods the other Services select. */
	ARRAY_EACH(selection, &empty)
		report_empty_selection(inspection, &near, selection);
}
