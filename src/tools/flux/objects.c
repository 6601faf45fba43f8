#include "tools/flux/objects.h"

#include "kube/resource/metadata.h"
#include "yaml/edit/convert.h"
#include "yaml/tree/number.h"
#include "yaml/tree/scalar.h"

/* No integer past 63 bits has fewer characters, in any base. */
enum { SHORTEST_HUGE_INTEGER = sizeof("0x8000000000000000") - 1 };

enum node_tag printed_tag(struct arena *arena, const struct node *node)
{
	if (!node)
		return TAG_NULL;
	if (!node_is_scalar(node))
		return TAG_NONE;
	if (node->tag == TAG_STR)
		return TAG_STR;

	struct node copy = *node;

	/* A scalar that cannot be printed gets its error when it is. */
	yaml_convert_to_json(&(struct step){.arena = arena, .diag = &(struct diag){arena}}, &copy);
	return copy.tag;
}

/* Kubernetes' decoder has no unsigned integers, so it reads such a number as a double. */
static void round_huge_integers(struct arena *arena, struct node *node)
{
	struct number number;

	FIELD_EACH(field, node)
		round_huge_integers(arena, field->value);
	ITEM_EACH(item, node)
		round_huge_integers(arena, *item);
	if (node->tag == TAG_STR || node_text(node).len < SHORTEST_HUGE_INTEGER ||
	    !number_parse(node_text(node), DIALECT_V3, &number) || number.is_float ||
	    number.negative || number.magnitude <= INT64_MAX || printed_tag(arena, node) != TAG_INT)
		return;

	char room[NUMBER_TEXT_SIZE];
	struct str text = str_copy(arena, number_format_float(room, number.real, FLOAT_JSON));

	node->text = text.ptr;
	node->len = (uint32_t)text.len;
	node->tag = scalar_resolve(text);
	node->tagged = false;
}

static bool is_text(struct arena *arena, const struct node *node)
{
	return node_text(node).len && printed_tag(arena, node) == TAG_STR;
}

static bool is_object(struct step *step, const struct resource *resource)
{
	const struct node *name = metadata_get(resource->root, STR("name"));

	if (!is_text(step->arena, name)) {
		if (step->lints)
			finding_at(step->diag, "data-lost", resource_pos(resource),
				   "Flux skips this %.*s, since its name is %s",
				   STR_ARG(resource->id.gvk.kind),
				   node_value(name).len ? "not a string" : "empty");
		return false;
	}
	return is_text(step->arena, node_get(resource->root, STR("apiVersion"))) &&
	       !(str_eq_ignoring_case(resource->id.gvk.kind, STR("Kustomization")) &&
		 str_is(resource->id.gvk.group, "kustomize.config.k8s.io"));
}

static bool add_items(struct step *step, const struct resource_set *set, const struct node *items,
		      struct resource_list *objects)
{
	ITEM_EACH(item, items) {
		if (!node_is_map(*item))
			return error_at(step->diag, node_pos(*item),
					"Flux takes each of a resource's `items` for an object, "
					"and this is %s",
					node_kind_name(*item));
		ARRAY_PUSH(step->arena, objects, resource_new(step->arena, set->schemas, *item));
	}
	return true;
}

static bool keep_objects(struct step *step, struct resource_set *set)
{
	struct resource_list objects = {0};

	ARRAY_EACH(resource, set) {
		struct node *root = (*resource)->root;
		const struct node *items = node_get(root, STR("items"));

		if (!is_text(step->arena, node_get(root, STR("kind"))))
			return error_at(step->diag, node_pos(root), "this resource has no `kind`");
		round_huge_integers(step->arena, root);
		if (!node_is_list(items) && is_object(step, *resource)) {
			ARRAY_PUSH(step->arena, &objects, *resource);
			continue;
		}
		if (!add_items(step, set, items, &objects))
			return false;
		set->may_repeat_id |= node_is_list(items);
		(*resource)->root = NULL;
		step_touch(step, *resource);
	}
	set->items = objects.items;
	set->count = objects.count;
	set->capacity = objects.capacity;
	resource_set_reindex(set);
	return true;
}

bool flux_keep_objects_as_cli(const void *context, struct step *step, struct resource_set *set)
{
	(void)context;
	return keep_objects(step, set);
}

bool flux_keep_objects_as_controller(const void *context, struct step *step,
				     struct resource_set *set)
{
	(void)context;
	ARRAY_EACH(resource, set)
		if (!(*resource)->id.api_version.len)
			return error_at(step->diag, node_pos((*resource)->root),
					"this %.*s has no `apiVersion`, which Flux needs",
					STR_ARG((*resource)->id.gvk.kind));
	return keep_objects(step, set);
}
