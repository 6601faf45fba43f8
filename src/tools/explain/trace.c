#include "tools/explain/trace.h"

#include "base/core/memory.h"
#include "tools/explain/blame.h"

/*
 * A kustomization may have thousands of these steps, each for a few resources. They report every
 * resource that they touch. After any other step, all the resources of its set are looked at.
 */
static const char *const selective_steps[] = {
	"configMapGenerator",
	"ConfigMapGenerator",
	"images",
	"ImageTagTransformer",
	"patches",
	"PatchTransformer",
	"patchesJson6902",
	"PatchJson6902Transformer",
	"patchesStrategicMerge",
	"PatchStrategicMergeTransformer",
	"replacements",
	"ReplacementTransformer",
	"replicas",
	"ReplicaCountTransformer",
	"secretGenerator",
	"SecretGenerator",
};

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

/* Compares only the innermost map that holds the field in focus, or the field itself. */
static bool is_unchanged_in_focus(const struct trace *trace, const struct node *old,
				  const struct node *live)
{
	ARRAY_EACH(part, &trace->focus.field) {
		if (!node_get(old, *part) || !node_get(live, *part))
			break;
		old = node_get(old, *part);
		live = node_get(live, *part);
	}
	return is_unchanged(old, live);
}

/* `has_new_id` is also set for a resource that is new or deleted. */
static void follow(struct trace *trace, struct traced_resource *resource, struct version now,
		   bool has_new_id)
{
	const struct trace_focus *focus = &trace->focus;

	if (!resource->blame && now.root && focus->follows &&
	    focus->follows(focus->context, resource)) {
		resource->blame = ARENA_NEW(trace->arena, struct blame);
		resource->blame->trace = trace;
	}
	if (!resource->blame || (resource->blamed && !has_new_id &&
				 is_unchanged_in_focus(trace, resource->blamed, now.root)))
		return;
	arena_reset(&resource->blamed_arena);
	resource->blamed = node_copy(&resource->blamed_arena, now.root);
	blame_add_version(resource->blame, now);
}

static void record(struct trace *trace, const struct resource *live, uint32_t step)
{
	if (!live->root && !map_get_by_address(&trace->by_address, live))
		return;

	struct traced_resource *resource = find_or_add(trace, live);
	size_t count = resource->versions.count;
	const struct version *last = count ? &resource->versions.items[count - 1] : NULL;
	struct version now = {step, live->id, live->root};
	bool is_secret = str_is(live->id.gvk.kind, "Secret");

	if (!now.root) {
		if (!last || !last->root)
			return;
		now.id = last->id;
	}

	bool has_new_id = !last || !last->root || !now.root || !id_eq(&last->id, &now.id);

	if (has_new_id || (is_secret && !is_unchanged(last->root, now.root)))
		ARRAY_PUSH(
			trace->arena, &resource->versions,
			(struct version){step, now.id,
					 is_secret ? node_copy(trace->arena, now.root) : now.root});
	follow(trace, resource, now, has_new_id);
}

static uint32_t begin_step(void *context, struct str name, struct pos pos)
{
	struct trace *trace = context;

	ARRAY_PUSH(trace->arena, &trace->steps, (struct traced_step){name, pos});
	return (uint32_t)trace->steps.count;
}

static void touch(void *context, const struct resource *resource)
{
	struct trace *trace = context;

	ARRAY_PUSH(trace->arena, &trace->touched, resource);
}

static uint32_t begin_copy(void *context, uint32_t id, struct pos source)
{
	struct trace *trace = context;
	struct traced_step copy = *trace_step(trace, id);

	copy.parent = id;
	copy.source = source;
	ARRAY_PUSH(trace->arena, &trace->steps, copy);
	return (uint32_t)trace->steps.count;
}

static bool is_selective(const struct traced_step *step)
{
	for (size_t i = 0; i < COUNT_OF(selective_steps); i++)
		if (str_is(step->name, selective_steps[i]))
			return true;
	return false;
}

static void end_step(void *context, uint32_t id, const struct resource_set *set)
{
	struct trace *trace = context;
	bool looks_at_all = !is_selective(trace_step(trace, id));

	if (looks_at_all)
		ARRAY_EACH(live, set)
			record(trace, *live, id);
	/* A deleted resource may have left the set already. */
	ARRAY_EACH(live, &trace->touched)
		if (!looks_at_all || !(*live)->root)
			record(trace, *live, id);
	trace->touched.count = 0;
}

static void stop_following(const struct trace *trace)
{
	ARRAY_EACH(resource, &trace->resources) {
		if ((*resource)->blame)
			blame_finish((*resource)->blame);
		arena_release(&(*resource)->blamed_arena);
	}
}

static void restart(void *context)
{
	struct trace *trace = context;

	stop_following(trace);
	*trace = (struct trace){trace->arena, trace->focus};
}

/* The build removes local configuration and its own annotations after its last step. */
static void record_output(struct trace *trace, const struct resource_set *output)
{
	ARRAY_EACH(resource, &trace->resources)
		touch(trace, (*resource)->live);
	end_step(trace, begin_step(trace, STR("clean-up"), NO_POS), output);
	ARRAY_EACH(live, output)
		find_or_add(trace, *live)->in_output = true;
}

bool trace_build(struct trace *trace, struct builder *builder, struct build_request request)
{
	struct step_observer within_steps = {trace, touch, begin_copy};
	struct build_observer observer = {trace, begin_step, end_step, restart, &within_steps};
	struct resource_set output;

	request.observer = &observer;

	bool built = build_root(builder, &request, &output);

	if (built)
		record_output(trace, &output);
	stop_following(trace);
	return built;
}
