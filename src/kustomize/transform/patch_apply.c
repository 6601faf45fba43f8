#include "kustomize/transform/patch_apply.h"

#include "kube/resource/build_state.h"
#include "kube/resource/metadata.h"
#include "kustomize/patch/merge.h"
#include "kustomize/transform/slices.h"

/* Whether the merge could remove or replace the annotations that hold the build state. */
static bool merge_reaches_state(const struct node *patch)
{
	const struct node *metadata = node_get(patch, STR("metadata"));
	const struct node *annotations = node_get(metadata, ANNOTATIONS);

	FIELD_EACH(entry, annotations)
		if (build_state_is_mentioned(field_name(entry)))
			return true;
	return (metadata && !node_is_map(metadata)) || (annotations && !node_is_map(annotations)) ||
	       node_get(metadata, STR("$patch")) || node_get(annotations, STR("$patch"));
}

/* Copies the kind, name or namespace, so that `restore` can write it back without a tag. */
static struct node save(const struct node *value)
{
	struct node copy = node_scalar(node_value(value), TAG_NONE, node_pos(value));

	copy.writer = value ? value->writer : 0;
	return copy;
}

static void restore(struct step *step, struct node *map, struct str field, struct node value)
{
	node_set_field(step, map, field, arena_copy(step->arena, &value, sizeof(value)))->writer =
		value.writer;
}

/* Upstream sets the field to its own value again, which replaces the node and so its layout. */
static void rewrite_field(struct step *step, struct node *map, struct str field)
{
	if (node_get(map, field))
		restore(step, map, field, save(node_get(map, field)));
}

static bool normalize_patch(struct step *step, struct node *patch, const struct resource *target)
{
	struct located api_version = {target->id.api_version,
				      node_pos(node_get(target->root, STR("apiVersion")))};

	node_set_field(step, patch, STR("apiVersion"),
		       node_make_scalar(step, api_version, TAG_NONE));
	if (!node_value(metadata_get(patch, STR("namespace"))).len)
		node_remove_field(step, node_get(patch, STR("metadata")), STR("namespace"));
	if (has_hash_layout(patch)) {
		rewrite_field(step, patch, STR("kind"));
		rewrite_field(step, node_get(patch, STR("metadata")), STR("name"));
	}
	return metadata_rebuild(step, patch, LABELS) && metadata_rebuild(step, patch, ANNOTATIONS);
}

static bool merge_keeping_id(struct transform *transform, struct resource *target,
			     struct node *patch, unsigned allowed)
{
	struct step *step = transform->step;
	struct node *root = target->root;
	struct node kind = save(node_get(root, STR("kind")));
	struct node name = save(metadata_get(root, STR("name")));
	struct node namespace = save(metadata_get(root, STR("namespace")));
	bool deleted;

	if (!merge_patch(step, transform->set->schemas,
			 has_hash_layout(root) ? target->hash_layout : NULL, root, patch, &deleted))
		return false;
	if (deleted || !root->len) {
		target->root = NULL;
		return true;
	}

	struct node *metadata = metadata_ensure(step, root);

	if (!metadata)
		return false;
	if (!(allowed & RESOURCE_ALLOWS_KIND_CHANGE))
		restore(step, root, STR("kind"), kind);
	if (!(allowed & RESOURCE_ALLOWS_NAME_CHANGE))
		restore(step, metadata, STR("name"), name);
	if (namespace.len)
		restore(step, metadata, STR("namespace"), namespace);
	else
		node_remove_field(step, metadata, STR("namespace"));
	return true;
}

