/*
 * Labels go to selectors and to pod templates alike, which is harmless as long as each selector
 * still selects the same pods. It does not if its pods are not in the set, or if a label that told
 * pods apart is overwritten.
 */
#include "kustomize/transform/selector_lint.h"

#include "kube/resource/label_index.h"
#include "kube/resource/spec_walk.h"

#define RULE "selector-rewritten"

struct lint {
	struct step *step;
	const struct pairs *pairs;
	struct map pairs_by_key;
	struct label_index pods; /* those that get the labels too */
	struct map workloads; /* the addresses of the resources that hold these pods */
	struct map endpoints; /* the names of the Endpoints in the set */
	bool has_bare_pod; /* a template has no labels, so it gets them all from kustomizations */
};

static bool is_selector(const struct field_spec *spec)
{
	return str_ends_with(spec->path, STR("/matchLabels")) ||
	       str_is(spec->path, "spec/selector");
}

static bool is_pod_labels(const struct field_spec *spec, const struct resource *resource)
{
	return str_ends_with(spec->path, STR("template/metadata/labels")) ||
	       (str_is(spec->path, "metadata/labels") && str_is(resource->id.gvk.kind, "Pod"));
}

/* A workload's own selector changes together with its template. */
static bool is_own_selector(const struct lint *lint, const struct spec_walk *walk)
{
	return map_get_by_address(&lint->workloads, walk->resource) &&
	       !str_contains(walk->spec->path, STR("labelSelector"));
}

static bool add_pod(struct spec_walk *walk, struct node *labels)
{
	struct lint *lint = walk->context;

	label_index_add(lint->step->arena, &lint->pods, (struct labelled){walk->resource, labels});
	return true;
}

/* Gives SIZE_MAX if there are too many to look at. */
static size_t count_pods(struct lint *lint, const struct label_list *labels)
{
	struct label_matches pods =
		label_index_find(lint->step->arena, &lint->pods, STR(""), labels);

	return pods.is_partial ? SIZE_MAX : pods.count;
}

static void point_at_label(struct lint *lint, const struct pair *pair)
{
	diag_hint(lint->step->diag, "set the label under `labels` with `includeTemplates: true`, "
				    "and without `includeSelectors`");
	diag_related(lint->step->diag, pair->key.pos, "the label is set here");
}

/* What the pairs do to one selector. */
struct change {
	struct label_list before; /* without the labels that are set to the value that they have */
	struct label_list untouched;
	const struct field *overwritten; /* the first, or NULL */
};

static struct change change_of(struct lint *lint, const struct node *selector)
{
	struct change change = {0};

	FIELD_EACH(entry, selector) {
		struct label label = {field_name(entry), node_value(entry->value)};
		const struct pair *pair = map_get(&lint->pairs_by_key, label.key);

		if (pair && str_eq(pair->value.text, label.value))
			continue;
		ARRAY_PUSH(lint->step->arena, &change.before, label);
		if (!pair)
			ARRAY_PUSH(lint->step->arena, &change.untouched, label);
		else if (!change.overwritten)
			change.overwritten = entry;
	}
	return change;
}

static const struct pair *first_added(const struct lint *lint, const struct node *selector)
{
	ARRAY_EACH(pair, lint->pairs)
		if (!node_get(selector, pair->key.text))
			return pair;
	return NULL;
}

static bool check_selector(struct spec_walk *walk, struct node *selector)
{
	struct lint *lint = walk->context;

	if (!node_is_map(selector) || is_own_selector(lint, walk))
		return true;

	struct change change = change_of(lint, selector);
	const struct field *overwritten = change.overwritten;
	const struct pair *pair = overwritten
					  ? map_get(&lint->pairs_by_key, field_name(overwritten))
					  : first_added(lint, selector);
	size_t selected = count_pods(lint, &change.before);

	if (!pair ||
	    (selected && (!overwritten || count_pods(lint, &change.untouched) <= selected)))
		return true;
	/* An outer kustomization may yet give a bare template the labels that its Service selects.
	 */
	if (!overwritten && lint->has_bare_pod && str_is(walk->resource->id.gvk.kind, "Service"))
		return true;
	note_at(lint->step->diag, RULE, node_pos(overwritten ? &overwritten->key : selector),
		"the label `%.*s` is %s this selector, %s", STR_ARG(pair->key.text),
		overwritten ? "overwritten in" : "added to",
		selected ? "which then selects other pods too"
			 : "but not set on the pods that it selected");
	point_at_label(lint, pair);
	return true;
}

/* Many a Service is written without a selector so that the labels give it one. */
static void check_created_selector(struct lint *lint, const struct resource *service)
{
	const struct node *spec = node_get(service->root, STR("spec"));

	if (!str_is(service->id.gvk.kind, "Service") || node_get(spec, STR("selector")) ||
	    str_is(node_text(node_get(spec, STR("type"))), "ExternalName") ||
	    (lint->workloads.count && !map_get(&lint->endpoints, service->id.name)))
		return;
	note_at(lint->step->diag, RULE, resource_pos(service),
		"this Service has no selector, and the labels give it one");
	point_at_label(lint, &lint->pairs->items[0]);
}

static void index_resource(struct lint *lint, struct spec_walk *walk, struct resource *resource,
			   const struct field_specs *specs)
{
	struct arena *arena = lint->step->arena;

	if (str_is(resource->id.gvk.kind, "Endpoints"))
		map_put(arena, &lint->endpoints, resource->id.name, resource);
	ARRAY_EACH(spec, specs) {
		if (!gvk_matches(&resource->id.gvk, &spec->gvk) || !is_pod_labels(spec, resource))
			continue;

		size_t before = lint->pods.all.count;

		map_put_by_address(arena, &lint->workloads, resource, resource);
		spec_walk_path(walk, resource, spec);
		if (lint->pods.all.count > before)
			continue;
		label_index_add(arena, &lint->pods, (struct labelled){resource});
		lint->has_bare_pod = true;
	}
}

void lint_rewritten_selectors(const struct transform *transform, const struct pairs *pairs,
			      const struct field_specs *specs)
{
	struct lint lint = {transform->step, pairs};
	struct arena *arena = lint.step->arena;
	struct field_specs selectors = {0}, others = {0};

	/* The transformer itself reports a field of the wrong type. */
	struct diag ignored = diag_tentative(lint.step->diag);
	struct spec_walk walk = {&(struct step){arena, &ignored}, add_pod, &lint};

	ARRAY_EACH(spec, specs)
		if (is_selector(spec))
			ARRAY_PUSH(arena, &selectors, *spec);
		else
			ARRAY_PUSH(arena, &others, *spec);
	if (!selectors.count || !pairs->count)
		return;
	ARRAY_EACH(pair, pairs)
		map_put(arena, &lint.pairs_by_key, pair->key.text, pair);
	ARRAY_EACH(resource, transform->set)
		index_resource(&lint, &walk, *resource, &others);
	walk.visit = check_selector;
	ARRAY_EACH(resource, transform->set)
		ARRAY_EACH(spec, &selectors) {
			if (!gvk_matches(&(*resource)->id.gvk, &spec->gvk))
				continue;
			spec_walk_path(&walk, *resource, spec);
			if (spec->create)
				check_created_selector(&lint, *resource);
		}
}
