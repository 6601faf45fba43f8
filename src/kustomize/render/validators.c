/* Transformers that must change nothing. Upstream: runValidators in kusttarget.go. */
#include "kube/resource/build_state.h"
#include "kube/resource/metadata.h"
#include "kustomize/render/target.h"
#include "yaml/write/print.h"

#define VALIDATED_BY STR("validated-by")

/* The resource as JSON, with its build state but without the label that a validator may add. */
static bool fingerprint(struct step *step, const struct resource *resource, struct str *text)
{
	struct node *copy = node_copy(step->arena, resource->root);
	struct node *labels = metadata_get(copy, LABELS);
	struct buf json = {0};

	node_remove_field(step, labels, VALIDATED_BY);

	bool ok = (!node_is_empty(labels) || metadata_rebuild(step, copy, LABELS)) &&
		  build_state_expose(step, &resource->state, copy) &&
		  metadata_rebuild(step, copy, ANNOTATIONS) && json_print(&json, step->diag, copy);

	*text = buf_finish(&json, step->arena);
	return ok;
}

/*
 * Whether what was read from a file is still there, untouched. Upstream compares whole nodes,
 * lines included, so even a write of the same value is a change.
 */
static bool is_untouched(const struct node *before, const struct node *after)
{
	FIELD_EACH(field, before) {
		const struct field *now = node_find(after, field_name(field));
		const struct node *value = field->value;

		if (field->key.tag == TAG_NONE || node_find(before, field_name(field)) != field)
			continue;
		if (!now || now->key.tag == TAG_NONE || now->value->tag != value->tag ||
		    (value->source == field->key.source && now->value->source != value->source) ||
		    !is_untouched(value, now->value))
			return false;
	}
	for (uint32_t i = 0; node_is_list(before) && i < before->len; i++)
		if (!node_is_list(after) || i >= after->len ||
		    !is_untouched(before->items[i], after->items[i]))
			return false;
	return true;
}

/* Upstream rebuilds the other labels when it removes the validator's, which counts as a change. */
static bool is_unchanged_by_builtin(const struct node *before, const struct node *after)
{
	const struct node *labels = metadata_get(before, LABELS);
	bool had_labels =
		node_is_map(labels) && labels->len && labels->fields[0].key.tag != TAG_NONE;

	return is_untouched(before, after) &&
	       !(had_labels && node_get(metadata_get(after, LABELS), VALIDATED_BY));
}

/* A resource before the validator ran. */
struct snapshot {
	struct resource *resource;
	struct node *root;
	const struct node *copy;
	struct str fingerprint;
};

static bool refuse_change(struct step *step, const struct plugin *validator,
			  const struct resource *resource)
{
	struct str id = id_describe(step->arena, &resource->id);

	if (validator->builtin) {
		error_at(step->diag, step->pos, "this validator changed %.*s", STR_ARG(id));
		return error_hint(step->diag, "list it under `transformers`");
	}
	error_at(step->diag, step->pos, "this validator gave %.*s back, which counts as a change",
		 STR_ARG(id));
	return error_hint(step->diag, "let it print no resources, or list it under `transformers`");
}

/*
 * A resource that a program prints back has new line numbers, so upstream finds it unchanged only
 * if a program had printed it before. A resource that the program leaves out stays as it was.
 */
static bool check_unchanged(struct step *step, const struct plugin *validator,
			    const struct snapshot *before)
{
	struct resource *resource = before->resource;
	struct str text;

	if (!validator->builtin && !resource->root) {
		resource->root = before->root;
		return true;
	}
	if (node_is_empty(resource->root))
		return refuse_change(step, validator, resource);
	if (!fingerprint(step, resource, &text))
		return false;
	return (str_eq(text, before->fingerprint) &&
		(validator->builtin ? is_unchanged_by_builtin(before->copy, resource->root)
				    : plugin_is_output(before->copy->source))) ||
	       refuse_change(step, validator, resource);
}

/* Upstream gives the validator a list of its own, so what it adds or drops has no effect. */
static bool run_validator(struct target *target, struct plugin validator, struct resource_set *set)
{
	struct step step = target_quiet_step(target, node_pos(validator.config->root));
	size_t count = set->count;
	struct snapshot *before = ARENA_NEW_ARRAY(step.arena, struct snapshot, count);

	for (size_t i = 0; i < count; i++) {
		struct node *root = set->items[i]->root;

		before[i] = (struct snapshot){set->items[i], root, node_copy(step.arena, root)};
		if (!fingerprint(&step, set->items[i], &before[i].fingerprint))
			return false;
	}
	validator.origin = NULL;
	if (!run_plugin_transformer(target, &validator, set))
		return false;
	set->count = 0;
	for (size_t i = 0; i < count; i++) {
		if (!check_unchanged(&step, &validator, &before[i]))
			return false;
		ARRAY_PUSH(step.arena, set, before[i].resource);
	}
	resource_set_reindex(set);
	return true;
}

bool run_validators(struct target *target, struct resource_set *set)
{
	struct plugins validators = {0};

	if (!plugins_load(target, &target->kustomization->validators, set, &validators))
		return false;
	ARRAY_EACH(validator, &validators)
		if (!plugins_leave_out(target, validator) &&
		    !run_validator(target, *validator, set))
			return false;
	return true;
}
