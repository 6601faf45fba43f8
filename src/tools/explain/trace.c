#include "tools/explain/trace.h"

static bool same_attributes(const struct node *a, const struct node *b)
{
	return a->kind == b->kind && a->tag == b->tag && a->style == b->style &&
	       a->tagged == b->tagged && a->len == b->len && a->writer == b->writer;
}

static bool is_unchanged(const struct node *old, const struct node *live)
{
	if (!same_attributes(old, live))
		return false;
	if (live->kind == NODE_SCALAR)
		return old->text == live->text || str_eq(node_text(old), node_text(live));
	for (uint32_t i = 0; i < live->len; i++) {
		bool same =
			live->kind == NODE_LIST
				? is_unchanged(old->items[i], live->items[i])
				: is_unchanged(&old->fields[i].key, &live->fields[i].key) &&
					  is_unchanged(old->fields[i].value, live->fields[i].value);

		if (!same)
			return false;
	}
	return true;
}

/* Copies `live`, sharing unchanged top-level fields with `old`: most steps leave `spec` alone. */
static const struct node *snapshot(struct arena *arena, const struct node *old,
				   const struct node *live)
{
	struct node *copy = arena_copy(arena, live, sizeof(*live));

	node_fill_map(arena, copy, live->fields, live->len);
	FIELD_EACH(field, copy) {
		struct node *before = node_get(old, field_name(field));

		field->value = before && is_unchanged(before, field->value)
				       ? before
				       : node_copy(arena, field->value);
	}
	return copy;
}

static struct traced_resource *find_or_add(struct trace *trace, const struct resource *live)
{
	struct traced_resource *resource = map_get_by_address(&trace->by_address, live);

	if (!resource) {
		resource = ARENA_NEW(trace->arena, struct traced_resource);
		resource->live = live;
		resource->number = trace->resources.count;
		map_put_by_address(trace->arena, &trace->by_address, live, resource);
		ARRAY_PUSH(trace->arena, &trace->resources, resource);
	}
	return resource;
}

static bool is_recorded_in_full(const struct trace *trace, const struct traced_resource *resource)
{
	return trace->focus == FOCUS_ALL || trace->focus == resource->number ||
	       str_is(resource->live->id.gvk.kind, "Secret");
}

static void record(struct trace *trace, struct traced_resource *resource, uint32_t step)
{
	const struct resource *live = resource->live;
	size_t count = resource->versions.count;
	const struct version *last = count ? &resource->versions.items[count - 1] : NULL;
	struct version now = {step, live->id, live->root};

	if (is_recorded_in_full(trace, resource)) {
		if (last && last->root && is_unchanged(last->root, live->root))
			return;
		now.root = snapshot(trace->arena, last ? last->root : NULL, live->root);
	} else if (last && id_eq(&last->id, &live->id)) {
		return;
	}
	ARRAY_PUSH(trace->arena, &resource->versions, now);
}

static void record_deletions(struct trace *trace, uint32_t step)
{
	ARRAY_EACH(each, &trace->resources) {
		struct traced_resource *resource = *each;

		if (resource->live->root)
			continue;

		struct version last = resource->versions.items[resource->versions.count - 1];

		if (last.root)
			ARRAY_PUSH(trace->arena, &resource->versions,
				   (struct version){step, last.id, NULL});
	}
}

static uint32_t begin_step(void *context, struct str name, struct pos pos)
{
	struct trace *trace = context;

	ARRAY_PUSH(trace->arena, &trace->steps, (struct traced_step){name, pos});
	return (uint32_t)trace->steps.count;
}

static void end_step(void *context, uint32_t id, const struct resource_set *set)
{
	struct trace *trace = context;

	ARRAY_EACH(live, set)
		if ((*live)->root)
			record(trace, find_or_add(trace, *live), id);
	record_deletions(trace, id);
}

static void restart(void *context)
{
	struct trace *trace = context;

	*trace = (struct trace){trace->arena, trace->focus};
}

bool trace_build(struct trace *trace, struct builder *builder, struct build_request request)
{
	struct build_observer observer = {trace, begin_step, end_step, restart};
	struct resource_set output;

	request.observer = &observer;
	if (!build_root(builder, &request, &output))
		return false;

	/* The build removes local configuration and its own annotations after its last step. */
	end_step(trace, begin_step(trace, STR("clean-up"), NO_POS), &output);
	ARRAY_EACH(live, &output)
		find_or_add(trace, *live)->in_output = true;
	return true;
}
