#include "kustomize/render/accumulator.h"

#include "kube/resource/spec_tables.h"

bool accumulator_merge(struct step *step, struct accumulator *accumulator,
		       struct accumulator *other)
{
	resource_set_use_schemas(&accumulator->resources, other->resources.schemas);
	if (!resource_set_take(step, &accumulator->resources, &other->resources))
		return false;
	ARRAY_EACH(var, &other->vars)
		if (!var_set_add(step, &accumulator->vars, *var))
			return false;
	return spec_tables_merge(step->arena, step->diag, &accumulator->tables, other->tables);
}

void accumulator_clone(struct arena *arena, const struct accumulator *original,
		       struct accumulator *copy)
{
	*copy = (struct accumulator){.resources.schemas = original->resources.schemas,
				     .tables = original->tables};
	ARRAY_EACH(resource, &original->resources)
		ARRAY_PUSH(arena, &copy->resources, resource_clone(arena, *resource));
	copy->resources.may_repeat_id = original->resources.may_repeat_id;
	ARRAY_EACH(var, &original->vars) {
		ARRAY_PUSH(arena, &copy->vars, *var);
		map_put(arena, &copy->vars.by_name, (*var)->name.text, (void *)*var);
	}
}
