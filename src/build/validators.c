/* Transformers that must change nothing. Upstream: runValidators in kusttarget.go. */
#include "build/visit.h"
#include "resource/bookkeeping.h"
#include "resource/metadata.h"
#include "yaml/print.h"

#define VALIDATED_BY STR("validated-by")

/* The resource as it prints, with its books and without the label that a validator may add. */
static bool fingerprint(struct step *step, const struct resource *resource, struct str *text)
{
	struct node *copy = node_copy(step->arena, resource->root);
	struct node *labels = metadata_get(copy, LABELS);
	struct buf json = {0};

	node_remove_field(step, labels, VALIDATED_BY);

	bool ok = (!node_is_empty(labels) || metadata_rebuild(step, copy, LABELS)) &&
		  bookkeeping_expose(step, &resource->books, copy) &&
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

/* Taking the validator's label off again rebuilds the others. */
static bool leaves_no_trace(const struct node *before, const struct node *after)
{
	const struct node *labels = metadata_get(before, LABELS);
	bool had_labels =
		node_is_map(labels) && labels->len && labels->fields[0].key.tag != TAG_NONE;

	return is_untouched(before, after) &&
	       !(had_labels && node_get(metadata_get(after, LABELS), VALIDATED_BY));
}

static bool run_validator(struct visit *visit, struct plugin validator, struct resource_set *set)
{
	struct step step = visit_quiet_step(visit, node_pos(validator.config->root));
	size_t count = set->count;
	struct map before = {0};
	struct str text;

	ARRAY_EACH(resource, set) {
		if (!fingerprint(&step, *resource, &text))
			return false;
		map_put(step.arena, &before, text, node_copy(step.arena, (*resource)->root));
	}
	validator.origin = NULL;
	if (!run_plugin_transformer(visit, &validator, set))
		return false;
	if (set->count != count)
		return error_at(step.diag, step.pos,
				"a validator must not add or remove resources");
	ARRAY_EACH(resource, set) {
		if (!fingerprint(&step, *resource, &text))
			return false;

		const struct node *old = map_get(&before, text);

		if (!old || (validator.builtin && !leaves_no_trace(old, (*resource)->root))) {
			error_at(step.diag, step.pos, "this validator changed %.*s",
				 STR_ARG(id_describe(step.arena, &(*resource)->id)));
			return error_hint(step.diag, "list it under `transformers`");
		}
	}
	return true;
}

bool run_validators(struct visit *visit, struct resource_set *set)
{
	struct plugins validators = {0};

	if (!plugins_load(visit, &visit->kustomization->validators, set, &validators))
		return false;
	ARRAY_EACH(validator, &validators)
		if (!run_validator(visit, *validator, set))
			return false;
	return true;
}