bool apply_merge_patch(struct transform *transform, struct resource *target,
		       const struct resource *patch, bool normalizes)
{
	struct step *step = transform->step;
	struct node *copy = resource_copy_patch(step, target, patch->root);
	unsigned allowed =
		patch->state.flags & (RESOURCE_ALLOWS_NAME_CHANGE | RESOURCE_ALLOWS_KIND_CHANGE);

	if (!build_state_mirror(step, &patch->state, copy) ||
	    (normalizes && !normalize_patch(step, copy, target)))
		return false;
	if (allowed && !resource_push_history(step, target))
		return false;
	/* Upstream keeps the patch's own build state in annotations, so it is merged in too. */
	if (!build_state_expose(step, &patch->state, copy))
		return false;

	bool exposed = merge_reaches_state(copy);

	if (exposed && !build_state_expose(step, &target->state, target->root))
		return false;
	target->may_hold_directive |= patch->may_hold_directive;
	if (!merge_keeping_id(transform, target, copy, allowed) ||
	    (exposed && !resource_set_absorb_state(step, transform->set, target)))
		return false;
	resource_set_update(step, transform->set, target);
	return true;
}

static bool path_reaches_state(struct str path)
{
	return !path.len || str_is(path, "/metadata") || str_is(path, "/metadata/annotations");
}

/* Only reading the build state matters: it is restored if the patch removes or replaces it. */
static bool json_patch_reads_state(const struct json_patch *patch)
{
	ITEM_EACH(operation, patch->operations) {
		struct str path = node_text(node_get(*operation, STR("path")));
		const struct node *from = node_get(*operation, STR("from"));
		bool tests = str_is(node_text(node_get(*operation, STR("op"))), "test");

		if (build_state_is_mentioned(path) || (tests && path_reaches_state(path)) ||
		    (from && (build_state_is_mentioned(node_text(from)) ||
			      path_reaches_state(node_text(from)))))
			return true;
	}
	return false;
}

static struct pairs save_internal(struct arena *arena, const struct node *root)
{
	struct pairs kept = {0};
	const struct node *annotations = metadata_get(root, ANNOTATIONS);

	FIELD_EACH(entry, annotations)
		if (build_state_survives_patch(field_name(entry)))
			ARRAY_PUSH(arena, &kept,
				   (struct pair){node_located(&entry->key),
						 node_located(entry->value)});
	return kept;
}

static bool restore_internal(struct step *step, struct node *root, const struct pairs *kept)
{
	ARRAY_EACH(entry, kept) {
		struct node *annotations = metadata_ensure_annotations(step, root);

		if (!annotations)
			return false;
		node_set_field(step, annotations, entry->key.text,
			       node_make_string(step, entry->value));
	}
	return true;
}

struct json_application {
	const struct json_patch *patch;
	bool pushes_history, exposes_state;
};

static bool patch_one(struct step *step, struct resource *target,
		      const struct json_application *how)
{
	if (how->pushes_history && !resource_push_history(step, target))
		return false;
	if (how->exposes_state && !build_state_expose(step, &target->state, target->root))
		return false;

	struct pairs kept = save_internal(step->arena, target->root);
	bool has_layout = has_hash_layout(target->root);

	if (!json_patch_apply(step, how->patch, &target->root))
		return false;
	node_clear_layout(target->root); /* the patch may have moved an inner node to the top */
	if (has_layout)
		hash_layout_as_emitted(step->arena, target->hash_layout, target->root);
	if (!metadata_rebuild(step, target->root, ANNOTATIONS) ||
	    !restore_internal(step, target->root, &kept) ||
	    (has_layout && !metadata_rebuild(step, target->root, ANNOTATIONS)))
		return false;
	if (how->exposes_state && !build_state_absorb(step, target))
		return false;
	return build_state_is_empty(&target->state) ||
	       metadata_ensure_annotations(step, target->root);
}

static bool patch_slice(struct step *step, const struct resource_list *slice, const void *context)
{
	ARRAY_EACH(target, slice)
		if (!patch_one(step, *target, context))
			return false;
	return true;
}

bool apply_json_patch(struct transform *transform, struct resource_list targets,
		      const struct json_patch *patch, bool pushes_history)
{
	struct json_application how = {patch, pushes_history, json_patch_reads_state(patch)};

	if (how.exposes_state)
		resource_set_reindex(transform->set);
	return transform_in_slices(transform, targets, patch_slice, &how);
}
