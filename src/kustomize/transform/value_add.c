/*
 * Sets a field to a given value, or else to the name of the kustomization's folder.
 * Upstream: api/internal/builtins/ValueAddTransformer.go, api/filters/valueadd.
 */
#include "base/core/limits.h"
#include "base/core/path.h"
#include "kube/resource/field_path.h"
#include "kube/resource/match.h"
#include "kustomize/transform/transform.h"

/* `position` counts from 0, after any leading slash. */
static struct str insert_path_part(struct arena *arena, struct str path, int64_t position,
				   struct str part)
{
	bool absolute = str_strip_prefix(&path, STR("/"));
	struct str_list old = str_split(arena, path, STR("/")), parts = {0};

	for (size_t i = 0; i <= old.count; i++) {
		if ((int64_t)i == position || (i == old.count && position > (int64_t)i))
			ARRAY_PUSH(arena, &parts, part);
		if (i < old.count && old.items[i].len)
			ARRAY_PUSH(arena, &parts, old.items[i]);
	}
	return str_concat(arena, absolute ? STR("/") : STR(""),
			  path_clean(arena, str_join(arena, &parts, STR("/"))));
}

static bool add_value(struct step *step, struct resource *resource,
		      const struct value_add_target *target, struct located value)
{
	struct path_request request = {.creates = true, .create_kind = NODE_SCALAR};
	struct str rest = target->field_path.text, part;
	struct node *field;

	if (str_is(rest, "metadata/namespace"))
		return namespace_move(step, resource,
				      &(struct namespace_settings){.namespace = value},
				      &(struct field_specs){0});
	for (bool more = true; more;) {
		more = field_path_cut(step->arena, rest, '/', &part, &rest);
		if (str_trim(part).len)
			ARRAY_PUSH(step->arena, &request.parts, str_trim(part));
	}
	if (request.parts.count > LIMIT_NESTING)
		return error_at(step->diag, target->field_path.pos,
				"this path is deeper than the limit of %d levels", LIMIT_NESTING);
	if (!field_path_get(step, resource->root, &request, &field))
		return false;
	if (target->file_path_position > 0)
		value.text = insert_path_part(step->arena, node_text(field),
					      target->file_path_position - 1, value.text);
	return !field || node_set_scalar(step, field, value, TAG_NONE, target->field_path.text);
}

static bool add_to_target(struct transform *transform, const struct value_add_target *target,
			  struct located value)
{
	struct step *step = transform->step;
	struct resource_list resources = resource_set_all(transform->set);

	if (!target->field_path.text.len)
		return error_at(step->diag, target->pos, "this target needs a `fieldPath`");
	if (target->file_path_position < 0)
		return error_at(step->diag, target->pos, "`filePathPosition` cannot be negative");
	if (target->selector &&
	    !resources_select(step, transform->set, target->selector, &resources))
		return false;
	ARRAY_EACH(resource, &resources) {
		if (!add_value(step, *resource, target, value))
			return false;
		resource_set_update(step, transform->set, *resource);
	}
	return true;
}

bool transform_value_add(struct transform *transform, const struct builtin *builtin)
{
	struct step *step = transform->step;
	struct located value = {str_trim(builtin->value_add.value.text),
				builtin->value_add.value.pos};
	struct value_add_targets targets = builtin->value_add.targets;

	targets.capacity = 0;
	if (!value.text.len)
		value.text = str_copy(step->arena, path_base(transform->loader->root));
	if (builtin->value_add.target_file_path.text.len) {
		const struct source *file = loader_read(transform->load, transform->loader,
							builtin->value_add.target_file_path);

		if (!file || !value_add_targets_read(step->arena, step->diag, file, &targets))
			return false;
	}
	if (!targets.count)
		return error_at(step->diag, builtin->pos, "a ValueAddTransformer needs `targets`");
	ARRAY_EACH(target, &targets)
		if (!add_to_target(transform, target, value))
			return false;
	return true;
}
