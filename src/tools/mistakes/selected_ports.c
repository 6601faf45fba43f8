/* The ports that a Service or a monitor asks of what it selects. */
#include "tools/mistakes/selection.h"

/* The ports of one pod or Service. */
struct port_set {
	struct map known; /* names and numbers */
	struct node_list names, numbers; /* the first few, for a hint */
};

static void add_ports(struct inspection *inspection, struct port_set *set, const struct node *owner)
{
	const struct node *ports = node_get(owner, STR("ports"));

	ITEM_EACH(port, ports) {
		map_put(inspection->arena, &set->known, node_value(node_get(*port, STR("name"))),
			set);
		map_put(inspection->arena, &set->known,
			node_value(node_get(*port, STR("containerPort"))), set);
	}
	add_choices(inspection, &set->names, ports, STR("name"));
	add_choices(inspection, &set->numbers, ports, STR("containerPort"));
}

static const struct port_set *ports_of(struct inspection *inspection,
				       const struct selection *selection,
				       const struct labelled *selected)
{
	struct port_set *set = map_get_by_address(&inspection->port_sets, selected);

	if (set)
		return set;
	set = ARENA_NEW(inspection->arena, struct port_set);
	map_put_by_address(inspection->arena, &inspection->port_sets, selected, set);
	if (selection->selects_services) {
		add_ports(inspection, set,
			  node_get(selection_owner(selection, selected)->root, STR("spec")));
		return set;
	}

	const struct pod *pod = selected->owner;

	FIELD_EACH(field, pod->spec)
		if (is_container_list(field_name(field)))
			ITEM_EACH(container, field->value)
				add_ports(inspection, set, *container);
	return set;
}

/* A Service's `targetPort` defaults to its `port`. */
static const struct node *port_wanted(const struct selection *selection, const struct node *item)
{
	const struct node *port = node_get(item, selection->port_field);

	return node_is_null(port) ? node_get(item, STR("port")) : port;
}

static bool has_port(const struct port_set *set, const struct node *port)
{
	return node_value(port).len && map_get(&set->known, node_value(port));
}

static bool has_any_wanted(const struct port_set *set, const struct selection *selection)
{
	ITEM_EACH(item, selection->ports)
		if (has_port(set, port_wanted(selection, *item)))
			return true;
	return false;
}

bool selection_fits_ports(struct inspection *inspection, const struct selection *selection,
			  const struct labelled *candidate)
{
	const struct port_set *set = ports_of(inspection, selection, candidate);

	return !set->known.count || node_is_empty(selection->ports) ||
	       has_any_wanted(set, selection);
}

static bool any_has_port(struct inspection *inspection, const struct selection *selection,
			 const struct node *port)
{
	ARRAY_EACH(selected, &selection->selected)
		if (has_port(ports_of(inspection, selection, *selected), port))
			return true;
	return false;
}

/* Whether an operator, or the webhook of a service mesh, may give the pod this port. */
static bool may_gain_port(const struct pod *pod, struct str port)
{
	const struct node *containers = node_get(pod->spec, STR("containers"));
	const struct node *image =
		containers->len ? node_get(containers->items[0], STR("image")) : NULL;

	return !pod->is_complete || str_is(node_text(image), "auto") ||
	       str_is(port, "http-envoy-prom") || str_starts_with(port, STR("linkerd-"));
}

static void report_port(struct inspection *inspection, const struct selection *selection,
			const struct node *port, bool is_certain)
{
	const struct labelled *first = selection->selected.items[0];
	const struct port_set *set = ports_of(inspection, selection, first);
	bool is_numbered = is_number(node_text(port));
	struct str wanted = quotable(port, node_text(port));

	/* A pod need not declare the numbers that it listens on. */
	if (is_numbered && !set->numbers.count)
		return;
	if (is_numbered ||
	    (!selection->selects_services && may_gain_port(first->owner, node_text(port))))
		is_certain = false;
	miss_at(inspection->diag, is_certain, node_pos(port),
		"no %s that this %.*s selects has a port `%.*s`", selection_noun(selection),
		STR_ARG(selection->resource->id.gvk.kind), STR_ARG(wanted));
	offer_choices(inspection, selection_owner(selection, first), wanted,
		      is_numbered ? &set->numbers : &set->names);
}

/*
 * A Service needs each port that it names. A monitor often lists more ports than one installation
 * has, and a number works without being declared, so those count only if no port at all is found.
 */
void report_selected_ports(struct inspection *inspection, const struct selection *selection)
{
	bool is_service = str_is(selection->resource->id.gvk.kind, "Service"), any_found = false;

	ARRAY_EACH(selected, &selection->selected)
		any_found = any_found ||
			    has_any_wanted(ports_of(inspection, selection, *selected), selection);
	ITEM_EACH(item, selection->ports) {
		const struct node *port = port_wanted(selection, *item);
		struct str text = node_value(port);

		if (text.len && !is_placeholder(text) && !(any_found && is_number(text)) &&
		    !any_has_port(inspection, selection, port))
			report_port(inspection, selection, port, is_service || !any_found);
	}
}
