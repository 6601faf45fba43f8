#include "kustomize/transform/slices.h"

/* There are few slices, since a task may build an index of the whole set for each. */
enum { FEWEST_FOR_THREADS = 256, SLICE_COUNT = 8 };

struct slicing {
	const struct step *step;
	struct resource_list resources;
	slice_task *task;
	const void *context;
};

static bool run_slice(void *context, size_t index, struct arena *arena, struct diag *diag)
{
	const struct slicing *slicing = context;
	size_t start = slicing->resources.count * index / SLICE_COUNT;
	size_t end = slicing->resources.count * (index + 1) / SLICE_COUNT;
	struct resource_list slice = {slicing->resources.items + start, end - start, 0};
	struct step step = *slicing->step;

	step.arena = arena;
	step.diag = diag;
	return slicing->task(&step, &slice, slicing->context);
}

bool transform_in_slices(struct transform *transform, struct resource_list resources,
			 slice_task *task, const void *context)
{
	struct step *step = transform->step;
	struct slicing slicing = {step, resources, task, context};
	bool ok = resources.count >= FEWEST_FOR_THREADS && pool_has_threads(transform->pool)
			  ? pool_each(transform->pool, SLICE_COUNT, run_slice, &slicing,
				      step->arena, step->diag)
			  : task(step, &resources, context);

	if (ok)
		ARRAY_EACH(resource, &resources)
			resource_set_update(step, transform->set, *resource);
	return ok;
}
