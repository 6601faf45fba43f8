/* Gathers the variables of a Kustomization's `substituteFrom`. */
#include "base/text/base64.h"
#include "tools/gitops/plan.h"

struct gathered {
	struct arena *arena;
	struct flux_variables *variables;
	struct map are_secret; /* from each name to a bool */
	bool lacks_secret;
};

static void add_variable(struct gathered *gathered, struct flux_variable variable)
{
	ARRAY_PUSH(gathered->arena, gathered->variables, variable);
	map_put(gathered->arena, &gathered->are_secret, variable.name.text,
		arena_copy(gathered->arena, &variable.is_secret, sizeof(variable.is_secret)));
}

static void add_data(struct gathered *gathered, const struct resource *object, struct str field)
{
	const struct node *data = node_get(object->root, field);
	bool is_secret = str_is(object->id.gvk.kind, "Secret");

	FIELD_EACH(each, data) {
		struct flux_variable variable = {node_located(&each->key),
						 node_located(each->value), is_secret};
		struct str *value = &variable.value.text;

		/* SOPS encrypts each value in place, or the whole of a file that became a value. */
		variable.is_unknown = (is_secret && str_is(field, "data") &&
				       !base64_decode(gathered->arena, *value, value)) ||
				      str_contains(*value, STR("ENC["));
		add_variable(gathered, variable);
	}
}

static void add_source(struct gathered *gathered, const struct planner *planner,
		       struct object_key key, struct pos pos)
{
	const struct resource *object = cluster_objects_find(&planner->objects, key);

	if (object) {
		add_data(gathered, object, STR("data"));
		add_data(gathered, object, STR("stringData"));
		return;
	}
	gathered->lacks_secret |= str_is(key.kind, "Secret");
	gathered->variables->absent_source = (struct located){
		str_format(gathered->arena, "%.*s %.*s/%.*s", STR_ARG(key.kind),
			   STR_ARG(namespace_or_default(key.namespace)), STR_ARG(key.name)),
		pos};
}

void flux_plan_variables(const struct planner *planner, struct str cluster, struct plan *plan)
{
	const struct flux_kustomization *object = plan->declaration->flux;
	struct gathered gathered = {planner->objects.arena, &plan->variables};

	if (!object->substitute_from.count)
		return;
	ARRAY_EACH(source, &object->substitute_from)
		add_source(&gathered, planner,
			   (struct object_key){cluster, source->kind.text, object->namespace.text,
					       source->name.text},
			   source->pos);

	/* A value that the user gives is secret if it stands for one that may be in a Secret. */
	ARRAY_EACH(given, &planner->options->variables) {
		const bool *was_secret = map_get(&gathered.are_secret, given->key.text);

		add_variable(&gathered, (struct flux_variable){given->key, given->value,
							       was_secret ? *was_secret
									  : gathered.lacks_secret});
	}
}
